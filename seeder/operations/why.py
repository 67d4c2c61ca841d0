"""`seeder why`: the reason why a skill is not live as a package says.

It reads the planner's result and the package's origins, and repeats none of their rules.
"""

import os
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from datetime import UTC
from typing import Any

from seeder.boot import check_release
from seeder.errors import DatabaseError, PackageError
from seeder.operations.history import SQL, attribution, stored_events, who_ran
from seeder.operations.status import plan_again
from seeder.package.load import load
from seeder.package.model import Package
from seeder.package.source import StrPath, read_source
from seeder.planning.items import Key, Values
from seeder.planning.plan import Plan
from seeder.planning.planner import make_plan
from seeder.planning.recording import SAVED_FIELDS
from seeder.postgres.connection import Database, OnWait
from seeder.postgres.transaction import Transaction
from seeder.store.lookup import choose_tenant
from seeder.store.reading import Snapshot, read_snapshot, read_tenant
from seeder.text import did_you_mean, listed, one_line, quoted


@dataclass(frozen=True)
class Cause:
    """One reason why a skill is not as someone may expect it."""

    name: str  # such as "disabled" or "edited"
    message: str
    fix: str  # a command if there is one, or else what to change
    is_problem: bool = True  # False if the skill is still live as the package says
    # The two sides of the difference, if the row's text is not the package's.
    in_package: Values | None = None
    in_database: Values | None = None


@dataclass(frozen=True)
class Explanation:
    """How one skill stands. The first cause is the one to deal with first."""

    slug: str
    causes: tuple[Cause, ...]
    tenant: str | None = None
    origins: Mapping[str, str] = field(default_factory=dict)  # FILE:LINE, by field
    agents: tuple[str, ...] = ()  # the agents that have the skill now

    @property
    def ok(self) -> bool:
        """Whether the skill is live as the package says, and granted if there are agents."""
        return not any(cause.is_problem for cause in self.causes)

    def as_json(self) -> dict[str, Any]:
        """Return the document that `--json` prints."""
        return {"ok": self.ok, **asdict(self)}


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

    Without a package, explain what the database alone knows. The keywords are the options
    of `seeder why`. Nothing is written, and an invalid package is a cause, not an error.
    """
    check_release(release)
    tenant_option = ["--tenant", tenant] if tenant else []
    run = ["run", os.fspath(package or "PACKAGE"), *tenant_option]
    run += ["--skills-only"] if skills_only else []
    try:
        loaded = load(read_source(package, tenant, skills_only)) if package else None
        with Database(database_url, wait, on_wait) as database:
            return database.read(
                lambda each: _Inquiry(each, slug, loaded, tenant, run).explain(release)
            )
    except PackageError as error:
        first = next(each for each in error.problems if each.severity == "error")
        message = f"the package is refused, so nothing of it is seeded: {first}"
        fix = f"correct {first.file}:{first.line}, and then run: {_command(*run)}"
        return Explanation(slug, (Cause("invalid", message, fix),))


class _Inquiry:
    """Finds the causes for one skill, from one reading of the database."""

    def __init__(
        self,
        transaction: Transaction,
        slug: str,
        package: Package | None,
        tenant: str | None,
        run: list[str],
    ) -> None:
        self.transaction = transaction
        self.key = Key("skill", slug)
        self.package = package
        self.run = run  # the arguments that seed the package
        self.snapshot: Snapshot
        if package:
            self.snapshot = read_snapshot(transaction, package, also=[slug])
        else:
            self.snapshot = read_tenant(
                transaction, choose_tenant(transaction, tenant), [slug]
            )
        self.tenant = self.snapshot.state.tenant

    def explain(self, release: int | None) -> Explanation:
        tables, state = self.snapshot.tables, self.snapshot.state
        causes: list[Cause] = []
        try:
            if self.package is None:
                plan = plan_again(self.snapshot)
            else:
                plan = make_plan(self.package, tables, state, release=release)
                causes += self._outdated(plan)
                plan = make_plan(self.package, tables, state) if causes else plan
            causes += self._absent(plan) or self._present(plan)
        except DatabaseError as refusal:
            causes.append(
                Cause("refused", f"a run is refused: {refusal}", _command(*self.run))
            )
        row = tables.our_row(self.key)
        agents = tuple(row.links) if row else ()
        return Explanation(
            self.key.id, tuple(causes), self.tenant, self._origins(), agents
        )

    def _outdated(self, plan: Plan) -> Iterator[Cause]:
        if plan.is_outdated and plan.checksum != plan.previous_checksum:
            (notice,) = plan.notices
            fix = (
                self._run_command()
                if plan.previous_checksum
                else _command(*self.run, "--force")
            )
            if notice.what == "moved":
                fix = "deploy the package that has the tenant's present id"
            yield Cause(notice.what, notice.reason.partition("; ")[0], fix)

    def _absent(self, plan: Plan) -> list[Cause]:
        """Return the cause, if a run would not make the skill live under this slug."""
        slug = self.key.id
        item = plan.items.get(self.key)
        entry = self.package.merged.skills.get(slug) if self.package else None
        if entry and not entry.enabled:
            place = _place(entry.at("enabled"))
            return [
                Cause(
                    "switched_off",
                    f"{place} switches it off",
                    f"remove 'enabled: false' at {place}",
                )
            ]
        if new_slug := plan.aliases.get(slug):
            message = (
                f"it is renamed to {quoted(new_slug)}{self._event(new_slug, 'renamed')}"
            )
            return [
                Cause(
                    "renamed",
                    message,
                    _command("why", new_slug, *self.run[1:] if self.package else ()),
                )
            ]
        if item and item.is_disabled:
            message = f"it is disabled{self._event(slug, 'disabled')}"
            return [Cause("disabled", message, self._command_for("enable"))]
        if item and not item.is_live and not item.is_shipped:
            message = f"the package does not ship it, so it is retired{self._event(slug, 'retired')}"
            return [
                Cause(
                    "retired",
                    message,
                    "add it to the package again; 'seeder show' prints it",
                )
            ]
        if item is None and slug not in [notice.id for notice in plan.skipped]:
            hint = did_you_mean(
                slug, [key.id for key in plan.items if key.kind == "skill"]
            )
            return [
                Cause(
                    "unknown", f"no package here has this skill{hint}", "check the slug"
                )
            ]
        return []

    def _present(self, plan: Plan) -> Iterator[Cause]:
        """Yield the causes for a skill that is shipped, or is kept although it is not."""
        slug = self.key.id
        notices = {
            each.what: each.reason
            for each in plan.notices
            if (each.kind, each.id) == self.key
        }
        item = plan.items.get(self.key)
        row = self.snapshot.tables.rows.get(self.key)
        shipped = item.base if item else {}
        if self.package and slug in self.package.skills:
            shipped = self.package.skills[slug]._asdict()
        sides = (_text(shipped), _text(row.values)) if row and shipped else (None, None)

        if item and item.administrators_text:
            message = (
                "an administrator has saved it, so it no longer follows the package"
            )
            yield Cause(
                "taken_over", message, self._command_for("revert"), True, *sides
            )
        elif "skipped" in notices:
            fix = "give the skill another slug, or have the present holder give it up"
            sides = (None, None) if row and row.tenant else sides
            yield Cause(
                "taken",
                f"its slug is not free: {notices['skipped']}",
                fix,
                True,
                *sides,
            )
            return
        elif "kept" in notices:
            yield Cause(
                "kept",
                f"it is not in the package, but stays: {notices['kept']}",
                "ship it again",
            )
        if any(
            change.id.rpartition("/")[2] == slug
            for change in plan.changes
            if change.kind in ("skill", "grant")
        ):
            yield self._not_seeded(plan, *sides)
        if "edited" in notices:
            yield Cause(
                "edited", notices["edited"], self._command_for("revert"), True, *sides
            )
        yield from self._grants(plan)
        yield from self._hidden_fields()

    def _not_seeded(
        self, plan: Plan, in_package: Values | None, in_database: Values | None
    ) -> Cause:
        name, message = (
            "needs_repair",
            "its rows have changed, and no run has repaired them yet",
        )
        if plan.checksum != plan.previous_checksum:
            name, message = "not_seeded", "this package was never seeded here"
            if self._last_seed(plan.checksum):
                name, message = "replaced", "another package was seeded after this one"
            if last := self._last_seed(None):
                message += (
                    f"; the last seed was{_when_and_who(last['at'], attribution(last))}"
                )
        return Cause(name, message, self._run_command(), True, in_package, in_database)

    def _grants(self, plan: Plan) -> Iterator[Cause]:
        item = plan.items[self.key]
        has_agent = bool(item.last["grants"])
        revoked = [
            agent
            for agent in item.removed.get("grants", ())
            if agent in item.base["grants"]
        ]
        has_agents = any(
            each.kind == "agent" and each.is_shipped for each in plan.items.values()
        )
        if revoked:
            message = f"its grant to {listed(revoked)} was revoked in the application"
            yield Cause(
                "revoked",
                message,
                self._command_for("revert", "--grants"),
                not has_agent,
            )
        elif has_agents and not has_agent and not item.base["grants"]:
            yield Cause(
                "not_granted",
                "no agent has it",
                "list it under 'skills' of an agent in the package",
            )

    def _hidden_fields(self) -> Iterator[Cause]:
        entry = self.package.merged.skills.get(self.key.id) if self.package else None
        for name in SAVED_FIELDS if entry else ():
            assert entry
            for hidden in [each for each in entry.trace(name) if each.hidden][:1]:
                place = _place(entry.at(name))
                value = quoted(one_line(str(hidden.value)))
                message = f"{place} replaces its {name}, which hides {value} from {_place(hidden.place)}"
                yield Cause(
                    "hidden",
                    message,
                    f"remove '{name}' at {place}, or change it there",
                    False,
                )

    def _origins(self) -> dict[str, str]:
        entry = self.package.merged.skills.get(self.key.id) if self.package else None
        if entry is None:
            return {}
        return {name: _place(entry.at(name)) for name in entry.values if name != "slug"}

    def _event(self, slug: str, reason: str) -> str:
        """Say when the latest such entry of the history was made, and by whom."""
        events = (
            stored_events(self.transaction, self.tenant, Key("skill", slug))
            if self.transaction.migrated
            else []
        )
        latest = [
            event for event in events if event.reason in (reason, "restored", "created")
        ][-1:]
        return "".join(
            f", since{_when_and_who(each.at, each.run)}"
            for each in latest
            if each.reason == reason
        )

    def _last_seed(self, checksum: str | None) -> Mapping[str, Any] | None:
        if not self.transaction.migrated:
            return None
        runs = self.transaction.dicts(
            SQL["last_seed"], tenant=self.tenant, checksum=checksum
        )
        return runs[0] if runs else None

    def _run_command(self) -> str:
        highest = self.snapshot.state.highest_release
        return _command(
            *self.run, *([] if highest is None else ["--release", str(highest + 1)])
        )

    def _command_for(self, name: str, *options: str) -> str:
        return _command(name, self.key.id, *options, "--tenant", self.tenant)


def _command(*arguments: str) -> str:
    return shlex.join(["seeder", *arguments])


def _text(values: Values) -> Values:
    return {name: values[name] for name in SAVED_FIELDS}


def _place(place: Any) -> str:
    return f"{place.file.path}:{place.line}"


def _when_and_who(at: Any, run: Mapping[str, Any] | None) -> str:
    who = who_ran(run) if run else ""
    return f" {at.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC" + (f" ({who})" if who else "")
