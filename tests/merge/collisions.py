"""Generates texts that two sides change in nearby places, and knows the right result.

A text is a table of nodes. Each keeps its id through every change, so the right merge
follows from the three tables without any guessing.
"""

import random
import re
import textwrap
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

import pyromark

WORDS = """order refund invoice ticket parcel customer manager receipt account address
balance coupon deposit estimate supplier warranty courier voucher contract payment
review confirm compare archive forward record approve reject measure explain
urgent foreign damaged monthly missing signed partial earlier private large""".split()  # noqa: SIM905
BOILERPLATE = ["Ask a manager.", "Write it down in the log."]
LEAVES = ("sentence", "row", "line")
CHILDREN = {
    "text": ["section"],
    "section": ["paragraph", "paragraph", "list", "list", "table", "code"],
    "list": ["item"],
    "paragraph": ["sentence"],
    "table": ["row"],
    "code": ["line"],
}


@dataclass(frozen=True)
class Node:
    kind: str
    parent: int | None
    position: float
    text: str = ""  # of a leaf or a heading; a list has its marker here
    width: int = 1000  # at which a paragraph is wrapped


@dataclass(frozen=True)
class Collision:
    ancestor: str
    edit: str
    package: str
    answer: str | None  # None if only a conflict is right
    unmoved: list[list[str]]  # for each side in its order, the labels that nobody moved

    def is_right(self, text):
        """Whether a text that is reported as clean has everything in its place."""
        if self.answer is None or places(text) != places(self.answer):
            return False
        found = labels(text)
        return all(
            [each for each in found if each in side]
            == [each for each in side if each in found]
            for side in self.unmoved
        )


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.ids = count(1)

    def collision(self):
        old = {0: Node("text", None, 0)}
        self.fill(old, 0)
        focus = self.pick(old, old, lambda node: node.kind in CHILDREN)
        edited, shipped = self.changed(old, focus), self.changed(old, focus)
        answer = merged(old, edited, shipped)
        # No reader could tell two equal sentences of one paragraph apart.
        if has_twins(old, edited, shipped):
            return self.collision()
        moved = {
            id
            for side in (edited, shipped)
            for id in old.keys() & side.keys()
            if place(old[id]) != place(side[id])
        }
        moved_labels = {
            label
            for side in (old, edited, shipped)
            for id in moved & side.keys()
            for label in labels(render(side, id))
        }
        texts = [render(side) for side in (old, edited, shipped)]
        unmoved = [
            [label for label in labels(text) if label not in moved_labels]
            for text in texts[1:]
        ]
        return Collision(*texts, answer and render(answer), unmoved)

    def text(self, id, kind):
        words = self.random.sample(WORDS, self.random.randint(3, 9))
        return {
            "section": f"{words[0].title()} {words[1]} n{id}",
            "list": self.random.choice(["-", "1."]),
            "sentence": f"{' '.join(words).capitalize()} n{id}.",
            "row": f"| {words[0]} n{id} | {words[1]} {words[2]} |",
            "line": f"{words[0]}_{words[1]} = {words[2]}(n{id})",
        }.get(kind, "")

    def add(self, nodes, parent, kind, position):
        id = next(self.ids)
        text = self.text(id, kind)
        if kind == "sentence" and position >= 1 and self.random.random() < 0.6:
            text = BOILERPLATE[int(position) - 1]
        nodes[id] = Node(kind, parent, position, text)
        self.fill(nodes, id)

    def fill(self, nodes, id):
        kind = nodes[id].kind
        depth = len(lineage(nodes, id))
        kinds = []
        if kind == "item":
            is_nested = depth < 6 and self.random.random() < 0.2
            kinds = ["paragraph", "list"] if is_nested else ["paragraph"]
        elif kind not in LEAVES:
            kinds = self.random.choices(CHILDREN[kind], k=self.random.randint(2, 3))
        if kind == "section" and depth == 2 and self.random.random() < 0.3:
            kinds.append("section")
        for position, child in enumerate(kinds):
            self.add(nodes, id, child, position)

    def changed(self, old, focus):
        nodes = dict(old)
        changes = [self.reword] * 3 + [self.insert] * 2
        changes += [self.copy, self.delete, self.move, self.rewrap]
        for change in self.random.choices(changes, k=self.random.randint(1, 3)):
            inside = [id for id in nodes if focus in lineage(nodes, id)]
            changed = dict(nodes)
            change(changed, inside or [*nodes])
            if render(changed) != render(nodes):
                nodes = changed
        return nodes

    def pick(self, nodes, ids, is_fit):
        return self.random.choice([id for id in ids if is_fit(nodes[id])] or [None])

    def pick_movable(self, nodes, ids):
        """Pick a node that has siblings, and is not one of an item's blocks."""
        return self.pick(
            nodes,
            ids,
            lambda node: (
                node.parent is not None
                and nodes[node.parent].kind != "item"
                and len(children(nodes, node.parent)) > 1
            ),
        )

    def reword(self, nodes, ids):
        if id := self.pick(nodes, ids, lambda node: node.kind in LEAVES):
            old = self.random.choice(re.findall(r"(?<= )[a-z]+\b", nodes[id].text))
            text = re.sub(rf"\b{old}\b", self.random.choice(WORDS), nodes[id].text)
            nodes[id] = replace(nodes[id], text=text)

    def insert(self, nodes, ids):
        parent = self.pick(nodes, ids, lambda node: node.kind in CHILDREN) or 0
        kind = self.random.choice(CHILDREN[nodes[parent].kind])
        self.add(nodes, parent, kind, self.random.uniform(-1, 3))

    def copy(self, nodes, ids):
        """Add a part that ends like its neighbour, as authors do who start from a copy."""
        original = self.pick(nodes, ids, lambda node: node.kind in ("section", "item"))
        if original:
            copies = {nodes[original].parent: nodes[original].parent}
            for id in sorted(nodes, key=lambda id: len(lineage(nodes, id))):
                if original in lineage(nodes, id):
                    node, copies[id] = nodes[id], next(self.ids)
                    text = (
                        self.text(copies[id], node.kind)
                        if labels(node.text)
                        else node.text
                    )
                    position = node.position + 0.5 * (id == original)
                    nodes[copies[id]] = Node(
                        node.kind, copies[node.parent], position, text
                    )

    def delete(self, nodes, ids):
        if id := self.pick_movable(nodes, ids):
            for gone in [each for each in nodes if id in lineage(nodes, each)]:
                del nodes[gone]

    def move(self, nodes, ids):
        if id := self.pick_movable(nodes, ids):
            parent = nodes[id].parent
            if nodes[id].kind != "section" and self.random.random() < 0.4:
                others = [each for each in nodes if id not in lineage(nodes, each)]
                kind = nodes[parent].kind
                parent = self.pick(nodes, others, lambda node: node.kind == kind)
            position = self.random.uniform(-1, 3)
            nodes[id] = replace(nodes[id], parent=parent, position=position)

    def rewrap(self, nodes, ids):
        width = self.random.randint(60, 80)
        for id in ids:
            if nodes[id].kind == "paragraph":
                nodes[id] = replace(nodes[id], width=width)


def has_twins(*versions):
    leaves = {
        (id, node.parent, node.text)
        for nodes in versions
        for id, node in nodes.items()
        if node.kind in LEAVES
    }
    return len({leaf[1:] for leaf in leaves}) < len(leaves)


def place(node):
    return node.parent, node.position


def lineage(nodes, id):
    """The node and all that hold it. It ends early at a missing parent, or a circle."""
    found = []
    while id in nodes and id not in found:
        found.append(id)
        id = nodes[id].parent
    return found


def children(nodes, parent):
    ids = [id for id, node in nodes.items() if node.parent == parent]
    return sorted(ids, key=lambda id: (nodes[id].kind == "section", nodes[id].position))


def merged(old, edited, shipped):
    """The nodes with both sides' changes, or None if those contradict each other."""
    nodes = {id: node for id, node in (edited | shipped).items() if id not in old}
    for id, was in old.items():
        versions = [side[id] for side in (edited, shipped) if id in side]
        texts = {node.text for node in versions} - {was.text}
        moves = {place(node) for node in versions} - {place(was)}
        if len(texts) >= len(versions) > 0 or len({parent for parent, _ in moves}) > 1:
            return None
        if len(versions) == 2:
            parent, position = min(moves, default=place(was))
            nodes[id] = Node(was.kind, parent, position, min(texts, default=was.text))
    is_whole = all(0 in lineage(nodes, id) for id in nodes)
    return nodes if is_whole else None


def render(nodes, id=0):
    node = nodes[id]
    parts = [text for each in children(nodes, id) if (text := render(nodes, each))]
    if node.kind in LEAVES:
        return node.text
    if node.kind == "section":
        return "\n\n".join([f"{'#' * len(lineage(nodes, id))} {node.text}", *parts])
    if node.kind == "paragraph":
        return textwrap.fill(" ".join(parts), node.width)
    if node.kind == "list":
        numbers = range(1, len(parts) + 1)
        markers = [node.text.replace("1", str(number)) + " " for number in numbers]
        return "\n".join(
            marker + part.replace("\n", "\n" + " " * len(marker))
            for marker, part in zip(markers, parts, strict=True)
        )
    if node.kind == "table":
        return "\n".join(["| Name | Use |", "|---|---|", *parts])
    if node.kind == "code":
        return "\n".join(["```python", *parts, "```"])
    return ("\n" if node.kind == "item" else "\n\n").join(parts)


def labels(text):
    return re.findall(r"\bn\d+\b", text)


def places(text):
    """Count each sentence, cell and line with its headings, its nesting and its block."""
    found = Counter()
    headings, items, words = [], [], ""
    for event in pyromark.events(text, options=pyromark.Options.ENABLE_TABLES):
        match event:
            case {"Text": more}:
                words += more
                continue
            case "SoftBreak":
                words += " "
                continue
            case {"End": {"Heading": level}}:
                headings[int(level[1]) - 2 :] = [words]
        if block := frozenset(leaves(words)):
            for leaf in leaves(words):
                found[*headings, *items[:-1], block, leaf] += 1
            items[-1:] = [each or block for each in items[-1:]]
        words = ""
        if event == {"Start": "Item"}:
            items.append(None)
        elif event == {"End": "Item"}:
            items.pop()
    return found


def leaves(words):
    return [each.strip() for each in re.split(r"(?<=\.) |\n", words) if each.strip()]


def sentences(text):
    """Count the sentences, cells and lines of a text, wherever they are."""
    found = Counter()
    for (*_, leaf), number in places(text).items():
        found[leaf] += number
    return found
