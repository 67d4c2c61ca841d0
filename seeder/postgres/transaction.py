"""One transaction: its settings, its schema, and the statements that run in it."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from functools import cached_property
from typing import Any, TypeVar

import psycopg
from psycopg import sql
from psycopg.rows import RowFactory, class_row, dict_row, scalar_row

from seeder.errors import DatabaseError, NotReadyError, SettingsError
from seeder.postgres.faults import TooOldError, primary_message
from seeder.postgres.statements import Statements
from seeder.text import listed

SESSION = Statements(__file__, "session")

T = TypeVar("T")

# The application's tables that the seeder needs, in an order that suits creating them.
HOST_TABLES = (
    "deployment_packages",
    "skills",
    "skill_tools",
    "agents",
    "agent_profiles",
    "channels",
    "channel_agents",
    "plugin_grants",
)
FORMAT = 5  # the format in which this version stores its state
MIGRATIONS = (1, 2, 3, 4, 5, 6, 7)  # the numbers of the files in `migrations/`
LONGEST_STATEMENT = 15 * 60  # seconds

# These override the settings of the server, the role and the URL. They are local to
# the transaction, because a pooler gives each transaction a different session.
_SETTINGS = {
    # Far below deadlock_timeout, so that the seeder gives way, not the application.
    "lock_timeout": "100ms",
    "statement_timeout": f"{LONGEST_STATEMENT}s",
    # These two free the lock of a seeder that is frozen or cut off.
    "idle_in_transaction_session_timeout": "10s",
    "tcp_user_timeout": "20s",
    "jit": "off",
    # These fix how statements are parsed and values are printed. The time zone is left
    # alone, so that a column without a zone gets the same times as the application's.
    "array_nulls": "on",
    "bytea_output": "hex",
    "client_encoding": "UTF8",
    "datestyle": "ISO",
    "extra_float_digits": "1",
    "intervalstyle": "postgres",
    "quote_all_identifiers": "off",
    "standard_conforming_strings": "on",
    "transform_null_equals": "off",
}
_WRONG_SETTING = (
    psycopg.errors.UndefinedObject,
    psycopg.errors.InvalidName,
    psycopg.errors.InvalidParameterValue,
    psycopg.errors.CantChangeRuntimeParam,
    psycopg.errors.ActiveSqlTransaction,
)


class Mode(Enum):
    """The kind of a transaction."""

    READ = "sees one snapshot, and cannot write"
    WRITE_UNLOCKED = "writes rows that no run depends on, and takes no lock"
    WRITE = "holds the lock that lets one seeder at a time write to a schema"


@dataclass(eq=False, repr=False)
class Transaction:
    """An open transaction, and what it found when it began. Names are quoted for SQL.

    The methods that run a statement take its `%(name)s` parameters as keywords.
    """

    connection: psycopg.Connection[Any]
    mode: Mode
    backend: int  # the id of the server's process
    started_at: datetime  # by the server's clock
    role: str
    schema: str  # where the application's tables and the seeder's are, or will be
    first_schema: str  # the first one that the search path names
    schema_is_usable: bool | None  # None if the schema does not exist
    tables: set[str]  # those of the application's and the seeder's that exist
    has_format_4: bool  # migration 6 has been applied

    def run(self, statement: str, /, **values: Any) -> psycopg.Cursor[Any]:
        """Run a statement, and return its cursor."""
        return self.connection.execute(self._marked(statement), values)

    def column(self, statement: str, /, **values: Any) -> list[Any]:
        """Run a query, and return the values of its only column."""
        return self._fetch(scalar_row, statement, values)

    def objects(self, kind: type[T], statement: str, /, **values: Any) -> list[T]:
        """Run a query, and return each row as a `kind` with the columns as fields."""
        return self._fetch(class_row(kind), statement, values)

    def dicts(self, statement: str, /, **values: Any) -> list[dict[str, Any]]:
        """Run a query, and return each row as a dictionary."""
        return self._fetch(dict_row, statement, values)

    def run_together(self, *statements: str, **values: Any) -> psycopg.Cursor[Any]:
        """Run statements in one round trip. Returns a cursor at the first one's result.

        The values are quoted into the text, which the server may log. So they should be
        ids, and not a package's texts. Pgpool-II sends such a text only to the primary.
        """
        cursor = psycopg.ClientCursor(self.connection, row_factory=dict_row)
        return cursor.execute(self._marked(";".join(statements)), values)

    def _fetch(
        self, row_factory: RowFactory[T], statement: str, values: dict[str, Any]
    ) -> list[T]:
        cursor = self.connection.cursor(row_factory=row_factory)
        return cursor.execute(self._marked(statement), values).fetchall()

    def _marked(self, statement: str) -> str:
        """Return the statement with comments that make Pgpool-II run it on the primary.

        Only the primary has this transaction's snapshot, lock and search path. The time
        keeps Pgpool's cache from answering. Writes stay as they are: they reach the
        primary anyway, and in some modes Pgpool must repeat them on its other servers.
        """
        if re.search(r"\b(INSERT|UPDATE|DELETE)\b", statement):
            return statement
        return f"/*NO LOAD BALANCE*/ /* {self.started_at} */ {statement}"

    @property
    def migrated(self) -> bool:
        """Whether the seeder's own tables exist."""
        return "seeder_migrations" in self.tables

    @property
    def missing_tables(self) -> list[str]:
        """The application's tables that do not exist."""
        return [table for table in HOST_TABLES if table not in self.tables]

    @cached_property
    def migrations(self) -> list[int]:
        """The numbers of the migrations that the database has."""
        return self.column(SESSION["migrations"]) if self.migrated else []

    @property
    def pending_migrations(self) -> list[int]:
        """The numbers of the migrations that the next write will run."""
        return [number for number in MIGRATIONS if number not in self.migrations]

    def require_known_format(self) -> None:
        """Raise `TooOldError` if a later seeder has migrated the tables."""
        if unknown := set(self.migrations).difference(MIGRATIONS):
            raise TooOldError(
                f"the seeder's tables are at migration {max(unknown)}, which this "
                "seeder does not know, so it writes nothing; upgrade it"
            )

    def require_every_row(self, tables: Iterable[str]) -> None:
        """Raise `DatabaseError` if row-level security may hide rows of these tables."""
        present = sorted(self.tables.intersection(tables))
        if present and (
            found := self.column(SESSION["filtered_tables"], tables=present)
        ):
            raise DatabaseError(
                f"row-level security may hide rows of {listed(found)} from this role, "
                "and the seeder must see them all to know whose they are; exempt the "
                "role from restrictive policies, and run, for each table: "
                f"CREATE POLICY seeder ON {found[0]} TO {self.role} USING (true);"
            )

    def privilege_advice(self) -> str:
        """Return advice on how to give the role what this transaction needs."""
        rights = (
            "SELECT" if self.mode is Mode.READ else "SELECT, INSERT, UPDATE, DELETE"
        )
        tables = ", ".join(f"{self.schema}.{table}" for table in sorted(self.tables))
        return f"as their owner, run: GRANT {rights} ON {tables} TO {self.role};"


def begin(
    connection: psycopg.Connection[Any],
    mode: Mode,
    settings: dict[str, str],
    with_migrations: bool,
) -> Transaction:
    """Start a transaction with these server settings, and return it.

    One round trip applies the settings, takes the lock and finds the tables. With
    `with_migrations` it also reads `seeder_migrations`, which must then exist.
    """
    if connection.info.server_version < 14_0000:
        raise DatabaseError("the seeder needs PostgreSQL 14 or later")
    isolation = "REPEATABLE READ READ ONLY" if mode is Mode.READ else "READ COMMITTED"
    text = SESSION["begin"] + (SESSION["migrations"] if with_migrations else "")
    query = sql.SQL(text).format(
        isolation=sql.SQL(isolation),
        settings=json.dumps(settings | _SETTINGS, ensure_ascii=False),
        lock=mode is Mode.WRITE,
        tables="{" + ",".join(HOST_TABLES) + "}",
    )
    try:
        cursor = connection.cursor(row_factory=dict_row).execute(query)
    except psycopg.errors.LockNotAvailable:
        raise NotReadyError("the lock that another seeder holds") from None
    except _WRONG_SETTING as error:
        raise SettingsError(
            "the server refuses a setting in the database URL: "
            f"{primary_message(error)}; if it is for the application's driver, "
            "give the seeder a --database-url of its own without it"
        ) from None
    (found,) = cursor.set_result(-2 if with_migrations else -1).fetchall()
    found["tables"] = set(found["tables"])
    if found["schema_is_usable"] is False:
        raise DatabaseError(
            f"permission denied for schema {found['schema']}; as its owner, run: "
            f"GRANT USAGE ON SCHEMA {found['schema']} TO {found['role']};"
        )
    transaction = Transaction(connection, mode, **found)
    if with_migrations and transaction.migrated:
        transaction.migrations = [row["number"] for row in cursor.set_result(-1)]
    return transaction
