"""Find the skill folders that a layer's seeder.yaml includes and excludes.

Both lists take globs, in which `**` stands for any number of folders.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from seeder.package import limits
from seeder.package.finding.disk import unreadable
from seeder.package.finding.folders import NOT_SEARCHED, TOO_DEEP, Folder
from seeder.package.finding.search import (
    TOO_MANY_SKILLS,
    Finder,
    FolderPath,
    Holds,
    Seen,
    holding,
    includes_without_skills,
    skills_met,
)
from seeder.package.paths import is_pattern
from seeder.package.problems import File, Place, Report, UnreadableError
from seeder.package.reading.document import Map
from seeder.package.reading.reader import Reader
from seeder.package.reading.schema import is_valid, usable_slug
from seeder.package.reading.variables import escape
from seeder.text import composed, did_you_mean, quoted

_BUILT_INS = os.path.normpath(os.path.join(__file__, "../../../builtin"))
_EMPTY_FOLDER = (
    "holds no skill, so any that were seeded from it stay; is a submodule not checked "
    "out? If it is meant, exclude it, or leave only a .gitkeep in it"
)
_EMPTY_ENTRY = (
    "holds no skill, so any that were seeded stay; is it misspelt, or is a submodule "
    "not checked out? If it is meant, remove this entry"
)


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


def read_settings(
    file: File, report: Report, variables: Mapping[str, str | None]
) -> Map | None:
    """Parse a seeder.yaml. Returns None if an error leaves its paths in doubt."""
    earlier = set(report.errors)
    settings = Reader(report, variables).read(file, "seeder") or Map(file)
    if any(settings.key_above(place) != "lint" for place in report.errors - earlier):
        report.has_gaps = True
        return None
    return settings


def find_skills(
    folder: str,
    extends: tuple[str, ...],
    skills_folder: str | None,
    settings: Map,
    report: Report,
) -> tuple[list[Folder], list[Folder], Seen]:
    """Return a layer's own skills, its included ones, and what else was met."""
    # As in .gitignore, `drafts/` is the name `drafts`.
    excludes = {text.rstrip("/"): place for text, place in settings.listed("exclude")}

    def is_excluded(path: FolderPath) -> bool:
        return any(_excludes(entry, path) for entry in excludes)

    finder = Finder(folder, extends, report, is_excluded)
    own, seen = finder.own_skills(skills_folder)
    searches = _search_all(finder, _entries(settings))
    included = _read_included(finder, holding(seen, Holds.SKILL), searches)
    for entry, met in searches.items():
        seen += met
        # An empty folder, such as a missing submodule, is reason enough to find none.
        contents = map(finder.content, holding(met, Holds.NO_SKILL))
        if not holding(met, Holds.SKILL) and Holds.NO_SKILL not in contents:
            _report_missed_skills(finder, entry, searches, own)
    unread = finder.unread(seen, included)

    if not report.has_gaps:
        without_skills = includes_without_skills(unread)
        _warn_of_empty(searches, without_skills, report)
        # If a folder is empty, an entry may match what is missing from it.
        if not without_skills:
            _warn_of_unused(excludes, seen + unread, report)
    return own, included, unread


def _warn_of_empty(
    searches: dict[_Entry, Seen], folders: list[str], report: Report
) -> None:
    """Point at each entry that finds no skill, and at the other folders without any."""
    others = set(folders)
    for entry, seen in searches.items():
        for start in holding(seen, Holds.EMPTY_ENTRY):
            report.warn(entry.place, f"{quoted(entry.written)} {_EMPTY_ENTRY}")
            others.discard(start.on_disk)
    for folder in others:
        report.warn(File(folder).at(), _EMPTY_FOLDER)


def _warn_of_unused(excludes: dict[str, Place], seen: Seen, report: Report) -> None:
    excluded = holding(seen, Holds.EXCLUDED)
    for entry in excludes.keys() - NOT_SEARCHED:
        if not any(_excludes(entry, path) for path in excluded):
            hint = report.suggest(entry, {path.name for path, _ in seen}) or (
                "; to leave out a skill of skills.yaml or of a lower layer, "
                "give it 'enabled: false' in skills.yaml"
            )
            message = f"{quoted(entry)} matches no folder of this layer's skills{hint}"
            report.warn(excludes[entry], message)


def _excludes(entry: str, path: FolderPath) -> bool:
    """An entry of `exclude` is a folder's name or, if it has a "/", a path."""
    if "/" not in entry:
        return _matches(path.name, entry)
    names = _names_in(path.written)
    ends = {0}  # how many names the steps so far can have matched
    for step in _steps(entry):
        if step == "**" and ends:
            ends = set(range(min(ends), len(names) + 1))
        else:
            ends = {
                end + 1
                for end in ends
                if end < len(names) and _matches(names[end], step)
            }
    return bool(ends)


def _steps(written: str) -> list[str]:
    """Split a path or a glob into its folder names, without a final SKILL.md."""
    names = _names_in(os.path.expanduser(written))
    return names[:-1] if _ends_in(written, "skill.md") else names


def _names_in(path: str) -> list[str]:
    return [name for name in path.split("/") if name not in ("", ".")]


def _ends_in(written: str, *names: str) -> bool:
    return os.path.basename(written.rstrip("/")).lower() in names


def _matches(name: str, step: str) -> bool:
    name, step = composed(name), composed(step)
    return step in (name, "*", "**") or (is_pattern(step) and fnmatchcase(name, step))


def _entries(settings: Map) -> list[_Entry]:
    """A folder is read once, so the entries that say most about it go first."""
    entries = [
        _Entry(
            each["path"], each.at("path"), each.get("prefix", ""), each.get("as", "")
        )
        for each in settings.get("include", ())
        if isinstance(each, Map)
    ]
    entries += [_Entry(*each) for each in settings.listed("include")]
    return sorted(entries, key=lambda entry: not entry.slug)


def _search_all(finder: Finder, entries: list[_Entry]) -> dict[_Entry, Seen]:
    """Return what each entry meets. If it finds no skill, all of that lacks skills."""
    folders_seen = count(1)
    searches = {}
    for entry in entries:
        with finder.report.skip_if_unreadable():
            root, steps = _start_of(entry, finder)
            seen = list(_Glob(finder, entry, folders_seen).follow(root, steps))
            _refuse_what_is_unclear(finder, entry, seen)
            if not skills_met(seen):
                met = holding(seen, Holds.ON_THE_WAY, Holds.OTHER_FILES)
                seen += [(path, Holds.NO_SKILL) for path in met]
                if (root, Holds.NO_SKILL) in seen:
                    seen.append((root, Holds.EMPTY_ENTRY))
            searches[entry] = seen
    return searches


def _start_of(entry: _Entry, finder: Finder) -> tuple[FolderPath, list[str]]:
    """Return the folder that an entry names before any wildcard, and the rest."""
    written = entry.written
    if not written.startswith((".", "~")) and "/" not in written:
        return _built_in(entry), []
    root = FolderPath(finder.folder, ".")
    if os.path.isabs(os.path.expanduser(written)):
        root = FolderPath("/", "/")
    steps = _steps(written)
    while steps and not is_pattern(steps[0]):
        if os.path.isdir(root.child(steps[0]).on_disk):
            root = root.child(steps.pop(0))
        elif finder.content(root) in (Holds.NO_SKILL, Holds.MARKER):
            break  # as in a submodule that is not checked out
        else:
            message = f"{written!r} matches no folder; paths start at the package"
            raise UnreadableError(entry.place, message)
    return root, steps


class _Glob:
    """Follows one entry through the disk. All entries count in `folders_seen`."""

    def __init__(
        self, finder: Finder, entry: _Entry, folders_seen: Iterator[int]
    ) -> None:
        self._finder = finder
        self._folders_seen = folders_seen
        # Any other pattern may also match a folder that holds skills.
        self._only_skills = _ends_in(entry.written, "skill.md", "**")

    def follow(
        self, path: FolderPath, steps: list[str], depth: int = 0
    ) -> Iterator[tuple[FolderPath, Holds]]:
        """Yield what the remaining steps meet, from `path` on."""
        finder = self._finder
        if max(depth, len(steps)) > limits.NESTING:
            raise unreadable(path.on_disk, TOO_DEEP)
        # A glob starts in the folder that it names, whatever is excluded.
        holds = finder.content(path) if steps and not depth else finder.holds(path)
        if not steps or holds not in (Holds.SKILL, Holds.OTHER_FILES):
            yield path, holds
            if holds is Holds.OTHER_FILES and not self._only_skills:
                yield from finder.look_into(path)
        elif steps[0] == "**":
            yield path, Holds.ON_THE_WAY
            yield from self.follow(path, steps[1:], depth)
            if holds is not Holds.SKILL:
                yield from finder.links(path)
                for child in self._children(path, "**"):
                    yield from self.follow(child, steps, depth + 1)
        else:
            children = self._children(path, steps[0])
            if is_pattern(steps[0]) or not children:
                yield path, Holds.ON_THE_WAY
            for child in children:
                yield from self.follow(child, steps[1:], depth + 1)

    def _children(self, path: FolderPath, step: str) -> list[FolderPath]:
        """Return what one step matches in a folder."""
        if next(self._folders_seen) > limits.SEARCHED_FOLDERS:
            raise unreadable(
                path.on_disk,
                "the includes reach past the limit of "
                f"{limits.SEARCHED_FOLDERS:,} folders; name narrower ones",
            )
        if not is_pattern(step):
            child = path.child(step)
            return [child] if os.path.lexists(child.on_disk) else []
        look = self._finder.subfolders if step == "**" else self._finder.inside
        return [
            child
            for child in look(path)
            if _matches(child.name, step)
            if step.startswith(".") or not child.name.startswith(".")
        ]


def _read_included(
    finder: Finder, own: list[FolderPath], searches: dict[_Entry, Seen]
) -> list[Folder]:
    """Read each skill folder once, and return one for each slug."""
    identities = {path.identity() for path in own}
    read = []
    for entry, seen in searches.items():
        for path, slug in _slugs(entry, holding(seen, Holds.SKILL)):
            with finder.report.skip_if_unreadable():
                if (identity := path.identity()) not in identities:
                    identities.add(identity)
                    read.append((entry, path, finder.read(path, slug, entry.prefix)))
                elif entry.slug:
                    message = "this folder is in skills/, or is renamed above already"
                    raise UnreadableError(entry.place, f"{message}; remove this entry")

    taken = {path.name for path in own} | {folder.slug for _, _, folder in read}
    by_slug: dict[str, Folder] = {}
    for entry, path, folder in read:
        first = by_slug.setdefault(folder.slug, folder)
        is_converted = folder.slug not in (entry.slug, entry.prefix + path.name)
        if first is folder and is_converted:
            finder.report.warn(
                entry.place,
                f"{quoted(entry.prefix + path.name)} is not a valid slug, so the skill "
                f"is seeded as {folder.slug!r}; to choose its slug, add to 'include':  "
                + entry.line(path.written, _slug_to_offer(folder)),
            )
        elif first is not folder and not folder.is_copy_of(first):
            numbered = (f"{folder.slug[:33]}-{number}" for number in count(2))
            free = next(slug for slug in numbered if slug not in taken)
            taken.add(free)
            advice = "replace this entry with" if entry.slug else "add to 'include'"
            finder.report.error(
                entry.place,
                f"{first.path} and {folder.path} are different skills with the slug "
                f"{folder.slug!r}; exclude one, or {advice}:  "
                + entry.line(path.written, free),
            )
    return list(by_slug.values())


def _slugs(entry: _Entry, skills: list[FolderPath]) -> list[tuple[FolderPath, str]]:
    """Give each skill its slug. A valid name has the first right to it."""
    valid, converted = [], []
    for path in skills:
        slug = entry.slug or entry.prefix + path.name
        if is_valid(slug, "skill", "slug"):
            valid.append((path, slug))
        else:
            digest = sha256(os.fsencode(path.name)).hexdigest()[:8]
            own = usable_slug(path.name) or f"skill-{digest}"
            converted.append((path, usable_slug(entry.prefix + own) or own))
    return valid + converted


def _skills_beneath(finder: Finder, root: FolderPath) -> list[FolderPath]:
    return holding(finder.beneath(root, limits.NESTING), Holds.SKILL)


def _refuse_what_is_unclear(finder: Finder, entry: _Entry, seen: Seen) -> None:
    """Refuse an entry that could be meant for one skill, or for several."""
    skills = holding(seen, Holds.SKILL)
    if len(skills) > limits.SKILLS:
        raise unreadable(finder.folder, TOO_MANY_SKILLS)
    if entry.slug and len(skills) > 1:
        raise UnreadableError(
            entry.place,
            f"'as' renames one skill, but this path leads to {len(skills):,}; to "
            "take the first, replace this entry with:  "
            + entry.line(skills[0].written, entry.slug),
        )
    root, _ = seen[0]
    if "**" in _steps(entry.written) and root in skills:
        beneath = (
            skill.on_disk.removeprefix(root.on_disk)
            for child in finder.inside(root)
            for skill in _skills_beneath(finder, child)
        )
        if any("/." not in path for path in beneath):
            raise UnreadableError(
                entry.place,
                f"{root.on_disk} has a SKILL.md and also holds skills; for the one "
                f"skill, replace this path with {_as_yaml(root.written + '/SKILL.md')}"
                ", and for those in it, with "
                f"{_as_yaml(root.written + '/*/**/SKILL.md')}",
            )


def _report_missed_skills(
    finder: Finder, entry: _Entry, searches: dict[_Entry, Seen], own: list[Folder]
) -> None:
    """Refuse an entry that finds no skill, if no other takes those further down."""
    taken = {os.path.realpath(folder.path) for folder in own} | {
        os.path.realpath(path.on_disk)
        for other, seen in searches.items()
        if other.slug or entry.prefix in ("", other.prefix)  # or the prefix is lost
        for path in holding(seen, Holds.SKILL)
    }
    root, _ = searches[entry][0]
    for skill in _skills_beneath(finder, root):
        if os.path.realpath(skill.on_disk) not in taken:
            # A `*` would miss a hidden folder, or reach beyond the root.
            is_alone = skill == root or skill.name.startswith(".")
            glob = os.path.dirname(skill.written) + "/*"
            line = entry.line(f"{skill.written if is_alone else glob}/SKILL.md")
            finder.report.error(
                entry.place,
                "this finds no skill, but there are some further down; "
                f"exclude them, or add to 'include':  {line}",
            )
            finder.report.has_gaps = True


def _slug_to_offer(folder: Folder) -> str:
    """Little is left of a name in another script, so prefer the frontmatter's name."""
    stated = re.search(
        r"(?m)^name:([^#\n]*)", folder.skill_md.text.partition("\n---")[0]
    )
    if stated and not folder.declared_in.name.isascii() and usable_slug(stated[1]):
        return usable_slug(folder.prefix + stated[1]) or folder.slug
    return folder.slug


def _built_in(entry: _Entry) -> FolderPath:
    name = entry.written
    names = os.listdir(_BUILT_INS)
    if name not in names:
        hint = did_you_mean(name, names) or f"; for a folder, write {'./' + name!r}"
        message = f"there is no built-in skill {quoted(name)}{hint}"
        raise UnreadableError(entry.place, message)
    return FolderPath(os.path.join(_BUILT_INS, name), name)


def _as_yaml(path: str) -> str:
    return json.dumps(escape(path), ensure_ascii=False)
