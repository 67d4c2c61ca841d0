"""Moved to tests.push.fake."""

from tests.push.fake import KEY, Fake

__all__ = ["KEY", "Fake"]
