"""`seeder status`: how a tenant stands, and whether all that it ships is in effect."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from seeder.errors import DatabaseError
from seeder.operations.history import SQL, attribution
from seeder.planning.items import Key
from seeder.planning.notices import what_it_lacks
from seeder.planning.plan import Notice, Plan
from seeder.planning.planner import plan_without_package, refuse_ids_in_use
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import listed_skill
from seeder.store.ownership import claim
from seeder.store.reading import Snapshot, read_tenant
from seeder.store.watch import is_as_left

Document = dict[str, Any]

_NOTICES = ("skipped", "kept", "left_out", "revoked")
_STATUSES = ("edited", "taken_over", "missing", "disabled", "retired")


def status(transaction: Transaction, tenant: str) -> Document:
    """Return the document for one tenant. Under "lacking" it has items, by slug."""
    snapshot = read_tenant(transaction, tenant)
    seeded = snapshot.state.last_seeded
    items = snapshot.items
    skills = [
        listed_skill(items[key], snapshot.tables)
        for key in sorted(items)
        if key.kind == "skill"
    ]
    notices, problems = _check(snapshot)
    health = _health(["nothing is seeded yet"], has_moved=False)
    runs, unclaimed = [], []
    if seeded.checksum:
        (row,) = transaction.dicts(SQL["tenants"], tenant=tenant)
        health = _health(problems, has_moved=not _is_as_left(transaction, row))
        runs = transaction.dicts(SQL["runs"], tenant=tenant)
    if transaction.migrated:
        unclaimed = transaction.column(SQL["unclaimed"].format(claim=claim()))

    document = health | {
        "tenant": tenant or None,
        "checksum": seeded.checksum,
        "release": seeded.release,
        "skills": sum(each.skill is not None for each in skills),
        "runs": [_describe_run(run) for run in runs],
        "unclaimed": sorted(unclaimed),
        "lacking": {item.id: item for item in items.values() if what_it_lacks(item)},
    }
    for what in _NOTICES:
        document[what] = [_describe(each) for each in notices if each.what == what]
    for what in _STATUSES:
        document[what] = [each.slug for each in skills if each.status == what]
    edits = [each for each in notices if each.what == "edited" and each.kind != "skill"]
    return document | {"other_edits": [_describe(each) for each in edits]}


def overview(transaction: Transaction) -> Document:
    """Return a line for each tenant. Only those in doubt are read in full."""
    tenants = []
    for row in transaction.dicts(SQL["tenants"], tenant=None):
        has_moved = not _is_as_left(transaction, row)
        problems: list[str] = []
        if has_moved or any(Notice(*each).what == "skipped" for each in row["notices"]):
            _, problems = _check(read_tenant(transaction, row["tenant"]))
        line = {name: row[name] for name in ("tenant", "checksum", "skills", "at")}
        tenants.append(
            line | attribution(row["run"] or {}) | _health(problems, has_moved)
        )
    tenants.sort(key=lambda line: line["tenant"])
    return {"healthy": all(line["healthy"] for line in tenants), "tenants": tenants}


def _is_as_left(transaction: Transaction, tenant: Mapping[str, Any]) -> bool:
    return tenant["fingerprint"] is not None and is_as_left(transaction, tenant)


def _health(problems: list[str], has_moved: bool) -> Document:
    return {"healthy": not problems, "moved": has_moved, "problems": problems}


def _check(snapshot: Snapshot) -> tuple[list[Notice], list[str]]:
    """Ask the planner what another run of the last package would report and repair."""
    try:
        plan = plan_again(snapshot)
    except DatabaseError as refusal:
        problem = f"a run would be refused: {refusal}"
        return list(snapshot.state.last_seeded.notices), [problem]
    problems = [
        f"skill {notice.id} is skipped: {notice.reason}"
        for notice in plan.skipped
        if not _is_complete_administrators_skill(plan, notice.id)
    ]
    problems += [
        f"a run would {each.action} the {each.kind} {each.id}" for each in plan.changes
    ]
    return list(plan.notices), problems


def plan_again(snapshot: Snapshot) -> Plan:
    """Return what another run of the last package would do, as far as is stored."""
    last = snapshot.state.last_seeded
    chosen = [
        item
        for item in snapshot.items.values()
        if item.kind == "skill" or (item.is_shipped and not last.skills_only)
    ]
    if not last.skills_only:
        agents = [item.id for item in chosen if item.kind == "agent"]
        channels = [item.id for item in chosen if item.kind == "channel"]
        refuse_ids_in_use(snapshot.tables, agents, channels)
        left_out = [notice.id for notice in last.notices if notice.what == "left_out"]
        for id in snapshot.tables.our_agents.intersection(left_out):
            item = snapshot.items[Key("agent", id)]
            chosen.append(item._replace(hidden_by=item.hidden_by or "package"))
    plan = plan_without_package(snapshot.tables, snapshot.state, snapshot.items, chosen)

    # Only the package could tell why it lacks an item, or which new skill was skipped.
    notices = [notice for notice in plan.notices if notice.what != "kept"]
    notices += [
        notice
        for notice in last.notices
        if notice.what in ("kept", "left_out")
        or (notice.what == "skipped" and Key("skill", notice.id) not in plan.items)
    ]
    return replace(plan, notices=tuple(sorted(notices)))


def _is_complete_administrators_skill(plan: Plan, slug: str) -> bool:
    item = plan.items.get(Key("skill", slug))
    return bool(item and item.administrators_text and not what_it_lacks(item))


def _describe_run(run: Document) -> Document:
    columns = {name: run[name] for name in ("at", "outcome", "checksum", "counts")}
    return columns | attribution(run)


def _describe(notice: Notice) -> Document:
    return {"kind": notice.kind, "id": notice.id, "reason": notice.reason}
