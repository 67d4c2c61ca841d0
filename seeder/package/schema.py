"""TRANSITIONAL: import these from `seeder.package.reading.schema`."""

from seeder.package.reading.schema import complaints, usable_slug

__all__ = ["complaints", "usable_slug"]
