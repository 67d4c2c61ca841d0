"""What can go wrong, by what the caller should do about it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from seeder.package.problems import Problem


class SeederError(Exception):
    """The base of every error raised on purpose. Its text is safe to print."""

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

    def __init__(
        self, problems: Sequence["Problem"], tenant: str | None = None
    ) -> None:
        super().__init__(problems)
        self.problems = tuple(problems)
        self.tenant = tenant

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class DatabaseError(SeederError):
    """The database refuses, and a retry will not help."""

    exit_code = 4


class NotReadyError(SeederError):
    """There is no database, table or lock yet. A later try may pass."""

    exit_code = 5
