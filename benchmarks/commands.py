"""Each command that does its work and exits, timed once at each size."""

from benchmarks.tools import SEEDER, heading, make_skills, row, timed, write_skills
from tests.support.packages import PackageFolder, agent, channel
from tests.support.server import APPLICATION, new_database

SIZES = (20, 20_000)
SKILLS_PER_AGENT = 20
MAY_REPORT_FINDINGS = ("lint", "why")  # with exit code 6


def run(server, folder, options):
    sizes = options.sizes or SIZES
    results = [measure(server, folder / str(size), size) for size in sizes]
    heading("Commands", "Command", *(f"{size:,} skills" for size in sizes))
    for name in results[0]:
        row(name, *(f"{seconds[name]:.2f} s" for seconds in results))


def measure(server, folder, size):
    """Return the seconds that each command takes."""
    seconds = {}
    with new_database(server, APPLICATION) as url:
        for name, arguments in commands(folder, make_skills(size)).items():
            codes = (0, 6) if arguments[0] in MAY_REPORT_FINDINGS else (0,)
            seconds[name] = timed(SEEDER, *arguments, url=url, codes=codes).seconds
    return seconds


def write_package(folder, skills):
    """Write the skills, and for every twenty of them an agent with its own channel."""
    slugs = [skill["slug"] for skill in skills]
    agents = [
        agent(f"agent-{start}", *slugs[start : start + SKILLS_PER_AGENT])
        for start in range(0, len(slugs), SKILLS_PER_AGENT)
    ]
    channels = [channel(each["id"], each["id"]) for each in agents]
    package = write_skills(PackageFolder(folder), skills)
    return package.ship(agents=agents, channels=channels)


def commands(folder, skills):
    """Return the arguments of each command, in the order in which they must run."""
    package = write_package(folder / "package", skills)
    empty = PackageFolder(folder / "empty").ship(skills=[])
    PackageFolder(folder / "source").folder_skill("added")
    slug = skills[0]["slug"]
    return {
        "`validate`": ["validate", package],
        "`lint`": ["lint", package],
        "`plan`, first": ["plan", package],
        "`run`, first": ["run", package],
        "`run`, unchanged": ["run", package],
        "`plan`, unchanged": ["plan", package],
        "`plan --against`": ["plan", package, "--against", package],
        "`status --check`": ["status", "--check"],
        "`why`": ["why", slug, package],
        "`list`": ["list"],
        "`show`": ["show", slug],
        "`history`": ["history", slug],
        "`explain`": ["explain", "agent-0"],
        "`disable`": ["disable", slug],
        "`enable`": ["enable", slug],
        "`revert`": ["revert", slug],
        "`history --erase`": ["history", slug, "--erase", "--yes"],
        "`prompt`": ["prompt"],
        "`usage`": ["usage"],
        "`export`, into a new folder": ["export", folder / "exported"],
        "`export`, into the package": ["export", package],
        "`build`": ["build", package, folder / "built"],
        "`build --as skills`": ["build", package, folder / "skills", "--as=skills"],
        "`run`, retiring all": ["run", empty, "--force"],
        "`run`, restoring all": ["run", package],
        "`remove`": ["remove", "--tenant", "acme", "--yes"],
        "`migrate`": ["migrate"],
        "`init`": ["init", folder / "new"],
        "`add`": ["add", folder / "source/skills/added", package],
    }
