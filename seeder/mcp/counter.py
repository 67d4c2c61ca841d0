"""Counting reads in the background, so that counting never delays or fails a read."""

import time
from functools import partial
from queue import SimpleQueue
from threading import Thread

from seeder.catalogue.usage import Read, record
from seeder.errors import SeederError
from seeder.log import get_logger
from seeder.postgres.connection import Database

# A busy server commits ten times a second instead of once for each read.
SECONDS_BETWEEN_WRITES = 0.1
# A client kills the server about two seconds after it has closed the server's stdin.
SECONDS_FOR_LAST_WRITE = 1.5


class ReadCounter:
    """A queue of reads, and a thread that writes them to the database."""

    def __init__(self, database: Database) -> None:
        # None tells the thread to stop. A SimpleQueue is safe in a signal handler.
        self._queue: SimpleQueue[Read | None] = SimpleQueue()
        self._thread = Thread(target=self._write, args=[database], daemon=True)
        self._thread.start()

    def add(self, read: Read) -> None:
        """Queue a read to be counted."""
        self._queue.put(read)

    def close(self) -> None:
        """Write the reads that are still queued, waiting only briefly for that."""
        self._queue.put(None)
        self._thread.join(SECONDS_FOR_LAST_WRITE)

    def _write(self, database: Database) -> None:
        last_error = ""
        while True:
            batch = [self._queue.get()]
            while not self._queue.empty():
                batch.append(self._queue.get())
            try:
                if reads := [read for read in batch if read is not None]:
                    database.write_unlocked(partial(record, reads=reads))
                last_error = ""
            except SeederError as error:
                if str(error) != last_error:  # warn a read-only role only once
                    get_logger().warning("reads_not_counted", reason=str(error))
                last_error = str(error)
            if None in batch:
                database.close()
                return
            time.sleep(SECONDS_BETWEEN_WRITES)
