"""What `push` has made at Anthropic, and the lease that lets one push run at a time."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from seeder.errors import NotReadyError, SeederError, SettingsError
from seeder.package.model import Skill
from seeder.postgres.arrays import array
from seeder.postgres.connection import Database
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import Entry, catalogue, file_sizes, read_files
from seeder.store.lookup import choose_tenant
from seeder.store.writer import wrong_count

PUSH = Statements(__file__, "push")

T = TypeVar("T")

LEASE = 10.0  # seconds: how long a killed push keeps the next one waiting


class Copy(NamedTuple):
    """A skill in a workspace.

    While it has no `remote_id`, it is a request that may have created one.
    """

    mark: str
    slug: str
    workspace: str
    content_hash: str
    remote_id: str | None = None
    version_id: str | None = None
    deleted: bool = False


class Snapshot(NamedTuple):
    """All that a push starts from, read in one transaction."""

    entries: dict[str, Entry]  # by slug
    renames: dict[str, str]  # the present slug of each former one
    file_sizes: dict[str, int]  # by SHA-256
    copies: list[Copy]  # newest first
    agents: list[str]  # that earlier pushes named

    def status(self, slug: str) -> str:
        if slug not in self.entries:
            return "retired"
        return self.entries[slug].status


def pushed(transaction: Transaction, tenant: str) -> dict[str, list[dict[str, Any]]]:
    """Where each slug is mirrored, newest first."""
    places: dict[str, list[dict[str, Any]]] = {}
    for copy in _copies(transaction, tenant):
        if copy.remote_id and not copy.deleted:
            place = {
                "workspace": copy.workspace,
                "remote_id": copy.remote_id,
                "version_id": copy.version_id,
                "content_hash": copy.content_hash,
            }
            places.setdefault(copy.slug, []).append(place)
    return places


@contextmanager
def no_push_meanwhile(transaction: Transaction) -> Iterator[None]:
    """The lease's row stays locked until the commit, so no push starts before it."""
    lease = _Lease()
    if not lease.take(transaction):
        raise NotReadyError("a push to finish")
    yield
    lease.release(transaction)


class _Lease:
    """A row that says which push may write, and until when."""

    def __init__(self) -> None:
        self._holder = secrets.token_hex(16)

    def take(self, transaction: Transaction) -> bool:
        return self._changes_the_row(transaction, "take_lease")

    def renew(self, transaction: Transaction) -> bool:
        return self._changes_the_row(transaction, "renew_lease")

    def release(self, transaction: Transaction) -> bool:
        return self._changes_the_row(transaction, "release_lease")

    def _changes_the_row(self, transaction: Transaction, name: str) -> bool:
        cursor = transaction.run(PUSH[name], holder=self._holder, seconds=LEASE)
        return cursor.rowcount > 0


class Ledger:
    """One push's use of the database, from any thread.

    It writes only while it holds the lease.
    """

    def __init__(self, database: Database, tenant: str | None) -> None:
        self._database = database
        self._one_thread = threading.Lock()
        self._lease = _Lease()
        self.tenant = self._read(lambda transaction: _seeded(transaction, tenant))

    @contextmanager
    def leased(self) -> Iterator[None]:
        if not self._read(_has_tables):
            self._database.write(lambda transaction: None)  # a write migrates first
        self._database.write_unlocked(self._take_lease)
        done = threading.Event()
        heartbeat = threading.Thread(target=self._keep_lease, args=[done], daemon=True)
        heartbeat.start()
        try:
            yield
        finally:
            done.set()
            heartbeat.join()
            with suppress(SeederError):  # the lease then runs out by itself
                self._database.write_unlocked(self._lease.release)

    def snapshot(self) -> Snapshot:
        return self._read(self._snapshot)

    def files(self, skill: Skill) -> dict[str, bytes]:
        if not skill.extras.get("files"):
            return {}
        return self._read(lambda transaction: read_files(transaction, [skill]))

    def save(self, copy: Copy) -> None:
        if not self._write(PUSH["save_copy"], **copy._asdict()):
            raise wrong_count("seeder_push_copies", written=0, expected=1)

    def forget_request(self, mark: str) -> None:
        self._write(PUSH["forget_request"], mark=mark)

    def forget_old_requests(self, marks: Iterable[str]) -> None:
        self._write(PUSH["forget_old_requests"], marks=array(marks))

    def save_agent(self, agent: str) -> None:
        self._write(PUSH["save_agent"], agent=agent)

    def check_lease(self) -> None:
        self._write(statement=None)

    def _snapshot(self, transaction: Transaction) -> Snapshot:
        # A boot may have renamed the tenant while this push waited for the lease.
        self.tenant = choose_tenant(transaction, self.tenant)
        entries = {entry.slug: entry for entry in catalogue(transaction, self.tenant)}
        skills = [entry.skill for entry in entries.values() if entry.skill]
        agents = []
        if _has_tables(transaction):
            agents = transaction.column(PUSH["agents"], tenant=self.tenant)
        return Snapshot(
            entries=entries,
            renames=_renames(entries),
            file_sizes=file_sizes(transaction, skills),
            copies=_copies(transaction, self.tenant),
            agents=agents,
        )

    def _take_lease(self, transaction: Transaction) -> None:
        if not self._lease.take(transaction):
            raise NotReadyError("another push to finish")

    def _keep_lease(self, done: threading.Event) -> None:
        while not done.wait(LEASE / 5):
            with suppress(SeederError):  # the next write meets it too, and reports it
                self.check_lease()

    def _read(self, work: Callable[[Transaction], T]) -> T:
        with self._one_thread:
            return self._database.read(work)

    def _write(self, statement: str | None, **values: Any) -> int:
        """Renew the lease, run `statement` in that transaction, and give its count."""

        def renew_and_run(transaction: Transaction) -> int | None:
            if not self._lease.renew(transaction):
                return None
            if statement is None:
                return 0
            return transaction.run(statement, tenant=self.tenant, **values).rowcount

        with self._one_thread:
            count = self._database.write_unlocked(renew_and_run)
        if count is None:
            raise NotReadyError(
                "this push stalled, and another took over; run it again"
            )
        return count


def _seeded(transaction: Transaction, tenant: str | None) -> str:
    if transaction.migrated and (chosen := choose_tenant(transaction, tenant)):
        return chosen
    raise SettingsError("nothing is seeded here yet; run 'seeder run' first")


def _has_tables(transaction: Transaction) -> bool:
    return "seeder_push_copies" in transaction.tables


def _copies(transaction: Transaction, tenant: str) -> list[Copy]:
    if not _has_tables(transaction):
        return []
    return transaction.objects(Copy, PUSH["copies"], tenant=tenant)


def _renames(entries: dict[str, Entry]) -> dict[str, str]:
    """A skill may have been renamed several times since it was pushed."""
    steps = {
        slug: entry.renamed_to for slug, entry in entries.items() if entry.renamed_to
    }
    renames = {}
    for old_slug, new_slug in steps.items():
        seen = {old_slug}
        while new_slug in steps and new_slug not in seen:
            seen.add(new_slug)
            new_slug = steps[new_slug]
        renames[old_slug] = new_slug
    return renames
