"""The database's records of what was pushed, and the lease for one push at a time.

The lease is a row with an expiry time, which the running push keeps renewing. Unlike a
lock, it needs no open transaction, and it works through a connection pooler.
"""

import secrets
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from seeder.errors import DatabaseError, NotReadyError, SeederError, SettingsError
from seeder.package.model import Skill, file_digests
from seeder.postgres.connection import Database
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import catalogue
from seeder.store.lookup import choose_tenant, read_blobs, read_sizes

T = TypeVar("T")

SQL = Statements(__file__, "push")

LEASE_SECONDS = 10.0  # how long a killed push keeps the next one waiting


@dataclass(frozen=True)
class Copy:
    """The record of one skill in a workspace.

    Without a `remote_id`, it records a create request whose outcome is unknown.
    """

    mark: str  # a random id, which is also part of the remote skill's display name
    slug: str
    workspace: str
    content_hash: str
    remote_id: str | None = None
    version_id: str | None = None
    deleted: bool = False


@dataclass(frozen=True)
class TenantRecords:
    """Everything that a push reads from the database before it starts."""

    skills: dict[str, Skill]  # the skills to push, by slug
    statuses: dict[str, str]  # the status of every slug, as `seeder list` shows it
    renames: dict[str, str]  # the current slug for each former one
    file_sizes: dict[str, int]  # by SHA-256
    copies: list[Copy]  # newest first
    agents: list[str]  # the ids of the agents that earlier pushes named


class Ledger:
    """One push's access to the database. Several threads may use it at once.

    Each write first checks that this push still holds the lease. In a dry run, there is
    no lease and nothing is written.
    """

    def __init__(self, database: Database, tenant: str | None, dry_run: bool) -> None:
        self.dry_run = dry_run
        self._database = database
        self._lock = threading.Lock()
        self._lease = {"holder": secrets.token_hex(16), "seconds": LEASE_SECONDS}
        self.tenant = self._read(lambda each: _seeded_tenant(each, tenant))

    @contextmanager
    def leased(self) -> Iterator[None]:
        """Wait for the lease, and hold it until the end of the `with` block."""
        if self.dry_run:
            yield
            return
        self._database.write_unlocked(self._take_lease)
        done = threading.Event()
        renewer = threading.Thread(target=self._renew_until, args=[done], daemon=True)
        renewer.start()
        try:
            yield
        finally:
            done.set()
            renewer.join()
            with suppress(SeederError):  # the lease then expires by itself
                self.write("release_lease")

    def records(self) -> TenantRecords:
        """Read the tenant's skills and what has been pushed, in one transaction."""
        return self._read(self._records)

    def blobs(self, digests: Collection[str]) -> dict[str, bytes]:
        """Return the content of bundled files, by SHA-256."""
        return self._read(lambda each: read_blobs(each, digests)) if digests else {}

    def save(self, copy: Copy) -> None:
        """Insert or update the record of a copy."""
        if self.write("save_copy", **asdict(copy)) == 0:
            raise DatabaseError(
                "a trigger or policy dropped a row written to seeder_push_copies"
            )

    def check_lease(self) -> None:
        """Raise `NotReadyError` if another push has taken over the lease."""
        self.write("renew_lease")

    def write(self, name: str, **values: Any) -> int | None:
        """Run a statement of push.sql. Returns its row count, or None in a dry run."""
        if self.dry_run:
            return None
        values |= {"tenant": self.tenant, **self._lease}

        def renew_and_run(transaction: Transaction) -> int | None:
            if not transaction.run(SQL["renew_lease"], **values).rowcount:
                return None
            return transaction.run(SQL[name], **values).rowcount

        with self._lock:
            count = self._database.write_unlocked(renew_and_run)
        if count is None:
            raise NotReadyError("this push stalled and another took over; run it again")
        return count

    def _read(self, work: Callable[[Transaction], T]) -> T:
        with self._lock:
            return self._database.read(work)

    def _records(self, transaction: Transaction) -> TenantRecords:
        # A boot may have renamed the tenant while this push waited for the lease.
        self.tenant = choose_tenant(transaction, self.tenant)
        entries = catalogue(transaction, self.tenant)
        skills = {entry.slug: entry.skill for entry in entries if entry.skill}
        return TenantRecords(
            skills=skills,
            statuses={entry.slug: entry.status for entry in entries},
            renames={each.slug: each.renamed_to for each in entries if each.renamed_to},
            file_sizes=read_sizes(transaction, file_digests(skills.values())),
            copies=transaction.objects(Copy, SQL["copies"], tenant=self.tenant),
            agents=transaction.column(SQL["agents"], tenant=self.tenant),
        )

    def _take_lease(self, transaction: Transaction) -> None:
        if not transaction.run(SQL["take_lease"], **self._lease).rowcount:
            raise NotReadyError("another push to finish")

    def _renew_until(self, done: threading.Event) -> None:
        while not done.wait(LEASE_SECONDS / 5):
            with suppress(SeederError):  # the next write will report the same error
                self.check_lease()


def _seeded_tenant(transaction: Transaction, tenant: str | None) -> str:
    if transaction.migrated and (chosen := choose_tenant(transaction, tenant)):
        return chosen
    raise SettingsError("nothing is seeded here yet; run 'seeder run' first")
