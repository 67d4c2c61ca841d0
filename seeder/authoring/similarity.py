"""Decide when a name is a typo of another, and when two summaries say the same.

`lint` reports what these functions find, so they prefer to miss a case than to invent
one. They look names up in dictionaries, and never compare every pair.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing
from functools import lru_cache
from typing import NamedTuple

from seeder.catalogue.search import FILLERS

# A word in a name such as get_ticket or getTicket.
_NAME_WORD = re.compile(r"[A-Z]?[a-z]{3,30}")
# Words that are common in names, and one typo away from another such word.
_LOOKALIKES = frozenset(
    """form from trail trial contact contract board broad diary dairy causal casual
    field complaint compliant tier tire openai openapi graphql graphiql""".split()  # noqa: SIM905
)
# Symbols and version numbers belong to a word, so that C, C++ and C# stay different.
_SUMMARY_WORD = re.compile(r"""(?:[^\s.,;:!?()"'’“”`*/—–-]|\.(?=\d))+""")
# The search ignores these words too, but they change the meaning of a summary.
_IGNORED = FILLERS.difference(
    "no not t before after all my where who why how".split()  # noqa: SIM905
)
_MEANS_TO = "into|→|->"
_DIRECTION = re.compile(r"\b(to|from|before|after) (?:(?:an?|the) )?(\w{1,4})")


class _Rank(NamedTuple):
    """How likely a name is to be the intended one. A higher rank is more likely."""

    is_known: bool
    is_real_word: bool
    uses: int
    length: int  # dropping a letter is more common than adding one
    name: str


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

    def rank(name: str, word: str) -> _Rank:
        is_real_word = word.removesuffix("s") in _LOOKALIKES or is_word(word)
        return _Rank(name in known, is_real_word, uses.get(name, 0), len(name), name)

    names = sorted({*uses, *known})
    spellings = defaultdict(set)
    for name in names:
        spellings[_folded(name)].add(name)
    words = {word.lower() for name in names for word in _NAME_WORD.findall(name)}
    typos = {}
    for name in names:
        for variant, word, other_word in _variants(name, words, long_word):
            for other in sorted(spellings[variant] - {name}):
                worse, better = sorted([rank(name, word), rank(other, other_word)])
                if not worse.is_known and not worse.is_real_word:
                    typos[worse.name] = better.name
    return typos


def _folded(name: str) -> str:
    """Names that differ only in case, hyphens or underscores fold to the same text."""
    return re.sub(r"(?<!\d)[-_]|[-_](?!\d)", "", name.lower())


def _variants(
    name: str, words: set[str], long_word: int
) -> Iterator[tuple[str, str, str]]:
    """Yield each folded name within one typo of `name`, with the old and new word.

    Only new words that are among `words` are tried.
    """
    yield _folded(name), "", ""
    for found in _NAME_WORD.finditer(name):
        word = found[0].lower()
        for variant in _misspellings(word, long_word) & words:
            changed = name[: found.start()] + variant + name[found.end() :]
            yield _folded(changed), word, variant


@lru_cache(maxsize=16_384)
def _misspellings(word: str, long_word: int) -> set[str]:
    """Return the word with two letters swapped, a letter dropped or a vowel changed.

    The first letter never changes, and the last is never dropped: drive and gdrive are
    different servers, and file and files different tools. Short words get fewer
    variants, because too many of those are words themselves.
    """
    variants = set()
    for index in range(1, len(word) - 1):
        before, letter, after = word[:index], word[index], word[index + 1 :]
        if len(word) >= 4:
            variants.add(before + after[0] + letter + after[1:])
        if len(word) >= long_word or letter == after[0]:
            variants.add(before + after)
        if len(word) >= 8 and letter in "aeiou":
            variants.update(before + vowel + after for vowel in "aeiou")
    return variants - {word}


def summary_words(summaries: Mapping[str, str]) -> dict[str, frozenset[str]]:
    """Return the stems of the words in each summary, without filler words."""
    words = {}
    for slug, summary in summaries.items():
        words[slug] = {
            word.casefold()
            for word in _SUMMARY_WORD.findall(summary)
            if word.lower() not in _IGNORED or _is_acronym(word, summary)
        }
    stems = _stems(set().union(*words.values()))
    return {
        slug: frozenset(stems.get(word, word) for word in found)
        for slug, found in words.items()
    }


def go_opposite_ways(summary: str, other: str) -> bool:
    """Tell whether the same words mean different things, as "PDF to Word" reversed."""
    one = set(_DIRECTION.findall(re.sub(_MEANS_TO, "to", summary.lower())))
    two = set(_DIRECTION.findall(re.sub(_MEANS_TO, "to", other.lower())))
    return bool(one and two and one != two)


def _is_acronym(word: str, summary: str) -> bool:
    """IT and US are not the filler words "it" and "us"."""
    return len(word) > 1 and word.isupper() and not summary.isupper()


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
