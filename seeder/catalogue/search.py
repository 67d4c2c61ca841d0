"""Ranking skills for a request, using SQLite's full-text search (FTS5) in memory.

The application's database needs no index, extension or privilege for this.
"""

import re
import sqlite3
import threading
import unicodedata
import weakref
from collections.abc import Iterable
from itertools import pairwise
from typing import Generic, TypeVar

from seeder.catalogue.skills import for_models
from seeder.package.model import Skill
from seeder.text import storable

AnySkill = TypeVar("AnySkill", bound=Skill)

MAX_QUERY_CHARACTERS = 1_000
# FTS5 knows the word forms of English only. For other languages, words that start
# alike count as a weaker match, so that "direccion" finds "direcciones".
PREFIX_LETTERS = 5
SHORTEST_PREFIX = 3  # a shorter word must match exactly

# The table keeps no copy of the text. Marks (M*) are part of words in Hindi and Thai.
_CREATE = """
    CREATE VIRTUAL TABLE skills USING fts5(
        slug, title, categories, summary,
        content = '',
        tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
    )
"""
_INSERT = """
    INSERT INTO skills (rowid, slug, title, categories, summary) VALUES (?, ?, ?, ?, ?)
"""
# A word counts twice in the slug, title or categories, and once in the summary.
_BEST_MATCHES = """
    SELECT rowid FROM skills
    WHERE skills MATCH :query
    ORDER BY bm25(skills, 2, 2, 2, 1), rowid
    LIMIT :limit OFFSET :skip
"""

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
_HANGUL = "\uac00-\ud7af"  # Korean has spaces, but attaches particles to its words
_THAI_LAO_MYANMAR_KHMER = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED = re.compile(f"[{_HAN}{_KANA}{_HANGUL}{_THAI_LAO_MYANMAR_KHMER}]+")
_IDEOGRAPH = re.compile(f"[{_HAN}]")


class SearchIndex(Generic[AnySkill]):
    """An index of the given skills, without those that only a person may pick.

    Any thread may search it.
    """

    def __init__(self, skills: Iterable[AnySkill]) -> None:
        self._skills = [skill for skill in skills if for_models(skill.extras)]
        self._skills.sort(key=lambda skill: skill.slug)
        self._lock = threading.Lock()
        self._sqlite = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._sqlite.close)
        rows = (_row(number, skill) for number, skill in enumerate(self._skills))
        with self._sqlite:
            self._sqlite.execute(_CREATE)
            self._sqlite.executemany(_INSERT, rows)

    def search(self, query: str, limit: int, skip: int = 0) -> list[AnySkill]:
        """Return the skills that have any word of the query, the best match first.

        The first `skip` matches are left out, and at most `limit` are returned.
        """
        words = _query_words(query[:MAX_QUERY_CHARACTERS])
        if not words:
            return []
        values = {
            "query": " OR ".join(_match_expression(word) for word in words),
            "limit": min(limit, len(self._skills)),
            "skip": skip,
        }
        with self._lock:
            rows = self._sqlite.execute(_BEST_MATCHES, values).fetchall()
        return [self._skills[number] for (number,) in rows]


def _row(number: int, skill: Skill) -> list[object]:
    categories = " ".join(skill.extras.get("categories", []))
    texts = (skill.slug, skill.title, categories, skill.summary)
    return [number, *map(_with_spaces, texts)]


def _with_spaces(text: str) -> str:
    """Return the text with spaces between its words, even in a script that has none."""
    if text.isascii():
        return text
    plain = unicodedata.normalize("NFKC", storable(text)).casefold()
    return _UNSPACED.sub(_split_into_pairs, plain)


def _split_into_pairs(unspaced: re.Match[str]) -> str:
    """Treat each pair of adjacent characters as a word, and also each ideograph."""
    pairs = [first + second for first, second in pairwise(unspaced[0])]
    words = pairs + _IDEOGRAPH.findall(unspaced[0])
    return f" {' '.join(words) or unspaced[0]} "


def _query_words(query: str) -> list[str]:
    """Keep only letters, digits and marks, so that FTS5 sees no operators."""
    characters = [
        character if unicodedata.category(character)[0] in "LNM" else " "
        for character in _with_spaces(query).lower()
    ]
    words = list(dict.fromkeys("".join(characters).split()))
    meaningful = [word for word in words if word not in FILLERS]
    return meaningful or words


def _match_expression(word: str) -> str:
    if len(word) < SHORTEST_PREFIX:
        return f'"{word}"'
    return f'"{word}" OR "{word[:PREFIX_LETTERS]}"*'
