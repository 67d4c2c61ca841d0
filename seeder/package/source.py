"""Read a package's layers from disk and compute its checksum. No skill is parsed."""

import json
import os
from hashlib import sha256

from seeder.package import limits
from seeder.package.finding.disk import Blobs, unreadable
from seeder.package.finding.layers import APPLICATION_FILES, Finder, Layer, read_files
from seeder.package.problems import Place, Report, UnreadableError
from seeder.package.reading.variables import named_in

StrPath = str | os.PathLike[str]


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
        self._by_real_path: dict[str, Layer] = {}

        self.top = Layer(path)
        self.is_package = False  # whether the folder has any of a package's files
        with self.report.skip_if_unreadable():
            if not os.path.exists(path):
                raise unreadable(path, "no such folder")
            if not os.path.isdir(path):
                raise unreadable(path, "a package is a folder, not a file")
            self.is_package = self._read_files(self.top)
            self._read_skills_and_bases(self.top)
        self.layers.append(self.top)

        folders = [each for layer in self.layers for each in layer.included + layer.own]
        self.blobs = Blobs(file for each in folders for file in each.bundled.values())
        settings = [tenant, skills_only, self.variables]
        layers = [_content_of(layer) for layer in self.layers]
        self.checksum = _hash(json.dumps([settings, layers], sort_keys=True))

    def _read_files(self, layer: Layer) -> bool:
        self._by_real_path[os.path.realpath(layer.folder)] = layer
        self.mounts[layer.folder] = _mount(layer.folder)
        is_package = read_files(layer, self.skills_only, self.report)
        for name, file in layer.files.items():
            if name not in APPLICATION_FILES:
                for variable in named_in(file.text):
                    self.variables[variable] = os.environ.get(variable)
        return is_package

    def _read_skills_and_bases(self, layer: Layer) -> None:
        extends = []
        if "seeder.yaml" in layer.files:
            # Imported here, so that an unchanged boot without the file loads no parser.
            from seeder.package.finding.includes import apply_settings

            extends = apply_settings(layer, self.report, self.variables)
        else:
            finder = Finder(layer, self.report)
            finder.add_own_skills()
            finder.finish()
        for written, place in extends:
            with self.report.skip_if_unreadable():
                layer.bases.append(self._read_base(layer, written, place))

    def _read_base(self, upper: Layer, written: str, place: Place) -> Layer:
        folder = _join(upper.folder, os.path.expanduser(written))
        if not os.path.isdir(folder):
            message = f"{written!r} is not a folder; paths start at the package"
            raise UnreadableError(place, message)
        if known := self._by_real_path.get(os.path.realpath(folder)):
            if known not in self.layers:
                message = f"{written!r} leads back to this package; remove the cycle"
                raise UnreadableError(place, message)
            return known
        if len(self._by_real_path) == limits.LAYERS:
            message = f"the package is over the limit of {limits.LAYERS} layers"
            raise UnreadableError(place, message)

        base = Layer(folder, (*upper.extends, os.path.normpath(written)))
        with self.report.skip_if_unreadable():
            if not self._read_files(base):
                raise UnreadableError(
                    place,
                    f"{written!r} is empty or holds no package; "
                    "is a submodule not checked out?",
                )
            self._read_skills_and_bases(base)
        self.layers.append(base)
        return base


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
        sorted(map(repr, layer.empty.values())),
        sorted(map(repr, layer.without_skill_md.values())),
        sorted(layer.unreached),
        layer.excludes_a_skill,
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
