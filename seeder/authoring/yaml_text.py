"""Turn values into YAML text that people will read and edit."""

import json
import re
from collections.abc import Mapping, Sequence
from textwrap import indent

from seeder.merge.compare import changes_between

Value = str | Sequence["Value"] | Mapping[str, "Value"] | None

# Plain text must start with a letter or as a path, so it is never a number or a date.
_PLAIN = re.compile(
    r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)"
    r"(?:[^\W\d_]|\.\.?/)(?:(?!: | #).)*(?<![: ])"
)
_SPECIAL_IN_BRACKETS = re.compile(r"[,:?\[\]{}]")
_UNCLOSED_DEFAULT = re.compile(r"(\$\{\w+:)-(?![^{}]*\})")
_BLOCK_HEADER = re.compile(r"([|>]\d?)[-+]?(\d?[^\n]*\n\s*)")
_MOST_PIECES = 50_000  # comparing more words or lines than this could take seconds


def block_entries(entries: Sequence[Value], separator: str = "\n\n") -> str:
    """Return the items of a list, by default with a blank line between them."""
    return separator.join("- " + block_value(entry).lstrip() for entry in entries)


def block_fields(fields: Mapping[str, Value]) -> str:
    """Return a mapping with one key on each line, and no final newline."""
    return "\n".join(f"{key}:{block_value(value)}" for key, value in fields.items())


def block_value(value: Value) -> str:
    """Return what follows a key's colon. Text of several lines becomes a `|` block."""
    if isinstance(value, Mapping):
        return "\n" + indented(block_fields(value), 2)
    if isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
        return "\n" + indented(block_entries(value, "\n"), 2)
    if isinstance(value, str) and _can_be_plain(value):
        return f" {value}"
    if isinstance(value, str) and _can_be_literal(value):
        header = "|" if value.endswith("\n") else "|-"
        return f" {header}\n{indented(value.rstrip(), 2)}"
    return f" {inline(value)}"


def inline(value: Value) -> str:
    """Return a value on one line, in a form that may stand inside brackets."""
    if value is None:
        return "null"
    if isinstance(value, str):
        is_plain = _can_be_plain(value) and not _SPECIAL_IN_BRACKETS.search(value)
        return value if is_plain else in_quotes(value)
    if isinstance(value, Mapping):
        fields = (f"{key}: {inline(inner)}" for key, inner in value.items())
        return "{" + ", ".join(fields) + "}"
    return "[" + ", ".join(map(inline, value)) + "]"


def in_quotes(text: str) -> str:
    """Return text in double quotes, which can express any text exactly."""
    quoted = json.dumps(text, ensure_ascii=False)
    # Unescaped, "${A:-" would take the next "}" on its line as the end of a variable.
    quoted = _UNCLOSED_DEFAULT.sub(r"\1\\x2D", quoted)
    # Python's escapes for unprintable characters are valid in YAML too.
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in quoted)


def indented(lines: str, columns: int) -> str:
    return indent(lines, " " * columns, predicate=lambda line: line != "\n")


def is_printable(lines: str) -> bool:
    return lines.replace("\n", "").replace("\t", "").isprintable()


def reworded(written: str, style: str, old: str, new: str) -> str | None:
    """Change a scalar's value from `old` to `new`, keeping its style and line breaks.

    `written` is the scalar as the file has it, and `style` its quote or block sign.
    The result is only a good guess, so the caller must check that it reads as `new`.
    Returns None if the words of `written` cannot be matched with those of `old`.
    """
    opening, closing = style, style
    body = written.removeprefix(style).removesuffix(style)
    if header := _BLOCK_HEADER.match(written):
        chomping = "" if new.endswith("\n") else "-"
        opening, closing = header[1] + chomping + header[2], ""
        body = written[header.end() :]

    # A literal block is compared by lines. Other styles wrap, and are compared by
    # words. Each piece includes the white space after it.
    piece = re.compile(r"\S[^\n]*\s*" if style == "|" else r"\S+\s*")
    written_pieces = piece.findall(body.strip())
    old_pieces = piece.findall(old.strip())
    new_pieces = piece.findall(new.strip())
    too_long = max(len(old_pieces), len(new_pieces)) > _MOST_PIECES
    if too_long or len(written_pieces) != len(old_pieces):
        return None

    newline = "\n" + opening.rpartition("\n")[2]
    pieces = list(written_pieces)
    for start, end, added in reversed(list(changes_between(old_pieces, new_pieces))):
        text = _in_style("".join(added), style, newline)
        # If the old words ended a wrapped line, the new ones end it too.
        replaces_words = start < end and text.endswith(" ")
        if replaces_words and _space_after(old_pieces[end - 1]) == " ":
            text = text.removesuffix(" ") + _space_after(written_pieces[end - 1])
        pieces[start:end] = [text]
    return opening + "".join(pieces) + closing


def _in_style(text: str, style: str, newline: str) -> str:
    if style == "|":
        return re.sub(r"\n(?!\n)", newline, text)
    if style == ">":  # a single line break would be read as a space
        return re.sub(r"\n(?!\n)", "\n" + newline, text)
    if style == '"':
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if style == "'" else text


def _space_after(word: str) -> str:
    return word[len(word.rstrip()) :]


def _can_be_plain(text: str) -> bool:
    return text.isprintable() and bool(_PLAIN.fullmatch(text))


def _can_be_literal(text: str) -> bool:
    has_outer_space = text.removesuffix("\n") != text.strip()
    return "\n" in text.lstrip() and not has_outer_space and is_printable(text)
