"""A skill in the form in which it is served. This module uses no database."""

from seeder.errors import DamagedError
from seeder.package.model import Extras, Skill, digests_of
from seeder.package.reading.document import YES
from seeder.package.reading.skill_md import BY_HAND_ONLY
from seeder.package.render import render_skill_md, spec_frontmatter

SKILL_MD = "SKILL.md"


class ServedSkill(Skill):
    """A skill as the database holds it now, with any edit made in the application."""

    __slots__ = ()

    @property
    def categories(self) -> list[str]:
        """The skill's categories. A skill that has none applies everywhere."""
        return self.extras.get("categories", [])

    @property
    def files(self) -> list[str]:
        """The paths of the skill's bundled files, sorted."""
        return sorted(digests_of(self))

    @property
    def for_models(self) -> bool:
        """False if only a person may pick the skill."""
        return for_models(self.extras)


def for_models(extras: Extras) -> bool:
    """Return False if a skill's frontmatter sets `disable-model-invocation`."""
    frontmatter = extras.get("frontmatter")
    if not isinstance(frontmatter, dict):
        return True
    # Frontmatter values are stored as they were typed, so "yes" is still a string.
    return str(frontmatter.get(BY_HAND_ONLY)).lower() not in YES


def skill_md(skill: Skill) -> bytes:
    """Return a SKILL.md for the skill that meets the Agent Skills specification."""
    try:
        return render_skill_md(skill, spec_frontmatter(skill)).encode()
    except (ValueError, TypeError, LookupError, AttributeError):
        raise DamagedError(skill.slug) from None


def as_text(content: bytes) -> str | None:
    """Return a file's content as text, or None if the file is binary."""
    if b"\0" in content:
        return None
    try:
        return content.decode()
    except UnicodeDecodeError:
        return None
