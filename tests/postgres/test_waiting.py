"""A database that is late, gone or silent."""

import socket
from contextlib import ExitStack, contextmanager

import pytest

import seeder
from seeder.postgres.connection import Database
from tests.postgres.conftest import PASSWORD
from tests.support.app import App
from tests.support.network import Relay, free_port, pgbouncer, via
from tests.support.packages import SUPPORT_DESK
from tests.support.processes import run_here
from tests.support.server import APPLICATION, new_database


def seed_after_waiting(url, fix):
    """Seed, call `fix` at the first wait, and return the reason for that wait."""
    reasons = []

    def on_wait(reason):
        reasons.append(reason)
        if len(reasons) == 1:
            fix()

    assert seeder.seed(SUPPORT_DESK, url, on_wait=on_wait).outcome == "seeded"
    return reasons[0]


def test_a_late_database_is_waited_for(app):
    port = free_port()
    with ExitStack() as stack:
        reason = seed_after_waiting(
            via(app.url, port), lambda: stack.enter_context(Relay(app.url, port=port))
        )
    assert "refused" in reason


def test_late_tables_are_waited_for_and_the_flag_is_named(empty):
    def migrate():
        assert empty.tables() == []
        empty.sql(APPLICATION)

    reason = seed_after_waiting(empty.url, migrate)
    assert "skill_tools" in reason and "--create-tables" in reason


def test_a_read_only_database_is_waited_for(app):
    alter = f"ALTER DATABASE {app.connection.info.dbname} SET default_transaction_read_only = "
    app.sql(alter + "on")
    assert "read-only" in seed_after_waiting(app.url, lambda: app.sql(alter + "off"))


def test_a_role_at_its_connection_limit_waits_for_a_free_one(app, role):
    name, url = role
    app.sql(f"GRANT ALL ON SCHEMA public TO {name}")
    app.sql(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {name}")
    app.sql(f"ALTER ROLE {name} CONNECTION LIMIT 1")
    other = App(url)
    assert "too many connections" in seed_after_waiting(url, other.connection.close)


def test_a_locked_row_is_waited_for_and_its_table_is_named(app):
    app.create_skill("one")
    with (
        app.connection.transaction(),
        Database(app.url, wait=0) as database,
        pytest.raises(seeder.NotReadyError, match=r'has locked.*"skills"'),
    ):
        app.edit_skill("one")
        database.write_unlocked(lambda tx: tx.run("UPDATE skills SET title = ''"))


def test_a_commit_that_waits_for_a_standby_ends_and_says_that_it_may_have_happened(
    own_server,
):
    with new_database(own_server.admin.url, APPLICATION) as url:
        url += "&synchronous_commit=on"
        result = run_here("run", SUPPORT_DESK, "--wait", "3", url=url, code=5)
        (waiting,) = result.logged("waiting")
        (failed,) = result.logged("failed")
    assert "synchronous standby" in waiting["reason"]
    assert "synchronous standby" in failed["error"]
    assert "the commit may have happened" in failed["error"]


def test_a_commit_whose_answer_is_lost_says_that_it_may_have_happened(app):
    with Relay(app.url) as relay, Database(relay.url, wait=0) as database:
        with pytest.raises(seeder.NotReadyError, match="may have happened"):
            database.write(lambda transaction: relay.__exit__())
        with pytest.raises(seeder.NotReadyError) as refusal:
            database.write(lambda transaction: None)
    assert "commit" not in str(refusal.value)


@contextmanager
def losing(url, what):
    """A URL whose first write loses its "commit" on the way, or else the "answer"."""
    seen = []

    def cut_when(data, from_client):
        if from_client and b"INSERT INTO seeder_" in data and not seen:
            seen.append("write")
        at_the_place = from_client == (what == "commit") and b"COMMIT\0" in data
        if at_the_place and seen == ["write"]:
            seen.append("cut")
            return True
        return False

    with Relay(url) as relay:
        relay.cut_when = cut_when
        yield relay.url
    assert seen == ["write", "cut"]


@pytest.mark.parametrize("what", ["commit", "answer"])
def test_a_run_cut_off_at_its_commit_reports_what_it_wrote(app, package, what):
    with losing(app.url, what) as url:
        first = seeder.seed(package.ship(skills=["one", "two"]), url)
    assert (first.outcome, first.counts["skill_create"]) == ("seeded", 2)

    with losing(app.url, what) as url:
        second = run_here("run", package.ship(skills=["one"]), "--json", url=url)
    assert second.json["outcome"] == "seeded"
    assert [line["slug"] for line in second.logged("skill_retired")] == ["two"]
    assert list(app.skills()) == ["one"]
    assert app.column("SELECT outcome FROM seeder_runs") == ["seeded", "seeded"]


@pytest.mark.parametrize("what", ["commit", "answer"])
def test_a_command_cut_off_at_its_commit_reports_what_it_did(app, package, what):
    app.seed(package.ship(skills=["one", "two"]))
    commands = {
        "disabled": ["disable", "one"],
        "erased": ["history", "one", "--erase", "--yes"],
        "removed": ["remove", "--tenant", "acme", "--yes"],
    }
    for outcome, command in commands.items():
        with losing(app.url, what) as url:
            assert run_here(*command, "--json", url=url).json["outcome"] == outcome
    assert app.skills() == {}


def test_a_commit_that_a_trigger_holds_up_ends_too(app, monkeypatch):
    monkeypatch.setattr("seeder.postgres.connection.LONGEST_STATEMENT", 0)
    app.create_skill("one")
    app.sql(
        "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN PERFORM pg_sleep(600); RETURN NEW; END$$;"
        "CREATE CONSTRAINT TRIGGER slow AFTER UPDATE ON skills INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION slow()"
    )
    with (
        Database(app.url, wait=0) as database,
        pytest.raises(seeder.NotReadyError, match=r"ran for more than.*may have"),
    ):
        database.write_unlocked(lambda tx: tx.run("UPDATE skills SET title = ''"))


def test_a_database_that_never_comes_is_exit_5_and_in_the_termination_log(tmp_path):
    (log := tmp_path / "termination-log").touch()
    url = f"postgresql://me:{PASSWORD}@127.0.0.1:{free_port()}/db"
    result = run_here(
        "run",
        SUPPORT_DESK,
        "--wait",
        "0.3",
        "--json",
        url=url,
        code=5,
        env={"SEEDER_TERMINATION_LOG": str(log)},
    )
    assert "refused" in result.json["error"] == log.read_text()
    assert PASSWORD not in result.output


def test_a_server_that_accepts_and_says_nothing_is_exit_5():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"postgresql://127.0.0.1:{listener.getsockname()[1]}/db"
        assert (
            "timeout"
            in run_here("run", SUPPORT_DESK, "--wait", "1", url=url, code=5).stderr
        )


@pytest.mark.parametrize("after", [b"BEGIN", b"INSERT INTO skills"])
def test_a_server_that_falls_silent_is_exit_5(app, after):
    with Relay(app.url) as relay:
        relay.silent_after = after
        assert (
            "does not answer"
            in run_here(
                "run", SUPPORT_DESK, "--wait", "0", url=relay.url, code=5
            ).stderr
        )
    assert app.skills() == {}


def test_a_bad_package_is_refused_without_waiting_for_a_database(package):
    package.ship(skills=["Not Fine"])
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port in (silent.getsockname()[1], free_port()):
            result = run_here(
                "run",
                package,
                "--wait",
                "1000",
                url=f"postgresql://127.0.0.1:{port}/db",
                code=3,
            )
            assert "skills.yaml:2:9" in result.stderr


def test_the_deadline_does_not_cut_short_a_slow_statement(app, package):
    app.sql(
        "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN PERFORM pg_sleep(1.5); RETURN NEW; END$$"
    )
    app.sql(
        "CREATE TRIGGER slow BEFORE INSERT ON skills FOR EACH ROW EXECUTE FUNCTION slow()"
    )
    app.sql(f"ALTER DATABASE {app.connection.info.dbname} SET track_activities = off")
    with pgbouncer(app.url) as url:
        assert (
            seeder.seed(package.ship(skills=["one"]), url, wait=0).outcome == "seeded"
        )
