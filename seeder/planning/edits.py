"""The one rule for edits: each is merged with the package's value for its field.

The merged text then becomes the stored edit, so an edit never differs from what the
seeder puts in the row. In a conflict, that text has the person's passage.
"""

from functools import lru_cache
from typing import Any

from seeder.merge import Merged, merge, undoes
from seeder.planning.items import PROSE, Edit, Item, is_same, text_digest, updated

# Several steps ask about one field in turn, and long texts take time to merge.
_merge_text = lru_cache(maxsize=16)(merge)


def with_edit(item: Item, name: str, value: object) -> Item:
    """Return the item with `value` as the field's edit, made on the present base.

    This ends any conflict in that field.
    """
    return _with_stored(item, name, Edit(value, item.base[name]))


def with_found_edit(item: Item, name: str, before: Any, value: Any) -> Item:
    """Return the item after a person has changed a field of its row from `before`.

    The field keeps its ancestor, as the person could not see what a conflict held back.
    """
    base = item.base[name]
    previous: Any = item.previous.get(name)
    edit = item.edits.get(name, Edit(base, base))._replace(value=value)
    if (
        edit.undone is None
        and _are_prose(name, previous, base, before, value)
        and undoes(previous, base, value)
        and not undoes(previous, base, before)
    ):
        edit = edit._replace(undone=previous)
    return _with_stored(item, name, edit)


def with_merged_edits(item: Item) -> Item:
    """Merge each edit with the item's base, and store the result in its place."""
    if not item.is_shipped:
        return item
    for name, edit in item.edits.items():
        item = _with_stored(item, name, merged_edit(name, edit, item.base[name]))
    return item


def with_previous_of_edits(item: Item, before: Item) -> Item:
    """Count as the last deployment only what it has changed in an edited row.

    What the package took over from the edit is no change that an old form could undo.
    If that cannot be told apart, the whole deployment counts.
    """
    for name, edit in before.edits.items():
        base, merged = item.base[name], edited_values(item)[name]
        is_deployed = not is_same(before.base[name], base)
        if is_deployed and _are_prose(name, merged, edit.value, base):
            undone = _merge_text(merged, edit.value, base)
            if not undone.conflicts:
                item = item._replace(previous={**item.previous, name: undone.text})
    return item


def _with_stored(item: Item, name: str, edit: Edit | None) -> Item:
    """An edit ends once it has the package's value."""
    if edit is None or is_same(edit.value, item.base[name]):
        return item._replace(edits=updated(item.edits, name, None))
    item = item.remembering(name, [text_digest(edit.value)])
    return item._replace(edits={**item.edits, name: edit})


def merged_edit(name: str, edit: Edit, shipped: Any) -> Edit | None:
    """Merge an edit with the package's value. Returns None if that replaces it."""
    value, ancestor = edit.value, edit.ancestor
    has_no_ancestor_yet = ancestor is None and not edit.is_ancestor_known
    if has_no_ancestor_yet or is_same(ancestor, shipped):
        edit = edit._replace(ancestor=shipped)
    elif name == "tools":
        edit = edit._replace(
            value=merged_refs(ancestor, value, shipped), ancestor=shipped
        )
    elif _are_prose(name, ancestor, value, shipped):
        merged = _merge_text(ancestor, value, shipped)
        edit = edit._replace(value=merged.text, ancestor=merged.ancestor)
    else:
        return None
    is_redone = is_same(_redone(edit, edit.value, shipped), edit.value)
    return edit._replace(undone=None) if is_redone else edit


def merged_refs(ancestor: list[str], edit: list[str], shipped: list[str]) -> list[str]:
    """Return the tool refs with both sides' additions, and without their removals."""
    removed = set(ancestor) - (set(edit) & set(shipped))
    return sorted({*edit, *shipped} - removed)


def _are_prose(name: str, *values: object) -> bool:
    """An absent key is no text, so it is not merged."""
    return name in PROSE and all(isinstance(value, str) for value in values)


def _redone(edit: Edit, text: Any, shipped: Any) -> Any:
    """Return `text` with the changes of the deployment that the edit undid, if any."""
    if edit.undone is None or text is None:
        return text
    return _merge_text(edit.undone, text, shipped).text_with_package


def conflicts_of(item: Item) -> dict[str, Merged]:
    """Return the merge of each field that is in conflict.

    Its `text` has the person's passages, and its `text_with_package` the package's.
    Tool refs are given as a text, with one on each line.
    """
    if not (item.edits and item.is_shipped):
        return {}
    edits = with_merged_edits(item).edits
    merges = {name: _merge_of(name, edits[name], item.base[name]) for name in edits}
    return {name: each for name, each in merges.items() if each and each.conflicts}


def _merge_of(name: str, edit: Edit, shipped: Any) -> Merged | None:
    """With no ancestor, a merge has a conflict for each difference."""
    if name == "tools" and not edit.is_ancestor_known:
        return _merge_text(None, "\n".join(edit.value), "\n".join(shipped))
    if not _are_prose(name, edit.value, shipped):
        return None
    ancestor = edit.ancestor if edit.is_ancestor_known else None
    merged = _merge_text(ancestor, edit.value, shipped)
    if edit.undone is None:
        return merged
    return _merge_text(
        None, edit.value, _redone(edit, merged.text_with_package, shipped)
    )


def edited_values(item: Item) -> dict[str, Any]:
    """Return the package's values with people's edits applied.

    A set has the package's elements, then the added ones, without the removed ones.
    """
    values = {**item.base, **{name: edit.value for name, edit in item.edits.items()}}
    for name in item.added.keys() | item.removed.keys():
        elements = dict.fromkeys([*values[name], *item.added.get(name, ())])
        removed = item.removed.get(name, ())
        values[name] = [element for element in elements if element not in removed]
    return values
