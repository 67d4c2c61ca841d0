"""Merge a person's edit of a text with the package's text, sentence by sentence."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

# What stands before and after a boundary between two sentences.
_BOUNDARIES = [
    ("", "\n"),
    (".", " "),
    ("!", " "),
    ("?", " "),
    ("。", ""),
    ("！", ""),
    ("？", ""),
]

# A list's number stays with its sentence. Otherwise, to delete a step and renumber the
# rest would look like moving sentences between the numbers.
_NUMBER_OF_A_STEP = r"(\r[\n #>*-]*[0-9]+\.)\r"

# The time to compare two texts grows with the square of their length, so whatever
# follows this many sentences counts as one more.
_MOST_SENTENCES = 50_000

# A sentence of up to this many characters, such as "Yes." or "```", often repeats.
_SHORT_SENTENCE = 12


class Conflict(NamedTuple):
    """The sentences that each side has at one place. One side may have none."""

    edit: str
    package: str


class Merged(NamedTuple):
    """The result of a merge. Where there is a conflict, `text` follows the edit."""

    text: str
    conflicts: tuple[Conflict, ...] = ()


class Change(NamedTuple):
    """The sentences from `start` up to `end` are replaced with `sentences`."""

    start: int
    end: int
    sentences: tuple[str, ...]


class _Part(NamedTuple):
    """One stretch of the text, as the sentences that each version has there."""

    ancestor: list[str]
    edit: list[str]
    package: list[str]


def normalized(text: str) -> str:
    """Return `text` with plain newlines, and without whitespace at its two ends."""
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def same_text(one: str, other: str) -> bool:
    """Tell whether two texts differ at most in line endings and outer whitespace."""
    return one == other or normalized(one) == normalized(other)


def with_ends_of(model: str, text: str) -> str:
    """Return `text` normalized, with the whitespace that `model` has at its ends."""
    return model.replace(model.strip(), normalized(text), 1)


def merge(ancestor: str | None, edit: str, package: str) -> Merged:
    """Combine the changes that `edit` and `package` have each made to `ancestor`.

    If the ancestor is None, it is unknown, and every difference is a conflict. A result
    that is the same text as `package`, or else as `edit`, is that string exactly.
    """
    if same_text(edit, package):
        return Merged(package)
    if ancestor is None:
        return Merged(edit, tuple(_differences(edit, package)))
    if same_text(ancestor, edit):
        return Merged(package)
    if same_text(ancestor, package):
        return Merged(edit)

    edited, shipped = sentences_of(edit), sentences_of(package)
    original = sentences_of(ancestor)
    parts = list(_parts(original, edited, shipped))
    merged, conflicts = _combine(parts, disputed=set())
    disputed = _lost_or_repeated(merged, edited, shipped)
    disputed |= _renumbered_and_deleted(original, edited, shipped)
    if disputed:
        merged, conflicts = _combine(parts, disputed)

    text = with_ends_of(package, "".join(merged))
    exact = (side for side in (package, edit) if same_text(side, text))
    return Merged(next(exact, text), tuple(conflicts))


def sentences_of(text: str) -> list[str]:
    """Split a text into sentences, each with the whitespace in front of it.

    The first is given a newline, so that it still matches once a line is put above it.
    """
    # A normalized text has no "\r", so that can mark the boundaries. Splitting with a
    # regular expression would take most of the time of a merge.
    marked = "\n" + normalized(text)
    for before, after in _BOUNDARIES:
        marked = marked.replace(before + after, f"{before}\r{after}")
    marked = re.sub(_NUMBER_OF_A_STEP, r"\1", marked)
    *sentences, rest = marked.split("\r", _MOST_SENTENCES)
    return list(filter(None, [*sentences, rest.replace("\r", "")]))


def changes_between(old: list[str], new: list[str]) -> Iterator[Change]:
    """Yield the changes that turn `old` into `new`, in order.

    Blank lines all look alike, so they are matched last, and only between the same two
    sentences. That way an edit gives the same changes whatever else has changed.
    """
    blank_lines_hidden = ["\r" if sentence == "\n" else sentence for sentence in old]
    for gap in _unmatched(blank_lines_hidden, new, offset=0):
        before, after = old[gap.start : gap.end], list(gap.sentences)
        if before == after:
            continue
        for start, end, added in _unmatched(before, after, offset=gap.start):
            if len(added) == end - start:
                for index, sentence in enumerate(added, start):
                    yield Change(index, index + 1, (sentence,))
            else:
                yield Change(start, end, added)


def compared(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Yield every string of both lists with its sign in a diff: " ", "-" or "+"."""
    position = 0
    for start, end, added in _unmatched(old, new, offset=0):
        yield from ((" ", text) for text in old[position:start])
        yield from (("-", text) for text in old[start:end])
        yield from (("+", text) for text in added)
        position = end


def _unmatched(old: list[str], new: list[str], offset: int) -> Iterator[Change]:
    """Yield what lies before, between and after the stretches that both lists have."""
    from rapidfuzz.distance import Indel  # most boots have nothing to merge

    start = new_start = 0
    # The last block is an empty one, at the end of both lists.
    for block in Indel.editops(old, new).as_matching_blocks():
        added = tuple(new[new_start : block.b])
        yield Change(offset + start, offset + block.a, added)
        start, new_start = block.a + block.size, block.b + block.size


def _differences(edit: str, package: str) -> Iterator[Conflict]:
    edited = sentences_of(edit)
    for start, end, shipped in changes_between(edited, sentences_of(package)):
        yield Conflict("".join(edited[start:end]).strip(), "".join(shipped).strip())


def _parts(ancestor: list[str], edit: list[str], package: list[str]) -> Iterator[_Part]:
    """Cut the three versions at the same places, around each group of changes."""
    by_edit = set(changes_between(ancestor, edit))
    by_package = set(changes_between(ancestor, package))
    end = 0
    for group in _colliding(sorted(by_edit | by_package)):
        start = group[0].start
        unchanged = ancestor[end:start]
        yield _Part(unchanged, unchanged, unchanged)
        end = max(change.end for change in group)
        yield _Part(
            ancestor[start:end],
            _applied(by_edit.intersection(group), ancestor, start, end),
            _applied(by_package.intersection(group), ancestor, start, end),
        )
    yield _Part(ancestor[end:], ancestor[end:], ancestor[end:])


def _colliding(changes: list[Change]) -> list[list[Change]]:
    """Group sorted changes that overlap, or of which one inserts beside another."""
    groups: list[list[Change]] = []
    group_end = -1.0
    for change in changes:
        # An insertion reaches halfway into the sentence on either side of it.
        reach = 0.5 if change.start == change.end else 0
        if change.start - reach >= group_end:
            groups.append([])
        groups[-1].append(change)
        group_end = max(group_end, change.end + reach)
    return groups


def _applied(changes: set[Change], old: list[str], start: int, end: int) -> list[str]:
    """Return `old[start:end]` as it is after one side's changes."""
    new: list[str] = []
    for change in sorted(changes):
        new += [*old[start : change.start], *change.sentences]
        start = change.end
    return new + old[start:end]


def _combine(
    parts: list[_Part], disputed: set[str]
) -> tuple[list[str], list[Conflict]]:
    """Take each part from the side that changed it, and from the edit in a conflict.

    Any change to a part that has one of the `disputed` sentences is a conflict.
    """
    merged = []
    conflicts = []
    for ancestor, edit, package in parts:
        both_changed = ancestor not in (edit, package)
        is_disputed = disputed and disputed.intersection(map(str.strip, edit + package))
        if edit != package and (both_changed or is_disputed):
            conflicts.append(Conflict("".join(edit).strip(), "".join(package).strip()))
            merged += edit
        else:
            merged += package if edit == ancestor else edit
    return merged, conflicts


def _lost_or_repeated(
    merged: list[str], edit: list[str], package: list[str]
) -> set[str]:
    """Find what `merged` has less often than both sides have it, or more often.

    That happens when both sides add, move or delete one sentence in different places.
    """
    found, edited, shipped = (
        Counter(map(str.strip, sentences)) for sentences in (merged, edit, package)
    )
    lost = (edited & shipped) - found
    repeated = found - (edited | shipped)
    return {each for each in lost + repeated if len(each) > _SHORT_SENTENCE}


def _renumbered_and_deleted(
    ancestor: list[str], edit: list[str], package: list[str]
) -> set[str]:
    """Find the steps of a list that one side has renumbered, and the other deleted."""
    old, edited, shipped = (
        {sentence.lstrip("\n #>*-0123456789."): sentence for sentence in sentences}
        for sentences in (ancestor, edit, package)
    )
    kept = edited | shipped
    on_one_side = old.keys() & (edited.keys() ^ shipped.keys())
    return {
        kept[step].strip()
        for step in on_one_side
        if kept[step].strip() != old[step].strip()
    }
