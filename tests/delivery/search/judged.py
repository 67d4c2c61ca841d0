"""Moved to tests.catalogue.search.judged."""

from tests.catalogue.search.judged import REQUESTS, SKILLS, missed

__all__ = ["REQUESTS", "SKILLS", "missed"]
