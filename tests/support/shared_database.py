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
    """Credentials in `url_file`. `rotate()` replaces them, and ends the old ones' sessions.

    The user name changes with the password, since a private cluster checks no passwords.
    """
    url_file = tmp_path / "database-url"
    roles = []

    def rotate():
        role, password = f"rotating_{uuid.uuid4().hex}", uuid.uuid4().hex
        app.sql(
            f"CREATE ROLE {role} LOGIN PASSWORD '{password}' IN ROLE pg_read_all_data, pg_write_all_data"
        )
        url_file.write_text(with_parameters(app.url, user=role, password=password))
        for old in roles:
            app.sql(f"ALTER ROLE {old} NOLOGIN")
            app.sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = %s",
                old,
            )
        roles.append(role)

    rotate()
    yield SimpleNamespace(url_file=url_file, rotate=rotate)
    app.sql(f"DROP ROLE {', '.join(roles)}")
