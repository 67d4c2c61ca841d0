"""Compares two versions of a text, for diffs and patches."""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from seeder.merge.result import Conflict
from seeder.merge.sentences import split_sentences, words_of
from seeder.text import normalized

# The time to compare two texts grows with the square of their length, so whatever
# follows this many sentences counts as one more.
_MOST_SENTENCES = 50_000
_MOST_COMPARED = 50  # sentences, each of which is compared with all of another text's


class Change(NamedTuple):
    """The sentences from `start` up to `end` are replaced with `sentences`."""

    start: int
    end: int
    sentences: tuple[str, ...]


def sentences_of(text: str) -> list[str]:
    """Cut a text at the end of each sentence and line. Whitespace goes with the next.

    The first is given a newline, so that it still matches once a line is put above it.
    """
    sentences = split_sentences("\n" + normalized(text))
    pieces = [piece for each in sentences for piece in re.findall(r"\n.*|.+", each)]
    if len(pieces) > _MOST_SENTENCES:
        pieces[_MOST_SENTENCES:] = ["".join(pieces[_MOST_SENTENCES:])]
    return pieces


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


def equal_positions(
    old: Sequence[Hashable], new: Sequence[Hashable]
) -> Iterator[tuple[int, int]]:
    """Yield the positions of as many equal values as can keep their order."""
    from rapidfuzz.distance import Indel  # most boots compare nothing

    for block in Indel.editops(old, new).as_matching_blocks():
        yield from ((block.a + n, block.b + n) for n in range(block.size))


def _unmatched(old: list[str], new: list[str], offset: int) -> Iterator[Change]:
    """Yield what lies before, between and after the strings that both lists have."""
    start = new_start = 0
    for end, new_end in [*equal_positions(old, new), (len(old), len(new))]:
        if (start, new_start) != (end, new_end) or end == len(old):
            yield Change(offset + start, offset + end, tuple(new[new_start:new_end]))
        start, new_start = end + 1, new_end + 1


def differences(edit: str, package: str) -> tuple[Conflict, ...]:
    """Return each passage in which two texts differ, as a conflict with no ancestor."""
    edited = sentences_of(edit)
    changes = changes_between(edited, sentences_of(package))
    return tuple(
        Conflict(None, "".join(edited[start:end]).strip(), "".join(shipped).strip())
        for start, end, shipped in changes
    )


def has_version_of(sentences: list[str], others: list[str]) -> bool:
    """Tell whether one of `others` shares most words with one of `sentences`."""
    from rapidfuzz.distance import Indel

    first = [words_of(each) for each in sentences[:_MOST_COMPARED]]
    return any(
        Indel.normalized_similarity(words, other) > 0.5
        for other in map(words_of, others)
        for words in first
    )
