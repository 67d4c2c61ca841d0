"""Finds the sentences that a merge has lost, repeated or brought back.

Parts are merged one by one, and that cannot see a sentence which has moved from one to
another. So the sentences of the whole result are counted, each together with its
reworded versions. One that has a wrong count is disputed, and in the next attempt every
change to it is a conflict.
"""

from collections import Counter

from rapidfuzz import process
from rapidfuzz.distance import Indel

from seeder.merge.budget import Budget
from seeder.merge.matching import ALIKE_ELSEWHERE
from seeder.merge.reading import Part
from seeder.merge.result import Merged
from seeder.merge.sentences import Words, split_sentences, without_layout, words_of

# A sentence of up to this many words, such as "For example:", may repeat by chance.
_SHORT_SENTENCE = 2


class Sentences:
    """Lists the sentences of texts, and reads each paragraph only once."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._by_paragraph: dict[str, list[Words]] = {}

    def of(self, text: str) -> list[Words]:
        found = []
        for paragraph in text.split("\n\n"):
            if paragraph not in self._by_paragraph:
                ends = sum(map(paragraph.count, "\n.!?。！？।۔؟"))
                self.budget.spend(20 + len(paragraph) // 2 + 30 * ends)
                sentences = map(without_layout, split_sentences(paragraph))
                self._by_paragraph[paragraph] = [
                    *filter(None, map(words_of, sentences))
                ]
            found += self._by_paragraph[paragraph]
        self.budget.spend(10 + len(text) // 50 + 3 * len(found))
        return found


class Checker:
    """Checks the attempts to merge three texts, and knows the disputed sentences."""

    def __init__(
        self, sentences: Sentences, ancestor: str, edit: str, package: str
    ) -> None:
        self._sentences = sentences
        self._disputed: set[Words] = set()
        versions = [Counter(sentences.of(text)) for text in (ancestor, edit, package)]
        self._origins = _origins(sentences.budget, *versions)
        self._versions = [self._count(text) for text in (ancestor, edit, package)]

    def accepts(self, merged: Merged) -> bool:
        """Tell whether all counts are right. The others' sentences become disputed."""
        old, edited, shipped = self._versions
        results = (merged.text, merged.ancestor, merged.text_with_package)
        found, delivered, with_package = map(self._count, results)
        wrong = set()
        for each in old.keys() | edited.keys() | shipped.keys():
            in_old, in_edit, in_package = old[each], edited[each], shipped[each]
            fewest, most = sorted([in_edit, in_package])
            if len(each) <= _SHORT_SENTENCE and max(most, in_old) > 1:
                continue
            is_right = fewest <= found[each] <= most
            is_right &= fewest <= with_package[each] <= most
            if in_package == in_old:
                is_right &= found[each] == in_edit
            elif in_edit == in_old:
                is_right &= found[each] == delivered[each]
            if not is_right:
                wrong.add(each)
        self._disputed |= wrong
        return not wrong

    def is_disputed(self, old: list[Part], *versions: list[Part]) -> bool:
        """Tell whether a version of some parts adds or removes a disputed sentence."""
        if not self._disputed:
            return False
        before = self._count_disputed(old)
        return any(self._count_disputed(parts) != before for parts in versions)

    def _count_disputed(self, parts: list[Part]) -> dict[Words, int]:
        counts = self._count("\n\n".join(part.text for part in parts))
        return {each: counts[each] for each in counts if each in self._disputed}

    def _count(self, text: str) -> Counter[Words]:
        sentences = self._sentences.of(text)
        return Counter(map(self._origins.get, sentences, sentences))


def _origins(
    budget: Budget, old: Counter[Words], edited: Counter[Words], shipped: Counter[Words]
) -> dict[Words, Words]:
    """Trace each new sentence to one that a side removed, or that the edit added."""
    origins: dict[Words, Words] = {}
    sources = list((old - edited) | (old - shipped))
    for side in (edited, shipped):
        new = [each for each in side if each not in old and each not in origins]
        budget.spend_on_comparing(new, sources)
        for each in new:
            best = process.extractOne(
                each,
                sources,
                scorer=Indel.normalized_similarity,
                score_cutoff=ALIKE_ELSEWHERE,
            )
            origins[each] = sources[best[2]] if best else each
        sources += [each for each in new if origins[each] == each]
    return origins
