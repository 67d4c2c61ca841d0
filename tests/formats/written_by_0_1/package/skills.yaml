skills:
  - slug: plain
    title: Title plain
    summary: About plain.
    instructions: Second.
    tools: [a/b]
    categories: [c]
  - slug: edited
    title: Title edited
    summary: About edited.
    instructions: Shipped.
  - slug: edited-unseen
    title: Title edited-unseen
    summary: About edited-unseen.
    instructions: Shipped.
  - slug: disabled
    title: Title disabled
    summary: About disabled.
    instructions: Shipped.
  - slug: taken
    title: Title taken
    summary: About taken.
    instructions: Shipped.
  - slug: taken-over
    title: Title taken-over
    summary: About taken-over.
    instructions: Shipped.
