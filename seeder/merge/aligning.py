"""Lines up the three versions of a sequence of parts."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from seeder.merge.matching import Pairs, following, match
from seeder.merge.reading import Kind, Part, Reader
from seeder.merge.sentences import words_of
from seeder.merge.subjects import changes_heading, introduction

# An anchor is a part that all three versions have. It is named by its position in the
# ancestor, and None stands for the start.
Anchor = int | None


class Versions(NamedTuple):
    """The parts that each of the three texts has at one place."""

    old: list[Part]
    edited: list[Part]
    shipped: list[Part]


class Alignment(NamedTuple):
    anchors: Mapping[int, tuple[Part, Part, Part]]
    after: Mapping[Anchor, Versions]  # the other parts, up to the next anchor
    order: list[Anchor]  # in the result
    order_in_package: list[Anchor]


def align(reader: Reader, versions: Versions) -> Alignment | None:
    """Return the alignment, or None if it is not clear where the changes belong."""
    old, edited, shipped = versions
    if old[0].kind is Kind.LINE and _copies_a_changed_line(versions):
        return None
    in_edit = match(reader, old, edited, by_package=False)
    in_package = match(reader, old, shipped, by_package=True)
    shared = in_edit.keys() & in_package.keys()
    shared -= _introduced_anew(versions, in_edit, in_package)

    after_old = following(old, {i: i for i in shared})
    after_edit = following(edited, {in_edit[i]: i for i in shared})
    after_package = following(shipped, {in_package[i]: i for i in shared})
    old_order, edit_order, package_order = map(
        list, (after_old, after_edit, after_package)
    )
    order = package_order if edit_order == old_order else edit_order
    if package_order not in (old_order, order):
        return None
    for groups in (after_edit, after_package):
        if _separates_neighbours(order, groups, after_old, old):
            return None
    return Alignment(
        {i: (old[i], edited[in_edit[i]], shipped[in_package[i]]) for i in shared},
        {i: Versions(after_old[i], after_edit[i], after_package[i]) for i in order},
        order,
        package_order,
    )


def _copies_a_changed_line(versions: Versions) -> bool:
    """Tell whether one side has more of a line of code, and the other fewer."""
    old, edited, shipped = (
        Counter(line.text for line in lines if words_of(line.text))
        for lines in versions
    )
    more, fewer = (edited - old) | (shipped - old), (old - edited) | (old - shipped)
    return bool(more & fewer)


def _separates_neighbours(
    order: list[Anchor],
    groups: Mapping[Anchor, list[Part]],
    old_groups: Mapping[Anchor, list[Part]],
    old: list[Part],
) -> bool:
    """Tell whether `order` separates two anchors that a side has inserted between.

    Nothing says then which of the two the new part belongs to. Sections stand for
    themselves, so they do not count.
    """

    def successors(anchors: list[Anchor]) -> dict[Anchor, Anchor]:
        kept = [i for i in anchors if i is not None and old[i].kind is not Kind.SECTION]
        return dict(pairwise([*kept, None]))

    on_side, in_result = successors(list(groups)), successors(order)
    return any(
        len(groups[i]) > len(old_groups[i]) and on_side[i] != in_result[i]
        for i in on_side
    )


def _introduced_anew(versions: Versions, in_edit: Pairs, in_package: Pairs) -> set[int]:
    """Find the blocks that one side changes, and the other introduces differently.

    Returns their positions and those of their introductions, as both are one conflict.
    """
    old, edited, shipped = versions
    found = set()
    for i in in_edit.keys() & in_package.keys():
        j, k = in_edit[i], in_package[i]
        if old[i].content == edited[j].content == shipped[k].content:
            continue
        was = introduction(old, i)
        by_edit, by_package = introduction(edited, j), introduction(shipped, k)
        sides = [(by_edit, edited[j].content), (by_package, shipped[k].content)]
        both_changed = (was, old[i].content) not in sides
        if both_changed and changes_heading(was, by_edit, by_package):
            found |= {i - 1, i} if was else {i}
    return found
