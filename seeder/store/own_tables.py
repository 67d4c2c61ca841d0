"""Writes the seeder's own tables: items, history, bundled files, runs and tenants."""

import socket
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from seeder import __version__
from seeder.package.model import Package
from seeder.planning.items import Item, Key, Tenant
from seeder.planning.plan import Plan
from seeder.planning.recording import SAVED_FIELDS
from seeder.planning.rows import Row
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Transaction
from seeder.store import encoding, watch
from seeder.store.encoding import history_name, to_json
from seeder.store.foreign_keys import Dependents
from seeder.store.lookup import ids_of
from seeder.store.reading import Snapshot
from seeder.store.writer import run_counted, wrong_count
from seeder.text import storable

_SQL = Statements(__file__, "own_tables")

_BATCH_BYTES = 8 * 2**20  # of bundled files, held in memory at once


class Label(NamedTuple):
    """What is recorded with a run or a command, beside the role and the host."""

    release: int | None = None
    revision: str | None = None
    reason: str | None = None


def save_history(
    transaction: Transaction, plan: Plan, dependents: Dependents, checksum: str | None
) -> None:
    """Write the new entries. This comes first, while the removed rows still exist."""
    removed = {
        change.id: change.before.id
        for change in plan.changes
        if isinstance(change.before, Row) and change.action in ("retire", "disable")
    }
    rows = []
    for key, item in plan.items.items():
        for entry in item.history:
            row: dict[str, Any] = {"slug": history_name(key), "version": entry.number}
            row["reason"] = entry.reason
            if entry.former_slug:
                row["fields"] = {"former_slug": entry.former_slug}
            elif key.kind != "skill":
                row["fields"] = entry.values
            elif entry.values:
                row |= {name: entry.values[name] for name in (*SAVED_FIELDS, "extras")}
            if entry.withdrawn and key.kind == "skill":
                row["grants"] = encoding.as_json_array(entry.withdrawn)
            if entry.reason in ("retired", "disabled"):
                row["removed_row"] = removed.get(key.id)
            rows.append(row)
    for (key, table), contents in dependents.items():
        version = plan.items[key].version if key in plan.items else 0
        row = {"slug": history_name(key), "version": version, "reason": "unlinked"}
        row["dependents"] = f"{{{to_json(table)}:[{','.join(contents)}]}}"
        rows.append(row)
    values = {"tenant": plan.tenant, "checksum": checksum, "rows": to_json(rows)}
    run_counted(
        transaction, "seeder_history", _SQL["save_history"], len(rows), **values
    )


def save_items(
    transaction: Transaction,
    tenant: str,
    items: Collection[Item],
    aliases: Mapping[str, Item],
) -> None:
    """Store these items, and these former slugs, each with the skill that has it."""
    skills = [encoding.encode(item) for item in items if item.kind == "skill"]
    skills += [encoding.encode_alias(slug, item) for slug, item in aliases.items()]
    claims = [encoding.encode(item) for item in items if item.kind != "skill"]
    for name, rows in (("skills", skills), ("claims", claims)):
        values = {"tenant": tenant, "rows": to_json(rows)}
        run_counted(
            transaction, f"seeder_{name}", _SQL[f"save_{name}"], len(rows), **values
        )


def save_files(
    transaction: Transaction, items: Iterable[Item], blobs: Mapping[str, bytes]
) -> None:
    """Store those of the items' bundled files that the database lacks."""
    digests: set[str] = set()
    for item in items:
        digests.update(item.base.get("extras", {}).get("files", {}).values())
    digests.intersection_update(blobs)
    if not digests:
        return
    missing = transaction.column(_SQL["missing_files"], digests=array(digests))
    while missing:
        batch: dict[str, bytes] = {}
        size = 0
        while missing and size < _BATCH_BYTES:
            digest = missing.pop()
            batch[digest] = blobs[digest]
            size += len(batch[digest])
        values = {"digests": list(batch), "contents": list(batch.values())}
        run_counted(
            transaction, "seeder_blobs", _SQL["save_files"], len(batch), **values
        )


def save_run(
    transaction: Transaction, tenants: list[str], plan: Plan, outcome: str, label: Label
) -> None:
    run_counted(
        transaction,
        "seeder_runs",
        _SQL["save_run"],
        len(tenants),
        tenants=tenants,
        checksum=plan.checksum,
        outcome=outcome,
        counts=to_json(plan.counts),
        version=__version__,
        release=label.release,
        revision=label.revision and storable(label.revision),
        reason=label.reason and storable(label.reason),
        host=storable(socket.gethostname()),
    )


def create_package(transaction: Transaction, package: Package) -> str:
    """Add the tenant's row to `deployment_packages`, and return its id."""
    values = {
        "tenant": package.tenant,
        "path": package.path,
        "checksum": package.checksum,
    }
    ids = transaction.column(_SQL["create_package"], **values)
    if not ids:
        raise wrong_count("deployment_packages", written=0, expected=1)
    return str(ids[0])


def update_package(transaction: Transaction, package: Package) -> None:
    values = {
        "tenant": package.tenant,
        "path": package.path,
        "checksum": package.checksum,
    }
    run_counted(transaction, "deployment_packages", _SQL["update_package"], 1, **values)


def save_tenant(
    transaction: Transaction,
    snapshot: Snapshot,
    package: Package,
    plan: Plan,
    locked: Collection[Key],
    release: int | None,
) -> None:
    """Store what lets the next run take the shortcut."""
    last = snapshot.state.last_seeded
    if release is None and package.checksum == last.checksum:
        release = snapshot.state.highest_release
    patched = set(package.presence.patched)
    if package.skills_only:  # Such a run has not read all the files.
        patched.update(last.patched)
    references = snapshot.tables.references
    kept = [
        notice.id
        for notice in plan.notices
        if (notice.kind, notice.what) == ("skill", "kept")
    ]
    fingerprints = snapshot.fingerprints.items()
    watched = watch.watched(snapshot.watched)
    run_counted(
        transaction,
        "seeder_tenants",
        _SQL["save_tenant"].format(fingerprint=watch.fingerprint_query()),
        1,
        tenant=plan.tenant,
        checksum=plan.checksum,
        notices=to_json([notice for notice in plan.notices if notice.is_lasting]),
        referenced=to_json(
            {slug: references[slug].table for slug in kept if slug in references}
        ),
        release=release,
        skills_only=package.skills_only,
        patch_files=to_json(
            sorted(origin.to_stored().patch_file for origin in patched)
        ),
        unlocked=sum(value for key, value in fingerprints if key not in locked),
        whole=False,
        **watch.watched(locked),
        **{f"all_{name}": ids for name, ids in watched.items()},
    )


def forget_fingerprint(transaction: Transaction, tenant: str) -> None:
    """Make the next run compare every row."""
    run_counted(
        transaction, "seeder_tenants", _SQL["forget_fingerprint"], 1, tenant=tenant
    )


def move_former_tenants(
    transaction: Transaction, snapshot: Snapshot, plan: Plan
) -> None:
    """Give the tenant all that it owns under its former ids.

    Their rows in `deployment_packages` stay, as the application may be named after one.
    """
    state = snapshot.state
    moving = [change.id for change in plan.changes if change.action == "move"]
    values = {"tenants": array(moving), "tenant": plan.tenant}
    if moving:
        for table in ("agents", "channels"):
            write_where(transaction, "move_to_package", table, "of_packages", **values)
        for table in ("seeder_claims", "seeder_history", "seeder_runs"):
            write_where(transaction, "move_to_tenant", table, "of_tenants", **values)
        # These items are then stored anew, under the present id.
        write_where(transaction, "erase", "seeder_skills", "of_tenants", **values)
    # An id that was never here is marked too, or an old pod could still seed under it.
    former = [
        id for id in state.ids[1:] if not state.tenants.get(id, Tenant()).moved_to
    ]
    run_counted(
        transaction,
        "seeder_tenants",
        _SQL["mark_as_moved"],
        len(former),
        former=former,
        tenant=plan.tenant,
    )


def rename_history_and_usage(transaction: Transaction, plan: Plan) -> None:
    new_slugs = {each.slug: each.id for each in plan.changes if each.action == "rename"}
    if not new_slugs:
        return
    # Usage is stored under the id that the tenant had at the time.
    tenants = array(ids_of(transaction, plan.tenant))
    values = {
        "tenants": tenants,
        "slugs": array(new_slugs),
        "new_slugs": to_json(new_slugs),
    }
    write_where(transaction, "rename_history", "seeder_history", "of_slugs", **values)
    write_where(transaction, "rename_usage", "seeder_usage", "of_slugs", **values)
    # Old runs of a model are forgotten at any time, so no count is certain here.
    transaction.run(_SQL["rename_usage_runs"], **values)


def count_where(
    transaction: Transaction, table: str, condition: str, **values: str
) -> int:
    """Count the rows that meet one of the conditions in `own_tables.sql`."""
    statement = _SQL["count"].format(table=table, condition=_SQL[condition])
    (count,) = transaction.column(statement, **values)
    return int(count)


def write_where(
    transaction: Transaction, action: str, table: str, condition: str, **values: str
) -> int:
    """Run the statement `action` on all those rows, and return how many there were."""
    count = count_where(transaction, table, condition, **values)
    statement = _SQL[action].format(table=table, condition=_SQL[condition])
    run_counted(transaction, table, statement, count, **values)
    return count
