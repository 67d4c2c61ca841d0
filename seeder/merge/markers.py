"""Shows a merge's conflicts between git's markers, for a person to edit."""

import re
from collections import Counter

from seeder.merge.compare import equal_positions
from seeder.merge.result import Merged
from seeder.text import normalized

_MARKER = re.compile(r"(?m)^(?:<{7}|\|{7}|={7}|>{7})(?: .*)?$")


def with_markers(merged: Merged) -> str:
    """Return the text in git's diff3 style, whose conflicts are of whole lines."""
    edit, package = _lines(merged.text), _lines(merged.text_with_package)
    has_original = merged.text_with_ancestor is not None
    original = _lines(merged.text_with_ancestor or "") if has_original else package
    in_edit = dict(equal_positions(original, edit))
    in_package = dict(equal_positions(original, package))
    # Blank lines all look alike, and would cut a long conflict into scraps.
    shared = [
        (i, in_edit[i], in_package[i])
        for i in sorted(in_edit.keys() & in_package.keys())
        if original[i].strip()
    ]
    lines = []
    start = start_in_edit = start_in_package = 0
    for i, j, k in [*shared, (len(original), len(edit), len(package))]:
        was = original[start:i] if has_original else None
        lines += _marked(was, edit[start_in_edit:j], package[start_in_package:k])
        lines += edit[j : j + 1]
        start, start_in_edit, start_in_package = i + 1, j + 1, k + 1
    return "\n".join(lines) + "\n"


def has_markers_left(typed: str, merged: Merged) -> bool:
    """A text may have such lines of its own, as a skill about git does."""
    found, in_edit, in_package = (
        Counter(_MARKER.findall(normalized(text)))
        for text in (typed, merged.text, merged.text_with_package)
    )
    return not found <= in_edit | in_package


def _lines(text: str) -> list[str]:
    return normalized(text).split("\n")


def _marked(
    original: list[str] | None, edit: list[str], package: list[str]
) -> list[str]:
    """Mark one stretch, except for the blank lines that all versions have around it."""
    if edit == package:
        return edit
    sides = [edit, package] if original is None else [edit, original, package]
    before = [""] if all(side[:1] == [""] for side in sides) else []
    sides = [side[len(before) :] for side in sides]
    after = [""] if all(side[-1:] == [""] for side in sides) else []
    sides = [side[: len(side) - len(after)] for side in sides]
    lines = ["<<<<<<< edit", *sides[0]]
    if original is not None:
        lines += ["||||||| original", *sides[1]]
    return [*before, *lines, "=======", *sides[-1], ">>>>>>> package", *after]
