"""Places in a package's files, and the errors and warnings that point at them."""

from collections.abc import Collection
from functools import cached_property
from typing import Literal, NamedTuple

from seeder.errors import PackageError
from seeder.text import did_you_mean, without_passwords

Severity = Literal["error", "warning"]

# Each suggestion searches every known name, so only the first problems get one.
_MOST_SUGGESTIONS = 50


class File:
    """A file's path and its text. A folder or an unread file has no text."""

    def __init__(self, path: str, text: str = "") -> None:
        self.path = path
        self.text = text

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        """Return a line, counting from 1. Lines past the end are empty."""
        return self._lines[number - 1] if number <= len(self._lines) else ""

    def at(self, offset: int = 0) -> "Place":
        """Return the place of the character at an offset in the text."""
        line = self.text.count("\n", 0, offset) + 1
        column = offset - self.text.rfind("\n", 0, offset)
        return Place(self, line, column)


class Place(NamedTuple):
    """A position in a file. Lines and columns count from 1."""

    file: File
    line: int = 1
    column: int = 1
    subject: str = ""  # the skill, agent or channel that is declared there

    def find(self, word: str, most_lines: int) -> "Place":
        """Return where a word next occurs, or this place if it does not."""
        for line in range(self.line, self.line + most_lines):
            start = self.column - 1 if line == self.line else 0
            if (offset := self.file.line(line).find(word, start)) >= 0:
                return self._replace(line=line, column=offset + 1)
        return self

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line}:{self.column}"


class Problem(NamedTuple):
    """An error or a warning about a package. `excerpt` is the line that it is about."""

    file: str
    line: int
    column: int
    severity: Severity
    subject: str
    message: str
    excerpt: str

    @classmethod
    def at(cls, place: Place, severity: Severity, message: str) -> "Problem":
        """Return a problem that is safe to print, with any password masked."""
        # Mask before the last cut, since half a URL would not be recognised.
        line = without_passwords(place.file.line(place.line)[:1000])
        return cls(
            file=without_passwords(place.file.path),
            line=place.line,
            column=place.column,
            severity=severity,
            subject=place.subject,
            message=without_passwords(message),
            excerpt=line[:200],
        )

    @property
    def text(self) -> str:
        """The message, preceded by the skill, agent or channel that it is about."""
        return f"{self.subject}: {self.message}" if self.subject else self.message

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.text}"


class UnreadableError(Exception):
    """Nothing more can be read from this file or folder."""

    def __init__(self, place: Place, message: str) -> None:
        self.place = place
        self.message = message


class Report:
    """Collects the problems of a package, so that all are shown at once.

    `with report:` records an `UnreadableError` or `OSError` from its block, and lets
    the caller go on to the next file.
    """

    def __init__(self) -> None:
        self._problems: set[Problem] = set()
        self._suggestions = 0
        self.errors: set[Place] = set()
        # Whether a file was skipped. The names that it declares are then unknown.
        self.has_gaps = False

    def error(self, place: Place, message: str) -> None:
        """Record a problem that makes the package invalid."""
        self.errors.add(place)
        self._problems.add(Problem.at(place, "error", message))

    def warn(self, place: Place, message: str) -> None:
        """Record a problem that does not stop a run."""
        self._problems.add(Problem.at(place, "warning", message))

    def suggest(self, word: str, known: Collection[str]) -> str:
        """Return an ending such as "; did you mean 'tools'?", or an empty string."""
        self._suggestions += 1
        if self._suggestions > _MOST_SUGGESTIONS:
            return ""
        return did_you_mean(word, known)

    def close(self, tenant: str | None = None) -> tuple[Problem, ...]:
        """Return the warnings, or raise `PackageError` for `tenant` on any error."""
        problems = tuple(sorted(self._problems))
        if self.errors:
            raise PackageError(problems, tenant)
        return problems

    def __enter__(self) -> None:
        """Start a block whose failure is recorded instead of raised."""

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: object
    ) -> bool:
        if isinstance(error, OSError):
            place = File(str(error.filename)).at()
            self.error(place, f"cannot be read: {error.strerror}")
        elif isinstance(error, UnreadableError):
            self.error(error.place, error.message)
        else:
            return False
        self.has_gaps = True
        return True
