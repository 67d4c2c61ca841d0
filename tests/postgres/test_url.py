import os
from collections import namedtuple

import pytest
from psycopg.conninfo import conninfo_to_dict

from seeder import SettingsError
from seeder.postgres.url import address
from tests.support.packages import SUPPORT_DESK
from tests.support.processes import run_here

PLAIN = {"user": "me", "password": "pw", "host": "db", "port": "5432", "dbname": "app"}


def libpq(url):
    return address(url).libpq


@pytest.mark.parametrize(
    "url",
    [
        "postgres://me:pw@db:5432/app\n",
        " postgresql+psycopg://me:pw@db:5432/app\r\n",
        "postgresql+asyncpg://me:pw@db:5432/app?prepared_statement_cache_size=0",
        "postgresql://me:pw@db:5432/app?schema=public&pgbouncer=true&connection_limit=1&pool_timeout=5",
        "postgres://me:pw@db:5432/app?supa=base-pooler.x&uselibpqcompat=true",
        "jdbc:postgresql://db:5432/app?user=me&password=pw",
        "jdbc:postgresql://db:5432/app?user=me&password=pw&stringtype=unspecified&targetServerType=primary",
        "host=db port=5432 user=me password=pw dbname=app",
    ],
)
def test_other_drivers_urls_mean_the_same(url):
    assert libpq(url) == PLAIN


@pytest.mark.parametrize(
    "typed, meant",
    [("p%40%2Fw", "p@/w"), ("p@w", "p@w"), ("p:w", "p:w"), ("100%", "100%")],
)
def test_a_password_is_read_as_the_other_drivers_read_it(typed, meant):
    assert libpq(f"postgres://me:{typed}@db:5432/app") == PLAIN | {"password": meant}


@pytest.mark.parametrize("start", ["postgres://me:pw@db/app", "postgres://db"])
@pytest.mark.parametrize(
    "name, value",
    [("application_name", "web@1"), ("sslrootcert", "/home/me@corp/ca.pem")],
)
def test_a_parameter_may_hold_an_at_sign(start, name, value):
    assert libpq(f"{start}?{name}={value}") == libpq(start) | {name: value}


def test_a_server_setting_may_hold_an_at_sign():
    found = address("postgres://db/app?app.owner=me@corp")
    assert found.settings == {"app.owner": "me@corp"}


@pytest.mark.parametrize(
    "query, mode",
    [
        ("ssl=true", "verify-full"),
        ("ssl=true&sslmode=no-verify", "require"),
        ("ssl=true&sslmode=disable", "require"),
        ("ssl=require", "require"),
        ("tls=true", "require"),
        ("TLS=1", "require"),
        ("ssl-mode=require", "require"),
        ("ssl_mode=REQUIRED", "require"),
        ("ssl-mode=verify_ca", "verify-ca"),
        ("tls=true&sslmode=disable", "require"),
        ("tls=false&ssl=true", "verify-full"),
        ("sslmode=verify-full&sslmode=disable", "verify-full"),
        ("sslmode=no-verify", "require"),
        ("ssl=verify-full", "verify-full"),
        ("sslmode=verify-full&ssl=true", "verify-full"),
        ("sslmode=require&ssl=false", "require"),
        ("sslmode=require&sslaccept=strict", "verify-full"),
        ("sslmode=verify-ca&sslaccept=accept_invalid_certs", "verify-ca"),
    ],
)
def test_tls_is_never_weakened(query, mode):
    assert libpq(f"postgres://db/app?{query}")["sslmode"] == mode


def test_a_stricter_mode_in_the_environment_outranks_a_bare_ssl(monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert libpq("postgres://db/app?ssl=require")["sslmode"] == "verify-full"


def test_settings_leave_the_start_up_options_and_a_proxys_words_stay():
    found = address(
        "postgres://db/app?options=endpoint%3Dep-1+-c+search_path%3Dapp,public+--work-mem%3D1MB"
    )
    assert found.settings == {"search_path": "app,public", "work_mem": "1MB"}
    assert found.libpq["options"] == "endpoint=ep-1"


def test_several_hosts_mean_the_primary():
    assert libpq("postgres://a,b/app")["target_session_attrs"] == "read-write"


@pytest.mark.parametrize(
    "name, advice",
    [
        ("sslidentity", "the same protection"),
        ("usessl", "the same protection"),
        ("encrypt", "the same protection"),
        ("rejectunauthorized", "the same protection"),
        ("sslmod", "did you mean 'sslmode'"),
        ("slmode", "did you mean 'sslmode'"),
        ("channel-binding", "did you mean 'channel_binding'"),
        ("shema", "did you mean 'schema'"),
        ("hots", "did you mean 'host'"),
        ("no name", "of its own"),
    ],
)
def test_an_unknown_parameter_is_refused_by_name(name, advice):
    with pytest.raises(SettingsError, match=f"'{name}'.*{advice}") as refusal:
        address(f"postgres://me:pw@db/app?{name}=require")
    assert "remove" not in str(refusal.value)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://db/app?password%3Dhunter",
        "postgres://db/app?password:hunter",
        "postgres://db/app?passwordhunter",
        "postgres://db/app?%70assword hunter=2",
        "postgres://db/app?sslpassword=a&hunter",
        "postgres://db/app?oauth_client_secret=a&max=1&hunter",
        "postgres://db/app?pwd=a&hunter",
        "postgres://db/app?pass=a&hunter",
        "postgres://me:12?hunter&user=a@db/app",
    ],
)
def test_a_name_that_may_be_part_of_a_password_is_not_quoted(url):
    with pytest.raises(SettingsError, match="may be part of a password") as refusal:
        address(url)
    assert "hunter" not in str(refusal.value)


def test_a_typo_near_a_password_still_gets_its_suggestion():
    with pytest.raises(SettingsError, match="did you mean 'password'"):
        address("postgres://db/app?pasword=hunter")


@pytest.mark.parametrize(
    "url",
    [
        "postgres://db/app&password=hunter",
        "postgres://db;Password=hunter",
        "jdbc:postgresql://db/app?user=me;password=hunter",
        "postgres://db/app?schema=app?password=hunter",
        "postgres://db/app?TimeZone=UTC%26password%3Dhunter",
        "host=db user= password=hunter",
        "dbname=postgres://me:hunter@db/app",
    ],
)
def test_a_password_inside_another_value_is_sent_nowhere(url):
    with pytest.raises(SettingsError, match="password inside another") as refusal:
        address(url)
    assert "hunter" not in str(refusal.value)


def test_a_password_and_the_applications_own_settings_may_hold_any_text():
    found = address(
        "postgres://me:password=a@db/app?app.a=password=b&options=--app.b=password=c"
    )
    assert found.libpq["password"] == "password=a"
    assert found.settings == {"app.a": "password=b", "app.b": "password=c"}


def test_a_setting_may_follow_the_password_of_a_key():
    found = address("postgres://db/app?sslpassword=a&app.secret=b")
    assert found.settings == {"app.secret": "b"}


def test_other_parameters_are_settings_of_the_server_as_they_are_to_bun(app):
    names = app.column("SELECT name FROM pg_settings WHERE context = 'user'")
    for name in {*names, "app.tls_tenant"}:
        found = address(f"postgres://db/app?{name}=1")
        assert name.lower() in found.settings | found.libpq or "_timeout" in name


def test_an_address_does_not_print_its_password():
    assert "hunter" not in repr(address("postgres://me:hunter@db/app"))


@pytest.mark.parametrize(
    "url",
    [
        "postgres://me:hunter/secret@db/app",
        "postgres://me:123/secret@db/app",
        "postgres://me:hunter?secret=x@db/app",
        "postgres://me:123?secret&x@db/app",
        "postgres://me:123?secret=x@db/app",
        "postgres://me:hunter#secret@db/app",
        "postgres://me:x@hunter/secret@db/app",
        "postgres://me:hunter",
        "postgres://me:hunter@db:99999/app",
        "postgres://me:hunter@[::1/app",
        "postgres://db/app?password=hunter&secret",
        "postgres:/me:hunter@db/app",
        "mysql://me:hunter@db/app",
        '"postgres://me:hunter@db/app"',
        "host=db password=hunter secret",
        "postgres://db/app?password=hunter&secret=x",
        "postgres://me:hunter@db/app\nsecret",
        "postgres://me:hunter@db/app?application_name=a\r\nsslmode=require",
        "postgres://me:hunter%00secret@db/app",
        "postgres://me:hunter\udc80@db/app",
        "host=db password=hunter\0 sslmode=require",
        "postgres://me:hunter@db/app?connect_timeout=٣",
        pytest.param(
            "postgres://me:hunter@db/?connect_timeout=" + "9" * 5000, id="huge"
        ),
        pytest.param("postgres://me:hunter@db/" + "a" * 70_000, id="long"),
    ],
)
def test_a_malformed_url_is_refused_without_quoting_it(url):
    with pytest.raises(SettingsError) as refusal:
        address(url)
    assert "hunter" not in str(refusal.value) and "secret" not in str(refusal.value)
    assert refusal.value.__cause__ is None


def test_the_database_can_come_from_a_file_or_pg_variables(app, tmp_path):
    (file := tmp_path / "url").write_text(app.url + "\n")
    assert (
        "seeded"
        in run_here("run", SUPPORT_DESK, env={"DATABASE_URL_FILE": str(file)}).stdout
    )
    names = {
        key: "PG" + key.upper().replace("DBNAME", "DATABASE")
        for key in conninfo_to_dict(app.url)
    }
    variables = {names[key]: value for key, value in conninfo_to_dict(app.url).items()}
    assert "unchanged" in run_here("run", SUPPORT_DESK, env=variables).stdout
    assert "DATABASE_URL" in run_here("run", SUPPORT_DESK, code=2).stderr


def test_each_new_connection_reads_the_url_file_again(tmp_path, monkeypatch):
    file = tmp_path / "url"
    monkeypatch.setenv("DATABASE_URL_FILE", str(file))
    file.write_text("postgres://me:old@db/app")
    found = address(None)
    file.write_text("postgres://me:new@db/app")
    assert found.connect_arguments()["password"] == "new"


def test_a_url_file_that_is_a_pipe_is_read_once(monkeypatch):
    reading, writing = os.pipe()
    with open(writing, "w") as pipe:
        pipe.write("postgres://me:pw@db/app")
    with open(reading):
        monkeypatch.setenv("DATABASE_URL_FILE", f"/dev/fd/{reading}")
        assert address(None).connect_arguments()["password"] == "pw"


def test_a_url_object_is_refused_with_advice_to_pass_text():
    url = namedtuple("URL", "host password")("db", "hunter")  # as SQLAlchemy's is
    with pytest.raises(SettingsError, match="as text") as refusal:
        address(url)
    assert "hunter" not in str(refusal.value)
