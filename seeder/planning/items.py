"""The state that the seeder stores about each skill, agent and channel."""

import json
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from seeder.package.paths import PackagePath
from seeder.text import normalized, same_text

Kind = Literal["tenant", "skill", "agent", "channel", "grant"]
# An item's fields and sets, by name. None is the value of a key that is absent.
Values = Mapping[str, Any]

PACKAGE_MARK = "tenant-package"  # the `granted_by` of a grant that a package made
CATALOGUE = "catalogue"  # the `origin` of a skill until an administrator saves it

PROFILE_FIELDS = ("title", "role_description", "avatar_seed")
# The keys of an agent's `configuration` that a package can give. The seeder neither
# stores nor writes any other. An endpoint may hold a credential, so `Values` has only
# its digest.
SETTINGS = ("systemPrompt", "endpoint", "remoteAgentId")

TEXT_FIELDS = {
    "skill": ("title", "summary", "instructions"),
    "agent": ("name", "type", *PROFILE_FIELDS, *SETTINGS),
    "channel": ("name", "description"),
}
# These are merged passage by passage. Any other text is a single value.
PROSE = (
    *TEXT_FIELDS["skill"],
    *TEXT_FIELDS["channel"],
    "role_description",
    "systemPrompt",
)
# What an administrator can save of a skill. Its `extras` always follow the package.
SAVED_FIELDS = (*TEXT_FIELDS["skill"], "tools")
SETS = {"skill": ("grants",), "agent": (), "channel": ("allowed_groups", "agents")}
# What an entry of the history may state beside an item's values. See `Version`.
DETAILS = ("former_slug", "given", "taken", "granted_by", "made_at", "status")


class Key(NamedTuple):
    """Identifies a tenant, skill, agent or channel. A skill's id is its slug."""

    kind: Kind
    id: str


class Link(NamedTuple):
    """A row that ties an agent to an item: a skill's grant, or a channel's member."""

    item: str  # the slug, or the channel's id
    agent: str
    granted_by: str | None = PACKAGE_MARK
    # The whole row as JSON, or "" for a new one. It stays text, so that no number in
    # the application's own columns loses a digit.
    content: str = ""
    agent_created: str | None = None  # in seconds since 1970
    created: str | None = None  # likewise


class Status(StrEnum):
    """Whether the seeder has left a skill with a row. Other items are always live."""

    LIVE = "live"
    DISABLED = "disabled"  # by `seeder disable`
    RETIRED = "retired"  # it is no longer shipped, or someone else has its slug


class Listing(StrEnum):
    """Whether the last package had the item."""

    SHIPPED = "shipped"
    FILE_MISSING = "file_missing"  # it may be absent by accident, so nothing is removed
    DROPPED = "dropped"


class Edit(NamedTuple):
    """A person's value for one field, and the package's value that it was made on.

    The ancestor is the item's base, except in the passages that are in conflict.
    """

    value: Any
    ancestor: Any = None
    # If not, the ancestor is only assumed, and each difference is a conflict.
    is_ancestor_known: bool = True
    undone: str | None = None  # the package's text before a deployment that it undoes


class Item(NamedTuple):
    """A skill, agent or channel that the seeder tracks. It outlives its row.

    This and the other values that exist once for each item are named tuples, which are
    several times as fast to make and copy as frozen dataclasses.
    """

    kind: Kind
    id: str
    base: Mapping[str, Any] = {}  # as the package last gave it
    last: Mapping[str, Any] = {}  # as the row was when the seeder last saw or wrote it
    previous: Mapping[str, str] = {}  # the base's prose without its last deployment

    # What people have done: their edits by field, and the elements that they have added
    # to each set or removed from it. Added grants are known by their rows instead.
    edits: Mapping[str, Edit] = {}
    added: Mapping[str, Sequence[str]] = {}
    removed: Mapping[str, Sequence[str]] = {}
    origin: str = CATALOGUE  # the skill's column of that name

    # By field, the digests of its edits, and of the values and elements that earlier
    # packages gave. They serve only to recognise a restore or another program's write.
    once_had: Mapping[str, Sequence[str]] = {}
    # The grants or members that a run has removed, by agent. They return whole.
    withdrawn: Mapping[str, Link] = {}

    status: Status = Status.LIVE
    listing: Listing = Listing.DROPPED
    holds_slug: bool = False  # no other tenant may seed or see a skill under this slug
    hidden_by: Literal["package", "person"] | None = None  # of an agent
    declared_in: PackagePath = PackagePath()
    created: str | None = None  # the row's creation time; None until there is a row
    saved_at: str | None = None  # the row's, when the item was stored
    version: int = 0

    @property
    def key(self) -> Key:
        return Key(self.kind, self.id)

    @property
    def is_live(self) -> bool:
        return self.status is Status.LIVE

    @property
    def is_disabled(self) -> bool:
        return self.status is Status.DISABLED

    @property
    def is_shipped(self) -> bool:
        """A skill whose file is missing counts as shipped, so that it stays."""
        if self.kind == "skill":
            return self.listing is not Listing.DROPPED
        return self.listing is Listing.SHIPPED

    @property
    def is_administrators(self) -> bool:
        """Whether the skill has edits, and an origin that marks it as saved."""
        return self.origin != CATALOGUE and bool(self.edits)

    @property
    def is_wanted(self) -> bool:
        """Whether a skill should have a row. If not, only a foreign key can keep it."""
        return (self.is_shipped or self.is_administrators) and not self.is_disabled

    def revoked(self, name: str) -> list[str]:
        """Return the elements that the package names and that people have removed."""
        return [each for each in self.removed.get(name, ()) if each in self.base[name]]

    def has_had(self, name: str, value: object) -> bool:
        """Whether an edit or an earlier package gave this value or element."""
        return text_digest(value) in self.once_had.get(name, ())

    def remembering(self, name: str, digests: Iterable[str]) -> "Item":
        """Return the item with more digests in `once_had`."""
        combined = sorted({*self.once_had.get(name, ()), *digests})
        return self._replace(once_had=updated(self.once_had, name, combined))


class Version(NamedTuple):
    """An entry for an item's history."""

    number: int
    reason: str
    values: Values | None = None
    withdrawn: Sequence[Link] = ()  # the grants that were removed at this point
    former_slug: str | None = None
    given: Sequence[str] = ()  # the agents that got the skill
    taken: Sequence[str] = ()  # the agents that lost it
    granted_by: str | None = None  # of a grant that was made in the application
    made_at: str | None = None  # the time in seconds since 1970, if a row tells it
    status: str | None = None  # of a skill whose history is erased


def digest(value: object) -> str:
    """Return a short hash of a value. Digests are stored, so this must not change."""
    return sha256(json.dumps(value).encode()).hexdigest()[:32]


def text_digest(value: object) -> str:
    """Return a digest that is equal for values which `is_same` calls the same."""
    return digest(normalized(value) if isinstance(value, str) else value)


def is_same(one: object, other: object) -> bool:
    """Compare two values. Line endings and outer whitespace of a text do not count."""
    if isinstance(one, str) and isinstance(other, str):
        return same_text(one, other)
    return one == other


def is_same_version(one: Values, other: Values) -> bool:
    """Compare everything but a skill's grants, which do not make a new version."""
    names = (one.keys() | other.keys()) - {"grants"}
    return all(is_same(one.get(name), other.get(name)) for name in names)


def updated(mapping: Mapping[str, Any], name: str, value: Any) -> dict[str, Any]:
    """Return a copy in which `name` has `value`, or is absent if `value` is empty."""
    result = {**mapping, name: value}
    if not value:
        del result[name]
    return result
