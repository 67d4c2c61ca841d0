"""What a package gives, in the planner's terms, and what is stored about a tenant.

`Contents` come either from a package or from what its last run stored. The same planner
can therefore serve a run, and also `status`, which has no package.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from seeder.errors import Problem
from seeder.package.model import LeftOut, Package
from seeder.package.paths import PackagePath
from seeder.package.presence import Presence
from seeder.planning.items import (
    SAVED_FIELDS,
    SETS,
    SETTINGS,
    TEXT_FIELDS,
    Item,
    Key,
    Listing,
    Values,
    digest,
)


class Entry(NamedTuple):
    """One skill, agent or channel as a package gives it."""

    values: Values
    declared_in: PackagePath = PackagePath()
    former_slugs: Sequence[str] = ()


class Contents(NamedTuple):
    """Everything that a package says about its tenant."""

    tenant: str
    checksum: str = ""
    path: str = ""
    former_ids: Sequence[str] = ()
    skills_only: bool = False
    entries: Mapping[Key, Entry] = {}
    left_out: Mapping[str, LeftOut] = {}  # agents, by id
    presence: Presence = Presence()
    # The items that have no entry only because a file is missing, each with the reason.
    missing: Mapping[Key, str] = {}
    warnings: tuple[Problem, ...] = ()

    @property
    def ids(self) -> list[str]:
        return [self.tenant, *self.former_ids]


class Tenant(NamedTuple):
    """How a tenant was last seeded. It has no checksum if it never was."""

    checksum: str | None = None
    release: int | None = None
    moved_to: str | None = None
    patched: frozenset[PackagePath] = frozenset()  # the files that held patches
    # The parts of the package's `Contents` that no item holds.
    skills_only: bool = False
    skipped: Mapping[Key, Entry] = {}  # new skills whose slug was not free
    left_out: Mapping[str, LeftOut] = {}
    missing: Mapping[Key, str] = {}


class Removal(NamedTuple):
    """How a tenant stood when `seeder remove` took it out."""

    checksum: str | None  # None if it cannot be compared with this version's
    release: int | None


class State(NamedTuple):
    """All that the seeder has stored for one tenant, under any of its ids."""

    ids: Sequence[str]  # the tenant's id, followed by its former ids
    tenants: Mapping[str, Tenant] = {}
    items: Mapping[Key, Item] = {}
    aliases: Mapping[str, str] = {}  # former slug: present one
    checksums: Sequence[str] = ()  # of its packages, in the order of their first seeds
    removal: Removal | None = None
    # Another program has seeded the tenant, or an older dump has been restored.
    is_out_of_sync: bool = False
    # Its row in `deployment_packages` was written again, as by the restore of any dump.
    may_be_restored: bool = False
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


def contents_of(package: Package) -> Contents:
    """Return a package in the planner's terms."""
    grants = defaultdict(list)
    for slug, agent_id in sorted(package.grants):
        grants[slug].append(agent_id)

    entries = {}
    for slug, skill in package.skills.items():
        values = {name: getattr(skill, name) for name in (*SAVED_FIELDS, "extras")}
        values["grants"] = grants[slug]
        entry = Entry(values, skill.declared_in, skill.former_slugs)
        entries[Key("skill", slug)] = entry
    for id, agent in package.agents.items():
        values = {name: getattr(agent, name, None) for name in TEXT_FIELDS["agent"]}
        values |= settings_of(agent.configuration)
        entries[Key("agent", id)] = Entry(values, agent.declared_in)
    for id, channel in package.channels.items():
        names = (*TEXT_FIELDS["channel"], *SETS["channel"])
        values = {name: getattr(channel, name) for name in names}
        entries[Key("channel", id)] = Entry(values)

    return Contents(
        tenant=package.tenant,
        checksum=package.checksum,
        path=package.path,
        former_ids=package.former_ids,
        skills_only=package.skills_only,
        entries=entries,
        left_out=package.left_out,
        presence=package.presence,
        warnings=package.warnings,
    )


def stored_contents(state: State, path: str) -> Contents:
    """Return the contents of the package that seeded the tenant last, from `path`."""
    last = state.last_seeded
    entries = {
        key: Entry(item.base, item.declared_in)
        for key, item in state.items.items()
        if item.listing is Listing.SHIPPED
        if key.kind == "skill" or not last.skills_only
    }
    return Contents(
        tenant=state.tenant,
        checksum=last.checksum or "",
        path=path,
        former_ids=state.ids[1:],
        skills_only=last.skills_only,
        entries={**last.skipped, **entries},
        left_out=last.left_out,
        missing=last.missing,
    )


def settings_of(configuration: Mapping[str, object]) -> dict[str, object]:
    """Return the keys that a package can give, with a digest for the endpoint."""
    settings = {name: configuration.get(name) for name in SETTINGS}
    if settings["endpoint"] is not None:
        settings["endpoint"] = digest(settings["endpoint"])
    return settings
