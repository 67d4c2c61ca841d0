"""Merge an edit of one field with what the package's files say now.

Texts are merged as the files have them, with their variables and escapes.
"""

import glob
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from seeder.authoring.editor import CannotEditError
from seeder.merge import Conflict, merge
from seeder.merge.compare import differences, sentences_of
from seeder.package.merging.entries import Entry
from seeder.package.reading.variables import VARIABLE, escape, named_in
from seeder.planning.edits import merged_refs
from seeder.text import as_lines, listed, one_line, with_ends_of

_LONGEST_SIDE = 500  # characters that a warning shows of each side of a conflict


class MergedField(NamedTuple):
    """A text or a list of tool refs, with the person's passage in each conflict."""

    value: Any
    conflicts: Sequence[Conflict] = ()


def shipped_value(entry: Entry, name: str) -> str | list[str]:
    """Return a field of a skill as the files have it."""
    return sorted(entry.listed(name)) if name == "tools" else entry.template(name)


def merge_field(
    entry: Entry, name: str, ancestor: Any, edit: Any, is_doubtful: bool
) -> MergedField:
    """Merge an edit, or raise `CannotEditError` if it touches a variable.

    If the edit is doubtful or its ancestor is None, each of its changes is a conflict.
    """
    merge_kind = _merged_tools if name == "tools" else _merged_text
    merged = merge_kind(entry, name, ancestor, edit)
    if is_doubtful or ancestor is None:
        sides = (merged.value, shipped_value(entry, name))
        edited, shipped = ("\n".join(as_lines(side)) for side in sides)
        return merged._replace(conflicts=differences(edited, shipped))
    return merged


def in_conflict(
    entry: Entry, name: str, conflicts: Sequence[Conflict], advice: str
) -> CannotEditError:
    """Return an error that shows both sides of each conflict."""
    sides = [
        f"the database has {one_line(edit, _LONGEST_SIDE)!r} "
        f"where the package has {one_line(package, _LONGEST_SIDE)!r}"
        for _, edit, package in conflicts
    ]
    return CannotEditError(
        f"it is in conflict with {entry.at(name)}: {listed(sides, most=5)}; {advice}"
    )


def _merged_tools(entry: Entry, name: str, ancestor: Any, edit: Any) -> MergedField:
    shipped = entry.listed(name)
    before = shipped if ancestor is None else ancestor
    # Here a variable may not have the deployment's value, so its ref is unknown.
    has_variable = any(name in each.fields.variables for each in entry.in_force(name))
    if has_variable and set(before) - set(edit):
        raise CannotEditError(f"{entry.at(name)} holds a variable")
    return MergedField(merged_refs(before, edit, shipped))


def _merged_text(entry: Entry, name: str, ancestor: Any, edit: Any) -> MergedField:
    shipped = entry.template(name)
    unexpanded = _unexpanded_sentences(ancestor or "", edit, shipped)
    merged = merge(
        ancestor and _as_template(ancestor, unexpanded),
        _as_template(edit, unexpanded),
        shipped,
    )
    # If a variable was not found in the edit, any conflict may be about its value.
    if merged.conflicts and _with_variables(shipped) - set(unexpanded.values()):
        advice = "edit the package by hand, as the text holds a variable"
        raise in_conflict(entry, name, merged.conflicts, advice)
    return MergedField(with_ends_of(shipped, merged.text), merged.conflicts)


def _unexpanded_sentences(ancestor: str, edit: str, shipped: str) -> dict[str, str]:
    """Map sentences that the edit left alone to those that they were expanded from.

    Otherwise they would count as the package's changes, and conflict with the edit.
    """
    if not named_in(shipped):
        return {}
    before, after, written = (
        Counter(map(str.strip, sentences_of(text)))
        for text in (escape(ancestor), escape(edit), shipped)
    )
    expanded = before.keys() - written.keys() - {""}
    unexpanded = {}
    for sentence in filter(named_in, written):
        pattern = re.sub(VARIABLE, _wildcard, glob.escape(sentence))
        found = [each for each in expanded if fnmatchcase(each, pattern)]
        if len(found) == 1 and before[found[0]] == after[found[0]]:
            unexpanded[found[0]] = sentence
            expanded.remove(found[0])
    return unexpanded


def _wildcard(variable: re.Match[str]) -> str:
    """A default that goes on in the next sentence matches nothing."""
    return "*" if variable["end"] else variable[0]


def _with_variables(text: str) -> set[str]:
    return {sentence.strip() for sentence in sentences_of(text) if named_in(sentence)}


def _as_template(text: str, unexpanded: Mapping[str, str]) -> str:
    """Return a text from the database as the package would write it."""
    return "".join(
        with_ends_of(sentence, unexpanded.get(sentence.strip(), sentence))
        for sentence in sentences_of(escape(text))
    )
