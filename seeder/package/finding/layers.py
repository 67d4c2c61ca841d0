"""Read one layer of a package: its YAML files and its skill folders."""

import os
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from typing import NamedTuple

from seeder.package import limits
from seeder.package.finding.disk import (
    DirEntry,
    Hashed,
    by_usual_name,
    check_name,
    children,
    hash_file,
    holds_nothing,
    is_broken_link,
    is_folder,
    only,
    read_text,
    unreadable,
    visible,
)
from seeder.package.finding.folders import (
    NOT_SEARCHED,
    Folder,
    find_skill_md,
    is_bundled,
    read_folder,
)
from seeder.package.paths import PackagePath
from seeder.package.problems import File, Report

APPLICATION_FILES = ("model.yaml", "knowledge.yaml")
TOO_MANY_SKILLS = f"the package is over the limit of {limits.SKILLS:,} skills"
_YAML_FILES = (
    "brand.yaml",
    "skills.yaml",
    "agents.yaml",
    "channels.yaml",
    "seeder.yaml",
    *APPLICATION_FILES,
)
_TOO_LARGE = f"is over the limit of {limits.YAML_BYTES // 2**20} MiB for a file"


class Layer:
    """The package's own folder, or the folder of a package that it extends."""

    def __init__(self, folder: str, extends: tuple[str, ...] = ()) -> None:
        self.folder = folder
        self.extends = extends  # the `extends` paths that lead here from the top layer
        self.name = str(self.path_of(""))  # those paths joined; the top is "."
        self.bases: list[Layer] = []  # the layers that it extends directly
        self.lint_ignore: list[str] = []

        self.files: dict[str, File] = {}  # by the usual spelling of the name
        self.theme: Hashed | None = None
        self.skills_folder: str | None = None
        self.own: list[Folder] = []
        self.included: list[Folder] = []
        # Each `as` and `prefix` in `include`, even if its entry found no skill.
        self.slugs_given_with_as: list[str] = []
        self.prefixes: list[str] = []

        # Which of skills/, agents/, seeder.yaml, and its `include` and `extends` are
        # there. Whether any other file is blank shows only when it is parsed.
        self.present: set[str] = set()
        # Folders that may once have been skills, or have held some, by their paths.
        self.empty: dict[str, PackagePath] = {}
        self.without_skill_md: dict[str, PackagePath] = {}
        # Skill folders that are neither read nor excluded, because they lie in a hidden
        # folder, too far down, or inside an included skill. Skills may have moved here.
        self.unreached: set[PackagePath] = set()
        self.excludes_a_skill = False

    def path_of(self, name: str, included: bool = False) -> PackagePath:
        """Return the path in the package of one of this layer's files or folders."""
        return PackagePath(name, self.extends, included)

    def empty_includes(self) -> list[str]:
        """Return the paths of the empty folders that `include` has looked into."""
        return [
            path for path, declared_in in self.empty.items() if declared_in.included
        ]


def read_files(layer: Layer, skills_only: bool, report: Report) -> bool:
    """Read everything in a layer but its skill folders.

    Returns whether the folder has any of the files and folders of a package.
    """
    entries = by_usual_name(children(layer.folder))
    for name, spellings in entries.items():
        if skills_only and name in ("agents", "agents.yaml", "channels.yaml"):
            continue
        with report.skip_if_unreadable():
            if name in _YAML_FILES:
                layer.files[name] = read_yaml(spellings)
            elif name == "theme.css":
                layer.theme = hash_file(only(spellings), limits.YAML_BYTES, _TOO_LARGE)
            elif name == "agents":
                _read_agents(layer, only(spellings).path, report)
            elif name == "skills":
                layer.skills_folder = only(spellings).path
            elif meant := _name_meant(name, spellings[0]):
                place = File(spellings[0].path).at()
                report.warn(place, f"is not read; did you mean {meant!r}?")
    return not entries.keys().isdisjoint(
        [*_YAML_FILES, "theme.css", "skills", "agents"]
    )


def read_yaml(spellings: list[DirEntry]) -> File:
    """Read the text of a YAML file, given every spelling of its name that exists."""
    entry = only(spellings)
    check_name(entry.path)
    return read_text(entry, limits.YAML_BYTES, _TOO_LARGE)


def _read_agents(layer: Layer, folder: str, report: Report) -> None:
    entries = children(folder)
    if not holds_nothing(entries):
        layer.present.add("agents/")
    for name, spellings in by_usual_name(entries).items():
        if name.endswith(".yaml"):
            with report.skip_if_unreadable():
                layer.files[f"agents/{name}"] = read_yaml(spellings)
        elif not name.startswith("readme"):
            place = File(spellings[0].path).at()
            report.warn(place, "is left out; an agent is a .yaml file")


def _name_meant(name: str, entry: DirEntry) -> str | None:
    """Return the package file or folder that a misspelt name is probably meant as."""
    if name in ("skill", "agent") and is_folder(entry):
        return f"{name}s"
    stem, _, extension = name.partition(".")
    if extension in ("yaml", "yaml.txt", "yml.txt", "json"):
        for meant in (f"{stem}.yaml", f"{stem}s.yaml"):
            if meant in _YAML_FILES:
                return meant
    return None


class FolderPath(NamedTuple):
    """The path of a folder that may be a skill, or may hold some."""

    on_disk: str
    written: str  # relative to the layer, as seeder.yaml would spell it
    included: bool = True

    @property
    def name(self) -> str:
        """The folder's own name, even if its path ends in "." or ".."."""
        name = os.path.basename(self.on_disk)
        if name in ("", ".", ".."):
            return os.path.basename(os.path.abspath(self.on_disk))
        return name

    def child(self, name: str) -> "FolderPath":
        """Return the path of a subfolder."""
        on_disk = os.path.join(self.on_disk, name)
        return FolderPath(on_disk, os.path.join(self.written, name), self.included)

    def identity(self) -> tuple[str, int, int]:
        """Return a value that is the same for every path to this folder and name."""
        status = os.stat(self.on_disk)
        return self.name, status.st_dev, status.st_ino


def _subfolder_names(entries: list[DirEntry]) -> list[str]:
    """Leave out links, .git, and a ConfigMap's second copy of everything."""
    return [
        entry.name
        for entry in entries
        if entry.is_dir(follow_symlinks=False)
        and entry.name != ".git"
        and not entry.name.startswith("..")
    ]


class Finder:
    """Reads each skill folder of a layer once, and notes where some may be missing."""

    def __init__(
        self,
        layer: Layer,
        report: Report,
        is_excluded: Callable[[FolderPath], bool] = lambda path: False,
    ) -> None:
        self.layer = layer
        self.report = report
        self.is_excluded = is_excluded
        self._listings: dict[FolderPath, list[DirEntry]] = {}
        self._prefixes: dict[tuple[str, int, int], str] = {}  # of each folder read
        self._left_out: list[FolderPath] = []

    def add_own_skills(self) -> None:
        """Read the folders in the layer's skills/."""
        if self.layer.skills_folder is None:
            return
        root = FolderPath(self.layer.skills_folder, "skills", included=False)
        self.layer.present.add("skills/")
        for path in self.skills_in(root):
            with self.report.skip_if_unreadable():
                if folder := self.read(path, path.name):
                    self.layer.own.append(folder)

    def entries(self, path: FolderPath) -> list[DirEntry]:
        """List a folder, and note it if it is empty."""
        if path not in self._listings:
            self._listings[path] = children(path.on_disk)
        entries = self._listings[path]
        if holds_nothing(entries):
            self.layer.empty[path.on_disk] = self.in_package(path)
        return entries

    def is_skill(self, path: FolderPath) -> bool:
        """Say whether a folder has a SKILL.md, and note it if it may have lost one."""
        if find_skill_md(self.entries(path)):
            return True
        if self.has_content(path):
            self.layer.without_skill_md[path.on_disk] = self.in_package(path)
        return False

    def has_content(self, path: FolderPath) -> bool:
        """Say whether a folder holds more than a .gitkeep, a README and the like."""
        return any(
            is_bundled(entry.name, is_folder(entry))
            for entry in self.entries(path)
            if not entry.name.upper().startswith("README")
        )

    def skills_in(self, root: FolderPath) -> list[FolderPath]:
        """Return the skill folders that lie directly in a folder."""
        entries = visible(self.entries(root))
        if len(entries) > limits.SKILLS:
            raise unreadable(root.on_disk, TOO_MANY_SKILLS)
        skills = []
        for entry in entries:
            path = root.child(entry.name)
            if self.is_excluded(path) or entry.name in NOT_SEARCHED:
                continue
            with self.report.skip_if_unreadable():
                if is_broken_link(entry):
                    raise unreadable(entry.path, "is a link to nothing")
                if not entry.is_dir():
                    if not entry.name.upper().startswith(("README", "LICENSE")):
                        message = "is left out; a skill here is <slug>/SKILL.md"
                        self.report.warn(File(entry.path).at(), message)
                elif self.is_skill(path):
                    skills.append(path)
                else:
                    self._left_out.append(path)
        return skills

    def skills_beneath(self, root: FolderPath, levels: int) -> Iterator[FolderPath]:
        """Yield a folder if it is a skill, or else its skills, even hidden ones."""
        if self.is_excluded(root) or root.name in NOT_SEARCHED:
            return
        with suppress(OSError):  # the package may not need this folder
            entries = children(root.on_disk)
            if any(entry.name.lower() == "skill.md" for entry in entries):
                yield root
            elif levels:
                for name in _subfolder_names(entries):
                    yield from self.skills_beneath(root.child(name), levels - 1)

    def prefix_of(self, path: FolderPath) -> str | None:
        """Return the prefix that a skill folder was read with, or None if unread."""
        return self._prefixes.get(path.identity())

    def read(self, path: FolderPath, slug: str, prefix: str = "") -> Folder | None:
        """Read a skill folder. Returns None if it has been read, by any path."""
        identity = path.identity()
        if identity in self._prefixes:
            return None
        self._prefixes[identity] = prefix
        check_name(path.on_disk)
        entries = self.entries(path)
        declared_in = self.in_package(path)
        package = self.layer.folder
        return read_folder(path.on_disk, slug, package, entries, declared_in, prefix)

    def in_package(self, path: FolderPath) -> PackagePath:
        """Return a folder's path in the form that a run stores."""
        written = os.path.normpath(path.written).encode(errors="replace").decode()
        return self.layer.path_of(f"{written}/", path.included)

    def finish(self, excluded_names: Container[str] = ()) -> None:
        """Note the folders that were not read, once all others have been."""
        # A hidden copy of an excluded skill must not keep that skill from retiring.
        self.layer.unreached = {
            self.in_package(each)
            for each in self._skills_out_of_reach()
            if self.prefix_of(each) is None and each.name not in excluded_names
        }
        # A folder is not left out if an include took a skill from beneath it.
        included = self.layer.included if self._left_out else []
        parents = {os.path.dirname(folder.path) for folder in included}
        reached = [os.path.realpath(parent) + "/" for parent in parents]
        for path in self._left_out:
            beneath = os.path.realpath(path.on_disk) + "/"
            if not any(parent.startswith(beneath) for parent in reached):
                glob = f"{os.path.normpath(path.written)}/**/SKILL.md"
                self.report.warn(
                    File(path.on_disk).at(),
                    "has no SKILL.md, so it is left out; if it holds skill folders, "
                    f"add {glob!r} to 'include' in seeder.yaml, "
                    "else add its name to 'exclude'",
                )

    def _skills_out_of_reach(self) -> Iterator[FolderPath]:
        """Yield the skills in hidden folders, too far down, or inside included ones."""
        skills = {folder.path for folder in self.layer.own + self.layer.included}
        for parent, entries in self._listings.items():
            for name in () if parent.on_disk in skills else _subfolder_names(entries):
                child = parent.child(name)
                # A visible folder counts only if a skill was looked for in its parent.
                counts = name[0] == "." or parent.on_disk in self.layer.without_skill_md
                if counts and child not in self._listings:
                    yield from self.skills_beneath(child, limits.UNREACHED_LEVELS)
        for folder in self.layer.included:
            outer = FolderPath(folder.path, folder.declared_in.path)
            for name in folder.bundled:
                if name.lower().endswith("/skill.md"):
                    yield from self.skills_beneath(
                        outer.child(os.path.dirname(name)), 0
                    )
