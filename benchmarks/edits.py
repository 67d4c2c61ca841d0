"""Commands on a package that has changed, with and without people's edits to merge."""

from statistics import median

import psycopg

from benchmarks.tools import SEEDER, heading, make_skills, row, timed, write_skills
from tests.support.packages import PackageFolder
from tests.support.server import APPLICATION, new_database

SIZES = (200, 2_000)
ROUNDS = 3
SAVE_ALL = "UPDATE skills SET origin = 'yours', instructions = 'Please. ' || rtrim(instructions, E'\\n')"


def run(server, folder, options):
    sizes = options.sizes or SIZES
    results = [
        [measure(server, folder, size) for _ in range(min(ROUNDS, options.repeats))]
        for size in sizes
    ]
    heading("Changes and edits", "Command", *(f"{size:,} skills" for size in sizes))
    for name in results[0][0]:
        medians = [median(each[name] for each in rounds) for rounds in results]
        row(name, *(f"{seconds:.2f} s" for seconds in medians))


def measure(server, folder, size):
    """Return the seconds that each command takes."""
    skills = make_skills(size)
    first = write_skills(PackageFolder(folder / "first"), skills)
    for number, skill in enumerate(skills):
        skill["instructions"] += "One more line.\n"
        if number == 0:
            one_change = write_skills(PackageFolder(folder / "one"), skills)
    changed = write_skills(PackageFolder(folder / "changed"), skills)

    seconds = {}

    def time(name, *arguments):
        seconds[name] = timed(SEEDER, *arguments, url=url, codes=(0, 6)).seconds

    with new_database(server, APPLICATION) as url:
        timed(SEEDER, "run", first, url=url)
        time("`validate`", "validate", first)
        time("`lint`", "lint", first)
        time("`plan`, one change", "plan", one_change)
        time("`why`", "why", skills[0]["slug"], one_change)
        time("`export`, no edit", "export", first)
        time("`plan`, all changed", "plan", changed)
        time("`run`, all changed", "run", changed)
    with new_database(server, APPLICATION) as url:
        timed(SEEDER, "run", first, url=url)
        with psycopg.connect(url) as connection:
            connection.execute(SAVE_ALL)
        time("`plan`, all changed and edited", "plan", changed)
        time("`run`, all changed and edited", "run", changed)
        time("`export`, all edited", "export", changed)
    return seconds
