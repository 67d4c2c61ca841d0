"""One tenant's reads among few and among many tenants in one schema.

The cases take turns, so that other load on the machine affects all of them alike.
"""

import random
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from statistics import median

import psycopg

import seeder
from benchmarks.reads import milliseconds, words
from benchmarks.tenants import SKILLS, write_package
from benchmarks.tools import heading, row
from tests.support.server import APPLICATION, new_database

TENANTS = (10, 1_000)
SCAN = "SELECT count(title) FROM skills"
SAVE = "UPDATE skills SET summary = random(), origin = 'yours' WHERE slug = %s"
SLUG_OF = "SELECT min(ref) FROM plugin_grants WHERE agent_id = %s"


def one_round(url, bare, catalogue, chance):
    """Yield the name and the milliseconds of each case."""
    (own,), (foreign,) = (bare.execute(SLUG_OF, [id]).fetchone() for id in ("t0", "t1"))
    search = partial(catalogue.search, words(chance, 4))
    yield "a plain scan of skills", milliseconds(partial(bare.execute, SCAN))
    yield "seeder.prompt", milliseconds(partial(seeder.prompt, url, agent="t0"))
    yield "Catalogue.prompt", milliseconds(catalogue.prompt)
    yield "get", milliseconds(partial(catalogue.get, own))
    yield "search", milliseconds(search)
    bare.execute(SAVE, [foreign])
    yield "search, after another tenant's edit", milliseconds(search)
    bare.execute(SAVE, [own])
    yield "search, after its own edit", milliseconds(search)


def run(server, folder, options):
    times = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        opened = {}
        for tenants in TENANTS:
            url = stack.enter_context(new_database(server, APPLICATION))
            for number in range(tenants):
                seeder.seed(write_package(folder, f"t{number}"), url)
            bare = stack.enter_context(psycopg.connect(url, autocommit=True))
            bare.execute("VACUUM ANALYZE")
            catalogue = stack.enter_context(seeder.Catalogue(url, agent="t0"))
            opened[tenants] = (url, bare, catalogue, random.Random(0))
        for _ in range(options.repeats):
            for tenants in TENANTS:
                for name, taken in one_round(*opened[tenants]):
                    times[name][tenants].append(taken)

    columns = [f"{tenants:,} tenants" for tenants in TENANTS]
    heading(f"One tenant's reads, where each has {SKILLS} skills", "Call", *columns)
    for name, by_size in times.items():
        row(name, *(f"{median(each):.1f} ms" for each in by_size.values()))
