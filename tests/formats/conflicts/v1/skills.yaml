x-first: &first |
  Check the order first.

  Refund within 30 days.

  Ask for the receipt.

  Never refund in cash.
skills:
  - {slug: conflict, title: Title, summary: Summary., instructions: *first}
  - {slug: displaced, title: Title, summary: Summary., instructions: *first}
  - {slug: rolled-back, title: Title, summary: Summary., instructions: *first}
  - {slug: revived, title: Title, summary: Summary., instructions: *first}
  - {slug: undone, title: Title, summary: Summary., instructions: *first}
  - {slug: disabled, title: Title, summary: Summary., instructions: *first}
  - {slug: taken-over, title: Title, summary: Summary., instructions: *first}
