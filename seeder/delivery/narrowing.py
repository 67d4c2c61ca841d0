"""Moved to seeder.catalogue.narrowing."""

from seeder.catalogue.narrowing import Offer, Ref, offer

__all__ = ["Offer", "Ref", "offer"]
