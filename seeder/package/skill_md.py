"""TRANSITIONAL: import these from `seeder.package.reading.skill_md`."""

from seeder.package.reading.skill_md import (
    BY_HAND_ONLY,
    body_of,
    is_ref,
    list_entries,
    read_skill,
    too_long,
)

__all__ = [
    "BY_HAND_ONLY",
    "body_of",
    "is_ref",
    "list_entries",
    "read_skill",
    "too_long",
]
