"""Reading the served skills from the database, and noticing when they change."""

import os
import queue
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

from seeder.catalogue.errors import DamagedError, NotFoundError
from seeder.catalogue.listing import Listing
from seeder.catalogue.search import SearchIndex
from seeder.catalogue.skills import SKILL_MD, ServedSkill, skill_md
from seeder.errors import DatabaseError, NotReadyError, SettingsError
from seeder.package.model import digests_of
from seeder.postgres.connection import Database, OnWait
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Transaction
from seeder.postgres.url import address
from seeder.store.lookup import (
    CATALOGUE,
    choose_tenant,
    current_tenants,
    require_agent,
)
from seeder.store.ownership import tenant_skills
from seeder.text import quoted

T = TypeVar("T")

SQL = Statements(__file__, "reader")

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
        self._listing = Listing("", {}, {}, None, SearchIndex())
        try:
            self._listing = self.read(self._first_load)
        except BaseException:
            pool.close()
            raise

    @property
    def tenant(self) -> str:
        """The tenant's id at the last read. It follows a renamed tenant."""
        return self._listing.tenant

    def close(self) -> None:
        """Release the connections. Later calls raise `SettingsError`."""
        self._pool.close()

    def read(self, work: Callable[[Transaction], T]) -> T:
        """Return `work(transaction)`, run in a read-only transaction."""
        return self._pool.run(lambda database: database.read(work))

    def listing(self) -> Listing:
        """Return everything that is served now."""
        listing = self._listing
        if self._is_current(listing):
            return listing
        with self._reloading:
            # Another thread may have reloaded while this one waited for the lock.
            if self._listing is listing or not self._is_current(self._listing):
                self._listing = self.read(self._load)
            return self._listing

    def find(self, name: str) -> ServedSkill:
        """Return the skill with this slug or title, or raise `NotFoundError`."""
        listing = self._listing
        if name in listing.skills and self._is_current(listing, name):
            return listing.skills[name]
        return self.listing().find(name)

    def file(self, skill: ServedSkill, path: str) -> bytes:
        """Return the skill's SKILL.md, or one of its bundled files."""
        if path == SKILL_MD:
            return skill_md(skill)
        digest = digests_of(skill).get(path)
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
        if listing.versions is None:
            return False
        slugs = None if slug is None else [slug]
        known = (
            sum(listing.versions.values()) if slug is None else listing.versions[slug]
        )
        try:
            rows = self._query(
                statement("version"),
                tenant=listing.tenant,
                agent=self.agent,
                slugs=slugs,
            )
        except DatabaseError:
            return False  # the reload then fails too, and says which privilege to grant
        return rows == [{"version": known}]

    def _query(self, select: str, **values: Any) -> list[dict[str, Any]]:
        query = SQL["use_schema"] + select
        return self._pool.run(
            lambda database: database.query(query, schema=self._schema, **values)
        )

    def _first_load(self, transaction: Transaction) -> Listing:
        if self.agent is not None:
            transaction.require_every_row(["agents"])
            require_agent(transaction, self.agent)
        return self._load(transaction)

    def _load(self, transaction: Transaction) -> Listing:
        """Return the present listing. It takes unchanged skills from the last one."""
        transaction.require_every_row(TABLES_READ)
        tenant = choose_tenant(transaction, self._wanted_tenant, self.agent)
        self._schema = transaction.schema
        index = self._listing.index
        if tenant not in current_tenants(transaction):
            skills = read_skills(transaction, tenant, self.agent)
            return Listing(tenant, skills, {}, None, index)

        self._wanted_tenant = tenant  # stay with it if a second tenant is seeded
        values = {"tenant": tenant, "agent": self.agent, "slugs": None}
        disabled = dict(transaction.run(SQL["disabled"], **values).fetchall())
        if not transaction.has_format_4:  # Until then, every call reads the skills.
            skills = read_skills(transaction, tenant, self.agent)
            return Listing(tenant, skills, disabled, None, index)
        versions = dict(transaction.run(statement("versions"), **values).fetchall())
        unchanged = self._listing.unchanged_skills(versions)
        changed = list(versions.keys() - unchanged.keys()) if unchanged else None
        skills = unchanged | read_skills(transaction, tenant, self.agent, changed)
        return Listing(tenant, dict(sorted(skills.items())), disabled, versions, index)


def read_skills(
    transaction: Transaction,
    tenant: str,
    agent: str | None,
    slugs: list[str] | None = None,
) -> dict[str, ServedSkill]:
    """Read a tenant's skills: all, or those granted to `agent`, or those in `slugs`."""
    query = statement("skills", transaction)
    skills = transaction.objects(
        ServedSkill, query, tenant=tenant, agent=agent, slugs=slugs
    )
    return {skill.slug: skill for skill in sorted(skills)}


def statement(name: str, transaction: Transaction | None = None) -> str:
    """Return a statement of reader.sql, with the subqueries that it names.

    Without a transaction, it is for tables of the present format.
    """
    served = SQL["served"].format(tenant_skills=tenant_skills(transaction))
    row_hashes = SQL["row_hashes"].format(served=served)
    return SQL[name].format(served=served, row_hashes=row_hashes)
