"""How often search puts the right skill near the top."""

import seeder
from benchmarks.tools import heading, row
from tests.catalogue.search.judged import REQUESTS, SKILLS, missed
from tests.support.packages import PackageFolder
from tests.support.server import APPLICATION, new_database


def run(server, folder, options):
    title = f"{len(REQUESTS)} model-labelled requests over {len(SKILLS)} skills"
    heading(title, "Search", "Right skill first", "In the first five")
    with new_database(server, APPLICATION) as url:
        seeder.seed(PackageFolder(folder).ship(skills=SKILLS), url)
        with seeder.Catalogue(url) as catalogue:

            def ranked(request):
                return [skill.slug for skill in catalogue.search(request)]

            row("Catalogue.search", share(ranked, 1), share(ranked, 5))


def share(search, first):
    found = len(REQUESTS) - len(missed(search, first))
    return f"{found} ({found / len(REQUESTS):.0%})"
