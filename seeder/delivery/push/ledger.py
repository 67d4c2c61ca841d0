"""These two functions are moving to seeder.store."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from seeder.errors import NotReadyError
from seeder.postgres.transaction import Transaction
from seeder.push.ledger import SQL


def pushed(transaction: Transaction, tenant: str) -> dict[str, list[dict[str, Any]]]:
    places: dict[str, list[dict[str, Any]]] = {}
    if "seeder_push_copies" in transaction.tables:
        for row in transaction.dicts(SQL["copies"], tenant=tenant):
            if not row.pop("deleted") and row["remote_id"]:
                del row["mark"]
                places.setdefault(row.pop("slug"), []).append(row)
    return places


@contextmanager
def no_push_meanwhile(transaction: Transaction) -> Iterator[None]:
    if not transaction.run(SQL["take_lease"], holder="remove", seconds=10).rowcount:
        raise NotReadyError("a push to finish")
    yield
    transaction.run(SQL["release_lease"], holder="remove")
