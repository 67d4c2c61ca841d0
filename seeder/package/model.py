"""The values that a valid package consists of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypedDict

from seeder.errors import Problem
from seeder.package.merging.entries import Entry, Merged
from seeder.package.paths import PackagePath
from seeder.package.presence import Presence
from seeder.package.reading import BY_HAND_ONLY, YES


class Extras(TypedDict, total=False):
    """The parts of a skill that the application's tables have no column for."""

    categories: list[str]
    frontmatter: dict[str, Any]
    files: dict[str, str]  # the SHA-256 of each bundled file, by its path
    executable: list[str]  # the paths of the files that have an executable bit
    prefix: str  # of its include, which its links to other skills leave out


class Skill(NamedTuple):
    """A skill with its patches applied or, if it is served, with its edits."""

    slug: str
    title: str
    summary: str
    instructions: str
    tools: list[str]  # sorted
    extras: Extras
    declared_in: PackagePath = PackagePath()
    former_slugs: tuple[str, ...] = ()

    @property
    def text(self) -> tuple[str, str, str]:
        """The three fields that a person can edit in the application."""
        return self.title, self.summary, self.instructions

    @property
    def categories(self) -> list[str]:
        """The skill's categories. A skill that has none applies everywhere."""
        return self.extras.get("categories", [])

    @property
    def files(self) -> list[str]:
        """The paths of the skill's bundled files, sorted."""
        return sorted(digests_of(self))

    @property
    def for_models(self) -> bool:
        """False if only a person may pick the skill."""
        frontmatter = self.extras.get("frontmatter")
        if not isinstance(frontmatter, dict):
            return True
        # Frontmatter values are stored as they were typed, so "yes" is still a string.
        return str(frontmatter.get(BY_HAND_ONLY)).lower() not in YES


def digests_of(skill: Skill) -> dict[str, str]:
    """Return the SHA-256 of each of a skill's bundled files, by path."""
    return skill.extras.get("files", {})


def file_digests(skills: Iterable[Skill]) -> set[str]:
    """Return the SHA-256 of every file that these skills bundle."""
    return {digest for skill in skills for digest in digests_of(skill).values()}


class Agent(NamedTuple):
    """An agent, in the form that its row and its profile store."""

    id: str
    name: str
    type: str
    configuration: dict[str, str]
    title: str
    role_description: str
    avatar_seed: str
    declared_in: PackagePath = PackagePath()


class Channel(NamedTuple):
    """A channel. Its members do not include the agents that are left out."""

    id: str
    name: str
    description: str
    allowed_groups: list[str]
    agents: list[str]  # sorted


class LeftOut(NamedTuple):
    """Why an agent that the package declares is not seeded."""

    switched_off: bool  # if false, its endpoint is blank
    reason: str  # in words for a log


@dataclass(frozen=True)
class Package:
    """A valid package, with its layers merged and its variables expanded."""

    tenant: str
    checksum: str
    path: str = ""
    former_ids: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()
    skills_only: bool = False
    presence: Presence = field(default_factory=Presence, repr=False)
    skills: Mapping[str, Skill] = field(default_factory=dict, repr=False)
    agents: Mapping[str, Agent] = field(default_factory=dict, repr=False)
    # Agents that are declared but are not in `agents`, `grants` or any channel.
    left_out: Mapping[str, LeftOut] = field(default_factory=dict, repr=False)
    # Pairs of a slug and an agent's id.
    grants: frozenset[tuple[str, str]] = field(default=frozenset(), repr=False)
    channels: Mapping[str, Channel] = field(default_factory=dict, repr=False)
    # Bundled files by SHA-256. A loaded package reads each from disk on demand.
    blobs: Mapping[str, bytes] = field(default_factory=dict, repr=False, compare=False)
    # Every entry, even if it is switched off, with the file and line of each field.
    merged: Merged = field(default_factory=Merged, repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        """Return the document that `seeder validate --json` prints."""
        merged = self.merged
        return {
            "valid": True,
            "tenant": self.tenant,
            "checksum": self.checksum,
            "skills": len(self.skills),
            "agents": len(self.agents) + len(self.left_out),
            "channels": len(self.channels),
            "problems": [warning._asdict() for warning in self.warnings],
            "layers": [layer.name for layer in merged.layers],
            "origins": {
                "tenant": _origins_in(merged.tenant) if merged.tenant else {},
                "skills": _origins(merged.skills),
                "agents": _origins(merged.agents),
                "channels": _origins(merged.channels),
            },
        }


def _origins(entries: Mapping[str, Entry]) -> dict[str, Any]:
    return {name: _origins_in(entry) for name, entry in entries.items()}


def _origins_in(entry: Entry) -> dict[str, Any]:
    """Say where each field was last set or changed, and what that change builds on."""
    origins = {}
    for key in entry.values:
        places: list[dict[str, Any]] = [
            {
                "layer": declaration.layer.name,
                "file": declaration.fields.at(key).file.path,
                "line": declaration.fields.at(key).line,
            }
            for declaration in entry.in_force(key)
        ]
        origins[key], *lower = places
        if lower:
            origins[key]["builds_on"] = lower
    return origins
