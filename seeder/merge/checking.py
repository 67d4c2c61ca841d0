"""Finds the sentences that a merge has lost, repeated or brought back.

Parts are merged one by one, and that cannot see a sentence which has moved from one to
another. So the sentences that the whole result adds and removes are counted, each
together with its reworded versions. One that has a wrong count is disputed, and in the
next attempt every change that adds or removes it is a conflict.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import Indel

from seeder.merge.budget import Budget
from seeder.merge.matching import ALIKE_ELSEWHERE
from seeder.merge.reading import INDIVISIBLE, Kind, Part, Reader
from seeder.merge.sentences import Words

# How many more copies of each sentence a version has than the ancestor. A negative
# number means fewer.
Gains = Counter[Words]

# Two sentences that the sides add are versions of each other if they have this share of
# their words in common, as "limit = 5" and "limit = 9" have.
_ALIKE_ADDITIONS = 0.5
# A line of code with up to this many words is not counted if a text repeats it.
_SHORT_LINE = 3


class Checker:
    """Checks the attempts to merge three texts, and knows the disputed sentences."""

    def __init__(self, reader: Reader, old: Part, edited: Part, shipped: Part) -> None:
        self._reader = reader
        self._old = [old]
        self._disputed: set[Words] = set()
        self._common_lines = _repeated_lines(old.text, edited.text, shipped.text)
        self._compared: dict[Hashable, Gains] = {}
        self._origins = _origins(
            reader.budget,
            self._compare([old], [edited]),
            self._compare([old], [shipped]),
        )
        self._by_edit = self._gains([old], [edited])
        self._by_package = self._gains([old], [shipped])

    def dispute_wrong_counts(
        self, merged: list[Part], ancestor: list[Part], with_package: list[Part]
    ) -> set[Words]:
        """Return the sentences whose count is wrong, which are disputed from now on.

        A count must lie between those of the two sides. If only one side has changed
        it, that side decides, unless it is the package and its change is held back.
        The next ancestor's count must lie between the old one's and the package's.
        """
        found = self._gains(self._old, merged)
        delivered = self._gains(self._old, ancestor)
        resolved = self._gains(self._old, with_package)
        wrong = set()
        for each in {*self._by_edit, *self._by_package, *found, *delivered, *resolved}:
            by_edit, by_package = self._by_edit[each], self._by_package[each]
            fewest, most = sorted([by_edit, by_package])
            is_right = fewest <= found[each] <= most
            is_right &= fewest <= resolved[each] <= most
            is_right &= min(by_package, 0) <= delivered[each] <= max(by_package, 0)
            if not by_package:
                is_right &= found[each] == by_edit
            elif not by_edit:
                is_right &= found[each] == delivered[each]
                is_right &= resolved[each] == by_package
            if not is_right:
                wrong.add(each)
        self._disputed |= wrong
        return wrong

    def is_disputed(self, old: list[Part], *versions: list[Part]) -> bool:
        """Tell whether a version of some parts adds or removes a disputed sentence."""
        return bool(self._disputed) and any(
            self._disputed.intersection(self._gains(old, new)) for new in versions
        )

    def _gains(self, old: list[Part], new: list[Part]) -> Gains:
        """Count each sentence under its origin, so that a rewording is no gain."""
        gains: Gains = Counter()
        for words, count in self._compare(old, new).items():
            gains[self._origins.get(words, words)] += count
        self._reader.budget.spend(50 + 20 * len(gains))
        return Counter({words: count for words, count in gains.items() if count})

    def _compare(self, old: list[Part], new: list[Part]) -> Gains:
        """Go down level by level, and open only the parts that differ."""
        key = (tuple(old), tuple(new))
        if key in self._compared:
            return self._compared[key]
        gains = self._compared[key] = Counter()
        while old or new:
            self._reader.budget.spend(20 * (len(old) + len(new)))
            removed, added = _without_equal(old, new), _without_equal(new, old)
            gains.subtract(self._sentences(removed))
            gains.update(self._sentences(added))
            old, new = self._children(removed), self._children(added)
        return gains

    def _children(self, parts: list[Part]) -> list[Part]:
        divisible = (part for part in parts if part.kind not in INDIVISIBLE)
        return [child for part in divisible for child in self._reader.children(part)]

    def _sentences(self, parts: list[Part]) -> Iterator[Words]:
        for part in parts:
            if part.kind in INDIVISIBLE and (words := self._reader.words(part)):
                is_short_line = part.kind is Kind.LINE and len(words) <= _SHORT_LINE
                if not (is_short_line and part.text.strip() in self._common_lines):
                    yield words


def _repeated_lines(*texts: str) -> set[str]:
    counts = [Counter(map(str.strip, text.split("\n"))) for text in texts]
    return {line for each in counts for line, count in each.items() if count > 1}


def _without_equal(parts: Sequence[Part], others: Sequence[Part]) -> list[Part]:
    """Return the parts that are left once each of `others` has cancelled its equal."""
    unused = Counter([(other.kind, other.text) for other in others])
    left = []
    for part in parts:
        if unused.get((part.kind, part.text)):
            unused[part.kind, part.text] -= 1
        else:
            left.append(part)
    return left


def _origins(budget: Budget, by_edit: Gains, by_package: Gains) -> dict[Words, Words]:
    """Trace each new sentence to one that a side removed, or that the edit added."""
    removed, added = list(-by_edit | -by_package), list(+by_edit)
    origins = _nearest(budget, added, removed, ALIKE_ELSEWHERE)
    origins |= _nearest(budget, list(+by_package), removed, ALIKE_ELSEWHERE)
    new_in_edit = [each for each in added if each not in origins]
    new_in_package = [each for each in +by_package if each not in origins]
    return origins | _nearest(budget, new_in_package, new_in_edit, _ALIKE_ADDITIONS)


def _nearest(
    budget: Budget, sentences: list[Words], sources: list[Words], share: float
) -> dict[Words, Words]:
    """Map each sentence to the source most like it, if they share enough words."""
    budget.spend_on_comparing(sentences, sources)
    scorer = Indel.normalized_similarity
    found = {
        each: process.extractOne(each, sources, scorer=scorer, score_cutoff=share)
        for each in sentences
    }
    return {each: sources[best[2]] for each, best in found.items() if best}
