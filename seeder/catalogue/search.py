"""Ranking skills for a request, using SQLite's full-text search (FTS5) in memory.

The application's database needs no index, extension or privilege for this.
"""

import re
import sqlite3
import threading
import unicodedata
import weakref
from collections.abc import Iterable, Iterator
from itertools import pairwise

from seeder.package.model import Skill
from seeder.text import storable

MAX_QUERY_CHARACTERS = 1_000
# FTS5 knows the word forms of English only. For other languages, words that start
# alike count as a weaker match, so that "direccion" finds "direcciones".
PREFIX_LETTERS = 5
SHORTEST_PREFIX = 3  # a shorter word must match exactly

# The table keeps no copy of the text. Marks (M*) are part of words in Hindi and Thai.
_CREATE = """
    CREATE VIRTUAL TABLE skills USING fts5(
        slug, title, categories, summary, instructions,
        content = '',
        tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
    )
"""
# With a null command this adds a row. To delete one, FTS5 needs its text again.
_WRITE = """
    INSERT INTO skills (skills, rowid, slug, title, categories, summary, instructions)
    VALUES (?, ?, ?, ?, ?, ?, ?)
"""
# A word counts twice in the slug, title or categories, once in the summary, and a tenth
# in the instructions.
_BEST_MATCHES = """
    SELECT slug_of(rowid) AS found FROM skills
    WHERE skills MATCH :query
    ORDER BY bm25(skills, 2, 2, 2, 1, 0.1), found
    LIMIT :limit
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
# Greek has no accents in capitals, and FTS5 removes only those of Latin letters.
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff][\u0300-\u03ff\u1f00-\u1fff]*")
# FTS5 drops these signs, so after a single letter they are spelt out: csharp, cpp.
_SHARP = re.compile(r"#(?<=\b[A-Za-z]#)")
_PLUS_PLUS = re.compile(r"\+\+(?<=\b[A-Za-z]\+\+)")


class SearchIndex:
    """An index of the given skills, without those that only a person may pick.

    Any thread may search it.
    """

    def __init__(self, skills: Iterable[Skill] = ()) -> None:
        self._indexed: dict[str, Skill] = {}  # by slug
        self._rowids: dict[str, int] = {}  # by slug
        self._slugs: dict[int, str] = {}  # by rowid
        self._lock = threading.Lock()
        self._sqlite = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._sqlite.close)
        self._sqlite.create_function("slug_of", 1, self._slugs.get)
        self._sqlite.execute(_CREATE)
        self._index(skills)

    def search(
        self, query: str, limit: int, among: list[Skill] | None = None
    ) -> list[Skill]:
        """Return the skills that have any word of the query, the best match first.

        At most `limit` are returned. `among` replaces the index's skills, and only
        those that differ are indexed again.
        """
        words = _query_words(query[:MAX_QUERY_CHARACTERS])
        if not words:
            return []
        with self._lock:
            if among is not None and among is not self._given:
                self._index(among)
            values = {
                "query": " OR ".join(_match_expression(word) for word in words),
                "limit": min(limit, len(self._indexed)),
            }
            rows = self._sqlite.execute(_BEST_MATCHES, values)
            return [self._indexed[slug] for (slug,) in rows]

    def _index(self, skills: Iterable[Skill]) -> None:
        wanted = {skill.slug: skill for skill in skills if skill.for_models}
        with self._sqlite:
            self._sqlite.executemany(
                _WRITE, self._rows("delete", self._indexed, wanted)
            )
            self._sqlite.executemany(_WRITE, self._rows(None, wanted, self._indexed))
        self._given, self._indexed = skills, wanted

    def _rows(
        self,
        command: str | None,
        skills: dict[str, Skill],
        others: dict[str, Skill],
    ) -> Iterator[list[object]]:
        """Yield the values of `_WRITE` for each skill that is not also in `others`."""
        for slug, skill in skills.items():
            if others.get(slug) != skill:
                rowid = self._rowids.setdefault(slug, len(self._rowids))
                self._slugs[rowid] = slug
                categories = " ".join(skill.categories)
                texts = slug, skill.title, categories, skill.summary, skill.instructions
                yield [command, rowid, *map(_as_words, texts)]


def _as_words(text: str) -> str:
    """Return the text in a form in which FTS5 finds its words, in any script."""
    if not text.isascii():
        plain = unicodedata.normalize("NFKC", storable(text)).casefold()
        text = _UNSPACED.sub(_split_into_pairs, _GREEK.sub(_without_accents, plain))
    return _PLUS_PLUS.sub("pp ", _SHARP.sub("sharp ", text))


def _without_accents(greek: re.Match[str]) -> str:
    apart = unicodedata.normalize("NFD", greek[0])
    return "".join(each for each in apart if not unicodedata.combining(each))


def _split_into_pairs(unspaced: re.Match[str]) -> str:
    """Treat each pair of adjacent characters as a word, and also each ideograph."""
    pairs = [first + second for first, second in pairwise(unspaced[0])]
    words = pairs + _IDEOGRAPH.findall(unspaced[0])
    return f" {' '.join(words) or unspaced[0]} "


def _query_words(query: str) -> list[str]:
    """Keep only letters, digits and marks, so that FTS5 sees no operators."""
    characters = [
        character if unicodedata.category(character)[0] in "LNM" else " "
        for character in _as_words(query).lower()
    ]
    words = list(dict.fromkeys("".join(characters).split()))
    meaningful = [word for word in words if word not in FILLERS]
    return meaningful or words


def _match_expression(word: str) -> str:
    if len(word) < SHORTEST_PREFIX:
        return f'"{word}"'
    return f'"{word}" OR "{word[:PREFIX_LETTERS]}"*'
