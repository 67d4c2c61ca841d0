"""Questions about the past, the cost of recording grants, and `status --schemas`."""

import random
import sys
from statistics import median

import psycopg

import seeder
from benchmarks.commands import write_package
from benchmarks.tools import SEEDER, heading, make_skills, row, text, timed
from tests.support.server import APPLICATION, new_database

SKILLS = 2_000
DEPLOYMENTS = 100
CHANGED = 100  # skills in each deployment
SCHEMAS = (10, 100, 400)
SKILLS_PER_SCHEMA = 20

# Runs the seeder, with or without storing which agents each entry gives the skill.
SEED = """
from seeder.cli import main
from seeder.store import own_tables
own_tables.DETAILS = own_tables.DETAILS if {is_recording} else ()
main()
"""


def run(server, folder, options):
    time_the_past(server, folder, options.repeats)
    time_recording(server, folder, options.repeats)
    time_schemas(server, folder, options.sizes or SCHEMAS)


def time_the_past(server, folder, repeats):
    chance = random.Random(2)
    skills = make_skills(SKILLS)
    times = []
    with new_database(server, APPLICATION) as url:
        with psycopg.connect(url, autocommit=True) as connection:
            for release in range(DEPLOYMENTS):
                for skill in chance.sample(skills, CHANGED):
                    skill["summary"] = text(chance, 75)
                # Two skills change places, and so their agents.
                other = chance.randrange(SKILLS)
                skills[0], skills[other] = skills[other], skills[0]
                seeder.seed(write_package(folder, skills), url, release=release)
                times += connection.execute("SELECT now()::text").fetchone()
            connection.execute("ANALYZE")

        middle = times[DEPLOYMENTS // 2]
        commands = {
            "`list`": ["list"],
            "`history --since`, 10 deployments": ["history", "--since", times[-11]],
            "`history --since`, 50 deployments": ["history", "--since", middle],
            "`history`": ["history"],
            "`show --at`": ["show", skills[0]["slug"], "--at", middle],
            "`list --at`": ["list", "--at", middle],
            "`list --at`, the first seed": ["list", "--at", times[0]],
        }
        seconds = {name: [] for name in commands}
        for _ in range(repeats):
            for name, arguments in commands.items():
                seconds[name].append(timed(SEEDER, *arguments, url=url).seconds)

    title = f"{SKILLS:,} skills, and {DEPLOYMENTS} deployments that change {CHANGED}"
    heading(title, "Command", "Time", "Times `list`")
    for name, each in seconds.items():
        ratio = median(each) / median(seconds["`list`"])
        row(name, f"{median(each):.2f} s", f"{ratio:.1f}")


def time_recording(server, folder, repeats):
    title = "A first seed, with a grant for each skill"
    heading(title, "Skills", "Grants not recorded", "Recorded", "Ratio")
    for size in (200, SKILLS):
        package = write_package(folder, make_skills(size))
        seconds = {False: [], True: []}
        for _ in range(repeats):
            for is_recording, each in seconds.items():
                program = sys.executable, "-c", SEED.format(is_recording=is_recording)
                with new_database(server, APPLICATION) as url:
                    each.append(timed(*program, "run", package, url=url).seconds)
        without, recorded = map(median, seconds.values())
        ratio = recorded / without
        row(f"{size:,}", f"{without:.3f} s", f"{recorded:.3f} s", f"{ratio:.2f}")


def time_schemas(server, folder, sizes):
    title = f"`status` of many schemas, of {SKILLS_PER_SCHEMA} skills each"
    heading(title, "Schemas", "`--schemas`", "A process for each")
    package = write_package(folder, make_skills(SKILLS_PER_SCHEMA))
    urls = []
    with new_database(server) as url:
        for size in sizes:
            while len(urls) < size:
                urls.append(f"{url}&schema=tenant_{len(urls)}")
                seeder.seed(package, urls[-1], create_tables=True)
            check = SEEDER, "status", "--check"
            at_once = timed(*check, "--schemas", "tenant_*", url=url).seconds
            in_turn = sum(timed(*check, url=each).seconds for each in urls)
            row(f"{size:,}", f"{at_once:.2f} s", f"{in_turn:.1f} s")
