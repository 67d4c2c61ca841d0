"""Ranking skills for a request, with SQLite's FTS5 in memory.

It needs nothing from the application's database: no index, extension or privilege.
"""

import re
import sqlite3
import threading
import unicodedata
import weakref
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Self

from seeder.catalogue.skills import ListedSkill
from seeder.package.model import Skill
from seeder.postgres.statements import Statements
from seeder.text import storable

SEARCH = Statements(__file__, "search")

QUERY_CHARACTERS = 1_000
# FTS5 stems only English. Beyond that, words that start alike are a weaker match:
# "direccion" finds "direcciones". A word of one or two letters must match whole.
PREFIX_LETTERS = 5
SHORTEST_PREFIX = 3

_FILLER_WORDS = """
    a about after again all also am an and any anyone anything are as at be because
    been before being but by can could d did didn do does doesn don for from get gets
    getting got had has hasn have having he her here him his how i if in into is isn
    it its just like ll m may me might much must my need needs no not of on or our
    ours please re really s shall she should so some someone something t than that the
    their them then there these they this those to too us ve very want wants was we
    were what when where which who whom why will with would you your
"""
FILLERS = frozenset(_FILLER_WORDS.split())

_HAN = "\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
_KANA = "\u3005\u3041-\u30fa\u30fc-\u30ff"
_HANGUL = "\uac00-\ud7af"  # has spaces, but joins particles to its words
_THAI_LAO_MYANMAR_KHMER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED = re.compile(f"[{_HAN}{_KANA}{_HANGUL}{_THAI_LAO_MYANMAR_KHMER}]+")
_IDEOGRAPH = re.compile(f"[{_HAN}]")


class SearchIndex:
    """Made once from a list of skills. Any thread may search it."""

    def __init__(self, outlines: Sequence[ListedSkill]) -> None:
        self._outlines = outlines
        self._turn = threading.Lock()
        self._engine = sqlite3.connect(":memory:", check_same_thread=False)
        self._engine.row_factory = sqlite3.Row
        weakref.finalize(self, self._engine.close)
        rows = (_row(place, outline) for place, outline in enumerate(outlines))
        with self._engine:
            self._engine.execute(SEARCH["create"])
            self._engine.executemany(SEARCH["insert"], rows)

    @classmethod
    def of(cls, skills: Iterable[Skill]) -> Self:
        """Index the skills as a catalogue that served exactly these would."""
        listed = [
            ListedSkill.of(skill.slug, skill.title, skill.summary, skill.extras)
            for skill in skills
        ]
        return cls(sorted(skill for skill in listed if skill.for_models))

    def search(self, query: str, limit: int, skip: int = 0) -> list[ListedSkill]:
        """Skills that have any word of the query, the best match first."""
        words = _words(query[:QUERY_CHARACTERS])
        if not words:
            return []
        values = {
            "query": " OR ".join(_alternatives(word) for word in words),
            "limit": min(limit, len(self._outlines)),
            "skip": skip,
        }
        with self._turn:
            rows = self._engine.execute(SEARCH["best"], values).fetchall()
        return [self._outlines[row["place"]] for row in rows]


def _row(place: int, outline: ListedSkill) -> dict[str, object]:
    return {
        "place": place,
        "slug": _spaced(outline.slug),
        "title": _spaced(outline.title),
        "categories": _spaced(" ".join(outline.categories)),
        "summary": _spaced(outline.summary),
    }


def _spaced(text: str) -> str:
    """The text with a space between its words, in any script."""
    if text.isascii():
        return text
    plain = unicodedata.normalize("NFKC", storable(text)).casefold()
    return _UNSPACED.sub(_in_pairs, plain)


def _in_pairs(run: re.Match[str]) -> str:
    """Where a script does not show its words, each pair of characters counts as one.

    So does each ideograph, which can be a word by itself.
    """
    pairs = [first + second for first, second in pairwise(run[0])]
    words = pairs + _IDEOGRAPH.findall(run[0])
    return f" {' '.join(words) or run[0]} "


def _words(query: str) -> list[str]:
    """Only letters, digits and marks, so that none is an operator to FTS5."""
    kept = [
        character if unicodedata.category(character)[0] in "LNM" else " "
        for character in _spaced(query).lower()
    ]
    words = list(dict.fromkeys("".join(kept).split()))
    telling = [word for word in words if word not in FILLERS]
    return telling or words


def _alternatives(word: str) -> str:
    if len(word) < SHORTEST_PREFIX:
        return f'"{word}"'
    return f'"{word}" OR "{word[:PREFIX_LETTERS]}"*'
