"""What the migrations do to the tables, and to the programs and roles that use them."""

import subprocess
from pathlib import Path

import psycopg
import pytest

import seeder
from seeder.postgres import cluster
from tests.support.app import as_role
from tests.support.processes import run_here

FOLDER = Path(__file__).parent / "edited"
UNCONVERTED = """
    SELECT count(unconverted) FROM (
        SELECT unconverted FROM seeder_tenants UNION ALL SELECT unconverted FROM seeder_skills
        UNION ALL SELECT unconverted FROM seeder_claims
    ) AS rows"""


@pytest.fixture
def dump():
    return FOLDER / "format-3.sql"


@pytest.fixture
def seeded_folder():
    return FOLDER / "v2"


def test_a_role_with_rights_on_the_old_tables_boots_after_the_owners_sql(app, package):
    mark = "-- tenant-seeder migration 6"
    new_part = run_here("migrate", "--sql").stdout.partition(mark)[2]
    with as_role(app) as limited:
        app.sql(new_part)
        assert limited.seed(FOLDER / "v1").outcome == "seeded"
        limited.command("enable", "disabled")
    assert app.skills()["disabled"] == "Edited."


def test_a_first_run_that_is_refused_leaves_the_old_format(app, package):
    app.create_agent("policy")
    before = app.versions()
    with pytest.raises(seeder.DatabaseError, match="reserved id"):
        app.seed(package)
    assert app.versions() == before


@pytest.mark.parametrize(
    "dump", [FOLDER / "format-2.sql", FOLDER / "format-3.sql"], ids=["2", "3"]
)
@pytest.mark.parametrize("item", [["displaced"], ["--agent", "bot"]])
def test_the_first_write_leaves_nothing_unconverted_and_no_erased_text(app, item):
    text = "Text of v1." if item == ["displaced"] else "Prompt of v1."
    app.migrate()
    assert app.one(UNCONVERTED) > 0
    assert text in str(app.versions())
    run_here("history", *item, "--erase", "--yes", url=app.url)
    assert app.one(UNCONVERTED) == 0
    assert text not in str(app.versions())


def test_an_old_dump_can_be_restored_over_the_upgraded_tables(app, package):
    def client(name, *arguments, **settings):
        command = [cluster.program(name), "--dbname", app.url, *arguments]
        return subprocess.run(command, check=True, capture_output=True, **settings)

    backup = client("pg_dump", "--clean").stdout
    before = app.content()
    app.seed(FOLDER / "v1")
    client("psql", "-X", "--set", "ON_ERROR_STOP=1", input=backup)
    assert app.one("SELECT max(number) FROM seeder_migrations") == 5
    assert (app.seed(package).changes, app.content()) == ((), before)
    assert app.one(UNCONVERTED) == 0


def test_older_versions_can_neither_take_the_shortcut_nor_write(app):
    app.migrate()
    assert app.column("SELECT fingerprint FROM seeder_tenants") == [None]
    # This is the least that an older version writes along with any change.
    with pytest.raises(psycopg.errors.NotNullViolation):
        app.sql(
            "INSERT INTO seeder_runs (tenant, checksum, outcome, counts, seeder_version)"
            " VALUES ('acme', '', 'seeded', '{}', '0.3.0')"
        )
    with pytest.raises(psycopg.errors.UndefinedColumn):
        app.sql("INSERT INTO seeder_skills (slug, version_digest) VALUES ('aa', '')")
