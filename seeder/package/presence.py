"""TRANSITIONAL: import `Presence` from `seeder.package.origin`."""

from seeder.package import origin


def Presence(missing: frozenset[str] = frozenset()) -> origin.Presence:
    return origin.Presence(frozenset(map(origin.Origin.from_stored, missing)))
