"""Makes the plan for a run, by calling the four steps in order."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from seeder.errors import DatabaseError, PackageError
from seeder.package.model import Package
from seeder.planning.bases import grants_that_stay, set_bases, why_kept, with_base
from seeder.planning.desired import Target, desired_row
from seeder.planning.diff import diff, stray_grants
from seeder.planning.items import Item, Key, State, Tenant
from seeder.planning.matching import match, new_aliases
from seeder.planning.notices import notices_of
from seeder.planning.plan import (
    Change,
    Notice,
    Outcome,
    Plan,
    superseded,
    why_superseded,
)
from seeder.planning.recording import record_edits
from seeder.planning.rows import RESERVED_AGENT_IDS, Row, Tables
from seeder.text import listed, quoted

_ORDER_OF_KINDS = ("tenant", "skill", "agent", "grant", "channel")


def make_plan(
    package: Package,
    tables: Tables,
    state: State,
    force: bool = False,
    release: int | None = None,
) -> Plan:
    """Return the plan that makes `tables` match `package` and keeps people's edits.

    Raises `PackageError` if a file of patches has gone missing, and `DatabaseError` if
    someone else holds the id of one of the package's agents or channels.
    """
    if outdated := plan_if_outdated(package, state, force, release):
        return replace(outdated, warnings=package.warnings)
    patched = state.last_seeded.patched
    lost_patches = package.presence.lost_patch_errors(patched, state.had_own_brand)
    if lost_patches and not force:
        raise PackageError(lost_patches)
    if not package.skills_only:
        refuse_ids_in_use(tables, package.agents, package.channels)

    recorded = record_edits(state, tables)

    matched = match(package, recorded, state.aliases, tables, force)
    new_slugs = {key.id: item.id for key, item in matched.items() if key.id != item.id}
    items = {item.key: item for item in matched.values()}
    tables = tables.renamed(new_slugs)

    unlisted = _unlisted_agents(package, items, force)
    agents = tables.our_agents.union(package.agents)
    targets = [
        desired_row(item, tables, agents)
        for item in set_bases(package, items, tables, unlisted, force)
        if item.kind == "skill" or not package.skills_only
    ]

    plan = plan_for_targets(tables, state, items, targets, new_slugs)
    changes = [
        *_tenant_changes(package, tables, state),
        *plan.changes,
        *stray_grants(tables, plan.changes, unlisted),
    ]
    notices = [*plan.notices, *_tenant_notices(package, state, recorded, release)]
    outcome: Outcome = "repaired" if changes else "unchanged"
    if force or package.checksum != state.last_seeded.checksum:
        outcome = "seeded"
    else:  # A rename that cannot be followed is reported once for each package.
        notices = [notice for notice in notices if notice.what != "left_behind"]
    return replace(
        plan,
        checksum=package.checksum,
        outcome=outcome,
        changes=tuple(sorted(changes, key=_place_in_plan)),
        notices=tuple(sorted(notices)),
        warnings=package.warnings,
        aliases=new_aliases(package, state.aliases, new_slugs, plan.items, tables),
    )


def plan_without_package(
    tables: Tables, state: State, items: Mapping[Key, Item], chosen: list[Item]
) -> Plan:
    """Return the plan that makes the `chosen` items follow their stored bases.

    `items` are all the tenant's items, with their edits recorded.
    """
    agents = tables.our_agents.union(item.id for item in chosen if item.kind == "agent")
    unlisted = {
        item.id
        for item in items.values()
        if item.kind == "agent"
        if state.last_seeded.skills_only or item.is_unlisted or not item.base
    }
    targets = []
    for item in chosen:
        if item.kind == "skill":
            grants = grants_that_stay(item, tables, unlisted).union(item.base["grants"])
            item = with_base(item, {**item.base, "grants": sorted(grants)})
        targets.append(desired_row(item, tables, agents))
    return plan_for_targets(tables, state, items, targets, {})


def plan_for_targets(
    tables: Tables,
    state: State,
    old_items: Mapping[Key, Item],
    targets: Iterable[Target],
    new_slugs: Mapping[str, str],
) -> Plan:
    """Return the plan that gives each target its row, and leaves other rows alone."""
    old_slugs = {Key("skill", new): old for old, new in new_slugs.items()}
    items = dict(old_items)
    changes: list[Change] = []
    notices: list[Notice] = []
    for target in targets:
        key = target.item.key
        item, its_changes = diff(target, tables, old_slugs.get(key, key.id))
        changes += its_changes
        notices += notices_of(old_items.get(key) or Item(*key), target, its_changes)
        if key in items or target.wanted:  # A new skill that is skipped is not tracked.
            items[key] = item
    return Plan(
        tenant=state.tenant,
        checksum=state.last_seeded.checksum or "",
        outcome="repaired" if changes else "unchanged",
        changes=tuple(sorted(changes, key=_place_in_plan)),
        notices=tuple(sorted(notices)),
        previous_checksum=state.last_seeded.checksum,
        items=items,
        aliases=state.aliases,
    )


def _place_in_plan(change: Change) -> tuple[int, str]:
    return _ORDER_OF_KINDS.index(change.kind), change.id


def plan_if_outdated(
    package: Package, state: State, force: bool, release: int | None
) -> Plan | None:
    """Return the plan of an old pod, which writes nothing, if this run is one."""
    tenant, checksum = package.tenant, package.checksum
    moved_to = state.tenants.get(tenant, Tenant()).moved_to
    if moved_to and moved_to not in package.former_ids:
        reason = f"it has moved to {quoted(moved_to)}, so this package is out of date"
        notice = Notice("tenant", tenant, "moved", reason)
        return Plan(tenant, checksum, "unchanged", notices=(notice,))

    cause = why_superseded(release, state.highest_release)
    if state.removal and not force and _is_removed(checksum, release, state.removal):
        cause = (
            "the tenant was removed after this package was deployed; to seed it again, "
            "pass --force or a higher release"
        )
    if cause is None:
        return None
    return superseded(tenant, checksum, cause, state.last_seeded.checksum)


def _is_removed(checksum: str, release: int | None, removal: Tenant) -> bool:
    if release is None:
        return checksum == removal.checksum
    return removal.release is not None and release <= removal.release


def refuse_ids_in_use(
    tables: Tables, agents: Iterable[str], channels: Iterable[str]
) -> None:
    """Raise `DatabaseError` if these ids are not free, or a reserved id is in use."""
    keys = [Key("agent", id) for id in agents] + [Key("channel", id) for id in channels]
    rows = [tables.rows[key] for key in keys if key in tables.rows]
    refusals = [_who_holds(row) for row in rows if not row.is_ours]
    refusals += [
        f"the table agents has a row with the reserved id {quoted(id)}, which the "
        "application would serve without its access check; rename or delete that row"
        for id in RESERVED_AGENT_IDS
        if Key("agent", id) in tables.rows
    ]
    if refusals:
        raise DatabaseError("\n".join(refusals))


def _who_holds(row: Row) -> str:
    start = f"the {row.kind} id {quoted(row.id)} is held by"
    if row.tenant is None:
        return f"{start} a person; choose another id"
    return (
        f"{start} the tenant {quoted(row.tenant)}; choose another id, or, if that is "
        "this tenant under an earlier or mistyped id, list it in former_ids"
    )


def _unlisted_agents(
    package: Package, items: Mapping[Key, Item], force: bool
) -> Collection[str]:
    """Return the agents whose file was not read, because it is missing or skipped."""
    return {
        item.id
        for item in items.values()
        if item.kind == "agent"
        and item.id not in package.agents
        and item.id not in package.left_out
        and (package.skills_only or why_kept(item, package, force))
    }


def _tenant_changes(package: Package, tables: Tables, state: State) -> Iterator[Change]:
    if package.tenant not in tables.packages:
        yield Change("tenant", package.tenant, "create")
    # A former tenant has rows again if a dump from before its move has been restored.
    owners = {row.tenant for row in tables.rows.values() if row.kind != "skill"}
    for former in package.former_ids:
        tenant = state.tenants.get(former, Tenant())
        was_here = former in tables.packages or tenant.checksum
        is_back = tenant.moved_to == package.tenant and former in owners
        if is_back or (was_here and not tenant.moved_to):
            yield Change("tenant", former, "move")


def _tenant_notices(
    package: Package, state: State, recorded: Mapping[Key, Item], release: int | None
) -> Iterator[Notice]:
    for id, left_out in package.left_out.items():
        yield Notice("agent", id, "left_out", left_out.reason)

    last = state.last_seeded
    if state.is_rollback and package.skills_only == last.skills_only:
        reason = "this package was first seeded before the one that it replaces"
        yield Notice("tenant", package.tenant, "rolled_back", reason)
    highest = state.highest_release
    if release is None and highest is not None and package.checksum != last.checksum:
        reason = (
            f"this run has no release, so release {highest} is forgotten, and an old "
            "pod can seed its package again"
        )
        yield Notice("tenant", package.tenant, "release_forgotten", reason)
    if state.is_out_of_sync:
        reason = _why_out_of_sync(state, recorded)
        yield Notice("tenant", package.tenant, "out_of_sync", reason)


def _why_out_of_sync(state: State, recorded: Mapping[Key, Item]) -> str:
    reason = "another program has seeded it, or an older dump has been restored"
    missing = [
        f"{agent}/{item.id}"
        for key, item in state.items.items()
        for agent in recorded[key].removed.get("grants", ())
        if agent not in item.removed.get("grants", ())
    ]
    if missing:
        reason += (
            f"; these grants are missing, and count as revoked: {listed(missing)}; "
            "'seeder revert --grants' restores them"
        )
    return reason


def plan_against(package: Package, old: Package, force: bool = False) -> Plan:
    """Return the plan for a database that holds only the package `old`."""
    tenant = package.tenant
    first_run = replace(old, tenant=tenant, former_ids=())
    seeded = make_plan(first_run, Tables(), State([tenant]))
    rows = {
        Key(change.kind, change.id): change.after
        for change in seeded.changes
        if isinstance(change.after, Row)
    }

    patched = old.presence.patched if old.tenant == tenant else frozenset()
    tenants = {former: Tenant(moved_to=tenant) for former in old.former_ids}
    if old.tenant in package.former_ids:
        tenants[old.tenant] = Tenant(old.checksum)
    tenants[tenant] = Tenant(old.checksum, patched=patched)
    items = {
        key: item._replace(history=(), notices=()) for key, item in seeded.items.items()
    }
    state = State([tenant, *package.former_ids], tenants, items, seeded.aliases)
    return make_plan(package, Tables(rows, {tenant: {}}), state, force)
