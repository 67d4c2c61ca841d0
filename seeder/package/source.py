"""Read a package's layers from disk and compute its checksum. No skill is parsed."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

from seeder.package import limits
from seeder.package.finding.disk import (
    Blobs,
    DirEntry,
    Hashed,
    by_usual_name,
    check_name,
    children,
    hash_file,
    is_folder,
    only,
    read_text,
    shipped,
    unreadable,
)
from seeder.package.finding.folders import Folder
from seeder.package.finding.search import Finder, Holds, Seen, holding
from seeder.package.paths import PackagePath
from seeder.package.problems import File, Place, Report, UnreadableError
from seeder.package.reading.variables import named_in

StrPath = str | os.PathLike[str]

APPLICATION_FILES = ("model.yaml", "knowledge.yaml")
_YAML_FILES = (
    "brand.yaml",
    "skills.yaml",
    "agents.yaml",
    "channels.yaml",
    "seeder.yaml",
    *APPLICATION_FILES,
)
_TOO_LARGE = f"is over the limit of {limits.YAML_BYTES // 2**20} MiB for a file"


@dataclass(eq=False, repr=False)
class Layer:
    """The package's own folder, or the folder of a package that it extends."""

    folder: str
    extends: tuple[str, ...] = ()  # the `extends` paths that lead here from the top
    is_package: bool = False  # whether the folder has any of a package's files
    files: Mapping[str, File] = field(default_factory=dict)  # by their usual names
    theme: Hashed | None = None
    skills_folder: str | None = None
    has_agents_folder: bool = False
    settings: Mapping[str, Any] = field(default_factory=dict)  # its seeder.yaml
    own: list[Folder] = field(default_factory=list)
    included: list[Folder] = field(default_factory=list)
    unread: Seen = field(default_factory=list)  # what the searches for them also met
    bases: list["Layer"] = field(default_factory=list)  # those that it extends directly

    @property
    def name(self) -> str:
        """The `extends` paths joined. The top layer's name is "."."""
        return str(self.path_of(""))

    @property
    def lint_ignore(self) -> list[str]:
        """The findings that its seeder.yaml silences."""
        return list(self.settings.get("lint", {}).get("ignore", ()))

    @property
    def present(self) -> set[str]:
        """Which of the parts are there that show as such before any file is parsed."""
        parts = {
            "skills/": self.skills_folder,
            "agents/": self.has_agents_folder,
            "seeder.yaml": self.settings,
            "include": "include" in self.settings,
            "extends": "extends" in self.settings,
        }
        return {name for name, is_there in parts.items() if is_there}

    def path_of(self, name: str) -> PackagePath:
        """Return the path in the package of one of this layer's files or folders."""
        return PackagePath(name, self.extends)

    def places(self, *kinds: Holds) -> list[PackagePath]:
        """Return the paths of the unread places of some kinds, sorted."""
        paths = holding(self.unread, *kinds)
        return sorted(
            {PackagePath(path.stored, self.extends, path.included) for path in paths}
        )


def read_source(
    path: StrPath, tenant: str | None = None, skills_only: bool = False
) -> "Source":
    """Read the package at `path`. Problems are left in the result's `report`.

    If Kubernetes updates a mounted ConfigMap meanwhile, the package is read again.
    """
    while True:
        source = Source(os.fspath(path), tenant, skills_only)
        if all(_mount(folder) == was for folder, was in source.mounts.items()):
            return source


class Source:
    """A package's files. Text is read once, so the checksum covers what is seeded."""

    def __init__(self, path: str, tenant: str | None, skills_only: bool) -> None:
        self.path = path
        self.tenant = tenant
        self.skills_only = skills_only
        self.report = Report()
        self.layers: list[Layer] = []  # from the bottom; a shared base is listed once
        self.variables: dict[str, str | None] = {}
        self.mounts: dict[str, str] = {}  # each layer's ConfigMap version when read
        # By real path. A layer is None here while its bases are being read.
        self._read: dict[str, Layer | None] = {}

        self.top = self._read_layer(path, ())

        folders = [each for layer in self.layers for each in layer.included + layer.own]
        self.blobs = Blobs(file for each in folders for file in each.bundled.values())
        settings = [tenant, skills_only, self.variables]
        layers = [_content_of(layer) for layer in self.layers]
        self.checksum = _hash(json.dumps([settings, layers], sort_keys=True))

    def _read_layer(self, folder: str, extends: tuple[str, ...]) -> Layer:
        real_path = os.path.realpath(folder)
        self._read[real_path] = None
        self.mounts[folder] = _mount(folder)
        layer = Layer(folder, extends)
        with self.report.skip_if_unreadable():
            layer = read_files(layer, self.skills_only, self.report)
            for name in layer.files.keys() - APPLICATION_FILES:
                for variable in named_in(layer.files[name].text):
                    self.variables[variable] = os.environ.get(variable)
            layer = self._with_skills_and_bases(layer)
        self._read[real_path] = layer
        self.layers.append(layer)
        return layer

    def _with_skills_and_bases(self, layer: Layer) -> Layer:
        report = self.report
        if "seeder.yaml" not in layer.files:
            finder = Finder(layer.folder, layer.extends, report)
            own, seen = finder.own_skills(layer.skills_folder)
            return replace(layer, own=own, unread=finder.unread(seen))
        # Imported here, so that an unchanged boot without the file loads no parser.
        from seeder.package.finding.includes import find_skills, read_settings

        settings = read_settings(layer.files["seeder.yaml"], report, self.variables)
        if settings is None:
            return layer
        own, included, unread = find_skills(
            layer.folder, layer.extends, layer.skills_folder, settings, report
        )
        bases = []
        for written, place in settings.listed("extends"):
            with report.skip_if_unreadable():
                bases.append(self._read_base(layer, written, place))
        return replace(
            layer,
            settings=settings,
            own=own,
            included=included,
            unread=unread,
            bases=bases,
        )

    def _read_base(self, upper: Layer, written: str, place: Place) -> Layer:
        folder = _join(upper.folder, os.path.expanduser(written))
        if not os.path.isdir(folder):
            message = f"{written!r} is not a folder; paths start at the package"
            raise UnreadableError(place, message)
        if (real_path := os.path.realpath(folder)) in self._read:
            if known := self._read[real_path]:
                return known
            message = f"{written!r} leads back to this package; remove the cycle"
            raise UnreadableError(place, message)
        if len(self._read) == limits.LAYERS:
            message = f"the package is over the limit of {limits.LAYERS} layers"
            raise UnreadableError(place, message)
        base = self._read_layer(folder, (*upper.extends, os.path.normpath(written)))
        if not base.is_package:
            raise UnreadableError(
                place,
                f"{written!r} is empty or holds no package; "
                "is a submodule not checked out?",
            )
        return base


def read_files(layer: Layer, skills_only: bool, report: Report) -> Layer:
    """Return a layer with everything in it but its skill folders and its bases."""
    if not os.path.isdir(layer.folder):
        is_file = os.path.exists(layer.folder)
        message = "a package is a folder, not a file" if is_file else "no such folder"
        raise unreadable(layer.folder, message)
    entries = by_usual_name(children(layer.folder))
    files = {}
    for name, spellings in entries.items():
        if skills_only and name in ("agents", "agents.yaml", "channels.yaml"):
            continue
        with report.skip_if_unreadable():
            if name in _YAML_FILES:
                files[name] = read_yaml(spellings)
            elif name == "theme.css":
                theme = hash_file(only(spellings), limits.YAML_BYTES, _TOO_LARGE)
                layer = replace(layer, theme=theme)
            elif name == "agents":
                agents = children(only(spellings).path)
                files |= _read_agents(agents, report)
                layer = replace(layer, has_agents_folder=bool(shipped(agents)))
            elif name == "skills":
                layer = replace(layer, skills_folder=only(spellings).path)
            elif meant := _name_meant(name, spellings[0]):
                place = File(spellings[0].path).at()
                report.warn(place, f"is not read; did you mean {meant!r}?")
    parts = entries.keys() & {*_YAML_FILES, "theme.css", "skills", "agents"}
    return replace(layer, files=files, is_package=bool(parts))


def read_yaml(spellings: list[DirEntry]) -> File:
    """Read the text of a YAML file, given every spelling of its name that exists."""
    entry = only(spellings)
    check_name(entry.path)
    return read_text(entry, limits.YAML_BYTES, _TOO_LARGE)


def _read_agents(entries: list[DirEntry], report: Report) -> dict[str, File]:
    files = {}
    for name, spellings in by_usual_name(entries).items():
        if name.endswith(".yaml"):
            with report.skip_if_unreadable():
                files[f"agents/{name}"] = read_yaml(spellings)
        elif not name.startswith("readme"):
            place = File(spellings[0].path).at()
            report.warn(place, "is left out; an agent is a .yaml file")
    return files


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


def _content_of(layer: Layer) -> list[object]:
    """List everything about a layer that can affect a run, except where it lies."""
    folders = [
        [
            folder.slug,
            folder.declared_in.path,
            folder.declared_in.included,
            _hash(folder.skill_md.text),
            folder.files,
            folder.executable,
        ]
        for folder in layer.included + layer.own
    ]
    return [
        {name: _hash(file.text) for name, file in layer.files.items()},
        layer.theme and layer.theme.digest,
        folders,
        sorted(layer.present),
        sorted(map(repr, layer.places(Holds.NO_SKILL, Holds.FILE))),
        sorted(map(repr, layer.places(Holds.OTHER_FILES, Holds.ON_THE_WAY))),
        layer.places(Holds.SKILL),
        bool(layer.places(Holds.EXCLUDED)),
    ]


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _mount(folder: str) -> str:
    """Kubernetes updates a mounted ConfigMap by pointing this link elsewhere."""
    return os.path.realpath(os.path.join(folder, "..data"))


def _join(folder: str, path: str) -> str:
    """Shorten `fork/../base` to `base`, unless a link makes that another folder."""
    joined = os.path.join(folder, path)
    shortened = os.path.normpath(joined)
    is_same = os.path.realpath(shortened) == os.path.realpath(joined)
    return shortened if is_same else joined
