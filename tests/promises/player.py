"""Plays a history against a real database, and checks every step."""

from contextlib import contextmanager, suppress

import psycopg
import pytest

import seeder
from tests.promises import checks
from tests.promises.databases import OWN_TABLES
from tests.promises.histories import (
    BackAndForth,
    Command,
    Dump,
    FailingRun,
    Restore,
    Run,
    Statement,
)
from tests.promises.oracle import Oracle, predicted_part
from tests.promises.rows import read_rows
from tests.support.server import with_parameters


class Player:
    def __init__(self, app, folder):
        self.app = app
        self.folder = folder
        self.paths = {}
        self.oracle = Oracle()
        self.removals = checks.Removals()

    def play(self, step):
        match step:
            case Run(package, force):
                self.run(package, force)
            case FailingRun(package):
                self.run_and_fail(package)
            case BackAndForth(current, other):
                expected = self.run(current)
                self.run(other)
                checks.check_same_state(self.run(current), expected, current, other)
            case Command():
                self.command(step)
            case Statement(sql):
                # A statement that a constraint refuses fails for a person too.
                with suppress(psycopg.IntegrityError):
                    self.app.sql(sql)
            case Dump():
                self.app.dump(*OWN_TABLES)
            case Restore():
                self.app.restore()
                self.oracle.note_restore(read_rows(self.app))

    def path_of(self, package):
        key = repr(package)
        if key not in self.paths:
            self.paths[key] = package.write(self.folder / str(len(self.paths)))
        return self.paths[key]

    def run(self, package, force=False):
        """Run the package, check the promises, and return the rows that it leaves."""
        path = self.path_of(package)
        before = read_rows(self.app)
        old_entries = self.app.one("SELECT count(*) FROM seeder_history")
        with self.no_shortcut():
            planned = self.app.plan(path, force=force).as_json()
        report = self.app.seed(path, force=force).as_json()
        after = read_rows(self.app)
        history = self.app.column(checks.HISTORY)

        self.check_prediction(self.oracle.run(package, before, force), after)
        # Promise 2: the checksum is only a shortcut. The oracle takes none either.
        for key in ("outcome", "changes", "skipped"):
            assert report[key] == planned[key]
        checks.check_ownership(before, after, package)
        checks.check_nothing_is_lost(before, after, history, history[old_entries:])
        checks.check_report(before, after, report["changes"])
        if package.tenant != "globex":
            self.removals.check_run(before, after, force)
        self.check_convergence(path)
        return after

    def command(self, command):
        before = read_rows(self.app)
        arguments = [command.name, command.slug, *command.options]
        result = self.app.command(*arguments, tenant=command.tenant, code=None)
        after = read_rows(self.app)
        is_refused = self.oracle.refuses(command, before)
        if self.oracle.predicts_skills:
            assert bool(result.returncode) == is_refused, result.output
        if result.returncode:
            assert result.returncode in (2, 4), result.output
            assert after == before
            return
        assert after.checksums == before.checksums
        self.check_prediction(self.oracle.command(command, before), after)
        if command.tenant != "globex":
            self.removals.note_command(command, before, after)

    def check_prediction(self, predicted, found):
        with_skills = self.oracle.predicts_skills
        expected = predicted_part(predicted, with_skills)
        assert predicted_part(found, with_skills) == expected
        self.oracle.remember(found)

    def check_convergence(self, path):
        """Promise 1: a second run writes nothing, with or without the shortcut."""
        versions = self.app.versions()
        assert self.app.seed(path).outcome == "unchanged"
        assert self.app.versions() == versions
        with self.no_shortcut():
            assert self.app.plan(path).changes == ()

    def run_and_fail(self, package):
        """Promise 5: a run that fails changes no row."""
        versions = self.app.versions()
        url = with_parameters(self.app.url, application_name="doomed")
        with pytest.raises(seeder.DatabaseError, match="doomed"):
            seeder.seed(self.path_of(package), url, force=True)
        assert self.app.versions() == versions

    @contextmanager
    def no_shortcut(self):
        """Spoil the stored fingerprints for a while, so that every row is compared."""
        self.app.sql("UPDATE seeder_tenants SET fingerprint = fingerprint + 1")
        yield
        self.app.sql("UPDATE seeder_tenants SET fingerprint = fingerprint - 1")
