"""Moved to seeder.catalogue.skills."""

from seeder.catalogue.skills import for_models

__all__ = ["for_models"]
