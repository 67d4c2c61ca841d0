"""`seeder status`: how each tenant stands, and whether its package is in effect."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Any

from seeder.boot import check_release
from seeder.errors import DatabaseError, SeederError
from seeder.merge import Merged
from seeder.operations.history import SQL, attribution
from seeder.planning.edits import conflicts_of
from seeder.planning.items import Key
from seeder.planning.plan import Notice
from seeder.planning.planner import Options
from seeder.postgres.connection import Database, OnWait, other_schemas_advice
from seeder.postgres.transaction import SESSION, Transaction
from seeder.store.catalogue import ListedSkill, listed_skills
from seeder.store.lookup import choose_tenant, current_tenants, unclaimed_slugs
from seeder.store.reading import Snapshot, read_tenant
from seeder.store.watch import is_as_left
from seeder.text import quoted

Run = Mapping[str, Any]  # when a run was, what it did, and who made it
OnProgress = Callable[[int, int], object]  # gets the schemas that are done, and all


@dataclass(frozen=True)
class TenantStatus:
    """How one tenant stands. It is healthy if it has no problems."""

    tenant: str | None  # None if nothing is seeded, or the schema cannot be read
    problems: tuple[str, ...]
    checksum: str | None = None
    release: int | None = None  # the highest that it has reached
    skills: int = 0
    moved: bool = False  # its rows have changed since its last run
    at: datetime | None = None  # the time of the last run that wrote
    run: Run = field(default_factory=lambda: attribution({}))  # who made that run
    schema: str | None = None  # given only if several schemas were asked for

    @property
    def healthy(self) -> bool:
        return not self.problems


@dataclass(frozen=True)
class Details:
    """What else is reported if only one tenant is asked about."""

    runs: Sequence[Run]
    skills: Sequence[ListedSkill]
    notices: Sequence[Notice]
    conflicts: Mapping[Key, Mapping[str, Merged]]  # by item and field
    unclaimed: Sequence[str]


@dataclass(frozen=True)
class Status:
    """How the tenants that were asked for stand."""

    tenants: tuple[TenantStatus, ...]
    details: Details | None = field(default=None, repr=False)

    @property
    def healthy(self) -> bool:
        return all(tenant.healthy for tenant in self.tenants)


def status(
    database_url: str | None = None,
    *,
    tenant: str | None = None,
    release: int | None = None,
    schemas: str | None = None,
    wait: float = 5,
    on_wait: OnWait | None = None,
    on_progress: OnProgress = lambda done, total: None,
) -> Status:
    """Return how every tenant stands, or only the one that is named.

    With `release`, a tenant that has not reached that release has a problem. `schemas`
    is a pattern such as "tenant_*". With it, every schema that matches and has the
    seeder's tables is read, and `on_progress` is called after each.
    """
    check_release(release)

    def read(transaction: Transaction) -> Status:
        count = len(current_tenants(transaction))
        is_overview = (count > 1 and tenant is None) or (count and schemas is not None)
        if is_overview:
            chosen = None if tenant is None else choose_tenant(transaction, tenant)
            rows = transaction.dicts(SQL["tenants"], tenant=chosen)
            return Status(tuple(_overview(transaction, row, release) for row in rows))
        return _in_detail(transaction, choose_tenant(transaction, tenant), release)

    with Database(database_url, wait, on_wait) as database:
        if schemas is None:
            return database.read(read)
        return _of_schemas(database, schemas, read, on_progress)


def _of_schemas(
    database: Database,
    pattern: str,
    read: Callable[[Transaction], Status],
    on_progress: OnProgress,
) -> Status:
    """Read each schema in a transaction of its own, so that none can hide another."""
    rows = database.query(SESSION["seeded_schemas"])
    schemas = [row["name"] for row in rows if fnmatchcase(row["name"], pattern)]
    if not schemas:
        problem = f"no schema that matches {quoted(pattern)} has the seeder's tables"
        return Status((TenantStatus(None, (problem,), schema=pattern),))
    tenants: list[TenantStatus] = []
    for done, schema in enumerate(schemas, start=1):
        database.use_schema(schema)
        try:
            found = database.read(read).tenants
        except SeederError as error:
            database.query("SELECT")  # This gives up if the whole database has gone.
            found = (TenantStatus(None, (f"it cannot be read: {error}",)),)
        tenants += [replace(each, schema=schema) for each in found]
        on_progress(done, len(schemas))
    return Status(tuple(tenants))


def _overview(
    transaction: Transaction, row: Mapping[str, Any], release: int | None
) -> TenantStatus:
    """If the rows are as the last run left them, that run's notices still hold."""
    has_moved = not _is_as_left(transaction, row)
    problems = _held_back([Notice(*each) for each in row["notices"]])
    if has_moved:
        _, problems = _check(read_tenant(transaction, row["tenant"]))
    return _tenant_status(row, row["skills"], has_moved, problems, release)


def _in_detail(transaction: Transaction, tenant: str, release: int | None) -> Status:
    snapshot = read_tenant(transaction, tenant)
    skills = listed_skills(snapshot)
    notices: Sequence[Notice] = ()
    runs = []
    problem = "nothing is seeded yet" + other_schemas_advice(transaction)
    found = TenantStatus(tenant or None, (problem,))
    if snapshot.state.last_seeded.checksum:
        notices, problems = _check(snapshot)
        (row,) = transaction.dicts(SQL["tenants"], tenant=tenant)
        count = sum(each.skill is not None for each in skills)
        has_moved = not _is_as_left(transaction, row)
        found = _tenant_status(row, count, has_moved, problems, release)
        runs = list(map(_describe, transaction.dicts(SQL["runs"], tenant=tenant)))
    conflicts = {
        Key(kind, id): conflicts_of(snapshot.items[Key(kind, id)])
        for kind, id, what, _ in notices
        if what == "conflict"
    }
    unclaimed = unclaimed_slugs(transaction, tenant)
    return Status((found,), Details(runs, skills, notices, conflicts, unclaimed))


def _tenant_status(
    row: Mapping[str, Any],
    skills: int,
    has_moved: bool,
    problems: list[str],
    wanted_release: int | None,
) -> TenantStatus:
    release = None if row.get("release") is None else int(row["release"])
    if wanted_release is not None and (release is None or release < wanted_release):
        has = "no release" if release is None else f"release {release}"
        problems.insert(
            0, f"it has not reached release {wanted_release}, but has {has}"
        )
    return TenantStatus(
        tenant=row["tenant"],
        problems=tuple(problems),
        checksum=row["checksum"],
        release=release,
        skills=skills,
        moved=has_moved,
        at=row["at"],
        run=attribution(row["run"] or {}),
    )


def _is_as_left(transaction: Transaction, tenant: Mapping[str, Any]) -> bool:
    transaction.require_known_format()
    has_fingerprint = transaction.has_format_4 and tenant["fingerprint"] is not None
    return has_fingerprint and is_as_left(transaction, tenant)


def _check(snapshot: Snapshot) -> tuple[Sequence[Notice], list[str]]:
    """Return the notices of another run of the last package, and the problems."""
    try:
        plan = snapshot.plan(Options()).plan
    except DatabaseError as refusal:
        return (), [f"a run would be refused: {refusal}"]
    repairs = [
        f"a run would {each.action} the {each.kind} {each.id}" for each in plan.changes
    ]
    return plan.notices, _held_back(plan.notices) + repairs


def _held_back(notices: Sequence[Notice]) -> list[str]:
    states = {"skipped": "is skipped", "conflict": "is in conflict"}
    return [
        f"{kind} {id} {states[what]}: {reason}"
        for kind, id, what, reason in notices
        if what in states
    ]


def _describe(run: Run) -> Run:
    columns = {name: run[name] for name in ("at", "outcome", "checksum", "counts")}
    return columns | attribution(run)
