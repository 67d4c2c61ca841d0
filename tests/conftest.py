import gc
import os
from contextlib import ExitStack, contextmanager
from functools import partial

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from psycopg.conninfo import conninfo_to_dict

from seeder.postgres.connection import Database
from tests.support import processes
from tests.support.app import App
from tests.support.packages import PackageFolder
from tests.support.server import SHAPES, any_server, new_database

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # so that no garbage collection walks through the two SDKs again


@pytest.fixture(scope="session", autouse=True)
def own_environment():
    """No test may reach a database or an account of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [*os.environ]:
            if name.startswith(
                (
                    "PG",
                    "SEEDER_",
                    "DATABASE_URL",
                    "TENANT_",
                    "ANTHROPIC_",
                    "SKILLS_",
                    "NO_COLOR",
                )
            ):
                patch.delenv(name)
        patch.setenv("SEEDER_TERMINATION_LOG", os.devnull)
        # Or else every child process compiles the source again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session")
def server():
    with any_server() as url:
        if not os.environ.get("TEST_DATABASE_URL"):  # The server is the tests' own.
            with psycopg.connect(url, autocommit=True) as connection:
                connection.execute("ALTER SYSTEM SET fsync = off")
                connection.execute("SELECT pg_reload_conf()")
        yield url


@pytest.fixture(scope="session")
def new_app(server):
    """Opens an application on a fresh database, cloned from a template of that shape."""
    templates = {}

    @contextmanager
    def clone(shape="application"):
        if shape not in templates:
            url = stack.enter_context(new_database(server, SHAPES[shape]))
            if shape == "created tables":
                with Database(url, create_tables=True) as database:
                    database.write(lambda transaction: None)
            templates[shape] = conninfo_to_dict(url)["dbname"]
        with new_database(server, template=templates[shape]) as url:
            app = App(url)
            with app.connection:
                yield app

    with ExitStack() as stack:
        yield clone


@pytest.fixture
def app(new_app):
    with new_app() as app:
        yield app


@pytest.fixture
def empty(server):
    """A database with no tables."""
    with new_database(server) as url:
        app = App(url)
        with app.connection:
            yield app


@pytest.fixture
def package(tmp_path):
    return PackageFolder(tmp_path / "package")


@pytest.fixture
def cli(app):
    """Runs `seeder` on the application's database, and checks its exit code (`code=0`)."""
    return partial(processes.run, url=app.url)


@pytest.fixture
def cli_here(app):
    """The same in this process, which is far quicker."""
    return partial(processes.run_here, url=app.url)
