"""Read one layer of a package: its YAML files and its skill folders."""

import os
from collections.abc import Callable, Iterator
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
    Folder,
    find_skill_md,
    is_bundled,
    is_generated,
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

    def __init__(self, folder: str, route: tuple[str, ...] = ()) -> None:
        self.folder = folder
        self.route = route  # the `extends` paths that lead here from the top layer
        self.name = str(PackagePath(layers=route))  # those paths joined; the top is "."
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

        # Which of `presence.PARTS` and of the files in agents/ are there. A file is
        # added when it is parsed, unless it is blank.
        self.present: set[str] = set()
        # Folders that may once have been skills, or have held some, by their paths.
        self.empty: dict[str, PackagePath] = {}
        self.without_skill_md: dict[str, PackagePath] = {}
        # Skill folders that are neither read nor excluded, because they lie in a hidden
        # folder, too far down, or inside an included skill. Skills may have moved here.
        self.unreached: set[PackagePath] = set()
        self.excludes_a_skill = False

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


class Location(NamedTuple):
    """A folder on disk, and the path by which a layer reaches it."""

    path: str
    written: str  # relative to the layer, as seeder.yaml would spell it
    included: bool = True

    @property
    def name(self) -> str:
        """The folder's own name, even if its path ends in "." or ".."."""
        name = os.path.basename(self.path)
        if name in ("", ".", ".."):
            return os.path.basename(os.path.abspath(self.path))
        return name

    def child(self, name: str) -> "Location":
        """Return the location of a subfolder."""
        path = os.path.join(self.path, name)
        return Location(path, os.path.join(self.written, name), self.included)

    def identity(self) -> tuple[str, int, int]:
        """Return a value that is the same for every path to this folder and name."""
        status = os.stat(self.path)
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

    def __init__(self, layer: Layer, report: Report) -> None:
        self.layer = layer
        self.report = report
        self.is_excluded: Callable[[Location], bool] = lambda location: False
        # A hidden copy of an excluded skill must not keep that skill from retiring.
        self.excluded_names: set[str] = set()
        self._listings: dict[Location, list[DirEntry]] = {}
        self._already_read: set[tuple[str, int, int]] = set()
        self._left_out: list[Location] = []

    def add_own_skills(self) -> None:
        """Read the folders in the layer's skills/."""
        if self.layer.skills_folder is None:
            return
        root = Location(self.layer.skills_folder, "skills", included=False)
        self.layer.present.add("skills/")
        for location in self.skills_in(root):
            with self.report.skip_if_unreadable():
                if folder := self.read(location, location.name):
                    self.layer.own.append(folder)

    def entries(self, location: Location) -> list[DirEntry]:
        """List a folder, and note it if it is empty."""
        if location not in self._listings:
            self._listings[location] = children(location.path)
        entries = self._listings[location]
        if holds_nothing(entries):
            self.layer.empty[location.path] = self.declared_in(location)
        return entries

    def is_skill(self, location: Location) -> bool:
        """Say whether a folder has a SKILL.md, and note it if it may have lost one."""
        if find_skill_md(self.entries(location)):
            return True
        if self.has_content(location):
            self.layer.without_skill_md[location.path] = self.declared_in(location)
        return False

    def has_content(self, location: Location) -> bool:
        """Say whether a folder holds more than a .gitkeep, a README and the like."""
        return any(
            is_bundled(entry.name, is_folder(entry))
            for entry in self.entries(location)
            if not entry.name.upper().startswith("README")
        )

    def skills_in(self, root: Location) -> list[Location]:
        """Return the skill folders that lie directly in a folder."""
        entries = visible(self.entries(root))
        if len(entries) > limits.SKILLS:
            raise unreadable(root.path, TOO_MANY_SKILLS)
        skills = []
        for entry in entries:
            location = root.child(entry.name)
            if self.is_excluded(location):
                continue
            with self.report.skip_if_unreadable():
                if is_broken_link(entry):
                    raise unreadable(entry.path, "is a link to nothing")
                if not entry.is_dir():
                    if not entry.name.upper().startswith(("README", "LICENSE")):
                        message = "is left out; a skill here is <slug>/SKILL.md"
                        self.report.warn(File(entry.path).at(), message)
                elif self.is_skill(location):
                    skills.append(location)
                elif not is_generated(entry.name):
                    self._left_out.append(location)
        return skills

    def skills_beneath(self, root: Location, levels: int) -> Iterator[Location]:
        """Yield a folder if it is a skill, or else its skills, even hidden ones."""
        if self.is_excluded(root) or is_generated(root.name):
            return
        with suppress(OSError):  # the package may not need this folder
            entries = children(root.path)
            if any(entry.name.lower() == "skill.md" for entry in entries):
                yield root
            elif levels:
                for name in _subfolder_names(entries):
                    yield from self.skills_beneath(root.child(name), levels - 1)

    def note_unreached(self) -> None:
        """Fill `Layer.unreached`, once every skill of the layer has been read."""
        skills = {folder.path for folder in self.layer.own + self.layer.included}
        found: list[Location] = []
        for parent, entries in self._listings.items():
            if parent.path in skills:
                continue
            for name in _subfolder_names(entries):
                child = parent.child(name)
                # A visible folder counts only if a skill was looked for in its parent.
                counts = name[0] == "." or parent.path in self.layer.without_skill_md
                if counts and child not in self._listings:
                    found += self.skills_beneath(child, limits.SKIPPED_LEVELS)
        for folder in self.layer.included:
            outer = Location(folder.path, folder.declared_in.path)
            for path in folder.bundled:
                if path.lower().endswith("/skill.md"):
                    found += self.skills_beneath(outer.child(os.path.dirname(path)), 0)
        self.layer.unreached = {
            self.declared_in(each)
            for each in found
            if not self.was_read(each) and each.name not in self.excluded_names
        }

    def was_read(self, location: Location) -> bool:
        """Say whether a skill folder has been read, by this path or by another."""
        return location.identity() in self._already_read

    def read(self, location: Location, slug: str, prefix: str = "") -> Folder | None:
        """Read a skill folder. Returns None if it has been read before."""
        identity = location.identity()
        if identity in self._already_read:
            return None
        self._already_read.add(identity)
        check_name(location.path)
        entries = self.entries(location)
        declared_in = self.declared_in(location)
        package = self.layer.folder
        return read_folder(location.path, slug, package, entries, declared_in, prefix)

    def declared_in(self, location: Location) -> PackagePath:
        """Return the declared_in that a skill in this folder has."""
        path = os.path.normpath(location.written).encode(errors="replace").decode()
        return PackagePath(f"{path}/", self.layer.route, location.included)

    def warn_of_left_out(self) -> None:
        """Warn of each folder that lies among skills but is not a skill."""
        if not self._left_out:
            return
        # A folder is not left out if an include took a skill from beneath it.
        reached: set[str] = set()
        for folder in self.layer.included:
            path = os.path.realpath(os.path.dirname(folder.path))
            while path not in reached:
                reached.add(path)
                path = os.path.dirname(path)
        for location in self._left_out:
            if os.path.realpath(location.path) not in reached:
                glob = f"{os.path.normpath(location.written)}/**/SKILL.md"
                self.report.warn(
                    File(location.path).at(),
                    "has no SKILL.md, so it is left out; if it holds skill folders, "
                    f"add {glob!r} to 'include' in seeder.yaml, "
                    "else add its name to 'exclude'",
                )
