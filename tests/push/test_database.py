"""Push on the databases that deployments really have."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from seeder import DatabaseError, SettingsError
from seeder.postgres.connection import Database
from seeder.push.ledger import Ledger
from tests.support.network import pgbouncer
from tests.support.server import with_parameters


@pytest.fixture
def app(fresh):
    """These tests change the schema, so each needs a database of its own."""
    return fresh


def test_pushes_at_once_through_pgbouncer_create_each_skill_once(app, ship, push, fake):
    ship(*(f"s{n}" for n in range(10)))
    with pgbouncer(app.url, pool_size=1) as url, ThreadPoolExecutor() as pool:
        reports = [*pool.map(lambda _: push(url=url), range(3))]
    assert sorted(report.skills[0].action for report in reports) == [
        "create",
        "unchanged",
        "unchanged",
    ]
    assert len(fake.skills) == fake.count("create") == 10


def test_the_records_are_kept_in_the_applications_schema(app, ship, push, fake):
    ship("one")
    app.sql('ALTER SCHEMA public RENAME TO "My App"')
    assert push.actions(
        url=with_parameters(app.url, options=r'-c search_path="My\ App"')
    ) == {"one": "create"}
    assert app.column('SELECT remote_id FROM "My App".seeder_push_copies') == [
        fake.named("one").id
    ]


def test_erasing_a_tenant_waits_for_a_push_and_takes_only_its_own_records(
    app, package, ship, push, fake, cli_here
):
    fake.add_agent()
    ship("one")
    push("agent_a")
    app.seed(package.brand("renamed", former_ids=["acme"]))
    package.brand("beta")
    ship("two")
    push("agent_a", tenant="beta")
    app.sql("UPDATE seeder_push_copies SET deleted = true WHERE tenant = 'acme'")
    remove = ["remove", "--tenant", "renamed", "--yes", "--wait", "0"]
    with (
        Database(app.url) as database,
        Ledger(database, "beta", dry_run=False).leased(),
    ):
        assert "push" in cli_here(*remove, code=5).stderr
    cli_here(*remove)
    assert app.column("SELECT tenant FROM seeder_push_copies") == ["beta"]
    assert app.column("SELECT tenant FROM seeder_push_agents") == ["beta"]
    assert not app.sql("TABLE seeder_push_lease")


def test_nothing_is_uploaded_if_a_trigger_drops_its_record(app, ship, push, fake):
    ship("one")
    app.sql(
        "CREATE FUNCTION drop_it() RETURNS trigger LANGUAGE plpgsql"
        " AS $$BEGIN RETURN NULL; END$$;"
        " CREATE TRIGGER drop_it BEFORE INSERT ON seeder_push_copies"
        " FOR EACH ROW EXECUTE FUNCTION drop_it()"
    )
    with pytest.raises(DatabaseError, match="seeder_push_copies"):
        push()
    assert not fake.skills


def test_a_database_that_was_never_seeded_is_refused(push, fake):
    with pytest.raises(SettingsError, match="seeder run"):
        push(prune=True)
    assert not fake.calls
