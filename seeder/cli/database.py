"""The database, as commands reach it. A command that needs none does not load it."""

from collections.abc import Callable
from typing import TypeVar

from seeder import log
from seeder.cli import output
from seeder.postgres.connection import Database
from seeder.postgres.transaction import Transaction
from seeder.store.lookup import choose_tenant

T = TypeVar("T")


def connect(database_url: str | None, wait: float) -> Database:
    return Database(database_url, wait=wait, on_wait=output.log_waiting)


def for_tenant(
    tenant: str | None, work: Callable[[Transaction, str], T]
) -> Callable[[Transaction], T]:
    """Give `work` the tenant that was named, or else the database's only one."""

    def work_for_tenant(transaction: Transaction) -> T:
        chosen = choose_tenant(transaction, tenant)
        log.bind(tenant=chosen)
        return work(transaction, chosen)

    return work_for_tenant
