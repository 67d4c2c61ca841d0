"""TRANSITIONAL: import these from `seeder.package.finding.folders`."""

from seeder.package.finding.folders import (
    TOO_LARGE,
    TOO_MANY_FILES,
    Folder,
    is_bundled,
    read_folder,
)

__all__ = ["TOO_LARGE", "TOO_MANY_FILES", "Folder", "is_bundled", "read_folder"]
