skills:
- slug: renamed
  title: Title renamed
  summary: About renamed.
  instructions: Shipped.
  former_slugs:
  - old-slug
- slug: edited
  title: New
  summary: About edited.
  instructions: Shipped.
- slug: admins
  title: New
  summary: About admins.
  instructions: Shipped.
- slug: disabled
  title: Title disabled
  summary: About disabled.
  instructions: Shipped.
