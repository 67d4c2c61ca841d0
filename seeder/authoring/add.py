"""`seeder add`: copy a skill folder, or a zip of one, into a package."""

import os
import stat
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from seeder.authoring.files import (
    Content,
    Files,
    folder_files,
    inside,
    names_on_disk,
    writing,
)
from seeder.errors import PackageError, Problem, SettingsError
from seeder.package import limits
from seeder.package.finding.disk import unreadable
from seeder.package.finding.folders import (
    TOO_LARGE,
    TOO_MANY_FILES,
    is_bundled,
    read_folder,
)
from seeder.package.load import load_as_written
from seeder.package.merging.entries import Entry, renames
from seeder.package.problems import raising_errors
from seeder.package.reading.schema import complaints
from seeder.package.source import Layer, read_source
from seeder.text import quoted

_ZIP_INDEX_BYTES = 2**20  # how much larger than its files a zip may be
# Python unpacks the other compression methods with no bound on memory.
_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# Files in these folders are skipped, and do not count towards the limits.
_SKIPPED_FOLDERS = {"__MACOSX", ".git", "node_modules"}

_CHOOSE_ANOTHER = "choose another slug with --as"

ZipIndex = dict[PurePosixPath, zipfile.ZipInfo]


@dataclass(frozen=True)
class Added:
    """What `add` did. File names are relative to the skill's folder."""

    folder: Path
    replaced: list[str]  # files that had other content before
    removed: list[str]  # files that the new skill does not have
    warnings: tuple[Problem, ...]


class _Reading(NamedTuple):
    """A package that may be invalid. One with other problems can still take a skill."""

    top: Layer
    skills: Mapping[str, Entry]  # empty if it is invalid
    problems: tuple[Problem, ...]


def add(source: Path, package: Path, slug: str | None, overwrite: bool) -> Added:
    """Copy the skill at `source` to the package's `skills/<slug>/`.

    The slug defaults to the name of the skill's folder. If the skill is invalid, or
    the package cannot have it under that slug, this raises an error and leaves the
    package as it was.
    """
    if not package.is_dir():
        message = f"there is no package at {package}; start one with 'seeder init'"
        raise SettingsError(message)
    with raising_errors():
        name, files = _read_folder_or_zip(source)
        slug = slug or name
        for complaint in complaints(slug, "its name", "skill", "slug"):
            raise unreadable(str(source), f"{complaint} with --as")

    path = f"{names_on_disk(package).get('skills', 'skills')}/{slug}"
    target = package / path
    before = _read_package(package)
    _check_slug_is_free(before, target, overwrite)
    old = {
        file.relative_to(target).as_posix(): file
        for file in sorted(target.rglob("*"))
        if file.is_file()
    }
    removed = [name for name in old if name not in files]
    replaced = [
        name
        for name, file in old.items()
        if name in files and file.read_bytes() != files[name].read()
    ]
    with writing(package, inside(path, files), targets=[path]):
        warnings = _check_copy(before, _read_package(package), target, source)
    return Added(target, replaced, removed, warnings)


def _read_package(folder: Path) -> _Reading:
    source = read_source(folder, skills_only=True)
    try:
        package = load_as_written(source)
    except PackageError as error:
        return _Reading(source.top, {}, error.problems)
    return _Reading(source.top, package.merged.skills, package.warnings)


def _check_slug_is_free(package: _Reading, target: Path, overwrite: bool) -> None:
    slug = target.name
    advice = f"pass --overwrite, or {_CHOOSE_ANOTHER}"
    if present := renames(package.skills).get(slug):
        taken = f"{quoted(slug)} is a former slug of {quoted(present)}"
        raise SettingsError(f"{taken}; {_CHOOSE_ANOTHER}")
    if os.path.lexists(target) and not overwrite:
        raise SettingsError(f"{target} already exists; {advice}")
    if slug in package.skills and not os.path.lexists(target):
        declaration = package.skills[slug].declarations[-1]
        taken = f"{declaration.fields.file.path} has a skill {quoted(slug)}"
        if declaration.layer is package.top and not declaration.folder:
            raise SettingsError(f"{taken}; {_CHOOSE_ANOTHER}")
        if not overwrite:
            raise SettingsError(f"{taken}, which this one would replace; {advice}")


def _check_copy(
    before: _Reading, after: _Reading, copy: Path, source: Path
) -> tuple[Problem, ...]:
    """Return the warnings that the copy brings, or raise if the package refuses it."""
    problems = tuple(
        problem
        for problem in after.problems
        if problem not in before.problems or Path(problem.file).is_relative_to(copy)
    )
    if any(problem.severity == "error" for problem in problems):
        # The copy is about to be deleted, so the errors must name the original.
        raise PackageError(
            [
                problem._replace(file=problem.file.replace(str(copy), str(source), 1))
                for problem in problems
            ]
        )
    if all(folder.slug != copy.name for folder in after.top.own):
        raise SettingsError(
            f"the package would not read {copy}, as that name is excluded or ignored; "
            f"{_CHOOSE_ANOTHER}"
        )
    return problems


def _read_folder_or_zip(path: Path) -> tuple[str, Files]:
    """Return the name of the skill's folder, and its files."""
    source = str(path)
    if path.is_dir():
        name = os.path.basename(os.path.abspath(path))
        return name, folder_files(read_folder(source, name))
    if path.stat().st_size > limits.SKILL_BYTES + _ZIP_INDEX_BYTES:
        raise unreadable(source, TOO_LARGE)
    if not path.is_file() or not zipfile.is_zipfile(path):
        raise unreadable(source, "is neither a skill folder nor a zip")
    try:
        # Most programs write names in UTF-8, and many do not set the flag that says so.
        with zipfile.ZipFile(path, metadata_encoding="utf-8") as archive:
            index = _checked_index(archive, source)
            root = _skill_root(index, source)
            files = {
                str(name.relative_to(root)): _unpack(archive, entry)
                for name, entry in index.items()
                if root in name.parents and _belongs_to_skill(name.relative_to(root))
            }
    except UnicodeError:
        message = "has a file name that is not UTF-8; unpack it, and add the folder"
        raise unreadable(source, message) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise unreadable(source, "is a damaged or encrypted zip") from None
    return root.name or path.stem, files


def _checked_index(archive: zipfile.ZipFile, source: str) -> ZipIndex:
    """List the archive's files, and check them all before any is unpacked."""
    index: ZipIndex = {}
    for entry in archive.infolist():
        name = entry.filename.replace("\\", "/")
        path = PurePosixPath(name)
        if problem := _entry_problem(entry, path, index):
            raise unreadable(source, f"the entry {quoted(name)} {problem}")
        if not name.endswith("/") and _SKIPPED_FOLDERS.isdisjoint(path.parts):
            index[path] = entry
    if sum(entry.file_size for entry in index.values()) > limits.SKILL_BYTES:
        raise unreadable(source, TOO_LARGE)
    if len(index) > limits.SKILL_FILES:
        raise unreadable(source, TOO_MANY_FILES)
    return index


def _entry_problem(entry: zipfile.ZipInfo, path: PurePosixPath, seen: ZipIndex) -> str:
    if PureWindowsPath(path).anchor or ".." in path.parts:
        return "leads outside the archive"
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "is a link"
    if path in seen:
        return "occurs twice"
    if len(path.parts) > limits.NESTING:
        return f"is nested past the limit of {limits.NESTING} levels"
    if entry.compress_type not in _COMPRESSIONS:
        return "uses an unusual compression; zip it again with the default one"
    return ""


def _skill_root(index: ZipIndex, source: str) -> PurePosixPath:
    """Find the skill's folder. A SKILL.md deeper inside it is just one of its files."""
    folders = {path.parent for path in index if path.name.lower() == "skill.md"}
    roots = [folder for folder in folders if folders.isdisjoint(folder.parents)]
    if len(roots) > 1:
        # A repository may keep a second copy in a hidden folder such as .claude/skills.
        roots = [root for root in roots if "/." not in f"/{root}"]
    if len(roots) != 1:
        message = f"must hold exactly one SKILL.md, but holds {len(roots)}"
        raise unreadable(source, message)
    return roots[0]


def _belongs_to_skill(path: PurePosixPath) -> bool:
    in_bundled_folder = all(is_bundled(name, is_dir=True) for name in path.parent.parts)
    return in_bundled_folder and is_bundled(path.name, is_dir=False)


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Content:
    executable = bool(entry.external_attr >> 16 & 0o111)
    with archive.open(entry) as file:
        # The read is bounded because the index may understate the size.
        return Content(file.read(entry.file_size + 1), executable)
