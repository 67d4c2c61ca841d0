"""Finds what a passage has become in a later version of its text."""

from rapidfuzz import fuzz

from seeder.merge.compare import sentences_of

# Below this percentage, a passage is more often another one than a new version.
_LEAST_SIMILARITY = 55
_MOST_SENTENCES = 10
_MOST_CHARACTERS = 1000


def closest_passage(old: str, text: str) -> str | None:
    """Return the sentences of `text` that are most like `old`, if any are like it.

    Of a very long `old`, only the start is looked for.
    """
    wanted = sentences_of(old)[:_MOST_SENTENCES]
    start_of_old = "".join(wanted).strip()[:_MOST_CHARACTERS]
    sentences = sentences_of(text)
    passages = [
        "".join(sentences[start : start + len(wanted)]).strip()[:_MOST_CHARACTERS]
        for start in range(len(sentences))
    ]
    scores = {passage: _similarity(start_of_old, passage) for passage in passages}
    best = max(scores, key=lambda passage: scores[passage], default=None)
    return best if best and scores[best] >= _LEAST_SIMILARITY else None


def _similarity(old: str, passage: str) -> float:
    """A few words are compared with part of a sentence, where chance helps more."""
    if len(passage) > 2 * len(old):
        return 0.8 * fuzz.partial_ratio(old, passage)
    return fuzz.ratio(old, passage)
