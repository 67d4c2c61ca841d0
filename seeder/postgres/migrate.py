"""Creates and upgrades tables."""

import re
from collections.abc import Iterable
from pathlib import Path

import psycopg

from seeder.errors import DatabaseError
from seeder.postgres.faults import primary_message
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import HOST_TABLES, MIGRATIONS, SESSION, Transaction
from seeder.text import listed

HOST_TABLE = Statements(__file__, "host_tables")
_FOLDER = Path(__file__).parent


def migrate(transaction: Transaction) -> None:
    """Create the application's missing tables, and bring the seeder's up to date.

    The transaction must hold the lock. A new database gets `schema.sql` in one step.
    """
    parts = [HOST_TABLE[table] for table in transaction.missing_tables]
    if transaction.schema_is_usable is None:
        parts.insert(0, f"CREATE SCHEMA {transaction.schema};")
    if transaction.migrated:
        parts += map(_migration, transaction.pending_migrations)
    else:
        parts.append((_FOLDER / "schema.sql").read_text(encoding="utf-8"))
        parts.append(_recording(MIGRATIONS))
    if not parts:
        return
    try:
        transaction.connection.execute("\n".join(parts))
    except psycopg.errors.InsufficientPrivilege as error:
        advice = "run 'seeder migrate' as their owner"
        if not transaction.migrated:  # no grant lets a role alter another's tables
            rights = f"USAGE, CREATE ON SCHEMA {transaction.schema}"
            advice += f", or: GRANT {rights} TO {transaction.role};"
        raise DatabaseError(
            f"this role cannot create or upgrade tables ({primary_message(error)}); "
            + advice
        ) from None
    transaction.tables.update(transaction.missing_tables, ["seeder_migrations"])
    transaction.migrations = list(MIGRATIONS)
    transaction.has_format_4 = True


def script(host_tables: Iterable[str] = (), numbers: Iterable[int] = MIGRATIONS) -> str:
    """Return SQL that creates `host_tables`, and runs these migrations."""
    parts = [HOST_TABLE[table].strip() for table in host_tables]
    return "\n\n".join([*parts, *map(_migration, numbers)])


def _migration(number: int) -> str:
    (file,) = (_FOLDER / "migrations").glob(f"{number:03}_*.sql")
    statements = file.read_text(encoding="utf-8")
    heading = f"-- tenant-seeder migration {number}"
    return f"{heading}\n\n{statements}\n{_recording([number])}"


def _recording(numbers: Iterable[int]) -> str:
    rows = ", ".join(f"({number})" for number in numbers)
    return f"INSERT INTO seeder_migrations (number) VALUES {rows};"


def replication_warning(transaction: Transaction) -> str | None:
    """Return a warning if the next write would create or alter a published table."""
    pending = script(numbers=transaction.pending_migrations)
    tables = re.findall(r"^(?:CREATE|ALTER) TABLE (\w+)", pending, re.MULTILINE)
    values = {"schema": transaction.schema, "tables": tables}
    names = transaction.column(SESSION["publications"], **values) if tables else []
    if not names:
        return None
    return (
        "the run creates or alters seeder_* tables that are published by "
        f"{listed(names)}; first follow 'Logical replication' in docs/running.md"
    )


def missing_columns(transaction: Transaction, message: str) -> list[str]:
    """Say which of the application's tables lack a column that `message` names."""
    words = set(re.findall(r"\w+", message))
    return [
        f"the table {table} has no column {column}"
        for table in transaction.tables.intersection(HOST_TABLES)
        for column in re.findall(r"^ +(\w+) ", HOST_TABLE[table], re.MULTILINE)
        if column in words
        if not transaction.column(SESSION["column"], table=table, column=column)
    ]
