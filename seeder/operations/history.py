"""Reads the history of skills, agents and channels, and dates each change.

The seeder knows when it made a change itself. One that was made in the application it
sees only at a later run. That is dated by its row if possible, and otherwise is known
only to lie between two times.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from seeder.errors import SettingsError
from seeder.planning.items import DETAILS, Item, Key, Values
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import ListedSkill, listed_skill
from seeder.store.encoding import history_name
from seeder.store.reading import Snapshot, read_tenant
from seeder.text import counted, did_you_mean, listed, quoted, when

SQL = Statements(__file__, "operations")

# A run only notices these. The seeder cannot know who made them.
_BY_THE_APPLICATION = ("edited", "adopted", "deleted", "granted", "revoked")
# The status in which an entry leaves a skill. Any other entry does not change it.
_STATUS_AFTER = {
    **dict.fromkeys(("created", "restored", "updated", "merged"), "live"),
    "deleted": "missing",
    "disabled": "disabled",
    "retired": "retired",
}
_ROUNDING = 0.001  # seconds, of the times in the application's tables


class Event(NamedTuple):
    """One change to an item."""

    key: Key
    version: int
    reason: str
    at: datetime  # when it was made or, unless it is dated, when it was first seen
    after: datetime | None = None  # when the item was last seen without this change
    is_dated: bool = True
    is_stored: bool = True  # False until a run has seen it
    status: str | None = None  # of a skill afterwards, if that is known
    values: Values | None = None  # the item's fields
    former_slug: str | None = None
    given: Sequence[str] = ()  # the agents that got the skill
    taken: Sequence[str] = ()  # the agents that lost it
    granted_by: str | None = None
    made_at: str | None = None  # as its row says, in seconds since 1970
    grants: list[Values] | None = None  # the whole rows of grants that were removed
    dependents: Mapping[str, list[Values]] | None = None  # the rows that went, by table
    checksum: str | None = None
    run: Mapping[str, Any] | None = None  # who made it

    @property
    def is_by_the_application(self) -> bool:
        return self.reason in _BY_THE_APPLICATION

    @property
    def is_about_grants(self) -> bool:
        return self.reason in ("given", "withdrawn", "granted", "revoked")

    @property
    def source(self) -> str:
        if self.is_by_the_application:
            return "the application"
        return f"package {self.checksum[:12]}" if self.checksum else "the command line"

    @property
    def what(self) -> str:
        """For example, "restored, granted to clerk"."""
        parts = [] if self.is_about_grants else [self.reason]
        if self.former_slug:
            parts = [f"renamed from {self.former_slug}"]
        if self.given:
            parts.append(f"granted to {listed(self.given, 3)}")
        if self.taken:
            verb = "revoked" if self.is_by_the_application else "withdrawn"
            parts.append(f"{verb} from {listed(self.taken, 3)}")
        elif self.grants:
            parts.append(f"with {counted(len(self.grants), 'grant')}")
        for table, rows in (self.dependents or {}).items():
            parts.append(f"with {counted(len(rows), 'row')} of {table}")
        return ", ".join(parts)


class History(NamedTuple):
    """All that has happened to an item, oldest first."""

    item: Item
    events: list[Event]
    skill: ListedSkill | None  # how it stands now, if it is a skill

    def values_of(self, version: int) -> Values:
        """Return one version of a skill. Raises `SettingsError` if it is unknown."""
        if version == self.item.version and self.skill and self.skill.skill:
            return self.item.last
        if values := last_values(
            [each for each in self.events if each.version == version]
        ):
            return values
        slug, latest = quoted(self.item.id), self.item.version
        if 0 < version <= latest:
            raise SettingsError(f"version {version} of {slug} was erased")
        raise SettingsError(f"{slug} has no version {version}; its latest is {latest}")


def last_values(events: Sequence[Event]) -> Values:
    """A copy that a restore left under a former slug was never the skill's text."""
    versions = (each.values for each in reversed(events) if each.reason != "copy")
    return next(filter(None, versions), {})


def find_item(snapshot: Snapshot, key: Key) -> Item:
    """Return a tracked item. Raises `SettingsError` if the tenant has no such item."""
    if key.kind == "skill" and (new_slug := snapshot.state.aliases.get(key.id)):
        raise SettingsError(f"{quoted(key.id)} was renamed to {quoted(new_slug)}")
    if key not in snapshot.items:
        ids = [id for kind, id in snapshot.items if kind == key.kind]
        hint = did_you_mean(key.id, ids)
        raise SettingsError(f"no {key.kind} {quoted(key.id)} was seeded here{hint}")
    return snapshot.items[key]


def history(transaction: Transaction, tenant: str, key: Key) -> History:
    """Return an item's history, including what no run has seen yet."""
    snapshot = read_tenant(transaction, tenant, [key.id] if key.kind == "skill" else [])
    item = find_item(snapshot, key)
    skill = listed_skill(item, snapshot.tables) if key.kind == "skill" else None
    return History(item, read_events(transaction, snapshot, [key])[key], skill)


def changes(
    transaction: Transaction, tenant: str, since: datetime | None
) -> tuple[list[Event], list[str]]:
    """Return a tenant's changes, newest first, and what is unknown about that time."""
    snapshot = read_tenant(transaction, tenant)
    if not snapshot.state.last_seeded.checksum:
        return [], []
    by_item = read_events(transaction, snapshot, snapshot.items, since, with_text=False)
    events = [
        event
        for key in sorted(by_item, reverse=True)
        for event in by_item[key]
        if since is None or event.at >= since
    ]
    _, unknown = limits_of_history(transaction, tenant, since)
    return sorted(events, key=lambda event: event.at)[::-1], unknown


def read_events(
    transaction: Transaction,
    snapshot: Snapshot,
    keys: Collection[Key],
    since: datetime | None = None,
    until: datetime | None = None,
    with_text: bool = True,
) -> dict[Key, list[Event]]:
    """Return the events of each of these items, oldest first.

    `since` and `until` save time. They leave out only events that tell nothing about
    how an item stood between these two times.
    """
    tenant, now = snapshot.state.tenant, transaction.started_at
    runs = runs_of(transaction, tenant)
    authors = {run["at"]: attribution(run) for run in runs}
    # These runs recorded all that had changed in the application. Version 0.1 did not.
    checks = sorted(
        run["at"]
        for run in runs
        if run["outcome"] in ("seeded", "repaired")
        if not run["seeder_version"].startswith("0.1.")
    )
    limits = {"since": since, "until": until, "with_text": with_text}
    by_name = {history_name(key): key for key in keys}
    events: dict[Key, list[Event]] = {key: [] for key in keys}
    for row in transaction.dicts(
        SQL["history"], tenant=tenant, names=array(by_name), **limits
    ):
        key = by_name[row.pop("name")]
        events[key].append(_stored(key, row, authors))

    for key, found in events.items():
        for entry in snapshot.drafts[key].versions:
            details = {name: getattr(entry, name) for name in ("values", *DETAILS)}
            found.append(
                Event(key, entry.number, entry.reason, now, is_stored=False, **details)
            )
        if key.kind == "skill":
            found = _with_statuses(found, None if snapshot.tables.our_row(key) else now)
        events[key] = sorted(_dated(found, checks), key=lambda event: event.at)
    return events


def _stored(key: Key, row: dict[str, Any], authors: Mapping[datetime, Any]) -> Event:
    """The column `fields` has the details, and an agent's or channel's values."""
    fields = row.pop("fields") or {}
    details = {name: fields.pop(name) for name in DETAILS if name in fields}
    values = row.pop("text") or fields or None
    run = None if row["reason"] in _BY_THE_APPLICATION else authors.get(row["at"])
    return Event(key, values=values, run=run, **row, **details)


def _with_statuses(events: list[Event], missing_at: datetime | None) -> list[Event]:
    """Give a skill's events its status, and add the deletions that have no entry.

    Before format 5 none had. One shows only in that a live skill is later found without
    a row: by a run, or now, at the time `missing_at`.
    """
    result: list[Event] = []
    status = None
    for event in events:
        is_removal = event.reason in ("disabled", "retired")
        had_no_row = event.reason == "restored" or (is_removal and not event.values)
        if status == "live" and had_no_row:
            result.append(_deletion(result[-1], event.at, is_stored=True))
        status = event.status or _STATUS_AFTER.get(event.reason, status)
        status = status or ("live" if event.values else None)
        result.append(event._replace(status=status))
    if status == "live" and missing_at:
        result.append(_deletion(result[-1], missing_at, is_stored=False))
    return result


def _deletion(last: Event, seen: datetime, is_stored: bool) -> Event:
    return Event(
        last.key,
        last.version,
        "deleted",
        seen,
        after=last.at,
        is_dated=False,
        is_stored=is_stored,
        status="missing",
    )


def _dated(events: list[Event], checks: list[datetime]) -> Iterator[Event]:
    """Say between which times each change in the application was, and when if known."""
    times = [event.at for event in events]
    for event in events:
        previous = _last_before(times, event.at)
        if previous and event.is_by_the_application and not event.after:
            made_at = float(event.made_at or 0)
            is_dated = (
                previous.timestamp() + _ROUNDING < made_at <= event.at.timestamp()
            )
            event = event._replace(
                at=datetime.fromtimestamp(made_at, UTC) if is_dated else event.at,
                after=max(previous, _last_before(checks, event.at) or previous),
                is_dated=is_dated,
            )
        yield event


def _last_before(times: list[datetime], limit: datetime) -> datetime | None:
    index = bisect_left(times, limit)
    return times[index - 1] if index else None


def runs_of(
    transaction: Transaction, tenant: str, limit: int | None = None
) -> list[dict[str, Any]]:
    """Return the tenant's rows of `seeder_runs`, newest first."""
    return transaction.dicts(SQL["runs"], tenant=tenant, limit=limit)


def limits_of_history(
    transaction: Transaction, tenant: str, time: datetime | None
) -> tuple[datetime, list[str]]:
    """Return the time of the first seed, and what was not yet recorded at `time`."""
    start, upgrade = transaction.run(SQL["limits"], tenant=tenant).fetchall()[0]
    grants = f"the grants before {when(upgrade)}, which older seeders did not record"
    return start, [grants] if max(start, time or start) < upgrade else []


def attribution(run: Mapping[str, Any]) -> dict[str, Any]:
    """Return who made a run, from its row in `seeder_runs`."""
    release = run.get("release")
    others = {name: run.get(name) for name in ("revision", "role", "host", "reason")}
    return {"release": None if release is None else int(release), **others}


def who_ran(run: Mapping[str, Any], briefly: bool = False) -> str:
    """For example, "release 7, revision 4f2a9c1, by app on web-1: the reason".

    `briefly` gives only the first of those that is known, and the reason.
    """
    labels = ("release", "revision")
    parts = [f"{name} {run[name]}" for name in labels if run[name] is not None]
    if run["role"]:
        parts.append(f"by {run['role']} on {run['host']}")
    text = ", ".join(parts[:1] if briefly else parts)
    return f"{text}: {run['reason']}" if run["reason"] else text


def when_and_who(at: datetime, run: Mapping[str, Any] | None) -> str:
    who = who_ran(run) if run else ""
    return f"{when(at)} ({who})" if who else when(at)
