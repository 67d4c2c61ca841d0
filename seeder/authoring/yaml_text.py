"""Turn values into YAML text that people will read and edit.

To YAML, a no-break or ideographic space is a character like any other. So the patterns
here take only ASCII for white space.
"""

import json
import re
from collections.abc import Mapping, Sequence

from seeder.merge.compare import changes_between

Value = str | Sequence["Value"] | Mapping[str, "Value"] | None

# YAML cannot hold these as they are, or some of its readers take them for line breaks.
_NEEDS_ESCAPE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
# Plain text must start with a letter or as a path, so it is never a number or a date.
_PLAIN = re.compile(
    r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)"
    r"(?:[^\W\d_]|\.\.?/)(?:(?!: | #|\t).)*(?<![: ])"
)
# A block ends in at most one line break. To keep more, it would absorb blank lines.
_LITERAL = re.compile(r"(?as).*\S[ \t]*\n?")
_SPECIAL_IN_BRACKETS = re.compile(r"[,:?\[\]{}]")
_UNCLOSED_DEFAULT = re.compile(r"(\$\{\w+:)-(?![^{}]*\})")
_BLOCK_HEADER = re.compile(r"(?a)([|>]\d?)[-+]?(\d?[^\n]*\n\s*)")
_SPACES = " \t\n"
_MOST_PIECES = 50_000  # comparing more words or lines than this could take seconds


def block_entries(entries: Sequence[Value], separator: str = "\n\n") -> str:
    """Return the items of a list, by default with a blank line between them."""
    return separator.join("- " + block_value(entry).lstrip() for entry in entries)


def block_fields(fields: Mapping[str, Value]) -> str:
    """Return a mapping with one key on each line, and no final newline."""
    return "\n".join(f"{key}:{block_value(value)}" for key, value in fields.items())


def block_value(value: Value) -> str:
    """Return what follows a key's colon. Text that needs escapes becomes a block."""
    if isinstance(value, Mapping):
        return "\n" + indented(block_fields(value), 2)
    if isinstance(value, list) and any(isinstance(item, Mapping) for item in value):
        return "\n" + indented(block_entries(value, "\n"), 2)
    if isinstance(value, str) and _can_be_plain(value):
        return f" {value}"
    if isinstance(value, str) and _suits_a_block(value):
        # Unless the block's indentation is stated, the first line's is taken for it.
        indentation = "2" if re.match(r"\n*[ \t]", value) else ""
        lines = value.removesuffix("\n")
        chomping = "-" if lines == value else ""
        return f" |{indentation}{chomping}\n{indented(lines, 2)}"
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
    return _NEEDS_ESCAPE.sub(lambda found: ascii(found[0])[1:-1], quoted)


def indented(lines: str, columns: int) -> str:
    return re.sub(r"(?m)^(?=.)", " " * columns, lines)


def reworded(written: str, style: str, old: str, new: str) -> str | None:
    """Change a scalar's value from `old` to `new`, keeping its style and line breaks.

    `written` is the scalar as the file has it, and `style` its quote or block sign.
    The result is only a good guess, so the caller must check that it reads as `new`.
    Returns None if the words of `written` cannot be matched with those of `old`, or
    if its style could only escape the line breaks of `new`.
    """
    opening, closing = style, style
    body = written.removeprefix(style).removesuffix(style)
    if header := _BLOCK_HEADER.match(written):
        chomping = "" if new.endswith("\n") else "-"
        opening, closing = header[1] + chomping + header[2], ""
        body = written[header.end() :]

    # A literal block is compared by lines. Other styles wrap, and are compared by
    # words. Each piece includes the white space after it.
    piece = re.compile(r"\S[^\n]*\s*" if style == "|" else r"\S+\s*", re.ASCII)
    written_pieces, old_pieces, new_pieces = (
        piece.findall(text.strip(_SPACES)) for text in (body, old, new)
    )
    too_long = max(len(old_pieces), len(new_pieces)) > _MOST_PIECES
    needs_escapes = style == '"' and "\n" in new.strip()
    if too_long or needs_escapes or len(written_pieces) != len(old_pieces):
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
    return word[len(word.rstrip(_SPACES)) :]


def _can_be_plain(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text)) and not _NEEDS_ESCAPE.search(text)


def _suits_a_block(text: str) -> bool:
    """Tell whether quotes would need escapes for this text, and a block would not."""
    needs_escapes = in_quotes(text) != f'"{text}"'
    return (
        needs_escapes
        and bool(_LITERAL.fullmatch(text))
        and not _NEEDS_ESCAPE.search(text)
    )
