"""A skill's files in the form in which they are served. No database is used here."""

from seeder.errors import DamagedError
from seeder.package.model import Skill
from seeder.package.render import render_skill_md, spec_frontmatter

SKILL_MD = "SKILL.md"


ServedSkill = Skill  # the name by which the Python API knows it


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
