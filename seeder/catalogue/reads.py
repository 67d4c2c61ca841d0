"""The stored counts of which skills were read, and by which run of a model."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import psycopg

from seeder.errors import DatabaseError, SettingsError
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction

USAGE = Statements(__file__, "usage")

RUNS_KEPT = 10_000
RUN_ID_CHARACTERS = 200


class Read(NamedTuple):
    tenant: str
    slug: str
    agent: str | None
    run: str | None


class Total(NamedTuple):
    slug: str
    reads: int = 0
    last_read: datetime | None = None


class RunRecord(NamedTuple):
    """What a run read while it was served as one agent, or as none."""

    agent: str | None
    slugs: list[str]


def is_run_id(text: str) -> bool:
    return 0 < len(text) <= RUN_ID_CHARACTERS and text.isprintable()


def check_run_id(run: str | None) -> None:
    if run is not None and not is_run_id(run):
        raise SettingsError(
            f"--run must be 1 to {RUN_ID_CHARACTERS} printable characters"
        )


def count(transaction: Transaction, reads: Sequence[Read]) -> None:
    if not _has_tables(transaction):
        raise DatabaseError(
            "the tables for usage do not exist; 'seeder migrate' makes them"
        )
    rows = json.dumps([read._asdict() for read in reads])
    try:
        transaction.run(USAGE["count"], reads=rows)
        if any(read.run for read in reads):
            transaction.run(USAGE["count_runs"], reads=rows)
            transaction.run(USAGE["forget_runs"], keep=RUNS_KEPT)
    except psycopg.errors.InsufficientPrivilege:
        # The usual advice would let a server write to every table.
        schema = transaction.schema
        raise DatabaseError(
            "this role may not count reads; as the tables' owner, run: "
            "GRANT SELECT, INSERT, UPDATE, DELETE "
            f"ON {schema}.seeder_usage, {schema}.seeder_usage_runs "
            f"TO {transaction.role};"
        ) from None


def totals(transaction: Transaction, tenant: str) -> list[Total]:
    if not _has_tables(transaction):
        return []
    return transaction.objects(Total, USAGE["totals"], tenant=tenant)


def run_records(transaction: Transaction, tenant: str, run: str) -> list[RunRecord]:
    if not _has_tables(transaction):
        return []
    return transaction.objects(RunRecord, USAGE["run"], tenant=tenant, run=run)


def _has_tables(transaction: Transaction) -> bool:
    return "seeder_usage" in transaction.tables
