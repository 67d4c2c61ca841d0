"""Prints results to stdout, and a package's problems to either stream.

Control characters in users' text are escaped, so that the text cannot drive a terminal.
"""

import io
import json
import os
import shutil
import signal
import sys
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TextIO, TypeVar

import click

from seeder.errors import Problem
from seeder.log import get_logger
from seeder.text import one_line, printable

T = TypeVar("T")


@dataclass
class Format:
    """The output format that the options ask for. It is the click context's object."""

    name: str = "text"


def chosen_format() -> str:
    """Return "text", "json", or another format that the running command offers."""
    return click.get_current_context().ensure_object(Format).name


def show(document: Any, text: str | Callable[[], object]) -> None:
    """Print a command's result: `document` if JSON was asked for, or else `text`.

    `text` is either a string or a function that does the printing.
    """
    if chosen_format() == "json":
        print_json(document)
    elif callable(text):
        text()
    else:
        say(text)


def has_colour(stream: TextIO | None = None) -> bool:
    """Whether `stream`, by default stdout, is a terminal on which colour is wanted."""
    return (stream or sys.stdout).isatty() and not os.environ.get("NO_COLOR")


def in_colour(text: str, colour: str | None, stream: TextIO | None = None) -> str:
    """Return `text` in colour if `stream`, by default stdout, is a colour terminal."""
    return click.style(text, fg=colour) if colour and has_colour(stream) else text


def say(text: str = "", colour: str | None = None) -> None:
    """Print text, with its control characters escaped."""
    print(in_colour(printable(text), colour))


def print_exactly(text: str) -> None:
    """Print a file's content: unchanged to a pipe, and escaped to a terminal."""
    sys.stdout.write(printable(text) if sys.stdout.isatty() else text)


def print_json(document: Any) -> None:
    """Print one JSON document, indented if it goes to a terminal."""
    indent = 2 if sys.stdout.isatty() else None
    print(json.dumps(document, indent=indent, default=datetime.isoformat))


def table(rows: Iterable[Iterable[object]], indent: str = "") -> None:
    """Print rows in aligned columns, with each cell on one line."""
    lines = [[printable(one_line(str(cell))) for cell in row] for row in rows]
    columns = zip(*lines, strict=True)
    widths = [max(map(len, column)) for column in columns]
    for cells in lines:
        padded = map(str.ljust, cells, widths)
        print(indent + "  ".join(padded).rstrip())


def print_section(heading: str, rows: Collection[str | Iterable[object]]) -> None:
    """Print lines or a table under a heading, unless there are none."""
    if rows:
        say(f"\n{heading}")
        table(([row] if isinstance(row, str) else row for row in rows), "  ")


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    """Yield the items, and show on a terminal how many of them are done."""
    hidden = not items or not sys.stderr.isatty()
    with click.progressbar(
        items, label=label, hidden=hidden, show_pos=True, file=sys.stderr
    ) as bar:
        yield from bar


class _Screen(io.StringIO):
    """Collects text that is meant for a terminal."""

    def isatty(self) -> bool:
        return True


@contextmanager
def pager() -> Iterator[None]:
    """Send a command's output through the pager, if it is too long for the terminal."""
    if not sys.stdout.isatty():
        yield
        return
    with redirect_stdout(_Screen()) as screen:
        yield
    text = screen.getvalue()
    columns, rows = shutil.get_terminal_size()
    lines = click.unstyle(text).splitlines()
    if sum(1 + len(line) // (columns + 1) for line in lines) < rows:
        sys.stdout.write(text)
    else:
        # Ctrl-C is for the pager, which would be left behind if we exited.
        signal.signal(signal.SIGINT, lambda *_: None)
        os.environ.setdefault("LESS", "-FRX")  # Show colours, and leave the text there.
        click.echo_via_pager(text.removesuffix("\n"))


def log_waiting(reason: str) -> None:
    """Log what a command is waiting for. This is the `on_wait` of every command."""
    get_logger().info("waiting", reason=reason)


def print_problems(problems: Iterable[Problem], stream: TextIO) -> None:
    """Print a line for each problem. A terminal also gets the source and a caret."""
    for problem in problems:
        line = _problem_line(problem)
        if stream.isatty():
            colour = "red" if problem.severity == "error" else "yellow"
            line = in_colour(line, colour, stream) + _caret(problem)
        print(line, file=stream)


def log_problems(problems: Iterable[Problem]) -> None:
    """Write a package's errors and warnings to stderr."""
    if sys.stderr.isatty():
        print_problems(problems, sys.stderr)
        return
    logger = get_logger()
    for problem in problems:
        write = logger.error if problem.severity == "error" else logger.warning
        write(f"package_{problem.severity}", problem=_problem_line(problem))


def _problem_line(problem: Problem) -> str:
    return printable(str(problem)).replace("\n", "\\n")


def _caret(problem: Problem) -> str:
    """Return the problem's source line, with a caret under its column."""
    if not problem.excerpt.strip() or problem.column > len(problem.excerpt) + 1:
        return ""
    excerpt = printable(problem.excerpt).expandtabs(4)
    before = printable(problem.excerpt[: problem.column - 1]).expandtabs(4)
    margin = " " * sum(map(_width, before))
    return f"\n{problem.line:6} | {excerpt}\n{'':6} | {margin}^"


def _width(character: str) -> int:
    """Return how many columns of a terminal the character fills."""
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
