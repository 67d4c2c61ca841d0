skills:
  - {slug: inherited, title: Title, summary: Summary., instructions: Do inherited.}
  - {slug: plain, title: Title, summary: Summary., instructions: Do plain.}
