"""Counting reads in the background, so that a read neither waits nor fails for it."""

import time
from functools import partial
from queue import SimpleQueue
from threading import Thread

from seeder.catalogue.reads import Read, count
from seeder.errors import SeederError
from seeder.log import Log
from seeder.postgres.connection import Database

# Seconds between writes: a busy server commits ten times a second, not once a read.
PAUSE = 0.1
# Seconds for the last write: a client that closes stdin waits about two, then kills.
LAST_WRITE = 1.5


class Counter:
    def __init__(self, database: Database, log: Log) -> None:
        self._database = database
        self._log = log
        # None ends the writer. This kind of queue is safe in a signal handler.
        self._queue: SimpleQueue[Read | None] = SimpleQueue()
        self._last_fault = ""
        self._writer = Thread(target=self._keep_writing, daemon=True)
        self._writer.start()

    def add(self, read: Read) -> None:
        self._queue.put(read)

    def close(self) -> None:
        self._queue.put(None)
        self._writer.join(LAST_WRITE)

    def _keep_writing(self) -> None:
        while True:
            batch = [self._queue.get()]
            while not self._queue.empty():
                batch.append(self._queue.get())
            reads = [read for read in batch if read is not None]
            if reads:
                self._write(reads)
            if None in batch:
                self._database.close()
                return
            time.sleep(PAUSE)

    def _write(self, reads: list[Read]) -> None:
        try:
            self._database.write_unlocked(partial(count, reads=reads))
            self._last_fault = ""
        except SeederError as error:
            fault = str(error)
            if fault != self._last_fault:  # a role that may only read is told once
                self._log.warning("reads_not_counted", reason=fault)
            self._last_fault = fault
