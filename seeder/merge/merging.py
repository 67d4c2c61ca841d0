"""Decides what becomes of each part. The same steps serve every level of a text."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from seeder.merge.budget import Budget, TooHardError
from seeder.merge.checking import Checker, Sentences
from seeder.merge.matching import Pairs, following, match, similarities
from seeder.merge.reading import INDIVISIBLE, Kind, Part, Reader, marker_of
from seeder.merge.result import Conflict, Merged
from seeder.merge.subjects import introduction, is_other_subject, replaces_subject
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
    budget = Budget()
    reader, sentences = Reader(budget), Sentences(budget)
    with suppress(TooHardError):
        merged = _checked_merge(reader, sentences, ancestor, edit, package)
        if not merged.conflicts:
            return merged
        # The next run starts from this result, and must come to the same.
        for _ in range(_MOST_ATTEMPTS):
            if (merged.ancestor, merged.text) == (ancestor, edit):
                return merged
            ancestor_, edit_ = merged.ancestor, merged.text
            merged = _checked_merge(reader, sentences, ancestor_, edit_, package)
            if merged.text != edit_ or not merged.conflicts:
                break
            if merged.ancestor == ancestor_:
                return merged
    conflict = Conflict(ancestor, edit, package)
    return Merged(edit, ancestor, (conflict,), package, ancestor)


def _checked_merge(reader: Reader, sentences: Sentences, *texts: str) -> Merged:
    """Merge, and do so again without the changes that lose or repeat a sentence."""
    checker = Checker(sentences, *texts)
    old, edited, shipped = [Part(Kind.TEXT, "", text, text) for text in texts]
    for _ in range(_MOST_ATTEMPTS):
        result = _Merger(reader, checker).part(old, edited, shipped, level=0)
        merged = Merged(
            text_of(result.text),
            text_of(result.ancestor),
            tuple(result.conflicts),
            text_of(result.with_package),
            text_of(result.with_ancestor),
        )
        if checker.accepts(merged):
            return merged
    raise TooHardError


class _Merger(NamedTuple):
    reader: Reader
    checker: Checker

    def part(self, old: Part, edited: Part, shipped: Part, level: int) -> Result:
        """Merge three versions of a part, which is opened only if both changed it."""
        self.reader.budget.spend(30)
        gap = edited.gap if shipped.gap == old.gap else shipped.gap
        taken = _from_one_side(old, edited, shipped)
        if taken and not self.checker.is_disputed([old], [edited], [shipped]):
            return _settled([taken._replace(gap=gap)], [shipped])
        held = _held(
            [old._replace(gap=shipped.gap)], [edited._replace(gap=gap)], [shipped]
        )
        if old.kind in INDIVISIBLE or level > _MOST_LEVELS:
            return held
        children = [self.reader.children(part) for part in (old, edited, shipped)]
        if not all(children):
            return held

        inner = self._sequence(children[0], children[1], children[2], level + 1)
        if not inner.text:
            return held
        if inner.conflicts and old.kind in (Kind.TABLE, Kind.VERBATIM):
            return held
        both_reworded = old.content not in (edited.content, shipped.content)
        if both_reworded or inner.conflicts:
            is_agreed = not replaces_subject(self.reader, edited, shipped)
            sides = () if is_agreed else (edited, shipped)
            if any(replaces_subject(self.reader, old, side) for side in sides):
                return held

        model = shipped if marker_of(edited) == marker_of(old) else edited

        def join(parts: list[Part], model: Part) -> list[Part]:
            if not parts:
                return []
            return [joined(model, self.reader.children(model), parts)]

        merged = join(inner.text, model._replace(gap=gap))
        # Joining must not fuse two parts, or put one inside another.
        if _contents(self.reader.children(merged[0])) != _contents(inner.text):
            return held
        if inner.ancestor == children[2]:
            ancestor = [shipped]
        else:
            ancestor = join(inner.ancestor, shipped)
        if not inner.conflicts:
            return _settled(merged, ancestor)
        return Result(
            merged,
            ancestor,
            inner.conflicts,
            join(inner.with_package, model._replace(gap=gap)),
            join(inner.with_ancestor, model._replace(gap=gap)),
        )

    def _sequence(
        self, old: list[Part], edited: list[Part], shipped: list[Part], level: int
    ) -> Result:
        """Merge the parts that all three versions have, and what lies between them.

        They come in the package's order, and anything new stays after what it followed.
        """
        in_edit = match(self.reader, old, edited, by_package=False)
        in_package = match(self.reader, old, shipped, by_package=True)
        shared = in_edit.keys() & in_package.keys()
        shared -= _introduced_anew(old, edited, shipped, in_edit, in_package)
        after_old = following(old, {i: i for i in shared})
        after_edit = following(edited, {in_edit[i]: i for i in shared})
        after_package = following(shipped, {in_package[i]: i for i in shared})
        results = []
        for i in after_package:
            if i is not None:
                versions = old[i], edited[in_edit[i]], shipped[in_package[i]]
                results.append(self.part(*versions, level=level))
            stretches = after_old[i], after_edit[i], after_package[i]
            if any(stretches):
                results.append(self._between(*stretches))
        return _chained(results)

    def _between(
        self, old: list[Part], edited: list[Part], shipped: list[Part]
    ) -> Result:
        """Merge what each version has between two shared parts."""
        was, in_edit, in_package = map(_contents, (old, edited, shipped))
        if not old and in_edit != in_package:
            return self._insertions(edited, shipped)
        if self.checker.is_disputed(old, edited, shipped):
            return _held(old, edited, shipped)
        if in_edit in (was, in_package):
            return _settled(shipped, shipped)
        if in_package == was:
            return _settled(edited, shipped)
        is_unambiguous = len(set(was)) == len(was)
        if (
            is_unambiguous
            and _only_deletes(was, in_edit)
            and _only_deletes(was, in_package)
        ):
            kept = set(in_edit)
            return _settled([each for each in shipped if each.content in kept], shipped)
        return _held(old, edited, shipped)

    def _insertions(self, edited: list[Part], shipped: list[Part]) -> Result:
        """Keep the blocks or items that both sides insert, the person's first."""
        if edited and shipped:
            are_alike = similarities(
                self.reader, dict(enumerate(edited)), dict(enumerate(shipped))
            )
            if are_alike or (
                edited[0].kind in INDIVISIBLE and edited[0].kind is not Kind.HEADING
            ):
                return _held([], edited, shipped)
        # Blocks come before sections, or they would become a part of those.
        edit_blocks, *edit_sections = _cut_at_sections(edited)
        package_blocks, *package_sections = _cut_at_sections(shipped)
        insertions = [(edit_blocks, []), ([], package_blocks)]
        insertions += [(parts, []) for parts in edit_sections]
        insertions += [([], parts) for parts in package_sections]
        return _chained(
            _held([], by_edit, by_package)
            if self.checker.is_disputed([], by_edit, by_package)
            else _settled(by_edit + by_package, by_package)
            for by_edit, by_package in insertions
        )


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


def _introduced_anew(
    old: list[Part],
    edited: list[Part],
    shipped: list[Part],
    in_edit: Pairs,
    in_package: Pairs,
) -> set[int]:
    """Find the blocks that one side changes, and the other introduces differently.

    Returns their positions and those of their introductions, as both are one conflict.
    """
    found = set()
    for i in in_edit.keys() & in_package.keys():
        sides = [(edited, in_edit[i]), (shipped, in_package[i])]
        if (
            old[i].content
            == edited[in_edit[i]].content
            == shipped[in_package[i]].content
        ):
            continue
        was = introduction(old, i)
        now = [introduction(parts, j) for parts, j in sides]
        is_replaced = any(is_other_subject(was, each) for each in now)
        both_changed = all(
            (each, parts[j].content) != (was, old[i].content)
            for each, (parts, j) in zip(now, sides, strict=True)
        )
        if is_replaced and both_changed and is_other_subject(*now):
            found |= {i - 1, i} if was else {i}
    return found


def _settled(parts: list[Part], ancestor: list[Part]) -> Result:
    return Result(parts, ancestor, [], parts, parts)


def _held(old: list[Part], edited: list[Part], shipped: list[Part]) -> Result:
    """Keep the person's passage, and hold the package's back."""
    conflict = Conflict(*map(text_of, (old, edited, shipped)))
    # If both sides delete a disputed sentence here, its conflict is somewhere else.
    conflicts = [conflict] if conflict.edit != conflict.package else []
    return Result(edited, old, conflicts, shipped, old)


def _chained(results: Iterable[Result]) -> Result:
    total = Result([], [], [], [], [])
    for result in results:
        for so_far, more in zip(total, result, strict=True):
            so_far.extend(more)  # type: ignore[attr-defined]
    return total


def _contents(parts: list[Part]) -> list[str]:
    return [part.content for part in parts]


def _only_deletes(old: list[str], new: list[str]) -> bool:
    kept = set(new)
    return new == [each for each in old if each in kept]


def _cut_at_sections(parts: list[Part]) -> list[list[Part]]:
    starts = [n for n, part in enumerate(parts) if part.kind is Kind.SECTION]
    return [parts[start:end] for start, end in pairwise([0, *starts, len(parts)])]
