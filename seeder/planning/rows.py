"""The application's rows, and who owns them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from seeder.planning.items import (
    CATALOGUE,
    PACKAGE_MARK,
    Item,
    Key,
    Kind,
    Link,
    Values,
)
from seeder.text import quoted

# OpenBot has routes of these names, and serves such an agent without its access check.
RESERVED_AGENT_IDS = ("policy", "fleet", "policy-dry-run", "policy-translate")


class Owner(StrEnum):
    """Whose a row is, as seen by one tenant. `store/sql/ownership.sql` decides it."""

    US = "us"  # it is the row of one of our items
    OUR_SLUG = "our_slug"  # we hold its slug, but someone else wrote the row
    OUR_GRANT = "our_grant"  # no seeder wrote it, but one of our agents has it
    OTHER_TENANT = "other_tenant"
    PERSON = "person"
    NOBODY = "nobody"


class Reference(NamedTuple):
    """A table whose foreign key keeps a skill from being deleted."""

    table: str
    is_to_a_grant: bool


class Row(NamedTuple):
    """A skill, agent or channel as the application's tables hold it."""

    kind: Kind
    id: str
    values: Values
    links: Mapping[str, Link] = {}  # by agent
    owner: Owner = Owner.US
    tenant: str | None = None  # the id under which a tenant owns it
    created: str | None = None  # in seconds since 1970
    saved_at: str | None = None  # its `updated_at` likewise, if it has been updated
    is_same_row: bool = True  # it has the creation time that the seeder stored
    row_id: str | None = None  # a skill's column `id`
    origin: str = CATALOGUE  # of a skill
    is_linked: bool = True  # an agent or channel has a `package_id`
    has_profile: bool = True  # of an agent
    is_hidden: bool = False  # an agent's profile has a `deleted_at`

    @property
    def is_ours(self) -> bool:
        return self.owner is Owner.US


@dataclass(frozen=True, eq=False, repr=False)
class Tables:
    """The rows that a tenant owns, and those that hold an id which it wants."""

    rows: Mapping[Key, Row] = field(default_factory=dict)
    # The rows of `deployment_packages`, by the tenant's id.
    packages: Mapping[str, Values] = field(default_factory=dict)
    # The grants of the slugs that have no skill, by slug and then by agent.
    leftovers: Mapping[str, Mapping[str, Link]] = field(default_factory=dict)
    # Slugs that no row has but that are not free, each with the reason.
    reserved: Mapping[str, str] = field(default_factory=dict)
    references: Mapping[str, Reference] = field(default_factory=dict)  # by `Row.id`
    is_only_tenant: bool = True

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

    def from_people(self, grants: Mapping[str, Link]) -> set[str]:
        """Return the agents of all the other grants."""
        return grants.keys() - self.from_package(grants)

    def why_taken(self, slug: str) -> str | None:
        """Return the reason why the tenant cannot have a slug, if there is one.

        A catalogue skill that no other tenant owns can be adopted, and is no obstacle.
        """
        row = self.rows.get(Key("skill", slug))
        if row is None:
            return self.reserved.get(slug)
        if row.is_ours:
            return None
        if row.owner is Owner.OTHER_TENANT:
            return f"the tenant {quoted(str(row.tenant))} has taken it"
        if row.owner is Owner.PERSON or row.origin != CATALOGUE:
            return "a person has taken it"
        return None

    def renamed(self, new_slugs: Mapping[str, str]) -> "Tables":
        """File our rows under their new slugs. `Row.id` still has the slug in use."""
        rows, leftovers = dict(self.rows), dict(self.leftovers)
        for old, new in new_slugs.items():
            if self.our_row(Key("skill", old)):
                rows[Key("skill", new)] = rows.pop(Key("skill", old))
                leftovers[new] = {**leftovers.pop(old, {}), **leftovers.get(new, {})}
        return replace(self, rows=rows, leftovers=leftovers)

    def with_restored_rows(
        self, aliases: Mapping[str, str], items: Mapping[Key, Item]
    ) -> "Tables":
        """If a dump has restored a row under a former slug, file it under the present.

        The grants that a live skill still has under its present slug belong to that
        row. They outrank restored ones for the same agents, which become leftovers.
        """
        rows, leftovers = dict(self.rows), dict(self.leftovers)
        for old, slug in aliases.items():
            key = Key("skill", slug)
            row = self.our_row(Key("skill", old))
            if not row or key in rows or key not in items or slug in self.reserved:
                continue
            if items[key].is_live:
                newer = leftovers.pop(slug, {})
                links = dict(sorted({**row.links, **newer}.items()))
                leftovers[slug] = {
                    agent: link for agent, link in row.links.items() if agent in newer
                }
                values = {**row.values, "grants": list(links)}
                row = row._replace(links=links, values=values)
            rows[key] = row
            del rows[Key("skill", old)]
        return replace(self, rows=rows, leftovers=leftovers)
