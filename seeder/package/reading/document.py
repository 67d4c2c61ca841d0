"""Parse YAML with PyYAML's composer, within limits, and explain its syntax errors.

Scalars stay text as they were typed, so `no` and `1.10` are not converted.
"""

import json
import re
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from seeder.package import limits
from seeder.package.problems import File, Place, Report, UnreadableError
from seeder.package.reading.variables import VARIABLE, Use, escape
from seeder.text import quoted

# A position in a file, with `index`, `line` and `column`, which count from 0. libyaml
# has a class of its own for these, which has no type annotations.
Mark = Any

_NULLS = frozenset(["", "~", "null", "Null", "NULL"])
YES = ("true", "yes", "on", "1")
NO = ("false", "no", "off", "0")
_NULL = "tag:yaml.org,2002:null"
_CORE_TAG = "tag:yaml.org,2002:(null|str|int|float|bool|timestamp|map|seq)"


def place(file: File, mark: Mark, subject: str = "") -> Place:
    """Convert one of libyaml's positions to a `Place`."""
    return Place(file, mark.line + 1, mark.column + 1, subject)


class Map(dict[str, Any]):
    """A mapping that knows where each of its keys and values is written."""

    __slots__ = ("file", "mark", "marks", "subject", "templates", "variables")

    def __init__(self, file: File, mark: Mark, subject: str = "") -> None:
        self.file = file
        self.mark = mark
        self.marks: dict[str, tuple[Mark, Mark]] = {}  # of each key and its value
        self.subject = subject
        self.variables: dict[str, list[Use]] = {}  # only a whole entry has these
        self.templates: dict[str, str] = {}  # the texts with variables, unexpanded

    def at(self, key: str = "") -> Place:
        """Return where a key's value starts, or else where the mapping does."""
        mark = self.marks[key][1] if key in self.marks else self.mark
        return place(self.file, mark, self.subject)

    def at_key(self, key: str) -> Place:
        """Return where a key itself starts."""
        return place(self.file, self.marks[key][0], self.subject)

    def template(self, key: str) -> str:
        """Return a text with its variables unexpanded, and any other `${` escaped."""
        return self.templates.get(key) or escape(str(self.get(key, "")))

    def listed(self, key: str) -> list[tuple[str, Place]]:
        """Return the texts in the list under a key, each with its place."""
        values = self.get(key)
        return values.texts() if isinstance(values, Seq) else []


class Seq(list[Any]):
    """A list that knows where each of its entries is written."""

    __slots__ = ("file", "marks", "subject")

    def __init__(self, file: File, subject: str = "") -> None:
        self.file = file
        self.marks: list[Mark] = []
        self.subject = subject

    def add(self, value: Any, mark: Mark) -> None:
        """Append an entry that starts at `mark`."""
        self.append(value)
        self.marks.append(mark)

    def at(self, index: int) -> Place:
        """Return where an entry starts."""
        return place(self.file, self.marks[index], self.subject)

    def texts(self) -> list[tuple[str, Place]]:
        """Return the entries that are text, each with its place."""
        entries = enumerate(self)
        return [(text, self.at(index)) for index, text in entries if type(text) is str]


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


def parseable(file: File, variables: bool = True) -> str:
    """Return the text that libyaml is given. Its offsets are those of `file.text`."""
    text = file.text
    if variables and "$" in text:
        text = re.sub(VARIABLE, _mask_variable, text)
    for line_break in "\x85\u2028\u2029":
        text = text.replace(line_break, _MASKS[line_break])
    if "\\" in text:
        text = re.sub(_ESCAPED_EMOJI, _mask_emoji, text)
    if "\t" in text:  # libyaml refuses a blank line that starts with a tab
        text = re.sub(r"(?m)^\t[ \t]*$", lambda line: " " * len(line[0]), text)
    return text


def _mask_variable(match: re.Match[str]) -> str:
    if match["operator"] in (None, ":-") and match["end"] and "\n" not in match[0]:
        return match[0].translate(_MASK_PUNCTUATION)
    return match[0]


def _mask_emoji(match: re.Match[str]) -> str:
    return match[0].replace("\\", _BACKSLASH) if match[1] else match[0]


def _unmask_emoji(match: re.Match[str]) -> str:
    return str(json.loads(f'"{match[0].translate(_UNMASK)}"'))


class _Composer(yaml.CBaseLoader):
    """Stops as soon as a limit is passed. Only nulls and explicit tags get a tag."""

    def __init__(self, file: File, text: str) -> None:
        super().__init__(text)
        self._file = file
        # The composer calls `descend_resolver` before a node, and this after it.
        self._parents: list[Node] = []
        self.ascend_resolver = self._parents.pop  # type: ignore[method-assign,assignment]

    def resolve(self, kind: type, value: str | None, implicit: Any) -> str:
        return _NULL if value in _NULLS and implicit[0] else ""

    def descend_resolver(self, parent: Node, index: object) -> None:
        if len(self._parents) > limits.NESTING:
            raise UnreadableError(place(self._file, parent.start_mark), _TOO_DEEP)
        if index == limits.SKILLS:
            raise UnreadableError(
                place(self._file, parent.start_mark),
                f"this list is over the limit of {limits.SKILLS:,} skills or entries",
            )
        self._parents.append(parent)


class _Size(NamedTuple):
    """The size of a node once its aliases are expanded."""

    values: int
    characters: int
    height: int


class Document:
    """The one YAML document of a file. `root` is its node, or None if it is empty.

    `text` is the result of `parseable`. A file that is not `ours` belongs to the
    application, and may use tags. Raises `UnreadableError`.
    """

    def __init__(
        self, file: File, text: str, report: Report, limit: int, ours: bool = True
    ) -> None:
        self.file = file
        self.values_from_aliases = 0
        self._text = text
        self._report = report
        self._ours = ours
        self._is_masked = not text.isascii() and not file.text.startswith(text)
        self._may_be_cut = ours and "#" in text and bool(re.search(r" #\w", text))
        if self._is_masked and (found := re.search("[\ufdd0-\ufddf]", file.text)):
            message = f"U+{ord(found[0]):04X} is not a character; remove it"
            raise UnreadableError(file.at(found.start()), message)

        self.root = self._compose()
        if self.root and "&" in text and re.search(_ANCHOR, text):
            self._sizes: dict[Node, _Size] = {}
            if self._measure(self.root, depth=0).characters > limit:
                message = f"aliases expand past the size limit of {limit // 2**20} MiB"
                raise UnreadableError(self.at(self.root), message)

    def at(self, node: Node, subject: str = "") -> Place:
        """Return where a node starts. For an alias, that is at its anchor."""
        return place(self.file, node.start_mark, subject)

    def is_null(self, node: Node) -> bool:
        """Say whether a node is `null`, `~` or nothing."""
        return node.tag == _NULL

    def plain(self, node: Node) -> Any:
        """Return a node's value as it is written: a `Map`, a `Seq`, text or None."""
        if isinstance(node, ScalarNode):
            return self.text(node)
        if isinstance(node, MappingNode):
            fields = Map(self.file, node.start_mark)
            for key, (key_node, value_node) in self.pairs(node).items():
                fields[key] = self.plain(value_node)
                fields.marks[key] = (key_node.start_mark, value_node.start_mark)
            return fields
        values = Seq(self.file)
        for entry in self.entries(node):
            values.add(self.plain(entry), entry.start_mark)
        return values

    def text(self, node: ScalarNode) -> str | None:
        """Return a scalar's text, or None if it is null."""
        if node.tag == _NULL:
            return None
        # A '!' with nothing after it leaves no trace in the node.
        if node.tag or self._text[node.start_mark.index] == "!":
            self._check_tag(node)
        text: str = node.value
        if node.style == '"':
            if "\0" in text:
                message = "a NUL character cannot be stored; remove it"
                self._report.error(self.at(node), message)
            if _BACKSLASH in text and self._is_masked:
                text = re.sub(f"({_BACKSLASH}u....){{2}}", _unmask_emoji, text)
        elif self._may_be_cut and not node.style:
            self._warn_if_cut(node.end_mark)
        if self._is_masked and not text.isascii():
            return text.translate(_UNMASK)
        return text

    def entries(self, node: Node) -> list[Node]:
        """Return the nodes in a list, nulls included."""
        if node.tag:
            self._check_tag(node)
        return list(node.value)

    def pairs(self, node: Node) -> dict[str, tuple[Node, Node]]:
        """Return a mapping's key and value nodes by key, with `<<` merged in."""
        if node.tag:
            self._check_tag(node)
        pairs: dict[str, tuple[Node, Node]] = {}
        for pair in node.value:
            key_node = pair[0]
            if type(key_node) is ScalarNode:
                key = key_node.value
                if self._is_masked or key_node.tag:
                    key = self.text(key_node) or key
            elif self._ours:
                raise UnreadableError(
                    self.at(key_node),
                    "a key must be text; if a value starts with '{' or '[', "
                    "put it in quotes",
                )
            else:
                continue
            if (first := pairs.setdefault(key, pair)) is not pair:
                self._report.error(
                    self.at(key_node),
                    f"the key {quoted(key)} is repeated (first on line "
                    f"{self.at(first[0]).line}); is a '-' missing?",
                )
        if "<<" in pairs:
            _, others = pairs.pop("<<")
            for other in others.value if type(others) is SequenceNode else [others]:
                if type(other) is not MappingNode:
                    message = "'<<' takes a mapping, such as *defaults"
                    raise UnreadableError(self.at(other), message)
                for key, pair in self.pairs(other).items():
                    pairs.setdefault(key, pair)
        return pairs

    def _compose(self) -> Node | None:
        composer: Any = _Composer(self.file, self._text)
        roots: list[Node] = []
        try:
            while composer.check_node():
                node = composer.get_node()
                if node.tag == _NULL:
                    continue
                if roots:
                    message = "a second document starts here; remove the '---' above it"
                    raise UnreadableError(self.at(node), message)
                roots.append(node)
        except yaml.MarkedYAMLError as error:
            raise _explain(self.file, error) from None
        except yaml.reader.ReaderError as error:
            readable = self._text.encode()[: error.position].decode(errors="ignore")
            raise UnreadableError(
                self.file.at(len(readable)),
                f"YAML cannot hold the control character U+{error.character:04X}; "
                "remove it",
            ) from None
        except UnicodeDecodeError:  # a tag's %-escapes; PyYAML gives no position
            offset = max(self._text.rfind("!%"), 0)
            raise UnreadableError(self.file.at(offset), _TAGGED) from None
        return roots[0] if roots else None

    def _measure(self, node: Node, depth: int) -> _Size:
        """Measure what the aliases expand to, without expanding them."""
        size = self._sizes.get(node)
        if depth + (size.height if size else 0) > limits.NESTING:
            raise UnreadableError(self.at(node), _TOO_DEEP)
        if size:
            self.values_from_aliases += size.values
            return size
        # libyaml ends the name of `&a:b` at the colon, and takes the rest as the value.
        if _CUT_ANCHOR.match(self._text, node.start_mark.index):
            raise UnreadableError(self.at(node), _BAD_ANCHOR)
        if isinstance(node, ScalarNode):
            size = _Size(values=1, characters=len(node.value), height=0)
        else:
            is_mapping = isinstance(node, MappingNode)
            pairs = node.value if is_mapping else [node.value]
            parts = [self._measure(each, depth + 1) for pair in pairs for each in pair]
            size = _Size(
                values=1 + sum(part.values for part in parts),
                characters=1 + sum(part.characters for part in parts),
                height=1 + max((part.height for part in parts), default=0),
            )
        self._sizes[node] = size
        return size

    def _check_tag(self, node: Node) -> None:
        if self._ours and not re.fullmatch(_CORE_TAG, node.tag):
            self._report.error(self.at(node), _TAGGED)

    def _warn_if_cut(self, end: Mark) -> None:
        """Warn of `Team #1`, where the number is meant as text."""
        after = self._text[end.index : end.index + 3]
        if after.startswith(" #") and after[2:].isalnum():
            self._report.warn(
                place(self.file, end),
                "the value ends here, as ' #' starts a comment; "
                "quote it, or put a space after the '#'",
            )


_TOO_DEEP = f"nesting is past the limit of {limits.NESTING} levels"
_BAD_ANCHOR = (
    "an anchor's name may hold only a-z, A-Z, 0-9, '-' and '_'; rename it, "
    "or if this is text that starts with & or *, put it in quotes"
)
_TAGGED = "YAML reads a leading '!' as a tag, and drops it; put the value in quotes"
_ANCHOR = r"&(?<![^\s,\[{:?]&)[\w-]"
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
# the line on which the quote, bracket or anchor starts.
_ADVICE = {
    "nesting depth": _TOO_DEEP,
    "tab character": "a tab is used to indent; use spaces",
    "undefined alias": "no anchor above has this name; if this is text, quote it",
    "duplicate anchor": "an anchor on line {opened} has this name too; rename one",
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


def _explain(file: File, error: yaml.MarkedYAMLError) -> UnreadableError:
    """Turn libyaml's complaint into an error that says how to fix the file."""
    complaint = f"{error.context}: {error.problem}"
    opened = place(file, error.context_mark or error.problem_mark)
    where = place(file, error.problem_mark)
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
