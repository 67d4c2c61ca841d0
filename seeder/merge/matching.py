"""Finds out which of the ancestor's parts each part of another version stands for."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

from rapidfuzz.distance import Indel

from seeder.merge.reading import Kind, Part, Reader, title_of

# The share of their words that makes two parts versions of each other, if they are in
# the same place, and if they are not.
ALIKE = 0.3
ALIKE_ELSEWHERE = 0.6

Pairs = dict[int, int]  # from a position among the old parts to one among the new
_Anything = TypeVar("_Anything")


def match(reader: Reader, old: list[Part], new: list[Part], by_package: bool) -> Pairs:
    """Pair the ancestor's parts with those of the edit or of the package.

    Only the package's parts can be found out of order. A part that a person has moved
    counts as deleted and inserted.
    """
    reader.budget.spend(len(old) * len(new) // 2000 + 20 * (len(old) + len(new)))
    old_names, new_names = list(map(_name, old)), list(map(_name, new))
    if old[0].kind is Kind.LINE:  # Lines of code are too short to be compared.
        return dict(_equal(old_names, new_names))

    # The copies of a repeated part can be told apart only by what they follow.
    repeated = {*_repeated(old_names), *_repeated(new_names)}
    single = [None if name in repeated else name for name in old_names]
    pairs = dict(_equal(single, new_names))
    _add_alike(reader, pairs, old, new, by_package)

    after_old = following(range(len(old)), {i: i for i in pairs})
    after_new = following(range(len(new)), {j: i for i, j in pairs.items()})
    for anchor, left in after_old.items():
        if left and (right := after_new[anchor]):
            equal = _equal(
                [old[i].content for i in left], [new[j].content for j in right]
            )
            pairs |= {left[i]: right[j] for i, j in equal}
    _add_replacements(pairs, old, new, by_package)
    return pairs


def following(
    parts: Sequence[_Anything], anchors: Mapping[int, int]
) -> dict[int | None, list[_Anything]]:
    """Group parts by the anchor that they follow, which is None at the start.

    `anchors` maps the position of each anchor to the name of its group.
    """
    groups: dict[int | None, list[_Anything]] = {None: []}
    group = groups[None]
    for position, part in enumerate(parts):
        if position in anchors:
            group = groups[anchors[position]] = []
        else:
            group.append(part)
    return groups


def similarities(
    reader: Reader, old: Mapping[int, Part], new: Mapping[int, Part]
) -> list[tuple[float, int, int]]:
    """List each two parts that are alike: how much, and their positions."""
    if not (old and new):
        return []
    old_words = {i: reader.words(part) for i, part in old.items()}
    new_words = {j: reader.words(part) for j, part in new.items()}
    reader.budget.spend_on_comparing([*old_words.values()], [*new_words.values()])
    reader.budget.spend(12 * len(old) * len(new))
    found = [
        (Indel.normalized_similarity(old_words[i], new_words[j]), i, j)
        for i in old
        for j in new
        if old[i].kind is new[j].kind
    ]
    return [each for each in found if each[0] >= ALIKE]


def _name(part: Part) -> Hashable:
    """A section is known by its heading, and any other part by all of its content."""
    return part.kind, title_of(part) if part.kind is Kind.SECTION else part.content


def _repeated(values: Sequence[Hashable]) -> list[Hashable]:
    return [value for value, count in Counter(values).items() if count > 1]


def _equal(
    old: Sequence[Hashable], new: Sequence[Hashable]
) -> Iterator[tuple[int, int]]:
    """Yield the positions of as many equal values as can keep their order."""
    for block in Indel.editops(old, new).as_matching_blocks():
        yield from ((block.a + n, block.b + n) for n in range(block.size))


def _add_alike(
    reader: Reader, pairs: Pairs, old: list[Part], new: list[Part], by_package: bool
) -> None:
    """Pair the parts that have the most words in common first."""
    taken = set(pairs.values())
    repeated = {
        content
        for parts in (old, new)
        for content in _repeated([part.content for part in parts])
    }
    left = {
        i: p for i, p in enumerate(old) if i not in pairs and p.content not in repeated
    }
    right = {
        j: p for j, p in enumerate(new) if j not in taken and p.content not in repeated
    }
    old_names = {i: _name(part) for i, part in left.items()}
    new_names = {j: _name(part) for j, part in right.items()}
    found = [
        (share + (old_names[i] == new_names[j]), i, j)
        for share, i, j in similarities(reader, left, right)
    ]
    for score, i, j in sorted(
        found, key=lambda each: (-each[0], abs(each[1] - each[2]))
    ):
        if i in pairs or j in taken:
            continue
        reader.budget.spend(len(pairs) // 2)
        may_have_moved = by_package and score >= ALIKE_ELSEWHERE
        if may_have_moved or all((i < p) == (j < q) for p, q in pairs.items()):
            pairs[i] = j
            taken.add(j)


def _add_replacements(
    pairs: Pairs, old: list[Part], new: list[Part], by_package: bool
) -> None:
    """Where parts replace as many of the same kinds, each replaces one.

    But a section that the package puts in another's place must not receive an edit.
    """
    after_old = following(range(len(old)), {i: i for i in pairs})
    after_new = following(range(len(new)), {j: i for i, j in pairs.items()})
    for anchor, left in after_old.items():
        right = after_new[anchor]
        kinds = [old[i].kind for i in left]
        is_one_for_one = kinds == [new[j].kind for j in right]
        if is_one_for_one and not (by_package and Kind.SECTION in kinds):
            pairs.update(zip(left, right, strict=True))
