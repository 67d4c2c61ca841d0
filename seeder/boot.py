"""A run, from start to end.

1. Read the package's files, and compute their checksum.
2. Ask the database whether that package and its rows are as the last run left them. If
   they are, the run is over.
3. Otherwise parse and check the package, plan the changes, and write them in one
   transaction.

Most boots end at step 2, and imports take most of their time. The modules for step 3
are therefore imported only when it is reached.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from seeder.errors import DatabaseError, SettingsError
from seeder.package.source import Source, StrPath, read_source
from seeder.planning.plan import Plan, superseded
from seeder.postgres.connection import Database, OnWait
from seeder.postgres.faults import TooOldError
from seeder.postgres.transaction import Mode, Transaction
from seeder.store.watch import find_shortcut, note_release

if TYPE_CHECKING:
    from seeder.package.model import Package

OnTenant = Callable[[str], object]


def seed(
    package: StrPath,
    database_url: str | None = None,
    *,
    tenant: str | None = None,
    skills_only: bool = False,
    force: bool = False,
    allow_missing: bool = False,
    create_tables: bool = False,
    release: int | None = None,
    revision: str | None = None,
    wait: float = 60,
    on_wait: OnWait | None = None,
    on_tenant: OnTenant | None = None,
) -> Plan:
    """Make the database match the package in the folder `package`, all or nothing.

    The keywords are the options of `seeder run`. `on_wait` is called with each reason
    for waiting, and `on_tenant` with the tenant's id once that is known. Returns the
    plan that was carried out.
    """
    check_release(release)
    source = read_source(package, tenant, skills_only)
    loaded = cache(lambda: _load(source, on_tenant, for_run=True))
    if source.report.errors:
        loaded()  # This raises the errors, before the database is asked anything.

    def write(transaction: Transaction) -> Plan:
        from seeder.planning.planner import Options
        from seeder.store.apply import apply_run

        options = Options(force, allow_missing, release)
        return apply_run(transaction, loaded(), options, revision)

    def attempt() -> Plan:
        if not force and (
            done := _take_shortcut(database, source, release, allow_missing)
        ):
            if on_tenant:
                on_tenant(done.tenant)
            return done
        loaded()  # Parse first, as a write holds a lock that other seeders wait for.
        return database.attempt(Mode.WRITE, write)

    with Database(database_url, wait, on_wait, create_tables) as database:
        try:
            # A bad package is refused at once, and not after a wait for the database.
            return database.retry(attempt, before_waiting=loaded)
        except TooOldError as error:
            return superseded(loaded().tenant, source.checksum, str(error))


def plan(
    package: StrPath,
    database_url: str | None = None,
    *,
    tenant: str | None = None,
    skills_only: bool = False,
    force: bool = False,
    allow_missing: bool = False,
    release: int | None = None,
    against: StrPath | None = None,
    wait: float = 5,
    on_wait: OnWait | None = None,
    on_tenant: OnTenant | None = None,
) -> Plan:
    """Return the plan that `seed` would carry out, and write nothing.

    With `against`, the folder of an older package, no database is used. The plan is
    then for a database that holds that package.
    """
    from seeder.package.merging.hidden import hidden_changes
    from seeder.planning.contents import contents_of
    from seeder.planning.planner import Options, plan_against
    from seeder.store.apply import plan_run

    check_release(release)
    new = _load(read_source(package, tenant, skills_only), on_tenant)
    options = Options(force, allow_missing, release)
    if against is None:
        with Database(database_url, wait, on_wait) as database:
            try:
                return database.read(lambda each: plan_run(each, new, options))
            except TooOldError as error:
                return superseded(new.tenant, new.checksum, str(error))
    old = _load(read_source(against, tenant, skills_only))
    planned = plan_against(contents_of(new), contents_of(old), options)
    hidden = hidden_changes(old.merged, new.merged)
    return replace(planned, warnings=(*planned.warnings, *hidden))


def _take_shortcut(
    database: Database, source: Source, release: int | None, allow_missing: bool
) -> Plan | None:
    """Return the result if the run is unchanged or superseded, or else None.

    If only the release has risen, the new one is stored.
    """
    shortcut = None
    # If the database refuses this, it refuses the long way too, with a fuller message.
    with suppress(DatabaseError), database.transaction(Mode.READ) as transaction:
        shortcut = find_shortcut(transaction, source.checksum, release)
    if shortcut is None:
        return None
    done, is_new_release = shortcut
    if allow_missing and any(notice.what == "kept" for notice in done.notices):
        return None  # It may have been kept for a missing file.
    if not is_new_release:
        return done
    with database.transaction(Mode.WRITE) as transaction:
        return done if note_release(transaction, done, release) else None


def _load(
    source: Source, on_tenant: OnTenant | None = None, for_run: bool = False
) -> "Package":
    from seeder.package.load import load

    package = load(source, for_run=for_run)
    if on_tenant:
        on_tenant(package.tenant)
    return package


def check_release(release: object) -> None:
    if release is not None and (type(release) is not int or release < 0):
        raise SettingsError("the release must be a whole number, 0 or more")
