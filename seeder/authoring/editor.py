"""Change values in a YAML file, and keep its comments, order, quotes and line ends."""

import json
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import mode

import yaml
from rapidfuzz.distance import Levenshtein

from seeder.authoring.outline import Node, Outline, line_end, line_start
from seeder.authoring.yaml_text import (
    Value,
    block_entries,
    block_fields,
    block_value,
    indented,
    inline,
    reworded,
)

_LINE_END = r"\r\n?|\n"
# The rest of a line, and the comments and blank lines below it.
_TRAILER = re.compile(r"[^\n]*(?:\n[ \t]*(?:#[^\n]*)?(?=\n|\Z))*\n?")

# libyaml takes these for line breaks. The package's reader hides them from it too.
_NO_BREAKS = str.maketrans("\x85\u2028\u2029", "___")


class CannotEditError(Exception):
    """A change cannot be made without changing something else. The text says why."""


class Editor:
    """Collects changes to one file. Each value may be changed only once.

    `data` is the file's content. `yaml_of` is given its text, and returns the part that
    is YAML (for a SKILL.md, the frontmatter) in a form that libyaml can parse. All
    offsets count in `text`, which has plain newlines and no byte order mark.
    """

    def __init__(self, data: bytes, yaml_of: Callable[[str], str]) -> None:
        self.data = data
        self._encoding = json.detect_encoding(data)
        self.text = re.sub(_LINE_END, "\n", data.decode(self._encoding))
        yaml_text = yaml_of(self.text)
        self.yaml_end = len(yaml_text)
        self.outline = Outline(yaml_text)
        self._replacements: list[tuple[int, int, str]] = []
        self._new_fields: dict[Node, dict[str, Value]] = defaultdict(dict)
        self._new_skills: dict[str, dict[str, Value]] = defaultdict(dict)

    def set(self, mapping: Node, key: str, value: Value) -> None:
        """Give `key` this value with the smallest change, or raise `CannotEditError`.

        A list keeps the order of the items that it already has. If a new key is given
        a mapping twice, the two are merged.
        """
        node = mapping.fields.get(key)
        for shared in self.outline.shared:
            if shared.contains(mapping) or (node and node.contains(shared)):
                raise CannotEditError("a YAML alias uses the same value elsewhere")
        if node is None:
            earlier = self._new_fields[mapping].get(key)
            if isinstance(earlier, dict) and isinstance(value, dict):
                value = earlier | value
            self._new_fields[mapping][key] = value
        elif self._outgrows_brackets(mapping, node, value):
            self._replace_value(mapping, node, value)
        elif (
            isinstance(value, dict)
            and node.fields
            and (not node.in_brackets or node.fields.keys() <= value.keys())
        ):
            for inner_key, inner_value in value.items():
                self.set(node, inner_key, inner_value)
            for inner_key in node.fields.keys() - value.keys():
                self._remove_lines(node.fields[inner_key])
        elif isinstance(value, list) and node.kind == "list":
            self._change_list(node, value)
        else:
            self._replace_value(mapping, node, value)

    def add_skill(self, slug: str, fields: Mapping[str, Value]) -> None:
        """Add an entry to the list `skills`, or more fields to an entry just added."""
        root = self.outline.root
        node = root.fields.get("skills") if root else None
        if node and (node.kind == "alias" or node in self.outline.shared):
            raise CannotEditError("the list of skills is shared through a YAML alias")
        self._new_skills[slug] |= {"slug": slug, **fields}

    def replace(self, start: int, end: int, text: str) -> None:
        """Replace the text between two offsets."""
        self._replacements.append((start, end, text))

    def finish(self) -> bytes:
        """Return the file's new content. Call this only once."""
        # Where several mappings end at one offset, the innermost must come first.
        for mapping in sorted(self._new_fields, key=lambda node: -node.start):
            fields = self._new_fields[mapping]
            if mapping.in_brackets:
                self._add_in_brackets(mapping, [inline(fields)[1:-1]])
            else:
                self._add_lines(mapping, block_fields(fields))
        if self._new_skills:
            self._add_skills(list(self._new_skills.values()))

        pieces = []
        copied = 0
        for start, end, new in sorted(self._replacements, key=lambda each: each[:2]):
            pieces += [self.text[copied:start], new]
            copied = end
        text = "".join(pieces) + self.text[copied:]
        return self._with_original_line_ends(text).encode(self._encoding)

    def _with_original_line_ends(self, text: str) -> str:
        """Give each old line the end that it had, and a new line the most common."""
        old_ends = re.findall(_LINE_END, self.data.decode(self._encoding))
        old_lines = self.text.split("\n")[:-1]
        *lines, unfinished = text.split("\n")
        ends = [mode(old_ends or ["\n"])] * len(lines)
        # Told to expect few changes, the comparison is quick for a file of any size.
        for run in Levenshtein.opcodes(old_lines, lines, score_hint=100):
            if run.tag in ("equal", "replace"):
                kept = old_ends[run.src_start : run.src_end]
                ends[run.dest_start : run.dest_end] = kept
        return "".join(map(operator.add, lines, ends)) + unfinished

    def _outgrows_brackets(self, mapping: Node, node: Node, value: Value) -> bool:
        """Tell whether a value gets a line break, which brackets could only escape."""
        has_comment = re.search(r"\s#.*\n", self.text[node.start : node.end])
        is_outermost = node.in_brackets and not mapping.in_brackets
        return is_outermost and _has_line_break(value) and not has_comment

    def _replace_value(self, mapping: Node, node: Node, value: Value) -> None:
        # A comment may follow the value. It has to move up if the new one is a block.
        end = node.end if mapping.in_brackets else line_end(self.text, node.end)
        comment = self.text[node.end : end]
        candidates = self._candidates(mapping, node, value, comment)
        exact = (each for each in candidates if self._reads_as(each, node, value))
        new = next(exact, inline(value) + comment)
        is_block = node.kind in ("list", "mapping") and not node.in_brackets
        if new[0].isspace():  # it starts on the next line
            self.replace(self._after_colon(node), end, new)
        elif is_block or node.start == node.end:
            self.replace(self._after_colon(node), end, f" {new}")
        else:
            self.replace(node.start, end, new)

    def _candidates(
        self, mapping: Node, node: Node, value: Value, comment: str
    ) -> Iterator[str]:
        """Yield ways to write `value`, starting with the closest to the old one."""
        if isinstance(value, str) and node.kind == "scalar":
            written = self.text[node.start : node.end]
            close = reworded(written, node.style, node.value, value)
            if close and not (mapping.in_brackets and "${" in value):
                yield close + comment
        keeps_brackets = node.in_brackets and not _has_line_break(value)
        if not mapping.in_brackets and not keeps_brackets:
            header, newline, lines = block_value(value).partition("\n")
            lines = indented(lines, self._column(mapping))
            yield header.lstrip() + comment + newline + lines

    def _reads_as(self, written: str, node: Node, value: Value) -> bool:
        """Parse `written` in a small document with the same surroundings as `node`."""
        assert node.parent
        document = f"{{key: {written}}}"
        if not node.parent.in_brackets:
            below = next(_TRAILER.finditer(self.text, line_end(self.text, node.end)))[0]
            document = " " * self._column(node.parent) + f"key: {written}{below}"
        expected = value.translate(_NO_BREAKS) if isinstance(value, str) else value
        try:
            found = yaml.load(document.translate(_NO_BREAKS), yaml.CSafeLoader)
        except (yaml.YAMLError, ValueError):  # the second is for a bad date or tag
            return False
        return bool(found == {"key": expected})

    def _change_list(self, node: Node, wanted: list[Value]) -> None:
        present = [item.as_item for item in node.items]
        added = [value for value in wanted if value not in present]
        kept = [item for item in node.items if item.as_item in wanted]
        if node.in_brackets and kept != node.items:
            in_items = sum(
                self.text.count("#", each.start, each.end) for each in node.items
            )
            if self.text.count("#", node.start, node.end) > in_items:
                raise CannotEditError("its list has a comment inside the brackets")
            words = [self.text[item.start : item.end] for item in kept]
            words += map(inline, added)
            self.replace(node.start, node.end, f"[{', '.join(words)}]")
        elif node.in_brackets and added:
            self._add_in_brackets(node, list(map(inline, added)))
        elif not node.in_brackets:
            self._change_block_list(node, kept, added)

    def _change_block_list(
        self, node: Node, kept: list[Node], added: list[Value]
    ) -> None:
        if added:
            self._add_lines(node, block_entries(added, "\n"))
        elif not kept:
            self._insert(self._after_colon(node), " []")
        for item in node.items:
            if item not in kept:
                self._remove_lines(item)

    def _add_skills(self, entries: Sequence[Mapping[str, Value]]) -> None:
        root = self.outline.root
        node = root.fields.get("skills") if root else None
        lines = block_entries(entries)
        if root is None:  # the file is blank, or has only comments
            end = len(self.text.rstrip())
            self._insert(end, ("\n" if end else "") + f"skills:\n{indented(lines, 2)}")
        elif node is None and root.in_brackets:
            self._add_in_brackets(root, [f"skills: {inline(entries)}"])
        elif node is None:
            self._add_lines(root, f"skills:\n{indented(lines, 2)}")
        elif node.in_brackets and (node.items or root.in_brackets):
            self._add_in_brackets(node, list(map(inline, entries)))
        elif node.items:
            written = self.text[node.start : node.end]
            is_compact = len(node.items) > 1 and not re.search(r"\n\n *- ", written)
            self._add_lines(node, lines, "\n" if is_compact else "\n\n")
        else:  # `skills: []` or `skills:`
            self.replace(self._after_colon(node), node.end, "")
            lines = indented(lines, self._column(root) + 2)
            self._insert(self._end_of_comments(node.end, 0), "\n" + lines)

    def _add_in_brackets(self, node: Node, items: list[str]) -> None:
        if node.children:
            self._insert(node.children[-1].end, ", " + ", ".join(items))
        else:
            self._insert(node.start + 1, ", ".join(items))

    def _add_lines(self, node: Node, lines: str, separator: str = "\n") -> None:
        """Add to the end of a list or mapping that is not written in brackets."""
        column = self._column(node)
        lines = indented(lines, column)
        last = node.children[-1]
        if self._is_open_ended(last):
            gap = separator.removesuffix("\n")
            self._insert(self._newline_before(last), "\n" + lines + gap)
        else:
            self._insert(self._end_of_comments(node.end, column), separator + lines)

    def _insert(self, offset: int, text: str) -> None:
        self._replace_lines(offset, offset, text)

    def _remove_lines(self, node: Node) -> None:
        end = line_end(self.text, node.end)
        self._replace_lines(self._newline_before(node), end, "")

    def _replace_lines(self, start: int, end: int, text: str) -> None:
        if end == len(self.text):
            text += "\n"  # a literal block needs its final newline
        self.replace(start, end, text)

    def _is_open_ended(self, node: Node) -> bool:
        """Tell whether a line added after the node would change its last value."""
        while node.children:
            node = node.children[-1]
        keeps_blank_lines = node.value.removesuffix("\n")[-1:].isspace()
        ends_the_file = node.end == len(self.text)
        return node.style in ("|", ">") and (ends_the_file or keeps_blank_lines)

    def _end_of_comments(self, offset: int, column: int) -> int:
        """Skip deeper comments below `offset`, which a new `|` block would absorb."""
        deeper = re.compile(rf"[^\n]*(?:\s*\n {{{column + 1},}}#[^\n]*)*")
        return next(deeper.finditer(self.text, offset)).end()

    def _after_colon(self, node: Node) -> int:
        assert node.key
        return self.text.index(":", node.key.end) + 1

    def _newline_before(self, node: Node) -> int:
        """Find the end of the line above a value's key, or above an item's dash."""
        assert node.parent
        if node.key:
            return self.text.rfind("\n", 0, node.key.start)
        dash = "\n" + " " * self._column(node.parent) + "-"
        return self.text.rindex(dash, 0, node.start)

    def _column(self, node: Node) -> int:
        return node.start - line_start(self.text, node.start)


def _has_line_break(value: Value) -> bool:
    return "\\n" in inline(value)
