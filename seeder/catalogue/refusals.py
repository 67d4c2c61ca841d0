"""Why a skill or a file is not handed out, in words that a model may be shown."""

from seeder.errors import SeederError
from seeder.text import quoted


class RefusalError(SeederError):
    """What was asked for cannot be given. The text names no host, role or tenant."""


class NotFoundError(RefusalError):
    """There is no such skill or file, or none that this caller may see."""


class DisabledError(NotFoundError):
    """The skill was served to this caller until an operator disabled it."""


class DamagedError(RefusalError):
    """What is stored of a skill is incomplete, or has the wrong form."""

    def __init__(self, slug: str) -> None:
        super().__init__(slug)
        self.slug = slug

    def __str__(self) -> str:
        return f"The skill {quoted(self.slug)} is damaged and cannot be read."


def no_skill(name: str) -> NotFoundError:
    """No suggestion and no reason: a hidden skill must look like a missing one."""
    return NotFoundError(
        f"There is no skill {quoted(name)}. skills_list shows those there are."
    )


def disabled(slug: str) -> DisabledError:
    return DisabledError(
        f"The skill {quoted(slug)} is disabled and must not be followed, "
        "even if you read it earlier."
    )


def bad_cursor(cursor: str) -> RefusalError:
    return RefusalError(
        f"The cursor {quoted(cursor)} is not one that this listing gave. "
        "Leave it out to start from the first page."
    )
