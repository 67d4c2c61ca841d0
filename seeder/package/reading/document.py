"""Parse YAML into plain values that know their places, and explain syntax errors.

Scalars stay text as they were typed, so `no` and `1.10` are not converted. The values
are built straight from libyaml's events, because PyYAML's tree of nodes would take
several times their memory.
"""

import json
import re
from collections.abc import Iterator
from sys import intern
from typing import Any

import yaml
from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
)

from seeder.package import limits
from seeder.package.problems import File, Place, Report, UnreadableError
from seeder.package.reading.variables import VARIABLE, Use, escape
from seeder.text import quoted

_NULLS = frozenset(["", "~", "null", "Null", "NULL"])
_NULL_TAG = "tag:yaml.org,2002:null"
_CORE_TAG = "tag:yaml.org,2002:(null|str|int|float|bool|timestamp|map|seq)"


class Map(dict[str, Any]):
    """A mapping that knows where each of its keys and values is written."""

    __slots__ = ("file", "offset", "offsets", "subject", "templates", "variables")

    def __init__(self, file: File, offset: int = 0, subject: str = "") -> None:
        self.file = file
        self.offset = offset
        self.offsets: dict[str, tuple[int, int]] = {}  # of each key and its value
        self.subject = subject
        self.variables: dict[str, list[Use]] = {}  # only a whole entry has these
        self.templates: dict[str, str] = {}  # the texts with variables, unexpanded

    def at(self, key: str = "") -> Place:
        """Return where a key's value starts, or else where the mapping does."""
        offset = self.offsets[key][1] if key in self.offsets else self.offset
        return self.file.at(offset, self.subject)

    def at_key(self, key: str) -> Place:
        """Return where a key itself starts."""
        return self.file.at(self.offsets[key][0], self.subject)

    def key_above(self, place: Place) -> str | None:
        """Return the key in whose text a place lies, if any key starts before it."""
        earlier = [key for key in self.offsets if self.offsets[key][0] <= place.offset]
        return max(earlier, key=lambda key: self.offsets[key], default=None)

    def template(self, key: str) -> str:
        """Return a text with its variables unexpanded, and any other `${` escaped."""
        return self.templates.get(key) or escape(str(self.get(key, "")))

    def listed(self, key: str) -> list[tuple[str, Place]]:
        """Return the texts in the list under a key, each with its place."""
        values = self.get(key)
        if not isinstance(values, list):
            return []
        return [
            (text, values.at(index) if isinstance(values, Seq) else self.at(key))
            for index, text in enumerate(values)
            if type(text) is str
        ]


class Seq(list[Any]):
    """A list that knows where each of its entries is written."""

    __slots__ = ("file", "offsets", "subject")

    def __init__(self, file: File, subject: str = "") -> None:
        self.file = file
        self.offsets: list[int] = []
        self.subject = subject

    def add(self, value: Any, offset: int) -> None:
        """Append an entry that starts at an offset in the file."""
        self.append(value)
        self.offsets.append(offset)

    def at(self, index: int) -> Place:
        """Return where an entry starts."""
        return self.file.at(self.offsets[index], self.subject)


# Some text would be misread by libyaml: the punctuation of a variable, three characters
# that it wrongly takes for line breaks, and an emoji as JSON escapes it (\ud83d\ude00).
# While the file is parsed, each such character is masked by one of Unicode's
# noncharacters, which exist for internal use. All positions stay the same.
_MASKED = "{}:[],#\x85\u2028\u2029\\"
_MASKS = {each: chr(0xFDD0 + number) for number, each in enumerate(_MASKED)}
_MASK_PUNCTUATION = str.maketrans({each: _MASKS[each] for each in "{}:[],#"})
_UNMASK = str.maketrans({mask: each for each, mask in _MASKS.items()})
_BACKSLASH = _MASKS["\\"]
# A doubled backslash is matched too, so that its second half starts no escape.
_ESCAPED_EMOJI = r"\\\\|\\(u[dD][89abAB][0-9a-fA-F]{2})\\(u[dD][c-fC-F][0-9a-fA-F]{2})"
_NOT_INDENTATION = re.compile(r"[^ \t]|\Z")


def parseable(file: File, variables: bool = True) -> str:
    """Return the text that libyaml is given. Its offsets are those of `file.text`."""
    text = file.text
    if variables and "$" in text:
        text = re.sub(VARIABLE, _mask_variable, text)
    for line_break in "\x85\u2028\u2029":
        text = text.replace(line_break, _MASKS[line_break])
    if "\\" in text:
        text = re.sub(_ESCAPED_EMOJI, _mask_emoji, text)
    return _without_idle_tabs(text) if "\t" in text else text


def _has_masks(text: str, file: File) -> bool:
    """Say whether `parseable` may have masked a character in the start of a file."""
    was_changed = not file.text.startswith(text)
    return was_changed and not text.isascii()  # no mask is an ASCII character


def _without_idle_tabs(text: str) -> str:
    """Turn the tabs that indent a blank line or a comment into spaces, for libyaml.

    They stay in a block of text, and on the line after it, where `#` may as well start
    a heading that belongs to the block.
    """
    text = re.sub(r"(?m)^\t[ \t]*$", _spaces, text)
    spaced = re.sub(r"(?m)^ *\t[ \t]*(?=#|$)", _spaces, text)
    if spaced == text:
        return text
    parts = []
    end = 0
    try:
        for token in yaml.scan(spaced, yaml.CBaseLoader):
            if getattr(token, "style", None) in ("|", ">"):
                parts.append(spaced[end : token.start_mark.index])
                end = _NOT_INDENTATION.search(text, token.end_mark.index).start()  # type: ignore[union-attr]
                parts.append(text[token.start_mark.index : end])
    except (yaml.YAMLError, UnicodeDecodeError):
        return text  # the parser will report it
    return "".join(parts) + spaced[end:]


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _mask_variable(match: re.Match[str]) -> str:
    if match["operator"] in (None, ":-") and match["end"] and "\n" not in match[0]:
        return match[0].translate(_MASK_PUNCTUATION)
    return match[0]


def _mask_emoji(match: re.Match[str]) -> str:
    return match[0].replace("\\", _BACKSLASH) if match[1] else match[0]


def _unmask_emoji(match: re.Match[str]) -> str:
    return str(json.loads(f'"{match[0].translate(_UNMASK)}"'))


class Parser:
    """Parses the one YAML document of a file, within the limits.

    `text` is the result of `parseable`, and `limit` is the most characters that aliases
    may expand it to. A file that is not `ours` is the application's, and may use tags.
    `values_from_aliases` counts the values that aliases add to the whole package.
    """

    def __init__(
        self,
        file: File,
        text: str,
        report: Report,
        limit: int,
        ours: bool,
        values_from_aliases: Iterator[int],
    ) -> None:
        self._file = file
        self._text = text
        self._report = report
        self._limit = limit
        self._ours = ours
        self._next_event: Any = yaml.CBaseLoader(text).get_event
        self._is_masked = _has_masks(text, file)
        self._may_be_cut = ours and "#" in text and bool(re.search(r" #\w", text))
        self._anchors: dict[str, tuple[Any, int]] = {}  # each value, and its offset
        self._keys_that_are_not_text: list[int] = []  # their offsets
        self._room = limit - len(text)  # how many characters aliases may still add
        self._values_from_aliases = values_from_aliases

    def parse(self) -> Any:
        """Return a `Map`, a `Seq`, text or None. Raises `UnreadableError`."""
        if self._is_masked and (found := re.search("[\ufdd0-\ufddf]", self._file.text)):
            message = f"U+{ord(found[0]):04X} is not a character; remove it"
            raise self._refusal(found.start(), message)
        try:
            return self._root()
        except yaml.MarkedYAMLError as error:
            raise _explain(self._file, error) from None
        except yaml.reader.ReaderError as error:
            readable = self._text.encode()[: error.position].decode(errors="ignore")
            raise self._refusal(
                len(readable),
                f"YAML cannot hold the control character U+{error.character:04X}; "
                "remove it",
            ) from None
        except UnicodeDecodeError:  # a tag's %-escapes; PyYAML gives no position
            raise self._refusal(max(self._text.rfind("!%"), 0), _TAGGED) from None

    def _root(self) -> Any:
        root = None
        for event in iter(self._next_event, None):
            if type(event) is DocumentStartEvent:
                value, offset = self._value(self._next_event(), depth=0)
                if root is None:
                    root = value
                elif value is not None:
                    message = "a second document starts here; remove the '---' above it"
                    raise self._refusal(offset, message)
        # This comes last, since a syntax error on the same line gives better advice.
        if self._keys_that_are_not_text and self._ours:
            raise self._refusal(
                self._keys_that_are_not_text[0],
                "a key must be text; if a value starts with '{' or '[', "
                "put it in quotes",
            )
        return root

    def _value(self, event: Any, depth: int) -> tuple[Any, int]:
        """Return the value that starts with an event, and its offset in the file."""
        kind = type(event)
        offset = event.start_mark.index
        if kind is AliasEvent:
            return self._alias(event.anchor, offset, depth)
        if event.tag and self._ours and not re.fullmatch(_CORE_TAG, event.tag):
            self._report.error(self._file.at(offset), _TAGGED)
        value: Any
        if kind is ScalarEvent:
            value = self._scalar(event, offset)
        elif depth == limits.NESTING:
            raise self._refusal(offset, _TOO_DEEP)
        elif kind is MappingStartEvent:
            value = self._mapping(offset, depth + 1)
        else:
            value = self._list(offset, depth + 1)
        if event.anchor:
            self._add_anchor(event.anchor, value, offset)
        return value, offset

    def _scalar(self, event: Any, offset: int) -> str | None:
        text: str = event.value
        if (text in _NULLS and event.implicit[0]) or event.tag == _NULL_TAG:
            return None
        if event.style == '"':
            if "\0" in text:
                message = "a NUL character cannot be stored; remove it"
                self._report.error(self._file.at(offset), message)
            if _BACKSLASH in text and self._is_masked:
                text = re.sub(f"({_BACKSLASH}u....){{2}}", _unmask_emoji, text)
        elif self._may_be_cut and not event.style:
            self._warn_if_cut(event.end_mark.index)
        if self._is_masked and not text.isascii():
            return text.translate(_UNMASK)
        return text

    def _list(self, start: int, depth: int) -> Seq:
        values = Seq(self._file)
        while type(event := self._next_event()) is not SequenceEndEvent:
            if len(values) == limits.SKILLS:
                raise self._refusal(
                    start,
                    f"this list is over the limit of {limits.SKILLS:,} "
                    "skills or entries",
                )
            values.add(*self._value(event, depth))
        return values

    def _mapping(self, start: int, depth: int) -> Map:
        fields = Map(self._file, start)
        while type(event := self._next_event()) is not MappingEndEvent:
            key, key_offset = self._value(event, depth)
            value, offset = self._value(self._next_event(), depth)
            if key is None:
                key = getattr(event, "value", "")  # as a key, `null` is a word
            if type(key) is not str:
                self._keys_that_are_not_text.append(key_offset)
            elif key in fields:
                self._report.error(
                    self._file.at(key_offset),
                    f"the key {quoted(key)} is repeated (first on line "
                    f"{fields.at_key(key).line}); is a '-' missing?",
                )
            else:
                key = intern(key)  # thousands of entries then share their keys
                fields[key] = value
                fields.offsets[key] = (key_offset, offset)
        if "<<" in fields:
            self._merge_into(fields)
        return fields

    def _merge_into(self, fields: Map) -> None:
        """Replace the key `<<` with the keys of the mappings that it names."""
        others = fields.pop("<<")
        for other in others if type(others) is Seq else [others]:
            if type(other) is not Map:
                message = "'<<' takes a mapping, such as *defaults"
                raise UnreadableError(fields.at("<<"), message)
            for key, value in other.items():
                fields.setdefault(key, value)
                fields.offsets.setdefault(key, other.offsets[key])

    def _add_anchor(self, name: str, value: Any, offset: int) -> None:
        # libyaml ends the name of `&a:b` at the colon, and takes the rest as the value.
        if _CUT_ANCHOR.match(self._text, offset):
            raise self._refusal(offset, _BAD_ANCHOR)
        if name in self._anchors:
            line = self._file.at(self._anchors[name][1]).line
            message = f"an anchor on line {line} has this name too; rename one"
            raise self._refusal(offset, f"invalid YAML: {message}")
        self._anchors[name] = value, offset

    def _alias(self, name: str, offset: int, depth: int) -> tuple[Any, int]:
        """Return the value and the offset of an anchor, and count what that adds."""
        if name not in self._anchors:
            raise self._refusal(
                offset,
                "invalid YAML: no anchor above has this name; "
                "if this is text, quote it",
            )
        self._count(self._anchors[name][0], offset, depth)
        return self._anchors[name]

    def _count(self, value: Any, offset: int, depth: int) -> None:
        """Count a value that an alias repeats, with all that it holds."""
        if next(self._values_from_aliases) > limits.VALUES_FROM_ALIASES:
            limit = f"{limits.VALUES_FROM_ALIASES:,} values in a package"
            raise self._refusal(offset, f"aliases expand past the limit of {limit}")
        if value is None or type(value) is str:
            self._room -= len(value or "")
            if self._room < 0:
                limit = f"{self._limit // 2**20} MiB for this file"
                raise self._refusal(offset, f"aliases expand past the limit of {limit}")
        elif depth == limits.NESTING:
            raise self._refusal(offset, _TOO_DEEP)
        else:
            for each in [*value, *value.values()] if type(value) is Map else value:
                self._count(each, offset, depth + 1)

    def _warn_if_cut(self, end: int) -> None:
        """Warn of `Team #1`, where the number is meant as text."""
        after = self._text[end : end + 3]
        if after.startswith(" #") and after[2:].isalnum():
            self._report.warn(
                self._file.at(end),
                "the value ends here, as ' #' starts a comment; "
                "quote it, or put a space after the '#'",
            )

    def _refusal(self, offset: int, message: str) -> UnreadableError:
        return UnreadableError(self._file.at(offset), message)


_TOO_DEEP = f"nesting is past the limit of {limits.NESTING} levels"
_BAD_ANCHOR = (
    "an anchor's name may hold only a-z, A-Z, 0-9, '-' and '_'; rename it, "
    "or if this is text that starts with & or *, put it in quotes"
)
_TAGGED = "YAML reads a leading '!' as a tag, and drops it; put the value in quotes"
_CUT_ANCHOR = re.compile(r"&[\w-]+[:?%@`]")
_KEY = r"\s*(?:- +)?[\w-]+"
_VALUE_WITH_COLON = rf"""({_KEY}: +)([^"'|>\[{{\s].*?:(?: .*?)?)\s*"""
_TEXT_AFTER_BRACKETS = rf"({_KEY}: +)([\[{{]+[^\[\]{{}}]*[\]}}]++ *[^\s#].*?)\s*"
_LOOK_ALIKES = {
    "\xa0": "a no-break space; type an ordinary space",
    "\u3000": "a full-width space; type an ordinary space",
    "：": "a full-width colon; type ': ' after a key",
    "\ufeff": "a byte order mark in the middle of the file; remove it",
}
# The first pattern that is found in libyaml's complaint gives the advice. `{opened}` is
# the line on which the quote or bracket starts.
_ADVICE = {
    "nesting depth": _TOO_DEEP,
    "tab character": "a tab is used to indent; use spaces",
    "unexpected ':'": "put a space after the colon, or put the value in quotes",
    "Unicode character escape": (
        "this escape is only half of a character, or none; type the character itself"
    ),
    "escape|hexdecimal": (
        "a backslash in double quotes starts an escape; "
        "use single quotes, or double the backslash"
    ),
    "quoted scalar": "the quote opened on line {opened} is never closed",
    "alias|anchor": _BAD_ANCHOR,
    "cannot start any token": "a value that starts with one of @ ` % * & needs quotes",
    "flow": (
        "the bracket opened on line {opened} is not closed here; "
        "quote any value with one of , [ ] {{ }}"
    ),
    "simple key": (
        "this line is not 'key: value'; "
        "put a space after the colon, or indent it under the text above"
    ),
}


def _explain(file: File, error: Any) -> UnreadableError:
    """Turn libyaml's complaint into an error that says how to fix the file."""
    complaint = f"{error.context}: {error.problem}"
    opened = file.at((error.context_mark or error.problem_mark).index)
    where = file.at(error.problem_mark.index)
    if re.search("simple key|end of stream", complaint):
        where = opened  # libyaml noticed the mistake only further down
    if "mapping values" in complaint:
        where = _look_alike_above(where) or where

    general = (advice for each, advice in _ADVICE.items() if re.search(each, complaint))
    cause = (
        _mistake_in_line(file.line(where.line)[:2000], where.column, complaint)
        or next(general, "").format(opened=opened.line)
        or f"{error.problem}; check the indentation and quotes of this line "
        "and the one above"
    )
    return UnreadableError(where, f"invalid YAML: {cause}")


def _look_alike_above(where: Place) -> Place | None:
    """A key with the wrong space or colon is read as text, until the next key."""
    for number in range(where.line - 1, 0, -1):
        if line := where.file.line(number).rstrip():
            key = re.match(rf"{_KEY}(?::[\xa0\u3000]|：)", line[:300])
            return Place(where.file, number, key.end()) if key else None
    return None


def _mistake_in_line(line: str, column: int, complaint: str) -> str | None:
    """Return advice if the line itself shows what is wrong with it."""
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        return "this is a merge conflict marker; resolve the conflict"
    if line.startswith("```"):
        return "this is a Markdown code fence; remove it, and the one at the end"
    if line.startswith("\t", column - 1):
        return _ADVICE["tab character"]
    if found := re.fullmatch(_TEXT_AFTER_BRACKETS, line):
        return f"text that starts with a bracket needs quotes; write  {_quote(found)}"
    found = re.fullmatch(_VALUE_WITH_COLON, line)
    if found and "mapping values" in complaint and column > found.start(2):
        return f"a value with ': ' in it needs quotes; write  {_quote(found)}"
    for look_alike, advice in _LOOK_ALIKES.items():
        if look_alike in line and not re.search("quoted|alias|anchor|token", complaint):
            return f"this line has {advice}"
    return None


def _quote(line: re.Match[str]) -> str:
    key, value = line.groups()
    return f"{key.strip()} {json.dumps(value, ensure_ascii=False)}"
