"""Say which of a package's files and folders are missing, and what that protects.

Missing files never delete data, because a mount can fail and a submodule may not be
checked out. Each run stores the `Origin` of every skill and agent. When one of them is
no longer in the package, the planner asks `Presence` whether its origin is missing.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from seeder.package.origin import Origin
from seeder.package.problems import File, Problem


class _Absence(NamedTuple):
    cause: str
    remedy: str  # how a package says "nothing" on purpose


# The parts that any layer may have. The last two are keys of seeder.yaml.
PARTS = {
    "skills.yaml": _Absence("skills.yaml is missing or blank", "'skills: []'"),
    "agents.yaml": _Absence("agents.yaml is missing or blank", "'agents: []'"),
    "channels.yaml": _Absence("channels.yaml is missing or blank", "'channels: []'"),
    "brand.yaml": _Absence("brand.yaml is missing or blank", "'tenant: {}'"),
    "seeder.yaml": _Absence("seeder.yaml is missing or blank", "'exclude: []'"),
    "skills/": _Absence("skills/ is missing or empty", "a .gitkeep in it"),
    "agents/": _Absence("agents/ is missing or empty", "a .gitkeep in it"),
    "include": _Absence(
        "seeder.yaml or its 'include' is missing or blank", "'include: []'"
    ),
    "extends": _Absence(
        "seeder.yaml or its 'extends' is missing or blank", "'extends: []'"
    ),
}
_BRAND = Origin("brand.yaml")


class Presence(NamedTuple):
    """Which files and folders of a package are missing. By default, none is."""

    absent: frozenset[Origin] = frozenset()  # missing, blank or empty
    without_skill_md: frozenset[Origin] = frozenset()
    skipped: Mapping[str, list[Origin]] = {}  # each `Layer.skipped`, by folder name
    agent_files: frozenset[Origin] = frozenset()  # each agents/ folder, and its files
    # The files and folders that patch, replace or exclude something. If one of them
    # went missing, what lies beneath it would be switched on.
    patched: frozenset[Origin] = frozenset()
    switched_off: frozenset[str] = frozenset()  # the slugs with `enabled: false`

    @property
    def lacks_brand(self) -> bool:
        """Whether the top layer's brand.yaml is missing or blank."""
        return _BRAND in self.absent

    def why_skill_stays(self, slug: str, origin: Origin) -> str | None:
        """Say why a skill that is no longer in the package must not be retired.

        `origin` is the one that the skill was last seeded with. Returns None if the
        skill was removed on purpose.
        """
        if slug in self.switched_off:
            return None
        candidates = [origin]
        if origin == Origin(included=True):  # any include may have held the skill
            named = {each for each in self.without_skill_md if each.name == slug}
            candidates += sorted(each for each in named | self.absent if each.included)
        for candidate in candidates:
            if absence := self._absence_of(candidate):
                return f"{absence.cause}; {absence.remedy} or --force retires it"
        return None

    def why_grants_stay(self, origin: Origin) -> str | None:
        """Say why an agent that is no longer in the package must keep its grants.

        `origin` is the one that the agent was last seeded with. Returns None if the
        agent was removed on purpose.
        """
        absence = self._absence_of(origin if origin.path else Origin("agents.yaml"))
        if absence is None:
            return None
        cause, remedy = absence
        return f"{cause}, so its grants stay; {remedy} or --force withdraws them"

    def lost_patch_errors(
        self, earlier: Iterable[Origin], had_own_brand: bool = False
    ) -> list[Problem]:
        """Return an error for each file that held patches and is now missing.

        `earlier` is the `patched` of the last run. `had_own_brand` says that this
        folder last seeded another tenant, which its own brand.yaml named.
        """
        origins = self._as_seen_from_the_top(set(earlier))
        if had_own_brand:
            origins.add(_BRAND)
        errors = []
        for origin in sorted(origins - self.patched):
            if absence := self._deleted_agent_file(origin) or self._absence_of(origin):
                message = (
                    f"this held patches at the last run, but {absence.cause}; "
                    f"put it back, or else {absence.remedy} or --force drops them"
                )
                errors.append(Problem.at(File(str(origin)).at(), "error", message))
        return errors

    def _as_seen_from_the_top(self, earlier: set[Origin]) -> set[Origin]:
        """Allow for new layers on top of the package that was seeded last.

        That package is taken to be the layer in which most of its patch files are
        found again. The top layer wins a tie.
        """
        layers = {()} | {origin.layers for origin in self.patched}
        candidates = [
            {origin._replace(layers=layer + origin.layers) for origin in earlier}
            for layer in sorted(layers)
        ]
        return max(candidates, key=lambda origins: len(origins & self.patched))

    def _absence_of(self, origin: Origin) -> _Absence | None:
        if origin in self.without_skill_md:
            cause = f"the folder {origin} has no SKILL.md"
            return _Absence(cause, "removing the folder")
        for part in _parts_leading_to(origin):
            if part in self.absent:
                return _describe(part)
        for folder in self.skipped.get(origin.name, ()):
            if folder.layers == origin.layers:
                cause = f"its folder is now {folder}, which 'include' does not reach"
                return _Absence(cause, "adding that path to 'exclude'")
        return None

    def _deleted_agent_file(self, origin: Origin) -> _Absence | None:
        folder = Origin("agents/", origin.layers)
        was_listed = folder in self.agent_files or folder in self.absent
        is_agent_file = origin.path.startswith("agents/") and not origin.included
        if was_listed and is_agent_file and origin not in self.agent_files:
            return _Absence(f"{origin} is missing", "'agents: []' in it")
        return None


def _parts_leading_to(origin: Origin) -> Iterator[Origin]:
    """Yield everything that must be present to reach an origin, outermost first."""
    for depth in range(len(origin.layers)):
        yield Origin("extends", origin.layers[:depth])
    if origin.included:
        yield Origin("include", origin.layers)
    for slash in re.finditer("/", origin.path):
        yield origin._replace(path=origin.path[: slash.end()])
    yield origin


def _describe(part: Origin) -> _Absence:
    if part.path in PARTS and not part.included:
        cause, remedy = PARTS[part.path]
        if part.layers:
            cause = f"in {Origin(layers=part.layers)}, {cause}"
        return _Absence(cause, remedy)
    if part.is_folder:
        return _Absence(f"the folder {part} is empty", "a .gitkeep in it")
    return _Absence(f"{part} is blank", "'agents: []'")
