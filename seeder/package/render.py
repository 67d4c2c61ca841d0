"""Write a skill as a SKILL.md.

By default nothing is lost, so a package reads the file back as the same skill.
`spec_frontmatter` gives a form that the Agent Skills specification always allows.
"""

import json
import re
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import yaml

from seeder.package.model import Skill
from seeder.package.reading.skill_md import BODY, body_of
from seeder.text import one_line

DESCRIPTION_LENGTH = 1024
_SPEC_NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
# The specification's optional fields, and how many characters each may have.
_SPEC_FIELDS = {"license": 1024, "compatibility": 500, "allowed-tools": None}
# The characters that all optional fields may have together. Fully escaped, they still
# fit the 64 KiB of frontmatter that MCP hosts read.
_SPEC_ROOM = 24_000
# libyaml writes a longer key as "? key", which some clients cannot parse.
_KEY_BYTES = 128
# A package reads every scalar as text. These can be written back without quotes.
_BARE = re.compile(r"true|false|0|-?[1-9][0-9]{0,14}")


def render_skill_md(skill: Skill, frontmatter: dict[str, Any] | None = None) -> str:
    """Return the text of a skill's SKILL.md.

    The default frontmatter keeps everything. It is valid by the specification unless
    the skill itself holds something that is not.
    """
    text = yaml.dump(
        frontmatter or _full_frontmatter(skill),
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        width=-1,
    )
    # Many readers end the frontmatter at any "---". Text that holds one is in double
    # quotes, where an escape can stand for the last dash.
    text = text.replace("---", r"--\x2D")
    return f"---\n{text}---\n\n{body_of(skill.instructions)}\n"


def _full_frontmatter(skill: Skill) -> dict[str, Any]:
    kept = skill.extras.get("frontmatter", {})
    # The specification limits the description, so the rest of a long summary is apart.
    length = DESCRIPTION_LENGTH if skill.summary[:DESCRIPTION_LENGTH].strip() else None
    description = skill.summary[:length]
    front: dict[str, Any] = {"name": skill.slug, "description": description}
    for key, value in kept.items():
        is_text = key in ("name", "metadata") or key in _SPEC_FIELDS
        front[key] = value if is_text else _with_types(value)

    ours = {
        "title": "" if skill.title == front["name"] else skill.title,
        "description_rest": skill.summary.removeprefix(description),
        "tools": word_list(skill.tools),
        "categories": word_list(skill.categories),
        "former_slugs": word_list(skill.former_slugs),
        "exact": exact_spacing(skill.instructions),
    }
    for key, value in ours.items():
        if not value:
            continue
        metadata = front.get("metadata", {})
        if isinstance(metadata, dict) and key not in metadata:
            front["metadata"] = metadata | {key: value}
        else:  # another program uses that key under `metadata`
            front[key] = value
    return front


def word_list(entries: Sequence[str]) -> str:
    """Write a list as text: its words, or JSON if they would be split differently."""
    if any(re.search(r"[\s,]|^\[", entry) for entry in entries):
        return json.dumps(list(entries), ensure_ascii=False)
    return " ".join(entries)


def exact_spacing(instructions: str) -> str:
    """Return the value of `exact`, which restores any spacing that a body loses."""
    body = body_of(instructions)
    return "" if body == instructions else instructions.replace(body, BODY, 1)


def spec_frontmatter(skill: Skill) -> dict[str, Any]:
    """Return frontmatter without anything that the specification does not allow."""
    kept = skill.extras.get("frontmatter", {})
    front: dict[str, Any] = {
        "name": spec_name(skill.slug),
        "description": spec_description(skill),
    }
    metadata: dict[str, str] = {}
    # Each optional field, most important first, with the mapping that it belongs in.
    optional = [
        (metadata, "title", one_line(skill.title, 256)),
        (metadata, "tools", word_list(skill.tools)),
        (metadata, "categories", word_list(skill.categories)),
    ]
    for key, longest in _SPEC_FIELDS.items():
        value = kept.get(key)
        if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
            value = " ".join(value)
        if isinstance(value, str):
            optional.append((front, key, one_line(value, longest)))
    if isinstance(kept.get("metadata"), dict):
        optional += [
            (metadata, one_line(key), one_line(value))
            for key, value in kept["metadata"].items()
            if isinstance(value, str)
        ]

    # A field that does not fit is left out whole, because half of one tool's name
    # could be the name of another.
    room = _SPEC_ROOM
    for fields, key, value in optional:
        size = len(json.dumps([key, value]))
        fits = size <= room and len(key.encode()) <= _KEY_BYTES
        if key and value and fits and key not in fields:
            fields[key] = one_line(value)
            room -= size
    return front | {"metadata": metadata} if metadata else front


def spec_description(skill: Skill) -> str:
    """Return a description that the specification allows: one line, and never empty."""
    return (
        one_line(skill.summary, DESCRIPTION_LENGTH)
        or one_line(skill.title, DESCRIPTION_LENGTH)
        or spec_name(skill.slug)
    )


def spec_name(slug: str) -> str:
    """Return the slug if the specification allows it, or else a unique name for it."""
    if len(slug) <= 64 and _SPEC_NAME.fullmatch(slug):
        return slug
    words = re.findall("[a-z0-9]+", slug.lower()[:50])
    words.append(sha256(slug.encode()).hexdigest()[:8])
    return "-".join(words)


def _with_types(value: Any) -> Any:
    """Another program's `hidden: true` must not be written `hidden: "true"`."""
    if isinstance(value, dict):
        return {key: _with_types(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [_with_types(entry) for entry in value]
    if isinstance(value, str) and _BARE.fullmatch(value):
        return json.loads(value)
    return value


class _Dumper(yaml.CSafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Readers disagree on what else may be a number: YAML 1.2 takes 1e3 for one.
        needs_quotes = (
            not text[:1].isalpha()
            or "---" in text
            or text.endswith("\n\n")
            or not text.replace("\n", "").isprintable()
        )
        unquoted = "|" if "\n" in text else None
        style = '"' if needs_quotes else unquoted
        return yaml.ScalarNode("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _Dumper.represent_text)
