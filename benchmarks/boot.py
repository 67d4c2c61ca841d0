"""Whole boots of `seeder run`, beside a batched loader, bare imports and another seeder."""

import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.tools import SEEDER, heading, make_skills, row, timed, write_skills
from tests.support.network import Relay
from tests.support.packages import PackageFolder
from tests.support.server import APPLICATION, new_database

SIZES = (5, 50, 200, 2_000)
STEPS = ("First seed", "Unchanged", "One edit")
OURS = "seeder"
# What every boot imports. Like the seeder, it skips the collector and the cleanup at exit.
IMPORTS = "import gc, os; gc.disable(); import click, psycopg, structlog; os._exit(0)"


def run(server, folder, options):
    loader = (sys.executable, Path(__file__).with_name("batched_loader.py"))
    sizes = options.sizes or SIZES
    cases = {f"{size:,}": write_packages(folder / str(size), size) for size in sizes}
    compare(server, cases, {"loader": loader}, options)


def compare(server, cases, baselines, options):
    """Print a table for each delay. `cases` has the packages of each row."""
    programs = {
        OURS: (SEEDER, "run"),
        **baselines,
        "imports": (sys.executable, "-c", IMPORTS),
    }
    if options.against:
        programs["other seeder"] = (options.against, "run")

    for delay in options.delays:
        title = (
            f"Boots, with {delay} ms added to each round trip. "
            "In brackets is the seeder's time as a multiple of that program's."
        )
        heading(title, "Skills", "Program", *STEPS, "Peak memory", "Rounds")
        for label, packages in cases.items():
            timings = measure(server, programs, packages, delay, options)
            for name in programs:
                report(label, name, timings)


def write_packages(folder, size):
    """Return the package to boot at each step."""
    skills = make_skills(size)
    first = write_skills(PackageFolder(folder / "first"), skills)
    skills[size // 2]["instructions"] += "One more line.\n"
    edited = write_skills(PackageFolder(folder / "edited"), skills)
    return dict(zip(STEPS, (first, first, edited), strict=True))


def measure(server, programs, packages, delay, options):
    """Return the Timing of each round, by program and step.

    A machine's speed drifts, so the programs run each step back to back, and take turns
    to go first. Each has a new database in each round.
    """
    timings = defaultdict(list)
    order = list(programs)
    deadline = time.monotonic() + options.seconds
    for _ in range(options.repeats):
        with ExitStack() as stack:
            urls = {name: open_database(stack, server, delay) for name in order}
            for step, package in packages.items():
                for name in order:
                    timing = timed(*programs[name], package, url=urls[name])
                    timings[name, step].append(timing)
        order.append(order.pop(0))
        if time.monotonic() > deadline:
            break
    return timings


def open_database(stack, server, delay):
    url = stack.enter_context(new_database(server, APPLICATION))
    if not delay:
        return url
    return stack.enter_context(Relay(url, delay / 1000)).url


def report(label, name, timings):
    cells = []
    for step in STEPS:
        cell = f"{median(each.seconds for each in timings[name, step]):.3f} s"
        if name != OURS:
            pairs = zip(timings[OURS, step], timings[name, step], strict=True)
            ratio = median(ours.seconds / theirs.seconds for ours, theirs in pairs)
            cell += f" ({ratio:.2f}x)"
        cells.append(cell)
    memory = max(each.megabytes for step in STEPS for each in timings[name, step])
    rounds = len(timings[name, STEPS[0]])
    row(label, name, *cells, f"{memory:.0f} MB", rounds)
