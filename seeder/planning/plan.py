"""The plan: what a run changes, and what it reports."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from seeder.errors import Problem

if TYPE_CHECKING:  # An unchanged boot imports this module, and needs none of these.
    from seeder.merge import Merged
    from seeder.planning.items import Key, Kind, Link
    from seeder.planning.rows import Row

Outcome = Literal["seeded", "repaired", "unchanged", "superseded"]
Action = Literal[
    "create",
    "update",
    "adopt",  # the row was there already
    "reclaim",  # a skill's origin returns to the catalogue
    "rename",
    "restore",
    "retire",
    "disable",
    "hide",
    "withdraw",
    "move",
]
# These notices describe how things stand, and so every run repeats them.
Lasting = Literal[
    "skipped", "conflict", "edited", "kept", "disabled", "left_out", "revoked"
]
# The others describe something that one run does. `docs/seeding.md` explains each.
What = (
    Lasting
    | Literal["merged", "overwritten", "reset"]
    | Literal["retired", "recreated", "hidden", "renamed", "left_behind"]
    | Literal["put_back", "withdrawn", "rejoined", "left"]
    | Literal["trimmed", "lost", "unlinked", "stops_replication"]
    | Literal["rolled_back", "superseded", "moved", "release_forgotten", "out_of_sync"]
)


@dataclass(frozen=True)
class Change:
    """One change to a tenant, skill, agent, channel or grant.

    A grant's `id` is AGENT/SLUG. `before` and `after` are the rows on each side of the
    change, or None where there is no row. `slug` is a grant's skill, or the old slug
    in a rename.
    """

    kind: "Kind"
    id: str
    action: Action
    before: "Row | Link | None" = field(default=None, repr=False)
    after: "Row | Link | None" = field(default=None, repr=False)
    slug: str = field(default="", repr=False)


class Notice(NamedTuple):
    """Something that differs from the package, or that a run does to people's work."""

    kind: "Kind"
    id: str
    what: What
    reason: str

    @property
    def is_lasting(self) -> bool:
        return self.what in get_args(Lasting)


@dataclass(frozen=True)
class Plan:
    """What a run does, or would do."""

    tenant: str
    checksum: str
    outcome: Outcome
    changes: tuple[Change, ...] = ()
    notices: tuple[Notice, ...] = ()
    warnings: tuple[Problem, ...] = ()
    # The checksum of the package that the tenant had before.
    previous_checksum: str | None = field(default=None, compare=False)
    # The passages of each conflict, by item and field. An unchanged boot reads none.
    passages: "Mapping[Key, Mapping[str, Merged]]" = field(
        default_factory=dict, repr=False, compare=False
    )

    @property
    def is_outdated(self) -> bool:
        """Whether a later deployment has replaced this one, so it writes nothing."""
        return any(notice.what in ("moved", "superseded") for notice in self.notices)

    @property
    def skipped(self) -> tuple[Notice, ...]:
        """The notices of the shipped skills whose slug is taken."""
        return tuple(notice for notice in self.notices if notice.what == "skipped")

    @property
    def conflicts(self) -> tuple[Notice, ...]:
        """The notices of the skills, agents and channels that are in conflict."""
        return tuple(notice for notice in self.notices if notice.what == "conflict")

    @property
    def counts(self) -> dict[str, int]:
        """The number of changes by kind and action, as in `{"skill_create": 6}`."""
        names = (f"{change.kind}_{change.action}" for change in self.changes)
        return dict(Counter(names))

    def as_json(self) -> dict[str, object]:
        """Return the document that `--json` prints."""
        changes = [
            {"kind": change.kind, "id": change.id, "action": change.action}
            for change in self.changes
        ]
        others = [
            each for each in self.notices if each.what not in ("skipped", "conflict")
        ]
        return {
            "tenant": self.tenant,
            "checksum": self.checksum,
            "outcome": self.outcome,
            "changes": changes,
            "skipped": list(map(_without_what, self.skipped)),
            "conflicts": list(map(_without_what, self.conflicts)),
            "notices": [notice._asdict() for notice in others],
            "warnings": [warning._asdict() for warning in self.warnings],
        }


def _without_what(notice: Notice) -> dict[str, str]:
    return {"kind": notice.kind, "id": notice.id, "reason": notice.reason}


def why_superseded(release: int | None, highest: int | None) -> str | None:
    """Return the reason why a run of `release` must write nothing, if there is one."""
    if release is None or highest is None or release >= highest:
        return None
    return (
        f"release {highest} has been seeded, so release {release} writes nothing; to "
        "roll back, ship this package under a higher number, or run it with no release"
    )


def superseded(
    tenant: str, checksum: str, reason: str, previous: str | None = None
) -> Plan:
    """Return the plan of a run that writes nothing because it is too old."""
    notices = (Notice("tenant", tenant, "superseded", reason),)
    return Plan(tenant, checksum, "superseded", (), notices, previous_checksum=previous)
