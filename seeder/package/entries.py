"""TRANSITIONAL: import these from `seeder.package.merging.entries`."""

from seeder.package.merging.entries import Entry, Statement, is_change

__all__ = ["Entry", "Statement", "is_change"]
