"""The one rule for edits: each is merged with the package's value for its field."""

from functools import lru_cache
from typing import Any, NamedTuple

from seeder.merge import Conflict, merge
from seeder.planning.items import Edit, Item, is_same, updated

# These are merged sentence by sentence. Any other text is a single unit.
_PROSE = (
    "title",
    "summary",
    "instructions",
    "name",
    "description",
    "role_description",
    "systemPrompt",
)

# Several steps ask about one field in turn, and long texts take time to merge.
_merge_text = lru_cache(maxsize=16)(merge)


class MergedField(NamedTuple):
    """The result of a merge. `value` means nothing if there are conflicts."""

    value: Any
    conflicts: tuple[Conflict, ...] = ()


def merge_field(name: str, edit: Edit, shipped: Any) -> MergedField:
    """Merge an edit with the value that the package gives."""
    value, ancestor, is_known = edit
    if is_same(value, shipped) or (is_known and is_same(value, ancestor)):
        return MergedField(shipped)
    if is_known and is_same(ancestor, shipped):
        return MergedField(value)
    if name == "tools" and is_known:
        gone = set(ancestor) - (set(value) & set(shipped))
        return MergedField(sorted({*value, *shipped} - gone))
    if name in _PROSE and isinstance(value, str) and isinstance(shipped, str):
        text = ancestor if isinstance(ancestor, str) else None
        merged = _merge_text(text, value, shipped)
        return MergedField(merged.text, merged.conflicts)
    if name == "tools":
        value, shipped = ", ".join(value), ", ".join(shipped)
    return MergedField(None, (Conflict(None, str(value), str(shipped)),))


def edited_values(item: Item) -> dict[str, Any]:
    """Return the package's values with people's edits applied.

    A field in conflict has an administrator's edit, or else the package's value. A set
    has the package's elements, then the added ones, without the removed ones.
    """
    values = dict(item.base)
    for name, edit in item.edits.items():
        merged = merge_field(name, edit, values[name])
        if not merged.conflicts:
            values[name] = merged.value
        elif item.is_administrators:
            values[name] = edit.value
    for name in item.added.keys() | item.removed.keys():
        elements = dict.fromkeys([*values[name], *item.added.get(name, ())])
        removed = item.removed.get(name, ())
        values[name] = [element for element in elements if element not in removed]
    return values


def shown_edits(item: Item) -> list[str]:
    """Name the fields in which an edit makes the item differ from the package."""
    values = edited_values(item)
    return [name for name in item.edits if not is_same(values[name], item.base[name])]


def edits_in_row(item: Item) -> list[str]:
    """Name the fields whose edit the row really has. After a restore, it may not."""
    values = edited_values(item)
    return [
        name
        for name in shown_edits(item)
        if is_same(item.last[name], values[name])
        or is_same(item.last[name], item.edits[name].value)
    ]


def conflicts_of(item: Item) -> dict[str, tuple[Conflict, ...]]:
    """Return the conflicts in which an administrator's edit holds a change back."""
    found = {}
    for name, edit in item.edits.items() if item.is_administrators else ():
        if conflicts := merge_field(name, edit, item.base[name]).conflicts:
            found[name] = conflicts
    return found


def with_edit(item: Item, name: str, value: object) -> Item:
    """Return the item with `value` as the field's edit, made on the present base."""
    base = item.base[name]
    edit = None if is_same(value, base) else Edit(value, base)
    return item._replace(edits=updated(item.edits, name, edit))


def with_merged_edits(item: Item) -> Item:
    """Store the result of each clean merge as an edit of the present base.

    A value that an earlier package gave is a rollback. It changes no stored edit, so
    that an old pod cannot cost a person their work.
    """
    for name, edit in item.edits.items():
        base = item.base[name]
        if edit.is_ancestor_known and is_same(edit.value, edit.ancestor):
            item = with_edit(item, name, base)
        elif item.is_shipped and not item.was_shipped(name, base):
            merged = merge_field(name, edit, base)
            item = item if merged.conflicts else with_edit(item, name, merged.value)
    return item
