"""Several seeders at once, a seeder that dies, and an application that will not hold still."""

import signal
from contextlib import contextmanager, nullcontext

import psycopg
import pytest

import seeder.store.apply
from seeder.postgres.connection import Database
from seeder.postgres.transaction import Mode
from tests.support.network import pgbouncer
from tests.support.packages import SUPPORT_DESK, PackageFolder, agent, channel, skill
from tests.support.processes import finish, run, start


@pytest.fixture(params=["direct", "pooled"])
def url(app, request):
    with (
        pgbouncer(app.url) if request.param == "pooled" else nullcontext(app.url) as url
    ):
        yield url


def test_of_sixteen_first_boots_exactly_one_seeds(app, url):
    app.sql(
        f"ALTER DATABASE {app.connection.info.dbname} SET default_transaction_isolation = 'repeatable read'"
    )
    boots = [start("run", SUPPORT_DESK, "--json", url=url) for _ in range(16)]
    assert (
        sorted(finish(boot).json["outcome"] for boot in boots)
        == ["seeded"] + ["unchanged"] * 15
    )
    assert app.one("SELECT count(*) FROM seeder_runs") == 1


def test_two_tenants_with_the_same_slugs_in_opposite_order_never_overwrite(
    app, url, tmp_path
):
    slugs = [f"skill-{number}" for number in range(300)]
    packages = [
        PackageFolder(tmp_path / name, name).ship(
            skills=[skill(slug, instructions=name) for slug in order]
        )
        for name, order in (("acme", slugs), ("globex", slugs[::-1]))
    ]
    plans = [
        finish(boot).json
        for boot in [start("run", package, "--json", url=url) for package in packages]
    ]
    winner, loser = sorted(plans, key=lambda plan: len(plan["skipped"]))
    assert (len(winner["skipped"]), len(loser["skipped"])) == (0, 300)
    assert set(app.skills().values()) == {winner["tenant"]}


@contextmanager
def in_mid_apply(app, package, url):
    """A real run that has updated its skills and is held at its tools, and its backend's id."""
    app.seed(package.ship(skills=["one", "two"]))
    app.sql("CREATE TABLE gate (closed boolean); INSERT INTO gate VALUES (true)")
    app.sql(
        "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS"
        " $$BEGIN WHILE (SELECT closed FROM gate) LOOP PERFORM pg_sleep(0.01); END LOOP; RETURN NEW; END$$"
    )
    app.sql(
        "CREATE TRIGGER hold BEFORE INSERT ON skill_tools FOR EACH ROW EXECUTE FUNCTION hold()"
    )
    package.ship(skills=[skill("one", instructions="New.", tools=["a/b"])])
    process = start("run", package, "--json", url=url)
    try:
        query = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"
        yield process, app.until(query)[0][0]
    finally:
        process.kill()


def open_gate(app):
    app.sql("UPDATE gate SET closed = false")


@pytest.mark.parametrize("number, code", [(signal.SIGKILL, -9), (signal.SIGTERM, 143)])
def test_a_killed_run_leaves_the_old_rows_and_the_next_one_succeeds(
    app, package, url, number, code
):
    with in_mid_apply(app, package, url) as (process, backend):
        process.send_signal(number)
        finish(process, code)
        app.until(
            "SELECT WHERE NOT EXISTS (SELECT FROM pg_locks WHERE pid = %s AND locktype = 'advisory')",
            backend,
        )
    assert app.skills() == {"one": "Shipped.", "two": "Shipped."}
    open_gate(app)
    assert run("run", package, "--json", url=url).json["outcome"] == "seeded"
    assert app.skills() == {"one": "New."}


def test_a_frozen_run_loses_the_lock_and_recovers_when_it_wakes(app, package):
    with in_mid_apply(app, package, app.url) as (process, _):
        process.send_signal(signal.SIGSTOP)
        open_gate(app)
        assert app.skills() == {"one": "Shipped.", "two": "Shipped."}
        second = run("run", package, "--json", url=app.url)
        assert second.json["outcome"] == "seeded"
        assert "another seeder" in second.logged("waiting")[0]["reason"]
        process.send_signal(signal.SIGCONT)
        assert finish(process).json["outcome"] == "unchanged"


def test_a_run_whose_backend_is_terminated_tries_again(app, package, url):
    with in_mid_apply(app, package, url) as (process, backend):
        app.sql("SELECT pg_terminate_backend(%s, 10000)", backend)
        assert app.skills() == {"one": "Shipped.", "two": "Shipped."}
        open_gate(app)
        assert finish(process).json["outcome"] == "seeded"
    assert app.history("one") == [(1, "created", "Shipped."), (2, "updated", "New.")]


@pytest.fixture
def meanwhile(monkeypatch):
    """Have the application act once, just before a step of the write."""

    def arrange(action, step="_lock"):
        original, pending = getattr(seeder.store.apply, step), [action]

        def act_first(*arguments):
            if pending:
                pending.pop()()
            return original(*arguments)

        monkeypatch.setattr(seeder.store.apply, step, act_first)

    return arrange


@pytest.mark.parametrize("step", ["_lock", "_write"])
def test_a_slug_taken_after_the_plan_gets_none_of_our_tools_or_grants(
    app, package, meanwhile, step
):
    meanwhile(lambda: app.create_skill("one"), step)
    plan = app.seed(
        package.ship(
            skills=[skill("one", tools=["a/b"])], agents=[agent("helper", "one")]
        ),
        wait=0,
    )
    assert [notice.id for notice in plan.skipped] == ["one"]
    assert (app.skills(), app.tools("one"), app.grants()) == (
        {"one": "Mine."},
        [],
        set(),
    )


def test_a_slug_swapped_after_the_plan_gets_no_grant(app, package, meanwhile):
    app.seed(package.ship(skills=["one"], agents=[agent("helper")]))
    meanwhile(lambda: (app.delete_skill("one"), app.create_skill("one")))
    app.seed(package.ship(agents=[agent("helper", "one")]))
    assert app.grants() == set()


def test_an_edit_made_after_the_plan_reaches_the_history(app, package, meanwhile):
    app.seed(package.ship(skills=["one"]))
    meanwhile(lambda: app.edit_skill("one"))
    app.seed(package.ship(skills=[skill("one", title="New")]))
    assert app.history("one") == [
        (1, "created", "Shipped."),
        (2, "edited", "Edited."),
        (3, "updated", "Edited."),
    ]


def test_a_grant_made_after_the_plan_is_saved_with_the_retired_skill(
    app, package, meanwhile
):
    app.seed(package.ship(skills=["one"]))
    app.create_agent("mine")
    meanwhile(lambda: app.grant("one", "mine"))
    app.seed(package.ship(skills=[]))
    assert app.grants() == set()
    app.seed(package.ship(skills=["one"]))
    assert app.grants() == {("one", "mine", "person")}


def test_a_grant_made_during_the_write_stays_the_persons(app, package, meanwhile):
    app.seed(package.ship(skills=["one"], agents=[agent("helper")]))
    meanwhile(lambda: app.grant("one", "helper"), "_write")
    app.seed(package.ship(agents=[agent("helper", "one")]))
    assert app.grants() == {("one", "helper", "person")}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE skills SET title = 'Edited' WHERE slug = 'one'",
        "DELETE FROM skill_tools",
        "UPDATE agents SET name = 'Edited'",
        "UPDATE agent_profiles SET title = 'Edited'",
        "UPDATE channels SET name = 'Edited'",
        "DELETE FROM channel_agents",
        "DELETE FROM plugin_grants",
    ],
)
def test_once_checked_the_rows_that_a_run_changes_hold_still(
    app, package, meanwhile, statement
):
    def ship(name):
        return package.ship(
            skills=[skill("one", title=name, tools=["a/b"])],
            agents=[agent("helper", "one", name=name)],
            channels=[channel("room", "helper", name=name)],
        )

    app.seed(ship("Old"))
    meanwhile(lambda: must_wait(app, statement), "_write")
    assert len(app.seed(ship("New")).changes) == 3


def test_no_grant_can_be_made_while_its_skill_is_being_retired(app, package, meanwhile):
    app.seed(package.ship(skills=["one"]))
    app.create_agent("mine")
    grant = "INSERT INTO plugin_grants (kind, ref, agent_id) VALUES ('skill', 'one', 'mine')"
    meanwhile(lambda: must_wait(app, grant), "_write")
    app.seed(package.ship(skills=[]))
    assert (app.skills(), app.grants()) == ({}, set())


def must_wait(app, statement):
    app.sql("SET lock_timeout = '1ms'")
    with pytest.raises(psycopg.errors.LockNotAvailable):
        app.sql(statement)


def test_a_reference_made_after_the_plan_is_not_cascaded_away(app, package, meanwhile):
    app.seed(package.ship(skills=["one"]))
    app.sql("CREATE TABLE pins (skill text REFERENCES skills ON DELETE CASCADE)")
    meanwhile(lambda: app.sql("INSERT INTO pins VALUES ('one')"))
    app.seed(package.ship(skills=[]))
    assert app.column("TABLE pins") == ["one"]


def test_damage_done_to_another_row_during_the_write_is_repaired_next_time(
    app, package, meanwhile
):
    app.seed(package.ship(skills=["one", "two"]))
    meanwhile(lambda: app.delete_skill("two"), "_write")
    app.seed(package.ship(skills=[skill("one", instructions="New."), "two"]))
    assert (app.seed(package).outcome, app.skills().keys()) == (
        "repaired",
        {"one", "two"},
    )


def test_the_seeder_gives_way_to_an_application_that_locks_in_the_other_order(
    app, package
):
    app.seed(package.ship(skills=["one"], agents=[agent("helper")]))
    package.ship(
        skills=[skill("one", instructions="New.")], agents=[agent("helper", name="New")]
    )
    with app.connect() as application, application.transaction():
        application.execute("SET LOCAL lock_timeout = '1s'")
        application.execute("UPDATE agents SET override = '{}'")
        process = start("run", package, url=app.url)
        app.until(
            "SELECT FROM pg_stat_activity WHERE %s = ANY(pg_blocking_pids(pid))",
            application.info.backend_pid,
        )
        application.execute("UPDATE skills SET installed_by = 'person'")
    assert (
        "the application has locked" in finish(process).logged("waiting")[0]["reason"]
    )
    assert app.sql("SELECT instructions, installed_by FROM skills") == [
        ("New.", "person")
    ]


def test_a_held_row_that_the_run_does_not_change_is_no_obstacle(app, package):
    app.seed(package.ship(skills=["one", "two"], agents=[agent("helper")]))
    with app.connect() as application, application.transaction():
        application.execute("SELECT FROM skills, agents WHERE slug = 'two' FOR UPDATE")
        assert app.seed(
            package.ship(skills=[skill("one", instructions="New."), "two"]), wait=0
        ).changes


def test_a_deadlock_is_tried_again(app, cli, package):
    app.sql("""
        CREATE SEQUENCE tries;
        CREATE FUNCTION once() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN
            IF nextval('tries') = 1 THEN RAISE deadlock_detected; END IF;
            RETURN NEW;
        END$$;
        CREATE TRIGGER once BEFORE INSERT ON skills FOR EACH ROW EXECUTE FUNCTION once()""")
    (waiting,) = cli("run", package.ship(skills=["one"])).logged("waiting")
    assert "deadlock" in waiting["reason"] and app.skills() == {"one": "Shipped."}


def test_a_lock_that_is_held_past_the_deadline_is_exit_5(app, cli, package):
    with Database(app.url) as other, other.transaction(Mode.WRITE):
        refused = cli("run", package.ship(skills=["one"]), "--wait", "0.3", code=5)
    assert "the lock that another seeder holds" in refused.logged("failed")[0]["error"]
    assert app.skills() == {}


def test_what_another_program_writes_during_the_read_is_not_an_edit(
    app, package, monkeypatch
):
    for text in ("Old.", "New."):
        app.seed(package.ship(skills=[skill("one", instructions=text), "two"]))
    app.edit_skill("two")
    read_tables = seeder.store.reading.read_tables

    def sync_then_read(*arguments):
        monkeypatch.undo()
        app.edit_skill("one", "Old.")
        app.overwrite_checksum()
        return read_tables(*arguments)

    monkeypatch.setattr(seeder.store.reading, "read_tables", sync_then_read)
    app.seed(package)
    assert app.skills() == {"one": "New.", "two": "Edited."}
