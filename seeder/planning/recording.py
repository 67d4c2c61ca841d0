"""Step 1: a change that the seeder did not make is a person's, and is stored."""

from collections.abc import Collection

from seeder.planning.contents import State
from seeder.planning.draft import Draft, new_draft
from seeder.planning.edits import with_found_edit
from seeder.planning.items import (
    CATALOGUE,
    SAVED_FIELDS,
    SETS,
    TEXT_FIELDS,
    Item,
    Key,
    Values,
    is_same,
    updated,
)
from seeder.planning.rows import Row, Tables

_RESET = "a restore or another program has changed its {}, which is not kept as an edit"


def record_edits(state: State, tables: Tables) -> dict[Key, Draft]:
    """Return every tracked item, with what people have done to its row stored in it."""
    items = dict(state.items)
    for key, row in tables.rows.items():
        if row.is_ours and row.kind != "skill":
            items.setdefault(key, Item(*key))
    return {key: _record(item, tables, state) for key, item in items.items()}


def _record(item: Item, tables: Tables, state: State) -> Draft:
    row = tables.our_row(item.key)
    if row is None:
        return new_draft(_after_deletion(item, tables, state) if item.is_live else item)
    # A time dates a change only if it is new, and has not come back with a restore.
    is_dated = not (state.is_out_of_sync or state.may_be_restored)
    made_at = row.saved_at if is_dated and row.saved_at != item.saved_at else None
    item = _with_hiding(item, row, state)._replace(
        created=row.created, saved_at=row.saved_at
    )
    if not item.is_disabled:
        item = _with_origin(item, row.origin, state.is_out_of_sync)
    draft = new_draft(item)
    # The tables have no column for a skill's extras, and an agent may lack its profile.
    found = {**item.last, **row.values}
    if not item.base or found == item.last:
        return draft
    if not item.is_disabled:  # If it is, another program has put back a row that goes.
        draft = record_changes(draft, item.last, row, tables, state.is_out_of_sync)
    draft = with_found_grants(draft, row, is_dated)
    reason = "edited" if item.is_live else "adopted"
    draft = draft.with_values(found, reason, made_at=made_at)
    return draft._replace(recorded=draft.item)


def with_found_grants(draft: Draft, row: Row, is_dated: bool = False) -> Draft:
    """Add history entries for the grants that have come or gone in the application."""
    # A skill that is new to the seeder has no earlier grants to compare with.
    before = draft.item.last.get("grants", row.links)
    for agent, link in row.links.items():
        if agent not in before:
            made_at = link.created if is_dated else None
            draft = draft.with_entry(
                "granted", given=[agent], granted_by=link.granted_by, made_at=made_at
            )
    revoked = [agent for agent in before if agent not in row.links]
    return draft.with_entry("revoked", taken=revoked) if revoked else draft


def _after_deletion(item: Item, tables: Tables, state: State) -> Item:
    """A row that a person deleted returns without its edits and its deleted members."""
    members = item.added.get("agents", ())
    staying = [agent for agent in members if not _was_deleted(agent, tables)]
    item = item._replace(added=updated(item.added, "agents", staying))
    if state.is_out_of_sync:
        return item
    return item._replace(edits={}, origin=CATALOGUE, hidden_by=None)


def _with_hiding(item: Item, row: Row, state: State) -> Item:
    """Store who has hidden an agent. Only a person can undo what a person has done."""
    if not row.is_hidden:
        is_restored = state.is_out_of_sync or state.may_be_restored
        stays_hidden = item.hidden_by == "person" and is_restored
        return item if stays_hidden else item._replace(hidden_by=None)
    # The application's own sync hides a remote agent while its endpoint is blank.
    may_be_synced = state.is_out_of_sync or not item.base
    was_synced = may_be_synced and row.values["type"] != "built_in"
    hidden_by = item.hidden_by or ("package" if was_synced else "person")
    return item._replace(hidden_by=hidden_by)


def _with_origin(item: Item, origin: str, is_out_of_sync: bool) -> Item:
    """Store a skill's origin. Tool refs are an edit only in a skill that is saved."""
    if origin == item.origin or (origin == CATALOGUE and is_out_of_sync):
        return item
    edits = updated(item.edits, "tools", None) if origin == CATALOGUE else item.edits
    return item._replace(origin=origin, edits=edits)


def record_changes(
    draft: Draft, before: Values, row: Row, tables: Tables, is_out_of_sync: bool = False
) -> Draft:
    """Store each way in which the row differs from `before` as a person's change.

    After another program's write, a value that the item has had before is not an edit.
    """
    item = draft.item
    found = {**before, **row.values}
    names = TEXT_FIELDS[item.kind] if item.origin == CATALOGUE else SAVED_FIELDS
    for name in [name for name in names if not is_same(found[name], before[name])]:
        is_known = is_same(found[name], item.base[name]) or item.has_had(
            name, found[name]
        )
        if is_out_of_sync and is_known:
            draft = draft.with_notice("reset", _RESET.format(name))
        else:
            item = with_found_edit(item, name, before[name], found[name])

    for name in SETS[item.kind]:
        missing = set(before[name]).difference(found[name])
        new = [element for element in found[name] if element not in before[name]]

        # An element that vanished along with a deleted row was not removed by anyone.
        vanished = set() if row.is_same_row else missing
        if name != "allowed_groups":
            vanished |= {agent for agent in missing if _was_deleted(agent, tables)}

        if name == "grants":
            # A grant that has the package's mark was not made by a person.
            new = sorted(tables.from_people(row.links))
        elif is_out_of_sync:
            given = {*item.base[name], *(e for e in new if item.has_had(name, e))}
            if missing or given.intersection(new):
                draft = draft.with_notice("reset", _RESET.format(name))
            new = [element for element in new if element not in given]
            missing = vanished
        item = _with_set_edits(item, name, new, missing, vanished)
    return draft._replace(item=item)


def _with_set_edits(
    item: Item, name: str, new: list[str], missing: set[str], vanished: Collection[str]
) -> Item:
    removed = missing.difference(vanished).union(item.removed.get(name, ())) - {*new}
    in_order = sorted(removed, key=str)  # An array of groups may hold NULL.
    item = item._replace(removed=updated(item.removed, name, in_order))
    if name == "grants":
        return item
    # To put back an element that the package names only ends its revocation.
    added = [element for element in item.added.get(name, ()) if element not in missing]
    added += [element for element in new if element not in item.base[name]]
    return item._replace(added=updated(item.added, name, list(dict.fromkeys(added))))


def _was_deleted(agent: str, tables: Tables) -> bool:
    row = tables.rows.get(Key("agent", agent))
    return row is None or not row.is_same_row
