"""Moved to seeder.catalogue.budget."""

from seeder.catalogue.budget import Budget

__all__ = ["Budget"]
