"""`seeder why`: the reasons why a skill is not live as a package says.

It reads the planner's result and the package's origins. It repeats none of their rules.
"""

import os
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from seeder.boot import check_release
from seeder.errors import DatabaseError, PackageError
from seeder.merge import Merged
from seeder.operations.history import attribution, read_events, runs_of, when_and_who
from seeder.package.load import load
from seeder.package.merging.entries import Entry
from seeder.package.model import Package
from seeder.package.problems import Place
from seeder.package.source import StrPath, read_source
from seeder.planning.contents import contents_of
from seeder.planning.edits import conflicts_of
from seeder.planning.items import SAVED_FIELDS, Item, Key, Values
from seeder.planning.notices import (
    command,
    describe_conflicts,
    resolve_command,
)
from seeder.planning.plan import Plan, What, why_superseded
from seeder.planning.planner import Options, Planned
from seeder.planning.rows import Owner
from seeder.postgres.connection import Database, OnWait
from seeder.postgres.transaction import Transaction
from seeder.store.lookup import choose_tenant, unclaimed_slugs
from seeder.store.reading import Snapshot, read_snapshot, read_tenant
from seeder.text import did_you_mean, listed, one_line, quoted

_SHIP_IT = "ship it again; 'seeder show' prints it as a SKILL.md"
_FREE_THE_SLUG = "ship it under another slug, or have its holder give this one up"


@dataclass(frozen=True)
class Cause:
    """One reason why a skill is not as someone may expect it."""

    name: str  # such as "disabled" or "edited"
    message: str
    fix: str  # a command if there is one, or else what to change
    is_problem: bool = True  # False if the skill is live as the package says, even so


@dataclass(frozen=True)
class Explanation:
    """How one skill stands. The first cause is the one to deal with first."""

    slug: str
    causes: tuple[Cause, ...]
    tenant: str | None = None
    origins: Mapping[str, str] = field(default_factory=dict)  # FILE:LINE, by field
    agents: tuple[str, ...] = ()  # the agents that have the skill now
    # The skill's text and tool refs on each side, where that side has them.
    in_package: Values | None = None
    in_database: Values | None = None
    conflicts: Mapping[str, Merged] = field(default_factory=dict, repr=False)

    @property
    def ok(self) -> bool:
        """Whether the skill is live as the package says, and an agent has it."""
        return not any(cause.is_problem for cause in self.causes)

    def as_json(self) -> dict[str, Any]:
        """Return the document that `--json` prints."""
        conflicts = {
            name: [each._asdict() for each in merged.conflicts]
            for name, merged in self.conflicts.items()
        }
        return {"ok": self.ok, **asdict(self), "conflicts": conflicts}


def why(
    slug: str,
    package: StrPath | None = None,
    database_url: str | None = None,
    *,
    tenant: str | None = None,
    skills_only: bool = False,
    release: int | None = None,
    wait: float = 5,
    on_wait: OnWait | None = None,
) -> Explanation:
    """Explain why a skill is not live as the package in the folder `package` says.

    Without a package, explain what the database alone knows. The keywords are the
    options of `seeder why`. An invalid package is a cause, and does not raise an error.
    """
    check_release(release)
    options = ["--tenant", tenant] if tenant else []
    options += ["--skills-only"] if skills_only else []

    def run_of(path: StrPath) -> list[str]:
        return ["seeder", "run", os.fspath(path), *options]

    def explain(transaction: Transaction) -> Explanation:
        if loaded:
            snapshot = read_snapshot(transaction, contents_of(loaded), [slug])
        else:
            chosen = choose_tenant(transaction, tenant)
            snapshot = read_tenant(transaction, chosen, [slug])
        key = Key("skill", slug)
        run = run_of(package or snapshot.contents.path or "PACKAGE")
        return _Inquiry(transaction, snapshot, key, loaded, release, run).explain()

    try:
        loaded = load(read_source(package, tenant, skills_only)) if package else None
        with Database(database_url, wait, on_wait) as database:
            return database.read(explain)
    except PackageError as error:
        first = next(each for each in error.problems if each.severity == "error")
        message = f"the package is refused, so none of it is seeded: {first}"
        run = shlex.join(run_of(package or ""))
        fix = f"correct {first.file}:{first.line}, and then: {run}"
        return Explanation(slug, (Cause("invalid", message, fix),))


@dataclass(frozen=True)
class _Inquiry:
    """Finds the causes for one skill, from one reading of the database."""

    transaction: Transaction
    snapshot: Snapshot
    key: Key
    package: Package | None
    release: int | None
    run: list[str]  # the command that seeds the package

    @cached_property
    def plan_of_run(self) -> Plan:
        return self.snapshot.plan(Options(release=self.release)).plan

    @cached_property
    def planned(self) -> Planned:
        """If the release is too low, that matters only for a skill that differs."""
        is_too_low = why_superseded(self.release, self.snapshot.state.highest_release)
        return self.snapshot.plan(Options(release=None if is_too_low else self.release))

    @property
    def plan(self) -> Plan:
        return self.planned.plan

    @property
    def entry(self) -> Entry | None:
        return self.package.merged.skills.get(self.key.id) if self.package else None

    def explain(self) -> Explanation:
        try:
            absence = self._why_absent()
            causes = [absence] if absence else list(self._why_different())
        except DatabaseError as refusal:
            fix = f"do as that says, and then: {shlex.join(self.run)}"
            causes = [Cause("refused", f"a run is refused: {refusal}", fix)]

        entry, item = self.entry, self.snapshot.items.get(self.key)
        shipped = item.base if item and not self.package else None
        if self.package and self.key.id in self.package.skills:
            shipped = self.package.skills[self.key.id]._asdict()
        row = self.snapshot.tables.rows.get(self.key)
        is_visible = row and row.owner not in (Owner.PERSON, Owner.OTHER_TENANT)
        has_conflict = any(cause.name == "conflict" for cause in causes)
        return Explanation(
            slug=self.key.id,
            causes=tuple(causes),
            tenant=self.snapshot.state.tenant,
            origins={key: _at(entry.at(key)) for key in entry.values} if entry else {},
            agents=tuple(row.links) if row and row.is_ours else (),
            in_package=_text(shipped) if shipped else None,
            in_database=_text(row.values) if row and is_visible else None,
            conflicts=conflicts_of(self.planned.items[self.key])
            if has_conflict
            else {},
        )

    def _why_absent(self) -> Cause | None:
        """Return the cause, if a run would not make the skill live under this slug."""
        slug = self.key.id
        item = self.planned.items.get(self.key)
        if self.plan.is_outdated:
            return self._superseded()
        if self.entry and not self.entry.enabled:
            place = _at(self.entry.at("enabled"))
            fix = f"remove 'enabled: false' at {place}"
            return Cause("switched_off", f"{place} switches it off", fix)
        if new_slug := self.planned.aliases.get(slug):
            since = self._since(new_slug, "renamed")
            message = f"it has the slug {quoted(new_slug)}{since}"
            return Cause(
                "renamed", message, command(self.snapshot.contents, "why", new_slug)
            )
        if item and item.is_disabled:
            message = f"it is disabled{self._since(slug, 'disabled')}"
            can_return = item.is_shipped or item.is_administrators
            fix = (
                command(self.snapshot.contents, "enable", slug)
                if can_return
                else _SHIP_IT
            )
            if self.snapshot.tables.why_taken(slug):
                fix = _FREE_THE_SLUG
            return Cause("disabled", message, fix)
        if item and not item.is_live and not item.is_shipped:
            since = self._since(slug, "retired")
            fate = f"it is retired{since}" if since else "a run would retire it"
            message = f"the package does not ship it, so {fate}"
            return Cause("retired", message, _SHIP_IT)
        if not (item and item.is_live) and (reason := self._notice("skipped")):
            return Cause("taken", f"its slug is not free: {reason}", _FREE_THE_SLUG)
        if item is None and slug in unclaimed_slugs(self.transaction, self.plan.tenant):
            message = "it is unclaimed: another program has made this catalogue skill"
            fix = (
                "add it to a package, whose next run adopts it, or else delete it in "
                "the application"
            )
            return Cause("unclaimed", message, fix)
        if item is None:
            slugs = [key.id for key in self.snapshot.watched if key.kind == "skill"]
            slugs.remove(slug)
            message = f"no package here has this skill{did_you_mean(slug, slugs)}"
            return Cause("unknown", message, "check the slug, or add the skill")
        return None

    def _why_different(self) -> Iterator[Cause]:
        """Yield the causes for a skill that a run would leave live."""
        slug = self.key.id
        item = self.planned.items[self.key]
        if conflicts_of(item):
            fix = resolve_command(self.key, self.snapshot.contents)
            yield Cause("conflict", f"conflict: {describe_conflicts(item)}", fix)
        if reason := self._notice("kept"):
            yield Cause("kept", f"it is kept: {reason}", _SHIP_IT)
        if any(
            slug in (each.id, each.slug)
            for each in self.plan.changes
            if each.kind in ("skill", "grant")
        ):
            yield self._not_seeded()
        if reason := self._notice("edited"):
            contents = self.snapshot.contents
            export = command(contents, "export", contents.path, "--only", slug)
            message = f"{reason}, until `{export}` takes it to git or you discard it"
            yield Cause(
                "edited", message, command(self.snapshot.contents, "revert", slug)
            )
        yield from self._why_not_granted(item)
        yield from self._hidden_fields()

    def _not_seeded(self) -> Cause:
        """Say why the changes that a run would make to the skill are still to come."""
        if self.plan_of_run.is_outdated:
            return self._superseded()
        if self.plan.checksum == self.plan.previous_checksum:
            message = "its rows have changed, and no run has repaired them yet"
            return Cause("needs_repair", message, self._run_command(0))

        name, message = "not_seeded", "this package has never been seeded here"
        if self._last_seed(self.plan.checksum):
            name, message = "replaced", "another package has been seeded after this one"
        if last := self._last_seed(None):
            message += (
                f"; the last seed was at {when_and_who(last['at'], attribution(last))}"
            )
        return Cause(name, message, self._run_command(1))

    def _superseded(self) -> Cause:
        (notice,) = self.plan_of_run.notices
        fix = self._run_command(1)
        if notice.what == "moved":
            fix = "deploy the package that has the tenant's present id"
        elif self.snapshot.state.removal:
            fix = shlex.join([*self.run, "--force"])
        return Cause(notice.what, notice.reason, fix)

    def _why_not_granted(self, item: Item) -> Iterator[Cause]:
        agents = [each for each in self.planned.items.values() if each.kind == "agent"]
        hidden = {each.id for each in agents if each.hidden_by}
        left_out = [each for each in self.plan.notices if each.what == "left_out"]
        has_no_agent = hidden.issuperset(item.last["grants"])
        if revoked := item.revoked("grants"):
            message = f"its grant to {listed(revoked)} was revoked in the application"
            fix = command(self.snapshot.contents, "revert", item.id, "--grants")
            yield Cause("revoked", message, fix, is_problem=has_no_agent)
        elif has_no_agent and (left_out or any(each.is_shipped for each in agents)):
            reasons = ["no agent that is in use has it"]
            reasons += [f"{agent} is deleted" for agent in item.last["grants"]]
            reasons += [f"{each.id} is left out, as {each.reason}" for each in left_out]
            fix = "list it under 'skills' of an agent that is in use"
            yield Cause("not_granted", "; ".join(reasons), fix)

    def _hidden_fields(self) -> Iterator[Cause]:
        for name in SAVED_FIELDS:
            lower = self.entry.hidden(name) if self.entry else None
            if self.entry and lower and name in lower.values:
                place = _at(self.entry.at(name))
                text = quoted(one_line(str(lower.values[name])))
                below = _at(lower.at(name))
                message = f"{place} replaces its {name}, which hides {text} at {below}"
                fix = f"remove '{name}' at {place}, or make the change there"
                yield Cause("hidden", message, fix, is_problem=False)

    def _notice(self, what: What) -> str | None:
        notices = (each for each in self.plan.notices if each[:3] == (*self.key, what))
        return next((each.reason for each in notices), None)

    def _since(self, slug: str, reason: str) -> str:
        """Say when and by whom it was done, unless only the next run would do it."""
        stored = self.snapshot.items.get(Key("skill", slug))
        if stored is None or (stored.is_live and reason != "renamed"):
            return ""
        events = read_events(self.transaction, self.snapshot, [stored.key])[stored.key]
        latest = [event for event in events if event.reason == reason][-1:]
        return "".join(f", since {when_and_who(each.at, each.run)}" for each in latest)

    def _last_seed(self, checksum: str | None) -> Mapping[str, Any] | None:
        if not self.plan.previous_checksum:
            return None
        runs = runs_of(self.transaction, self.plan.tenant)
        seeds = (run for run in runs if run["outcome"] == "seeded")
        return next((run for run in seeds if checksum in (None, run["checksum"])), None)

    def _run_command(self, step: int) -> str:
        """The run gets the given release if it will do, or the highest plus `step`."""
        highest = self.snapshot.state.highest_release
        number = None if highest is None else highest + step
        if self.release is not None and not self.plan_of_run.is_outdated:
            number = self.release
        release = [] if number is None else ["--release", str(number)]
        return shlex.join([*self.run, *release])


def _text(values: Values) -> Values:
    return {name: values[name] for name in SAVED_FIELDS}


def _at(place: Place) -> str:
    return f"{place.file.path}:{place.line}"
