"""Finds out which of the ancestor's parts each part of another version stands for."""

from collections import Counter
from collections.abc import Container, Hashable, Mapping, Sequence
from typing import TypeVar

from rapidfuzz.distance import Indel

from seeder.merge.compare import equal_positions
from seeder.merge.reading import Kind, Part, Reader, title_of

# The share of their words that makes two parts versions of each other, if they are in
# the same place, and if they are not.
ALIKE = 0.3
ALIKE_ELSEWHERE = 0.6

Pairs = dict[int, int]  # from a position among the old parts to one among the new
_Anything = TypeVar("_Anything")


def match(reader: Reader, old: list[Part], new: list[Part], by_package: bool) -> Pairs:
    """Pair the ancestor's parts with those of the edit or of the package."""
    reader.budget.spend(len(old) * len(new) // 2000 + 20 * (len(old) + len(new)))
    old_names, new_names = list(map(name_of, old)), list(map(name_of, new))
    if old[0].kind is Kind.LINE:  # Lines of code are too short to be compared.
        return dict(equal_positions(old_names, new_names))

    repeated = {*_repeated(old_names), *_repeated(new_names)}
    places = {name: j for j, name in enumerate(new_names) if name not in repeated}
    pairs = {i: places[name] for i, name in enumerate(old_names) if name in places}
    _add_alike(reader, pairs, old, new)

    # The copies of a repeated part can be told apart only by what they follow.
    for left, right in _unpaired(pairs, old, new):
        equal = equal_positions(
            [old[i].content for i in left], [new[j].content for j in right]
        )
        pairs |= {left[i]: right[j] for i, j in equal}

    # Where parts replace as many of the same kinds, each replaces one. But a section
    # that the package puts in another's place must not receive an edit.
    for left, right in _unpaired(pairs, old, new):
        kinds = [old[i].kind for i in left]
        is_one_for_one = kinds == [new[j].kind for j in right]
        if is_one_for_one and not (by_package and Kind.SECTION in kinds):
            pairs.update(zip(left, right, strict=True))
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


def name_of(part: Part) -> Hashable:
    """A section is known by its heading, and any other part by all of its content."""
    return part.kind, title_of(part) if part.kind is Kind.SECTION else part.content


def _repeated(values: Sequence[Hashable]) -> list[Hashable]:
    return [value for value, count in Counter(values).items() if count > 1]


def _add_alike(reader: Reader, pairs: Pairs, old: list[Part], new: list[Part]) -> None:
    """Pair the parts that have the most words in common first."""
    repeated = {
        content
        for parts in (old, new)
        for content in _repeated([part.content for part in parts])
    }

    def candidates(parts: list[Part], paired: Container[int]) -> dict[int, Part]:
        unpaired = ((n, part) for n, part in enumerate(parts) if n not in paired)
        return {n: part for n, part in unpaired if part.content not in repeated}

    taken = set(pairs.values())
    found = similarities(reader, candidates(old, pairs), candidates(new, taken))
    for share, i, j in sorted(found, key=_best_and_nearest_first):
        if i in pairs or j in taken:
            continue
        reader.budget.spend(len(pairs) // 2)
        may_have_moved = share >= ALIKE_ELSEWHERE
        if may_have_moved or all((i < p) == (j < q) for p, q in pairs.items()):
            pairs[i] = j
            taken.add(j)
    # If a part was changed and also copied, nothing tells which of the two it is now.
    for share, i, j in found:
        if share >= ALIKE_ELSEWHERE and j not in taken:
            pairs.pop(i, None)


def _best_and_nearest_first(similarity: tuple[float, int, int]) -> tuple[float, int]:
    share, i, j = similarity
    return -share, abs(i - j)


def _unpaired(
    pairs: Pairs, old: list[Part], new: list[Part]
) -> list[tuple[list[int], list[int]]]:
    """List the positions without a partner that follow the same pair on both sides."""
    left = following(range(len(old)), {i: i for i in pairs})
    right = following(range(len(new)), {j: i for i, j in pairs.items()})
    return [(left[i], right[i]) for i in left if left[i] and right[i]]
