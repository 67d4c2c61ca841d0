"""A real PostgreSQL for the tests and benchmarks, and fresh databases on it."""

import os
import shutil
import tempfile
import uuid
import warnings
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote, urlencode

import psycopg
from psycopg.conninfo import conninfo_to_dict

from seeder.postgres import cluster

IMAGE = "postgres:17"
APPLICATION = (Path(__file__).parent / "application.sql").read_text()
SHAPES = {
    "application": APPLICATION,
    "older application": APPLICATION.partition("-- Later releases")[0].replace(
        ", 'remote_mastra'", ""
    ),
    "created tables": "",
}


@contextmanager
def any_server():
    """Yield the URL of a server: TEST_DATABASE_URL, a container or a private cluster."""
    with ExitStack() as stack:
        url = os.environ.get("TEST_DATABASE_URL") or _start_container(stack)
        if not url:
            url, _ = stack.enter_context(private_server())
        yield with_parameters(url)


def _start_container(stack):
    """Start PostgreSQL in Docker and return its URL, or None if that is not possible."""
    import docker

    try:
        with closing(docker.from_env(timeout=2)) as engine:
            engine.ping()
    except (docker.errors.DockerException, OSError):
        return None

    from testcontainers.community.postgres import PostgresContainer

    try:
        container = stack.enter_context(PostgresContainer(IMAGE, driver=None))
    except (docker.errors.DockerException, OSError) as error:
        message = f"Docker cannot start {IMAGE}, so a private cluster is used: {error}"
        warnings.warn(message, stacklevel=1)
        return None
    return container.get_connection_url()


@contextmanager
def private_server():
    """Yield the URL and folder of a cluster that a test may stop and reconfigure."""
    folder = Path(tempfile.mkdtemp(prefix="seeder-"))
    folder.chmod(0o755)
    try:
        yield cluster.start(folder), folder
    finally:
        cluster.stop(folder)
        shutil.rmtree((folder / "cluster").resolve(), ignore_errors=True)
        shutil.rmtree(folder)


def with_parameters(url, **parameters):
    """Return the URL with these libpq parameters replaced.

    A test can append `&name=value` to the result. The password is kept out of the query,
    because the seeder refuses an unknown name that follows `password=`.
    """
    query = conninfo_to_dict(url) | parameters
    password = quote(query.pop("password", ""), safe="")
    credentials = f":{password}@" if password else ""
    return f"postgresql://{credentials}/?{urlencode(query, quote_via=quote)}"


@contextmanager
def new_database(server_url, sql="", template="template0"):
    """Create a database, run `sql` in it, yield its URL and then drop it."""
    name = f"seeder_test_{uuid.uuid4().hex}"
    url = with_parameters(server_url, dbname=name)
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        if sql:
            with psycopg.connect(url) as connection:
                connection.execute(sql)
        yield url
    finally:
        with psycopg.connect(server_url, autocommit=True) as server:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
