"""The old home of `WatchedConnection`."""

from seeder.postgres.connection import WatchedConnection

__all__ = ["WatchedConnection"]
