"""The errors for a skill or file that cannot be returned.

A model may be shown their text, so it never names a host, a role or a tenant.
"""

from seeder.errors import SeederError
from seeder.text import quoted


class RefusalError(SeederError):
    """The request cannot be answered. The text is safe to show to a model."""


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
