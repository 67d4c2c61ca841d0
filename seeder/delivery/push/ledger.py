"""Moved to seeder.push.ledger."""

from seeder.push.ledger import no_push_meanwhile, pushed

__all__ = ["no_push_meanwhile", "pushed"]
