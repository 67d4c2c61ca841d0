"""Starting a server, securing it, and keeping it running through failures."""

import signal
import sys
import uuid
from urllib.parse import urlsplit

import httpx2
import psycopg
import pytest

import seeder
from seeder.postgres import cluster
from tests.mcp.clients import (
    TOKEN,
    connected,
    http_server,
    http_transport,
    listed,
    serving,
)
from tests.support.network import pgbouncer
from tests.support.packages import agent
from tests.support.server import private_server, with_parameters

BEARER = {"Authorization": f"Bearer {TOKEN}"}
PAGE = "https://app.example"
ALLOW_ORIGIN = "Access-Control-Allow-Origin"
HTTP = httpx2.Client(trust_env=False, headers={"Connection": "close"})


def ping(server, **headers):
    message = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
    headers |= {"Accept": "application/json, text/event-stream"}
    return HTTP.post(server.url, json=message, headers=headers)


def status(server, **headers):
    return ping(server, **headers).status_code


def test_http_is_on_loopback_and_requires_the_token(app, tmp_path):
    (tmp_path / "token").write_text(f"{TOKEN}\n")
    kubernetes = {"SEEDER_TOKEN": "", "SEEDER_PORT": "tcp://127.0.0.1:80"}
    with http_server(
        app.url, "--token-file", tmp_path / "token", env=kubernetes
    ) as server:
        assert urlsplit(server.url).hostname == "127.0.0.1"
        assert status(server, **BEARER) == 200
        assert status(server) == status(server, Authorization=f"Bearer {TOKEN}x") == 401
        assert status(server, Authorization="Bearer é".encode()) == 401
        assert status(server, **BEARER, Host="elsewhere.example") == 421
        assert status(server, **BEARER, Origin="https://elsewhere.example") == 403
    assert server.returncode == 128 + signal.SIGTERM
    assert TOKEN not in server.result.output and server.result.logged("library")


@pytest.fixture(scope="module")
def open_server(shared_app):
    if sys.platform != "linux":
        pytest.skip("needs a second loopback address")
    allowed = ["--allow-host", "skills.example", "--allow-origin", PAGE]
    with http_server(shared_app.url, "--host", "127.0.0.2", *allowed) as server:
        yield server


def test_host_and_origin_are_checked_on_other_addresses_too(open_server):
    assert status(open_server, **BEARER) == 200
    assert status(open_server, **BEARER, Host="skills.example:443", Origin=PAGE) == 200
    assert status(open_server, **BEARER, Host="elsewhere.example") == 421
    assert status(open_server, **BEARER, Origin="https://elsewhere.example") == 403


def test_a_browser_may_call_from_an_allowed_page_and_no_other(open_server):
    def preflight(origin):
        headers = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization, mcp-protocol-version",
        }
        return HTTP.options(open_server.url, headers=headers)

    for origin in (PAGE, "http://localhost:5173"):
        allowed = preflight(origin)
        assert (allowed.status_code, allowed.headers[ALLOW_ORIGIN]) == (200, origin)
        assert "authorization" in allowed.headers["Access-Control-Allow-Headers"]
    for origin in ("https://app-example", f"{PAGE}.net", "http://localhost:1.example"):
        assert ALLOW_ORIGIN not in preflight(origin).headers
    assert ping(open_server, **BEARER, Origin=PAGE).headers[ALLOW_ORIGIN] == PAGE
    assert status(open_server, Origin=PAGE) == 401


@pytest.mark.parametrize(
    ("arguments", "token", "said"),
    [
        (["--http"], " ", "needs a bearer token"),
        (["--http"], "two words", "one word"),
        (["--http", "--token-file", "absent"], TOKEN, "cannot be read"),
        (["--http", "--host", ""], TOKEN, "--host takes"),
        (["--http", "--allow-host", "https://a.example"], TOKEN, "--allow-host takes"),
        (["--agent", "dsek"], "", "did you mean 'desk'"),
        (["--run", "x" * 201], "", "--run must be"),
    ],
)
def test_wrong_settings_keep_it_from_starting(
    app, package, cli_here, arguments, token, said
):
    app.seed(package.ship(agents=[agent("desk")]))
    refused = cli_here(
        "serve", "--port", "0", *arguments, env={"SEEDER_TOKEN": token}, code=2
    )
    assert said in refused.stderr


def test_without_the_extra_it_says_how_to_install_it(cli, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['mcp'] = None")
    result = cli("serve", env={"PYTHONPATH": str(tmp_path)}, code=2)
    assert "pip install 'tenant-seeder[mcp]'" in result.stderr


def test_it_starts_before_the_first_seeding_and_follows_a_rename(fresh, package):
    app = fresh
    with http_server(app.url) as server:
        with connected(http_transport(server.url)) as model:
            assert not model.target.instructions and model.list_tools().tools == []
            app.create_skill("by-admin", owner=None)
            assert "Mine." in model.get("own by-admin")
            app.seed(package.ship(skills=["triage"]))
            assert model.slugs() == ["by-admin", "triage"]
            app.seed(package.brand("renamed", former_ids=["acme"]))
            assert "Shipped." in model.get("triage")
        with connected(http_transport(server.url)) as model:
            assert listed(model.target.instructions) == ["by-admin", "triage"]


def test_it_outlives_a_database_restart(package):
    with private_server() as (url, folder):
        seeder.seed(package.ship(skills=["triage"]), url, create_tables=True)
        with (
            http_server(url, "--wait", "0.5") as server,
            connected(http_transport(server.url)) as model,
        ):
            before = model.get("triage")
            cluster.stop(folder)
            assert (
                model.refusal("triage")
                == "The skills cannot be read just now. Try again shortly."
            )
            with connected(http_transport(server.url), "legacy") as latecomer:
                assert "skill_get" in latecomer.target.instructions
                cluster.start(folder)
                assert [latecomer.get("triage") for _ in range(8)] == [before] * 8


def test_reads_and_counts_follow_a_rotated_password(app, package, rotating_role):
    app.seed(package.ship(skills=["triage"]))
    env = {"DATABASE_URL_FILE": str(rotating_role.url_file)}
    with (
        http_server(None, env=env) as server,
        connected(http_transport(server.url)) as model,
    ):
        for reads in (1, 2):
            assert "Shipped." in model.get("triage")
            app.until("SELECT FROM seeder_usage WHERE reads = %s", reads)
            rotating_role.rotate()
    assert not server.result.logged("reads_not_counted")


def test_a_role_that_may_only_read_is_served_and_warned_once(app, package):
    app.seed(package.ship(skills=["triage"]))
    role = f"reader_{uuid.uuid4().hex}"
    app.sql(
        f"CREATE ROLE {role} LOGIN PASSWORD 'reader'; GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}"
    )
    try:
        url = with_parameters(app.url, user=role, password="reader")
        with http_server(url) as server, connected(http_transport(server.url)) as model:
            assert all("Shipped." in model.get("Title triage") for _ in range(20))
    finally:
        app.sql(f"DROP OWNED BY {role}; DROP ROLE {role}")
    (told,) = server.result.logged("reads_not_counted")
    assert (
        f"ON public.seeder_usage, public.seeder_usage_runs TO {role};" in told["reason"]
    )


def test_neither_a_read_nor_a_boot_waits_for_counting(app, package):
    app.seed(package.ship(skills=["triage"]))
    with serving(app.url, "--wait", "60") as model, psycopg.connect(app.url) as holder:
        holder.execute("LOCK seeder_usage")
        model.get("triage")
        app.until(
            "SELECT 1 FROM pg_locks WHERE relation = 'seeder_usage'::regclass AND NOT granted"
        )
        assert (
            app.seed(package.ship(skills=["triage", "refund"]), wait=0).outcome
            == "seeded"
        )
        assert "Shipped." in model.get("refund")
        holder.rollback()
        app.until("SELECT 1 FROM seeder_usage HAVING sum(reads) = 2")


def test_it_serves_and_counts_through_pgbouncer(app, package):
    app.seed(package.ship(skills=["triage"]))
    with pgbouncer(app.url, pool_size=1) as url, serving(url, mode="legacy") as model:
        assert all("Shipped." in model.get("triage") for _ in range(8))
        app.until("SELECT FROM seeder_usage WHERE reads = 8")
