"""TRANSITIONAL: import these from `seeder.package.reading.document`."""

from seeder.package.reading.document import NULLS, YES, parseable

__all__ = ["NULLS", "YES", "parseable"]
