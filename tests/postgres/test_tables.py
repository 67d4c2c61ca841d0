"""Which tables are made, where, and by whom."""

import subprocess

import pytest

import seeder
from seeder.postgres import cluster
from seeder.postgres.transaction import HOST_TABLES
from tests.support.network import pgbouncer
from tests.support.packages import SUPPORT_DESK
from tests.support.processes import run_here


def test_create_tables_makes_only_the_missing_ones(app):
    app.sql("DROP TABLE channel_agents, skill_tools")
    app.seed(SUPPORT_DESK, create_tables=True)
    assert {*HOST_TABLES} < {*app.tables()}
    assert app.one("SELECT pg_typeof(type)::text FROM agents LIMIT 1") == "agent_type"


@pytest.mark.parametrize(
    "change, cause",
    [
        ("ALTER TABLE skills DROP origin", "origin"),
        ("ALTER TABLE skills ADD required text NOT NULL", "required"),
        ("CREATE UNIQUE INDEX one_origin ON skills (origin)", "one_origin"),
    ],
)
def test_a_table_of_the_wrong_shape_is_exit_4(app, cli_here, change, cause):
    app.sql(change)
    assert cause in cli_here("run", SUPPORT_DESK, "--wait", "1000", code=4).stderr


@pytest.mark.parametrize(
    "parameter", ["schema=My%20App", "options=-c%20search_path%3D%22My%5C%20App%22"]
)
def test_another_schema_works_through_pgbouncer_beside_a_deployment_in_public(
    app, parameter
):
    app.seed(SUPPORT_DESK)
    public = app.versions()
    with pgbouncer(app.url) as url:
        outcomes = [
            seeder.seed(SUPPORT_DESK, f"{url}&{parameter}", create_tables=True).outcome
            for _ in range(2)
        ]
    assert outcomes == ["seeded", "unchanged"]
    assert app.one('SELECT count(*) FROM "My App".seeder_skills') == 7
    assert app.versions() == public


def test_the_seeders_tables_go_beside_the_applications(app):
    app.sql("CREATE SCHEMA first")
    app.seed(SUPPORT_DESK)
    assert (
        seeder.seed(SUPPORT_DESK, f"{app.url}&search_path=first,public").outcome
        == "unchanged"
    )


@pytest.mark.parametrize(
    "command", [["run", "{}"], ["run", str(SUPPORT_DESK)], ["migrate"]]
)
@pytest.mark.parametrize("first", ["CREATE SCHEMA t1", "SELECT 'no schema t1 yet'"])
def test_create_tables_does_not_fall_through_to_a_later_schema(
    app, package, first, command
):
    app.seed(SUPPORT_DESK)
    app.sql(first)
    before = app.versions()
    package.ship(skills=["one"])
    arguments = [word.format(package.path) for word in command]
    url = f"{app.url}&search_path=T1,public"
    refused = run_here(*arguments, "--create-tables", url=url, code=4)
    assert "schema t1" in refused.stderr and "schema public" in refused.stderr
    assert app.versions() == before


def test_tables_are_created_in_the_first_schema_even_if_it_does_not_exist(empty):
    url = f"{empty.url}&search_path=t1,public"
    outcomes = [
        seeder.seed(SUPPORT_DESK, url, create_tables=True).outcome for _ in range(2)
    ]
    assert outcomes == ["seeded", "unchanged"]
    assert empty.one("SELECT count(*) FROM t1.skills") == 7
    assert empty.tables() == []


def test_a_half_migrated_schema_is_not_completed_from_a_later_one(app, package):
    app.seed(SUPPORT_DESK)
    app.sql("CREATE SCHEMA t1; CREATE TABLE t1.agents (LIKE agents INCLUDING ALL)")
    before = app.versions()
    url = f"{app.url}&search_path=t1,public"
    with pytest.raises(seeder.NotReadyError, match="tables in schema t1"):
        seeder.seed(package.ship(skills=["one"]), url, wait=0)
    assert app.versions() == before


def test_a_schema_with_a_comma_and_a_quote_in_its_name_is_used(empty):
    seeder.seed(SUPPORT_DESK, f"{empty.url}&schema=a,%22b", create_tables=True)
    assert empty.one('SELECT count(*) FROM "a,""b".skills') == 7


def test_the_seeders_tables_have_no_key_into_the_applications(app):
    app.migrate()
    foreign_keys = "SELECT FROM pg_constraint WHERE contype = 'f' AND confrelid::regclass::text = ANY(%s)"
    assert not app.sql(
        foreign_keys + " AND conrelid::regclass::text ~ '^seeder_'", [*HOST_TABLES]
    )


def schema_of(app):
    """From the server itself, as pg_dump refuses one that is newer than it is."""
    return app.column(
        """
        SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, is_identity, column_default)
        FROM information_schema.columns WHERE table_schema = 'public'
        UNION ALL
        SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION ALL
        SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
        FROM pg_constraint WHERE connamespace = 'public'::regnamespace
        ORDER BY 1
        """
    )


@pytest.mark.parametrize("flags", [[], ["--create-tables"]])
def test_the_printed_sql_makes_what_migrate_makes_and_leaves_a_boot_no_table_to_make(
    new_app, app, empty, flags
):
    printed = empty if flags else app
    script = run_here("migrate", "--sql", *flags).stdout
    psql = [cluster.program("psql"), "-X1q", "-v", "ON_ERROR_STOP=1", printed.url]
    subprocess.run(psql, input=script, text=True, check=True)
    before = schema_of(printed)
    assert any(line.startswith("seeder_runs ") for line in before)
    assert printed.seed(SUPPORT_DESK).outcome == "seeded"
    assert schema_of(printed) == before
    with new_app("created tables" if flags else "application") as migrated:
        run_here("migrate", url=migrated.url)
        assert schema_of(migrated) == before
