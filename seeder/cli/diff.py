"""Shows the difference between two versions of a skill, an agent or a channel."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import unified_diff
from typing import Any

from seeder.cli.output import say
from seeder.planning.items import Values

COLOURS = {"+": "green", "-": "red", "~": "yellow", "!": "magenta", "@": "cyan"}

_CONTEXT = 2
_LINES_TO_ALIGN = 4_000_000  # old lines times new ones; difflib is quadratic at worst


@dataclass(frozen=True)
class Line:
    sign: str  # +, -, ~, !, @ or a space; empty for a field's name
    text: str

    def __str__(self) -> str:
        return f"  {self.sign} {self.text}" if self.sign else self.text


def print_differences(lines: Iterable[Line]) -> None:
    for line in lines:
        say(f"    {line}".rstrip(), COLOURS.get(line.sign))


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
    old, new = _as_lines(was), _as_lines(now)
    if new[-1:] == [""] and old[-1:] in ([], [""]):
        old, new = old[:-1], new[:-1]  # A final newline does not start another line.

    # The lines that are the same at both ends need not be aligned.
    start = max(_same_at_start(old, new) - _CONTEXT, 0)
    old, new = old[start:], new[start:]
    end = max(_same_at_start(old[::-1], new[::-1]) - _CONTEXT, 0)
    old, new = old[: len(old) - end], new[: len(new) - end]

    if not 0 < len(old) * len(new) <= _LINES_TO_ALIGN:
        yield from (Line("-", line) for line in old)
        yield from (Line("+", line) for line in new)
        return
    diff = list(unified_diff(old, new, n=_CONTEXT, lineterm=""))
    for line in diff[3:]:  # past the file names and the first hunk's heading
        if line.startswith("@@"):
            yield Line("@", "...")
        else:
            yield Line(line[0], line[1:])


def _as_lines(value: object) -> list[str]:
    if value is None:
        return []
    if isinstance(value, list):
        return [str(entry) for entry in value]
    return str(value).split("\n")


def _same_at_start(old: list[str], new: list[str]) -> int:
    for index, (one, other) in enumerate(zip(old, new, strict=False)):
        if one != other:
            return index
    return min(len(old), len(new))
