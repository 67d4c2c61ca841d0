"""Finding, searching and paging the served skills in memory."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from seeder.catalogue.search import SearchIndex
from seeder.errors import DisabledError, NotFoundError, RefusalError
from seeder.package.model import Skill
from seeder.package.render import spec_name
from seeder.text import one_line, quoted

MAX_CHOICES = 20  # how many slugs an error names for an ambiguous title

# The skills on one page, and the cursor of the next page if there is one.
Page = tuple[Sequence[Skill], str | None]


@dataclass(frozen=True)
class Listing:
    """The skills that one tenant or agent was served at one moment."""

    tenant: str  # empty if the database has no tenant yet
    skills: dict[str, Skill]  # by slug, in order
    disabled: dict[str, str]  # the last title of each disabled skill, by slug
    # The parameters and the result of `versions` in reader.sql. Both are empty if the
    # seeder's tables were missing, or had an older format.
    watch: dict[str, Any]
    versions: dict[str, int]
    index: SearchIndex  # shared by all of a reader's listings
    writers: dict[str, str]  # of each seeded skill; see reader.sql

    @cached_property
    def for_models(self) -> list[Skill]:
        """The skills that a model may pick, ordered by slug."""
        return [skill for skill in self.skills.values() if skill.for_models]

    @cached_property
    def declared_tools(self) -> set[str]:
        """The tool refs that at least one skill declares."""
        return {ref for skill in self.skills.values() for ref in skill.tools}

    def unchanged_skills(self, versions: dict[str, int]) -> dict[str, Skill]:
        """Return the skills that have the same version in a later `versions`."""
        return {
            slug: skill
            for slug, skill in self.skills.items()
            if slug in versions and versions[slug] == self.versions.get(slug)
        }

    def find(self, name: str) -> Skill:
        """Return the skill with this slug or else this title, in any letter case."""
        typed = name.strip().removeprefix("/")
        for slug in (typed, typed.lower()):
            if slug in self.skills or slug in self.disabled:
                return self._only_skill(name, [slug])
        return self._only_skill(name, self._slugs_by_title.get(_folded(name), []))

    def find_by_spec_name(self, name: str) -> Skill:
        """Return the skill whose SKILL.md has this `name`."""
        slug = self._slug_by_spec_name.get(name)
        return self._only_skill(name, [slug] if slug else [])

    def search(self, query: str, limit: int) -> list[Skill]:
        """Return the best matches first. A blank query matches every skill."""
        if not query.strip():
            return self.for_models[:limit]
        return self.index.search(query, limit, among=self.for_models)

    def _only_skill(self, name: str, slugs: list[str]) -> Skill:
        """Return the one served skill among the slugs that `name` matched."""
        served = [slug for slug in slugs if slug in self.skills]
        if len(served) == 1:
            return self.skills[served[0]]
        if served:
            choices = ", ".join(quoted(slug) for slug in served[:MAX_CHOICES])
            raise NotFoundError(
                f"Several skills have the title {quoted(name)}. Ask by slug: {choices}."
            )
        if slugs:
            raise DisabledError(
                f"The skill {quoted(slugs[0])} is disabled and must not be followed, "
                "even if you read it earlier."
            )
        # This gives no reason, because a hidden skill must look like a missing one.
        raise NotFoundError(
            f"There is no skill {quoted(name)}. Call skills_list to see the skills."
        )

    @cached_property
    def _slugs_by_title(self) -> dict[str, list[str]]:
        titles = {slug: skill.title for slug, skill in self.skills.items()}
        slugs = defaultdict(list)
        for slug, title in (self.disabled | titles).items():
            # The slug counts too, because an administrator's slug may have capitals.
            for name in {_folded(title), _folded(slug)}:
                slugs[name].append(slug)
        return slugs

    @cached_property
    def _slug_by_spec_name(self) -> dict[str, str]:
        return {spec_name(slug): slug for slug in [*self.disabled, *self.skills]}


def page(skills: Sequence[Skill], size: int, cursor: str | None) -> Page:
    """Return one page of `skills`.

    The cursor is the last slug of the page before, and not a position, so that no skill
    is skipped or repeated when others come or go between two pages.
    """
    slugs = [skill.slug for skill in skills]
    if cursor and cursor not in slugs:
        raise RefusalError(
            f"The cursor {quoted(cursor)} is not valid for this listing. "
            "Leave it out to start from the first page."
        )
    start = slugs.index(cursor) + 1 if cursor else 0
    end = start + size
    return skills[start:end], slugs[end - 1] if end < len(slugs) else None


def _folded(title: str) -> str:
    return one_line(title).casefold()
