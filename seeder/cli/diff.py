"""Shows the difference between two versions of a skill, an agent or a channel."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from seeder.cli.output import has_colour, in_colour
from seeder.merge import Merged
from seeder.merge.compare import compared
from seeder.planning.items import Values
from seeder.text import as_lines, printable

COLOURS = {"+": "green", "-": "red", "~": "yellow", "!": "magenta", "@": "cyan"}

_CONTEXT = 2  # unchanged lines that are shown on each side of a change

# A word, or any other visible character. Chinese and Japanese have no spaces, so each
# of their characters counts as a word.
_WORD = re.compile(r"[^\W\u3040-\u9fff]+|\S")
_HIGHLIGHTED = "\x1b[7m{}\x1b[27m"  # reverse video, which keeps the line's colour


@dataclass(frozen=True)
class Line:
    sign: str  # +, -, ~, !, @ or a space; empty for a field's name
    text: str

    def __str__(self) -> str:
        return f"  {self.sign} {self.text}" if self.sign else self.text


def print_differences(lines: Iterable[Line]) -> None:
    """Print the lines. A terminal gets colours, and the changed words highlighted."""
    shown = [Line(line.sign, printable(line.text)) for line in lines]
    for line in _highlighted(shown) if has_colour() else shown:
        print(in_colour(f"    {line}".rstrip(), COLOURS.get(line.sign)))


def differences(before: Values | None, after: Values) -> Iterator[Line]:
    """Yield each changed field's name, followed by the lines of its difference."""
    old, new = _fields(before or {}), _fields(after)
    for name in new | old:
        was, now = old.get(name) or None, new.get(name) or None
        if was == now:
            continue
        if name == "endpoint":  # It may hold a credential, so only its digest is known.
            what = "changed" if was and now else "set" if now else "removed"
            yield Line("", f"endpoint: {what}")
            continue
        yield Line("", f"{name}:")
        if isinstance(was or now, dict):
            yield from _changed_names(was or {}, now or {})
        else:
            yield from _changed_lines(was, now)


def conflict_lines(conflicts: Mapping[str, Merged]) -> Iterator[Line]:
    """Yield each field's name, and then the edit's (-) and the package's (+) side."""
    for name, merged in conflicts.items():
        yield Line("", f"{name}:")
        for _, edit, package in merged.conflicts:
            yield from _changed_lines(edit or None, package or None)


def _fields(values: Values) -> dict[str, Any]:
    fields = dict(values)
    fields.pop("grants", None)
    extras: Values = fields.pop("extras", {})
    return {**fields, **extras}


def _changed_names(was: dict[str, object], now: dict[str, object]) -> Iterator[Line]:
    """For files and frontmatter, only the names are shown."""
    for name in sorted(was | now):
        if name not in was:
            yield Line("+", name)
        elif name not in now:
            yield Line("-", name)
        elif was[name] != now[name]:
            yield Line("~", name)


def _changed_lines(was: object, now: object) -> Iterator[Line]:
    old, new = as_lines(was), as_lines(now)
    if new[-1:] == [""] and old[-1:] in ([], [""]):
        old, new = old[:-1], new[:-1]  # A final newline does not start another line.

    lines = [Line(sign, text) for sign, text in compared(old, new)]
    shown = [
        index
        for index in range(len(lines))
        if any(map(_is_change, lines[max(index - _CONTEXT, 0) : index + _CONTEXT + 1]))
    ]
    for previous, index in pairwise(shown[:1] + shown):
        if index > previous + 1:
            yield Line("@", "...")
        yield lines[index]


def _is_change(line: Line) -> bool:
    return line.sign in ("-", "+")


def _highlighted(lines: list[Line]) -> Iterator[Line]:
    """Highlight the words that differ wherever added lines replace removed ones."""
    for _, group in groupby(lines, _is_change):
        run = list(group)
        old, new = (
            [
                word
                for line in run
                if line.sign == sign
                for word in _WORD.findall(line.text)
            ]
            for sign in "-+"
        )
        words = [Line(sign, word) for sign, word in compared(old, new)]
        unchanged = sum(not _is_change(word) for word in words)
        # If the two texts have little in common, highlights would only be noise.
        if unchanged <= min(len(old), len(new)) / 2:
            yield from run
            continue
        words_of = {
            "-": (word for word in words if word.sign != "+"),
            "+": (word for word in words if word.sign != "-"),
        }
        for line in run:
            yield _with_highlights(line, words_of[line.sign])


def _with_highlights(line: Line, words: Iterator[Line]) -> Line:
    """Highlight a line, whose own words are the next ones of `words`."""

    def show(match: re.Match[str]) -> str:
        return _HIGHLIGHTED.format(match[0]) if _is_change(next(words)) else match[0]

    return Line(line.sign, _WORD.sub(show, line.text))
