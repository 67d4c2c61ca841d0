"""Step 1: a change that the seeder did not make is a person's, and is stored."""

from collections.abc import Collection

from seeder.planning.items import (
    SETS,
    TEXT_FIELDS,
    HiddenBy,
    Item,
    Key,
    State,
    Values,
    digest,
    updated,
)
from seeder.planning.rows import CATALOGUE, Row, Tables

# What an administrator can save of a skill.
SAVED_FIELDS = (*TEXT_FIELDS["skill"], "tools")

MAYBE_RESTORED = (
    "the edit to its {} equals what an earlier package gave, so it may come from a "
    "restored table"
)
_RESET = "a restore or another program has changed its {}, which is not kept as an edit"


def record_edits(state: State, tables: Tables) -> dict[Key, Item]:
    """Return every tracked item, with what people have done to its row stored in it."""
    items = dict(state.items)
    for key, row in tables.rows.items():
        if row.is_ours and row.kind != "skill" and key not in items:
            items[key] = Item(row.kind, row.id)
    return {
        key: _record(item, tables, state.is_out_of_sync) for key, item in items.items()
    }


def _record(item: Item, tables: Tables, is_out_of_sync: bool) -> Item:
    row = tables.our_row(item.key)
    if row is None and item.is_live:
        # The row was deleted. It returns without the members that were deleted too.
        members = item.added.get("agents", ())
        staying = [agent for agent in members if not _was_deleted(agent, tables)]
        added = updated(item.added, "agents", staying)
        return item._replace(administrators_text=None, hidden_by="", added=added)
    if row is None:
        return item

    hidden_by = _who_has_hidden(item, row, is_out_of_sync)
    item = item._replace(created=row.created, hidden_by=hidden_by)
    if not item.base:
        return item

    # The tables have no column for a skill's extras, and an agent may lack its profile.
    found = {**item.last, **row.values}
    if item.is_disabled:  # Another program has put the row back. It is removed again.
        return item.with_values(found, "adopted")
    if row.origin != CATALOGUE or item.administrators_text:
        item = _record_administrator(item, row)
    if found == item.last:
        return item
    item = record_text(item, found, is_out_of_sync)
    item = record_sets(item, row, tables, is_out_of_sync)
    return item.with_values(found, "edited" if item.is_live else "adopted")


def record_text(item: Item, found: Values, is_out_of_sync: bool) -> Item:
    """Store each changed text field as an edit of its present base.

    After another program's write, a value that a package once gave is not an edit.
    """
    names = SAVED_FIELDS if item.administrators_text else TEXT_FIELDS[item.kind]
    for name in names:
        value = found[name]
        if value == item.last[name]:
            continue
        is_base = value == item.base[name]
        was_base = digest(value) in item.earlier.get(name, ())
        if is_out_of_sync and (is_base or was_base):
            item = item.with_notice("reset", _RESET.format(name))
            continue
        if was_base and not is_base:
            item = item.with_notice("maybe_restored", MAYBE_RESTORED.format(name))
        item = with_edit(item, name, value)
    return item


def with_edit(item: Item, name: str, value: object) -> Item:
    """Return the item with `value` stored as the edit of one field's present base."""
    base = digest(item.base[name])
    edits = {**item.edits.get(name, {}), base: value}
    if value == item.base[name]:
        del edits[base]
    return item._replace(edits=updated(item.edits, name, edits))


def record_sets(item: Item, row: Row, tables: Tables, is_out_of_sync: bool) -> Item:
    """Store the elements that people have added to each set, or removed from it."""
    for name in SETS[item.kind]:
        before = item.last[name]
        present = row.values[name]
        missing = set(before).difference(present)
        new = [element for element in present if element not in before]

        # An element that vanished along with a deleted row was not removed by anyone.
        vanished = set() if row.is_same_row else missing
        if name != "allowed_groups":
            vanished |= {agent for agent in missing if _was_deleted(agent, tables)}

        if name == "grants":
            # A grant that has the package's mark was not made by a person.
            new = tables.from_people(row.links)
        elif is_out_of_sync:
            given = {*item.base[name], *item.earlier.get(name, ())}
            if missing or given.intersection(new):
                item = item.with_notice("reset", _RESET.format(name))
            new = [element for element in new if element not in given]
            missing = vanished
        item = _with_set_edits(item, name, new, missing, vanished)
    return item


def _with_set_edits(
    item: Item, name: str, new: list[str], missing: set[str], vanished: Collection[str]
) -> Item:
    removed = missing.difference(vanished).union(item.removed.get(name, ()))
    item = item._replace(removed=updated(item.removed, name, sorted(removed - {*new})))
    if name == "grants":
        return item
    # To put back an element that the package names only ends its revocation.
    added = [element for element in item.added.get(name, ()) if element not in missing]
    added += [element for element in new if element not in item.base[name]]
    return item._replace(added=updated(item.added, name, list(dict.fromkeys(added))))


def _was_deleted(agent: str, tables: Tables) -> bool:
    row = tables.rows.get(Key("agent", agent))
    return row is None or not row.is_same_row


def _record_administrator(item: Item, row: Row) -> Item:
    if row.origin == CATALOGUE:
        return item._replace(administrators_text=None)
    agents = {*item.last["grants"], *row.links, *item.removed.get("grants", ())}
    agents.update(item.earlier.get("grants", ()))
    text = {name: row.values[name] for name in SAVED_FIELDS}
    return item._replace(
        administrators_text=text | {"origin": row.origin},
        earlier=updated(item.earlier, "grants", sorted(agents)),
    )


def _who_has_hidden(item: Item, row: Row, is_out_of_sync: bool) -> HiddenBy:
    if not row.is_hidden:
        return ""
    # The application's own sync hides a remote agent while its endpoint is blank.
    was_synced = (is_out_of_sync or not item.base) and row.values["type"] != "built_in"
    return item.hidden_by or ("package" if was_synced else "person")
