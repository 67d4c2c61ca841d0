"""Database fixtures for the tests of the catalogue, the MCP server and push."""

import uuid
from types import SimpleNamespace

import pytest

from tests.support.server import with_parameters


@pytest.fixture(scope="module")
def shared_app(new_app):
    with new_app() as app:
        yield app


@pytest.fixture
def emptied_app(shared_app):
    """One database for a module's tests, since emptying is cheaper than cloning."""
    tables = set(shared_app.tables()) - {"users", "seeder_migrations"}
    shared_app.sql(";".join(f"DELETE FROM {table}" for table in sorted(tables)))
    return shared_app


@pytest.fixture
def fresh(new_app):
    """A database of the test's own, without the seeder's tables."""
    with new_app() as app:
        yield app


@pytest.fixture
def rotating_role(app, tmp_path):
    """A role whose URL is in `url_file`. `rotate()` changes its password and ends its sessions."""
    role = f"rotating_{uuid.uuid4().hex}"
    url_file = tmp_path / "database-url"

    def rotate():
        password = uuid.uuid4().hex
        app.sql(f"ALTER ROLE {role} PASSWORD '{password}'")
        url_file.write_text(with_parameters(app.url, user=role, password=password))
        app.sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = %s",
            role,
        )

    app.sql(f"CREATE ROLE {role} LOGIN IN ROLE pg_read_all_data, pg_write_all_data")
    rotate()
    yield SimpleNamespace(url_file=url_file, rotate=rotate)
    app.sql(f"DROP ROLE {role}")
