import shutil
import subprocess
import uuid
from typing import NamedTuple

import pytest

from seeder.postgres import cluster
from tests.support.app import App
from tests.support.network import free_port
from tests.support.server import private_server, with_parameters

PASSWORD = "hunter2secret"


class OwnServer(NamedTuple):
    admin: App
    tcp_url: str  # ends in "?"
    certificate: str


@pytest.fixture(scope="session")
def own_server():
    """A server with what the shared one lacks.

    It has a certificate that it signed itself, asks every role but postgres for its
    password, and has a synchronous standby that is down. Only a
    session with `synchronous_commit = on` waits for that.
    """
    with private_server() as (url, folder):
        cluster.stop(folder)
        data, port = folder / "cluster", free_port()
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=127.0.0.1 -keyout server.key -out server.crt"
        subprocess.run(
            ["openssl", *request.split()], cwd=data, check=True, capture_output=True
        )
        shutil.chown(data / "server.key", data.owner())
        (data / "postgresql.auto.conf").write_text(
            f"ssl = on\nlisten_addresses = '127.0.0.1'\nport = {port}\nfsync = off\n"
            "synchronous_standby_names = 'down'\nsynchronous_commit = local\n"
        )
        (data / "pg_hba.conf").write_text(
            "local all postgres trust\nlocal all all scram-sha-256\n"
            "hostssl all postgres 127.0.0.1/32 trust\n"
        )
        cluster.start(folder)
        admin = App(with_parameters(url, port=port))
        with admin.connection:
            tcp_url = f"postgres://postgres@127.0.0.1:{port}/postgres?"
            yield OwnServer(admin, tcp_url, str(data / "server.crt"))


@pytest.fixture
def role(app):
    """A role with no rights yet, and its URL."""
    name = f"role_{uuid.uuid4().hex}"
    app.sql(
        f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'; REVOKE CREATE ON SCHEMA public FROM PUBLIC"
    )
    yield name, with_parameters(app.url, user=name, password=PASSWORD)
    app.sql(f"DROP OWNED BY {name}; DROP ROLE {name}")
