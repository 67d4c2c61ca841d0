"""Places in a package's files, and the errors and warnings that point at them."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from seeder.errors import PackageError, Problem, Severity
from seeder.text import did_you_mean, without_passwords

# Each suggestion searches every known name, so only the first problems get one.
_MOST_SUGGESTIONS = 50


class File:
    """A file's path and its text. A folder or an unread file has no text."""

    def __init__(self, path: str, text: str = "") -> None:
        self.path = path
        self.text = text

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line's first character."""
        return [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def line(self, number: int) -> str:
        """Return a line, counting from 1."""
        start = self.line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]

    def at(self, offset: int = 0, subject: str = "") -> "Place":
        """Return the place of the character at an offset in the text."""
        line = bisect_right(self.line_starts, offset)
        return Place(self, line, offset - self.line_starts[line - 1] + 1, subject)


class Place(NamedTuple):
    """A position in a file. Lines and columns count from 1."""

    file: File
    line: int = 1
    column: int = 1
    subject: str = ""  # the skill, agent or channel that is declared there

    @property
    def offset(self) -> int:
        """How many characters of the file come before it."""
        return self.file.line_starts[self.line - 1] + self.column - 1

    def find(self, word: str) -> "Place":
        """Return where a word next occurs, or this place if it does not."""
        offset = self.file.text.find(word, self.offset)
        return self.file.at(offset, self.subject) if offset >= 0 else self

    def problem(self, severity: Severity, message: str) -> Problem:
        """Return a problem here that is safe to print, with any password masked."""
        # Mask before the last cut, since half a URL would not be recognised.
        line = without_passwords(self.file.line(self.line)[:1000])
        return Problem(
            file=without_passwords(self.file.path),
            line=self.line,
            column=self.column,
            severity=severity,
            subject=self.subject,
            message=without_passwords(message),
            excerpt=line[:200],
        )

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line}:{self.column}"


class UnreadableError(Exception):
    """Nothing more can be read from this file or folder."""

    def __init__(self, place: Place, message: str) -> None:
        self.place = place
        self.message = message


class Report:
    """Collects the problems of a package, so that all are shown at once.

    It starts with the problems that an earlier step has found.
    """

    def __init__(self, earlier: Iterable[Problem] = (), has_gaps: bool = False) -> None:
        self.problems = set(earlier)
        self.errors: set[Place] = set()  # where this report has recorded an error
        # Whether a file was skipped. The names that it declares are then unknown.
        self.has_gaps = has_gaps
        self._suggestions = 0

    def error(self, place: Place, message: str) -> None:
        """Record a problem that makes the package invalid."""
        self.errors.add(place)
        self.problems.add(place.problem("error", message))

    def warn(self, place: Place, message: str) -> None:
        """Record a problem that does not stop a run."""
        self.problems.add(place.problem("warning", message))

    @contextmanager
    def skip_if_unreadable(self) -> Iterator[None]:
        """Record an `UnreadableError` or `OSError` as an error, and do not raise it.

        The rest of the block is skipped, and the caller goes on to the next file.
        """
        try:
            yield
        except OSError as error:
            place = File(str(error.filename)).at()
            self.error(place, f"cannot be read: {error.strerror}")
            self.has_gaps = True
        except UnreadableError as error:
            self.error(error.place, error.message)
            self.has_gaps = True

    def suggest(self, word: str, known: Collection[str]) -> str:
        """Return an ending such as "; did you mean 'tools'?", or an empty string."""
        self._suggestions += 1
        if self._suggestions > _MOST_SUGGESTIONS:
            return ""
        return did_you_mean(word, known)

    def close(self, tenant: str | None = None) -> tuple[Problem, ...]:
        """Return the warnings, or raise `PackageError` for `tenant` on any error."""
        problems = tuple(sorted(self.problems))
        if any(problem.severity == "error" for problem in problems):
            raise PackageError(problems, tenant)
        return problems


@contextmanager
def raising_errors() -> Iterator[Report]:
    """Yield a new report, and raise its errors as a `PackageError` after the block."""
    report = Report()
    with report.skip_if_unreadable():
        yield report
    report.close()
