"""The database, and the patience that a boot needs with it."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self, TypeVar

import psycopg
from psycopg.rows import scalar_row

from seeder.errors import DatabaseError, NotReadyError, SettingsError
from seeder.postgres import connecting
from seeder.postgres.faults import CollisionError, MovedError, translate
from seeder.postgres.migrate import migrate
from seeder.postgres.transaction import LONGEST_STATEMENT, SESSION, Mode, Transaction
from seeder.postgres.url import Address, address
from seeder.postgres.watchdog import NO_ANSWER, WatchedConnection

__all__ = ["Database", "OnWait", "WatchedConnection"]

T = TypeVar("T")
OnWait = Callable[[str], object]

REPLANS = 5  # tries in a row, with no pause, while the application changes our rows

# All in seconds.
FIRST_TRY = 2  # short, so that a silent server does not delay refusing a bad package
FIRST_PAUSE = 0.05
LONGEST_PAUSE = 0.8
REMIND_EVERY = 10
LONG_SILENCE = 10
SHORT_SILENCE = 1  # what is borne once the deadline has passed

STANDBY = "a synchronous standby to confirm the commit"


class Database:
    """One connection, made on first need and again after any fault.

    Not for several threads at once.
    """

    def __init__(
        self, url: str | Address | None, wait: float = 5, on_wait: OnWait | None = None
    ) -> None:
        if not wait >= 0:  # which also catches NaN
            raise SettingsError("--wait must be 0 seconds or more")
        self._address = url if isinstance(url, Address) else address(url)
        self._wait = wait
        self._on_wait = on_wait
        self._connection: WatchedConnection | None = None
        self._transaction: Transaction | None = None
        self._deadline = 0.0
        self._deadline_of_try = 0.0
        self._commit_in_doubt = False
        self._asked_at = 0.0
        self._told = ""
        self._told_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def read(self, work: Callable[[Transaction], T]) -> T:
        return self.retry(lambda: self.attempt(Mode.READ, work))

    def write_unlocked(self, work: Callable[[Transaction], T]) -> T:
        return self.retry(lambda: self.attempt(Mode.WRITE_UNLOCKED, work))

    def write(self, work: Callable[[Transaction], T]) -> T:
        return self.retry(lambda: self.attempt(Mode.WRITE, work))

    def attempt(
        self, mode: Mode, work: Callable[[Transaction], T], create_tables: bool = False
    ) -> T:
        """Do `work` in one transaction, on tables that are there."""
        committing = False
        try:
            with self.transaction(mode) as transaction:
                if not create_tables:
                    transaction.require_host_tables()
                if mode is Mode.WRITE:
                    migrate(transaction)
                result = work(transaction)
                committing = True
        except NotReadyError:
            if not (committing and self._was_committed(transaction)):
                raise
        return result

    def retry(
        self, work: Callable[[], T], before_waiting: Callable[[], object] = lambda: None
    ) -> T:
        """Try `work` until it passes, cannot pass, or the deadline comes."""
        started = time.monotonic()
        self._deadline = started + self._wait
        self._deadline_of_try = min(self._deadline, started + FIRST_TRY)
        self._commit_in_doubt = False
        self._told = ""
        try:
            return self._until_deadline(lambda: self._replanning(work), before_waiting)
        except NotReadyError as error:
            awaited = str(error)
        raise self._giving_up(awaited)

    @contextmanager
    def transaction(self, mode: Mode) -> Iterator[Transaction]:
        connection = self._connected()
        transaction = Transaction(connection, mode)
        self._transaction = transaction
        try:
            transaction.begin(self._address.settings)
            yield transaction
            self._commit(transaction)
        except psycopg.Error as error:
            self.close()  # rolls back, and lets the next try find a new primary
            raise translate(error, transaction.grant) from None
        except BaseException:
            with suppress(psycopg.Error):
                connection.rollback()
            raise

    def _until_deadline(
        self, work: Callable[[], T], before_waiting: Callable[[], object] = lambda: None
    ) -> T:
        pause = FIRST_PAUSE
        while True:
            try:
                return work()
            except NotReadyError as error:
                awaited = str(error)
            self._deadline_of_try = self._deadline
            before_waiting()
            time_left = self._deadline - time.monotonic()
            if time_left <= 0:
                raise NotReadyError(awaited)
            self._tell(awaited)
            time.sleep(min(pause * random.uniform(0.75, 1.25), time_left))
            pause = min(2 * pause, LONGEST_PAUSE)

    def _connected(self) -> WatchedConnection:
        if not self._connection or self._connection.closed:
            time_left = self._deadline_of_try - time.monotonic()
            self._connection = connecting.connect(self._address, time_left)
            self._connection.on_silence = self._on_silence
        return self._connection

    def _commit(self, transaction: Transaction) -> None:
        try:
            transaction.connection.commit()
        except psycopg.Error:
            # If the session lives on, the server has said that it rolled back.
            if transaction.connection.closed and transaction.mode is not Mode.READ:
                self._commit_in_doubt = True
            raise

    def _was_committed(self, unanswered: Transaction) -> bool:
        """Connect again, and look for the record that a run or an order leaves.

        To do the work again would be safe, but would report that nothing changed.
        """
        if unanswered.mode is not Mode.WRITE or time.monotonic() >= self._deadline:
            return False

        def look() -> bool:
            # Once we have the lock, the transaction that held it has ended.
            with self.transaction(Mode.WRITE) as transaction:
                return transaction.sees_record_of(unanswered)

        return self._until_deadline(look)

    def _replanning(self, work: Callable[[], T]) -> T:
        """Do `work`, and again at once if the application changed a row under it."""
        for _ in range(REPLANS - 1):
            with suppress(MovedError):
                return work()
            self._deadline_of_try = self._deadline
        try:
            return work()
        except CollisionError as error:
            raise DatabaseError(
                f"a constraint refuses the package's rows: {error}"
            ) from None

    def _giving_up(self, awaited: str) -> NotReadyError:
        message = f"gave up after {self._wait:g} s of waiting for {awaited}"
        if self._commit_in_doubt:
            message += "; the commit may have happened, and the next run will tell"
        return NotReadyError(message)

    def _tell(self, awaited: str) -> None:
        """Report what we wait for: when it changes, and now and then."""
        now = time.monotonic()
        if awaited == self._told and now < self._told_at + REMIND_EVERY:
            return
        self._told = awaited
        self._told_at = now
        if self._on_wait:
            self._on_wait(awaited)

    def _on_silence(self, seconds: float) -> str | None:
        """To give up on a statement, return what was waited for."""
        now = time.monotonic()
        overdue = now > self._deadline_of_try
        bearable = SHORT_SILENCE if overdue else LONG_SILENCE
        if min(seconds, now - self._asked_at) < bearable:
            return None

        activity = self._ask_for_activity()
        self._asked_at = time.monotonic()
        if activity == "idle" or (activity == "unknown" and overdue):
            return NO_ANSWER
        if activity == "replicating":
            # A long seed may use up the deadline, and its commit still gets a while.
            had_a_while = seconds >= min(self._wait, LONG_SILENCE)
            if now > self._deadline and had_a_while:
                return STANDBY
            self._tell(STANDBY)
        elif activity == "working":
            # statement_timeout does not cover what a commit runs, such as a trigger.
            if seconds > LONGEST_STATEMENT:
                return f"a statement that ran for more than {LONGEST_STATEMENT} s"
            if seconds >= LONG_SILENCE:
                self._tell("the server, which is working on a statement")
        return None

    def _ask_for_activity(self) -> str:
        """Open a second connection, and ask the server what the first one is doing.

        The answer is "working", "replicating", "idle" or "unknown".
        """
        if not self._transaction or not self._transaction.backend:
            return "unknown"
        arguments = connecting.arguments(self._address, seconds=0)
        values = {"backend": self._transaction.backend}
        try:
            with WatchedConnection.connect(**arguments) as second:
                cursor = second.cursor(row_factory=scalar_row)
                activity = cursor.execute(SESSION["activity"], values).fetchone()
        except psycopg.Error:
            return "unknown"
        return activity or "idle"
