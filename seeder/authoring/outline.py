"""Find where each value of a YAML document starts and ends.

PyYAML's own nodes cannot serve: they lose aliases, and their ends include comments.
"""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*\s*)+")


@dataclass(eq=False, slots=True)
class Node:
    """A key or a value. `start` and `end` are offsets in the document."""

    parent: "Node | None"
    start: int  # after any anchor or tag
    end: int  # before any comment or blank line that follows
    kind: Literal["scalar", "list", "mapping", "alias"] = "scalar"
    value: str = ""  # of a scalar, or of the scalar that an alias refers to
    style: str = ""  # of a scalar: one of | > ' " or nothing
    in_brackets: bool = False  # a list or mapping written as [a, b] or {a: b}
    items: list["Node"] = field(default_factory=list)  # of a list
    fields: dict[str, "Node"] = field(default_factory=dict)  # of a mapping
    key: "Node | None" = None  # of a value in a mapping

    def contains(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end

    @property
    def children(self) -> list["Node"]:
        return self.items or list(self.fields.values())

    @property
    def as_item(self) -> str | dict[str, str]:
        """The value of a list's item, which is a word or a mapping of texts."""
        texts = {key: node.value for key, node in self.fields.items()}
        return texts or self.value.strip()


class Outline:
    """The nodes of a document that the package's reader has already accepted."""

    def __init__(self, text: str) -> None:
        self.root: Node | None = None
        # Each mapping, by the offset that the package's reader gives for it.
        self.mappings: dict[int, Node] = {}
        self.shared: set[Node] = set()  # those that an alias refers to
        self._text = text
        self._anchors: dict[str, Node] = {}
        self._next_event: Any = yaml.CBaseLoader(text).get_event
        for event in iter(self._next_event, None):
            if isinstance(event, yaml.MappingStartEvent):
                self.root = self._read(event, None)

    def _read(self, event: Any, parent: Node | None) -> Node:
        node = Node(parent, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            target = self._anchors[str(event.anchor)]
            self.shared.add(target)
            node.kind, node.value, node.items = "alias", target.value, target.items
            return node
        if event.anchor:
            self._anchors[event.anchor] = node
        prefix = _ANCHOR_AND_TAG.match(self._text, node.start)
        if prefix and (event.anchor or event.tag):
            node.start = prefix.end()
        if isinstance(event, yaml.ScalarEvent):
            self._read_scalar(node, event)
        else:
            self._read_children(node, event)
        return node

    def _read_scalar(self, node: Node, event: yaml.ScalarEvent) -> None:
        node.value = event.value
        node.style = event.style or ""
        node.start = min(node.start, node.end)
        if node.style in ("|", ">"):
            last_word_end = node.start + len(
                self._text[node.start : node.end].rstrip(" \t\n")
            )
            node.end = line_end(self._text, last_word_end)

    def _read_children(self, node: Node, start: Any) -> None:
        node.kind = "list" if isinstance(start, yaml.SequenceStartEvent) else "mapping"
        node.in_brackets = bool(start.flow_style)
        while not isinstance(event := self._next_event(), yaml.CollectionEndEvent):
            child = self._read(event, node)
            if node.kind == "list":
                node.items.append(child)
            else:
                self.mappings[start.start_mark.index] = node
                node.fields[child.value] = self._read(self._next_event(), node)
                node.fields[child.value].key = child
        end_mark: Any = event.end_mark
        node.end = end_mark.index if node.in_brackets else node.children[-1].end


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    newline = text.find("\n", offset)
    return len(text) if newline < 0 else newline
