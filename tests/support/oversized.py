"""A package just past each limit, and the words that its refusal must have."""

import os

from tests.support.packages import agent, skill

BOMB = "x-0: &a0 [lol]\n" + "".join(
    f"x-{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)
)
TOWER = "x-0: &a0 []\n" + "".join(f"x-{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(70))
ONE_AGENT = "- {{id: {}, name: N, title: T, role_description: R, type: built-in, system_prompt: P, skills: *all}}"


def _sparse(package, name, size):
    os.truncate(package.write(name, "").path / name, size)


def _grants_by_alias(package):
    """Grant each of 3,000 skills to each of 3,000 agents."""
    slugs = [f"s{number}" for number in range(3000)]
    lines = [f"x-all: &all [{', '.join(slugs)}]", "agents:"]
    lines += map(ONE_AGENT.format, slugs)
    package.ship(skills=slugs).write("agents.yaml", "\n".join(lines))


def _extend(package, layers):
    """Put so many layers beneath a package."""
    package.write("seeder.yaml", "extends: ../1")
    for number in range(1, layers):
        package.write(f"../{number}/seeder.yaml", f"extends: ../{number + 1}")
    package.write(f"../{layers}/skills.yaml", "skills: []")


OVERSIZED = {
    "layers": (lambda p: _extend(p, 16), "16 layers"),
    "depth of a search": (
        lambda p: p.write("seeder.yaml", "include: ./a/**").write("a/" * 66 + "b", ""),
        "64 levels",
    ),
    "file size": (lambda p: _sparse(p, "skills.yaml", 64 * 2**20 + 1), "64 MiB"),
    "nesting": (
        lambda p: p.write("skills.yaml", "skills: " + "[" * 1_000_000),
        "64 levels",
    ),
    "nesting by aliases": (lambda p: p.write("skills.yaml", TOWER), "64 levels"),
    "alias bomb": (
        lambda p: p.write("skills.yaml", BOMB + "skills: *a12"),
        "aliases expand past",
    ),
    "alias bomb in SKILL.md": (
        lambda p: p.write("skills/one/SKILL.md", f"---\n{BOMB}---\nB"),
        "aliases expand past",
    ),
    "grants by alias": (_grants_by_alias, "2,000,000 values"),
    "skills": (
        lambda p: p.write("skills.yaml", "skills:\n" + "- a\n" * 100_001),
        "100,000",
    ),
    "instructions": (
        lambda p: p.ship(skills=[skill("one", instructions="é" * 2**19 + "x")]),
        "1 MiB",
    ),
    "SKILL.md body": (lambda p: p.folder_skill("one", "x" * (2**20 + 1)), "1 MiB"),
    "id": (lambda p: p.ship(agents=[agent("x" * 256)]), "limit is 255"),
    "files": (
        lambda p: p.folder_skill(
            "one", files={str(number): "" for number in range(2000)}
        ),
        "2,000 files",
    ),
    "skill size": (
        lambda p: _sparse(p.folder_skill("one"), "skills/one/big", 30_000_001),
        "30 MB",
    ),
}
