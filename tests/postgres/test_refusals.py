"""Which connection failures are retried, from PostgreSQL and from proxies."""

import uuid

import pytest
from psycopg.conninfo import conninfo_to_dict

from seeder import DatabaseError
from seeder.postgres.connection import Database
from tests.postgres.conftest import PASSWORD
from tests.postgres.proxies import Refusing
from tests.support.network import free_port, pgbouncer
from tests.support.packages import SUPPORT_DESK
from tests.support.processes import run_here
from tests.support.server import new_database, with_parameters


def failure(url, code):
    """Run the seeder, check that it exits with `code` at once, and return its error.

    A temporary failure (exit 5) would be retried, so it is run with no wait.
    """
    wait = "0" if code == 5 else "30"
    result = run_here("run", SUPPORT_DESK, "--wait", wait, url=url, code=code)
    assert not result.logged("waiting")
    assert "hunter" not in result.output
    return result.logged("failed")[0]["error"]


def test_a_refused_login_is_classified_by_its_cause(own_server):
    admin, name = own_server.admin, f"role_{uuid.uuid4().hex}"
    admin.sql(f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'")
    url = with_parameters(admin.url, user=name, password=PASSWORD)

    wrong = failure(with_parameters(url, password="hunter3"), 4)
    assert "password authentication failed" in wrong
    assert "nobody" in failure(with_parameters(url, user="nobody"), 4)
    assert "pg_hba.conf" in failure(with_parameters(url, host="127.0.0.1"), 4)
    assert "not_yet" in failure(with_parameters(url, dbname="not_yet"), 5)
    with new_database(admin.url) as closed:
        database = conninfo_to_dict(closed)["dbname"]
        admin.sql(f"REVOKE CONNECT ON DATABASE {database} FROM PUBLIC")
        assert database in failure(with_parameters(url, dbname=database), 4)
    admin.sql(f"ALTER ROLE {name} CONNECTION LIMIT 0")
    assert name in failure(url, 5)
    admin.sql(f"ALTER ROLE {name} NOLOGIN")
    assert name in failure(url, 4)


def test_a_server_that_asks_for_no_certificate_is_not_waited_for(own_server):
    error = failure(f"{own_server.tcp_url}sslcertmode=require", 4)
    assert "did not request an SSL certificate" in error


def test_a_role_that_does_not_exist_is_refused(server):
    assert "no_such_role" in failure(with_parameters(server, user="no_such_role"), 4)


@pytest.mark.parametrize("name", ["certificate file", "authentication failed"])
def test_a_databases_name_is_not_mistaken_for_the_cause(server, name):
    assert name in failure(with_parameters(server, dbname=name), 5)


@pytest.mark.parametrize(
    "code, sqlstate, message",
    [
        # RDS Proxy
        (4, "XX000", "The password that was provided for the role me is wrong."),
        (4, "XX000", "This RDS proxy has no credentials for the role me."),
        (5, "28000", "Words that nobody has seen yet."),
        (5, "08000", "Timed-out waiting to acquire database connection."),
        # Supavisor
        (4, "XX000", "SSL connection is required"),
        (4, "XX000", "Address not in tenant allow_list: {127, 0, 0, 1}"),
        (4, "XX000", "Tenant or user not found"),
        (4, "XX000", "(ENOTFOUND) tenant/user postgres.abc not found"),
        (5, "XX000", "Max client connections reached"),
        # Neon
        (4, "XX000", "connection is insecure (try using `sslmode=require`)"),
        # PgBouncer
        (4, "08P01", "SASL authentication failed"),
        (5, "08P01", "no more connections allowed (max_client_conn)"),
        # Pgpool-II
        (4, "XX000", "failed to authenticate with backend using SCRAM"),
        (5, "XX000", "failed to create a backend connection"),
        # PostgreSQL
        (5, "57P03", "das Datenbanksystem startet"),
    ],
)
def test_a_proxys_refusal_is_classified_by_its_message(code, sqlstate, message):
    with Refusing(sqlstate, message) as proxy:
        assert message in failure(proxy.url, code)


@pytest.mark.parametrize(
    "code, first",
    [(5, "Max client connections reached"), (4, "Tenant or user not found")],
)
def test_several_hosts_are_retried_if_one_failure_is_temporary(code, first):
    with (
        Refusing("XX000", first) as one,
        Refusing("XX000", "SSL connection is required") as two,
    ):
        ports = f"{one.server_address[1]},{two.server_address[1]}"
        failure(f"{one.url}?host=127.0.0.1,127.0.0.1&port={ports}", code)


@pytest.mark.parametrize(
    "query",
    [
        "target_session_attrs=primry",
        "keepalives=often",
        "port=1,2",
        "hostaddr=nonsense",
        "service=no_such_service",
        "sslnegotiation=direct",
        "ssl_min_protocol_version=4",
        "require_auth=hope",
        "host=/" + "long" * 30,
    ],
)
def test_a_setting_that_libpq_refuses_is_exit_2_at_once(query):
    url = f"postgresql://me:hunter@127.0.0.1:{free_port()}/app?{query}"
    assert "settings are wrong" in failure(url, 2)


@pytest.mark.parametrize("query", ["no_such=1", "TimeZone=Mars", "shared_buffers=1GB"])
def test_a_setting_that_the_server_refuses_is_exit_2_at_once(app, query):
    error = failure(f"{app.url}&{query}", 2)
    assert query.partition("=")[0] in error
    assert "--database-url of its own" in error
    assert app.skills() == {}


def test_buns_settings_apply_also_through_pgbouncer(app):
    asked = (
        "SELECT current_setting('TimeZone') AS zone, "
        "current_setting('lock_timeout') AS lock_timeout"
    )
    with (
        pgbouncer(app.url) as url,
        Database(f"{url}&TimeZone=Asia/Tokyo&lock_timeout=5000") as database,
    ):
        (found,) = database.read(lambda tx: tx.dicts(asked))
    assert found == {"zone": "Asia/Tokyo", "lock_timeout": "100ms"}


def test_a_table_that_can_never_be_updated_is_not_waited_for(app):
    app.sql("ALTER TABLE skills REPLICA IDENTITY NOTHING")
    app.sql("CREATE PUBLICATION copies FOR TABLE skills")
    with (
        Database(app.url, wait=30) as database,
        pytest.raises(DatabaseError, match="replica identity"),
    ):
        database.write(lambda tx: tx.run("UPDATE skills SET title = ''"))
