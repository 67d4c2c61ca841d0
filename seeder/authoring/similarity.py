"""Decide when a name is a typo of another, and when two summaries say the same.

`lint` reports what these functions find, so they prefer to miss a case than to invent
one.
"""

import re
import sqlite3
from collections.abc import Callable, Collection, Mapping
from contextlib import closing

from seeder.text import is_typo

# A word in a name such as get_ticket or getTicket.
_NAME_WORD = re.compile(r"[A-Z]?[a-z]{3,30}")
_DOUBLED = re.compile(r"(?<=.)(.)(?=\1)")  # a doubled letter, except at the start
# Words that are common in names, and one typo away from another such word.
_LOOKALIKES = frozenset(
    """form from trail trial contact contract board broad diary dairy causal casual
    field complaint compliant tier tire openai openapi graphql graphiql""".split()  # noqa: SIM905
)
# Symbols and version numbers belong to a word, so that C, C++ and C# stay different.
_SUMMARY_WORD = re.compile(r"""(?:[^\s.,;:!?()"'’“”`*/—–-]++|\.(?=\d))+""")
# Any other small word can change the meaning, as in "check in" and "check on".
_IGNORED = frozenset(
    "a an the this that these those it its them their of to from".split()  # noqa: SIM905
)
_MEANS_TO = "into|→|->"
_DIRECTION = re.compile(
    r"\b(to|from|before|after|in|on|for|with|by) (?:(?:an?|the) )?(\w{1,4})"
)


def find_typos(
    uses: Mapping[str, int],
    known: Collection[str],
    is_word: Callable[[str], bool],
    long_word: int,
) -> dict[str, str]:
    """Map each name that looks like a typo to the name that was probably meant.

    `uses` counts how often each name is used. Of two similar names, the rarer one is
    taken for the typo. A name in `known` is never a typo. Neither is one whose
    differing word is real, as `is_word` tells, such as get_curse beside get_course.
    A missing letter counts only in a word of at least `long_word` letters.
    """

    def rank(name: str) -> tuple[bool, int, int, str]:
        # The longer name wins a tie, as dropping a letter is more common than adding.
        return name in known, uses.get(name, 0), len(name), name

    def is_real(word: str) -> bool:
        return word.removesuffix("s") in _LOOKALIKES or is_word(word)

    names = sorted({*uses, *known}, key=rank)
    best_spelling = {_folded(name): name for name in names}
    words = sorted(
        {word.lower() for name in names for word in _NAME_WORD.findall(name)}
    )
    similar = {word: _similar_words(word, words, long_word) for word in words}
    meant = {name: best_spelling[_folded(name)] for name in uses if name not in known}
    for name in meant:
        for word in map(str.lower, _NAME_WORD.findall(name)):
            for other_word in similar[word]:
                corrected = name.lower().replace(word, other_word)
                other = best_spelling.get(_folded(corrected))
                if other is None or is_real(word):
                    continue
                if is_real(other_word) or rank(other) > rank(name):
                    meant[name] = corrected if corrected in known else other
    return {name: other for name, other in meant.items() if other != name}


def _folded(name: str) -> str:
    """Names that differ only in case, hyphens or underscores fold to the same text."""
    return re.sub(r"(?<!\d)[-_]|[-_](?!\d)", "", name.lower())


def _similar_words(word: str, words: list[str], long_word: int) -> list[str]:
    """Return the words that are one likely typo away from `word`.

    The first letter never changes: drive and gdrive are different servers.
    """
    return [
        other
        for other in words
        if other[0] == word[0] and other != word and is_typo(word, other)
        if _is_likely_typo(word, other, long_word)
    ]


def _is_likely_typo(word: str, other: str, long_word: int) -> bool:
    """Judge two words that differ by one letter, or by a swap of two.

    The last letter is never dropped: file and files are different tools. In short words
    fewer changes count, because too many of them give another word.
    """
    length = max(len(word), len(other))
    if sorted(word) == sorted(other):
        return length >= 4
    if word[-1] != other[-1]:
        return False
    if len(word) == len(other):
        return length >= 8 and all(
            a == b or {a, b} <= set("aeiou") for a, b in zip(word, other, strict=True)
        )
    return length >= long_word or _DOUBLED.sub("", word) == _DOUBLED.sub("", other)


def summary_words(summaries: Mapping[str, str]) -> dict[str, frozenset[str]]:
    """Return the stems of the words in each summary, without filler words.

    A capital after the summary's start marks a name, such as IT or Here. A name is
    never a filler word, and has no other forms.
    """
    words = {
        slug: set(_SUMMARY_WORD.findall(summary[:1].lower() + summary[1:])) - _IGNORED
        for slug, summary in summaries.items()
    }
    stems = _stems(
        {word for each in words.values() for word in each if word[0].islower()}
    )
    return {
        slug: frozenset(stems.get(word, word.casefold()) for word in found)
        for slug, found in words.items()
    }


def go_opposite_ways(summary: str, other: str) -> bool:
    """Tell whether the same words mean different things, as "PDF to Word" reversed."""
    one = set(_DIRECTION.findall(re.sub(_MEANS_TO, "to", summary.lower())))
    two = set(_DIRECTION.findall(re.sub(_MEANS_TO, "to", other.lower())))
    return bool(one and two and one != two)


def _stems(words: set[str]) -> dict[str, str]:
    """Stem the English words with SQLite's Porter stemmer, as the search does."""
    english = [word for word in words if word.isascii() and word.isalpha()]
    with closing(sqlite3.connect(":memory:")) as engine:
        engine.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize=porter)")
        engine.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
        engine.executemany(
            "INSERT INTO words(rowid, word) VALUES (?, ?)", enumerate(english)
        )
        rows = engine.execute("SELECT doc, term FROM stems")
        return {english[number]: stem for number, stem in rows}
