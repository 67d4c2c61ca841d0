"""Helpers that compare users' texts, and put them into messages safely and readably."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from functools import lru_cache

_PASSWORD = r"(?i)(://?[^/:\s]*:)\S+(?=@)|(password=)\S+"
_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"

LONGEST_QUOTE = 60  # characters

_LONG_NAME = 8  # from this many characters, two slips still leave a name recognisable
# Comparing takes time, so among many names only some are tried.
_MANY_NAMES = 500
_MOST_CANDIDATES = 2000


def normalized(text: str) -> str:
    """Return `text` with plain newlines, and without whitespace at its two ends."""
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def same_text(one: str, other: str) -> bool:
    """Tell whether two texts differ at most in line endings and outer whitespace."""
    return one == other or normalized(one) == normalized(other)


def with_ends_of(model: str, text: str) -> str:
    """Return `text` normalized, with the whitespace that `model` has at its ends."""
    return model.replace(model.strip(), normalized(text), 1)


def composed(name: str) -> str:
    """Return a name with its accents composed, which macOS keeps apart on disk."""
    return unicodedata.normalize("NFC", name)


def as_spelt_in(names: Collection[str], typed: str) -> str:
    """Return the one of `names` that is `typed` but for how it stores its accents."""
    alike = (name for name in names if composed(name) == composed(typed))
    return typed if typed in names else next(alike, typed)


def printable(text: str) -> str:
    """Return `text` with its control characters escaped, except tabs and newlines."""
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, _escaped, text)


def _escaped(character: re.Match[str]) -> str:
    return character[0].encode("unicode_escape").decode()


def storable(name: str) -> str:
    """Replace the characters that PostgreSQL refuses, so that a lookup just fails."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", name)


def one_line(text: str, width: int | None = None) -> str:
    """Return `text` on one line, cut to `width` characters if that is given."""
    line = " ".join(text.split())
    if width is not None and len(line) > width:
        return line[: width - 1] + "…"
    return line


def as_lines(value: object) -> list[str]:
    """Return a field's value as lines to compare. A list has one for each entry."""
    if isinstance(value, list):
        return [str(entry) for entry in value]
    return [] if value is None else str(value).split("\n")


def quoted(text: str) -> str:
    """Return `text` in quotes for a message, shortened if it is long."""
    if len(text) > LONGEST_QUOTE:
        # Mask first: once a URL is cut short, its password cannot be recognised.
        masked = without_passwords(text[:2000])
        text = masked[: LONGEST_QUOTE - 1] + "…"
    return repr(text)


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 skill" or "2,000 skills"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def listed(names: Sequence[str], most: int | None = None) -> str:
    """Join names for a sentence, as in "a, b and c". Any past `most` are counted."""
    if most and len(names) > most:
        names = [*names[:most], f"{len(names) - most:,} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def when(time: datetime) -> str:
    """Return a time as people are shown it: in UTC, to the second."""
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def without_passwords(text: str) -> str:
    """Return `text` with the password of any URL or connection string masked."""
    return re.sub(_PASSWORD, r"\1\2***", text)


@lru_cache(maxsize=1024)  # thousands of skills have the same few keys
def is_typo(typed: str, meant: str, slips: int = 1) -> bool:
    """Tell whether two names differ by at most so many slips.

    A slip adds, drops or changes a character, or swaps two. Letter case does not count,
    and nor does "-" for "_".
    """
    return _is_within(_folded(typed), _folded(meant), slips)


def _folded(name: str) -> str:
    return name.strip().casefold().replace("_", "-")


def _is_within(one: str, other: str, slips: int) -> bool:
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return any(_is_within(*rest, slips - 1) for rest in rests)


def nearest(word: str, known: Collection[str]) -> str | None:
    """Return the name in `known` that `word` is a typo of, or else a whole part of.

    So "refnud" finds "refund" and, failing that, "refund" finds "issue-refund".
    """
    names = list(known)
    if len(names) >= _MANY_NAMES:
        names = [name for name in names if _start_or_end_alike(name, word)]
    names = sorted(names)[:_MOST_CANDIDATES]
    for slips in (0, 1, 2):
        for name in names:
            is_allowed = slips < 2 or max(len(name), len(word)) >= _LONG_NAME
            if is_allowed and is_typo(word, name, slips):
                return name
    part = re.compile(rf"(^|[-/]){re.escape(_folded(word))}($|[-/.])")
    return next((name for name in names if part.search(_folded(name))), None)


def _start_or_end_alike(one: str, other: str) -> bool:
    one, other = one.casefold(), other.casefold()
    return one[:3] == other[:3] or one[-3:] == other[-3:]


def did_you_mean(word: str, known: Collection[str]) -> str:
    """Return a suggestion to append to a message, or "" if no name is close."""
    if found := nearest(word, known):
        return f"; did you mean {quoted(found)}?"
    return ""
