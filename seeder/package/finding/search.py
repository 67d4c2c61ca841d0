"""Look at a layer's folders, and say what each holds.

Nothing here judges why a skill is gone. `seeder.package.presence` does that, from the
values that these functions return.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from seeder.package import limits
from seeder.package.finding.disk import (
    DirEntry,
    check_name,
    children,
    is_folder,
    shipped,
    unreadable,
)
from seeder.package.finding.folders import (
    NOT_SEARCHED,
    Folder,
    is_bundled,
    read_folder,
)
from seeder.package.paths import PackagePath, folders_to
from seeder.package.problems import File, Report

TOO_MANY_SKILLS = f"the package is over the limit of {limits.SKILLS:,} skills"


class Holds(Enum):
    """What there is at a place where skills are looked for."""

    SKILL = auto()
    NO_SKILL = auto()  # an empty folder, a link to nothing, or a source that gives none
    MARKER = auto()  # only a .gitkeep or, in the layer's own skills/, a README
    OTHER_FILES = auto()  # files, but no SKILL.md
    FILE = auto()  # as git makes of a link on Windows, or a link that `**` skips
    EXCLUDED = auto()
    ON_THE_WAY = auto()  # an ordinary folder that a search only passes through
    LEFT_OUT = auto()  # a folder that lies among skills, and is none
    EMPTY_ENTRY = auto()  # where an entry of `include` starts, if it finds no skill


# These say nothing about a folder once a skill has been found beneath it.
_LACKING = (Holds.NO_SKILL, Holds.LEFT_OUT, Holds.ON_THE_WAY, Holds.FILE)


class FolderPath(NamedTuple):
    """The path of a folder that may be a skill, or may hold some."""

    on_disk: str
    written: str  # relative to the layer, as seeder.yaml would spell it
    included: bool = True

    @property
    def name(self) -> str:
        """The folder's own name, even if its path ends in "." or ".."."""
        name = self.on_disk.rpartition("/")[2]
        if name in ("", ".", ".."):
            return os.path.basename(os.path.abspath(self.on_disk))
        return name

    @property
    def stored(self) -> str:
        """The path as a `PackagePath` has it."""
        return os.path.normpath(self.written).encode(errors="replace").decode() + "/"

    def child(self, name: str) -> "FolderPath":
        """Return the path of a subfolder."""
        on_disk = f"{self.on_disk.removesuffix('/')}/{name}"
        written = f"{self.written.removesuffix('/')}/{name}"
        return FolderPath(on_disk, written, self.included)

    def identity(self) -> tuple[str, int, int]:
        """Return a value that is the same for every path to this folder and name."""
        status = os.stat(self.on_disk)
        return self.name, status.st_dev, status.st_ino


# What a search has met, outermost first. A place may be there in more than one way.
Seen = list[tuple[FolderPath, Holds]]


def holding(
    seen: Iterable[tuple[FolderPath, Holds]], *kinds: Holds
) -> list[FolderPath]:
    """Return the places of some kinds, each once."""
    return list(dict.fromkeys(path for path, holds in seen if holds in kinds))


def skills_met(seen: Seen) -> list[FolderPath]:
    """Return the skills that a search has met, even those that are excluded."""
    excluded = [
        path
        for path in holding(seen, Holds.EXCLUDED)
        if os.path.exists(path.child("SKILL.md").on_disk)
    ]
    return holding(seen, Holds.SKILL) + excluded


def includes_without_skills(unread: Seen) -> list[str]:
    """Return the outermost folders in which `include` looks for skills in vain."""
    paths = {path.on_disk for path in holding(unread, Holds.NO_SKILL) if path.included}
    return sorted(path for path in paths if os.path.dirname(path) not in paths)


class Finder:
    """Answers questions about the folders of one layer, and lists each only once.

    `extends` leads to the layer, as in a `PackagePath`.
    """

    def __init__(
        self,
        folder: str,
        extends: tuple[str, ...],
        report: Report,
        is_excluded: Callable[[FolderPath], bool] = lambda path: False,
    ) -> None:
        self.folder = folder
        self.report = report
        self._extends = extends
        self._is_excluded = is_excluded
        self.entries = cache(children)
        self.holds = cache(self._holds)

    def _holds(self, path: FolderPath) -> Holds:
        return Holds.EXCLUDED if self._is_excluded(path) else self.content(path)

    def content(self, path: FolderPath) -> Holds:
        """Say what there is at a path, whether or not it is excluded."""
        if not os.path.isdir(path.on_disk):
            return Holds.FILE if os.path.exists(path.on_disk) else Holds.NO_SKILL
        entries = self.entries(path.on_disk)
        if any(entry.name.lower() == "skill.md" for entry in entries):
            return Holds.SKILL
        names = [entry.name for entry in shipped(entries)]
        if not names:
            return Holds.NO_SKILL
        # Other people leave a README where their skills were, so it shows no intent.
        if path.included:
            return Holds.MARKER if names == [".gitkeep"] else Holds.OTHER_FILES
        return Holds.OTHER_FILES if any(map(_is_content, entries)) else Holds.MARKER

    def inside(self, folder: FolderPath) -> list[FolderPath]:
        """Return everything directly in a folder that could stand for a skill."""
        entries = self.entries(folder.on_disk)
        if len(entries) > limits.SKILLS:
            raise unreadable(folder.on_disk, TOO_MANY_SKILLS)
        return [
            folder.child(entry.name)
            for entry in shipped(entries)
            if entry.name not in NOT_SEARCHED
            if not _is_note(entry, "README", "LICENSE")
        ]

    def subfolders(self, folder: FolderPath, start: str = "") -> list[FolderPath]:
        """Return the subfolders whose names have a `start`, but no links."""
        return [
            folder.child(entry.name)
            for entry in shipped(self.entries(folder.on_disk))
            if entry.name.startswith(start) and entry.name not in NOT_SEARCHED
            if entry.is_dir(follow_symlinks=False)
        ]

    def links(self, folder: FolderPath) -> Iterator[tuple[FolderPath, Holds]]:
        """Yield the links in a folder that may stand where skills once were."""
        for entry in self.entries(folder.on_disk):
            if (
                entry.is_symlink()
                and entry.name[0] != "."
                and not os.path.isfile(entry)
            ):
                link = folder.child(entry.name)
                yield link, Holds.EXCLUDED if self._is_excluded(link) else Holds.FILE

    def beneath(
        self, root: FolderPath, levels: int
    ) -> Iterator[tuple[FolderPath, Holds]]:
        """Yield the skills and the excluded folders from `root` down."""
        with suppress(OSError):  # the package may not need this folder
            holds = self.holds(root)
            if holds in (Holds.SKILL, Holds.EXCLUDED):
                yield root, holds
            elif levels:
                for child in self.subfolders(root):
                    yield from self.beneath(child, levels - 1)

    def look_into(self, folder: FolderPath) -> Seen:
        """Look at everything in a folder whose subfolders are meant to be skills."""
        if self.content(folder) is Holds.MARKER:
            return [(folder, Holds.MARKER)]
        seen = [(folder, Holds.ON_THE_WAY)]
        for path in self.inside(folder):
            if path.name.startswith("."):
                continue
            with self.report.skip_if_unreadable():
                holds = self.holds(path)
                seen.append((path, holds))
                if holds is Holds.FILE:
                    message = "is left out; a skill here is <slug>/SKILL.md"
                    self.report.warn(File(path.on_disk).at(), message)
                elif holds is Holds.NO_SKILL and not os.path.exists(path.on_disk):
                    raise unreadable(path.on_disk, "is a link to nothing")
                elif holds in (Holds.NO_SKILL, Holds.OTHER_FILES):
                    seen.append((path, Holds.LEFT_OUT))
        if not skills_met(seen):
            seen.append((folder, Holds.NO_SKILL))
        return seen

    def read(self, path: FolderPath, slug: str, prefix: str = "") -> Folder:
        """Read a skill folder. Raises `UnreadableError` or `OSError`."""
        check_name(path.on_disk)
        entries = self.entries(path.on_disk)
        place = PackagePath(path.stored, self._extends, path.included)
        return read_folder(path.on_disk, slug, self.folder, entries, place, prefix)

    def own_skills(self, skills_folder: str | None) -> tuple[list[Folder], Seen]:
        """Read the folders in the layer's skills/, if it has one."""
        seen = []
        if skills_folder:
            root = FolderPath(skills_folder, "skills", included=False)
            with self.report.skip_if_unreadable():
                seen = self.look_into(root)
        folders = []
        for path in holding(seen, Holds.SKILL):
            with self.report.skip_if_unreadable():
                folders.append(self.read(path, path.name))
        return folders, seen

    def unread(self, seen: Seen, included: Iterable[Folder] = ()) -> Seen:
        """Return what all of a layer's searches have met, apart from their skills.

        A `SKILL` in the result is one that lies near them, out of their reach.
        """
        skills = {path.stored for path in holding(seen, Holds.SKILL)}
        others: Seen = [
            (path, holds) for path, holds in seen if holds is not Holds.SKILL
        ]
        with_skills = {
            folder for path in skills_met(seen) for folder in folders_to(path.stored)
        }
        nearby = list(self._out_of_reach(seen, with_skills, included))
        # A hidden copy of an excluded skill is no sign that the skill has moved.
        excluded = {path.name for path in holding(others + nearby, Holds.EXCLUDED)}
        others += [
            (path, holds)
            for path, holds in nearby
            if holds is Holds.EXCLUDED or path.name not in excluded
        ]
        # One entry of `include` may find what another has missed.
        unread = [
            (path, holds)
            for path, holds in others
            if path.stored not in (with_skills if holds in _LACKING else skills)
        ]
        for path in holding(unread, Holds.LEFT_OUT):
            self.report.warn(
                File(path.on_disk).at(),
                "has no SKILL.md, so it is left out; if it holds skill folders, "
                f"add {path.stored + '**/SKILL.md'!r} to 'include' in seeder.yaml, "
                "else add its name to 'exclude'",
            )
        return unread

    def _out_of_reach(
        self, seen: Seen, with_skills: set[str], included: Iterable[Folder]
    ) -> Iterator[tuple[FolderPath, Holds]]:
        """Yield the skills in hidden folders, too far down, or inside included ones."""
        met = {path for path, _ in seen}
        tried = set(holding(seen, Holds.OTHER_FILES))
        passed = set(holding(seen, Holds.ON_THE_WAY, Holds.MARKER))
        passed -= set(holding(seen, Holds.SKILL))
        for parent in tried | passed:
            # Where a pattern takes some skills, it leaves the visible rest on purpose.
            is_chosen_from = parent.stored in with_skills or parent.stored == "./"
            start = "." if is_chosen_from and parent not in tried else ""
            for child in set(self.subfolders(parent, start)) - met:
                yield from self.beneath(child, limits.UNREACHED_LEVELS)
        for folder in included:
            outer = FolderPath(folder.path, folder.declared_in.path)
            for name in folder.bundled:
                if name.lower().endswith("/skill.md"):
                    yield from self.beneath(outer.child(os.path.dirname(name)), 0)


def _is_note(entry: DirEntry, *starts: str) -> bool:
    """A file named like `readme-writer` is no note, as it may stand for a link."""
    may_be_a_slug = entry.name.islower() and "." not in entry.name
    is_named_so = entry.name.upper().startswith(starts) and not may_be_a_slug
    return is_named_so and entry.is_file()


def _is_content(entry: DirEntry) -> bool:
    return is_bundled(entry.name, is_folder(entry)) and not _is_note(entry, "README")
