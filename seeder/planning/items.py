"""The state that the seeder stores about a tenant and its items."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from seeder.package.origin import Origin
from seeder.planning.plan import Notice

if TYPE_CHECKING:
    from seeder.planning.rows import Link

# An item's fields and sets, by name. None is the value of a key that is absent.
Values = Mapping[str, Any]

PROFILE_FIELDS = ("title", "role_description", "avatar_seed")
# The keys of an agent's `configuration` that a package can give. The seeder neither
# stores nor writes any other. An endpoint may hold a credential, so `Values` has only
# its digest.
SETTINGS = ("systemPrompt", "endpoint", "remoteAgentId")

# A skill also has `tools` and `extras`, which always follow the package.
TEXT_FIELDS = {
    "skill": ("title", "summary", "instructions"),
    "agent": ("name", "type", *PROFILE_FIELDS, *SETTINGS),
    "channel": ("name", "description"),
}
SETS = {"skill": ("grants",), "agent": (), "channel": ("allowed_groups", "agents")}

NO_ROW = "0"  # The creation time of an item whose slug someone else has taken.
_UNKNOWN = Origin()


class Key(NamedTuple):
    """Identifies a tenant, skill, agent or channel. A skill's id is its slug."""

    kind: str
    id: str


@dataclass(frozen=True)
class Version:
    """An entry for an item's history."""

    number: int
    reason: str
    values: Values | None = None
    withdrawn: Sequence["Link"] = ()  # the grants that were removed at this point
    former_slug: str = ""


@dataclass(frozen=True)
class Item:
    """A skill, agent or channel that the seeder tracks. It outlives its row."""

    kind: str
    id: str
    base: Values = field(default_factory=dict)  # as the package last gave it
    last: Values = field(default_factory=dict)  # as the row was when the last run ended

    # People's edits: by field, and then by the digest of the base that they replaced.
    edits: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The elements that people have added to each set, and removed from it. Added grants
    # are not listed, because a grant's row says who made it.
    added: Mapping[str, Sequence[str]] = field(default_factory=dict)
    removed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # What earlier packages gave: digests for a text field, and elements for a set.
    earlier: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The grants or members that a run has removed, by agent. They return whole.
    saved: Mapping[str, "Link"] = field(default_factory=dict)
    # The text and tool refs of a skill that an administrator has saved.
    administrators_text: Values | None = None

    is_shipped: bool = False
    is_live: bool = True  # False once a skill has been retired or disabled
    is_disabled: bool = False
    hidden_by: Literal["", "package", "person"] = ""  # who has hidden an agent
    origin: Origin = _UNKNOWN  # where the package last declared it
    created: str | None = None  # the row's creation time; None if this run creates it
    version: int = 0

    # What the present run has to write to the history and to report. A notice is a pair
    # of what happened and the reason.
    history: tuple[Version, ...] = field(default=(), compare=False)
    notices: tuple[tuple[str, str], ...] = field(default=(), compare=False)

    @property
    def key(self) -> Key:
        return Key(self.kind, self.id)

    @property
    def status(self) -> str:
        if self.is_disabled:
            return "disabled"
        return "live" if self.is_live else "retired"

    def edited_values(self) -> dict[str, Any]:
        """Return the package's values with people's edits applied.

        A text field has the edit that is stored for its base, or else the base. A set
        has the package's elements, then the added ones, without the removed ones.
        """
        values = dict(self.base)
        for name, edits in self.edits.items():
            values[name] = edits.get(digest(values[name]), values[name])
        for name in self.added.keys() | self.removed.keys():
            elements = dict.fromkeys([*values[name], *self.added.get(name, ())])
            removed = self.removed.get(name, ())
            values[name] = [element for element in elements if element not in removed]
        return values

    def with_notice(self, what: str, reason: str) -> "Item":
        return replace(self, notices=(*self.notices, (what, reason)))

    def with_values(self, values: Values, reason: str) -> "Item":
        """Store the row's new values, and add a version if its content has changed."""
        if is_same_content(values, self.last):
            return replace(self, last=values)
        number = self.version + 1
        history = (*self.history, Version(number, reason, values))
        return replace(self, last=values, version=number, history=history)


@dataclass(frozen=True)
class Tenant:
    """How a tenant was last seeded. It has no checksum if it never was."""

    checksum: str | None = None
    release: int | None = None
    moved_to: str | None = None
    skills_only: bool = False
    patched: frozenset[Origin] = frozenset()  # the files that held patches
    notices: Sequence[Notice] = ()


@dataclass(frozen=True)
class State:
    """All that the seeder has stored for one tenant, under any of its ids."""

    ids: Sequence[str]  # the tenant's id, followed by its former ids
    tenants: Mapping[str, Tenant] = field(default_factory=dict)
    items: Mapping[Key, Item] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)  # former slug: present one
    removal: Tenant | None = None  # how the tenant stood when `remove` took it out
    # Another program has seeded the tenant, or an older dump has been restored.
    is_out_of_sync: bool = False
    # The package that is being planned was first seeded before the present one was.
    is_rollback: bool = False
    # The package's folder was last seeded under another id, from its own brand.yaml.
    had_own_brand: bool = False

    @property
    def tenant(self) -> str:
        return self.ids[0]

    @property
    def seeded_tenants(self) -> list[Tenant]:
        """The tenant itself, and each former one that has not been moved yet."""
        known = [self.tenants[id] for id in self.ids if id in self.tenants]
        return [tenant for tenant in known if tenant.checksum]

    @property
    def last_seeded(self) -> Tenant:
        return next(iter(self.seeded_tenants), Tenant())


def digest(value: object) -> str:
    """Return a short hash of a value. Digests are stored, so this must not change."""
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def is_same_content(one: Values, other: Values) -> bool:
    """Compare everything but a skill's grants, which do not make a new version."""
    return {**one, "grants": None} == {**other, "grants": None}


def updated(mapping: Mapping[str, Any], name: str, value: Any) -> dict[str, Any]:
    """Return a copy in which `name` has `value`, or is absent if `value` is empty."""
    result = {**mapping, name: value}
    if not value:
        del result[name]
    return result
