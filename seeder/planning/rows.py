"""The application's rows, and who owns them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from seeder.planning.items import Key, Values
from seeder.text import quoted

PACKAGE_MARK = "tenant-package"  # the `granted_by` of a grant that a package made
CATALOGUE = "catalogue"  # the `origin` of a skill until an administrator saves it

# OpenBot has routes of these names, and serves such an agent without its access check.
RESERVED_AGENT_IDS = ("policy", "fleet", "policy-dry-run", "policy-translate")


class Link(NamedTuple):
    """A row that ties an agent to an item: a skill's grant, or a channel's member."""

    item: str  # the slug, or the channel's id
    agent: str
    granted_by: str | None = PACKAGE_MARK
    # The whole row as JSON, or "" for a new one. It stays text, so that no number in
    # the application's own columns loses a digit.
    content: str = ""
    agent_created: str | None = None  # in seconds since 1970


class Reference(NamedTuple):
    """A table whose foreign key keeps a skill from being deleted."""

    table: str
    is_to_a_grant: bool


class Row(NamedTuple):
    """A skill, agent or channel as the application's tables hold it."""

    kind: str
    id: str
    values: Values
    links: Mapping[str, Link] = {}  # by agent
    tenant: str | None = None  # the tenant that owns it, if any
    is_ours: bool = True
    has_owner: bool = False  # it belongs to a person
    created: str | None = None  # in seconds since 1970
    is_same_row: bool = True  # it has the creation time that the seeder stored
    row_id: str | None = None  # a skill's column `id`
    origin: str = CATALOGUE  # of a skill
    is_linked: bool = True  # an agent or channel has a `package_id`
    has_profile: bool = True  # of an agent
    is_hidden: bool = False  # an agent's profile has a `deleted_at`


@dataclass(frozen=True)
class Tables:
    """The rows that a tenant owns, and those that hold an id which it wants."""

    rows: Mapping[Key, Row] = field(default_factory=dict)
    # The `id` and `checksum` of the rows of `deployment_packages`, by the tenant's id.
    packages: Mapping[str, Values] = field(default_factory=dict)
    # The grants of the slugs that have no skill, by slug and then by agent.
    leftovers: Mapping[str, Mapping[str, Link]] = field(default_factory=dict)
    # Slugs that no row has but that are not free, each with the reason.
    reserved: Mapping[str, str] = field(default_factory=dict)
    references: Mapping[str, Reference] = field(default_factory=dict)  # by `Row.id`

    @cached_property
    def our_agents(self) -> frozenset[str]:
        agents = (row for row in self.rows.values() if row.kind == "agent")
        return frozenset(row.id for row in agents if row.is_ours)

    def our_row(self, key: Key) -> Row | None:
        row = self.rows.get(key)
        return row if row and row.is_ours else None

    def grants_of(self, slug: str) -> Mapping[str, Link]:
        row = self.rows.get(Key("skill", slug))
        return row.links if row else self.leftovers.get(slug, {})

    def from_package(self, grants: Mapping[str, Link]) -> dict[str, Link]:
        """Return those of a skill's grants that this tenant's package has made."""
        return {
            agent: link
            for agent, link in grants.items()
            if link.granted_by == PACKAGE_MARK and agent in self.our_agents
        }

    def from_people(self, grants: Mapping[str, Link]) -> list[str]:
        """Return the agents of all the other grants."""
        return sorted(grants.keys() - self.from_package(grants))

    def why_taken(self, slug: str) -> str | None:
        """Return the reason why the tenant cannot have a slug, if there is one.

        A catalogue skill that no tenant owns does not take its slug: it can be adopted.
        """
        row = self.rows.get(Key("skill", slug))
        if row is None:
            return self.reserved.get(slug)
        if row.is_ours:
            return None
        if row.tenant:
            return f"the tenant {quoted(row.tenant)} has taken it"
        if row.has_owner or row.origin != CATALOGUE:
            return "a person has taken it"
        return None

    def renamed(self, new_slugs: Mapping[str, str]) -> "Tables":
        """File our rows under their new slugs. `Row.id` still has the slug in use."""
        rows = dict(self.rows)
        for old, new in new_slugs.items():
            if self.our_row(Key("skill", old)):
                rows[Key("skill", new)] = rows.pop(Key("skill", old))
        return replace(self, rows=rows)
