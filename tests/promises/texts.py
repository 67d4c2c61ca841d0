"""The texts of the histories, and the ways in which people and packages change them.

A text starts as four steps, each with one word that can be replaced. Sentences can
then be added, deleted and moved. No sentence occurs twice in a text, so the checks can
compare texts as sets of sentences.
"""

import re
from typing import NamedTuple

STEPS = (
    "Greet each customer warmly in {}.",
    "Compare their order with ledger {}.",
    "Pay back what is owed from {}.",
    "Finally close that ticket as {}.",
)


class TextChange(NamedTuple):
    """`replace`, `insert`, `delete` or `move`. A place counts round and round."""

    action: str
    place: int
    word: str = ""  # for the first two; an insertion needs one that is new
    target: int = 0  # where a sentence moves to

    def apply(self, text):
        # Each sentence is kept with the space or the blank line that follows it.
        parts = re.findall(r"\S[^.]*\.\s*", plain(text) + "\n\n")
        place = self.place % len(parts)
        if self.action == "replace":
            parts[place] = re.sub(r"\w+(?=\.)", self.word, parts[place])
        elif self.action == "insert":
            word = self.word
            sentence = f"Also {word}a {word}b {word}c {word}d {word}."
            gap = " " if self.target % 2 else "\n\n"
            if f"{word}a" not in text:
                parts.insert(self.place % (len(parts) + 1), sentence + gap)
        elif self.action == "move":
            parts.insert(self.target % len(parts), parts.pop(place))
        elif len(parts) > 1:
            del parts[place]
        return "".join(parts).strip() + ("\n" if text.endswith("\n") else "")


def long_text(words):
    """Return a text of three paragraphs, with one word for each step."""
    return "{} {}\n\n{}\n\n{}".format(*map(str.format, STEPS, words))


def plain(value):
    """Return the value without the whitespace that never counts as a change."""
    if not isinstance(value, str):
        return value
    return value.replace("\r\n", "\n").strip()


def sentences(text):
    """Return the sentences of a text. A title or a name is one, and None has none."""
    return [each for each in re.split(r"(?<=\.)\s+", plain(text or "")) if each]
