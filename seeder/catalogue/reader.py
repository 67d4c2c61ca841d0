"""Reading the served skills from the database, and noticing when they change."""

import os
import queue
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

from seeder.catalogue.listing import Listing
from seeder.catalogue.search import SearchIndex
from seeder.catalogue.skills import SKILL_MD, skill_md
from seeder.errors import (
    DamagedError,
    DatabaseError,
    NotFoundError,
    NotReadyError,
    SettingsError,
)
from seeder.package.model import Skill, digests_of
from seeder.postgres.connection import Database, OnWait
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Transaction
from seeder.postgres.url import address
from seeder.store.lookup import (
    CATALOGUE,
    choose_tenant,
    current_tenants,
    ids_of,
    require_agent,
)
from seeder.store.ownership import OWNERSHIP, PRESENT_TABLES, in_stored_format
from seeder.text import as_spelt_in, quoted

T = TypeVar("T")

SQL = Statements(__file__, "reader", OWNERSHIP)

CONNECTIONS = 4

# If row-level security hid rows of these tables, skills would be missing, or another
# tenant's skills would be served.
TABLES_READ = (
    "agents",
    "deployment_packages",
    "skills",
    "skill_tools",
    "plugin_grants",
    "seeder_tenants",
    "seeder_skills",
    "seeder_blobs",
)


class Pool:
    """A few `Database` objects that threads take turns to use.

    psycopg's own pool connects in a background thread and cannot tell a caller why
    connecting failed. A `Database` waits for a server that is starting, rereads a
    rotated password and names the cause of a failure.
    """

    def __init__(
        self, url: str | None, size: int, wait: float, on_wait: OnWait | None
    ) -> None:
        if size < 1:
            raise SettingsError("connections must be 1 or more")
        self._settings = (address(url), wait, on_wait)
        self._size = size
        self._wait = wait
        self._closed = False
        # By process id, because a forked worker must not use its parent's sockets.
        self._queues: dict[int, queue.LifoQueue[Database]] = {}

    def run(self, work: Callable[[Database], T]) -> T:
        """Return `work(database)`, once one of the databases is free."""
        if self._closed:
            raise SettingsError("the catalogue is closed")
        idle = self._idle()
        try:
            # Even with wait=0, give another thread's read a second to finish.
            timeout = min(max(self._wait, 1), threading.TIMEOUT_MAX)
            database = idle.get(timeout=timeout)
        except queue.Empty:
            raise NotReadyError(
                f"gave up after {self._wait:g} s of waiting for a free connection"
            ) from None
        try:
            if self._wait == 0:
                # The database will not retry, but an idle connection may have died.
                with suppress(NotReadyError):
                    return work(database)
            return work(database)
        finally:
            idle.put(database)
            if self._closed:
                self.close()

    def close(self) -> None:
        """Close the idle connections now, and the others when their work ends."""
        self._closed = True
        with suppress(queue.Empty):
            while True:
                self._idle().get_nowait().close()

    def _idle(self) -> queue.LifoQueue[Database]:
        if os.getpid() not in self._queues:
            idle: queue.LifoQueue[Database] = queue.LifoQueue()
            for _ in range(self._size):
                idle.put(Database(*self._settings))  # it connects on first use
            self._queues.setdefault(os.getpid(), idle)
        return self._queues[os.getpid()]


class Reader:
    """The skills of one tenant, or of one of its agents. Any thread may use it.

    The skills are kept in memory. Each call first asks the database whether they have
    changed, and reads again those that have.
    """

    def __init__(self, pool: Pool, tenant: str | None, agent: str | None) -> None:
        self.agent = agent
        self._pool = pool
        self._wanted_tenant = tenant
        self._schema = ""
        self._reloading = threading.Lock()
        self.last_listing = Listing("", {}, {}, {}, {}, SearchIndex(), {})
        try:
            self.last_listing = self.read(self._load)
        except BaseException:
            pool.close()
            raise

    @property
    def tenant(self) -> str:
        """The tenant's id at the last read. It follows a renamed tenant."""
        return self.last_listing.tenant

    def close(self) -> None:
        """Release the connections. Later calls raise `SettingsError`."""
        self._pool.close()

    def read(self, work: Callable[[Transaction], T]) -> T:
        """Return `work(transaction)`, run in a read-only transaction."""
        return self._pool.run(lambda database: database.read(work))

    def listing(self) -> Listing:
        """Return everything that is served now."""
        listing = self.last_listing
        if self._is_current(listing):
            return listing
        with self._reloading:
            # Another thread may have reloaded while this one waited for the lock.
            if self.last_listing is listing or not self._is_current(self.last_listing):
                self.last_listing = self.read(self._load)
            return self.last_listing

    def find(self, name: str) -> Skill:
        """Return the skill with this slug or title, or raise `NotFoundError`."""
        listing = self.last_listing
        if name in listing.skills and self._is_current(listing, name):
            return listing.skills[name]
        return self.listing().find(name)

    def file(self, skill: Skill, path: str) -> bytes:
        """Return the skill's SKILL.md, or one of its bundled files."""
        if path == SKILL_MD:
            return skill_md(skill)
        digests = digests_of(skill)
        digest = digests.get(as_spelt_in(digests, path))
        if digest is None:
            raise NotFoundError(
                f"The skill {quoted(skill.slug)} has no file {quoted(path)}. "
                "Call skill_get without a file to see its paths."
            )
        content = self.blobs([digest]).get(digest)
        if content is None:
            raise DamagedError(skill.slug)
        return content

    def blobs(self, digests: Collection[str]) -> dict[str, bytes]:
        """Return the content of bundled files, by SHA-256."""
        rows = self._query(CATALOGUE["blobs"], digests=array(digests))
        return {row["sha256"]: row["content"] for row in rows}

    def _is_current(self, listing: Listing, slug: str | None = None) -> bool:
        """Return whether the listing, or only one of its skills, is unchanged."""
        if not listing.watch:
            return False
        known = listing.versions[slug] if slug else sum(listing.versions.values())
        try:
            if slug in listing.writers:
                rows = self._query(SQL["writers_of_one"], slug=slug)
                return rows == [{"writers": listing.writers[slug]}]
            rows = self._query(statement("version"), **listing.watch | {"slug": slug})
        except DatabaseError:
            return False  # the reload then fails too, and says which privilege to grant
        return rows == [{"version": known}]

    def _query(self, select: str, **values: Any) -> list[dict[str, Any]]:
        query = SQL["use_schema"] + select
        return self._pool.run(
            lambda database: database.query(query, schema=self._schema, **values)
        )

    def _load(self, transaction: Transaction) -> Listing:
        """Return the present listing. It takes unchanged skills from the last one."""
        transaction.require_every_row(TABLES_READ)
        if self.agent is not None and not self._schema:  # only at the first load
            require_agent(transaction, self.agent)
        tenant = choose_tenant(transaction, self._wanted_tenant, self.agent)
        self._schema = transaction.schema
        watch: dict[str, Any] = {}
        disabled, versions, writers = {}, {}, {}
        if tenant in current_tenants(transaction):
            self._wanted_tenant = tenant  # stay with it if a second tenant is seeded
            rows = transaction.run(SQL["disabled"], tenant=tenant, agent=self.agent)
            disabled = dict(rows.fetchall())
        if transaction.has_format_4:
            watch = {
                "tenant": tenant,
                "tenants": ids_of(transaction, tenant),
                "slug": None,
            }
            (watch["is_alone"],) = transaction.column(statement("is_alone"), **watch)
            versions = dict(transaction.run(statement("versions"), **watch).fetchall())
        last = self.last_listing
        unchanged = last.unchanged_skills(versions)
        changed = list(versions.keys() - unchanged.keys()) if versions else None
        found = read_skills(transaction, tenant, self.agent, changed)
        if watch:
            writers = {
                slug: last.writers[slug] for slug in last.writers.keys() & unchanged
            }
            rows = transaction.run(
                SQL["writers_of_seeded"], tenant=tenant, slugs=array(found)
            )
            writers.update(rows.fetchall())
        skills = dict(sorted((unchanged | found).items()))
        return Listing(tenant, skills, disabled, watch, versions, last.index, writers)


def read_skills(
    transaction: Transaction,
    tenant: str,
    agent: str | None,
    slugs: list[str] | None = None,
) -> dict[str, Skill]:
    """Read a tenant's skills: all, or those granted to `agent`, or those in `slugs`."""
    query = in_stored_format(transaction, SQL["skills"])
    ids = {"tenant": tenant, "tenants": ids_of(transaction, tenant)}
    skills = transaction.objects(Skill, query, agent=agent, slugs=slugs, **ids)
    return {skill.slug: skill for skill in skills}


def statement(name: str) -> str:
    """Return a statement of reader.sql that is for tables of the present format."""
    return SQL[name].format_map(PRESENT_TABLES)
