"""Reads the versions of a skill, an agent or a channel."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from seeder.errors import SettingsError
from seeder.planning.items import SAVED_FIELDS, Item, Key, Values
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import ListedSkill, listed_skill
from seeder.store.encoding import history_name
from seeder.store.reading import Snapshot, read_tenant
from seeder.text import did_you_mean, quoted, when

SQL = Statements(__file__, "operations")

# A run only notices these. The seeder cannot know who made them.
_BY_THE_APPLICATION = ("edited", "adopted")


@dataclass(frozen=True)
class Event:
    """One entry of an item's history."""

    version: int
    at: datetime | None  # None for an edit that no run has seen yet
    reason: str
    values: Values | None = None  # the item's fields, or the former slug in a rename
    checksum: str | None = None
    grants: list[Values] | None = None  # the grants that were removed at this point
    dependents: Mapping[str, list[Values]] | None = None  # the rows that went, by table
    run: Mapping[str, Any] | None = None  # who made the entry

    @property
    def source(self) -> str:
        if self.checksum:
            return f"package {self.checksum[:12]}"
        return (
            "the application"
            if self.reason in _BY_THE_APPLICATION
            else "the command line"
        )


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
            is_a_version = event.reason not in ("renamed", "copy")
            if event.version == version and event.values and is_a_version:
                return event.values
        slug, latest = quoted(self.item.id), self.item.version
        if 0 < version <= latest:
            raise SettingsError(f"version {version} of {slug} was erased")
        raise SettingsError(f"{slug} has no version {version}; its latest is {latest}")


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
    """Return an item's history, including an edit that no run has seen yet."""
    snapshot = read_tenant(transaction, tenant, [key.id] if key.kind == "skill" else [])
    item = find_item(snapshot, key)
    events = stored_events(transaction, tenant, key)
    events += [
        Event(each.number, None, each.reason, each.values)
        for each in snapshot.drafts[key].versions
    ]
    skill = listed_skill(item, snapshot.tables) if key.kind == "skill" else None
    return History(item, events, skill)


def stored_events(transaction: Transaction, tenant: str, key: Key) -> list[Event]:
    rows = transaction.dicts(SQL["history"], tenant=tenant, name=history_name(key))
    return [_event(row) for row in rows]


def _event(row: Mapping[str, Any]) -> Event:
    values = row.get("fields")
    if row["title"] is not None:
        values = {name: row[name] for name in (*SAVED_FIELDS, "extras")}
    has_author = row["run"] and row["reason"] not in _BY_THE_APPLICATION
    return Event(
        version=row["version"],
        at=row["at"],
        reason=row["reason"],
        values=values,
        checksum=row["checksum"],
        grants=row["grants"],
        dependents=row.get("dependents"),
        run=attribution(row["run"]) if has_author else None,
    )


def attribution(run: Mapping[str, Any]) -> dict[str, Any]:
    """Return who made a run, from its row in `seeder_runs`."""
    release = run.get("release")
    others = {name: run.get(name) for name in ("revision", "role", "host", "reason")}
    return {"release": None if release is None else int(release), **others}


def who_ran(run: Mapping[str, Any]) -> str:
    """For example, "release 7, revision 4f2a9c1, by app on web-1: the reason"."""
    labels = ("release", "revision")
    parts = [f"{name} {run[name]}" for name in labels if run[name] is not None]
    if run["role"]:
        parts.append(f"by {run['role']} on {run['host']}")
    text = ", ".join(parts)
    return f"{text}: {run['reason']}" if run["reason"] else text


def when_and_who(at: datetime, run: Mapping[str, Any] | None) -> str:
    who = who_ran(run) if run else ""
    return f"{when(at)} ({who})" if who else when(at)
