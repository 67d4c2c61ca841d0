import pytest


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
    """Without the seeder's tables."""
    with new_app() as app:
        yield app
