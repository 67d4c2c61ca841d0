"""Parse the SKILL.md of a skill folder."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from seeder.package import limits
from seeder.package.problems import File, Report, UnreadableError
from seeder.package.reading import BY_HAND_ONLY, NO, YES
from seeder.package.reading.document import Map, parseable
from seeder.package.reading.reader import Reader
from seeder.package.reading.schema import check, complaints, is_valid
from seeder.text import is_typo, quoted, storable

BODY = "{body}"  # stands for the body in the key `exact`


_OPENING = re.compile(r"(?m)\s*^---[ \t]*$")
_CLOSING = re.compile(r"(?m)^(?:---|\.\.\.)[ \t]*$")
_OURS = ("title", "tools", "categories", "former_slugs")
_USUAL = frozenset([*_OURS, "name", "description", "metadata"])


def read_skill(
    file: File,
    slug: str,
    reader: Reader,
    prefix: str = "",
    dotfiles: Sequence[str] = (),
) -> Map:
    """Return the skill in a SKILL.md, with the fields that an entry of skills.yaml has.

    Frontmatter keys that the seeder does not know are under "frontmatter". `prefix` is
    put before each former slug, and `dotfiles` are the files that the skill's folder
    leaves out. Raises `UnreadableError`.
    """
    report = reader.report
    for message in complaints(slug, "the folder's name", "skill", "slug"):
        report.error(file.at(), f"the folder's name is the slug, and {message}")
    top, body_offset = _parse_frontmatter(file, reader)
    fields = Map(file, subject=f"skill {quoted(slug)}")
    levels = _checked_levels(top, fields.subject, report)
    for level in reversed(levels):
        fields.offsets.update(level.offsets)
    fields.offsets.update(
        slug=(0, 0),  # it comes from the folder's name
        summary=top.offsets.get("description", (0, 0)),
        instructions=(body_offset, body_offset),
    )

    fields.update(_take_fields(levels, slug, prefix, report))
    exact = _take_texts(levels, "exact")
    fields["instructions"] = _instructions(file.text[body_offset + len("---") :], exact)
    if not _is_text(fields["instructions"]):
        message = "the instructions are missing; write them below the frontmatter"
        report.error(fields.at("instructions"), message)

    # What is left of the frontmatter is kept, unless it says nothing.
    if top.get("name") == slug:
        del top["name"]
    if top.get("metadata") == {}:
        del top["metadata"]
    if top:
        fields["frontmatter"] = json.loads(json.dumps(top))  # plain dicts and lists
    if BY_HAND_ONLY in top:
        fields[BY_HAND_ONLY] = top[BY_HAND_ONLY]
    _warn_of_named_dotfiles(fields, dotfiles, report)
    return fields


def _checked_levels(top: Map, subject: str, report: Report) -> list[Map]:
    """Check the frontmatter, and return the mappings that may hold the seeder's keys.

    Those are the top level and `metadata`.
    """
    levels = [top, top["metadata"]] if isinstance(top.get("metadata"), Map) else [top]
    for level in levels:
        level.subject = subject
        for key in level.keys() - _USUAL:
            _check_unknown_key(level, key, level is top, report)
    for key in ("description", "name", "title", "exact"):
        if top.get(key) is None:
            top.pop(key, None)
    check(top, "skill-md", report)
    return levels


def _take_fields(
    levels: list[Map], slug: str, prefix: str, report: Report
) -> dict[str, Any]:
    """Remove the seeder's keys from the frontmatter, and return them as fields."""
    top = levels[0]
    titles = [*_take_texts(levels, "title"), top.get("name"), slug]
    rest = _take_texts(levels, "description_rest")
    former_slugs = _take_names(levels, "former_slugs", "a former slug", report)
    lists = {
        "tools": _take_tools(levels, report),
        "categories": _take_names(levels, "categories", "a category", report),
        "former_slugs": [prefix + former for former in former_slugs],
    }
    return {
        "slug": slug,
        "title": next(filter(_is_text, titles)),
        "summary": "".join(_take_texts([top], "description") + rest[:1]),
        **{key: list(dict.fromkeys(names)) for key, names in lists.items() if names},
    }


def too_long(instructions: str) -> str | None:
    """Return a message if a skill's instructions are over the limit."""
    if len(instructions.encode(errors="replace")) <= limits.INSTRUCTION_BYTES:
        return None
    return (
        "the instructions are over the limit of 1 MiB; "
        "move part of them to a file beside a SKILL.md"
    )


def body_of(text: str) -> str:
    """Return text as a SKILL.md keeps it: plain newlines, no blank lines around it."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip()
    first_word = len(text) - len(text.lstrip())
    first_line = text.rfind("\n", 0, first_word) + 1
    return text[first_line:]


def is_ref(entry: object) -> bool:
    """Say whether a value is a tool ref, such as "server/tool"."""
    return is_valid(entry, "skill", "tools", "items")


def list_entries(value: Any) -> list[Any]:
    """Return the entries of a list in frontmatter, without the blank ones.

    The specification allows only text under `metadata`. So text counts as a list too:
    it is split at spaces and commas, unless it is a JSON array.
    """
    if isinstance(value, str):
        value = _json_array(value) or value.replace(",", " ").split()
    entries = value if isinstance(value, list) else [value]
    trimmed = [each.strip() if isinstance(each, str) else each for each in entries]
    return [entry for entry in trimmed if entry]


def _json_array(text: str) -> list[str] | None:
    if text.startswith('["'):
        with suppress(ValueError, RecursionError):
            array: list[Any] = json.loads(text)
            if all(isinstance(each, str) and storable(each) == each for each in array):
                return array
    return None


def _parse_frontmatter(file: File, reader: Reader) -> tuple[Map, int]:
    """Return the frontmatter, and the offset of the line that closes it."""
    opening = _OPENING.match(file.text)
    if not opening:
        message = "must start with frontmatter: '---', a 'description:' line, '---'"
        raise UnreadableError(file.at(), message)
    closing = _CLOSING.search(file.text, opening.end())
    if not closing:
        message = "the frontmatter is never closed; end it with a line of '---'"
        raise UnreadableError(file.at(), message)
    if closing.start() > limits.FRONTMATTER_BYTES:
        raise UnreadableError(file.at(), "the frontmatter is over the limit of 4 MiB")
    text = parseable(File(file.path, file.text[: closing.start()]), variables=False)
    top = reader.parse(file, text, limits.FRONTMATTER_BYTES)
    if not isinstance(top, Map):
        message = "the frontmatter must hold keys, at least 'description: …'"
        raise UnreadableError(file.at(), message)
    return top, closing.start()


def _instructions(after_frontmatter: str, exact: list[str]) -> str:
    body = body_of(after_frontmatter)
    # `exact` restores only spacing, so an edit of the body always counts.
    for template in exact[:1]:
        for candidate in (template.replace(BODY, body, 1), template):
            if body_of(candidate) == body:
                return candidate
    return body


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _take_texts(levels: list[Map], key: str) -> list[str]:
    """Remove a key from each level, and return those of its values that are text."""
    return [text for level in levels if isinstance(text := level.pop(key, None), str)]


def _take_tools(levels: list[Map], report: Report) -> list[str]:
    all_refs = []
    for level in (level for level in levels if "tools" in level):
        entries = list_entries(level["tools"])
        refs = []
        for entry in entries:
            if is_ref(entry):
                refs.append(entry)
            else:
                name = quoted(entry) if isinstance(entry, str) else "this entry"
                message = f"{name} is not a tool ref (server/tool), so it is ignored"
                report.warn(level.at("tools"), message)
        # If none is a ref, they are another program's tools, and the key is kept.
        if refs or not entries:
            del level["tools"]
        all_refs += refs
    return all_refs


def _take_names(levels: list[Map], key: str, label: str, report: Report) -> list[str]:
    names = []
    for level in levels:
        for entry in list_entries(level.pop(key, None)):
            for message in complaints(entry, label, "skill", key, "items"):
                report.error(level.at(key), message)
            if isinstance(entry, str):
                names.append(entry)
    return names


def _check_unknown_key(level: Map, key: str, is_top: bool, report: Report) -> None:
    """Other programs' keys are welcome. Report only those that are clearly for us."""
    value = level[key]
    for meant in (*_OURS, "metadata"):
        if meant not in level and is_typo(key, meant) and _would_fit(value, meant):
            message = f"unknown key {quoted(key)}; did you mean {meant!r}?"
            report.error(level.at_key(key), message)

    word = str(value).lower()
    works = key == BY_HAND_ONLY and is_top and word in YES
    if key == "enabled" and word not in YES:
        advice = "write it in a patch in skills.yaml"
    elif is_typo(key, BY_HAND_ONLY) and word not in NO and not works:
        advice = f"write '{BY_HAND_ONLY}: true' at the top level"
    else:
        return
    report.warn(
        level.at_key(key), f"{quoted(key)} has no effect as it stands; {advice}"
    )


def _would_fit(value: object, key: str) -> bool:
    if key == "metadata":
        return isinstance(value, Map) and not value.keys().isdisjoint(_OURS)
    if key == "tools":
        return any(map(is_ref, list_entries(value)))
    return bool(value)


def _warn_of_named_dotfiles(
    fields: Map, dotfiles: Sequence[str], report: Report
) -> None:
    file = fields.file
    for path in dotfiles:
        name = os.path.basename(path)
        if name == ".git" or name not in file.text:
            continue
        if named := re.search(rf"(?<![\w.-]){re.escape(name)}(?!\.?[\w-])", file.text):
            report.warn(
                file.at(named.start(), fields.subject),
                f"the text names {quoted(path)}, but dotfiles are left out; "
                "rename it, or end its name with .example",
            )
