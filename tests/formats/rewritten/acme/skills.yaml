skills:
  - {slug: refund, title: Title, summary: Summary., instructions: Do refund.}
