skills:
  - {slug: "${SLUG}", former_slugs: ["${FORMER_SLUG}"], title: Title, summary: Summary., instructions: Do it.}
