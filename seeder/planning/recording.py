"""Step 1: a change that the seeder did not make is a person's, and is stored."""

from collections.abc import Collection
from dataclasses import dataclass, field

from seeder.planning.contents import State
from seeder.planning.edits import merge_field, shown_edits, with_edit
from seeder.planning.items import (
    CATALOGUE,
    SAVED_FIELDS,
    SETS,
    TEXT_FIELDS,
    Item,
    Key,
    Values,
    Version,
    is_same,
    is_same_version,
    text_digest,
    updated,
    with_digests,
)
from seeder.planning.plan import What
from seeder.planning.rows import Row, Tables

MAYBE_RESTORED = (
    "the edit to its {} equals what an earlier package gave, so it may come from a "
    "restored table"
)
_RESET = "a restore or another program has changed its {}, which is not kept as an edit"


@dataclass(slots=True)
class Draft:
    """One item while its part of a plan is being made. Each step adds to it."""

    item: Item
    recorded: Item  # as it was after step 1, before the package had a say
    found: Row | None = None  # its row, if the tenant owns or adopts one
    versions: list[Version] = field(default_factory=list)  # for its history
    notices: list[tuple[What, str]] = field(default_factory=list)  # with the reasons

    def note_values(self, values: Values, reason: str) -> None:
        """Store the row's new values, and add a version if its content has changed."""
        number = self.item.version
        if not is_same_version(values, self.item.last):
            number += 1
            self.versions.append(Version(number, reason, values))
        self.item = self.item._replace(last=values, version=number)


def new_draft(item: Item) -> Draft:
    return Draft(item, recorded=item)


def record_edits(state: State, tables: Tables) -> dict[Key, Draft]:
    """Return every tracked item, with what people have done to its row stored in it."""
    drafts = {key: new_draft(item) for key, item in state.items.items()}
    for key, row in tables.rows.items():
        if row.is_ours and row.kind != "skill" and key not in drafts:
            drafts[key] = new_draft(Item(row.kind, row.id))
    for key, draft in drafts.items():
        if our_row := tables.our_row(key):
            _record_row(draft, our_row, tables, state)
        elif draft.item.is_live:
            draft.item = _after_deletion(draft.item, tables, state.is_out_of_sync)
        draft.recorded = draft.item
    return drafts


def _after_deletion(item: Item, tables: Tables, is_out_of_sync: bool) -> Item:
    """A row that a person deleted returns without its edits and its deleted members."""
    members = item.added.get("agents", ())
    staying = [agent for agent in members if not _was_deleted(agent, tables)]
    item = item._replace(added=updated(item.added, "agents", staying))
    if is_out_of_sync:
        return item
    return item._replace(edits={}, origin=CATALOGUE, hidden_by=None)


def _record_row(draft: Draft, row: Row, tables: Tables, state: State) -> None:
    draft.item = _with_hiding(draft.item, row, state)._replace(created=row.created)
    if not draft.item.base:
        return
    # The tables have no column for a skill's extras, and an agent may lack its profile.
    found = {**draft.item.last, **row.values}
    if draft.item.is_disabled:  # Another program has put the row back. It goes again.
        draft.note_values(found, "adopted")
        return
    draft.item = _with_origin(draft.item, row.origin, state.is_out_of_sync)
    if found != draft.item.last:
        record_text(draft, found, state.is_out_of_sync)
        record_sets(draft, row, tables, state.is_out_of_sync)
        draft.note_values(found, "edited" if draft.item.is_live else "adopted")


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
    """Store a skill's origin, which says whose side wins a conflict."""
    if origin == item.origin or (origin == CATALOGUE and is_out_of_sync):
        return item
    edits = updated(item.edits, "tools", None) if origin == CATALOGUE else item.edits
    if item.origin == CATALOGUE:  # The administrator saw only what the row showed.
        shown = shown_edits(item)
        edits = {name: edits[name] for name in edits if name in shown}
    return item._replace(origin=origin, edits=edits)


def record_text(draft: Draft, found: Values, is_out_of_sync: bool) -> None:
    """Store each changed text field as an edit, and so an administrator's tool refs.

    After another program's write, a value that the item has had before is not an edit.
    """
    old = draft.item
    names = TEXT_FIELDS[old.kind] if old.origin == CATALOGUE else SAVED_FIELDS
    for name in [name for name in names if not is_same(found[name], old.last[name])]:
        value = found[name]
        is_base = is_same(value, old.base[name])
        was_base = old.was_shipped(name, value)
        was_edit = text_digest(value) in old.once_edited.get(name, ())
        if is_out_of_sync and (is_base or was_base or was_edit):
            draft.notices.append(("reset", _RESET.format(name)))
            continue
        if was_base and not is_base:
            draft.notices.append(("maybe_restored", MAYBE_RESTORED.format(name)))

        item = with_edit(draft.item, name, value)
        if name in item.edits and _was_holding_back(old, name):
            # The person could not see the package's change, so they did not undo it.
            edit = old.edits[name]._replace(value=value)
            item = item._replace(edits={**item.edits, name: edit})
        once_edited = with_digests(item.once_edited, name, [value])
        draft.item = item._replace(once_edited=once_edited)


def _was_holding_back(item: Item, name: str) -> bool:
    """Whether the row showed an edit without the package's changes to that field."""
    edit = item.edits.get(name)
    if not (edit and is_same(edit.value, item.last[name])):
        return False
    merged = merge_field(name, edit, item.base[name])
    return bool(merged.conflicts) or not is_same(merged.value, edit.value)


def record_sets(draft: Draft, row: Row, tables: Tables, is_out_of_sync: bool) -> None:
    """Store the elements that people have added to each set, or removed from it."""
    item = draft.item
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
            given = {*item.base[name], *(e for e in new if item.was_shipped(name, e))}
            if missing or given.intersection(new):
                draft.notices.append(("reset", _RESET.format(name)))
            new = [element for element in new if element not in given]
            missing = vanished
        item = _with_set_edits(item, name, new, missing, vanished)
    draft.item = item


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
