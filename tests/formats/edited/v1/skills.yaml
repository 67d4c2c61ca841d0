skills:
  - {slug: edited, title: Title, summary: Summary., instructions: Do edited.}
  - {slug: unseen, title: Title, summary: Summary., instructions: Do unseen.}
  - {slug: displaced, title: Title, summary: Summary., instructions: Text of v1.}
  - {slug: revoked, title: Title, summary: Summary., instructions: Do revoked.}
  - {slug: disabled, title: Title, summary: Summary., instructions: Do disabled.}
  - {slug: admins, title: Title, summary: Summary., instructions: Do admins.}
  - {slug: old-slug, title: Title, summary: Summary., instructions: Do renamed.}
  - {slug: retired, title: Title, summary: Summary., instructions: Do retired.}
