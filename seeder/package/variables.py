"""TRANSITIONAL: import these from `seeder.package.reading.variables`."""

from seeder.package.reading.variables import escape, named_in

__all__ = ["escape", "named_in"]
