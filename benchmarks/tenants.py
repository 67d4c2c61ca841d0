"""`status` of many tenants in one schema."""

import psycopg

import seeder
from benchmarks.tools import SEEDER, heading, make_skills, row, timed, write_skills
from tests.support.packages import PackageFolder, agent
from tests.support.server import APPLICATION, new_database

SIZES = (10, 100, 1_000)
SKILLS = 60


def run(server, folder, options):
    title = f"`status` of all tenants, of {SKILLS} skills each"
    heading(title, "Tenants", "As their runs left them", "Each with an edit")
    seeded = 0
    with new_database(server, APPLICATION) as url:
        for size in options.sizes or SIZES:
            for number in range(seeded, size):
                seeder.seed(write_package(folder, f"tenant-{number}"), url)
            seeded = size
            cells = []
            for statement in (
                "ANALYZE",
                "UPDATE skills SET title = title || '!' WHERE slug ~ '-0$'",
            ):
                with psycopg.connect(url) as connection:
                    connection.execute(statement)
                cells.append(f"{timed(SEEDER, 'status', url=url).seconds:.2f} s")
            row(f"{size:,}", *cells)


def write_package(folder, tenant):
    skills = [
        each | {"slug": f"{tenant}-{each['slug']}"} for each in make_skills(SKILLS)
    ]
    package = write_skills(PackageFolder(folder, tenant), skills)
    return package.ship(agents=[agent(tenant, *(each["slug"] for each in skills))])
