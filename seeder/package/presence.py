"""Decide whether something that is gone from a package was meant to go.

A mount can fail, a submodule may not be checked out, and upstream may move its files.
So each run stores the place that declares each skill and agent. When one of them is no
longer in the package, the planner asks `Presence` about that place. Its removal was
meant only if nothing is left of it, and nothing that leads to the place is absent. For
an included skill, every entry of `include` must also find some skill.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from seeder.errors import Problem
from seeder.package.paths import PackagePath, folders_to
from seeder.package.problems import File


class _Absence(NamedTuple):
    cause: str
    remedy: str  # how a package says "nothing" on purpose


_ONLY_A_GITKEEP = "only a .gitkeep in it"
# The parts that any layer may have. The last two are keys of seeder.yaml.
PARTS = {
    "skills.yaml": _Absence("skills.yaml is missing or blank", "'skills: []'"),
    "agents.yaml": _Absence("agents.yaml is missing or blank", "'agents: []'"),
    "channels.yaml": _Absence("channels.yaml is missing or blank", "'channels: []'"),
    "brand.yaml": _Absence("brand.yaml is missing or blank", "'tenant: {}'"),
    "seeder.yaml": _Absence("seeder.yaml is missing or blank", "'exclude: []'"),
    "skills/": _Absence("skills/ is missing or holds no skill", _ONLY_A_GITKEEP),
    "agents/": _Absence("agents/ is missing or empty", "a .gitkeep in it"),
    "include": _Absence(
        "seeder.yaml or its 'include' is missing or blank", "'include: []'"
    ),
    "extends": _Absence(
        "seeder.yaml or its 'extends' is missing or blank", "'extends: []'"
    ),
}
_BRAND = PackagePath("brand.yaml")


class Presence(NamedTuple):
    """Which files and folders of a package are missing. By default, none is."""

    # Files that are missing or blank, and folders that should give skills and do not.
    absent: frozenset[PackagePath] = frozenset()
    cleared: frozenset[PackagePath] = frozenset()  # excluded, or empty on purpose
    # Where each entry of `include` starts that finds no skill at all.
    empty_entries: tuple[PackagePath, ...] = ()
    without_skill_md: frozenset[PackagePath] = frozenset()
    # The skill folders that nothing reads or excludes, by their layers and their names.
    unreached: Mapping[tuple[tuple[str, ...], str], PackagePath] = {}
    # The names of each layer's YAML files, unless only skills were read.
    files: Mapping[tuple[str, ...], set[str]] = {}
    # The files and folders that patch, replace or exclude something. If one of them
    # went missing, what lies beneath it would be switched on.
    patched: frozenset[PackagePath] = frozenset()
    switched_off: frozenset[str] = frozenset()  # the slugs with `enabled: false`

    @property
    def lacks_brand(self) -> bool:
        """Whether the top layer's brand.yaml is missing or blank."""
        return _BRAND in self.absent

    def why_skill_stays(self, slug: str, path: PackagePath) -> str | None:
        """Say why a skill that is no longer in the package must not be retired.

        `path` is where the last run found the skill. Returns None if the
        skill was removed on purpose.
        """
        if slug in self.switched_off:
            return None
        candidates = [path]
        if path == PackagePath(included=True):  # any include may have held the skill
            named = {each for each in self.without_skill_md if each.name == slug}
            candidates += sorted(each for each in named | self.absent if each.included)
        absences = [self._absence_of(candidate) for candidate in candidates]
        if path.included and self.cleared.isdisjoint(_parts_leading_to(path)):
            # The skill may belong to an entry whose path has changed.
            absences += map(self._describe, self.empty_entries)
        if absence := next(filter(None, absences), None):
            return f"{absence.cause}; {absence.remedy} or --allow-missing retires it"
        return None

    def why_grants_stay(self, path: PackagePath) -> str | None:
        """Say why an agent that is no longer in the package must keep its grants.

        `path` is where the last run found the agent. Returns None if the
        agent was removed on purpose.
        """
        absence = self._absence_of(path if path.path else PackagePath("agents.yaml"))
        if absence is None:
            return None
        return (
            f"{absence.cause}, so its grants stay; "
            f"{absence.remedy} or --allow-missing withdraws them"
        )

    def lost_patch_errors(
        self, earlier: Iterable[PackagePath], had_own_brand: bool = False
    ) -> list[Problem]:
        """Return an error for each file that held patches and is now missing.

        `earlier` is the `patched` of the last run. `had_own_brand` says that this
        folder last seeded another tenant, which its own brand.yaml named.
        """
        paths = self._as_seen_from_the_top(set(earlier))
        if had_own_brand:
            paths.add(_BRAND)
        errors = []
        for path in sorted(paths - self.patched):
            if absence := self._deleted_agent_file(path) or self._absence_of(path):
                message = (
                    f"this held patches at the last run, but {absence.cause}; "
                    f"put it back, or else {absence.remedy} or --allow-missing "
                    "drops them"
                )
                errors.append(File(str(path)).at().problem("error", message))
        return errors

    def _as_seen_from_the_top(self, earlier: set[PackagePath]) -> set[PackagePath]:
        """Adjust the last run's paths for any layers that were added on top since.

        The package that was seeded last may now be a lower layer, and then its paths
        need that layer in front of them. This tries each layer, and picks the one for
        which most of the paths still hold patches. The top layer wins a tie.
        """
        layers = {()} | {path.layers for path in self.patched}
        candidates = [
            {path._replace(layers=layer + path.layers) for path in earlier}
            for layer in sorted(layers)
        ]
        return max(candidates, key=lambda paths: len(paths & self.patched))

    def _absence_of(self, path: PackagePath) -> _Absence | None:
        """Say why what was declared at a path may be gone by accident, if it may."""
        if path in self.without_skill_md:
            return _Absence(f"the folder {path} has no SKILL.md", "removing the folder")
        if folder := self.unreached.get((path.layers, path.name)):
            cause = f"its folder is now {folder}, which 'include' does not reach"
            return _Absence(cause, "adding that path to 'exclude'")
        for part in reversed(list(_parts_leading_to(path))):
            if part in self.cleared:
                break
            if part in self.absent:
                return self._describe(part)
        return None

    def _describe(self, part: PackagePath) -> _Absence:
        if part in self.empty_entries:
            cause = f"an entry of 'include' starts at {part}, and holds no skill"
            return _Absence(cause, f"removing that entry, {_ONLY_A_GITKEEP}")
        if part.included:
            cause = f"{part} is no folder, or holds no skill that is included"
            return _Absence(cause, f"excluding it, {_ONLY_A_GITKEEP}")
        if part.path in PARTS:
            cause, remedy = PARTS[part.path]
            if part.layers:
                cause = f"in {PackagePath(layers=part.layers)}, {cause}"
            return _Absence(cause, remedy)
        if part.is_folder:
            return _Absence(f"{part} is no folder, or holds no skill", _ONLY_A_GITKEEP)
        return _Absence(f"{part} is blank", "'agents: []'")

    def _deleted_agent_file(self, path: PackagePath) -> _Absence | None:
        is_agent_file = path.path.startswith("agents/") and not path.included
        names = self.files.get(path.layers)
        if is_agent_file and names is not None and path.path not in names:
            return _Absence(f"{path} is missing", "'agents: []' in it")
        return None


def _parts_leading_to(path: PackagePath) -> Iterator[PackagePath]:
    """Yield everything that must be present to reach a path, outermost first."""
    for depth in range(len(path.layers)):
        yield PackagePath("extends", path.layers[:depth])
    if path.included:
        yield PackagePath("include", path.layers)
    for folder in folders_to(path.path):
        yield path._replace(path=folder)
    yield path
