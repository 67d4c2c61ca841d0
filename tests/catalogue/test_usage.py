import pytest

from seeder.catalogue import usage
from seeder.postgres.connection import Database
from tests.mcp.clients import connected, http_server, http_transport, serving
from tests.support.packages import agent, skill


@pytest.fixture(autouse=True)
def seeded(app, package):
    skills = [
        "general",
        skill("refund", categories=["billing"]),
        skill("bug", categories=["code"]),
        "other",
    ]
    app.seed(
        package.ship(skills=skills, agents=[agent("desk", "general", "refund", "bug")])
    )


def count(app, *reads):
    with Database(app.url) as database:
        database.write_unlocked(
            lambda transaction: usage.record(
                transaction, [usage.Read(*read) for read in reads]
            )
        )


def test_a_review_shows_what_a_run_read_and_ignored_of_its_agents_skills(app, cli_here):
    with serving(app.url, "--agent", "desk", "--run", "ticket-1") as model:
        for slug in ("refund", "bug", "refund"):
            model.get(slug)
    review = cli_here(
        "usage", "--run", "ticket-1", "--category", "billing", "--json"
    ).json
    assert (review["read"], review["ignored"], review["also_read"]) == (
        ["refund"],
        ["general"],
        ["bug"],
    )
    shown = cli_here("usage", "--run", "ticket-1", "--category", "billing").stdout
    assert shown == "read       refund\nignored    general\nalso read  bug\n"
    rows = [line.split() for line in cli_here("usage").stdout.splitlines()[1:]]
    assert [row[:2] for row in rows] == [
        ["refund", "2"],
        ["bug", "1"],
        ["general", "0"],
        ["other", "0"],
    ]
    assert [row[-1] for row in rows] == ["UTC", "UTC", "never", "never"]


def test_a_header_names_the_run_and_a_stopping_server_still_counts(app):
    with http_server(app.url, "--run", "default") as server:
        for mode in ("auto", "legacy"):
            for slug, headers in (
                ("refund", {"Seeder-Run": f"ticket-{mode}"}),
                ("bug" if mode == "auto" else "general", {}),
                ("other", {"Seeder-Run": "x" * 5000}),
            ):
                with connected(http_transport(server.url, **headers), mode) as model:
                    model.get(slug)
    runs = app.sql("SELECT run, slugs FROM seeder_usage_runs")
    assert {run: sorted(slugs) for run, slugs in runs} == {
        "ticket-auto": ["refund"],
        "ticket-legacy": ["refund"],
        "default": ["bug", "general"],
    }
    assert app.one("SELECT sum(reads) FROM seeder_usage") == 6


def test_a_run_that_read_nothing_ignored_all_that_applies(cli_here):
    review = cli_here(
        "usage", "--run", "idle", "--agent", "desk", "--category", "code", "--json"
    ).json
    assert (review["recorded"], review["read"], review["ignored"]) == (
        False,
        [],
        ["bug", "general"],
    )


def test_only_the_latest_runs_are_kept_and_totals_stay(app, monkeypatch):
    monkeypatch.setattr(usage, "RUNS_KEPT", 2)
    for run in ("a", "b", "a", "c"):
        count(app, ("acme", "refund", None, run))
    assert app.column("SELECT run FROM seeder_usage_runs ORDER BY run") == ["a", "c"]
    assert app.one("SELECT reads FROM seeder_usage") == 4


def test_counts_follow_a_renamed_tenant_and_no_other(app, package, cli_here):
    count(app, ("acme", "refund", None, "run"), ("stranger", "bug", None, "run"))
    app.seed(package.brand("renamed", former_ids=["acme"]))
    count(app, ("renamed", "refund", None, None))
    assert [row["reads"] for row in cli_here("usage", "--json").json["skills"]] == [
        2,
        0,
        0,
        0,
    ]
    assert cli_here("usage", "--run", "run", "--json").json["read"] == ["refund"]
