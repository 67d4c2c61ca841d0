"""Plays a history against a real database, and checks every step."""

from contextlib import contextmanager, suppress

import psycopg
import pytest

import seeder
from tests.promises import checks
from tests.promises.databases import OWN_TABLES, connections_kept_open, start_over
from tests.promises.histories import (
    BackAndForth,
    Command,
    Dump,
    Edit,
    FailingRun,
    Restore,
    Run,
    Statement,
)
from tests.promises.oracle import Oracle, predicted_part
from tests.promises.past import Past
from tests.promises.rows import read_rows, read_versions
from tests.support.server import with_parameters

# A run skips a tenant, or a single skill, whose rows have the stored fingerprint.
SHIFT_FINGERPRINTS = """
    UPDATE seeder_tenants SET fingerprint = fingerprint + {by};
    UPDATE seeder_skills SET row_fingerprint = row_fingerprint + {by}
"""

SAVE_SKILL = """
    UPDATE skills SET instructions = %s, origin = coalesce(%s, origin), updated_at = now()
    WHERE slug = %s
"""
SAVE_PROMPT = """
    UPDATE agents SET configuration = configuration || jsonb_build_object('systemPrompt', %s::text)
    WHERE id = 'helper'
"""

VERSIONS = """
    SELECT to_jsonb(h) FROM seeder_history h
    WHERE tenant = %s AND slug = %s AND version > 0 AND title IS NOT NULL ORDER BY version DESC
"""


def play(app, folder, steps):
    """Play a history from its start. The output of a failing test lists the steps."""
    start_over(app)
    player = Player(app, folder)
    with connections_kept_open():
        for step in steps:
            print(step)
            player.play(step)
        player.past.check()


class Player:
    def __init__(self, app, folder):
        self.app = app
        self.folder = folder
        self.paths = {}
        self.oracle = Oracle()
        self.removals = checks.Removals()
        self.authors = checks.Authors()
        self.inventions = checks.Inventions()
        self.past = Past(app)
        self.rows = read_rows(app)  # as the seeder last left them
        self.last_runs = {}  # by tenant
        self.is_status_checked = False  # since the last step began
        self.before_last_run = self.rows  # what a form that was opened too early shows

    def play(self, step):
        self.is_status_checked = False
        match step:
            case Run():
                self.run(step)
            case FailingRun(package):
                self.run_and_fail(package)
            case BackAndForth(current, other):
                self.back_and_forth(current, other)
            case Command():
                self.command(step)
            case Edit():
                self.edit(step)
            case Statement(sql):
                # A statement that a constraint refuses fails for a person too.
                with suppress(psycopg.IntegrityError):
                    self.app.sql(sql)
            case Dump():
                self.app.dump(*OWN_TABLES)
            case Restore():
                self.app.restore()
                self.authors.note_restore()
                self.oracle.note_restore(self.read_peoples_changes())

    def edit(self, edit):
        rows = self.before_last_run if edit.is_form_old else read_rows(self.app)
        if row := rows.skills.get(edit.slug):
            if not row["owner_user_id"] and row["instructions"]:
                text = edit.change.apply(row["instructions"]).strip()
                self.app.sql(SAVE_SKILL, text, edit.origin, edit.slug)
        elif not edit.slug and (row := rows.agents.get("helper")):
            self.app.sql(SAVE_PROMPT, edit.change.apply(row["systemPrompt"]))

    def path_of(self, package):
        key = repr(package)
        if key not in self.paths:
            self.paths[key] = package.write(self.folder / str(len(self.paths)))
        return self.paths[key]

    def seed(self, run):
        return self.app.seed(self.path_of(run.package), **run.options)

    def plan_in_full(self, run):
        with self.no_shortcut():
            return self.app.plan(self.path_of(run.package), **run.options)

    def read_peoples_changes(self):
        """Return the rows as they are now."""
        rows = read_rows(self.app)
        self.authors.note_peoples_changes(self.rows, rows)
        self.rows = rows
        return rows

    def run(self, run):
        """Run the package, check the promises, and return the plan."""
        if self.oracle.is_superseded(run):
            return self.check_writes_nothing(run, "superseded")
        tenant = run.package.tenant
        before = self.before_last_run = self.read_peoples_changes()
        planned = self.plan_in_full(run)
        last_run = self.last_runs.get(tenant)
        if last_run and not self.is_status_checked:
            is_same_run = run == last_run
            self.check_status(planned if is_same_run else self.plan_in_full(last_run))

        old_entries = self.app.one("SELECT count(*) FROM seeder_history")
        done = self.seed(run)
        after = self.rows = read_rows(self.app)
        history = self.app.column(checks.HISTORY)
        self.last_runs[tenant] = run.again()
        self.past.note_run(tenant, after)

        self.check_prediction(self.oracle.run(run, before), after)
        if self.oracle.predicts_skills:
            skipped = {notice.id for notice in done.skipped}
            assert skipped == self.oracle.skipped()
            assert {each[:2] for each in done.conflicts} == self.oracle.conflicts()
        # Promise 2: the checksum is only a shortcut. The oracle takes none either.
        report = done.as_json()
        for key in ("outcome", "changes", "skipped", "conflicts", "notices"):
            assert report[key] == planned.as_json()[key]
        checks.check_ownership(before, after, run)
        checks.check_nothing_is_lost(before, after, history, history[old_entries:])
        checks.check_report(before, after, done.changes)
        if tenant != "globex":
            self.removals.check_run(before, after, run.force)
        self.inventions.check_run(run, before, after)
        # An unchanged boot reads no passages, but the plan has them.
        self.authors.check_run(run, before, after, planned)
        self.check_convergence(run.again())
        return done

    def back_and_forth(self, current, other):
        self.run(Run(current))
        conflicts = [*self.plan_in_full(Run(current)).passages.items()]
        expected = self.rows
        changes = self.run(Run(other)).changes
        adopted = {change.id for change in changes if change.action == "adopt"}
        conflicts += self.run(Run(current)).passages.items()
        checks.check_same_state(self.rows, expected, current, other, adopted, conflicts)

    def command(self, command):
        before = self.read_peoples_changes()
        name, *options = command.name.split()
        version = None
        if command.name == "erase":
            name, options = "history", ["--erase", "--yes"]
        if command.name == "revert --version":
            version = self.choose_version(command)
            options.append(str(version["version"] if version else 999))
        versions = read_versions(self.app) if name == "resolve" else None
        result = self.app.command(
            name, command.slug, *options, tenant=command.tenant, code=None
        )
        after = self.rows = read_rows(self.app)

        is_refused = self.oracle.refuses(command, before, version)
        if self.oracle.predicts_skills:
            assert bool(result.returncode) == is_refused, result.output
        if result.returncode:
            assert result.returncode in (2, 4), result.output
            assert after == before
            return
        assert after.checksums == before.checksums
        if name == "resolve" and read_versions(self.app) == versions:
            assert not self.oracle.has_conflict(command), result.output
            return  # With no conflict, it does not even store people's changes.
        self.check_prediction(self.oracle.command(command, before, version), after)
        if command.tenant != "globex":
            self.removals.note_command(command, before, after)
        if version or name == "resolve":
            self.authors.note_choice(after.skills[command.slug])

    def choose_version(self, command):
        """Return an entry of the skill's history, or None if it has none."""
        versions = self.app.column(VERSIONS, command.tenant, command.slug)
        return versions[command.versions_back % len(versions)] if versions else None

    def check_prediction(self, predicted, found):
        with_skills = self.oracle.predicts_skills
        expected = predicted_part(predicted, with_skills)
        assert predicted_part(found, with_skills) == expected
        self.oracle.remember(found)

    def check_writes_nothing(self, run, outcome):
        versions = read_versions(self.app)
        done = self.seed(run)
        assert done.outcome == outcome
        assert read_versions(self.app) == versions
        return done

    def check_convergence(self, run):
        """Promise 1: a second run writes nothing, with or without the shortcut."""
        done = self.check_writes_nothing(run, "unchanged")
        plan = self.plan_in_full(run)
        assert plan.changes == ()
        assert done.notices == plan.notices
        self.check_status(plan)

    def check_status(self, plan):
        """Compare `status` with the plan of a tenant's last package."""
        tenants = {each.tenant: each for each in seeder.status(self.app.url).tenants}
        checks.check_status(tenants[plan.tenant], plan)
        assert tenants[plan.tenant].release == self.oracle.tenants[plan.tenant].release
        self.is_status_checked = True

    def run_and_fail(self, package):
        """Promise 5: a run that fails changes no row."""
        versions = read_versions(self.app)
        url = with_parameters(self.app.url, application_name="doomed")
        with pytest.raises(seeder.DatabaseError, match="doomed"):
            seeder.seed(self.path_of(package), url, force=True)
        assert read_versions(self.app) == versions

    @contextmanager
    def no_shortcut(self):
        """Spoil the stored fingerprints for a while, so that every row is compared."""
        self.app.sql(SHIFT_FINGERPRINTS.format(by=1))
        yield
        self.app.sql(SHIFT_FINGERPRINTS.format(by=-1))
