"""Read one skill folder: its SKILL.md, and the files that are bundled with it."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from seeder.package import limits
from seeder.package.finding.disk import (
    DirEntry,
    Hashed,
    check_name,
    children,
    hash_file,
    is_folder,
    only,
    read_text,
    unreadable,
)
from seeder.package.paths import PackagePath
from seeder.package.problems import File

TOO_LARGE = (
    f"the skill is over the limit of {limits.SKILL_BYTES // 10**6} MB; "
    "move large files out of it"
)
TOO_MANY_FILES = (
    f"the skill is over the limit of {limits.SKILL_FILES:,} files; move some out of it"
)
TOO_DEEP = f"folders are nested past the limit of {limits.NESTING} levels"
# Folders are counted too, because links between them could be followed for ever.
_MOST_ENTRIES = 10 * limits.SKILL_FILES
_LEFT_BY_SCRIPTS = ("__pycache__", "node_modules")
# Package managers fill these with other people's files, so no search enters them.
NOT_SEARCHED = (*_LEFT_BY_SCRIPTS, "bower_components", "jspm_packages", "site-packages")


class Folder(NamedTuple):
    """A skill folder whose SKILL.md has been read but not parsed."""

    slug: str
    path: str
    skill_md: File
    bundled: dict[str, Hashed]  # by the path inside the folder
    dotfiles: list[str]  # the paths of the dotfiles that are left out
    declared_in: PackagePath
    prefix: str  # the `prefix` of the include that found it

    @property
    def files(self) -> dict[str, str]:
        """The SHA-256 of each bundled file that is served, as no LFS pointer is."""
        return {
            name: file.digest
            for name, file in self.bundled.items()
            if not file.is_lfs_pointer
        }

    @property
    def executable(self) -> list[str]:
        """The paths of those files that have an executable bit."""
        return sorted(name for name in self.files if self.bundled[name].executable)

    def is_copy_of(self, other: "Folder") -> bool:
        """Say whether two folders have the same content."""
        return (
            self.skill_md.text == other.skill_md.text
            and self.files == other.files
            and self.executable == other.executable
        )


def is_bundled(name: str, is_dir: bool) -> bool:
    """Say whether a file or folder of this name is part of the skill that holds it."""
    if name.startswith("."):
        return not is_dir and name.endswith((".example", ".sample", ".template"))
    return name not in _LEFT_BY_SCRIPTS and not name.endswith(".pyc")


def read_folder(
    path: str,
    slug: str,
    package: str = "",
    entries: list[DirEntry] | None = None,
    declared_in: PackagePath = PackagePath(),  # noqa: B008 (it is immutable)
    prefix: str = "",
) -> Folder:
    """Read a folder's SKILL.md, and hash its other files.

    Links may lead anywhere in the folder or in the folder `package`. A caller that
    has already listed the folder passes its `entries`.
    """
    entries = entries or children(path)
    spellings = [entry for entry in entries if entry.name.lower() == "skill.md"]
    if not spellings:
        raise unreadable(path, "has no SKILL.md; name the folder of one skill")
    skill_md = only(spellings)

    files = {}
    dotfiles = []
    for count, (name, entry) in enumerate(_walk(path, entries), start=1):
        is_dir = is_folder(entry)
        if is_bundled(entry.name, is_dir):
            check_name(entry.path)
            if entry.is_symlink():
                _check_link(entry.path, allowed=[path, package or path])
            if not is_dir:
                files[name] = entry
        elif entry.name.startswith("."):
            dotfiles.append(name)
        if len(files) > limits.SKILL_FILES or count > _MOST_ENTRIES:
            raise unreadable(path, TOO_MANY_FILES)
    files.pop(skill_md.name, None)

    text = read_text(skill_md, limits.SKILL_BYTES, TOO_LARGE)
    room = limits.SKILL_BYTES - skill_md.stat().st_size
    bundled = {}
    for name, entry in files.items():
        bundled[name] = hash_file(entry, room, TOO_LARGE)
        room -= bundled[name].size
    return Folder(slug, path, text, bundled, dotfiles, declared_in, prefix)


def _walk(
    skill: str, entries: list[DirEntry], parent: str = ""
) -> Iterator[tuple[str, DirEntry]]:
    """Yield each entry with its path inside the skill, a folder before its content."""
    if parent.count("/") > limits.NESTING:
        raise unreadable(skill, TOO_DEEP)
    for entry in entries:
        name = parent + entry.name
        yield name, entry
        if is_folder(entry) and is_bundled(entry.name, is_dir=True):
            yield from _walk(skill, children(entry.path), f"{name}/")


def _check_link(link: str, allowed: list[str]) -> None:
    if not any(_lies_in(link, folder) for folder in allowed):
        message = "is a link that leads outside the skill and the package; copy it in"
        raise unreadable(link, message)
    if _lies_in(os.path.dirname(link), link):
        raise unreadable(link, "is a link to a folder that holds it; remove it")


def _lies_in(path: str, folder: str) -> bool:
    """Say whether a path is a folder or lies beneath it, once links are resolved."""
    folder = os.path.realpath(folder)
    return os.path.commonpath([os.path.realpath(path), folder]) == folder
