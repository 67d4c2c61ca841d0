"""Apply a layer's seeder.yaml: find the skill folders that it includes and excludes.

Both lists take globs, in which `**` stands for any number of folders.
"""

import json
import os
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from seeder.package import limits
from seeder.package.finding.disk import (
    is_broken_link,
    is_folder,
    unreadable,
    visible,
)
from seeder.package.finding.folders import NOT_SEARCHED, TOO_DEEP, Folder
from seeder.package.finding.layers import TOO_MANY_SKILLS, Finder, FolderPath, Layer
from seeder.package.paths import is_pattern
from seeder.package.problems import File, Place, Report, UnreadableError
from seeder.package.reading.document import Map
from seeder.package.reading.reader import Reader
from seeder.package.reading.schema import is_valid, usable_slug
from seeder.package.reading.variables import escape
from seeder.text import did_you_mean, quoted

_BUILT_INS = os.path.normpath(os.path.join(__file__, "../../../builtin"))


def apply_settings(
    layer: Layer, report: Report, variables: Mapping[str, str | None]
) -> list[tuple[str, Place]]:
    """Find the skills of a layer that has a seeder.yaml, and return what it extends."""
    errors_before = len(report.errors)
    file = layer.files["seeder.yaml"]
    settings = Reader(report, variables).read(file, "seeder")
    if len(report.errors) > errors_before:
        report.has_gaps = True
        return []
    if settings is None:
        settings = Map(file)
    else:
        layer.present.update(["seeder.yaml"], settings.keys() & {"extends", "include"})

    layer.lint_ignore = settings.get("lint", {}).get("ignore", [])
    excludes = _Excludes(settings.listed("exclude"))
    finder = Finder(layer, report, excludes.match)
    with report.skip_if_unreadable():
        finder.add_own_skills()
    _Includes(finder).add_all(settings)
    layer.excludes_a_skill = bool(excludes.used)
    finder.finish(excludes.excluded_names)
    # If a folder is empty or unreadable, an entry may match what is missing from it.
    if not layer.empty and not report.has_gaps:
        excludes.warn_of_unused(report)
    return settings.listed("extends")


class _Pattern:
    """A path or a glob, split into one step for each folder name."""

    def __init__(self, written: str) -> None:
        path = os.path.expanduser(written)
        self.is_absolute = os.path.isabs(path)
        self.steps = list(_names_in(path))
        names_skill_md = os.path.basename(path.rstrip("/")).lower() == "skill.md"
        if names_skill_md:
            self.steps.pop()
        # Any other pattern may also match a folder that holds skills.
        self.only_skills = names_skill_md or self.steps[-1:] == ["**"]

    def covers(self, names: tuple[str, ...]) -> bool:
        """Say whether the pattern matches a path, or a folder that holds it."""
        ends = {0}  # how many names the steps so far can have matched
        for step in self.steps:
            if step == "**":
                ends = set(range(min(ends), len(names) + 1))
            else:
                ends = {
                    end + 1
                    for end in ends
                    if end < len(names) and _matches(names[end], step)
                }
            if not ends:
                return False
        return True


def _names_in(path: str) -> tuple[str, ...]:
    return tuple(name for name in path.split("/") if name not in ("", "."))


def _matches(name: str, step: str) -> bool:
    return name == step or (is_pattern(step) and fnmatchcase(name, step))


class _Excludes:
    """The entries of `exclude`. Each is a folder's name, or a path if it has a "/"."""

    def __init__(self, entries: list[tuple[str, Place]]) -> None:
        # As in .gitignore, `drafts/` is the name `drafts`.
        self._places = {entry.rstrip("/"): place for entry, place in entries}
        self._names = [entry for entry in self._places if "/" not in entry]
        self._paths = {entry: _Pattern(entry) for entry in self._places if "/" in entry}
        self._names_seen: set[str] = set()
        self.used: set[str] = set()  # the entries that have matched
        self.excluded_names: set[str] = set()

    def match(self, path: FolderPath) -> bool:
        """Say whether any entry excludes a folder."""
        name = path.name
        self._names_seen.add(name)
        matching = [entry for entry in self._names if _matches(name, entry)]
        names = _names_in(path.written)
        matching += [entry for entry, each in self._paths.items() if each.covers(names)]
        if matching:
            self.used.update(matching)
            self.excluded_names.add(name)
        return bool(matching)

    def warn_of_unused(self, report: Report) -> None:
        for entry in self._places.keys() - self.used:
            hint = report.suggest(entry, self._names_seen) or (
                "; to leave out a skill of skills.yaml or of a lower layer, "
                "give it 'enabled: false' in skills.yaml"
            )
            message = f"{quoted(entry)} matches no folder of this layer's skills{hint}"
            report.warn(self._places[entry], message)


class _Entry(NamedTuple):
    """An entry of `include`."""

    written: str  # its path, glob or built-in skill
    place: Place
    prefix: str = ""
    slug: str = ""  # its `as`

    def line(self, path: str, slug: str = "") -> str:
        """Return a line for `include` with another path, and this entry's prefix."""
        keys = {"path": _as_yaml(path), "as": slug, "prefix": self.prefix}
        pairs = ", ".join(f"{key}: {value}" for key, value in keys.items() if value)
        return f"- {{{pairs}}}" if slug or self.prefix else f"- {keys['path']}"


class _Search:
    """Follows one pattern through the disk, starting from a layer's folder.

    `folders_seen` counts for all of a layer's searches, which share one limit.
    """

    def __init__(self, finder: Finder, folders_seen: Iterator[int]) -> None:
        self._finder = finder
        self._folders_seen = folders_seen
        # Whether it met an empty or an excluded folder. If it did not, finding no
        # skill is a mistake.
        self.may_find_nothing = False
        self.roots: list[FolderPath] = []  # the folders in which it looked for skills

    def skills(self, pattern: _Pattern) -> list[FolderPath]:
        """Return the skill folders that the pattern leads to."""
        finder = self._finder
        skills = []
        for path in self._folders(pattern):
            if finder.is_excluded(path):
                self.may_find_nothing = True
            elif finder.is_skill(path):
                skills.append(path)
            elif pattern.only_skills:
                self.roots = self.roots or [path]
                self._look_into(path)
            else:
                self.roots.append(path)
                skills.extend(finder.skills_in(path))
                self.may_find_nothing = True
        return skills

    def _folders(self, pattern: _Pattern) -> list[FolderPath]:
        found = [FolderPath(self._finder.layer.folder, ".")]
        if pattern.is_absolute:
            found = [FolderPath("/", "/")]
        for step in pattern.steps:
            if found and is_pattern(step):
                self.roots = self.roots or list(found)
                # A folder with only a .gitkeep is meant to have no skills.
                if not any(map(self._finder.has_content, found)):
                    self.may_find_nothing = True
            # Links can lead to one folder in ever more ways. Follow only the first.
            following: dict[tuple[str, int, int], FolderPath] = {}
            for path in found:
                for child in self._follow(path, step):
                    following.setdefault(child.identity(), child)
            found = list(following.values())
        return found

    def _follow(
        self, path: FolderPath, step: str, depth: int = 0
    ) -> Iterator[FolderPath]:
        if step == "**":
            yield path
            if not self._finder.is_skill(path):
                for child in self._subfolders(path, step, depth):
                    yield from self._follow(child, step, depth + 1)
        elif is_pattern(step):
            yield from self._subfolders(path, step, depth)
        elif os.path.isdir(os.path.join(path.on_disk, step)):
            yield path.child(step)
        else:
            self._look_into(path)

    def _subfolders(
        self, parent: FolderPath, step: str, depth: int
    ) -> Iterator[FolderPath]:
        entries = self._look_into(parent)
        for entry in entries if step.startswith(".") else visible(entries):
            if not _matches(entry.name, step) or (step == "**" and entry.is_symlink()):
                continue
            child = parent.child(entry.name)
            if self._finder.is_excluded(child):
                self.may_find_nothing = True
            elif is_broken_link(entry):
                self._finder.layer.empty[child.on_disk] = self._finder.in_package(child)
                self.may_find_nothing = True
            elif is_folder(entry) and entry.name not in NOT_SEARCHED:
                if next(self._folders_seen) > limits.SEARCHED_FOLDERS:
                    raise unreadable(
                        child.on_disk,
                        "the includes reach past the limit of "
                        f"{limits.SEARCHED_FOLDERS:,} folders; name narrower ones",
                    )
                if depth >= limits.NESTING:
                    raise unreadable(child.on_disk, TOO_DEEP)
                yield child

    def _look_into(self, path: FolderPath) -> list[os.DirEntry[str]]:
        entries = self._finder.entries(path)
        self.may_find_nothing |= path.on_disk in self._finder.layer.empty
        return entries


class _Includes:
    """Reads the skill folders that `include` leads to, and gives each its slug."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._layer = finder.layer
        self._report = finder.report
        self._folders_seen = count(1)
        self._by_slug: dict[str, Folder] = {}
        # The advice on these depends on what later entries find, so it comes last.
        self._clashes: list[tuple[_Entry, FolderPath, Folder]] = []
        self._without_skills: list[tuple[_Entry, _Search]] = []

    def add_all(self, settings: Map) -> None:
        entries = [
            _Entry(
                each["path"],
                each.at("path"),
                each.get("prefix", ""),
                each.get("as", ""),
            )
            for each in settings.get("include", ())
            if isinstance(each, Map)
        ]
        entries += [_Entry(*each) for each in settings.listed("include")]
        # A folder is read once, so the entries that say most about it go first.
        for entry in sorted(entries, key=lambda entry: not entry.slug):
            with self._report.skip_if_unreadable():
                if entry.slug:
                    self._add_renamed(entry)
                else:
                    self._add_matches(entry)

        self._report_clashes()
        for entry, search in self._without_skills:
            with self._report.skip_if_unreadable():
                self._check_empty_result(entry, search)
        for path in self._layer.empty_includes():
            self._report.warn(
                File(path).at(),
                "is empty, so skills that were seeded from it stay; "
                "is a submodule not checked out?",
            )

    def _add_renamed(self, entry: _Entry) -> None:
        self._layer.slugs_given_with_as.append(entry.slug)
        skills = self._skills(entry)
        if len(skills) > 1:
            raise UnreadableError(
                entry.place,
                f"'as' renames one skill, but this path leads to {len(skills):,}; to "
                "take the first, replace this entry with:  "
                + entry.line(skills[0].written, entry.slug),
            )
        for path in skills:
            if self._finder.prefix_of(path) is not None:
                message = "this folder is in skills/, or is renamed above already"
                raise UnreadableError(entry.place, f"{message}; remove this entry")
            self._add(entry, path, entry.slug)

    def _add_matches(self, entry: _Entry) -> None:
        prefix = entry.prefix
        self._layer.prefixes.append(prefix)
        skills = self._skills(entry)
        if len(self._by_slug) + len(skills) > limits.SKILLS:
            raise unreadable(self._layer.folder, TOO_MANY_SKILLS)
        # A folder whose name is already a valid slug has the first right to that slug.
        misnamed = []
        for path in skills:
            if is_valid(prefix + path.name, "skill", "slug"):
                self._add(entry, path, prefix + path.name)
            else:
                misnamed.append(path)
        for path in misnamed:
            digest = sha256(os.fsencode(path.name)).hexdigest()[:8]
            own = usable_slug(path.name) or f"skill-{digest}"
            slug = usable_slug(prefix + own) or own
            if self._add(entry, path, slug):
                self._report.warn(
                    entry.place,
                    f"{quoted(prefix + path.name)} is not a valid slug, so the "
                    f"skill is seeded as {slug!r}; to confirm or change that, add to "
                    f"'include':  {entry.line(path.written, slug)}",
                )

    def _add(self, entry: _Entry, path: FolderPath, slug: str) -> bool:
        """Include a skill folder, and say whether it is new to this layer."""
        with self._report.skip_if_unreadable():
            if folder := self._finder.read(path, slug, entry.prefix):
                first = self._by_slug.setdefault(slug, folder)
                if first is folder:
                    self._layer.included.append(folder)
                    return True
                if not folder.is_copy_of(first):
                    self._clashes.append((entry, path, folder))
        return False

    def _skills(self, entry: _Entry) -> list[FolderPath]:
        """Return the skill folders that one entry leads to."""
        if not entry.written.startswith((".", "~")) and "/" not in entry.written:
            built_in = _built_in(entry.written, entry.place)
            return [] if self._finder.is_excluded(built_in) else [built_in]
        pattern = _Pattern(entry.written)
        search = _Search(self._finder, self._folders_seen)
        skills = search.skills(pattern)
        if not skills:
            self._without_skills.append((entry, search))
        elif "**" in pattern.steps and skills[0] in search.roots:
            self._refuse_skill_above_skills(skills[0], entry.place)
        return skills

    def _refuse_skill_above_skills(self, root: FolderPath, place: Place) -> None:
        """Refuse `kit/**` if `kit` is a skill and holds skills: either may be meant."""
        beneath = (
            skill.on_disk.removeprefix(root.on_disk)
            for entry in filter(is_folder, self._finder.entries(root))
            for skill in self._finder.skills_beneath(
                root.child(entry.name), limits.NESTING
            )
        )
        if any("/." not in path for path in beneath):
            raise UnreadableError(
                place,
                f"{root.on_disk} has a SKILL.md and also holds skills; for the one "
                f"skill, replace this path with {_as_yaml(root.written + '/SKILL.md')}"
                ", and for those in it, with "
                f"{_as_yaml(root.written + '/*/**/SKILL.md')}",
            )

    def _check_empty_result(self, entry: _Entry, search: _Search) -> None:
        """Refuse an entry that finds no skill, unless there is a reason for that.

        If there are skills further down, the collection has probably moved them, and
        a run would retire them all. They need an entry of their own.
        """
        is_explained = search.may_find_nothing
        for root in search.roots:
            for skill in self._finder.skills_beneath(root, limits.NESTING):
                prefix = self._finder.prefix_of(skill)
                is_explained = is_explained or prefix in (None, entry.prefix)
                if prefix is None:
                    # A `*` would miss a hidden folder, or reach beyond the root.
                    is_alone = skill == root or skill.name.startswith(".")
                    glob = os.path.dirname(skill.written) + "/*"
                    line = entry.line(f"{skill.written if is_alone else glob}/SKILL.md")
                    self._report.error(
                        entry.place,
                        "this finds no skill, but there are some further down; "
                        f"exclude them, or add to 'include':  {line}",
                    )
        if not is_explained:
            kind = "SKILL.md" if search.roots else "folder"
            message = f"{entry.written!r} matches no {kind}; paths start at the package"
            raise UnreadableError(entry.place, message)

    def _report_clashes(self) -> None:
        taken = {*self._by_slug, *(folder.slug for folder in self._layer.own)}
        for entry, path, folder in self._clashes:
            numbered = (f"{folder.slug[:33]}-{number}" for number in count(2))
            free = next(slug for slug in numbered if slug not in taken)
            taken.add(free)
            advice = "replace this entry with" if entry.slug else "add to 'include'"
            self._report.error(
                entry.place,
                f"{self._by_slug[folder.slug].path} and {folder.path} are different "
                f"skills with the slug {folder.slug!r}; exclude one, or {advice}:  "
                + entry.line(path.written, free),
            )


def _built_in(name: str, place: Place) -> FolderPath:
    names = os.listdir(_BUILT_INS)
    if name not in names:
        hint = did_you_mean(name, names) or f"; for a folder, write {'./' + name!r}"
        raise UnreadableError(place, f"there is no built-in skill {quoted(name)}{hint}")
    return FolderPath(os.path.join(_BUILT_INS, name), name)


def _as_yaml(path: str) -> str:
    return json.dumps(escape(path), ensure_ascii=False)
