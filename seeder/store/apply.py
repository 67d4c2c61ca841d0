"""Carries out a plan: lock the rows that it changes, check them again, and write."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from seeder.package.model import Package
from seeder.planning.contents import contents_of
from seeder.planning.items import Item, Key
from seeder.planning.plan import Notice, Plan
from seeder.planning.planner import Options, Planned
from seeder.planning.rows import Owner
from seeder.postgres.faults import MovedError
from seeder.postgres.migrate import replication_warning
from seeder.postgres.statements import array
from seeder.postgres.transaction import Transaction
from seeder.store import encoding, foreign_keys, own_tables, watch
from seeder.store.foreign_keys import Dependents
from seeder.store.own_tables import Insert, Label
from seeder.store.reading import Snapshot, read_snapshot
from seeder.store.table_rows import writes_for
from seeder.store.writer import SQL, Writer, keys_of, read_back

_TRIES = 5

Planner = Callable[[], tuple[Snapshot, Planned]]


def plan_run(transaction: Transaction, package: Package, options: Options) -> Plan:
    """Return the plan that `apply_run` would carry out, and write nothing."""
    _, planned = _read_and_plan(transaction, package, options)
    plan = planned.plan
    if warning := replication_warning(transaction):
        notice = Notice("tenant", plan.tenant, "stops_replication", warning)
        plan = replace(plan, notices=(*plan.notices, notice))
    return with_dependents(transaction, plan)


def with_dependents(transaction: Transaction, plan: Plan) -> Plan:
    """Add a notice for the rows of other tables that the plan would take along."""
    writes = writes_for([change for change in plan.changes if change.before], {})
    notices = foreign_keys.notices_for(
        foreign_keys.find_dependents(transaction, writes)
    )
    return replace(plan, notices=tuple(sorted([*plan.notices, *notices])))


def apply_run(
    transaction: Transaction, package: Package, options: Options, revision: str | None
) -> Plan:
    """Make the rows match the package, and return the plan as it was carried out."""
    planner = partial(_read_and_plan, transaction, package, options)
    snapshot, planned, locked = _plan_and_lock(transaction, planner)
    plan = planned.plan
    if plan.is_outdated:
        return plan
    old_id = snapshot.tables.packages.get(plan.tenant, {}).get("id")
    package_id = old_id or own_tables.save_package(
        transaction, package, plan, is_new=True
    )
    own_tables.move_former_tenants(transaction, snapshot, plan)
    if old_id and Key("tenant", plan.tenant) in locked:
        own_tables.save_package(transaction, package, plan, is_new=False)
    outcome = None if plan.outcome == "unchanged" else plan.outcome
    label = Label(options.release, revision)
    writer = Writer(transaction, snapshot, package_id, package.agents, notices=[])
    return _write(writer, planned, locked, package, outcome, label)


def apply_command(
    transaction: Transaction, planner: Planner, outcome: str, label: Label
) -> Planned:
    """Write the plan of an operator's command, and return it as it was carried out."""
    snapshot, planned, locked = _plan_and_lock(transaction, planner)
    no_package = Package(planned.plan.tenant, checksum="")
    has_settled_an_edit = any(
        item.edits != snapshot.items[key].edits for key, item in planned.items.items()
    )
    recorded = outcome if planned.plan.changes or has_settled_an_edit else None
    package_id = snapshot.tables.packages.get(planned.plan.tenant, {}).get("id")
    writer = Writer(transaction, snapshot, package_id, agents={}, notices=[])
    plan = _write(writer, planned, locked, no_package, recorded, label)
    if plan.changes or planned.versions or _changed_items(snapshot, planned):
        own_tables.forget_fingerprint(transaction, snapshot.state)
    return planned._replace(plan=plan)


def _read_and_plan(
    transaction: Transaction, package: Package, options: Options
) -> tuple[Snapshot, Planned]:
    snapshot = read_snapshot(transaction, contents_of(package))
    return snapshot, snapshot.plan(options)


def _plan_and_lock(
    transaction: Transaction, planner: Planner
) -> tuple[Snapshot, Planned, set[Key]]:
    """Plan without row locks, then lock what changes. If a row has changed, plan again.

    The locks are kept meanwhile, so that a busy row then holds still.
    """
    for _ in range(_TRIES):
        snapshot, planned = planner()
        keys = _keys_to_lock(snapshot, planned.plan)
        if not keys or _lock(transaction, snapshot, planned.plan, keys):
            return snapshot, planned, keys
    raise MovedError("rows that the application keeps changing")


def _keys_to_lock(snapshot: Snapshot, plan: Plan) -> set[Key]:
    if plan.is_outdated:
        return set()
    keys = {key for change in plan.changes for key in keys_of(change)}
    if plan.outcome != "unchanged" or snapshot.state.is_out_of_sync:
        keys.add(Key("tenant", plan.tenant))
    if any(change.action == "move" for change in plan.changes):
        keys.update(key for key in snapshot.watched if key.kind in ("agent", "channel"))
    return keys


def _lock(
    transaction: Transaction, snapshot: Snapshot, plan: Plan, keys: set[Key]
) -> bool:
    """Lock the rows, and return whether they are still as the plan saw them."""
    if any(each.action in ("retire", "disable", "rename") for each in plan.changes):
        transaction.run(SQL["lock_grants"])
    elif keys.isdisjoint(snapshot.fingerprints):
        # All the rows are new, and a unique key refuses one that has appeared since.
        return True
    # The second statement sees whatever was committed while the first one waited.
    statements = SQL["lock"], watch.WATCH["fingerprint"]
    cursor = transaction.run_together(*statements, whole=False, **watch.watched(keys))
    (found,) = cursor.set_result(-1)
    if found["fingerprint"] != sum(snapshot.fingerprints.get(key, 0) for key in keys):
        return False
    return not foreign_keys.references(transaction, foreign_keys.deleted_slugs(plan))


def _write(
    writer: Writer,
    planned: Planned,
    locked: set[Key],
    package: Package,
    outcome: str | None,
    label: Label,
) -> Plan:
    """Write the plan of a run or a command, and record it if it has an `outcome`."""
    transaction, snapshot = writer.transaction, writer.snapshot
    plan, checksum = planned.plan, package.checksum or None
    own_tables.rename_history_and_usage(transaction, plan)
    removed = [key for key in planned.versions if not planned.items[key].is_live]
    own_tables.save(
        transaction, own_tables.history_insert(planned, removed, {}, checksum)
    )
    dependents, must_read_back = _write_rows(writer, plan)
    plan = _as_written(plan, writer.notices, dependents)

    changed = _changed_items(snapshot, planned)
    own_tables.save_files(transaction, changed, package.blobs)
    live = [key for key in planned.versions if planned.items[key].is_live]
    digests = _plain_skills(snapshot, planned) if checksum else {}
    inserts = [own_tables.history_insert(planned, live, dependents, checksum)]
    inserts += _item_inserts(snapshot, planned, locked, changed, digests)
    if outcome:
        inserts.append(own_tables.run_insert([plan.tenant], plan, outcome, label))
    if planned.seeded:
        inserts.append(own_tables.tenant_insert(snapshot, planned, locked))
    own_tables.save(transaction, *inserts, locked=locked if planned.seeded else ())
    if must_read_back:
        read_back(transaction, plan.tenant, plan.changes)
    return plan


def _as_written(plan: Plan, misfits: list[Notice], dependents: Dependents) -> Plan:
    """Add the saved rows that no longer fitted, and the rows that other tables lost."""
    # A person's grant whose saved row no longer fits was not restored after all.
    lost = {notice.id for notice in misfits if notice.what == "lost"}
    changes = [each for each in plan.changes if each.id not in lost or not each.after]
    notices = [each for each in plan.notices if each.id not in lost]
    notices += misfits + foreign_keys.notices_for(dependents)
    return replace(plan, changes=tuple(changes), notices=tuple(sorted(notices)))


def _write_rows(writer: Writer, plan: Plan) -> tuple[Dependents, bool]:
    """Write the application's tables.

    Returns the rows that other tables lose, and whether the writes must be read back.
    """
    transaction = writer.transaction
    writes = writes_for(plan.changes, _saved_skills(transaction, plan))
    dependents = foreign_keys.find_dependents(transaction, writes)
    writer.write(writes, "delete")
    was_renamed = foreign_keys.rename_rows(transaction, plan.changes)
    writer.write(writes, "update")
    writer.write(writes, "insert")
    with_triggers = writer.snapshot.survey.tables_with_triggers
    return dependents, was_renamed or any(
        each.table in with_triggers for each in writes
    )


def _saved_skills(transaction: Transaction, plan: Plan) -> dict[str, dict[str, Any]]:
    restores = [change for change in plan.changes if change.action == "restore"]
    slugs = [change.id for change in restores if change.kind == "skill"]
    values = {"tenant": plan.tenant, "slugs": array(slugs)}
    rows = transaction.dicts(SQL["saved_skills"], **values) if slugs else []
    return {row["slug"]: row for row in rows}


def _changed_items(snapshot: Snapshot, planned: Planned) -> list[Item]:
    stored = snapshot.stored_items
    return [item for key, item in planned.items.items() if item != stored.get(key)]


def _plain_skills(snapshot: Snapshot, planned: Planned) -> dict[Key, str]:
    """Return the entry's digest for each skill that is just as its entry says.

    While that entry and the skill's rows stay the same, no run needs to read them.
    """
    return {
        key: encoding.entry_digest(entry)
        for key, entry in snapshot.contents.entries.items()
        if key.kind == "skill" and (item := planned.items.get(key))
        if item.is_live and item.last == item.base == entry.values
        if not (item.edits or item.removed)
    }


def _item_inserts(
    snapshot: Snapshot,
    planned: Planned,
    locked: set[Key],
    changed: list[Item],
    digests: Mapping[Key, str],
) -> Iterator[Insert]:
    """Return the items and former slugs that have changed, and the skills' digests."""
    items = {item.key: item for item in changed}
    rows = []
    for old, slug in planned.aliases.items():
        if planned.seeded or Key("skill", slug) in items:  # A run stores them all.
            found = snapshot.tables.rows.get(Key("skill", old))
            holds_slug = found is not None and found.owner is Owner.OUR_SLUG
            item = planned.items[Key("skill", slug)]
            rows.append(encoding.encode_alias(old, item, holds_slug))
    for key, digest in digests.items():
        if key in locked or snapshot.untouched.get(key.id) != digest:
            items[key] = planned.items[key]
    for key, item in items.items():
        row = encoding.encode(item)
        if key in digests:
            row["entry_digest"] = digests[key]
            row["row_fingerprint"] = snapshot.fingerprints.get(key)
        rows.append(row)
    return own_tables.item_inserts(planned.plan.tenant, rows)
