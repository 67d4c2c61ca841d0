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
_SETTING = re.compile(r"([^:]+):\S* .*[^.!?:]")  # such as "tone: formal"


def replaces_subject(reader: Reader, old: Part, new: Part) -> bool:
    """Tell whether `new`, a version of `old`, is about something else."""
    if old.kind is Kind.SECTION:
        return is_other_subject(title_of(old), title_of(new))
    if old.kind is Kind.TABLE:
        return reader.children(old)[0].content != reader.children(new)[0].content
    if old.kind not in (Kind.PARAGRAPH, Kind.ITEM):
        return False
    before, after = _sentences(reader, old), _sentences(reader, new)
    is_only_displaced = before[0] in after or after[0] in before
    return not is_only_displaced and is_other_subject(before[0], after[0])


def introduction(parts: list[Part], position: int) -> Words:
    """Return the words of the sentence right above a list, a table or code."""
    can_be_introduced = parts[position].kind in (Kind.LIST, Kind.TABLE, Kind.VERBATIM)
    if position == 0 or not can_be_introduced:
        return ()
    above = parts[position - 1]
    if above.kind is not Kind.PARAGRAPH:
        return ()
    return words_of(split_sentences(above.text)[-1])


def is_other_subject(old: Words, new: Words) -> bool:
    return Indel.normalized_similarity(old, new) <= _OTHER_SUBJECT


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
