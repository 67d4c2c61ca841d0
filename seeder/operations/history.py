"""Reads the history of skills, agents and channels, and dates each change.

The seeder knows when it made a change itself. One that was made in the application it
sees only at a later run. That is dated by its row if possible, and otherwise is known
only to lie between two times.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from seeder.errors import SettingsError
from seeder.planning.items import DETAILS, Item, Key, Values, Version
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import ListedSkill, as_skill, listed_skill
from seeder.store.encoding import Stored, history_name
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
    at: datetime  # when it was made or, if it has an `after`, when it was first seen
    after: datetime | None = None  # nothing tells when it was made, but it was later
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
    def is_a_version(self) -> bool:
        """A copy that a restore left under a former slug was never the skill's text."""
        return bool(self.values) and self.reason != "copy"

    @property
    def source(self) -> str:
        if self.is_by_the_application:
            return "the application"
        return f"package {self.checksum[:12]}" if self.checksum else "the command line"

    @property
    def what(self) -> str:
        """For example, "restored, given to clerk"."""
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


@dataclass(frozen=True)
class History:
    """All that has happened to an item, oldest first."""

    item: Item
    events: list[Event]
    skill: ListedSkill | None  # how it stands now, if it is a skill

    def values_of(self, version: int) -> Values:
        """Return one version of a skill. Raises `SettingsError` if it is unknown."""
        if version == self.item.version and self.skill and self.skill.skill:
            return self.item.last
        for event in reversed(self.events):
            if event.version == version and event.is_a_version:
                return event.values or {}
        slug, latest = quoted(self.item.id), self.item.version
        if 0 < version <= latest:
            raise SettingsError(f"version {version} of {slug} was erased")
        raise SettingsError(f"{slug} has no version {version}; its latest is {latest}")

    def skill_in(self, version: int | None) -> ListedSkill:
        """Return a skill with the text of that version, or else of its latest."""
        assert self.skill
        version = self.item.version if version is None else version
        skill = as_skill(self.item.id, self.values_of(version))
        return replace(self.skill, version=version, skill=skill)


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
    events = [event for key in sorted(by_item, reverse=True) for event in by_item[key]]
    events = [event for event in events if not since or event.at >= since]
    events.sort(key=lambda event: event.at)
    start = first_seed(transaction, tenant)
    return events[::-1], unknown_grants(transaction, max(start, since or start))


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
    entries = defaultdict(list)
    limits = {"since": since, "until": until, "with_text": with_text}
    names = array(map(history_name, keys))
    for row in transaction.dicts(SQL["history"], tenant=tenant, names=names, **limits):
        entries[row["name"]].append(row)

    events = {}
    for key in keys:
        draft = snapshot.drafts[key]
        found = [_stored(key, row, authors) for row in entries[history_name(key)]]
        found += [_unseen(key, version, now) for version in draft.versions]
        if key.kind == "skill":
            has_row = snapshot.tables.our_row(key) is not None
            found = _with_statuses(found, None if has_row else now)
        events[key] = sorted(_dated(found, checks), key=lambda event: event.at)
    return events


def _stored(key: Key, row: Stored, authors: Mapping[datetime, Any]) -> Event:
    fields = dict(row["fields"] or {})
    details = {name: fields.pop(name) for name in DETAILS if name in fields}
    is_noticed = row["reason"] in _BY_THE_APPLICATION
    return Event(
        key=key,
        version=row["version"],
        reason=row["reason"],
        at=row["at"],
        values=row["text"] or fields or None,
        grants=row["grants"],
        dependents=row["dependents"],
        checksum=row["checksum"],
        run=None if is_noticed else authors.get(row["at"]),
        **details,
    )


def _unseen(key: Key, version: Version, now: datetime) -> Event:
    details = {name: getattr(version, name) for name in ("values", *DETAILS)}
    return Event(key, version.number, version.reason, now, is_stored=False, **details)


def _with_statuses(events: list[Event], missing_at: datetime | None) -> list[Event]:
    """Give a skill's events its status, and add the deletions that have no entry.

    Before format 5 none had. One shows only in that a live skill is later found without
    a row: by a run, or now, at the time `missing_at`.
    """
    result: list[Event] = []
    status = None

    def add_deletion(seen: datetime, is_stored: bool) -> None:
        last = result[-1]
        deletion = Event(last.key, last.version, "deleted", seen, last.at, is_stored)
        result.append(deletion._replace(status="missing"))

    for event in events:
        is_removal = event.reason in ("disabled", "retired")
        had_no_row = event.reason == "restored" or (is_removal and not event.values)
        if status == "live" and had_no_row:
            add_deletion(event.at, is_stored=True)
        status = event.status or _STATUS_AFTER.get(event.reason, status)
        status = status or ("live" if event.values else None)
        result.append(event._replace(status=status))
    if status == "live" and missing_at:
        add_deletion(missing_at, is_stored=False)
    return result


def _dated(events: list[Event], checks: list[datetime]) -> Iterator[Event]:
    """Date what was done in the application, or else say between which times it was."""
    times = [event.at for event in events]
    for event in events:
        previous = _last_before(times, event.at)
        made_at = float(event.made_at or 0)
        if event.after or not (previous and event.is_by_the_application):
            yield event
        elif previous.timestamp() + _ROUNDING < made_at <= event.at.timestamp():
            yield event._replace(at=datetime.fromtimestamp(made_at, UTC))
        else:
            check = _last_before(checks, event.at) or previous
            yield event._replace(after=max(previous, check))


def _last_before(times: list[datetime], limit: datetime) -> datetime | None:
    index = bisect_left(times, limit)
    return times[index - 1] if index else None


def runs_of(
    transaction: Transaction, tenant: str, limit: int | None = None
) -> list[dict[str, Any]]:
    """Return the tenant's rows of `seeder_runs`, newest first."""
    return transaction.dicts(SQL["runs"], tenant=tenant, limit=limit)


def first_seed(transaction: Transaction, tenant: str) -> datetime:
    """Return the time at which the history of a tenant that is seeded starts."""
    runs = runs_of(transaction, tenant)
    times: list[datetime] = [run["at"] for run in runs if run["outcome"] != "removed"]
    return min(times, default=transaction.started_at)


def unknown_grants(transaction: Transaction, time: datetime) -> list[str]:
    """Say so, if the history does not tell the grants of that time."""
    (upgrade,) = transaction.column(SQL["grants_recorded_since"])
    reason = f"the grants before {when(upgrade)}, which older seeders did not record"
    return [reason] if time < upgrade else []


def attribution(run: Mapping[str, Any]) -> dict[str, Any]:
    """Return who made a run, from its row in `seeder_runs`."""
    release = run.get("release")
    others = {name: run.get(name) for name in ("revision", "role", "host", "reason")}
    return {"release": None if release is None else int(release), **others}


def who_ran(run: Mapping[str, Any], briefly: bool = False) -> str:
    """For example, "release 7, revision 4f2a9c1, by app on web-1: the reason".

    `briefly` leaves out the role and the host, if a release or a revision is known.
    """
    labels = ("release", "revision")
    parts = [f"{name} {run[name]}" for name in labels if run[name] is not None]
    if run["role"] and not (briefly and parts):
        parts.append(f"by {run['role']} on {run['host']}")
    text = ", ".join(parts)
    return f"{text}: {run['reason']}" if run["reason"] else text


def when_and_who(at: datetime, run: Mapping[str, Any] | None) -> str:
    who = who_ran(run) if run else ""
    return f"{when(at)} ({who})" if who else when(at)
