"""The operations that write: disable, enable, revert, erase and remove.

Each one records people's edits, as a run does, and then changes the stored state. It
writes the rows of its own items only, with their stored bases in place of a package.
"""

from collections.abc import Callable
from dataclasses import replace

from seeder.errors import DatabaseError, NotReadyError, SettingsError
from seeder.operations.history import SQL, find_item, history
from seeder.planning.bases import without_edits
from seeder.planning.desired import Target, desired_row
from seeder.planning.diff import stray_grants
from seeder.planning.items import TEXT_FIELDS, Item, Key, Values, Version, updated
from seeder.planning.plan import Plan
from seeder.planning.planner import plan_for_targets, plan_without_package
from seeder.planning.recording import with_edit
from seeder.postgres.statements import array
from seeder.postgres.transaction import Transaction
from seeder.store.apply import apply_command, with_dependents
from seeder.store.encoding import history_name
from seeder.store.lookup import ids_of, pushed, seeded_tenants, unknown_tenant
from seeder.store.own_tables import (
    Label,
    count_where,
    save_items,
    save_run,
    write_where,
)
from seeder.store.reading import Snapshot, read_tenant
from seeder.text import counted, quoted

_NOT_SHIPPED = "the package no longer ships it"
_TENANTS_TABLES = (
    "seeder_tenants",
    "seeder_skills",
    "seeder_claims",
    "seeder_history",
    "seeder_runs",
    "seeder_usage",
    "seeder_usage_runs",
    "seeder_push_agents",
    "seeder_push_copies",
)


def disable(transaction: Transaction, tenant: str, slug: str, label: Label) -> Plan:
    """Remove a skill and its grants, until it is enabled."""

    def plan(snapshot: Snapshot) -> Plan:
        item = _find_skill(snapshot, slug, "disabled")
        if not (
            item.is_shipped or item.is_disabled or snapshot.tables.our_row(item.key)
        ):
            raise _refusal(slug, "disabled", "it is retired already")
        _refuse_if_referenced(snapshot, item, "disabled")
        return _follow_base(snapshot, item._replace(is_disabled=True))

    return _apply(transaction, tenant, slug, plan, "disabled", label)


def enable(transaction: Transaction, tenant: str, slug: str, label: Label) -> Plan:
    """Bring a disabled skill back, as the package has it now and with its edits."""

    def plan(snapshot: Snapshot) -> Plan:
        item = _find_skill(snapshot, slug, "enabled")
        if item.is_live:
            return _plan(snapshot, [])
        if not item.is_shipped and not item.administrators_text:
            raise _refusal(slug, "enabled", _NOT_SHIPPED)
        return _follow_base(snapshot, item._replace(is_disabled=False))

    return _apply(transaction, tenant, slug, plan, "enabled", label)


def revert(transaction: Transaction, tenant: str, slug: str, label: Label) -> Plan:
    """Make a skill follow the package again: its text, its origin and its grants."""

    def plan(snapshot: Snapshot) -> Plan:
        item = _find_live_skill(snapshot, slug)
        if not item.is_shipped:
            raise _refusal(slug, "reverted", _NOT_SHIPPED)
        item = without_edits(item._replace(administrators_text=None))
        return _follow_base(snapshot, item)

    return _apply(transaction, tenant, slug, plan, "reverted", label)


def revert_to(
    transaction: Transaction, tenant: str, slug: str, version: int, label: Label
) -> Plan:
    """Put the text of one of a skill's versions back, as its only edit."""
    values = history(transaction, tenant, Key("skill", slug)).values_of(version)
    text = {name: values[name] for name in TEXT_FIELDS["skill"]}

    def plan(snapshot: Snapshot) -> Plan:
        item = _find_live_skill(snapshot, slug)._replace(edits={})
        row = snapshot.tables.our_row(item.key)
        if row is None:
            raise _refusal(
                slug, "reverted", "its row was deleted; run the seeder first"
            )
        for name, value in text.items():
            item = with_edit(item, name, value)
        if saved := item.administrators_text:
            item = item._replace(administrators_text={**saved, **text})
        found = row._replace(values=item.last)
        wanted = found._replace(id=slug, values={**item.last, **text})
        item = item.with_values(wanted.values, "reverted")
        return _plan(snapshot, [Target(item, found, wanted)])

    return _apply(transaction, tenant, slug, plan, "reverted", label)


def revert_grants(
    transaction: Transaction, tenant: str, slug: str | None, label: Label
) -> Plan:
    """Restore the package's revoked grants of one skill, or of all of them."""

    def plan(snapshot: Snapshot) -> Plan:
        return _plan_revert_grants(snapshot, slug)

    return _apply(transaction, tenant, slug, plan, "reverted", label)


def revoked_grants(transaction: Transaction, tenant: str) -> Plan:
    """Return what `revert_grants` would do for the whole tenant."""
    return _plan_revert_grants(read_tenant(transaction, tenant), None)


def _plan_revert_grants(snapshot: Snapshot, slug: str | None) -> Plan:
    tables = snapshot.tables
    items = [_find_live_skill(snapshot, slug)] if slug else snapshot.items.values()
    targets = []
    for item in [item for item in items if item.is_live and item.revoked("grants")]:
        others = sorted(set(item.removed["grants"]).difference(item.base["grants"]))
        item = item._replace(removed=updated(item.removed, "grants", others))
        _, found, wanted = desired_row(item, tables, tables.our_agents)
        if found and wanted:
            links = {**wanted.links, **found.links}
            values = {**item.last, "grants": sorted(links)}
            wanted = found._replace(id=item.id, values=values, links=links)
            targets.append(Target(item, found, wanted))
    return _plan(snapshot, targets)


def erase_history(transaction: Transaction, tenant: str, key: Key) -> int:
    """Erase an item's earlier versions and edits. Returns how many files went too."""
    # Version 0.2 stored revocations with the agent. Reading all skills converts them.
    snapshot = read_tenant(
        transaction, tenant, [key.id] if key.kind == "skill" else None
    )
    item = find_item(snapshot, key)
    if key.kind != "skill" and snapshot.state.last_seeded.skills_only:
        item = item._replace(is_shipped=False)
    item = _without_past(item, has_row=snapshot.tables.our_row(key) is not None)
    plan = replace(_plan(snapshot, []), items={**snapshot.items, key: item})

    entries = {"tenants": array([tenant]), "slugs": array([history_name(key)])}
    write_where(transaction, "erase", "seeder_history", "of_slugs", **entries)
    write_where(
        transaction, "erase_memory", "seeder_claims", "of_item", **key._asdict()
    )
    apply_command(transaction, lambda: (snapshot, plan), "erased", Label())
    return write_where(transaction, "erase", "seeder_blobs", "unused_files")


def _without_past(item: Item, has_row: bool) -> Item:
    """Keep only what the item's row has now, and what the package ships now."""
    last = item.last
    if not has_row:
        last = {name: type(value)() for name, value in item.base.items()}  # all empty
    base = item.base if item.is_shipped else last
    if item.kind == "skill":
        # Only a package can give a skill files, or take them away.
        extras = {"extras": base["extras"] if item.is_shipped else {}}
        base, last = {**base, **extras}, {**last, **extras}
    edits: Values = {}
    for name, by_base in item.edits.items() if has_row else ():
        in_row = {old: edit for old, edit in by_base.items() if edit == last[name]}
        edits = updated(edits, name, in_row)
    return item._replace(
        base=base,
        last=last,
        edits=edits,
        earlier=updated({}, "grants", item.earlier.get("grants")),
        administrators_text=item.administrators_text if has_row else None,
        history=(Version(item.version, "erased", last),) if has_row and last else (),
    )


def removal_of(transaction: Transaction, tenant: str) -> tuple[Plan, int]:
    """Return what `remove` would do, and how many entries of history it would erase."""
    _refuse_removal(transaction, tenant)
    plan = _plan_removal(read_tenant(transaction, tenant))
    ids = array([tenant])
    entries = count_where(transaction, "seeder_history", "of_tenants", tenants=ids)
    return with_dependents(transaction, plan), entries


def remove(transaction: Transaction, tenant: str) -> Plan:
    """Retire a tenant's skills, hide its agents, and erase what is stored for it.

    Two things stay. A run with the outcome "removed" keeps an old pod from seeding the
    tenant again, and the ids of the hidden agents let a later run show them again.
    """
    transaction.run(SQL["block_pushes"])
    if transaction.column(SQL["running_pushes"]):
        raise NotReadyError("a push to finish")
    _refuse_removal(transaction, tenant)
    release = read_tenant(transaction, tenant, []).state.highest_release
    plan = _apply(transaction, tenant, None, _plan_removal, "removed", Label())

    ids = ids_of(transaction, tenant)
    for table in _TENANTS_TABLES:
        write_where(transaction, "erase", table, "of_tenants", tenants=array(ids))
    write_where(transaction, "erase", "seeder_blobs", "unused_files")
    save_run(transaction, ids, plan, "removed", Label(release))
    hidden = [
        Item(item.kind, item.id, hidden_by="package", created=item.created)
        for item in plan.items.values()
        if item.hidden_by == "package"
    ]
    save_items(transaction, tenant, hidden, aliases={})
    return plan


def _refuse_removal(transaction: Transaction, tenant: str) -> None:
    known = seeded_tenants(transaction)
    if tenant not in known:
        raise unknown_tenant(tenant, known)
    if (present := known[tenant]) != tenant:
        raise SettingsError(f"{quoted(tenant)} is a former id of {quoted(present)}")
    if copies := pushed(transaction, tenant):
        raise DatabaseError(
            f"{quoted(tenant)} still has {counted(len(copies), 'skill')} at Anthropic, "
            "and only its records can find them; prune first: retire or disable them, "
            "and run 'seeder push --prune'"
        )


def _plan_removal(snapshot: Snapshot) -> Plan:
    tables = snapshot.tables
    targets = []
    for item in snapshot.items.values():
        item = item._replace(is_shipped=False, administrators_text=None)
        if item.kind == "skill":
            _refuse_if_referenced(snapshot, item, "removed")
        if item.kind == "agent" and item.id in tables.our_agents:
            item = item._replace(hidden_by=item.hidden_by or "package")
        targets.append(desired_row(item, tables, ()))
    plan = _plan(snapshot, targets)
    strays = stray_grants(tables, plan.changes, ())
    return replace(plan, changes=(*plan.changes, *strays))


def _apply(
    transaction: Transaction,
    tenant: str,
    slug: str | None,
    plan: Callable[[Snapshot], Plan],
    outcome: str,
    label: Label,
) -> Plan:
    """Read one skill, or without a slug the whole tenant, and carry out its plan."""

    def read_and_plan() -> tuple[Snapshot, Plan]:
        snapshot = read_tenant(transaction, tenant, None if slug is None else [slug])
        return snapshot, plan(snapshot)

    return apply_command(transaction, read_and_plan, outcome, label)


def _follow_base(snapshot: Snapshot, item: Item) -> Plan:
    return plan_without_package(snapshot.tables, snapshot.state, snapshot.items, [item])


def _plan(snapshot: Snapshot, targets: list[Target]) -> Plan:
    """Plan for rows that a command has worked out itself, and so need no notices."""
    plan = plan_for_targets(
        snapshot.tables, snapshot.state, snapshot.items, targets, {}
    )
    return replace(plan, notices=())


def _find_skill(snapshot: Snapshot, slug: str, verb: str) -> Item:
    is_former = slug in snapshot.state.aliases
    if not is_former and (reason := snapshot.tables.why_taken(slug)):
        raise _refusal(slug, verb, reason)
    return find_item(snapshot, Key("skill", slug))


def _find_live_skill(snapshot: Snapshot, slug: str) -> Item:
    item = _find_skill(snapshot, slug, "reverted")
    if item.is_disabled:
        raise _refusal(slug, "reverted", "it is disabled; run 'seeder enable' first")
    if not item.is_live and not item.is_shipped:
        raise _refusal(slug, "reverted", _NOT_SHIPPED)
    return item


def _refuse_if_referenced(snapshot: Snapshot, item: Item, verb: str) -> None:
    row = snapshot.tables.our_row(item.key)
    if row and (reference := snapshot.tables.references.get(row.id)):
        raise _refusal(
            item.id, verb, f"the table {quoted(reference.table)} refers to it"
        )


def _refusal(slug: str, verb: str, reason: str) -> DatabaseError:
    return DatabaseError(f"{quoted(slug)} cannot be {verb}: {reason}")
