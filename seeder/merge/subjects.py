"""Tells whether a side has replaced what a part is about.

A change to a list means something else once "You may:" above it has become "Never:".
So it is with a section's heading, a table's columns, and a first sentence.
"""

import re

from rapidfuzz.distance import Indel

from seeder.merge.reading import Kind, Part, Reader, title_of
from seeder.merge.sentences import Words, split_sentences, words_of

# A subject that keeps no more than this share of its words is another subject.
_OTHER_SUBJECT = 0.5
_SHORT_HEADING = 6  # words
_SETTING = re.compile(r"([^:]+):\S* .*[^.!?:]")  # such as "tone: formal"


def changes_subject(reader: Reader, old: Part, edited: Part, shipped: Part) -> bool:
    """Tell whether one of two versions of a part is about something else."""
    versions = (old, edited, shipped)
    if old.kind is Kind.SECTION:
        return changes_heading(*map(title_of, versions))
    if old.kind is Kind.TABLE:
        _, in_edit, in_package = (reader.children(each)[0] for each in versions)
        return in_edit.content != in_package.content
    if old.kind not in (Kind.PARAGRAPH, Kind.ITEM):
        return False
    was, *sides = (_sentences(reader, each) for each in versions)
    # A first sentence that is only moved, or that makes way for the second, is no loss.
    first = was[0]
    by_edit, by_package = (
        first if first in now or now[0] in was else now[0] for now in sides
    )
    # A person who changes one word of two, as for a typo, still means the same.
    is_correction = Indel.normalized_similarity(first, by_edit) >= _OTHER_SUBJECT
    if is_correction and not _is_replaced(first, first, by_package):
        return False
    return _is_replaced(first, by_edit, by_package)


def introduction(parts: list[Part], position: int) -> Words:
    """Return the words of the sentence right above a list, a table or code."""
    can_be_introduced = parts[position].kind in (Kind.LIST, Kind.TABLE, Kind.VERBATIM)
    if position == 0 or not can_be_introduced:
        return ()
    above = parts[position - 1]
    if above.kind is not Kind.PARAGRAPH:
        return ()
    return words_of(split_sentences(above.text)[-1])


def changes_heading(old: Words, edited: Words, shipped: Words) -> bool:
    """Tell whether a heading or an introduction has become another.

    One word can reverse a short one, so any word that the package changes counts.
    """
    is_reworded = len(old) <= _SHORT_HEADING and shipped not in (old, edited)
    return is_reworded or _is_replaced(old, edited, shipped)


def _is_replaced(old: Words, edited: Words, shipped: Words) -> bool:
    """Tell whether a side has another subject, and the other side does not agree."""

    def differ(one: Words, other: Words) -> bool:
        return Indel.normalized_similarity(one, other) <= _OTHER_SUBJECT

    return differ(edited, shipped) and (differ(old, edited) or differ(old, shipped))


def _sentences(reader: Reader, part: Part) -> list[Words]:
    """Return the sentences of a paragraph, or of the one that an item starts with."""
    while part.kind is Kind.ITEM and reader.children(part):
        part = reader.children(part)[0]
    if part.kind is not Kind.PARAGRAPH:
        return [()]
    return [_subject_of(sentence.content) for sentence in reader.children(part)]


def _subject_of(sentence: str) -> Words:
    """A setting is about its name, and any other sentence about all its words."""
    setting = _SETTING.fullmatch(sentence)
    return words_of(setting[1] if setting else sentence)
