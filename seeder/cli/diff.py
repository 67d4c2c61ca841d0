"""Shows differences and conflicts in a skill, an agent or a channel."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from seeder.cli.output import has_colour, in_colour
from seeder.merge import Conflict, Merged
from seeder.merge.compare import compared
from seeder.planning.items import Values
from seeder.text import as_lines, counted, printable

COLOURS = {"+": "green", "-": "red", "~": "yellow", "!": "magenta", "@": "cyan"}

_CONTEXT = 2  # unchanged lines that are shown on each side of a change
_MOST_LINES = 12  # that are shown of one passage in a conflict
_INDENT = " " * 8  # of a line's text

# A word, or any other visible character. Chinese and Japanese have no spaces, so each
# of their characters counts as a word.
_WORD = re.compile(r"[^\W\u3040-\u9fff]+|\S")
_HIGHLIGHTED = "\x1b[7m{}\x1b[27m"  # reverse video, which keeps the line's colour


@dataclass(frozen=True)
class Line:
    sign: str  # +, -, ~, !, @ or a space; empty for a field's name
    text: str
    is_word_changed: Sequence[bool] = ()  # for each of its words, if that is known

    def __str__(self) -> str:
        return f"  {self.sign} {self.text}" if self.sign else self.text


def print_differences(lines: Iterable[Line]) -> None:
    """Print the lines. A terminal gets them wrapped, and changed words highlighted."""
    shown = [replace(line, text=printable(line.text)) for line in lines]
    for line in _with_replaced_words(shown) if has_colour() else shown:
        text = _wrapped(line.text) if sys.stdout.isatty() else line.text
        if has_colour():
            text = _highlighted(text, iter(line.is_word_changed))
        text = f"    {Line(line.sign, text)}".rstrip()
        print(in_colour(text, COLOURS.get(line.sign)))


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
    """Yield each conflict as three blocks: the original, the edit and the package."""
    for name, merged in conflicts.items():
        count = len(merged.conflicts)
        edited_first = sorted(
            merged.conflicts, key=lambda each: each.edit == each.ancestor
        )
        for number, conflict in enumerate(edited_first, 1):
            place = f", conflict {number} of {count}" if count > 1 else ""
            yield Line("", f"{name}{place}:")
            yield from _blocks(conflict)


def _blocks(conflict: Conflict) -> Iterator[Line]:
    """Each side is compared with the original, or if that is unknown with the other."""
    original, edit, package = conflict
    if original is not None:
        changed = package if edit == original else edit
        yield from _block("original", " ", original, changed)
    if edit == original:
        yield Line("", "  edit: no change, but this passage goes with another conflict")
    else:
        yield from _block("edit", "-", edit, original or package)
    yield from _block("package", "+", package, original or edit)


def _block(label: str, sign: str, passage: str, other: str) -> Iterator[Line]:
    """Of a long passage, show the first lines that differ from `other`."""
    yield Line("", f"  {label}:" if passage else f"  {label}: nothing")
    texts, others = (as_lines(printable(each) or None) for each in (passage, other))
    lines = _with_changed_words([Line(sign, text) for text in texts], others)
    shown = list(range(len(lines)))
    if len(lines) > _MOST_LINES:
        diff = [Line(*each) for each in compared(others, texts)]
        near = _near_changes(diff)
        own = [index for index, line in enumerate(diff) if line.sign != "-"]
        shown = [n for n in shown if n == 0 or own[n] in near][:_MOST_LINES]
    for previous, index in pairwise([-1, *shown, len(lines)]):
        if left_out := index - previous - 1:
            yield Line("@", f"... {counted(left_out, 'line')}")
        yield from lines[index : index + 1]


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
    shown = sorted(_near_changes(lines))
    for previous, index in pairwise(shown[:1] + shown):
        if index > previous + 1:
            yield Line("@", "...")
        yield lines[index]


def _is_change(line: Line) -> bool:
    return line.sign in ("-", "+")


def _near_changes(lines: list[Line]) -> set[int]:
    """Return the positions of the changed lines, and of their context."""
    changes = (index for index, line in enumerate(lines) if _is_change(line))
    near = {index + n for index in changes for n in range(-_CONTEXT, _CONTEXT + 1)}
    return near.intersection(range(len(lines)))


def _with_replaced_words(lines: list[Line]) -> Iterator[Line]:
    """Find the words that differ wherever added lines replace removed ones."""
    for _, group in groupby(lines, _is_change):
        run = list(group)
        removed = [line for line in run if line.sign == "-"]
        added = [line for line in run if line.sign == "+"]
        if removed and added:
            run = _with_changed_words(removed, [line.text for line in added])
            run += _with_changed_words(added, [line.text for line in removed])
        yield from run


def _with_changed_words(lines: list[Line], others: list[str]) -> list[Line]:
    """Mark the words of `lines` that are not in the other version of those lines."""
    words = [_WORD.findall(line.text) for line in lines]
    old = _WORD.findall("\n".join(others))
    new = [word for each in words for word in each]
    are_changed = [sign == "+" for sign, _ in compared(old, new) if sign != "-"]
    # If the two texts have little in common, highlights would only be noise.
    if are_changed.count(False) <= min(len(old), len(new)) / 2:
        return lines
    marks = iter(are_changed)
    return [
        replace(line, is_word_changed=[next(marks) for _ in its_words])
        for line, its_words in zip(lines, words, strict=True)
    ]


def _wrapped(text: str) -> str:
    width = max(shutil.get_terminal_size().columns - len(_INDENT), 20)
    lines = textwrap.wrap(
        text,
        width,
        subsequent_indent=text.removesuffix(text.lstrip()),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return f"\n{_INDENT}".join(lines)


def _highlighted(text: str, are_changed: Iterator[bool]) -> str:
    def show(word: re.Match[str]) -> str:
        return _HIGHLIGHTED.format(word[0]) if next(are_changed, False) else word[0]

    return _WORD.sub(show, text)
