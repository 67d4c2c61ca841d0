import os
import runpy
from contextlib import closing
from pathlib import Path

import pytest

from seeder.postgres.connection import Database
from seeder.push import mirror
from seeder.push.api import Api
from seeder.push.ledger import Ledger
from tests.push.fake import KEY, Fake
from tests.support.packages import skill
from tests.support.shared_database import emptied_app, fresh, shared_app  # noqa: F401

FENCE = Path(__file__).with_name("fence")
runpy.run_path(str(FENCE / "sitecustomize.py"))


@pytest.fixture
def app(emptied_app):  # noqa: F811
    return emptied_app


@pytest.fixture(autouse=True)
def fake(app, monkeypatch):
    """The fake API. A test and its processes can reach only this and the database."""
    with Fake() as fake:
        for name in [*os.environ]:
            if name.lower().endswith("_proxy") or name.startswith(
                ("ANTHROPIC_", "OTEL_")
            ):
                monkeypatch.delenv(name)
        # macOS and Windows also have proxies outside the environment.
        monkeypatch.setenv("no_proxy", "*")
        # The fake speaks plain HTTP, and loading the machine's roots is slow.
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        monkeypatch.setenv("SSL_CERT_DIR", str(FENCE))
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("ANTHROPIC_BASE_URL", fake.url)
        database = app.connection.info
        allowed = [
            fake.address,
            f"{database.host}:{database.port}",
            f"{database.hostaddr}:{database.port}",
        ]
        monkeypatch.setenv("FENCE_ALLOWS", " ".join(allowed))
        monkeypatch.setenv("PYTHONPATH", str(FENCE), prepend=os.pathsep)
        yield fake


class Pusher:
    """Runs a push in this process, since a new one takes seconds to import the SDK."""

    def __init__(self, url):
        self.url, self.warnings, self.waits = url, [], []

    def __call__(
        self,
        *agents,
        url=None,
        tenant=None,
        timeout=60,
        wait=60,
        prune=False,
        dry_run=False,
    ):
        database = Database(url or self.url, wait, self.waits.append)
        with closing(Api(timeout, self.waits.append)) as api, database:
            ledger = Ledger(database, tenant, dry_run)
            return mirror.push(api, ledger, agents, prune, lambda items, label: items)

    def actions(self, *agents, **settings):
        report = self(*agents, **settings)
        return {skill.slug: skill.action for skill in report.skills}

    def warning(self, event, **fields):
        self.warnings.append({"event": event} | fields)


@pytest.fixture
def push(app, monkeypatch):
    monkeypatch.setattr("seeder.push.api.FIRST_PAUSE", 0.001)
    monkeypatch.setattr("anthropic._base_client.INITIAL_RETRY_DELAY", 0.001)
    pusher = Pusher(app.url)
    monkeypatch.setattr(mirror, "get_logger", lambda: pusher)
    return pusher


@pytest.fixture
def ship(app, package):
    """Seeds exactly these skills.

    A plain slug gets instructions of its own, since equal ones would imply a rename.
    """

    def seed(*skills):
        entries = [
            skill(each, instructions=f"Do {each}.") if isinstance(each, str) else each
            for each in skills
        ]
        return app.seed(package.ship(skills=entries))

    return seed


@pytest.fixture
def recorded(cli_here):
    """Returns each slug's remote ids, as `seeder list` shows them."""

    def read():
        skills = cli_here("list", "--all", "--json").json["skills"]
        return {
            each["slug"]: [copy["remote_id"] for copy in each["pushed"]]
            for each in skills
            if each["pushed"]
        }

    return read
