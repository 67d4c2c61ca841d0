"""Everything that is served at one moment, in outline. Knows no database."""

import re
import threading
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from seeder.catalogue import refusals
from seeder.catalogue.refusals import NotFoundError
from seeder.catalogue.search import SearchIndex
from seeder.catalogue.skills import ListedSkill
from seeder.package.render import spec_name
from seeder.text import one_line, quoted

CHOICES_NAMED = 20


class Page(NamedTuple):
    outlines: Sequence[ListedSkill]
    cursor: str | None  # of the next page, if there is one


@dataclass
class Listing:
    outlines: list[ListedSkill]  # by slug
    disabled: dict[str, str]  # by slug, the title that each had
    _index: SearchIndex | None = field(default=None, compare=False)
    _indexing: threading.Lock = field(default_factory=threading.Lock, compare=False)

    @cached_property
    def for_models(self) -> list[ListedSkill]:
        return [outline for outline in self.outlines if outline.for_models]

    def slug_for(self, name: str) -> str:
        """The skill that a slug or else a title means, in any case."""
        typed = name.strip().removeprefix("/")
        for slug in (typed, typed.lower()):
            if slug in self._served:
                return slug
            if slug in self.disabled:
                raise refusals.disabled(slug)
        return self._only(name, self._by_title.get(_folded(name), []))

    def slug_for_spec_name(self, name: str) -> str:
        return self._only(name, self._by_spec_name.get(name, []))

    def search(self, query: str, limit: int, skip: int = 0) -> list[ListedSkill]:
        """The best matches first. A blank query matches all, by slug."""
        if not query.strip():
            return self.for_models[skip : skip + limit]
        with self._indexing:
            if self._index is None:
                self._index = SearchIndex(self.for_models)
        return self._index.search(query, limit, skip)

    def search_page(self, query: str, size: int, cursor: str | None) -> Page:
        if not query.strip():
            return page(self.for_models, size, cursor)
        skip = int(_position(cursor, r"skip:([0-9]{1,9})") or 0)
        found = self.search(query, size + 1, skip)
        if len(found) <= size:
            return Page(found, None)
        return Page(found[:size], f"skip:{skip + size}")

    def _only(self, name: str, slugs: list[str]) -> str:
        served = [slug for slug in slugs if slug in self._served]
        if len(served) == 1:
            return served[0]
        if served:
            choices = ", ".join(quoted(slug) for slug in served[:CHOICES_NAMED])
            raise NotFoundError(
                f"Several skills have the title {quoted(name)}. Ask by slug: {choices}."
            )
        if slugs:
            raise refusals.disabled(slugs[0])
        raise refusals.no_skill(name)

    @cached_property
    def _served(self) -> dict[str, str]:
        """By slug, each title."""
        return {outline.slug: outline.title for outline in self.outlines}

    @cached_property
    def _by_title(self) -> dict[str, list[str]]:
        slugs: dict[str, list[str]] = {}
        for slug, title in (self.disabled | self._served).items():
            names = {_folded(title)}
            if slug != slug.lower():  # an administrator's slug may have capitals
                names.add(_folded(slug))
            for name in names:
                slugs.setdefault(name, []).append(slug)
        return slugs

    @cached_property
    def _by_spec_name(self) -> dict[str, list[str]]:
        slugs: dict[str, list[str]] = {}
        for slug in self.disabled | self._served:
            slugs.setdefault(spec_name(slug), []).append(slug)
        return slugs


def page(outlines: Sequence[ListedSkill], size: int, cursor: str | None) -> Page:
    """Outlines by slug. The cursor is a slug too, so a reseed skips or repeats none."""
    last = _position(cursor, r"after:(.+)")
    start = bisect_right(outlines, last, key=lambda outline: outline.slug)
    found = outlines[start : start + size]
    if start + size >= len(outlines):
        return Page(found, None)
    return Page(found, cursor_after(found[-1].slug))


def cursor_after(slug: str) -> str:
    return f"after:{slug}"


def _position(cursor: str | None, pattern: str) -> str:
    """What a cursor holds. Empty for the first page."""
    if not cursor:
        return ""
    found = re.fullmatch(pattern, cursor, re.DOTALL)
    if not found:
        raise refusals.bad_cursor(cursor)
    return found[1]


def _folded(title: str) -> str:
    return one_line(title).casefold()
