"""A Catalogue and its database: costs, roles, poolers, threads and outages."""

import multiprocessing
import re
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

import seeder
from seeder.catalogue.reader import SQL, statement
from tests.support import processes
from tests.support.app import as_role
from tests.support.network import Relay, free_port, pgbouncer, via
from tests.support.packages import ROOT, agent, skill
from tests.support.server import new_database, with_parameters

ROWS_VISITED = """
SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relnamespace = 'public'::regnamespace
"""
SESSIONS = """
FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'tenant-seeder'
"""
ODD = "it's 100% a \\ {x} é"


@pytest.fixture
def package(package):
    package.ship(skills=[skill("triage", title=ODD, tools=["desk/sort"])])
    return package.folder_skill("guide", files={"a.bin": b"\0\\\xff"})


def check_every_method(catalogue):
    others = [f"other/{number}" for number in range(12)]
    assert catalogue.get(ODD).slug == "triage"
    assert catalogue.file("guide", "a.bin") == b"\0\\\xff"
    assert [found.slug for found in catalogue.search("guides")] == ["guide"]
    assert ODD in catalogue.prompt()
    assert catalogue.narrow([ODD], ["desk/sort", *others]) == others


def test_a_read_takes_one_round_trip(app, package):
    app.seed(package)
    with Relay(app.url) as relay, seeder.Catalogue(relay.url) as catalogue:
        for read in (
            lambda: catalogue.get("guide"),
            lambda: catalogue.call("skills_list"),
        ):
            before = relay.round_trips
            read()
            assert relay.round_trips - before == 1


def test_it_works_before_the_first_seeding_and_then_follows_it(fresh, package):
    fresh.create_skill("by-admin", owner=None)
    with seeder.Catalogue(fresh.url) as catalogue:
        sessions = fresh.column(f"SELECT pid {SESSIONS}")
        assert [found.slug for found in catalogue.search("")] == ["by-admin"]
        fresh.edit_skill("by-admin")
        assert catalogue.get("by-admin").instructions == "Edited."
        assert set(fresh.column(f"SELECT pid {SESSIONS}")) == set(sessions)
        fresh.seed(package)
        check_every_method(catalogue)


def test_it_reads_the_tables_of_the_first_release_and_outlives_their_upgrade(server):
    first = ROOT / "tests/formats/written_by_0_1"
    served = {"bundled", "edited", "edited-unseen", "plain", "taken-over"}

    def check(catalogue):
        assert {found.slug for found in catalogue.search("")} == served
        files = catalogue.get("bundled").files
        assert files
        for path in files:
            shipped = first / "package/skills/bundled" / path
            assert catalogue.file("bundled", path) == shipped.read_bytes()
        with pytest.raises(seeder.DisabledError):
            catalogue.get("disabled")

    with (
        new_database(server, (first / "dump.sql").read_text()) as url,
        seeder.Catalogue(url) as catalogue,
    ):
        check(catalogue)
        seeder.seed(first / "package", url)
        check(catalogue)


def test_finding_a_skill_visits_few_rows_with_or_without_statistics(fresh, package):
    app = fresh
    slugs = [f"s{number}" for number in range(1500)]
    skills = [skill(slug, instructions="Step. " * 150, tools=["a/b"]) for slug in slugs]
    app.seed(package.ship(skills=skills, agents=[agent("holder", *slugs)]))
    values = {"tenant": "acme", "tenants": ["acme"], "is_alone": True, "slug": "s700"}

    def visited(query):
        with app.connection.transaction():
            before = app.one(ROWS_VISITED)
            assert app.connection.execute(query, values).rowcount == 1
            return app.one(ROWS_VISITED) - before

    for _ in ("without", "with"):
        assert 0 < visited(statement("version")) < 50
        assert 0 < visited(SQL["writers_of_one"]) < 50
        app.sql("ANALYZE")


@pytest.mark.parametrize("table", ["skills", "plugin_grants", "seeder_skills"])
def test_a_policy_that_hides_rows_is_refused_and_gives_no_empty_prompt(
    fresh, package, table
):
    fresh.seed(package)
    fresh.sql("ALTER TABLE channels ENABLE ROW LEVEL SECURITY")  # it is never read
    fresh.sql(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
    with as_role(fresh) as reader:
        with pytest.raises(
            seeder.DatabaseError, match=f"rows of {table} from"
        ) as error:
            seeder.prompt(reader.url)
        fresh.sql(re.search("CREATE POLICY.*", str(error.value))[0])
        with seeder.Catalogue(reader.url) as catalogue:
            check_every_method(catalogue)


def test_a_role_that_may_only_select_is_enough(app, package):
    app.seed(package)
    role = f"reader_{uuid.uuid4().hex}"
    app.sql(f"CREATE ROLE {role} LOGIN PASSWORD 'reader'")
    app.sql(f"GRANT SELECT ON ALL TABLES IN SCHEMA public TO {role}")
    url = with_parameters(app.url, user=role, password="reader")
    try:
        with seeder.Catalogue(url) as catalogue:
            check_every_method(catalogue)
            app.sql(f"REVOKE SELECT ON skills FROM {role}")
            with pytest.raises(seeder.DatabaseError, match="GRANT SELECT ON"):
                catalogue.get("guide")
            app.sql(f"ALTER ROLE {role} NOLOGIN")
            app.sql(f"SELECT pg_terminate_backend(pid, 5000) {SESSIONS}")
            with pytest.raises(seeder.DatabaseError, match="not permitted to log in"):
                catalogue.call("skills_list")
    finally:
        app.sql(f"DROP OWNED BY {role}; DROP ROLE {role}")


def test_it_reads_a_schema_through_pgbouncer_and_leaves_nothing_set(empty, package):
    options = "-c search_path=own"
    url = with_parameters(empty.url, options=options)
    seeder.seed(package, url, create_tables=True)
    with pgbouncer(empty.url, pool_size=1) as pooled:
        url = with_parameters(pooled, options=options)
        with seeder.Catalogue(url) as first, seeder.Catalogue(url) as second:
            for catalogue in (first, second):
                check_every_method(catalogue)
        empty.url = pooled
        with empty.connect() as next_client:
            assert "own" not in next_client.execute("SHOW search_path").fetchone()[0]
            assert not next_client.execute(
                "SELECT FROM pg_prepared_statements"
            ).rowcount


def test_threads_share_a_few_connections(app, package):
    app.seed(package)
    with seeder.Catalogue(app.url, connections=2) as catalogue:

        def work(number):
            app.sql("UPDATE skills SET summary = %s WHERE slug = 'guide'", str(number))
            check_every_method(catalogue)
            return app.one(f"SELECT count(*) {SESSIONS}")

        with ThreadPoolExecutor(8) as threads:
            assert max(threads.map(work, range(16))) <= 2
    app.until(f"SELECT 1 {SESSIONS} HAVING count(*) = 0")
    with pytest.raises(seeder.SettingsError, match="closed"):
        catalogue.get("guide")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_makes_its_own_connections(app, package):
    app.seed(package)
    with seeder.Catalogue(app.url) as catalogue:
        check_every_method(catalogue)

        def work():
            with app.connect() as own:
                before = set(own.execute(f"SELECT pid {SESSIONS}"))
                check_every_method(catalogue)
                assert set(own.execute(f"SELECT pid {SESSIONS}")) - before
            catalogue.close()

        worker = multiprocessing.get_context("fork").Process(target=work)
        worker.start()
        worker.join()
        assert worker.exitcode == 0
        check_every_method(catalogue)


def test_a_lost_connection_is_replaced_and_an_outage_raises_not_ready(app, package):
    app.seed(package)
    port = free_port()
    with Relay(app.url, port=port) as relay:
        catalogue = seeder.Catalogue(relay.url, wait=0)
        check_every_method(catalogue)
        app.sql(f"SELECT pg_terminate_backend(pid, 5000) {SESSIONS}")
        check_every_method(catalogue)
    with catalogue:
        with pytest.raises(seeder.NotReadyError, match="gave up after 0 s"):
            catalogue.search("guide")
        with Relay(app.url, port=port):
            check_every_method(catalogue)


def test_a_rotated_password_is_read_from_the_file(
    app, package, rotating_role, monkeypatch
):
    app.seed(package)
    monkeypatch.setenv("DATABASE_URL_FILE", str(rotating_role.url_file))
    with seeder.Catalogue() as catalogue:
        check_every_method(catalogue)
        rotating_role.rotate()
        check_every_method(catalogue)
        # It keeps the new connection, instead of logging in for each read.
        sessions = app.column(f"SELECT pid {SESSIONS}")
        check_every_method(catalogue)
        assert app.column(f"SELECT pid {SESSIONS}") == sessions != []


def test_a_process_exits_cleanly_without_closing_it(app, package):
    app.seed(package)
    # From Python 3.13 on, a pool's threads can no longer be joined at exit.
    program = (
        "import seeder, threading; catalogue = seeder.Catalogue();"
        "print(catalogue.search('guide')[0].slug, threading.active_count())"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=processes.environment(app.url),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "guide 1\n", "")


def test_a_url_object_is_refused_with_advice_to_pass_text(app):
    with pytest.raises(seeder.SettingsError, match="text"):
        seeder.Catalogue(urlsplit(app.url))


def test_wrong_settings_are_refused_when_it_is_made(app):
    with pytest.raises(seeder.SettingsError, match="no agent 'nobody'"):
        seeder.Catalogue(app.url, agent="nobody")
    with pytest.raises(seeder.SettingsError, match="1 or more"):
        seeder.Catalogue(app.url, connections=0)
    with pytest.raises(seeder.NotReadyError):
        seeder.Catalogue(via(app.url, free_port()), wait=0)


def test_the_examples_of_the_reference_run(app, monkeypatch):
    monkeypatch.chdir(ROOT)
    app.seed("packages/support-desk")
    page = (ROOT / "docs/python.md").read_text()
    examples = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert examples
    exec("\n".join(examples), {"database_url": app.url})
