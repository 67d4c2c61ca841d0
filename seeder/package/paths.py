"""Paths within a package, and the patterns that stand for several names."""

import os
from typing import NamedTuple, Self


def is_pattern(name: str) -> bool:
    """Say whether a name has one of the wildcards that `fnmatch` knows."""
    return "*" in name or "?" in name or "[" in name


class StoredPath(NamedTuple):
    """An origin as text. Version 0.2 reads these columns, so the format is fixed."""

    source: str  # seeder_skills.source
    home: str  # seeder_skills.home and seeder_claims.home
    patch_file: str  # an element of seeder_tenants.patch_files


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

    def to_stored(self) -> StoredPath:
        """Return the texts that the database holds for this origin."""
        steps = [f"extends {layer}" for layer in self.layers]
        if self.included:
            source = "seeder.yaml"
            steps.append(self.path and f"include {self.path}")
        else:
            source = "skills/" if self.is_folder else self.path
            steps.append(self.path)
        text = " > ".join(steps)
        # For the most common origins, `source` and the slug already say everything.
        is_common = text.startswith(("skills.yaml", "skills/", "agents.yaml"))
        return StoredPath(source, home="" if is_common else text, patch_file=text)

    @classmethod
    def from_stored(cls, text: str, source: str = "", slug: str = "") -> Self:
        """Return the origin that a stored `home` or patch file stands for.

        `source` and `slug` are needed when `text` is empty. An agent's source is
        always "agents.yaml".
        """
        if not text and source == "seeder.yaml":
            return cls(included=True)  # version 0.1 did not store the folder
        if not text:
            return cls(f"skills/{slug}/" if source == "skills/" else source)
        *steps, last = text.split(" > ")
        layers = tuple(step.removeprefix("extends ") for step in steps)
        return cls(last.removeprefix("include "), layers, last.startswith("include "))
