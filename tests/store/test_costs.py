"""What a run costs the database, in counts."""

from seeder.postgres.connection import WatchedConnection
from tests.support.network import Relay
from tests.support.packages import SUPPORT_DESK, agent, channel, skill
from tests.support.processes import run


def many(count, **first):
    skills = [
        skill(f"skill-{number}", tools=["a/b", f"c/{number}"])
        for number in range(count)
    ]
    return [skills[0] | first, *skills[1:]]


def round_trips(app, package):
    with Relay(app.url) as relay:
        run("run", package, url=relay.url)
        return relay.round_trips


def test_an_unchanged_run_takes_four_round_trips(app):
    app.seed(SUPPORT_DESK)
    assert round_trips(app, SUPPORT_DESK) == 4


def test_a_seed_of_one_edit_takes_at_most_13_round_trips(app, package):
    agents = [agent("helper", "skill-0")]
    app.seed(
        package.ship(
            skills=many(200), agents=agents, channels=[channel("room", "helper")]
        )
    )
    assert round_trips(app, package.ship(skills=many(200, instructions="New."))) <= 13


def test_an_unchanged_run_takes_no_transaction_id_and_no_lock(
    app, package, monkeypatch
):
    app.seed(package.ship(skills=["one"]))
    seen = []
    commit = WatchedConnection.commit

    def look_then_commit(connection):
        held = "SELECT FROM pg_locks WHERE pid = %s AND locktype IN ('advisory', 'transactionid')"
        seen.append(app.sql(held, connection.info.backend_pid))
        commit(connection)

    monkeypatch.setattr(WatchedConnection, "commit", look_then_commit)
    assert app.seed(package).outcome == "unchanged"
    assert seen == [[]]


def test_an_unchanged_run_loads_no_parser_and_no_delivery(app, cli):
    app.seed(SUPPORT_DESK)
    imports = cli(
        "run", SUPPORT_DESK, env={"PYTHONPROFILEIMPORTTIME": "1"}
    ).stderr.split()
    assert "psycopg" in imports
    assert not {
        "yaml",
        "jsonschema",
        "seeder.catalogue",
        "seeder.package.load",
    }.intersection(imports)


def test_one_edit_among_2000_rewrites_only_that_skills_rows(app, package):
    app.seed(
        package.ship(skills=many(2000), agents=[agent("helper", "skill-0", "skill-1")])
    )
    before = app.versions()
    app.seed(
        package.ship(skills=many(2000, instructions="New.", tools=["a/b", "new/ref"]))
    )
    written = {
        table: len({*rows} - {*before[table]}) for table, rows in app.versions().items()
    }
    assert {table: count for table, count in written.items() if count} == dict.fromkeys(
        [
            "skills",
            "skill_tools",
            "seeder_skills",
            "seeder_history",
            "seeder_tenants",
            "seeder_runs",
            "deployment_packages",
        ],
        1,
    )


def test_the_number_of_statements_does_not_depend_on_the_size(new_app, package):
    counts = []
    for size in (200, 20_000):
        agents = [
            agent(f"agent-{number}", f"skill-{number}") for number in range(size // 20)
        ]
        package.ship(
            skills=many(size),
            agents=agents,
            channels=[channel(each["id"], each["id"]) for each in agents],
        )
        with new_app() as app:
            first = round_trips(app, package)
            counts.append(
                (
                    first,
                    round_trips(app, package.ship(skills=[], agents=[], channels=[])),
                )
            )
    assert counts[0] == counts[1]


def test_a_skill_with_40000_tool_refs_can_be_disabled_and_enabled(app, package):
    refs = sorted(f"server/tool_{number}" for number in range(40_000))
    app.seed(package.ship(skills=[skill("one", tools=refs)]))
    app.command("disable", "one")
    assert app.tools("one") == []
    app.command("enable", "one")
    assert app.tools("one") == refs


def test_only_the_seeders_own_tables_are_compressed_with_lz4(app, package):
    methods = (
        "SELECT enumvals FROM pg_settings WHERE name = 'default_toast_compression'"
    )
    best = "lz4" if "lz4" in app.one(methods) else "pglz"
    usual = app.one("SHOW default_toast_compression")
    app.seed(package.ship(skills=["retired"]))
    long = "A step. " * 2000
    app.seed(package.ship(skills=[]).folder_skill("one", long, {"file.md": long}))
    used = "SELECT pg_column_compression({}) FROM {}"
    assert app.one(used.format("content", "seeder_blobs")) == best
    assert app.one(used.format("state", "seeder_skills WHERE slug = 'one'")) == best
    assert app.one(used.format("instructions", "skills")) == usual


def test_a_seed_with_nothing_to_merge_loads_nothing_that_reads_sentences(cli):
    imports = cli("run", SUPPORT_DESK, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "seeder.planning.planner" in imports
    assert "seeder.merge.sentences" not in imports


def test_a_run_is_given_more_time_the_more_it_must_merge(app, package, monkeypatch):
    text = "A sentence of the skill. " * 4000
    app.seed(
        package.ship(skills=[skill(slug, instructions=text) for slug in ("aa", "bb")])
    )
    allowed = []
    commit = WatchedConnection.commit

    def look_then_commit(connection):
        allowed.extend(
            connection.execute("SHOW idle_in_transaction_session_timeout").fetchone()
        )
        commit(connection)

    monkeypatch.setattr(WatchedConnection, "commit", look_then_commit)
    app.plan(package)
    app.sql("UPDATE skills SET instructions = instructions || 'More.'")
    app.plan(package)
    assert allowed == ["10s", "18s"]
