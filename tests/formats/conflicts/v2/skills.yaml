x-changed: &changed |
  Check the order first.

  Refund within 14 days.

  Ask for the receipt.

  Never refund in coins.
x-bad: &bad |
  Check the order first.

  Refund within 30 days.

  Ask for the receipt.

  Never refund in cash.

  Pay twice if they complain.
x-first: &first |
  Check the order first.

  Refund within 30 days.

  Ask for the receipt.

  Never refund in cash.
skills:
  - {slug: conflict, title: Title, summary: Summary., instructions: *changed}
  - {slug: displaced, title: Title, summary: Summary., instructions: *changed}
  - {slug: rolled-back, title: Title, summary: Summary., instructions: *bad}
  - {slug: revived, title: Title, summary: Summary., instructions: *bad}
  - {slug: undone, title: Title, summary: Summary., instructions: *changed}
  - {slug: disabled, title: Title, summary: Summary., instructions: *first}
  - {slug: taken-over, title: Title, summary: Summary., instructions: *first}
