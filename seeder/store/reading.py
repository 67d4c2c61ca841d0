"""Reads the rows and the stored state that a plan is made from."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from seeder.package.model import Package
from seeder.package.paths import PackagePath
from seeder.planning.bases import settings_of
from seeder.planning.items import PROFILE_FIELDS, Item, Key, State, Tenant
from seeder.planning.plan import Notice
from seeder.planning.recording import record_edits
from seeder.planning.rows import RESERVED_AGENT_IDS, Link, Row, Tables
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Mode, Transaction
from seeder.store import encoding, ownership, watch
from seeder.store.encoding import Stored
from seeder.store.foreign_keys import references
from seeder.text import quoted

_SQL = Statements(__file__, "reading")


@dataclass(frozen=True)
class Snapshot:
    """What the planner needs, and what is needed to write its plan."""

    tables: Tables
    state: State
    # The items that are stored in the present format, and under the present id.
    stored_items: Mapping[Key, Item]
    watched: Collection[Key]
    # These are taken before the rows are read, so they cannot be newer than the rows.
    fingerprints: Mapping[tuple[str, str], int]
    tables_with_triggers: Collection[str]
    # By table and column: the column's name quoted for SQL, and its type.
    columns: Mapping[str, Mapping[str, tuple[str, str]]]

    @cached_property
    def items(self) -> Mapping[Key, Item]:
        """The tenant's items, with the edits that no run has seen yet."""
        return record_edits(self.state, self.tables)


def read_tenant(
    transaction: Transaction, tenant: str, slugs: list[str] | None = None
) -> Snapshot:
    """Read all that a tenant has seeded. With `slugs`, read only those skills."""
    package = Package(tenant, checksum="")
    snapshot = read_snapshot(transaction, package, only=slugs)
    if all(Key("skill", slug) in snapshot.state.items for slug in slugs or ()):
        return snapshot
    # The slug is unknown. All the others are read, so that one can be suggested.
    return read_snapshot(transaction, package, also=slugs or ())


def read_snapshot(
    transaction: Transaction,
    package: Package,
    only: list[str] | None = None,
    also: Iterable[str] = (),
) -> Snapshot:
    """Read the rows that the package's tenant owns, and those that the package wants.

    With `only`, no other skills are read. The slugs in `also` are read in any case.
    """
    ids = [package.tenant, *package.former_ids]
    survey = _survey(transaction, package, whole=only is None)
    state = _tenant_state(ids, package, survey)
    older_seeder_ran = any(map(encoding.older_seeder_ran, survey["tenants"]))
    if older_seeder_ran:
        only = None  # Every item is converted again, and all at once.

    is_known = transaction.migrated and (survey["tenants"] or survey["agents"])
    stored = _stored_items(transaction, ids, only) if is_known else []
    aliases = encoding.read_aliases(stored)
    items, outdated = _decode(transaction, ids, stored, aliases, older_seeder_ran)
    state = state._replace(items=items, aliases=aliases)

    watched = _keys_to_watch(package, state, survey)
    if only is not None:
        slugs = {*only, *(old for old in aliases if aliases[old] in only)}
        watched = {key for key in watched if key.kind != "skill" or key.id in slugs}
    watched.update(Key("skill", slug) for slug in [*also, *(only or ())])
    will_write = transaction.mode is Mode.WRITE
    fingerprints = watch.fingerprints(transaction, watched) if will_write else {}

    tables = Tables()
    if fingerprints or not will_write:  # A first seed finds no row, and reads none.
        tables = read_tables(transaction, ids, watched | _linked_agents(items.values()))
    tables = _with_rows_under_present_slugs(tables, state)
    has_other_checksum = any(
        tenant.checksum not in (None, tables.packages.get(id, {}).get("checksum"))
        for id, tenant in state.tenants.items()
    )
    may_go = [
        row.id
        for key, row in tables.rows.items()
        if key.kind == "skill" and not row.has_owner
        if key.id not in package.skills or key not in items or items[key].is_disabled
    ]
    return Snapshot(
        tables=replace(tables, references=references(transaction, may_go)),
        state=state._replace(is_out_of_sync=older_seeder_ran or has_other_checksum),
        stored_items={key: items[key] for key in items.keys() - outdated},
        watched=watched,
        fingerprints=fingerprints,
        tables_with_triggers=survey["tables_with_triggers"],
        columns=survey["columns"],
    )


def _survey(transaction: Transaction, package: Package, whole: bool) -> dict[str, Any]:
    (survey,) = transaction.dicts(
        ownership.with_own_tables(_SQL["survey"], transaction.migrated),
        tenant=package.tenant,
        tenants=[package.tenant, *package.former_ids],
        path=package.path,
        lacks_brand=package.presence.lacks_brand,
        tables=sorted(transaction.tables - {"mcp_tools"}),
        size=len(package.skills) + len(package.agents) + len(package.channels),
        whole=whole,
    )
    transaction.require_every_row(survey["secured_tables"])
    return survey


def _tenant_state(ids: list[str], package: Package, survey: Mapping[str, Any]) -> State:
    tenants = {row["tenant"]: _tenant(row) for row in survey["tenants"]}
    state = State(ids, tenants)
    present = state.last_seeded.checksum
    checksums = survey["checksums"]
    earlier = checksums[: checksums.index(present)] if present in checksums else []
    from_folder = survey["last_from_folder"] or {}
    had_brand = "brand.yaml" in from_folder.get("patch_files", ())
    removal = None if present else survey["removal"]
    return state._replace(
        removal=_tenant(removal) if removal else None,
        is_rollback=package.checksum in earlier,
        had_own_brand=had_brand and from_folder["tenant"] not in ids,
    )


def _tenant(row: Mapping[str, Any]) -> Tenant:
    return Tenant(
        checksum=row["checksum"],
        release=row.get("release"),
        moved_to=row.get("moved_to"),
        skills_only=row.get("skills_only", False),
        patched=frozenset(map(PackagePath.from_stored, row.get("patch_files", ()))),
        notices=tuple(map(Notice._make, row.get("notices", ()))),
    )


def _stored_items(
    transaction: Transaction, ids: list[str], only: list[str] | None
) -> list[Stored]:
    is_same_agent = ownership.same_moment(
        "extract(epoch FROM a.created_at)", "link ->> 'seeder_agent_created'"
    )
    statement = _SQL["items"].format(is_same_agent=is_same_agent)
    rows = transaction.dicts(statement, tenants=ids, whole=only is None, slugs=only)
    return [row["stored"] | {"saved": row["saved"]} for row in rows]


def _decode(
    transaction: Transaction,
    ids: list[str],
    stored: list[Stored],
    aliases: Mapping[str, str],
    older_seeder_ran: bool,
) -> tuple[dict[Key, Item], set[Key]]:
    """Return the items, and the keys of those that have to be stored anew."""
    rows = [row for row in stored if not encoding.is_alias(row)]
    # If two tenants that are merged both have an item, the last of this order counts.
    rows.sort(key=encoding.precedence)
    by_key = {encoding.key_of(row): row for row in rows}
    items = {}
    for key, row in by_key.items():
        if encoding.is_current(row) and not older_seeder_ran:
            items[key] = encoding.decode(row)
    older = by_key.keys() - items.keys()
    if older:
        from seeder.store.older_formats import convert  # It is needed only once.

        names = array(map(encoding.history_name, older))
        history = transaction.dicts(_SQL["history"], tenants=ids, slugs=names)
        rows = [by_key[key] for key in older]
        items |= convert(rows, stored, history, aliases, older_seeder_ran)
    moving = {key for key, row in by_key.items() if row["tenant"] != ids[0]}
    return items, older | moving


def _keys_to_watch(
    package: Package, state: State, survey: Mapping[str, Any]
) -> set[Key]:
    slugs = [*package.skills, *state.aliases, *survey["granted_slugs"]]
    slugs += [slug for skill in package.skills.values() for slug in skill.former_slugs]
    agents = [*package.agents, *package.left_out, *survey["agents"]]
    if not package.skills_only:
        agents += RESERVED_AGENT_IDS
    return {
        *state.items,
        *(Key("tenant", id) for id in state.ids),
        *(Key("skill", slug) for slug in slugs),
        *(Key("agent", id) for id in agents),
        *(Key("channel", id) for id in [*package.channels, *survey["channels"]]),
    }


def _linked_agents(items: Iterable[Item]) -> set[Key]:
    """A grant or member that is missing was revoked only if its agent still exists."""
    agents: set[str] = set()
    for item in items:
        agents.update(item.last.get("grants", ()), item.last.get("agents", ()))
        agents.update(item.added.get("agents", ()))
    return {Key("agent", id) for id in agents}


def read_tables(
    transaction: Transaction, ids: list[str], keys: Iterable[Key]
) -> Tables:
    """Read the rows under these keys, for the tenant that has the ids `ids`."""
    statement = _SQL["rows"].format(
        claim=ownership.claim(),
        is_same_row=ownership.same_moment("o.created", "claim.row_created"),
    )
    statement = ownership.with_own_tables(statement, transaction.migrated)
    parameters = {**watch.watched(keys), "tenants": array(ids)}
    rows, packages, leftovers, reserved = {}, {}, {}, {}
    for found in transaction.column(statement, **parameters):
        kind, id = found["kind"], found["id"]
        links = sorted(found.get("links") or ())
        found["links"] = {link[0]: Link(id, *link) for link in links}
        if kind == "tenant":
            packages[id] = found["values"]
        elif kind == "reserved":
            reserved[id] = f"the tenant {quoted(found['tenant'])} has disabled it"
        elif found["values"] is None:
            leftovers[id] = found["links"]
        else:
            rows[Key(kind, id)] = _row(found, ids)
        if found.get("row_id") not in (None, id):
            reserved[found["row_id"]] = f"the skill {quoted(id)} has it as its id"
    return Tables(rows, packages, leftovers, reserved)


def _row(found: dict[str, Any], ids: list[str]) -> Row:
    values = found["values"]
    if found["kind"] == "skill":
        values["tools"].sort()
        values["grants"] = list(found["links"])
    elif found["kind"] == "channel":
        values["agents"] = list(found["links"])
    else:
        values.update(settings_of(values))
        for name in () if found["has_profile"] else PROFILE_FIELDS:
            del values[name]
    return Row(**found, is_ours=found["tenant"] in ids)


def _with_rows_under_present_slugs(tables: Tables, state: State) -> Tables:
    """If a dump has restored a row under a former slug, file it under the present."""
    found = {
        slug: old
        for old, slug in state.aliases.items()
        if tables.our_row(Key("skill", old))
        if Key("skill", slug) not in tables.rows and slug not in tables.reserved
    }
    return tables.renamed({old: slug for slug, old in found.items()})
