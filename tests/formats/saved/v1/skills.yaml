skills:
  - &shipped
    slug: once
    title: Old title
    summary: Summary.
    instructions: |
      Greet tehm. Ask for the order. Refund within 30 days.
    tools: [shop/find, shop/old, shop/unwanted]
  - {<<: *shipped, slug: twice}
  - {<<: *shipped, slug: unseen}
  - {<<: *shipped, slug: clash}
  - {<<: *shipped, slug: erased}
  - {<<: *shipped, slug: unchanged}
  - {<<: *shipped, slug: disabled}
  - {<<: *shipped, slug: undone}
  - {<<: *shipped, slug: displaced}
  - {<<: *shipped, slug: dropped}
