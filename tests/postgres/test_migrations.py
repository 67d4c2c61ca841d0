"""The two ways to the present tables, the guard against later ones, and publications."""

import subprocess

import pytest

import seeder
from seeder.postgres import cluster
from seeder.postgres.connection import Database
from seeder.postgres.migrate import script
from seeder.postgres.transaction import MIGRATIONS
from tests.support.app import App
from tests.support.packages import ROOT, skill
from tests.support.server import new_database

# The order of the columns is left out, as it only tells which migration added each.
TABLES = """
    SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, identity_generation, column_default)
    FROM information_schema.columns WHERE table_name ^@ 'seeder_'
    UNION ALL SELECT indexdef FROM pg_indexes WHERE tablename ^@ 'seeder_'
    UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid::regclass::text ^@ 'seeder_'
    ORDER BY 1"""
GUARDS = "SELECT obj_description('seeder_migrations'::regclass), array_agg(number ORDER BY number) FROM seeder_migrations"


def test_every_file_of_a_migration_is_listed():
    files = sorted(ROOT.glob("seeder/postgres/migrations/*"))
    assert tuple(int(file.name[:3]) for file in files) == MIGRATIONS


@pytest.mark.parametrize("applied", [3, 6])
def test_a_new_database_gets_the_tables_that_the_migrations_make(app, new_app, applied):
    app.sql(script(numbers=MIGRATIONS[:applied]))
    app.migrate()
    with new_app() as new:
        new.migrate()
        assert new.column(TABLES) == app.column(TABLES) != []
        assert new.sql(GUARDS) == app.sql(GUARDS)


def test_format_5_changes_no_table_and_raises_the_comment_that_0_4_reads(app):
    app.sql(script(numbers=MIGRATIONS[:6]))
    before = app.column(TABLES)
    app.sql(script(numbers=[7]))
    assert app.column(TABLES) == before
    assert "format 5 or later" in app.sql(GUARDS)[0][0]


def test_an_unchanged_package_still_has_the_tables_upgraded(app, package):
    app.seed(package.ship(skills=["one"]))
    app.sql("DELETE FROM seeder_migrations WHERE number = 7")
    assert app.seed(package).outcome == "unchanged"
    assert app.one("SELECT max(number) FROM seeder_migrations") == 7


def test_a_later_format_that_is_restored_without_comments_is_not_written_to(
    app, server, package
):
    app.seed(package.ship(skills=["one"]))
    app.sql("INSERT INTO seeder_migrations VALUES (99)")
    dump = [cluster.program("pg_dump"), "--no-comments", app.url]
    backup = subprocess.run(dump, check=True, capture_output=True).stdout
    with new_database(server) as url:
        psql = [cluster.program("psql"), "-Xq", "--set", "ON_ERROR_STOP=1", url]
        subprocess.run(psql, input=backup, check=True, capture_output=True)
        restored = App(url)
        with restored.connection:
            before = restored.versions()
            assert restored.seed(package, release=2).outcome == "superseded"
            package.ship(skills=[skill("one", instructions="New.")])
            assert restored.seed(package).outcome == "superseded"
            assert restored.versions() == before


@pytest.mark.parametrize("is_dropped", [False, True])
def test_a_write_sees_what_happened_to_the_migrations_since_the_last_read(
    app, is_dropped
):
    app.migrate()
    own_tables = ", ".join(each for each in app.tables() if each.startswith("seeder_"))
    with Database(app.url) as database:
        database.read(lambda transaction: transaction.migrations)
        if is_dropped:
            app.sql(f"DROP TABLE {own_tables}")
            assert database.write(lambda each: each.migrations) == list(MIGRATIONS)
        else:
            app.sql("INSERT INTO seeder_migrations VALUES (99)")
            with pytest.raises(seeder.DatabaseError, match="migration 99"):
                database.write(lambda transaction: None)


def test_someone_elses_comment_on_the_table_stops_no_run(app, package):
    app.seed(package.ship(skills=["one"]))
    app.sql("COMMENT ON TABLE seeder_migrations IS 'ISO format 8601'")
    assert app.seed(package).outcome == "unchanged"
    assert app.seed(package.ship(skills=["one", "two"])).outcome == "seeded"


@pytest.mark.parametrize(
    "applied, published, is_warned",
    [
        (0, "ALL TABLES", True),
        (0, "TABLE skills", False),
        (5, "ALL TABLES", True),
        (5, "TABLE skills, seeder_skills", True),
        (5, "TABLE skills, seeder_blobs", False),
        (5, "TABLE other.seeder_skills", False),
        (6, "ALL TABLES", False),
    ],
)
def test_plan_warns_before_a_migration_that_changes_published_tables(
    app, package, cli_here, applied, published, is_warned
):
    app.sql(script(numbers=MIGRATIONS[:applied]))
    app.sql("CREATE SCHEMA other; CREATE TABLE other.seeder_skills ()")
    app.sql(f"CREATE PUBLICATION reports FOR {published}")
    said = cli_here("plan", package.ship(skills=["one"])).stdout
    assert ("published by reports" in said) == is_warned
    app.migrate()
    assert app.plan(package).notices == ()
