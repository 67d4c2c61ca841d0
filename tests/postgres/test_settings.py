"""No setting of the server, the database or the role changes a result."""

import json
import re
import uuid
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from seeder.postgres.connection import Database
from tests.support.app import App
from tests.support.network import Relay, pgbouncer
from tests.support.packages import (
    ROOT,
    SUPPORT_DESK,
    PackageFolder,
    agent,
    channel,
    skill,
)
from tests.support.processes import run_here
from tests.support.server import APPLICATION, with_parameters

UNUSUAL = {
    "DateStyle": "SQL, DMY",
    "IntervalStyle": "sql_standard",
    "TimeZone": "<+0545>-05:45",
    "array_nulls": "off",
    "backslash_quote": "off",
    "bytea_output": "escape",
    "client_encoding": "SJIS",
    "client_min_messages": "debug1",
    "default_transaction_isolation": "serializable",
    "extra_float_digits": "-15",
    "quote_all_identifiers": "on",
    "standard_conforming_strings": "off",
    "transform_null_equals": "on",
}
TEXT = "Café \\n 'x' \"y\" 100% {NULL}"
# Our own times are in UTC. Those in a saved row of the application's are in its zone.
TIME = r'\d{4}-\d\d-\d\dT[\d:.]+\+00:00|(?<=ated_at": ")[^"]*'


@contextmanager
def database(server, options="", settings=None):
    name = f"seeder_test_{uuid.uuid4().hex}"
    admin = App(server)
    admin.sql(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
    app = App(with_parameters(server, dbname=name, client_encoding="utf8"))
    try:
        app.sql(APPLICATION)
        for setting, value in (settings or {}).items():
            admin.sql(f"ALTER DATABASE {name} SET {setting} = '{value}'")
        yield app
    finally:
        app.connection.close()
        admin.sql(f"DROP DATABASE {name} WITH (FORCE)")
        admin.connection.close()


def life_cycle(app, url, folder):
    """All that the commands print, and the rows that they leave, as lines."""
    said = []

    def cli(*arguments):
        result = run_here(*arguments, "--json", url=url)
        said.append({arguments[0]: result.json})

    # The slugs sort one way by their bytes, and another in a dictionary.
    skills = [skill("a-z", instructions=TEXT, tools=["é/NULL"]), "ab", "null"]
    package = PackageFolder(folder).ship(
        skills=skills,
        agents=[agent("bot", "a-z", "ab", name=TEXT)],
        channels=[channel("desk", "bot", allowed_groups=["NULL", TEXT])],
    )
    package.folder_skill("files", files={"é.bin": bytes(range(256))})
    cli("run", package)
    cli("run", package)
    app.create_agent("mine")
    app.grant("a-z", "mine", by=TEXT)
    app.edit_skill("a-z", TEXT * 2)
    cli("run", package)
    cli("disable", "a-z")
    cli("enable", "a-z")
    cli("run", package.ship(skills=skills[1:], agents=[agent("bot", "ab")]))
    cli("plan", package.ship(skills=skills))
    cli("run", package)
    for command in ["status"], ["list"], ["prompt"], ["usage"], ["explain", "bot"]:
        cli(*command)
    for slug in "a-z", "files":
        cli("show", slug)
        cli("history", slug)
    said += app.content(), app.sql("TABLE seeder_blobs")
    return re.sub(TIME, "TIME", json.dumps(said, indent=1, default=repr)).splitlines()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("package")


@pytest.fixture(scope="module")
def usual(server, folder):
    with database(server) as app:
        return life_cycle(app, app.url, folder)


def test_unusual_settings_change_nothing(server, folder, usual):
    with database(server, settings=UNUSUAL) as app:
        assert life_cycle(app, app.url, folder) == usual


def test_unusual_settings_change_nothing_through_pgbouncer(server, folder, usual):
    with database(server, settings=UNUSUAL) as app, pgbouncer(app.url) as url:
        assert life_cycle(app, url, folder) == usual


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_another_encoding_changes_nothing(server, folder, usual, encoding):
    with database(server, f"ENCODING {encoding} LOCALE 'C'") as app:
        assert life_cycle(app, app.url, folder) == usual


def test_another_sort_order_changes_nothing(server, folder, usual, app):
    if app.connection.info.server_version < 15_0000:
        pytest.skip("a database can sort by ICU from PostgreSQL 15")
    ignoring_dashes = "LOCALE_PROVIDER icu ICU_LOCALE 'en-u-ka-shifted'"
    with database(server, ignoring_dashes) as other:
        assert life_cycle(other, other.url, folder) == usual


def test_text_that_the_encoding_lacks_is_refused_with_the_cause(server, package):
    package.ship(skills=[skill("one", title="日本")])
    with database(server, "ENCODING LATIN1 LOCALE 'C'") as app:
        said = run_here("run", package, url=app.url, code=4).stderr
        assert "LATIN1" in said and "whose encoding is UTF8" in said
        assert app.skills() == {}


def test_every_statement_can_be_sent_in_any_encoding():
    files = list(ROOT.glob("seeder/**/*.sql"))
    assert files
    assert [file.name for file in files if not file.read_bytes().isascii()] == []


def test_times_come_in_utc_and_are_written_in_the_applications_zone(app):
    query = "SELECT at, at::timestamp AS local FROM (SELECT to_timestamp(0)) AS t (at)"
    with Database(f"{app.url}&TimeZone=Asia/Tokyo") as database:
        (row,) = database.read(lambda tx: tx.dicts(query))
    assert row["at"].isoformat() == datetime.fromtimestamp(0, UTC).isoformat()
    assert row["local"] == datetime(1970, 1, 1, 9)


@pytest.mark.parametrize(
    "version, interval",
    [
        ("PostgreSQL 14.9 on x86_64-pc-linux-musl", "1s"),
        ("PostgreSQL 14.9 (Homebrew) on aarch64-apple-darwin23.0.0", "0"),
        ("PostgreSQL 15.4 (Homebrew) on aarch64-apple-darwin23.0.0", "1s"),
        ("PostgreSQL 17.2 on x86_64-windows, compiled by msvc-19", "0"),
    ],
)
def test_a_server_is_asked_to_watch_the_socket_only_where_it_can(
    app, version, interval
):
    app.sql(f"CREATE FUNCTION version() RETURNS text RETURN '{version}'")
    with Database(f"{app.url}&search_path=public,pg_catalog") as database:
        shown = database.read(
            lambda tx: tx.column("SHOW client_connection_check_interval")
        )
    assert shown == [interval]


def test_a_single_query_has_the_urls_settings_also_through_pgbouncer(app):
    asked = "SELECT current_setting(%(name)s) AS zone"
    with pgbouncer(app.url) as url, Database(f"{url}&TimeZone=Asia/Tokyo") as database:
        assert database.query(asked, name="TimeZone") == [{"zone": "Asia/Tokyo"}]


def test_pgpool_is_given_no_statement_that_it_could_send_to_a_standby(app):
    """Pgpool-II balances any single statement that neither writes nor is marked."""
    sent = []

    def record(data, from_client):
        # A message of type Q or P starts with its length, and P with an empty name.
        if from_client and data[:1] in (b"Q", b"P"):
            sent.append(data[5:].lstrip(b"\0").partition(b"\0")[0].decode())

    with Relay(app.url) as relay:
        relay.cut_when = record
        for command in (
            ["run", SUPPORT_DESK],
            ["disable", "issue-refund"],
            ["enable", "issue-refund"],
            ["list"],
            ["prompt"],
        ):
            run_here(*command, url=relay.url)

    statements = [re.sub("--.*", "", text).strip("; \n") for text in sent]
    marked = [text for text in statements if text.startswith("/*NO LOAD BALANCE*/")]
    # The same query differs between transactions, so that Pgpool's cache misses.
    assert len(set(marked)) > len({text.rpartition("*/")[2] for text in marked})
    assert not any("INSERT INTO" in text for text in marked)
    for text in set(statements) - set(marked):
        assert re.search(r";|^(BEGIN|COMMIT)|\b(INSERT|UPDATE|DELETE)\b", text), text
    # A savepoint that is sent alone goes to every server, but BEGIN has not.
    savepoints = [text for text in statements if re.search("SAVEPOINT|RELEASE ", text)]
    assert savepoints and all(";" in text for text in savepoints)
