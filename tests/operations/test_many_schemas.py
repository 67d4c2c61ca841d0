"""`status --schemas`, in a database that has one schema for each tenant."""

from functools import partial
from unittest.mock import patch

import psycopg
import pytest
from psycopg.sql import SQL, Identifier

import seeder
from seeder.postgres.connection import WatchedConnection
from tests.support.app import as_role
from tests.support.packages import PackageFolder, skill
from tests.support.processes import on_terminal, run_here
from tests.support.server import with_parameters

SCHEMAS = ["tenant_a", "tenant_b", "tenant_c"]


@pytest.fixture
def cli(empty):
    return partial(run_here, url=empty.url)


@pytest.fixture
def seed(empty, tmp_path):
    def seed(schema, tenant=None, text="Shipped.", **options):
        package = PackageFolder(tmp_path / "package", tenant or schema)
        package.ship(skills=[skill("aa", instructions=text)])
        path = Identifier(schema).as_string().replace(" ", r"\ ")
        url = with_parameters(empty.url, options=f"-csearch_path={path}")
        seeder.seed(package, url, create_tables=True, **options)

    for schema in SCHEMAS:
        seed(schema, release=1)
    return seed


def problems(url, pattern="tenant_*", **options):
    status = seeder.status(url, schemas=pattern, wait=0, **options)
    return {each.schema: each.problems for each in status.tenants}


def test_every_seeded_schema_that_matches_is_read_on_one_connection(empty, seed, cli):
    seed("other")
    seed("tenant_a", "second")
    empty.sql("CREATE SCHEMA tenant_never_seeded")
    with patch.object(
        WatchedConnection, "connect", wraps=WatchedConnection.connect
    ) as connect:
        found = cli("status", "--schemas", "tenant_*", "--json").json["tenants"]
    assert connect.call_count == 1
    assert [(each["schema"], each["tenant"], each["healthy"]) for each in found] == [
        ("tenant_a", "second", False),
        ("tenant_a", "tenant_a", True),
        ("tenant_b", "tenant_b", True),
        ("tenant_c", "tenant_c", True),
    ]
    assert "problems of tenant_a/second" in cli("status", "--schemas", "*_a").stdout
    cli("status", "--schemas", "*_a", "--check", code=6)
    cli("status", "--schemas", "*_a", "--check", "--tenant", "tenant_a")


def test_a_problem_is_shown_once_with_all_that_have_it(seed, cli):
    seed("tenant_b", release=2)
    shown = cli("status", "--schemas", "*", "--release", "2", "--check", code=6).stdout
    assert shown.endswith(
        "\n\nproblems of tenant_a and tenant_c\n"
        "  it has not reached release 2, but has release 1\n"
    )


@pytest.mark.parametrize("name", ["Tenant", 'a "b", public', "100%s", "café"])
def test_a_schemas_name_is_only_a_name(empty, seed, name):
    seed(name, "odd")
    (found,) = seeder.status(empty.url, schemas=name).tenants
    assert (found.schema, found.tenant, found.healthy) == (name, "odd", True)


@pytest.mark.parametrize(
    "damage, cause",
    [
        ("REVOKE USAGE ON SCHEMA tenant_b FROM {role}", "GRANT USAGE"),
        ("REVOKE SELECT ON tenant_b.seeder_runs FROM {role}", "GRANT SELECT"),
        ("DROP TABLE tenant_b.channel_agents", "channel_agents"),
        ("INSERT INTO tenant_b.seeder_migrations VALUES (999)", "upgrade it"),
    ],
)
def test_a_schema_that_cannot_be_read_hides_no_other(empty, seed, damage, cause):
    with as_role(empty) as reader:
        names = ", ".join(SCHEMAS)
        empty.sql(f"GRANT USAGE ON SCHEMA {names} TO {reader.role}")
        empty.sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA {names} TO {reader.role}")
        empty.sql(damage.format(role=reader.role))
        found = problems(reader.url)
    (problem,) = found.pop("tenant_b")
    assert problem.startswith("it cannot be read") and cause in problem
    assert found == {"tenant_a": (), "tenant_c": ()}


def test_a_database_that_goes_away_is_an_error_and_no_schemas_problem(
    server, empty, seed
):
    def shut_out(schemas):
        name = empty.connection.info.dbname
        with psycopg.connect(server, autocommit=True) as other:
            statement = SQL("ALTER DATABASE {} ALLOW_CONNECTIONS false")
            other.execute(statement.format(Identifier(name)))
        empty.sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        return schemas

    with pytest.raises(seeder.NotReadyError):
        problems(empty.url, progress=shut_out)


def test_a_pattern_that_matches_nothing_is_a_problem(seed, cli):
    shown = cli("status", "--schemas", "tenants_*", "--check", code=6).stdout
    assert "no schema that matches 'tenants_*'" in shown


def test_without_a_schema_status_names_the_option(empty, seed, cli):
    error = cli("status", "--wait", "0", code=5).stderr
    assert "--schemas" in error and "--create-tables" not in error
    assert "--create-tables" in cli("migrate", "--wait", "0", code=5).stderr

    cli("migrate", "--create-tables")
    empty.sql("DROP TABLE seeder_migrations")  # Only the application is in `public`.
    assert "--schemas" in cli("status", "--check", code=6).stdout


def test_only_a_terminal_sees_the_progress(empty, seed, cli):
    assert "3/3" in on_terminal("status", "--schemas", "*", url=empty.url)
    assert cli("status", "--schemas", "*").stderr == ""


def test_equal_conflicts_are_shown_once_with_their_tenants(empty, seed, cli):
    text = "Greet the {}. Ask for the order. Refund within {} days.".format
    edits = [text("customer", 45), text("customer", 60), text("caller", 45)]
    for schema, edit in zip(SCHEMAS, edits, strict=True):
        seed(schema, text=text("customer", 30))
        empty.sql(f"UPDATE {schema}.skills SET instructions = %s", edit)
        seed(schema, text=text("customer", 14))
    shown = cli("status", "--schemas", "*", "--check", code=6).stdout
    _, first, second = shown.split("\nthe conflict in the skill aa, of ")
    assert first.startswith("tenant_a and tenant_c") and "45 days" in first
    assert second.startswith("tenant_b") and "60 days" in second
    assert "seeder resolve aa" in first
