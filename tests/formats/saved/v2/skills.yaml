skills:
  - &shipped
    slug: once
    title: New title
    summary: Summary.
    instructions: |
      Greet tehm. Ask for the order. Refund within 14 days.
    tools: [shop/find, shop/new, shop/unwanted]
  - {<<: *shipped, slug: twice}
  - {<<: *shipped, slug: unseen}
  - {<<: *shipped, slug: clash}
  - {<<: *shipped, slug: erased}
  - {<<: *shipped, slug: unchanged}
  - {<<: *shipped, slug: disabled}
  - {<<: *shipped, slug: undone}
  - {<<: *shipped, slug: displaced}
