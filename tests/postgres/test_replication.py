"""A first seed and upgrades, with a real subscriber to a publication of all tables."""

from contextlib import contextmanager

import pytest

from seeder.postgres import cluster
from tests.support.app import App
from tests.support.packages import ROOT
from tests.support.server import APPLICATION, new_database, private_server

DUMPS = ROOT / "tests/formats/edited"


@contextmanager
def logical_server():
    with private_server() as (url, folder):
        cluster.stop(folder)
        (folder / "cluster/postgresql.auto.conf").write_text(
            "wal_level = logical\nfsync = off\nwal_retrieve_retry_interval = 50ms\n"
        )
        cluster.start(folder)
        yield url


@pytest.fixture(scope="module")
def servers():
    # Within one server, dropping a subscription can deadlock with a table's first copy.
    with logical_server() as publishing, logical_server() as subscribing:
        yield publishing, subscribing


@contextmanager
def replicated(servers, sql):
    """Yield a publisher and its subscriber, both made by `sql`."""
    publishing, subscribing = servers
    with (
        new_database(publishing, sql) as first,
        new_database(subscribing, sql) as second,
    ):
        publisher, subscriber = App(first), App(second)
        with publisher.connection, subscriber.connection:
            publisher.sql("CREATE PUBLICATION everything FOR ALL TABLES")
            subscriber.sql(
                f"CREATE SUBSCRIPTION copy CONNECTION '{first}' PUBLICATION everything"
                " WITH (copy_data = false)"
            )
            try:
                yield publisher, subscriber
            finally:
                subscriber.sql("DROP SUBSCRIPTION copy")


def assert_follows(publisher, subscriber):
    """Wait until the subscriber has every row. It may have further columns."""
    for table in publisher.tables():
        rows = publisher.one(
            f"SELECT coalesce(jsonb_agg(t), '[]')::text FROM {table} t"
        )
        has_them = (
            "coalesce(jsonb_agg(t), '[]') @> %s AND count(*) = jsonb_array_length(%s)"
        )
        subscriber.until(f"SELECT FROM {table} t HAVING {has_them}", rows, rows)


def is_warned(app):
    return "stops_replication" in [each.what for each in app.plan(DUMPS / "v1").notices]


def test_the_upgrade_from_0_4_does_not_disturb_a_subscriber(servers):
    dump = (DUMPS / "format-4.sql").read_text()
    with replicated(servers, dump) as (app, subscriber):
        assert not is_warned(app)
        app.seed(DUMPS / "v1")
        assert_follows(app, subscriber)


def test_the_documented_sql_gets_a_subscriber_through_the_upgrade_from_0_3(servers):
    dump = (DUMPS / "format-3.sql").read_text()
    with replicated(servers, dump) as (app, subscriber):
        assert is_warned(app)
        subscriber.sql((ROOT / "deploy/subscriber.sql").read_text())
        app.seed(DUMPS / "v1")
        assert_follows(app, subscriber)
        assert subscriber.seed(DUMPS / "v2").changes == app.plan(DUMPS / "v2").changes


def test_the_documented_steps_get_a_subscriber_through_the_first_seed(servers):
    with replicated(servers, APPLICATION) as (app, subscriber):
        assert is_warned(app)
        subscriber.migrate()
        subscriber.sql("TRUNCATE seeder_migrations")
        app.seed(DUMPS / "v1")
        subscriber.sql("ALTER SUBSCRIPTION copy REFRESH PUBLICATION")
        assert_follows(app, subscriber)
