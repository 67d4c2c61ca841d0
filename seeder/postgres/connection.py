"""The connection to the database, and the waiting and retrying that a boot needs."""

import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Self, TypeVar

import psycopg
from psycopg.abc import Buffer, PQGen
from psycopg.adapt import Loader
from psycopg.rows import dict_row
from psycopg.sql import Identifier

from seeder.errors import DatabaseError, NotReadyError, SeederError, SettingsError
from seeder.postgres.faults import (
    CollisionError,
    MissingColumnError,
    MovedError,
    SilenceError,
    translate,
    translate_login_error,
)
from seeder.postgres.migrate import migrate, missing_columns
from seeder.postgres.transaction import (
    LONGEST_STATEMENT,
    SESSION,
    Mode,
    Transaction,
    begin,
)
from seeder.postgres.url import Address, address
from seeder.text import listed

T = TypeVar("T")
OnWait = Callable[[str], object]

QUICK_TRIES = 5  # tries with no pause between, while the application changes our rows

# These are all in seconds.
FIRST_TRY = 2  # short, so that a silent server does not delay refusing a bad package
FIRST_PAUSE = 0.05
LONGEST_PAUSE = 0.8
REMIND_EVERY = 10
LONG_SILENCE = 10  # how long a statement runs before we ask the server about it
SHORT_SILENCE = 1  # the same, once the deadline has passed

NO_ANSWER = "the database (the server accepted the connection, but does not answer)"
STANDBY = "a synchronous standby to confirm the commit"


class _UtcLoader(Loader):
    """Loads every time in UTC, whatever the session's time zone is."""

    def load(self, data: Buffer) -> datetime:
        return datetime.fromisoformat(bytes(data).decode()).astimezone(UTC)


class WatchedConnection(psycopg.Connection[Any]):
    """A connection that can give up on a server that says nothing.

    A pooler or a broken network can hold a query for ever. No timeout on the server
    helps then, so the client keeps the time.
    """

    def on_silence(self, seconds: float) -> str | None:
        """Return what we are waiting for to give up, or None to keep waiting."""
        return NO_ANSWER if seconds > FIRST_TRY else None

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watched(gen), *args, **kwargs)

    def _watched(self, exchange: PQGen[T]) -> PQGen[T]:
        last_heard = time.monotonic()
        given_up_on = None
        try:
            wanted = next(exchange)
            while True:
                ready = yield wanted  # psycopg wakes us ten times a second
                if ready:
                    last_heard = time.monotonic()
                    given_up_on = None
                elif given_up_on:
                    self.close()
                    raise SilenceError(given_up_on)
                else:
                    # The answer may arrive while `on_silence` runs, so we give up
                    # only if the next turn is silent too.
                    given_up_on = self.on_silence(time.monotonic() - last_heard)
                wanted = exchange.send(ready)
        except StopIteration as done:
            return done.value  # type: ignore[no-any-return]


def other_schemas_advice(transaction: Transaction) -> str:
    """If this schema was never seeded but others were, say how to look at those."""
    names = (
        [] if transaction.migrated else transaction.column(SESSION["seeded_schemas"])
    )
    if not names:
        return ""
    return (
        f"; the seeder's tables are in {listed(names, 3)}, so add schema=NAME to the "
        "URL, or run 'seeder status --schemas PATTERN'"
    )


def _missing_tables_error(transaction: Transaction) -> NotReadyError:
    advice = other_schemas_advice(transaction) if transaction.mode is Mode.READ else ""
    advice = advice or (
        "; run its migrations, or pass --create-tables to 'seeder run' if it has none"
    )
    tables = ", ".join(transaction.missing_tables)
    return NotReadyError(
        f"the application's tables in schema {transaction.schema} ({tables}){advice}"
    )


class Database:
    """One connection, opened when it is first needed and again after any failure.

    Work that fails for a temporary reason is tried again for up to `wait` seconds, and
    `on_wait` is told what it waits for. With `create_tables`, a write creates the
    application's missing tables and does not wait for them. Only one thread at a time
    may use a `Database`.
    """

    def __init__(
        self,
        url: str | Address | None,
        wait: float = 5,
        on_wait: OnWait | None = None,
        create_tables: bool = False,
    ) -> None:
        if not wait >= 0:  # this also catches NaN
            raise SettingsError("--wait must be 0 seconds or more")
        self._address = url if isinstance(url, Address) else address(url)
        self._wait = wait
        self._on_wait = on_wait
        self._create_tables = create_tables
        self._connection: WatchedConnection | None = None
        self._backend = 0  # the id of the server's process
        self._privilege_advice = ""
        self._saw_migrations = False  # the last transaction found seeder_migrations
        self._started = 0.0  # when `retry` began
        self._allowed = 0.0  # the seconds from then that the current try may take
        self._commit_in_doubt = False
        self._asked_at = 0.0  # when we last asked the server about a slow statement
        self._last_report = ("", 0.0)  # what `on_wait` was told, and when

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection, which rolls back any open transaction."""
        if self._connection:
            self._connection.close()

    def use_schema(self, name: str) -> None:
        """Run the later transactions in this schema, on the same connection."""
        path = Identifier(name).as_string()
        settings = {**self._address.settings, "search_path": path}
        self._address = replace(self._address, settings=settings)

    def read(self, work: Callable[[Transaction], T]) -> T:
        """Return the result of `work`, run in a read-only transaction."""
        return self.retry(lambda: self.attempt(Mode.READ, work))

    def write_unlocked(self, work: Callable[[Transaction], T]) -> T:
        """Return the result of `work`, run in a transaction that takes no lock."""
        return self.retry(lambda: self.attempt(Mode.WRITE_UNLOCKED, work))

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Return the result of `work`, run under the lock and on migrated tables."""
        return self.retry(lambda: self.attempt(Mode.WRITE, work))

    def query(self, statement: str, /, **values: Any) -> list[dict[str, Any]]:
        """Run one SELECT in one round trip, and return its rows as dictionaries."""
        text = SESSION["set_limits_for_a_query"] + statement
        if settings := self._address.settings:
            text = SESSION["apply_settings"] + text
            values["server_settings"] = json.dumps(settings, ensure_ascii=False)

        def run() -> list[dict[str, Any]]:
            # Statements that are sent as one text run as one transaction, so the
            # settings hold even through a pooler.
            with self._connected() as connection:
                cursor = psycopg.ClientCursor(connection, row_factory=dict_row)
                cursor.execute(text, values)
                return cursor.set_result(-1).fetchall()

        return self.retry(run)

    def retry(
        self, work: Callable[[], T], before_waiting: Callable[[], object] = lambda: None
    ) -> T:
        """Call `work` until it succeeds, fails for good, or the time to wait runs out.

        `before_waiting` is called before each pause, and may raise an error.
        """
        self._started = time.monotonic()
        self._allowed = min(self._wait, FIRST_TRY)
        self._commit_in_doubt = False
        try:
            return self._until_deadline(work, before_waiting)
        except NotReadyError as error:
            message = f"gave up after {self._wait:g} s of waiting for {error}"
        if self._commit_in_doubt:
            message += "; the commit may have happened, and the next run will tell"
        raise NotReadyError(message)

    def attempt(self, mode: Mode, work: Callable[[Transaction], T]) -> T:
        """Return the result of `work`, run in one transaction. Call this in `retry`."""
        committing = False
        try:
            with self.transaction(mode) as transaction:
                if transaction.missing_tables and not self._create_tables:
                    raise _missing_tables_error(transaction)
                if mode is Mode.WRITE:
                    migrate(transaction)
                result = work(transaction)
                committing = True
        except NotReadyError:
            if not (committing and self._was_committed(transaction)):
                raise
        except MissingColumnError as error:
            with self.transaction(Mode.READ) as transaction:
                missing = missing_columns(transaction, str(error))
            raise DatabaseError("; ".join([str(error), *missing])) from None
        return result

    @contextmanager
    def transaction(self, mode: Mode) -> Iterator[Transaction]:
        """Open a transaction that neither checks nor migrates the tables.

        It commits at the end of the `with` block. Call this in `retry`.
        """
        with self._connected() as connection:
            # A write needs the migrations. If their table is known to exist, reading
            # them takes no round trip of its own.
            with_migrations = self._saw_migrations and mode is not Mode.READ
            self._saw_migrations = False
            transaction = begin(
                connection, mode, self._address.settings, with_migrations
            )
            self._backend = transaction.backend  # a pooler reports a false one
            self._privilege_advice = transaction.privilege_advice()
            if mode is not Mode.READ:
                transaction.require_known_format()
            if self._create_tables and transaction.schema != transaction.first_schema:
                raise DatabaseError(
                    f"--create-tables asks for tables in schema "
                    f"{transaction.first_schema}, which is first on the search path, "
                    f"but they exist in schema {transaction.schema}; put only the "
                    "schema that you mean on the search path"
                )
            yield transaction
            try:
                connection.commit()
            except psycopg.Error:
                # If the session is still open, the server has said that it rolled back.
                self._commit_in_doubt |= connection.closed and mode is not Mode.READ
                raise
            self._saw_migrations = transaction.migrated

    @contextmanager
    def _connected(self) -> Iterator[WatchedConnection]:
        """Yield the connection. After an error, roll back and translate the error."""
        self._privilege_advice = "check the role's privileges, and the database URL"
        if not self._connection or self._connection.closed:
            self._connection = self._connect(self._allowed - self._elapsed())
            self._connection.on_silence = self._on_silence  # type: ignore[method-assign]
        self._backend = self._connection.info.backend_pid
        try:
            yield self._connection
        except psycopg.Error as error:
            self.close()  # so that the next try can find a new primary
            raise translate(error, self._privilege_advice) from None
        except BaseException:
            with suppress(psycopg.Error):
                self._connection.rollback()
            raise

    def _connect(self, seconds: float) -> WatchedConnection:
        arguments = self._address.connect_arguments(seconds)
        try:
            connection = WatchedConnection.connect(**arguments)
        except psycopg.Error as error:
            raise translate_login_error(error, self._address.ambiguous_tls) from None
        except UnicodeError:  # from the resolver, for a name such as "a..b"
            raise SettingsError("the database's host name is not valid") from None
        connection.adapters.register_loader("timestamptz", _UtcLoader)
        return connection

    def _elapsed(self) -> float:
        return time.monotonic() - self._started

    def _until_deadline(
        self, work: Callable[[], T], before_waiting: Callable[[], object] = lambda: None
    ) -> T:
        pause = FIRST_PAUSE
        while True:
            try:
                return self._with_quick_tries(work)
            except NotReadyError as error:
                awaited = str(error)
            self._allowed = self._wait
            before_waiting()
            time_left = self._wait - self._elapsed()
            if time_left <= 0:
                raise NotReadyError(awaited)
            self._report(awaited)
            time.sleep(min(pause * random.uniform(0.75, 1.25), time_left))
            pause = min(2 * pause, LONGEST_PAUSE)

    def _with_quick_tries(self, work: Callable[[], T]) -> T:
        """Call `work`, and again at once if the application changed a row meanwhile."""
        for _ in range(QUICK_TRIES - 1):
            with suppress(MovedError):
                return work()
            self._allowed = self._wait
        try:
            return work()
        except CollisionError as error:
            raise DatabaseError(
                f"a constraint refuses the package's rows: {error}"
            ) from None

    def _was_committed(self, unanswered: Transaction) -> bool:
        """Find out whether a commit happened, after the connection was lost during it.

        Doing the work again would be safe, but would report that nothing changed. So
        we look for a row with the transaction's start time. Its id would not do: after
        a crash or a failover, another transaction may get the same one.
        """
        if unanswered.mode is not Mode.WRITE or self._elapsed() >= self._wait:
            return False

        def look() -> bool:
            # Once we have the lock, the transaction that held it has ended.
            with self.transaction(Mode.WRITE) as transaction:
                if transaction.missing_tables or not transaction.migrated:
                    return False
                rows = transaction.run(
                    SESSION["records_at"], time=unanswered.started_at
                )
                return rows.rowcount > 0

        return self._until_deadline(look)

    def _report(self, awaited: str) -> None:
        """Tell `on_wait` what we wait for: when that changes, and now and then."""
        reported, reported_at = self._last_report
        now = time.monotonic()
        is_recent = reported_at > max(self._started, now - REMIND_EVERY)
        if self._on_wait and not (awaited == reported and is_recent):
            self._last_report = (awaited, now)
            self._on_wait(awaited)

    def _on_silence(self, seconds: float) -> str | None:
        """Decide whether to give up on a statement, by asking what the server does."""
        overdue = self._elapsed() > self._allowed
        tolerated = SHORT_SILENCE if overdue else LONG_SILENCE
        if min(seconds, time.monotonic() - self._asked_at) < tolerated:
            return None
        activity = self._ask_for_activity()
        self._asked_at = time.monotonic()
        if activity == "idle" or (activity == "unknown" and overdue):
            return NO_ANSWER
        if activity == "replicating":
            # A long seed may use up the time to wait. Its commit still gets a while.
            if self._elapsed() > self._wait and seconds >= min(
                self._wait, LONG_SILENCE
            ):
                return STANDBY
            self._report(STANDBY)
        elif activity == "working":
            # statement_timeout does not cover what a commit runs, such as a trigger.
            if seconds > LONGEST_STATEMENT:
                return f"a statement that ran for more than {LONGEST_STATEMENT} s"
            if seconds >= LONG_SILENCE:
                self._report("the server, which is working on a statement")
        return None

    def _ask_for_activity(self) -> str:
        """Open a second connection, and ask the server what the first one is doing.

        The answer is "working", "replicating", "idle" or "unknown".
        """
        with suppress(psycopg.Error, SeederError), self._connect(0) as second:
            row = second.execute(SESSION["activity"], [self._backend]).fetchone()
            return str(row[0]) if row else "idle"
        return "unknown"
