"""Joins parts into the part that consists of them."""

import re
from itertools import pairwise

from seeder.merge.reading import Kind, Part, body_of, indent_of, marker_of, new_part

# From this character on, scripts put no space between sentences.
_FIRST_WITHOUT_SPACES = "\u2e80"


def text_of(parts: list[Part]) -> str:
    """Return the text of parts that follow each other."""
    usual_gap = next((part.gap for part in parts if part.gap), "")
    pieces = [part.text for part in parts[:1]]
    for before, part in pairwise(parts):
        pieces += [_gap_between(before, part, usual_gap), part.text]
    return "".join(pieces)


def joined(model: Part, model_parts: list[Part], parts: list[Part]) -> Part:
    """Return `model`, which consists of `model_parts`, with `parts` in their place."""
    if model.kind is Kind.LIST:
        markers = _markers(model_parts, len(parts))
        parts = list(map(_with_marker, parts, markers))
    text = text_of(parts)
    if model.kind is Kind.ITEM:
        text = _item_text(model, marker_of(model), text)
    return new_part(model.kind, text, model.gap)


def _gap_between(before: Part, part: Part, usual_gap: str) -> str:
    """A part that came first has no gap, and others need more after a new neighbour."""
    if part.kind is Kind.SENTENCE:
        has_no_spaces = before.text[-1] >= _FIRST_WITHOUT_SPACES
        return part.gap or ("" if has_no_spaces else usual_gap or " ")
    if part.kind in (Kind.ITEM, Kind.ROW, Kind.LINE):
        return part.gap or usual_gap or "\n"
    goes_on = before.kind in (Kind.PARAGRAPH, Kind.LIST, Kind.TABLE)
    would_fuse = goes_on and part.kind is Kind.PARAGRAPH and part.gap.count("\n") < 2
    return "\n\n" if would_fuse or not part.gap else part.gap


def _markers(items: list[Part], count: int) -> list[str]:
    """Return `count` markers with the bullet or the numbering of `items`."""
    markers = [marker_of(item) for item in items]
    if len(markers) == count:
        return markers
    first = markers[0]
    number = re.search("[0-9]+", first)
    if not number or markers[1:2] == [first]:  # Some lists give every item a "1."
        return [first] * count
    return [first.replace(number[0], str(int(number[0]) + n)) for n in range(count)]


def _with_marker(item: Part, marker: str) -> Part:
    old = marker_of(item)
    if len(old) == len(marker):
        return item._replace(text=marker + item.text[len(old) :])
    return item._replace(text=_item_text(item, marker, body_of(item)))


def _item_text(model: Part, marker: str, body: str) -> str:
    return marker + re.sub(r"\n(?=.)", "\n" + indent_of(model, marker), body)
