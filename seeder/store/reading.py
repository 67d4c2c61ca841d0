"""Reads the rows and the stored state that a plan is made from."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from seeder.package.paths import PackagePath
from seeder.planning.contents import (
    Contents,
    Removal,
    State,
    Tenant,
    settings_of,
    stored_contents,
)
from seeder.planning.draft import Draft
from seeder.planning.items import PROFILE_FIELDS, PROSE, Item, Key, Link
from seeder.planning.planner import Options, Planned, make_plan
from seeder.planning.recording import record_edits
from seeder.planning.rows import RESERVED_AGENT_IDS, Owner, Row, Tables
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Mode, Transaction
from seeder.store import encoding, watch
from seeder.store.encoding import Stored
from seeder.store.foreign_keys import references
from seeder.store.lookup import ids_of
from seeder.store.ownership import OWNERSHIP, in_stored_format
from seeder.text import quoted

_SQL = Statements(__file__, "reading", OWNERSHIP)

# Characters of edits and their bases. Most machines merge ten times as many or more.
_MERGED_PER_SECOND = 50_000


class Survey(NamedTuple):
    """What one query finds out about a tenant, before any of its items is read."""

    tenants: list[Stored]  # its rows of `seeder_tenants`
    checksums: list[str]
    removal: Stored | None  # the row of `seeder_runs` that marks it as removed
    last_from_folder: Stored | None  # the tenant that the package's folder seeded last
    is_only_tenant: bool
    agents: list[str]
    channels: list[str]
    slugs: list[str]  # those that it has stored, and those that its package has granted
    aliases: dict[str, str] | None
    secured_tables: list[str]  # by row-level security
    tables_with_triggers: list[str]
    # By table and column: the column's name quoted for SQL, and its type.
    columns: Mapping[str, Mapping[str, tuple[str, str]]]


@dataclass(frozen=True, eq=False, repr=False)
class Snapshot:
    """What the planner needs, and what is needed to write its plan.

    The skills that need no planning are in neither `contents`, `tables` nor `state`.
    """

    contents: Contents
    tables: Tables
    state: State
    survey: Survey
    # The items that are stored in the present format, and under the present id.
    stored_items: Mapping[Key, Item]
    watched: Collection[Key]
    # These are taken before the rows are read, so they cannot be newer than the rows.
    fingerprints: Mapping[tuple[str, str], int]
    untouched: Mapping[str, str]  # see `watch.measure`

    def plan(self, options: Options) -> Planned:
        """Return what a run would do. Every command gets its plan from here."""
        return make_plan(self.contents, self.tables, self.state, options)

    @cached_property
    def drafts(self) -> dict[Key, Draft]:
        """The tenant's items, with the edits that no run has seen yet."""
        return record_edits(self.state, self.tables)

    @cached_property
    def items(self) -> dict[Key, Item]:
        return {key: draft.recorded for key, draft in self.drafts.items()}


def read_tenant(
    transaction: Transaction, tenant: str, slugs: list[str] | None = None
) -> Snapshot:
    """Read a tenant, and take its last package as the contents.

    With `slugs`, no other skills are read.
    """
    former_ids = ids_of(transaction, tenant)[1:]
    contents = Contents(tenant, former_ids=former_ids)
    snapshot = read_snapshot(transaction, contents, slugs or (), whole=slugs is None)
    if any(Key("skill", slug) not in snapshot.state.items for slug in slugs or ()):
        # The slug is unknown. All the others are read, so that one can be suggested.
        snapshot = read_snapshot(transaction, contents, slugs or ())
    path = snapshot.tables.packages.get(tenant, {}).get("path", "")
    return replace(snapshot, contents=stored_contents(snapshot.state, path))


def read_snapshot(
    transaction: Transaction,
    contents: Contents,
    slugs: Collection[str] = (),
    whole: bool = True,
) -> Snapshot:
    """Read the rows that a tenant owns, and those that `contents` want.

    The skills in `slugs` are read in any case, and without `whole` no others are.
    """
    survey = _survey(transaction, contents, whole)
    is_unconverted = any(tenant["unconverted"] for tenant in survey.tenants)
    if is_unconverted and not whole:  # All of a tenant's items are converted at once.
        return read_snapshot(transaction, contents, slugs)
    state = _tenant_state(contents, survey)
    watched = _keys_to_watch(contents, state, survey, slugs)

    will_write = transaction.mode is Mode.WRITE
    can_skip = bool(contents.entries) and state.seeded_tenants == [
        state.tenants.get(contents.tenant)
    ]
    fingerprints: dict[tuple[str, str], int] = {}
    untouched: dict[str, str] = {}
    if will_write or (can_skip and transaction.has_format_4):
        fingerprints, untouched = watch.measure(transaction, contents.tenant, watched)
    settled = _settled(contents, state, untouched if can_skip else {}, slugs)
    entries = {
        key: each for key, each in contents.entries.items() if key not in settled
    }
    wanted = watched - settled

    state, stored_items = _with_items(transaction, state, survey, wanted)
    tables = Tables()
    if fingerprints or not will_write:  # A first seed finds no row, and reads none.
        wanted |= _linked_agents(state.items.values())
        tables = read_tables(transaction, contents.ids, wanted)
    tables = tables.with_restored_rows(state.aliases, state.items)
    _allow_time_to_merge(transaction, state, tables)
    may_go = [
        row.id
        for key, row in tables.rows.items()
        if key.kind == "skill" and row.is_ours
        if key not in entries or key not in state.items or state.items[key].is_disabled
    ]
    tables = replace(
        tables,
        references=references(transaction, may_go),
        is_only_tenant=survey.is_only_tenant,
    )
    return Snapshot(
        contents=contents._replace(entries=entries),
        tables=tables,
        state=_with_signs_of_a_restore(state, survey, tables),
        survey=survey,
        stored_items=stored_items,
        watched=watched,
        fingerprints=fingerprints,
        untouched=untouched,
    )


def _allow_time_to_merge(
    transaction: Transaction, state: State, tables: Tables
) -> None:
    """A seeder is silent while it merges, and must not be taken for frozen."""
    characters = 0
    for key, row in tables.rows.items():
        base = state.items[key].base if key in state.items else {}
        for name in row.values.keys() & PROSE:
            if row.values[name] != base.get(name):
                characters += len(str(row.values[name])) + len(str(base.get(name)))
    if seconds := characters // _MERGED_PER_SECOND:
        transaction.run(_SQL["allow_more_idle_time"], seconds=seconds)


def _survey(transaction: Transaction, contents: Contents, whole: bool) -> Survey:
    transaction.require_known_format()
    (found,) = transaction.run_together(
        in_stored_format(transaction, _SQL["survey"]),
        in_stored_format(transaction, _SQL["set_limits_for_many_items"]),
        tenant=contents.tenant,
        tenants=contents.ids,
        path=contents.path,
        lacks_brand=contents.presence.lacks_brand,
        tables=sorted(transaction.tables - {"mcp_tools"}),
        size=len(contents.entries),
        whole=whole,
    )
    survey = Survey(**found)
    transaction.require_every_row(survey.secured_tables)
    return survey


def _tenant_state(contents: Contents, survey: Survey) -> State:
    """Return the state without its items."""
    tenants = {row["tenant"]: _tenant(row) for row in survey.tenants}
    state = State(contents.ids, tenants, {}, survey.aliases or {}, survey.checksums)
    if (run := survey.removal) and not state.seeded_tenants:
        is_comparable = run.get("format", 0) >= 4  # Older checksums covered a version.
        checksum = run["checksum"] if is_comparable else None
        state = state._replace(removal=Removal(checksum, run.get("release")))
    if (row := survey.last_from_folder) and row["tenant"] not in contents.ids:
        had_own_brand = PackagePath("brand.yaml") in _tenant(row).patched
        state = state._replace(had_own_brand=had_own_brand)
    return state


def _tenant(row: Stored) -> Tenant:
    if not row["unconverted"]:
        return encoding.decode_tenant(row)
    from seeder.store.older_formats import convert_tenant  # It is needed only once.

    return convert_tenant(row)


def _keys_to_watch(
    contents: Contents, state: State, survey: Survey, slugs: Collection[str]
) -> set[Key]:
    last = state.last_seeded
    entries = {**last.skipped, **contents.entries}
    all_slugs = [*slugs, *survey.slugs]
    all_slugs += [old for old, slug in state.aliases.items() if slug in slugs]
    all_slugs += [slug for entry in entries.values() for slug in entry.former_slugs]
    agents = [*contents.left_out, *last.left_out, *survey.agents, *RESERVED_AGENT_IDS]
    return {
        *entries,
        *(Key("tenant", id) for id in state.ids),
        *(Key("skill", slug) for slug in all_slugs),
        *(Key("agent", id) for id in agents),
        *(Key("channel", id) for id in survey.channels),
    }


def _settled(
    contents: Contents,
    state: State,
    untouched: Mapping[str, str],
    slugs: Collection[str],
) -> set[Key]:
    """Return the skills whose entry and rows have not changed, and that have no edits.

    The planner would find nothing to do for them, so they are not read. Those in
    `slugs`, and those that take part in a rename, always are.
    """
    needed = {*slugs, *state.aliases.values()}
    for key, entry in contents.entries.items():
        if entry.former_slugs:
            needed.update([key.id, *entry.former_slugs])
    return {
        key
        for key, entry in contents.entries.items()
        if key.kind == "skill" and key.id in untouched and key.id not in needed
        if untouched[key.id] == encoding.entry_digest(entry)
    }


def _with_items(
    transaction: Transaction, state: State, survey: Survey, keys: Collection[Key]
) -> tuple[State, dict[Key, Item]]:
    """Return the state with its items, and those of them that need no storing anew."""
    if not (transaction.migrated and (survey.tenants or survey.agents)):
        return state, {}
    statement = in_stored_format(transaction, _SQL["items"])
    slugs = array(key.id for key in keys if key.kind == "skill")
    rows = transaction.dicts(statement, tenants=list(state.ids), slugs=slugs)

    found = [
        (row["tenant"], encoding.decode(row)) for row in rows if not _is_older(row)
    ]
    stored = {item.key: item for tenant, item in found if tenant == state.tenant}
    items = [item for _, item in found]
    if older := list(filter(_is_older, rows)):
        from seeder.store.older_formats import convert

        state, converted = convert(transaction, state, survey.tenants, older)
        items += converted
    # If two tenants that are merged both have an item, the last of this order counts.
    items.sort(key=lambda item: (item.is_disabled, item.is_live, item.created or ""))
    return state._replace(items={item.key: item for item in items}), stored


def _is_older(row: Stored) -> bool:
    """A state of format 4 without any of these keys is also one of format 5."""
    keys = {"edits", "once_shipped", "once_edited"}
    return not row["state"] or not keys.isdisjoint(row["state"])


def _linked_agents(items: Iterable[Item]) -> set[Key]:
    """A grant or member that is missing was revoked only if its agent still exists."""
    agents: set[str] = set()
    for item in items:
        agents.update(item.last.get("grants", ()), item.last.get("agents", ()))
        agents.update(item.added.get("agents", ()))
    return {Key("agent", id) for id in agents}


def _with_signs_of_a_restore(state: State, survey: Survey, tables: Tables) -> State:
    """Compare the tenant's rows of `deployment_packages` with how they were left."""
    for tenant in [row for row in survey.tenants if row["checksum"]]:
        package = tables.packages.get(tenant["tenant"], {})
        if package.get("checksum") != tenant["checksum"]:
            state = state._replace(is_out_of_sync=True)
        if tenant["package_xmin"] not in (None, package.get("xmin")):
            state = state._replace(may_be_restored=True)
    return state


def read_tables(
    transaction: Transaction, ids: list[str], keys: Iterable[Key]
) -> Tables:
    """Read the rows under these keys, for the tenant that has the ids `ids`."""
    statement = in_stored_format(transaction, _SQL["rows"])
    parameters = {**watch.watched(keys), "tenants": array(ids)}
    rows, packages, leftovers, reserved = {}, {}, {}, {}
    for found in transaction.column(statement, **parameters):
        kind, id = found["kind"], found["id"]
        links = sorted(found.get("links") or ())
        found["links"] = {link[0]: Link(id, *link) for link in links}
        if kind == "tenant":
            packages[id] = found["values"]
        elif kind == "reserved":
            reserved[id] = f"the tenant {quoted(found['tenant'])} holds it"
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
        return Row(owner=Owner(found.pop("owner")), **found)
    if found["kind"] == "channel":
        values["agents"] = list(found["links"])
    else:
        values.update(settings_of(values))
        if not found["has_profile"]:
            for name in PROFILE_FIELDS:
                del values[name]
    if found["tenant"] in ids:
        return Row(**found)
    return Row(owner=Owner.OTHER_TENANT if found["tenant"] else Owner.PERSON, **found)
