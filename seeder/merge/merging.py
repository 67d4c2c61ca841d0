"""Decides what becomes of each part. The same steps serve every level of a text."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from seeder.merge.aligning import Alignment, Versions, align
from seeder.merge.budget import Budget, TooHardError
from seeder.merge.checking import Checker
from seeder.merge.matching import name_of, similarities
from seeder.merge.reading import INDIVISIBLE, Kind, Part, Reader, marker_of
from seeder.merge.result import Conflict, Merged
from seeder.merge.subjects import changes_subject
from seeder.merge.writing import joined, text_of

_MOST_LEVELS = 40  # of parts within parts
_MOST_ATTEMPTS = 4


class Result(NamedTuple):
    """What a stretch of parts becomes, in each of the texts of a `Merged`."""

    text: list[Part]
    ancestor: list[Part]
    conflicts: list[Conflict]
    with_package: list[Part]
    with_ancestor: list[Part]


def merge_texts(ancestor: str, edit: str, package: str) -> Merged:
    """Merge three different texts. If in doubt, the whole text is one conflict."""
    reader = Reader(Budget())
    with suppress(TooHardError):
        merged = _checked_merge(reader, ancestor, edit, package)
        if not merged.conflicts:
            return merged
        # The next run starts from this result, and must come to the same.
        again = _checked_merge(reader, merged.ancestor, merged.text, package)
        if (again.text, again.ancestor) == (merged.text, merged.ancestor):
            return again
    conflict = Conflict(ancestor, edit, package)
    return Merged(edit, ancestor, (conflict,), package, ancestor)


def _checked_merge(reader: Reader, *texts: str) -> Merged:
    """Merge, and do so again without the changes that lose or repeat a sentence."""
    old, edited, shipped = (Part(Kind.TEXT, "", text, text) for text in texts)
    checker = Checker(reader, old, edited, shipped)
    for _ in range(_MOST_ATTEMPTS):
        result = _Merger(reader, checker).part(old, edited, shipped, level=0)
        if not checker.dispute_wrong_counts(
            result.text, result.ancestor, result.with_package
        ):
            return Merged(
                text_of(result.text).strip(),
                text_of(result.ancestor).strip(),
                tuple(result.conflicts),
                text_of(result.with_package).strip(),
                text_of(result.with_ancestor).strip(),
            )
    raise TooHardError


@dataclass(frozen=True)
class _Merger:
    reader: Reader
    checker: Checker

    def part(self, old: Part, edited: Part, shipped: Part, level: int) -> Result:
        """Merge three versions of a part, which is opened only if both changed it."""
        self.reader.budget.spend(50)
        if shipped.gap != old.gap:
            edited = edited._replace(gap=shipped.gap)
        versions = Versions([old._replace(gap=shipped.gap)], [edited], [shipped])
        taken = _from_one_side(old, edited, shipped)
        if taken and not self.checker.is_disputed(*versions):
            return _settled([taken._replace(gap=edited.gap)], [shipped])
        if old.kind in INDIVISIBLE or level > _MOST_LEVELS:
            return _held(*versions)
        return self._opened(old, edited, shipped, level) or _held(*versions)

    def _opened(
        self, old: Part, edited: Part, shipped: Part, level: int
    ) -> Result | None:
        """Merge what a part consists of. Returns None if that is not safe."""
        children = Versions(*map(self.reader.children, (old, edited, shipped)))
        alignment = align(self.reader, children) if all(children) else None
        if alignment is None:
            return None
        inner = self._sequence(alignment, level + 1)
        if inner.conflicts and old.kind in (Kind.TABLE, Kind.VERBATIM):
            return None
        both_reworded = old.content not in (edited.content, shipped.content)
        is_at_stake = both_reworded or inner.conflicts
        if is_at_stake and changes_subject(self.reader, old, edited, shipped):
            return None

        def join(parts: list[Part], model: Part) -> list[Part]:
            return [joined(model, self.reader.children(model), parts)] if parts else []

        layout = shipped if marker_of(edited) == marker_of(old) else edited
        layout = layout._replace(gap=edited.gap)
        merged = join(inner.text, layout)
        # Joining must not fuse two parts, or put one inside another.
        read_back = self.reader.children(merged[0]) if merged else []
        if not read_back or _contents(read_back) != _contents(inner.text):
            return None
        if inner.ancestor == children.shipped and not inner.conflicts:
            return _settled(merged, [shipped])
        return Result(
            merged,
            join(inner.ancestor, shipped),
            inner.conflicts,
            join(inner.with_package, layout),
            join(inner.with_ancestor, layout),
        )

    def _sequence(self, alignment: Alignment, level: int) -> Result:
        """Merge each part that all three versions have, and what follows it."""
        results = {}
        for anchor, after in alignment.after.items():
            pieces = [self._between(*after)] if any(after) else []
            if anchor is not None:
                pieces.insert(0, self.part(*alignment.anchors[anchor], level))
            results[anchor] = pieces
        merged = _chained([each for i in alignment.order for each in results[i]])
        in_package = (each for i in alignment.order_in_package for each in results[i])
        return merged._replace(
            ancestor=[part for each in in_package for part in each.ancestor]
        )

    def _between(
        self, old: list[Part], edited: list[Part], shipped: list[Part]
    ) -> Result:
        """Merge what each version has between two shared parts."""
        was, in_edit, in_package = map(_contents, (old, edited, shipped))
        if not old and in_edit != in_package:
            return self._insertions(edited, shipped)
        edited, edit_sections = _without_new_sections(old, edited)
        shipped, package_sections = _without_new_sections(old, shipped)
        if edit_sections or package_sections:
            rest = self._between(old, edited, shipped)
            return _chained([rest, self._between([], edit_sections, package_sections)])
        if self.checker.is_disputed(old, edited, shipped):
            return _held(old, edited, shipped)
        if in_edit in (was, in_package):
            return _settled(shipped, shipped)
        if in_package == was:
            return _settled(edited, shipped)
        for deleting, other in ((edited, shipped), (shipped, edited)):
            if _only_deletes(old, deleting) and _allows_deletions(old, other):
                deleted = set(was).difference(_contents(deleting))
                left = [part for part in other if _content(part) not in deleted]
                return _settled(left, shipped)
        return _held(old, edited, shipped)

    def _insertions(self, edited: list[Part], shipped: list[Part]) -> Result:
        """Keep the blocks or items that both sides insert, the person's first."""
        if edited and shipped:
            is_within_block = edited[0].kind in INDIVISIBLE
            sides = dict(enumerate(edited)), dict(enumerate(shipped))
            if is_within_block or similarities(self.reader, *sides):
                return _held([], edited, shipped)
        # Blocks come before sections, or they would become a part of those.
        edit_blocks, *edit_sections = _cut_at_sections(edited)
        package_blocks, *package_sections = _cut_at_sections(shipped)
        results = [self._inserted(edit_blocks, []), self._inserted([], package_blocks)]
        results += [self._inserted(parts, []) for parts in edit_sections]
        results += [self._inserted([], parts) for parts in package_sections]
        return _chained(results)

    def _inserted(self, edited: list[Part], shipped: list[Part]) -> Result:
        if self.checker.is_disputed([], edited, shipped):
            return _held([], edited, shipped)
        return _settled(edited + shipped, shipped)


def _from_one_side(old: Part, edited: Part, shipped: Part) -> Part | None:
    """Return the version that has all the changes to a part, if there is one."""
    if edited.text in (old.text, shipped.text):
        return shipped
    if shipped.text == old.text:
        return edited
    if old.kind in INDIVISIBLE:  # Layout gives way to a change of words.
        if edited.content in (old.content, shipped.content):
            return shipped
        if shipped.content == old.content:
            return edited
    return None


def _settled(parts: list[Part], ancestor: list[Part]) -> Result:
    return Result(parts, ancestor, [], parts, parts)


def _held(old: list[Part], edited: list[Part], shipped: list[Part]) -> Result:
    """Keep the person's passage, and hold the package's back."""
    conflict = Conflict(*map(text_of, (old, edited, shipped)))
    # If both sides delete a disputed sentence here, its conflict is somewhere else.
    conflicts = [conflict] if conflict.edit != conflict.package else []
    return Result(edited, old, conflicts, shipped, old)


def _chained(results: Sequence[Result]) -> Result:
    return Result(
        [part for each in results for part in each.text],
        [part for each in results for part in each.ancestor],
        [conflict for each in results for conflict in each.conflicts],
        [part for each in results for part in each.with_package],
        [part for each in results for part in each.with_ancestor],
    )


def _content(part: Part) -> tuple[Kind, str]:
    return part.kind, part.content


def _contents(parts: list[Part]) -> list[tuple[Kind, str]]:
    return list(map(_content, parts))


def _only_deletes(old: list[Part], new: list[Part]) -> bool:
    kept = set(_contents(new))
    return _contents(new) == [each for each in _contents(old) if each in kept]


def _allows_deletions(old: list[Part], new: list[Part]) -> bool:
    """Tell whether `new` only deletes some of `old`, or puts blocks or items above it.

    Those below it might go on from what is deleted.
    """
    only_prepends = _contents(new[-len(old) :]) == _contents(old)
    return _only_deletes(old, new) or (only_prepends and old[0].kind not in INDIVISIBLE)


def _without_new_sections(
    old: list[Part], new: list[Part]
) -> tuple[list[Part], list[Part]]:
    """Split off the sections that `new` appends to `old`. They stand for themselves."""
    kept, appended = new[: len(old)], new[len(old) :]
    keeps_all = old and list(map(name_of, kept)) == list(map(name_of, old))
    if keeps_all and all(part.kind is Kind.SECTION for part in appended):
        return kept, appended
    return new, []


def _cut_at_sections(parts: list[Part]) -> list[list[Part]]:
    starts = [n for n, part in enumerate(parts) if part.kind is Kind.SECTION]
    return [parts[start:end] for start, end in pairwise([0, *starts, len(parts)])]
