x-changed: &changed |
  Check the order first.

  Refund within 14 days.

  Ask for the receipt.

  Never refund in coins.
x-first: &first |
  Check the order first.

  Refund within 30 days.

  Ask for the receipt.

  Never refund in cash.
skills:
  - {slug: conflict, title: Title, summary: Summary., instructions: *changed}
  - {slug: displaced, title: Title, summary: Summary., instructions: *changed}
  - {slug: rolled-back, title: Title, summary: Summary., instructions: *first}
  - {slug: revived, title: Title, summary: Summary., instructions: *changed}
  - {slug: undone, title: Title, summary: Summary., instructions: *first}
  - {slug: disabled, title: Title, summary: Summary., instructions: *changed}
  - {slug: taken-over, title: Title, summary: Summary., instructions: *changed}
