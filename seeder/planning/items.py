"""The state that the seeder stores about a tenant and its items."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from seeder.package.paths import PackagePath
from seeder.planning.plan import Notice

if TYPE_CHECKING:
    from seeder.planning.rows import Link

# An item's fields and sets, by name. None is the value of a key that is absent.
Values = Mapping[str, Any]
HiddenBy = Literal["", "package", "person"]  # who has hidden an agent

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

_NOTHING: Values = {}


class Key(NamedTuple):
    """Identifies a tenant, skill, agent or channel. A skill's id is its slug."""

    kind: str
    id: str


class Version(NamedTuple):
    """An entry for an item's history."""

    number: int
    reason: str
    values: Values | None = None
    withdrawn: Sequence["Link"] = ()  # the grants that were removed at this point
    former_slug: str = ""


class Item(NamedTuple):
    """A skill, agent or channel that the seeder tracks. It outlives its row.

    This and the other values that exist once for each item are named tuples, which are
    several times as fast to make and copy as frozen dataclasses.
    """

    kind: str
    id: str
    base: Values = _NOTHING  # as the package last gave it
    last: Values = _NOTHING  # as the row was when the last run ended

    # People's edits: by field, and then by the digest of the base that they replaced.
    edits: Mapping[str, Mapping[str, Any]] = {}
    # The elements that people have added to each set, and removed from it. Added grants
    # are not listed, because a grant's row says who made it.
    added: Mapping[str, Sequence[str]] = {}
    removed: Mapping[str, Sequence[str]] = {}
    # What earlier packages gave: digests for a text field, and elements for a set. For
    # an administrator's skill, "grants" lists the agents that have had it.
    earlier: Mapping[str, Sequence[str]] = {}
    # The grants or members that a run has removed, by agent. They return whole.
    saved: Mapping[str, "Link"] = {}
    # The text, tool refs and origin of a skill that an administrator has saved.
    administrators_text: Values | None = None

    is_shipped: bool = False
    is_unlisted: bool = False  # an agent that is absent only as its file is missing
    is_live: bool = True  # False once a skill has been retired or disabled
    is_disabled: bool = False
    hidden_by: HiddenBy = ""
    declared_in: PackagePath = PackagePath()  # as of the last run that had it
    created: str | None = None  # the row's creation time; None if this run creates it
    version: int = 0

    # These two are not stored. They collect what the present run writes to the history,
    # and what it reports, as pairs of what happened and the reason.
    history: tuple[Version, ...] = ()
    notices: tuple[tuple[str, str], ...] = ()

    @property
    def key(self) -> Key:
        return Key(self.kind, self.id)

    @property
    def is_wanted(self) -> bool:
        """Whether a skill should have a row. If not, only a foreign key can keep it."""
        return (
            bool(self.is_shipped or self.administrators_text) and not self.is_disabled
        )

    @property
    def status(self) -> str:
        if self.is_disabled:
            return "disabled"
        return "live" if self.is_live else "retired"

    @property
    def agents_that_had_it(self) -> set[str]:
        """The only agents to which a run may grant an administrator's skill."""
        return {*self.earlier.get("grants", ()), *self.saved}

    def edits_of(self, name: str) -> list[Any]:
        """Return all of a field's edits, whichever base they replaced."""
        return list(self.edits.get(name, {}).values())

    def revoked(self, name: str) -> list[str]:
        """Return the elements that the package names and that people have removed."""
        return [each for each in self.removed.get(name, ()) if each in self.base[name]]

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
        return self._replace(notices=(*self.notices, (what, reason)))

    def with_values(self, values: Values, reason: str) -> "Item":
        """Store the row's new values, and add a version if its content has changed."""
        if is_same_content(values, self.last):
            return self._replace(last=values)
        number = self.version + 1
        history = (*self.history, Version(number, reason, values))
        return self._replace(last=values, version=number, history=history)


class Tenant(NamedTuple):
    """How a tenant was last seeded. It has no checksum if it never was."""

    checksum: str | None = None
    release: int | None = None
    moved_to: str | None = None
    skills_only: bool = False
    patched: frozenset[PackagePath] = frozenset()  # the files that held patches
    notices: Sequence[Notice] = ()


class State(NamedTuple):
    """All that the seeder has stored for one tenant, under any of its ids."""

    ids: Sequence[str]  # the tenant's id, followed by its former ids
    tenants: Mapping[str, Tenant] = {}
    items: Mapping[Key, Item] = {}
    aliases: Mapping[str, str] = {}  # former slug: present one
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

    @property
    def highest_release(self) -> int | None:
        releases = [tenant.release for tenant in self.seeded_tenants]
        return max((each for each in releases if each is not None), default=None)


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
