"""TRANSITIONAL: import these from `seeder.package.finding.disk`."""

from seeder.package.finding.disk import by_usual_name, children, decode, unreadable

__all__ = ["by_usual_name", "children", "decode", "unreadable"]
