"""Packages to time, a stopwatch, and Markdown tables."""

import os
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

SEEDER = Path(sys.executable).with_name("seeder")

_words = random.Random(0)
WORDS = [
    "".join(_words.choices("etaoinshrdlucmfwyp", k=_words.randint(2, 9)))
    for _ in range(5000)
]
WORDS += ["café", "naïve", "it's", "(see", "below)", "100%"]

# A child's peak memory starts at its parent's, so a small process in between measures it.
_MEASURE = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
print(time.perf_counter() - started, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=open(sys.argv[1], "w"))
"""


@dataclass(frozen=True)
class Options:
    """The command line's options. `--help` explains them."""

    sizes: tuple[int, ...] | None
    delays: tuple[int, ...]
    repeats: int
    seconds: float
    against: str | None


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float


def text(chance, characters):
    return " ".join(chance.choices(WORDS, k=max(1, characters * 2 // 13))).capitalize()


def make_skills(count):
    """Return varied skills of about 600 characters, with three refs each."""
    chance = random.Random(1)
    return [
        {
            "slug": f"{chance.choice(WORDS[:5000])}-{number}",
            "title": text(chance, 25),
            "summary": text(chance, 75),
            "instructions": "\n".join(text(chance, 100) for _ in range(5)) + "\n",
            "tools": [
                f"{chance.choice(WORDS[:40])}/{tool}_{n}"
                for n, tool in enumerate(chance.choices(WORDS[:300], k=3))
            ],
        }
        for number in range(count)
    ]


def write_skills(package, skills):
    """Write `skills.yaml` the way people do, with block text and refs in brackets."""
    entry = "  - slug: {slug}\n    title: {title}\n    summary: {summary}\n    instructions: |\n      {}\n    tools: [{}]\n"
    entries = (
        entry.format(
            each["instructions"].rstrip().replace("\n", "\n      "),
            ", ".join(each["tools"]),
            **each,
        )
        for each in skills
    )
    return package.write("skills.yaml", "skills:\n" + "".join(entries))


def timed(*command, url, codes=(0,)):
    """Run a whole process against the database at `url`, and return its Timing."""
    with tempfile.NamedTemporaryFile("r") as figures:
        done = subprocess.run(
            [sys.executable, "-S", "-c", _MEASURE, figures.name, *command],
            env=os.environ | {"DATABASE_URL": url},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        seconds, kilobytes, code = figures.read().split()
    assert int(code) in codes, f"{command} exited {code}: {done.stderr[-2000:]}"
    return Timing(float(seconds), int(kilobytes) / 1000)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))
