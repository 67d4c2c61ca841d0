"""Boots of a generated package that has the sizes of a public collection of skills."""

import random
import shutil

from benchmarks.boot import STEPS, compare
from benchmarks.reads import words
from tests.support.packages import PackageFolder, agent

SKILLS = 400
SKILLS_PER_AGENT = 20
BYTES_PER_WORD = 6.5


def run(server, folder, options):
    first = write_collection(folder / "first")
    edited = shutil.copytree(first, folder / "edited")
    with (edited / "skills/skill-0/SKILL.md").open("a") as file:
        file.write("One more line.\n")
    packages = dict(zip(STEPS, (first, first, edited), strict=True))
    compare(server, {f"{SKILLS}, with files": packages}, {}, options)


def write_collection(folder):
    """Write skills of about 8 kB, with three files each on average, and their agents."""
    chance = random.Random(2)
    package = PackageFolder(folder)
    slugs = [f"skill-{number}" for number in range(SKILLS)]
    for slug in slugs:
        files = {
            f"references/part-{number}.md": markdown(chance, median_bytes=6_000)
            for number in range(chance.choice([0, 0, 1, 2, 4, 11]))
        }
        if chance.random() < 0.1:  # an image or a font, which does not compress
            files["assets/logo.png"] = chance.randbytes(100_000)
        body = markdown(chance, median_bytes=7_500)
        package.folder_skill(slug, body, files, description=words(chance, 40))
    agents = [
        agent(f"agent-{start}", *slugs[start : start + SKILLS_PER_AGENT])
        for start in range(0, SKILLS, SKILLS_PER_AGENT)
    ]
    return package.ship(agents=agents)


def markdown(chance, median_bytes):
    """Return sections, each with a paragraph and a list. A few texts are very long."""
    size = median_bytes * chance.lognormvariate(0, 0.8)
    sections = []
    for _ in range(1 + int(size / BYTES_PER_WORD / 100)):
        steps = "".join(f"- {words(chance, 10)}.\n" for _ in range(5))
        sections.append(f"## {words(chance, 3)}\n\n{words(chance, 47)}.\n\n{steps}")
    return "\n".join(sections)
