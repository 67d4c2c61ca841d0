"""Finds the sentences and the words of a text, and tells words from layout."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from seeder.text import normalized

Words = tuple[str, ...]

# A bullet or a list's number, with the spaces around it.
MARKER = re.compile(r" *(?:[-*+]|[0-9]{1,9}[.)])(?:[ \t]+|(?=\n)|$)")
_MARKERS = re.compile(r"\n *(?:[-*+]|[0-9]{1,9}[.)])[ \t]+")

_CLOSING_MARKS = r"""[*_"'”’»)\]」』）]{0,8}"""
_END_MARK = rf"[.!?。！？।۔؟]{_CLOSING_MARKS}"
_POSSIBLE_END = re.compile(rf"\n|{_END_MARK}")
_LINE_WITH_END_MARK = re.compile(rf"(?:{_END_MARK}|[:：][*_]*)$")
_NEXT_WORD = re.compile(r"[^\S\n]+(\S)")
# A full stop after one of these ends no sentence.
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|cf|Mr|Mrs|Ms|Dr)$")
_NUMBER_OF_A_STEP = re.compile(r"[ #>*_-]{0,20}[0-9]{1,9}")
_NEXT_LINE = re.compile(r"\n[ \t]*(?![#|<>]|```|~~~|(?:[-*+]+|[0-9]+[.)])\s)(\S)")
_END_MARK_SOON = re.compile(rf"(?:\n.+){{1,3}}?{_END_MARK}(?!\S)")
_WRAPPED_LINE = 40  # A line of this many characters may have been wrapped.

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[^\W\u2e80-\u9fff]+|[\u3040-\u9fff]")
_STRAIGHT_QUOTES = {"‘": "'", "’": "'", "“": '"', "”": '"'}


def words_of(text: str) -> Words:
    """Return the words of a text, in lower case."""
    return tuple(_WORD.findall(text.lower()))


def without_layout(text: str) -> str:
    """Return a text without its wrapping, spacing and curly quotes."""
    for curly, straight in _STRAIGHT_QUOTES.items():
        text = text.replace(curly, straight)
    return " ".join(text.split())


def without_markers(text: str) -> str:
    """Return a text without the bullets and numbers of its lists."""
    return _MARKERS.sub("\n", "\n" + text)


def split_sentences(text: str) -> list[str]:
    """Cut a text into sentences, each with the whitespace in front of it."""
    ends = [0, *_sentence_ends(text), len(text)]
    return [text[start:end] for start, end in pairwise(ends) if start < end]


def count_sentences(text: str) -> Counter[str]:
    """Count the sentences that have words, whatever their layout."""
    sentences = split_sentences(normalized(text))
    return Counter(
        without_layout(without_markers(each))
        for each in sentences
        if _WORD.search(each)
    )


def _sentence_ends(text: str) -> Iterator[int]:
    line_start = 0
    for found in _POSSIBLE_END.finditer(text):
        if found[0] == "\n":
            if not _is_wrapped(text, line_start, found.start()):
                yield found.start()
            line_start = found.end()
        elif _ends_a_sentence(found, line_start):
            yield found.end()


def _ends_a_sentence(mark: re.Match[str], line_start: int) -> bool:
    """Tell whether an end mark within a line ends its sentence."""
    text, start = mark.string, mark.start()
    if mark[0][0] not in ".!?":
        return True
    following = _NEXT_WORD.match(text, mark.end())
    if not following or following[1].islower() or following[1].isdigit():
        return False
    is_number = _NUMBER_OF_A_STEP.fullmatch(text, line_start, start)
    return not is_number and not _ABBREVIATION.search(text, start - 4, start)


def _is_wrapped(text: str, start: int, end: int) -> bool:
    """Tell whether the sentence on the line from `start` to `end` goes on below it."""
    line = text[start:end].rstrip()
    following = _NEXT_LINE.match(text, end)
    if not line or not following or line.startswith(("#", "```")):
        return False
    if following[1].islower() and _END_MARK_SOON.match(text, end, end + 500):
        return True
    has_end_mark = _LINE_WITH_END_MARK.search(line[-10:])
    return line.endswith((",", "，", "、")) or (
        len(line) >= _WRAPPED_LINE and not has_end_mark
    )
