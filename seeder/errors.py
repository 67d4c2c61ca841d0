"""The errors that the seeder raises, grouped by what the caller should do next."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from seeder.text import quoted

Severity = Literal["error", "warning"]


class Problem(NamedTuple):
    """An error or a warning about a package. `excerpt` is the line that it is about."""

    file: str
    line: int
    column: int
    severity: Severity
    subject: str
    message: str
    excerpt: str

    @property
    def text(self) -> str:
        """The message, preceded by the skill, agent or channel that it is about."""
        return f"{self.subject}: {self.message}" if self.subject else self.message

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.text}"


class SeederError(Exception):
    """The base class of every deliberate error. Its message is safe to print."""

    exit_code = 1


class SettingsError(SeederError):
    """An option, variable or argument is wrong."""

    exit_code = 2


class PackageError(SeederError):
    """The package is refused.

    `problems` has its errors and warnings, in file order. `tenant` is the id of the
    package's tenant, if that much of the package could be read.
    """

    exit_code = 3

    def __init__(self, problems: Sequence[Problem], tenant: str | None = None) -> None:
        super().__init__(problems)
        self.problems = tuple(problems)
        self.tenant = tenant

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class DatabaseError(SeederError):
    """The database refuses, and a retry will not help."""

    exit_code = 4


class NotReadyError(SeederError):
    """The database, a table or a lock is not available yet. A retry may succeed."""

    exit_code = 5


class RefusalError(SeederError):
    """A skill or file cannot be returned.

    A model may be shown the text, so it never names a host, a role or a tenant.
    """


class NotFoundError(RefusalError):
    """The skill or file does not exist, or this caller may not see it."""


class DisabledError(NotFoundError):
    """The skill was served to this caller until an operator disabled it."""


class DamagedError(RefusalError):
    """A skill's stored files or frontmatter are missing or malformed."""

    def __init__(self, slug: str) -> None:
        super().__init__(slug)
        self.slug = slug

    def __str__(self) -> str:
        return f"The skill {quoted(self.slug)} is damaged and cannot be read."
