"""Reads from a Catalogue, beside a bare SELECT on an open connection.

The cases take turns, so that other load on the machine affects all of them alike.
"""

import random
import time
from collections import defaultdict
from itertools import accumulate
from statistics import median

import psycopg

import seeder
from benchmarks.tools import WORDS, heading, row
from tests.support.packages import PackageFolder, agent, skill
from tests.support.server import APPLICATION, new_database

SIZES = (20, 2_000)
CALLS = 25  # of each case, in a round
BARE = "SELECT slug, title, summary, instructions FROM skills WHERE slug = %s"
EDIT = "UPDATE skills SET summary = %s WHERE slug = 'guide'"
REFS = [f"server-{number % 20}/tool_{number}" for number in range(400)]

# Words follow Zipf's law, without the 30 commonest words, which search drops as filler.
FREQUENCIES = list(accumulate(1 / (rank + 30) for rank in range(len(WORDS))))


def words(chance, count):
    return " ".join(chance.choices(WORDS, cum_weights=FREQUENCIES, k=count))


def seed(url, folder, size):
    chance = random.Random(size)
    skills = [
        skill(
            f"skill-{number}",
            title=f"{words(chance, 3)} {number}",
            summary=words(chance, 30),
            # Half have over 900 words, and a few ten times as many.
            instructions=words(chance, round(chance.lognormvariate(6.8, 0.8))),
            categories=[f"area-{number % 12}"],
            tools=chance.sample(REFS, 3),
        )
        for number in range(size)
    ]
    slugs = [each["slug"] for each in skills]
    package = PackageFolder(folder / str(size))
    package.ship(skills=skills, agents=[agent("holder", "guide", *slugs)])
    package.folder_skill("guide", files={"references/a.md": words(chance, 600)})
    seeder.seed(package, url)
    return skills


def cases(catalogue, bare, skills):
    chance = random.Random(0)

    def slug():
        return chance.choice(skills)["slug"]

    return {
        "a bare SELECT": lambda: bare.execute(BARE, [slug()]).fetchall(),
        "get": lambda: catalogue.get(slug()),
        "file": lambda: catalogue.file("guide", "references/a.md"),
        "search": lambda: catalogue.search(words(chance, 4)),
    }


def milliseconds(work):
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def measure(url, skills, rounds):
    """Return the median milliseconds of each case."""
    warm = defaultdict(list)
    after_edit = defaultdict(list)
    with (
        psycopg.connect(url, autocommit=True) as bare,
        seeder.Catalogue(url, agent="holder") as catalogue,
    ):
        bare.execute("VACUUM ANALYZE")
        calls = cases(catalogue, bare, skills)
        for number in range(rounds):
            for name in ("get", "search"):
                bare.execute(EDIT, [f"{name} {number}"])
                after_edit[f"{name}, after an edit"].append(milliseconds(calls[name]))
            for name, call in calls.items():
                warm[name] += [milliseconds(call) for _ in range(CALLS)]
    return {name: median(times) for name, times in (warm | after_edit).items()}


def run(server, folder, options):
    sizes = options.sizes or SIZES
    results = []
    for size in sizes:
        with new_database(server, APPLICATION) as url:
            results.append(measure(url, seed(url, folder, size), options.repeats))

    columns = [f"{size:,} skills" for size in sizes]
    heading("Reads, for an agent that has every skill", "Call", *columns)
    for name in results[0]:
        row(name, *(f"{times[name]:.2f} ms" for times in results))
    for slower, faster in (("get", "a bare SELECT"), ("search", "get")):
        ratios = [f"{times[slower] / times[faster]:.1f}x" for times in results]
        row(f"{slower} / {faster}", *ratios)
