"""Writes the seeder's own tables: items, history, bundled files, runs and tenants."""

import socket
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from seeder import __version__
from seeder.package.model import Package
from seeder.planning.contents import State, Tenant
from seeder.planning.items import DETAILS, TEXT_FIELDS, Item, Key, Version
from seeder.planning.plan import Plan
from seeder.planning.planner import Planned
from seeder.planning.rows import Row
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import FORMAT, Transaction
from seeder.store import encoding, watch
from seeder.store.encoding import history_name, to_json
from seeder.store.foreign_keys import Dependents
from seeder.store.lookup import ids_of
from seeder.store.reading import Snapshot
from seeder.store.writer import check_count, run_counted
from seeder.text import storable

_SQL = Statements(__file__, "own_tables", watch.WATCH)

_BATCH_BYTES = 8 * 2**20  # of bundled files, held in memory at once


class Label(NamedTuple):
    """What is recorded with a run or a command, beside the role and the host."""

    release: int | None = None
    revision: str | None = None
    reason: str | None = None


class Insert(NamedTuple):
    """A statement that must write `rows` rows of `table`, and its parameters."""

    table: str
    statement: str
    rows: int
    values: Mapping[str, Any]


def save(
    transaction: Transaction, *inserts: Insert, locked: Iterable[Key] = ()
) -> None:
    """Run the inserts as one statement, and check that each wrote its rows.

    None of them sees the rows of another. Skills and the tenant get the present
    fingerprints of the `locked` rows, which a run may have changed.
    """
    needed = [insert for insert in inserts if insert.rows]
    if not needed:
        return
    parts, counts = [], []
    values: dict[str, Any] = {"whole": False, **watch.watched(locked)}
    for insert in needed:
        # Each keeps its own parameters: %(rows)s becomes %(into_seeder_skills.rows)s.
        name = f"into_{insert.table}"
        values |= {f"{name}.{key}": value for key, value in insert.values.items()}
        statement = insert.statement.replace("%(", f"%({name}.").rstrip(";\n")
        parts.append(f"{name} AS ({statement} RETURNING 1)")
        counts.append(f"(SELECT count(*) FROM {name})")
    statement = _SQL["save_with_lz4"].format(
        inserts=", ".join(parts), counts=", ".join(counts)
    )
    (result,) = transaction.dicts(statement, **values)
    for insert, written in zip(needed, result["counts"], strict=True):
        check_count(insert.table, written, insert.rows)


def history_insert(
    planned: Planned,
    keys: Iterable[Key],
    dependents: Dependents,
    checksum: str | None,
) -> Insert:
    """Return these items' new versions, and the rows that other tables lose with them.

    The entry of a skill that was created or is about to be removed gets its text from
    the row, so it must be saved while that row exists.
    """
    plan = planned.plan
    in_use = {
        each.id: each.before.id
        for each in plan.changes
        if each.kind == "skill" and isinstance(each.before, Row)
    }
    rows = [
        _entry(key, entry, in_use.get(key.id, key.id))
        for key in keys
        for entry in planned.versions[key]
    ]
    for (key, table), contents in dependents.items():
        version = planned.items[key].version if key in planned.items else 0
        row = {"slug": history_name(key), "version": version, "reason": "unlinked"}
        rows.append(
            row | {"dependents": f"{{{to_json(table)}:[{','.join(contents)}]}}"}
        )
    values = {"tenant": plan.tenant, "checksum": checksum, "rows": to_json(rows)}
    return Insert("seeder_history", _SQL["save_history"], len(rows), values)


def _entry(key: Key, entry: Version, slug_in_use: str) -> dict[str, Any]:
    row = {"slug": history_name(key), "version": entry.number, "reason": entry.reason}
    details = {name: value for name in DETAILS if (value := getattr(entry, name))}
    if key.kind != "skill":
        return row | {"fields": {**(entry.values or {}), **details}}
    row["fields"] = details or None
    if entry.withdrawn:
        row["grants"] = f"[{','.join(link.content for link in entry.withdrawn)}]"
    if entry.values is None:
        return row
    row |= {"tools": entry.values["tools"], "extras": entry.values["extras"]}
    if entry.reason in ("created", "retired", "disabled"):
        return row | {"row_slug": slug_in_use}
    return row | {"text": [entry.values[name] for name in TEXT_FIELDS["skill"]]}


def item_inserts(tenant: str, rows: Iterable[dict[str, Any]]) -> Iterator[Insert]:
    """Yield the inserts of encoded items."""
    by_table = defaultdict(list)
    for row in rows:
        by_table["skills" if "slug" in row else "claims"].append(row)
    for name, its_rows in by_table.items():
        # psycopg sends bytes as they are, but would hold a text in memory twice.
        states = [
            row.pop("state").encode() if "state" in row else None for row in its_rows
        ]
        values = {"tenant": tenant, "states": states, "rows": to_json(its_rows)}
        yield Insert(f"seeder_{name}", _SQL[f"save_{name}"], len(its_rows), values)


def save_files(
    transaction: Transaction, items: Iterable[Item], blobs: Mapping[str, bytes]
) -> None:
    """Store those of the items' bundled files that the database lacks."""
    files = [item.base.get("extras", {}).get("files", {}) for item in items]
    digests = {digest for each in files for digest in each.values() if digest in blobs}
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
        save(
            transaction, Insert("seeder_blobs", _SQL["save_files"], len(batch), values)
        )


def run_insert(tenants: list[str], plan: Plan, outcome: str, label: Label) -> Insert:
    """Return the record of a run or a command, under each of these ids."""
    values = {
        "tenants": tenants,
        "checksum": plan.checksum,
        "outcome": outcome,
        "counts": to_json(plan.counts),
        "version": __version__,
        "format": FORMAT,
        "release": label.release,
        "revision": label.revision and storable(label.revision),
        "reason": label.reason and storable(label.reason),
        "host": storable(socket.gethostname()),
    }
    return Insert("seeder_runs", _SQL["save_run"], len(tenants), values)


def save_package(
    transaction: Transaction, package: Package, plan: Plan, is_new: bool
) -> str:
    """Write the tenant's row in `deployment_packages`. Returns a new row's id."""
    statement = _SQL["create_package" if is_new else "update_package"]
    values = {
        "tenant": package.tenant,
        "path": package.path,
        "checksum": package.checksum,
        "is_unchanged": plan.outcome == "unchanged",
    }
    cursor = run_counted(transaction, "deployment_packages", statement, 1, **values)
    return str(cursor.fetchall()[0][0]) if cursor and is_new else ""


def tenant_insert(
    snapshot: Snapshot, planned: Planned, locked: Collection[Key]
) -> Insert:
    """Return how the tenant was seeded, and what the next run's shortcut needs."""
    assert planned.seeded
    plan = planned.plan
    references = snapshot.tables.references
    referenced = {
        notice.id: references[notice.id].table
        for notice in plan.notices
        if (notice.kind, notice.what) == ("skill", "kept") and notice.id in references
        if not planned.items[Key("skill", notice.id)].is_wanted
    }
    fingerprints = snapshot.fingerprints.items()
    values = {
        "tenant": plan.tenant,
        "checksum": plan.checksum,
        "version": __version__,
        "release": planned.seeded.release,
        "state": encoding.encode_tenant(planned.seeded),
        "notices": to_json([notice for notice in plan.notices if notice.is_lasting]),
        "referenced": to_json(referenced),
        "unlocked": sum(value for key, value in fingerprints if key not in locked),
        **watch.watched(snapshot.watched),
    }
    return Insert("seeder_tenants", _SQL["save_tenant"], 1, values)


def forget_fingerprint(transaction: Transaction, state: State) -> None:
    """Make the next run compare the rows."""
    values = {
        "tenant": state.tenant,
        "state": encoding.encode_tenant(state.last_seeded),
    }
    run_counted(transaction, "seeder_tenants", _SQL["forget_fingerprint"], 1, **values)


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
