"""Paths within a package, and the patterns that stand for several names."""

import os
import re
from typing import NamedTuple


def is_pattern(name: str) -> bool:
    """Say whether a name has one of the wildcards that `fnmatch` knows."""
    return "*" in name or "?" in name or "[" in name


def folders_to(path: str) -> list[str]:
    """Return each folder on the way to a path: "a/" and "a/b/" for "a/b/c"."""
    return [path[: slash.end()] for slash in re.finditer("/", path)]


class PackagePath(NamedTuple):
    """A file or folder in one of the layers. The default value means unknown."""

    path: str = ""  # relative to its layer; a folder's path ends in "/"
    layers: tuple[str, ...] = ()  # the `extends` paths that lead to its layer
    included: bool = False  # whether `include` leads to the folder

    @property
    def is_folder(self) -> bool:
        """Whether the entry is a skill folder rather than part of a YAML file."""
        return self.included or self.path.endswith("/")

    @property
    def name(self) -> str:
        """The name of the file or folder."""
        return os.path.basename(self.path.rstrip("/"))

    def __str__(self) -> str:
        return os.path.normpath(os.path.join(*self.layers, self.path))
