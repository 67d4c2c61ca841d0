"""Creates and upgrades tables."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

import psycopg

from seeder.errors import DatabaseError
from seeder.postgres.faults import primary_message
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import HOST_TABLES, SESSION, Transaction

HOST_TABLE = Statements(__file__, "host_tables")
MIGRATIONS = Path(__file__).parent / "migrations"


def migrate(transaction: Transaction) -> Transaction:
    """Create the application's missing tables, and bring the seeder's up to date.

    The transaction must hold the lock. Returns it as it is afterwards.
    """
    statements = script(transaction.missing_tables, applied_migrations(transaction))
    if not statements:
        return transaction
    if transaction.schema_is_usable is None:
        statements = f"CREATE SCHEMA {transaction.schema};\n{statements}"
    try:
        transaction.connection.execute(statements)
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
    return replace(transaction, has_format_4=True)


def script(host_tables: Iterable[str] = (), applied: Collection[int] = ()) -> str:
    """Return SQL that creates `host_tables` and runs each migration not yet `applied`.

    A number in `applied` that has no file comes from a newer seeder. The comment on
    `seeder_migrations` says whether this one may still write.
    """
    parts = [HOST_TABLE[table] for table in host_tables]
    for file in sorted(MIGRATIONS.glob("*.sql")):
        number = int(file.name.partition("_")[0])
        if number not in applied:
            parts += [
                f"-- tenant-seeder migration {number}",
                file.read_text(encoding="utf-8"),
                SESSION["record_migration"].format(number=number),
            ]
    return "\n\n".join(part.strip() for part in parts)


def applied_migrations(transaction: Transaction) -> list[int]:
    """Return the numbers of the migrations that the database has, in order."""
    return transaction.column(SESSION["migrations"]) if transaction.migrated else []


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
