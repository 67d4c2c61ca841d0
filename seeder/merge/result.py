"""What a merge returns."""

from typing import NamedTuple


class Conflict(NamedTuple):
    """The passage that each version has at one place. Any of them may be empty."""

    ancestor: str | None  # None if it is unknown
    edit: str
    package: str


class Merged(NamedTuple):
    """The result of a merge."""

    # All the changes of both sides, with the person's passage in each conflict.
    text: str
    # The ancestor for the next merge: the package's text, with the old ancestor's
    # passage in each conflict.
    ancestor: str
    conflicts: tuple[Conflict, ...]
    # The same as `text`, but with the package's or the ancestor's passages.
    text_with_package: str
    text_with_ancestor: str | None

    @classmethod
    def clean(cls, text: str, package: str) -> "Merged":
        """Return the result of a merge that has no conflict."""
        return cls(text, package, (), text, text)
