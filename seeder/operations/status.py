"""`seeder status`: how each tenant stands, and whether its package is in effect."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Any

from seeder.boot import check_release
from seeder.errors import DatabaseError, SeederError
from seeder.merge import Merged
from seeder.operations.history import SQL, attribution, runs_of
from seeder.planning.items import Key
from seeder.planning.notices import describe_conflicts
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
Progress = Callable[[Sequence[str]], Iterable[str]]

_LAST_RUNS = 10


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
    notices: Sequence[Notice] = field(default=(), repr=False)  # those of another run
    # By item and field.
    conflicts: Mapping[Key, Mapping[str, Merged]] = field(
        default_factory=dict, repr=False
    )

    @property
    def healthy(self) -> bool:
        return not self.problems


@dataclass(frozen=True)
class Details:
    """What else is reported if only one tenant is asked about."""

    runs: Sequence[Run]
    skills: Sequence[ListedSkill]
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
    progress: Progress = iter,
) -> Status:
    """Return how every tenant stands, or only the one that is named.

    With `release`, a tenant that has not reached that release has a problem. `schemas`
    is a pattern such as "tenant_*". With it, every schema that matches and has the
    seeder's tables is read, as `progress` yields them from their list.
    """
    check_release(release)

    def read(transaction: Transaction) -> Status:
        count = len(current_tenants(transaction))
        is_overview = (count > 1 and tenant is None) or (count and schemas is not None)
        if is_overview:
            chosen = None if tenant is None else choose_tenant(transaction, tenant)
            rows = transaction.dicts(SQL["tenants"], tenant=chosen)
            return Status(
                tuple(_tenant_status(transaction, row, release) for row in rows)
            )
        return _in_detail(transaction, choose_tenant(transaction, tenant), release)

    with Database(database_url, wait, on_wait) as database:
        if schemas is None:
            return database.read(read)
        return _of_schemas(database, schemas, read, progress)


def _of_schemas(
    database: Database,
    pattern: str,
    read: Callable[[Transaction], Status],
    progress: Progress,
) -> Status:
    """Read each schema in a transaction of its own, so that none can hide another."""
    rows = database.query(SESSION["seeded_schemas"])
    schemas = [row["name"] for row in rows if fnmatchcase(row["name"], pattern)]
    if not schemas:
        problem = f"no schema that matches {quoted(pattern)} has the seeder's tables"
        return Status((TenantStatus(None, (problem,), schema=pattern),))
    tenants: list[TenantStatus] = []
    for schema in progress(schemas):
        database.use_schema(schema)
        try:
            found = database.read(read).tenants
        except SeederError as error:
            database.query("SELECT")  # This gives up if the whole database has gone.
            found = (TenantStatus(None, (f"it cannot be read: {error}",)),)
        tenants += [replace(each, schema=schema) for each in found]
    return Status(tuple(tenants))


def _in_detail(transaction: Transaction, tenant: str, release: int | None) -> Status:
    snapshot = read_tenant(transaction, tenant)
    skills = listed_skills(snapshot)
    unclaimed = unclaimed_slugs(transaction, tenant)
    if not snapshot.state.last_seeded.checksum:
        problem = "nothing is seeded yet" + other_schemas_advice(transaction)
        found = TenantStatus(tenant or None, (problem,))
        return Status((found,), Details([], skills, unclaimed))
    (row,) = transaction.dicts(SQL["tenants"], tenant=tenant)
    row["skills"] = sum(each.skill is not None for each in skills)
    found = _tenant_status(transaction, row, release, snapshot)
    runs = list(map(_describe, runs_of(transaction, tenant, _LAST_RUNS)))
    return Status((found,), Details(runs, skills, unclaimed))


def _tenant_status(
    transaction: Transaction,
    row: Mapping[str, Any],
    wanted_release: int | None,
    snapshot: Snapshot | None = None,
) -> TenantStatus:
    """If the rows are as the last run left them, that run's notices still hold."""
    transaction.require_known_format()
    has_fingerprint = transaction.has_format_4 and row["fingerprint"] is not None
    has_moved = not (has_fingerprint and is_as_left(transaction, row))
    notices: Sequence[Notice] = [Notice(*each) for each in row["notices"]]
    conflicts: Mapping[Key, Mapping[str, Merged]] = {}
    problems: list[str] = []
    if snapshot or has_moved or any(each.what == "conflict" for each in notices):
        snapshot = snapshot or read_tenant(transaction, row["tenant"])
        notices, conflicts, problems = _check(snapshot)
    skipped = [each for each in notices if each.what == "skipped"]
    problems[:0] = [f"skill {each.id} is skipped: {each.reason}" for each in skipped]

    release = None if row.get("release") is None else int(row["release"])
    if wanted_release is not None and (release is None or release < wanted_release):
        has = "no release" if release is None else f"release {release}"
        problems[:0] = [f"it has not reached release {wanted_release}, but has {has}"]
    return TenantStatus(
        tenant=row["tenant"],
        problems=tuple(problems),
        checksum=row["checksum"],
        release=release,
        skills=row["skills"],
        moved=has_moved,
        at=row["at"],
        run=attribution(row["run"] or {}),
        notices=notices,
        conflicts=conflicts,
    )


def _check(
    snapshot: Snapshot,
) -> tuple[Sequence[Notice], Mapping[Key, Mapping[str, Merged]], list[str]]:
    """Return the notices, conflicts and problems of another run of the last package."""
    try:
        planned = snapshot.plan(Options())
    except DatabaseError as refusal:
        return (), {}, [f"a run would be refused: {refusal}"]
    plan = planned.plan
    keys = [Key(each.kind, each.id) for each in plan.conflicts]
    problems = [
        f"{key.kind} {key.id} is in conflict: {describe_conflicts(planned.items[key])}"
        for key in keys
    ]
    problems += [
        f"a run would {each.action} the {each.kind} {each.id}" for each in plan.changes
    ]
    return plan.notices, {key: plan.passages[key] for key in keys}, problems


def _describe(run: Run) -> Run:
    columns = {name: run[name] for name in ("at", "outcome", "checksum", "counts")}
    return columns | attribution(run)
