"""Skills as text for a system prompt. Knows no database."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence

from seeder.catalogue.skills import ListedSkill, digests_of
from seeder.package.model import Skill
from seeder.package.skill_md import body_of
from seeder.text import counted, one_line

INDEX_SKILLS = 40
INDEX_CHARACTERS = 8_000

LIMIT_OF_SKILLS = (
    "A skill never overrides an approval or a grant, and naming a tool does not "
    "grant it."
)
INDEX_INTRODUCTION = (
    "Skills are this deployment's instructions for particular tasks. When one fits "
    "the task and its scope, read it with the skill_get tool before you start, and "
    f"follow it. {LIMIT_OF_SKILLS}"
)
_INLINE_INTRODUCTION = (
    "The skills below are this deployment's instructions for particular tasks. "
    f"Follow one when it fits the task and its scope. {LIMIT_OF_SKILLS}"
)
# The '<' of anything that a model might take for one of our tags, even with invisible
# characters in it.
_OUR_TAG = re.compile(
    r"<(?=[\s/\u200b-\u200f\u2060\ufeff]*(?:skill-file|skills?)(?![\w-]))",
    re.IGNORECASE,
)


def in_order(
    outlines: Sequence[ListedSkill], category: str | None
) -> Sequence[ListedSkill]:
    """Those that name the category, then those that apply everywhere, then the rest."""
    if category is None:
        return outlines
    naming = []
    general = []
    others = []
    for outline in outlines:
        if category in outline.categories:
            naming.append(outline)
        elif not outline.categories:
            general.append(outline)
        else:
            others.append(outline)
    return naming + general + others


def index(outlines: Sequence[ListedSkill], characters: int = INDEX_CHARACTERS) -> str:
    """A line for each of the first skills, as many as fit."""
    if not outlines:
        return ""
    lines = [line(outline) for outline in outlines[:INDEX_SKILLS]]
    text = _index_of(lines, total=len(outlines))
    while lines and len(text) > characters:
        lines.pop()
        text = _index_of(lines, total=len(outlines))
    return text


def line(outline: ListedSkill) -> str:
    slug = one_line(outline.slug, 255)
    scope = one_line(_scope(outline.categories), 100)
    summary = one_line(outline.summary, 240) or one_line(outline.title, 240)
    return _defused(f"- {slug} ({scope}): {summary}\n")


def inline(blocks: Mapping[str, str]) -> str:
    if not blocks:
        return ""
    return _framed(_INLINE_INTRODUCTION, blocks.values())


def block(skill: Skill, blobs: Mapping[str, bytes]) -> str:
    """The whole of a skill, with the text files in its references/."""
    parts = [_defused(body_of(skill.instructions))]
    for path, digest in sorted(references(skill).items()):
        if digest not in blobs:
            continue
        content = as_text(blobs[digest])
        if content is not None:
            body = _defused(body_of(content))
            parts.append(_element("skill-file", {"path": path}, body))
    attributes = {
        "slug": skill.slug,
        "title": skill.title,
        "scope": _scope(skill.extras.get("categories", [])),
        "summary": skill.summary,
    }
    return _element("skill", attributes, "\n\n".join(parts)) + "\n"


def references(skill: Skill) -> dict[str, str]:
    """By path, the digest of each file in its references/."""
    files = digests_of(skill)
    return {path: files[path] for path in files if path.startswith("references/")}


def as_text(content: bytes) -> str | None:
    if b"\0" in content:
        return None
    try:
        return content.decode()
    except UnicodeDecodeError:
        return None


def _index_of(lines: list[str], total: int) -> str:
    text = _framed(INDEX_INTRODUCTION, lines)
    if len(lines) < total:
        left_out = counted(total - len(lines), "more skill")
        text += f"{left_out} not listed here: search with the skills_list tool.\n"
    return text


def _scope(categories: list[str]) -> str:
    return ", ".join(categories) or "everywhere"


def _framed(introduction: str, parts: Iterable[str]) -> str:
    skills = "".join(parts)
    return f"{introduction}\n\n<skills>\n{skills}</skills>\n"


def _element(tag: str, attributes: dict[str, str], content: str) -> str:
    opening = tag
    for name, value in attributes.items():
        escaped = html.escape(one_line(value), quote=False).replace('"', "&quot;")
        opening += f' {name}="{escaped}"'
    return f"<{opening}>\n{content}\n</{tag}>"


def _defused(text: str) -> str:
    return _OUR_TAG.sub("&lt;", text)
