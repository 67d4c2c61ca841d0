"""Moved to seeder.catalogue.budget."""

from seeder.catalogue.budget import load_within

__all__ = ["load_within"]
