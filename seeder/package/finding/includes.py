"""Apply a layer's seeder.yaml: find the skill folders that it includes and excludes.

Both lists take globs, in which `**` stands for any number of folders.
"""

import json
import os
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from hashlib import sha256
from itertools import count

from seeder.package import limits
from seeder.package.finding.disk import (
    is_broken_link,
    is_folder,
    unreadable,
    visible,
)
from seeder.package.finding.folders import TOO_DEEP, Folder, is_generated
from seeder.package.finding.layers import TOO_MANY_SKILLS, Finder, Location
from seeder.package.problems import File, Place, UnreadableError
from seeder.package.reading.document import Map
from seeder.package.reading.reader import Reader
from seeder.package.reading.schema import is_valid, usable_slug
from seeder.package.reading.variables import escape
from seeder.text import did_you_mean, quoted

_BUILT_INS = os.path.normpath(os.path.join(__file__, "../../../builtin"))


def apply_settings(
    finder: Finder, variables: Mapping[str, str | None]
) -> list[tuple[str, Place]]:
    """Find the skills of a layer that has a seeder.yaml, and return what it extends."""
    layer = finder.layer
    report = finder.report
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
    excludes = _Excludes(settings.listed("exclude"), finder)
    finder.is_excluded = excludes.match
    with report.skip_if_unreadable():
        finder.add_own_skills()
    if "include" in settings:
        _Includes(finder).add_all(settings)
    layer.excludes_a_skill = bool(excludes.used)
    finder.note_unreached()
    # If a folder is empty or unreadable, an entry may match what is missing from it.
    if not layer.empty and not report.has_gaps:
        excludes.warn_of_unused()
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
    return name == step or (_is_wildcard(step) and fnmatchcase(name, step))


def _is_wildcard(step: str) -> bool:
    return "*" in step or "?" in step or "[" in step


class _Excludes:
    """The entries of `exclude`. Each is a folder's name, or a path if it has a "/"."""

    def __init__(self, entries: list[tuple[str, Place]], finder: Finder) -> None:
        self._finder = finder
        # As in .gitignore, `drafts/` is the name `drafts`.
        self._places = {entry.rstrip("/"): place for entry, place in entries}
        self._names = [entry for entry in self._places if "/" not in entry]
        self._paths = {entry: _Pattern(entry) for entry in self._places if "/" in entry}
        self._names_seen: set[str] = set()
        self.used: set[str] = set()

    def match(self, location: Location) -> bool:
        """Say whether any entry excludes a folder."""
        name = location.name
        self._names_seen.add(name)
        matching = [entry for entry in self._names if _matches(name, entry)]
        path = _names_in(location.written)
        matching += [entry for entry, each in self._paths.items() if each.covers(path)]
        if matching:
            self.used.update(matching)
            self._finder.excluded_names.add(name)
        return bool(matching)

    def warn_of_unused(self) -> None:
        for entry in self._places.keys() - self.used:
            hint = self._finder.report.suggest(entry, self._names_seen) or (
                "; to leave out a skill of skills.yaml or of a lower layer, "
                "give it 'enabled: false' in skills.yaml"
            )
            message = f"{quoted(entry)} matches no folder of this layer's skills{hint}"
            self._finder.report.warn(self._places[entry], message)


class _Search:
    """Follows patterns through the disk, starting from one layer's folder."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._folders_seen = 0
        # Whether the last pattern met an empty or an excluded folder. If it did not,
        # finding no skill is a mistake.
        self._may_find_nothing = False
        self.searched: list[Location] = []  # where the last pattern looked for skills

    def skills(self, pattern: _Pattern, written: str, place: Place) -> list[Location]:
        """Return the skill folders that a pattern leads to."""
        finder = self._finder
        self._may_find_nothing = False
        self.searched = []
        found = self._folders(pattern)
        skills = []
        for location in found:
            if finder.is_excluded(location):
                self._may_find_nothing = True
            elif finder.is_skill(location):
                skills.append(location)
            elif pattern.only_skills:
                self._look_into(location)
            else:
                self.searched.append(location)
                skills.extend(finder.skills_in(location))
                self._may_find_nothing = True
        if not skills and not self._may_find_nothing:
            kind = "SKILL.md" if found else "folder"
            hint = (
                ", and globs skip hidden folders"
                if _is_wildcard(written) and found
                else ""
            )
            message = f"{written!r} matches no {kind}; paths start at the package{hint}"
            raise UnreadableError(place, message)
        return skills

    def _folders(self, pattern: _Pattern) -> list[Location]:
        found = [Location(self._finder.layer.folder, ".")]
        if pattern.is_absolute:
            found = [Location("/", "/")]
        for step in pattern.steps:
            if found and _is_wildcard(step):
                self.searched = self.searched or found
                # A folder with only a .gitkeep is meant to have no skills.
                if not any(map(self._finder.has_content, found)):
                    self._may_find_nothing = True
            # Links can lead to one folder in ever more ways. Follow only the first.
            following: dict[tuple[str, int, int], Location] = {}
            for location in found:
                for child in self._follow(location, step):
                    following.setdefault(child.identity(), child)
            found = list(following.values())
        return found

    def _follow(
        self, location: Location, step: str, depth: int = 0
    ) -> Iterator[Location]:
        if step == "**":
            yield location
            if not self._finder.is_skill(location):
                for child in self._subfolders(location, step, depth):
                    yield from self._follow(child, step, depth + 1)
        elif _is_wildcard(step):
            yield from self._subfolders(location, step, depth)
        elif os.path.isdir(os.path.join(location.path, step)):
            yield location.child(step)
        else:
            self._look_into(location)

    def _subfolders(
        self, parent: Location, step: str, depth: int
    ) -> Iterator[Location]:
        entries = self._look_into(parent)
        for entry in entries if step.startswith(".") else visible(entries):
            if not _matches(entry.name, step) or (step == "**" and entry.is_symlink()):
                continue
            child = parent.child(entry.name)
            if self._finder.is_excluded(child):
                self._may_find_nothing = True
            elif is_broken_link(entry):
                self._finder.layer.empty[child.path] = self._finder.declared_in(child)
                self._may_find_nothing = True
            elif is_folder(entry) and not is_generated(entry.name):
                self._folders_seen += 1
                if self._folders_seen > limits.SEARCHED_FOLDERS:
                    raise unreadable(
                        child.path,
                        "the includes reach past the limit of "
                        f"{limits.SEARCHED_FOLDERS:,} folders; name narrower ones",
                    )
                if depth >= limits.NESTING:
                    raise unreadable(child.path, TOO_DEEP)
                yield child

    def _look_into(self, location: Location) -> list[os.DirEntry[str]]:
        entries = self._finder.entries(location)
        self._may_find_nothing |= location.path in self._finder.layer.empty
        return entries


class _Includes:
    """Reads the skill folders that `include` leads to, and gives each its slug."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._report = finder.report
        self._search = _Search(finder)
        self._by_slug: dict[str, Folder] = {}
        # The advice on these depends on what later entries find, so it comes last.
        self._clashes: list[tuple[Folder, Location, Place]] = []
        self._without_skills: list[tuple[Location, Place]] = []

    def add_all(self, settings: Map) -> None:
        entries = settings["include"]
        # A folder is read once, so the entries that say most about it go first.
        mappings = [entry for entry in entries if isinstance(entry, Map)]
        for entry in sorted(mappings, key=lambda entry: "as" not in entry):
            prefix = entry.get("prefix", "")
            with self._report.skip_if_unreadable():
                if "as" in entry:
                    self._add_renamed(entry, prefix)
                else:
                    self._finder.layer.prefixes.append(prefix)
                    self._add_matches(entry["path"], entry.at("path"), prefix)
        for written, place in settings.listed("include"):
            with self._report.skip_if_unreadable():
                self._add_matches(written, place)

        self._report_clashes()
        for root, place in self._without_skills:
            with self._report.skip_if_unreadable():
                self._refuse_missed_skills(root, place)
        for path in self._finder.layer.empty_includes():
            self._report.warn(
                File(path).at(),
                "is empty, so skills that were seeded from it stay; "
                "is a submodule not checked out?",
            )

    def _add_renamed(self, entry: Map, prefix: str) -> None:
        self._finder.layer.slugs_given_with_as.append(entry["as"])
        place = entry.at("path")
        skills = self._skills(entry["path"], place)
        if len(skills) > 1:
            message = f"'as' renames one skill, but this path leads to {len(skills):,}"
            raise UnreadableError(place, message)
        for location in skills:
            if self._finder.was_read(location):
                message = "this folder is in skills/, or is renamed above already"
                raise UnreadableError(place, message)
            self._add(location, entry["as"], prefix, entry.at("as"))

    def _add_matches(self, written: str, place: Place, prefix: str = "") -> None:
        skills = self._skills(written, place)
        if len(self._by_slug) + len(skills) > limits.SKILLS:
            raise unreadable(self._finder.layer.folder, TOO_MANY_SKILLS)
        # A folder whose name is already a valid slug has the first claim to that slug.
        misnamed = []
        for location in skills:
            if is_valid(prefix + location.name, "skill", "slug"):
                self._add(location, prefix + location.name, prefix, place)
            else:
                misnamed.append(location)
        for location in misnamed:
            digest = sha256(os.fsencode(location.name)).hexdigest()[:8]
            own = usable_slug(location.name) or f"skill-{digest}"
            slug = usable_slug(prefix + own) or own
            if folder := self._add(location, slug, prefix, place):
                self._report.warn(
                    place,
                    f"{quoted(prefix + location.name)} is not a valid slug, so the "
                    f"skill is seeded as {slug!r}; to confirm or change that, add to "
                    f"'include':  {_renaming_line(folder, location, slug)}",
                )

    def _add(
        self, location: Location, slug: str, prefix: str, place: Place
    ) -> Folder | None:
        """Include a skill folder, and return it if it is new to this layer."""
        with self._report.skip_if_unreadable():
            if folder := self._finder.read(location, slug, prefix):
                first = self._by_slug.setdefault(slug, folder)
                if first is folder:
                    self._finder.layer.included.append(folder)
                    return folder
                if not folder.is_copy_of(first):
                    self._clashes.append((folder, location, place))
        return None

    def _skills(self, written: str, place: Place) -> list[Location]:
        """Return the skill folders that one entry leads to."""
        if not written.startswith((".", "~")) and "/" not in written:
            built_in = _built_in(written, place)
            return [] if self._finder.is_excluded(built_in) else [built_in]
        pattern = _Pattern(written)
        skills = self._search.skills(pattern, written, place)
        if not skills:
            self._without_skills += [(root, place) for root in self._search.searched]
        elif "**" in pattern.steps and skills[0] in self._search.searched:
            self._refuse_skill_above_skills(skills[0], place)
        return skills

    def _refuse_skill_above_skills(self, root: Location, place: Place) -> None:
        """Refuse `kit/**` if `kit` is a skill and holds skills: either may be meant."""
        beneath = (
            skill.path.removeprefix(root.path)
            for entry in filter(is_folder, self._finder.entries(root))
            for skill in self._finder.skills_beneath(
                root.child(entry.name), limits.NESTING
            )
        )
        if any("/." not in path for path in beneath):
            raise UnreadableError(
                place,
                f"{root.path} has a SKILL.md and also holds skills; for the one skill, "
                f"replace this path with {_as_yaml(root.written + '/SKILL.md')}, "
                "and for those in it, with "
                f"{_as_yaml(root.written + '/*/**/SKILL.md')}",
            )

    def _refuse_missed_skills(self, root: Location, place: Place) -> None:
        """Refuse an entry that finds no skill while there are some further down.

        The collection has probably moved them, and a run would retire them all.
        """
        missed = {
            os.path.dirname(each.written)
            for each in self._finder.skills_beneath(root, limits.NESTING)
            if not self._finder.was_read(each)
        }
        for parent in missed:
            self._report.error(
                place,
                f"this finds no skill, but there are some further down in {root.path}; "
                "exclude them, or add to 'include':  "
                f"- {_as_yaml(parent + '/*/SKILL.md')}",
            )

    def _report_clashes(self) -> None:
        taken = {*self._by_slug, *(folder.slug for folder in self._finder.layer.own)}
        for folder, location, place in self._clashes:
            numbered = (f"{folder.slug[:33]}-{number}" for number in count(2))
            free = next(slug for slug in numbered if slug not in taken)
            taken.add(free)
            self._report.error(
                place,
                f"{self._by_slug[folder.slug].path} and {folder.path} are different "
                f"skills with the slug {folder.slug!r}; exclude one, or add to "
                f"'include':  {_renaming_line(folder, location, free)}",
            )


def _built_in(name: str, place: Place) -> Location:
    names = os.listdir(_BUILT_INS)
    if name not in names:
        hint = did_you_mean(name, names) or f"; for a folder, write {'./' + name!r}"
        raise UnreadableError(place, f"there is no built-in skill {quoted(name)}{hint}")
    return Location(os.path.join(_BUILT_INS, name), name)


def _renaming_line(folder: Folder, location: Location, slug: str) -> str:
    prefix = f", prefix: {folder.prefix}" if folder.prefix else ""
    return f"- {{path: {_as_yaml(location.written)}, as: {slug}{prefix}}}"


def _as_yaml(path: str) -> str:
    return json.dumps(escape(path), ensure_ascii=False)
