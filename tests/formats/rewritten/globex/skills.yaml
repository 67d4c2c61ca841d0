skills:
  - {slug: own, title: Title, summary: Summary., instructions: Do own.}
