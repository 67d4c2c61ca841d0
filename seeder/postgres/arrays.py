"""The old home of `array`."""

from seeder.postgres.statements import array

__all__ = ["array"]
