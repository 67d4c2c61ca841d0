"""TRANSITIONAL: import these from `seeder.package.reading.schema`."""

from seeder.package.reading.schema import SCHEMAS

__all__ = ["SCHEMAS"]
