"""Skills as they are handed out: whole, or in outline. Knows no database."""

from typing import NamedTuple, Self

from seeder.package.document import YES
from seeder.package.model import Extras, Skill
from seeder.package.skill_md import BY_HAND_ONLY

SKILL_MD = "SKILL.md"


def for_models(extras: Extras) -> bool:
    """False under `disable-model-invocation`: only a person may pick such a skill."""
    frontmatter = extras.get("frontmatter")
    if not isinstance(frontmatter, dict):
        return True
    # Frontmatter keeps its values as they were typed.
    switch = frontmatter.get(BY_HAND_ONLY)
    return str(switch).lower() not in YES


def digests_of(skill: Skill) -> dict[str, str]:
    """By path, the SHA-256 of each bundled file."""
    return skill.extras.get("files", {})


class ServedSkill(Skill):
    """A skill as the database holds it now, with any edit made in the application."""

    __slots__ = ()

    @property
    def categories(self) -> list[str]:
        return self.extras.get("categories", [])

    @property
    def files(self) -> list[str]:
        """The paths of its bundled files."""
        return sorted(digests_of(self))

    @property
    def for_models(self) -> bool:
        return for_models(self.extras)


class ListedSkill(NamedTuple):
    """What an index or a search needs of a skill."""

    slug: str
    title: str
    summary: str
    categories: list[str]
    for_models: bool

    @classmethod
    def of(cls, slug: str, title: str, summary: str, extras: Extras) -> Self:
        categories = extras.get("categories", [])
        return cls(slug, title, summary, categories, for_models(extras))

    def applies_to(self, category: str | None) -> bool:
        """A skill with no categories applies everywhere."""
        if category is None or not self.categories:
            return True
        return category in self.categories
