"""Cuts a text into its parts, one level at a time."""

import re
from enum import StrEnum, auto
from itertools import pairwise
from typing import Any, NamedTuple

import pyromark

from seeder.merge.budget import Budget
from seeder.merge.sentences import (
    MARKER,
    Words,
    split_sentences,
    without_layout,
    without_markers,
    words_of,
)


class Kind(StrEnum):
    TEXT = auto()  # consists of blocks and sections
    SECTION = auto()  # of its heading, blocks and subsections
    LIST = auto()  # of items
    ITEM = auto()  # of blocks
    PARAGRAPH = auto()  # of sentences
    TABLE = auto()  # of rows
    VERBATIM = auto()  # of lines: code, a quotation, HTML or a horizontal rule
    HEADING = auto()
    SENTENCE = auto()
    ROW = auto()
    LINE = auto()


INDIVISIBLE = (Kind.HEADING, Kind.SENTENCE, Kind.ROW, Kind.LINE)

_KINDS = {
    "Paragraph": Kind.PARAGRAPH,
    "List": Kind.LIST,
    "Item": Kind.ITEM,
    "Table": Kind.TABLE,
}
# Headings have the ranks 1 to 6. A bold line serves as a heading below all of them.
_RANK_OF_LABELS = 7
_NO_RANK = 8
_LABEL = re.compile(r"\*\*[^*\n]*[^*\n.!?]\*\*:? *\n*")
_POSITION = re.compile(r"^(\W*(?:[^\W\d]+ )?)[0-9][0-9.]*")  # as in "## Step 2.1"
_XML_TAG = re.compile(r"(?m)^<(/?)([A-Za-z][-\w]*+)(?: [^<>\n]*)?>(?= *$)")
_RULE_IN_A_CELL = re.compile(r"(?<=[|: ])--++(?= *:? *\|)")
# Most of the work of reading is caused by these characters.
_SYNTAX = "\n-+*>)|`_<&\\.!?。！？।۔؟"


class Part(NamedTuple):
    """A piece of a text, from a whole section down to a sentence."""

    kind: Kind
    gap: str  # the whitespace in front of it
    text: str
    content: str  # the text without its layout


class _Block(NamedTuple):
    start: int
    kind: Kind
    rank: int = _NO_RANK


class Reader:
    """Reads each text once, and pays for that from the merge's budget."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._children: dict[tuple[Kind, str], list[Part]] = {}
        self._words: dict[str, Words] = {}

    def children(self, part: Part) -> list[Part]:
        """Return the parts that `part` consists of."""
        key = (part.kind, part.text)
        if key not in self._children:
            syntax = sum(map(part.text.count, _SYNTAX))
            self.budget.spend(100 + len(part.text) // 4 + 25 * syntax)
            self._children[key] = _children(part)
            self.budget.spend(30 * len(self._children[key]))
        return self._children[key]

    def words(self, part: Part) -> Words:
        if part.content not in self._words:
            self.budget.spend(10 + len(part.content) // 2)
            self._words[part.content] = words_of(part.content)
        return self._words[part.content]


def new_part(kind: Kind, text: str, gap: str = "") -> Part:
    if kind in (Kind.VERBATIM, Kind.LINE):
        return Part(kind, gap, text, text)
    if kind is Kind.ROW:
        cells = _RULE_IN_A_CELL.sub("-", text).split("|")
        return Part(kind, gap, text, "|".join(map(without_layout, cells)))
    words = text if kind in INDIVISIBLE else without_markers(text)
    return Part(kind, gap, text, without_layout(words))


def marker_of(part: Part) -> str:
    """Return the bullet or number that an item or a list starts with."""
    found = MARKER.match(part.text)
    return found[0] if found else ""


def indent_of(item: Part, marker: str) -> str:
    """Return what an item's further lines start with, once it has this marker."""
    has_only_tabs = "\n\t" in item.text and not re.search(r"\n[^\t\n]", item.text)
    return "\t" if has_only_tabs else " " * len(marker)


def body_of(item: Part) -> str:
    """Return an item's text without its marker, and without the marker's indent."""
    marker = marker_of(item)
    indent = indent_of(item, marker)
    body = item.text.removeprefix(marker)
    return re.sub(f"\n[{indent or ' '}]{{0,{len(indent)}}}", "\n", body)


def title_of(section: Part) -> Words:
    """Return the words of a section's heading, without the number of its position."""
    heading = section.text.partition("\n")[0]
    return words_of(_POSITION.sub(r"\1", heading, count=1))


def _children(part: Part) -> list[Part]:
    text = part.text
    match part.kind:
        case Kind.TEXT | Kind.SECTION:
            return _cut(text, _outline(part))
        case Kind.LIST:
            return _cut(text, _blocks(text, depth=1))
        case Kind.ITEM:
            body = body_of(part)
            return _cut(body, _blocks(body))
        case Kind.PARAGRAPH:
            return _with_gaps([(Kind.SENTENCE, each) for each in split_sentences(text)])
        case _:
            kind = Kind.ROW if part.kind is Kind.TABLE else Kind.LINE
            return [new_part(kind, line, "\n") for line in text.split("\n")]


def _cut(text: str, blocks: list[_Block]) -> list[Part]:
    starts = [0, *(block.start for block in blocks[1:]), len(text)]
    pieces = [text[start:end] for start, end in pairwise(starts)]
    kinds = [block.kind for block in blocks] or [Kind.VERBATIM]
    return _with_gaps(list(zip(kinds, pieces, strict=True)))


def _with_gaps(pieces: list[tuple[Kind, str]]) -> list[Part]:
    """Make parts of pieces. The whitespace between two goes to the second's gap."""
    parts = []
    gap = ""
    for kind, piece in pieces:
        start, end = len(piece) - len(piece.lstrip()), len(piece.rstrip())
        if kind is not Kind.SENTENCE:  # A block's indentation belongs to it.
            start = piece.rfind("\n", 0, start) + 1
        if end:
            parts.append(new_part(kind, piece[start:end], gap + piece[:start]))
            gap = ""
        gap += piece[end:]
    return parts


def _blocks(text: str, depth: int = 0) -> list[_Block]:
    """List the blocks that lie within `depth` others."""
    # The parser counts bytes, which in ASCII are characters too. It would read an XML
    # tag and the lines below it as one block of HTML, so it is shown a heading instead.
    plain = text.encode("ascii", "replace").decode()
    plain = _XML_TAG.sub(lambda tag: "#".ljust(len(tag[0])), plain)
    plain = plain.replace("[", "?")  # It would skip the definitions of links.
    events = pyromark.events_with_range(plain, options=pyromark.Options.ENABLE_TABLES)
    blocks: dict[int, _Block] = {}
    level = 0
    for event, span in events:
        if level == depth and (event == "Rule" or "Start" in event):
            start = plain.rfind("\n", 0, span["start"]) + 1
            blocks.setdefault(start, _block(text, start, span["end"], event))
        if "Start" in event:
            level += 1
        elif "End" in event:
            level -= 1
    return list(blocks.values())


def _block(text: str, start: int, end: int, event: Any) -> _Block:
    """The event is "Rule", or names what starts, alone or as the key of details."""
    if event == "Rule" or _XML_TAG.match(text, start):
        return _Block(start, Kind.VERBATIM)
    tag = event["Start"]
    name = tag if isinstance(tag, str) else next(iter(tag))
    if name == "Heading":
        return _Block(start, Kind.HEADING, int(tag[name]["level"].removeprefix("H")))
    if name == "Paragraph" and _LABEL.fullmatch(text, start, end):
        return _Block(start, Kind.HEADING, _RANK_OF_LABELS)
    return _Block(start, _KINDS.get(name, Kind.VERBATIM))


def _outline(parent: Part) -> list[_Block]:
    """List a text's or a section's heading, the blocks under it, and its sections."""
    blocks = _blocks(parent.text)
    closings = _closing_tags(parent.text, blocks)
    outline = []
    heading = blocks[0] if parent.kind is Kind.SECTION else _title(blocks)
    open_rank = _NO_RANK  # that of the subsection which the blocks now belong to
    skip_until = -1
    for block in blocks:
        if block.start <= skip_until:
            continue
        if block == heading:
            outline.append(block)
            open_rank = _NO_RANK
        elif block.start in closings:
            skip_until = closings[block.start]
            if open_rank == _NO_RANK:
                outline.append(_Block(block.start, Kind.SECTION))
        elif block.kind is Kind.HEADING and block.rank <= open_rank:
            outline.append(_Block(block.start, Kind.SECTION))
            open_rank = block.rank
        elif open_rank == _NO_RANK:
            outline.append(block)
    return outline


def _title(blocks: list[_Block]) -> _Block | None:
    """A text's title opens no section, so that it can come and go on its own."""
    headings = [block for block in blocks if block.rank < _RANK_OF_LABELS]
    with_subsections = [one for one, below in pairwise(headings) if below.rank > 1]
    return next((each for each in with_subsections + headings if each.rank == 1), None)


def _closing_tags(text: str, blocks: list[_Block]) -> dict[int, int]:
    """Map the start of each XML tag that is closed to that of its closing tag."""
    closings = {}
    opened: dict[str, list[int]] = {}
    for block in blocks:
        tag = _XML_TAG.match(text, block.start)
        if tag and not tag[1]:
            opened.setdefault(tag[2], []).append(block.start)
        elif tag and opened.get(tag[2]):
            closings[opened[tag[2]].pop()] = block.start
    return closings
