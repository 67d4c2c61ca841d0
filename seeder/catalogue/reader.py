"""Reading in one round trip, from any thread. Knows no skills."""

import json
import os
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import psycopg
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool

from seeder.errors import NotReadyError, SettingsError
from seeder.postgres import connecting
from seeder.postgres.connection import Database, OnWait
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction
from seeder.postgres.url import address
from seeder.postgres.watchdog import WatchedConnection

T = TypeVar("T")
Row = dict[str, Any]
Values = Mapping[str, Any]

READER = Statements(__file__, "reader")

# Seconds to wait for a pooled connection, before a read takes the patient way.
POOL_PATIENCE = 0.5

_SETTINGS = {
    "jit": "off",
    "lock_timeout": "1s",
    # Else the server plans a prepared statement again for each set of values.
    "plan_cache_mode": "force_generic_plan",
}


class PooledConnection(WatchedConnection):
    """Runs a statement, with the settings it needs, in one round trip."""

    _settings: str
    _direct: bool

    def set_up(self, settings: Mapping[str, str]) -> None:
        self._settings = json.dumps(settings, ensure_ascii=False)
        # A pooler such as PgBouncer makes up the process id that it tells a client.
        (backend,) = self.execute(READER["backend"]).fetchall()
        self._direct = backend["pid"] == self.info.backend_pid
        if self._direct:
            self.prepare_threshold = 0
            self.execute(READER["settings"], self._setting_values(local=False))

    def rows(self, statement: str, values: Values, brief: bool) -> list[Row]:
        if self._direct:
            cursor = self.execute(statement, values, prepare=brief, binary=True)
            return cursor.fetchall()
        # A pooler keeps nothing between transactions, so the settings go along each
        # time. Statements that are sent as one text run as one transaction.
        cursor = psycopg.ClientCursor(self)
        both = READER["settings"] + statement
        cursor.execute(both, {**values, **self._setting_values(local=True)})
        return cursor.set_result(-1).fetchall()

    def _setting_values(self, local: bool) -> dict[str, Any]:
        return {"settings": self._settings, "local": local}


class Reader:
    """A pool for when all is well, and a patient connection for when it is not.

    psycopg's pool connects in the background, and never tells a caller why that
    failed. So a read that meets any fault is repeated the way a boot reads: it waits
    for a database that is starting, and raises an error that names the cause.
    """

    def __init__(
        self, url: str | None, connections: int, wait: float, on_wait: OnWait | None
    ) -> None:
        if connections < 1:
            raise SettingsError("connections must be 1 or more")
        self._url = url
        self._address = address(url)
        self._connections = connections
        self._wait = wait
        self._on_wait = on_wait
        self._patient_turn = threading.Lock()
        self._closed = False
        # By process id: a worker that was forked must not use its parent's sockets.
        self._pools: dict[int, ConnectionPool[PooledConnection]] = {}
        self._pool_turn = threading.Lock()

        with Database(url, wait, on_wait) as database:
            search_path = database.read(_search_path)
        self._settings = self._address.settings | _SETTINGS
        self._settings["search_path"] = search_path

    def close(self) -> None:
        with self._pool_turn:
            self._closed = True
            pool = self._pools.pop(os.getpid(), None)
        if pool:
            pool.close()

    def rows(self, statement: str, values: Values, brief: bool) -> list[Row]:
        """A `brief` statement keeps its plan, as planning would be most of its time.

        Any other is planned anew: a plan made for five skills could take minutes
        once there are thousands.
        """
        try:
            return self._pooled_rows(statement, values, brief)
        except psycopg.Error:
            pass  # left behind, so that the next error does not carry it along
        return self.read(lambda transaction: transaction.dicts(statement, **values))

    def read(self, work: Callable[[Transaction], T]) -> T:
        """Do `work` in a transaction, on one connection that threads take in turn."""
        self._require_open()
        started = time.monotonic()
        if not self._patient_turn.acquire(timeout=self._turn_seconds()):
            raise NotReadyError(
                f"gave up after {self._wait:g} s of waiting for the database"
            )
        try:
            waited = round(time.monotonic() - started, 1)
            wait = max(self._wait - waited, 0)
            with Database(self._url, wait, self._on_wait) as database:
                return database.read(work)
        finally:
            self._patient_turn.release()

    def _turn_seconds(self) -> float:
        """Even with no wait, a read lets another thread's finish."""
        return min(max(self._wait, 1), threading.TIMEOUT_MAX)

    def _pooled_rows(self, statement: str, values: Values, brief: bool) -> list[Row]:
        pool = self._pools.get(os.getpid()) or self._open_pool()
        connection = pool.getconn()
        try:
            return connection.rows(statement, values, brief)
        finally:
            pool.putconn(connection)

    def _open_pool(self) -> ConnectionPool[PooledConnection]:
        with self._pool_turn:
            self._require_open()
            if os.getpid() not in self._pools:
                self._pools[os.getpid()] = self._new_pool()
            return self._pools[os.getpid()]

    def _new_pool(self) -> ConnectionPool[PooledConnection]:
        settings = self._settings
        return ConnectionPool(
            connection_class=PooledConnection,
            kwargs=connecting.arguments(self._address) | {"row_factory": dict_row},
            configure=lambda connection: connection.set_up(settings),
            name="tenant-seeder",
            min_size=0,
            max_size=self._connections,
            num_workers=1,
            timeout=POOL_PATIENCE,
            # Its pauses would grow to minutes. Instead, the next read tries again.
            reconnect_timeout=0,
            open=True,
        )

    def _require_open(self) -> None:
        if self._closed:
            raise SettingsError("the catalogue is closed")


def _search_path(transaction: Transaction) -> str:
    """A transaction has put the schema of the application's tables first."""
    (row,) = transaction.dicts(READER["search_path"])
    return str(row["search_path"])
