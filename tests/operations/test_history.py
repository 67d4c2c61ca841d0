"""The tenant's log, and `show` and `list` for an earlier time."""

import os
import pty
import socket
from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.support.app import as_role
from tests.support.packages import PackageFolder, agent, skill
from tests.support.processes import on_terminal, run_here

MONDAY = datetime.now(UTC).replace(microsecond=0) - timedelta(days=4)


def now(app):
    return app.one("SELECT clock_timestamp()").isoformat()


def seed_a_week_ago(app):
    """Make all that the seeder has done so far a week older."""
    for table in ("seeder_history", "seeder_runs"):
        app.sql(f"UPDATE {table} SET at = at - interval '7 days'")
    app.sql("UPDATE seeder_migrations SET applied_at = applied_at - interval '7 days'")


def save(app, slug, text, time):
    query = "UPDATE skills SET instructions = %s, updated_at = %s WHERE slug = %s"
    app.sql(query, text, time, slug)


def log(cli, *options):
    """Return the lines of the log without their times."""
    lines = cli("history", *options).stdout.splitlines()
    return [line.split("  ", 1)[1] for line in lines]


def shown(cli, slug, time):
    """Return a skill's instructions, and what is unknown about them."""
    document = cli("show", slug, "--at", str(time), "--json").json
    return document["instructions"], document["unknown"]


def listed(cli, time, *options):
    skills = cli("list", "--at", str(time), "--json", *options).json["skills"]
    return {each["slug"]: each["status"] for each in skills}


def test_the_log_has_a_line_for_each_change_newest_first(app, package, cli):
    package.ship(skills=["aa", "bb"], agents=[agent("bot", "aa")])
    app.seed(package, release=1)
    start = now(app)
    package.ship(
        skills=[skill("aa", instructions="New."), "bb"], agents=[agent("bot", "bb")]
    )
    app.seed(package, release=2, revision="4f2a9c1")
    cli("disable", "bb", "--reason", "refunds\n\x1b[2Jtwice")
    who = f"by {app.one('SELECT session_user::text')} on {socket.gethostname()}"
    assert log(cli) == [
        rf"bb v1 disabled, withdrawn from bot  ({who}: refunds \x1b[2Jtwice)",
        "aa v2 updated, withdrawn from bot  (release 2)",
        "bb granted to bot  (release 2)",
        "agent bot v1 created  (release 1)",
        "aa v1 created, granted to bot  (release 1)",
        "bb v1 created  (release 1)",
    ]
    assert log(cli, "--since", start) == log(cli)[:3]
    assert len(cli("history", "aa", "--since", start, "--json").json["versions"]) == 1
    assert cli("history", "--since", now(app)).stdout == "no changes\n"
    newest = cli("history", "--json").json["changes"][0]
    assert (newest["id"], newest["taken"]) == ("bb", ["bot"])
    assert newest["run"]["host"] == socket.gethostname()


@pytest.mark.parametrize("is_seen", [True, False])
def test_an_edit_is_dated_by_its_row(app, seeded, cli, is_seen):
    seed_a_week_ago(app)
    save(app, "aa", "Theirs.", MONDAY)
    app.sql("UPDATE agents SET name = 'B', updated_at = %s WHERE id = 'bot'", MONDAY)
    app.sql("UPDATE agent_profiles SET updated_at = updated_at - interval '7 days'")
    if is_seen:
        app.seed(seeded)
    monday = f"{MONDAY:%Y-%m-%d %H:%M:%S} UTC"
    assert cli("history").stdout.splitlines()[:2] == [
        f"{monday}  agent bot v2 edited  (the application)",
        f"{monday}  aa v2 edited  (the application)",
    ]
    assert (
        cli("history", "aa", "--json").json["versions"][1]["at"] == MONDAY.isoformat()
    )
    text, (doubt,) = shown(cli, "aa", MONDAY - timedelta(seconds=1))
    assert (text, doubt[:22]) == ("Shipped.", "whether aa had an edit")
    assert shown(cli, "aa", monday) == ("Theirs.", [])
    assert log(cli, "--since", str(MONDAY)) == log(cli)[:2]


@pytest.mark.parametrize(
    "updated_at",
    [
        "updated_at",
        "now() - interval '8 days'",
        "now() + interval '1 day'",
        "'infinity'",
    ],
)
def test_an_edit_that_its_row_does_not_date_is_known_to_lie_between_two_times(
    app, seeded, cli, updated_at
):
    before = now(app)
    app.seed(seeded.ship(skills=["aa", skill("bb", title="New")]))
    between = now(app)
    edit = f"UPDATE skills SET instructions = 'Theirs.', updated_at = {updated_at}"
    app.sql(f"{edit} WHERE slug = 'aa'")
    assert cli("history").stdout.startswith("since the last run  aa v2 edited")
    assert shown(cli, "aa", between)[1][0].endswith(" and now")

    app.seed(seeded)
    assert log(cli)[0] == "aa v2 edited  (the application, first seen then)"
    text, (doubt,) = shown(cli, "aa", between)
    assert (text, doubt[:29]) == ("Shipped.", "whether aa was already edited")
    assert cli("show", "aa", "--at", between).logged("unknown")
    assert shown(cli, "aa", before) == ("Shipped.", [])
    assert shown(cli, "aa", now(app)) == ("Theirs.", [])


def test_a_command_on_another_skill_does_not_narrow_the_time_of_an_edit(
    app, seeded, cli
):
    app.sql("UPDATE skills SET instructions = 'Theirs.' WHERE slug = 'aa'")
    edited = now(app)
    cli("disable", "bb")
    app.seed(seeded)
    _, (doubt,) = shown(cli, "aa", edited)
    assert doubt.startswith("whether aa was already edited")


@pytest.mark.parametrize("writer", ["a save that changed nothing", "a rounded column"])
def test_a_time_that_a_run_has_seen_or_left_dates_no_later_edit(
    app, seeded, cli, writer
):
    if writer == "a rounded column":
        app.sql(
            "CREATE FUNCTION round_up() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN"
            " NEW.updated_at = NEW.updated_at + '2 ms'; RETURN NEW; END$$;"
            " CREATE TRIGGER round_up BEFORE UPDATE OF title ON skills"
            " FOR EACH ROW EXECUTE FUNCTION round_up()"
        )
        seeded.ship(skills=[skill("aa", title="New"), "bb"])
    else:
        app.save_as_administrator("aa", None)
    app.seed(seeded)
    time = now(app)
    app.edit_skill("aa")
    app.seed(seeded)
    assert shown(cli, "aa", time)[0] == "Shipped."


def test_a_repair_that_changes_no_text_and_no_grant_is_not_logged(app, seeded, cli):
    before = log(cli)
    app.save_as_administrator("aa", None)
    assert app.seed(seeded).counts == {"skill_reclaim": 1}
    assert log(cli) == before


def test_grants_are_in_the_history(app, seeded, cli):
    first = now(app)
    app.grant("aa", "mine", by="alice")
    second = now(app)
    app.seed(seeded.ship(skills=["aa", "bb", "cc"]))
    third = now(app)
    app.revoke("aa")
    app.seed(seeded)
    assert [line for line in log(cli) if line.startswith("aa")][:2] == [
        "aa revoked from bot  (the application, first seen then)",
        "aa granted to mine  (the application, by alice)",
    ]
    assert "revoked from bot" in cli("history", "aa").stdout
    fourth = now(app)
    cli("revert", "aa", "--grants", "--reason", "a mistake")
    assert log(cli)[0].startswith("aa granted to bot") and "a mistake" in log(cli)[0]

    def had(agent, time):
        found = cli("list", "--agent", agent, "--at", time, "--json").json
        return [each["slug"] for each in found["skills"]], len(found["unknown"])

    assert [had("mine", time) for time in (first, second)] == [([], 0), (["aa"], 0)]
    assert [had("bot", time) for time in (second, third, fourth)] == [
        (["aa", "bb"], 0),
        (["aa", "bb"], 1),
        (["bb"], 0),
    ]
    assert len(cli("list", "--agent", "mine", "--json").json["skills"]) == 1
    assert "did you mean 'bot'" in cli("list", "--agent", "bott", code=2).stderr

    app.sql("DELETE FROM agents WHERE id = 'mine'")
    assert had("mine", second) == (["aa"], 0)


def test_a_skill_that_was_not_in_effect_is_reported_as_that(app, seeded, cli):
    live = now(app)
    cli("disable", "aa")
    app.seed(seeded.ship(skills=["aa"], agents=[agent("bot", "aa")]))
    out = now(app)
    cli("enable", "aa")
    app.seed(seeded.ship(skills=["aa", "bb", "cc"]))
    assert listed(cli, live) == {"aa": "live", "bb": "live"}
    assert listed(cli, out) == {"aa": "disabled"}
    assert listed(cli, out, "--all") == {"aa": "disabled", "bb": "retired"}
    assert listed(cli, out, "--all", "--agent", "bot") == {}
    for slug, words in (
        ("aa", "was disabled"),
        ("bb", "was retired"),
        ("cc", "not exist"),
    ):
        refusal = cli("show", slug, "--at", out, code=2)
        assert words in refusal.stderr and not refusal.stdout
    assert "no skill 'dd'" in cli("show", "dd", "--at", out, code=2).stderr


def test_a_deleted_row_was_missing_until_it_returned(app, seeded, cli):
    live = now(app)
    app.delete_skill("aa")
    app.create_skill("aa")
    assert "already deleted" in shown(cli, "aa", live)[1][0]
    app.seed(seeded)
    taken = now(app)
    app.delete_skill("aa")
    app.seed(seeded)
    assert listed(cli, live, "--agent", "bot") == {"aa": "live", "bb": "live"}
    assert listed(cli, taken) == {"aa": "missing", "bb": "live"}
    assert listed(cli, now(app), "--agent", "bot") == {"aa": "live", "bb": "live"}


def test_a_renamed_skill_has_the_slug_that_it_had_then(app, package, cli):
    app.seed(package.ship(skills=[skill("old", instructions="First.")]))
    time = now(app)
    renamed = skill("new", former_slugs=["old"], instructions="Second.")
    app.seed(package.ship(skills=[renamed]))
    (found,) = cli("list", "--at", time, "--json").json["skills"]
    assert (found["slug"], found["renamed_to"], found["version"]) == ("old", "new", 1)
    assert shown(cli, "old", time) == shown(cli, "new", time) == ("First.", [])
    assert "renamed to 'new'" in cli("show", "old", "--at", now(app), code=2).stderr

    app.seed(package.ship(skills=["new", skill("old", instructions="Another.")]))
    assert shown(cli, "old", time) == ("First.", [])
    assert shown(cli, "old", now(app)) == ("Another.", [])


def test_the_log_names_a_skill_by_the_slug_that_it_had_then(app, package, cli):
    renamed = skill("new", former_slugs=["old"], instructions="Second.")
    for shipped in ("old", renamed, "old"):
        app.seed(package.ship(skills=[shipped]))
    assert [line.split("  (")[0] for line in log(cli)] == [
        "old v3 updated",
        "old renamed from new",
        "new v2 updated",
        "new renamed from old",
        "old v1 created",
    ]


def test_a_moved_tenant_keeps_its_past(app, seeded, cli):
    time = now(app)
    seeded.ship(skills=[skill("aa", instructions="New.")], agents=[agent("bot")])
    app.seed(seeded.brand("moved", former_ids=["acme"]))
    for tenant in ("acme", "moved"):
        found = listed(cli, time, "--tenant", tenant, "--agent", "bot")
        assert found == {"aa": "live", "bb": "live"}
    assert shown(cli, "aa", time) == ("Shipped.", [])


@pytest.mark.parametrize("status", ["live", "disabled"])
def test_the_time_before_an_erasure_is_unknown(app, seeded, cli, status):
    before = now(app)
    app.seed(seeded.ship(skills=[skill("aa", instructions="Clean."), "bb"]))
    if status == "disabled":
        cli("disable", "aa")
    cli("history", "aa", "--erase", "--yes")
    assert listed(cli, before, "--agent", "bot") == {"aa": "unknown", "bb": "live"}
    assert "history was erased" in cli("list", "--at", before).stdout
    assert "history was erased" in cli("show", "aa", "--at", before, code=2).stderr
    assert listed(cli, now(app))["aa"] == status
    assert " erased " in log(cli)[0]


def test_the_time_before_an_adoption_is_unknown(app, seeded, cli):
    app.create_skill("cc", owner=None, origin="catalogue")
    before = now(app)
    app.seed(seeded.ship(skills=["aa", "bb", "cc"]))
    assert "adopted later" in cli("show", "cc", "--at", before, code=2).stderr


def test_a_bundled_file_is_shown_as_it_was(app, package, cli):
    app.seed(package.folder_skill("aa", files={"notes.md": "First."}))
    time = now(app)
    app.seed(package.folder_skill("aa", files={"notes.md": "Second."}))
    assert cli("show", "aa", "--at", time, "--file", "notes.md").stdout == "First."


def test_a_reader_needs_only_select_and_sees_nobody_elses_skill(app, seeded, tmp_path):
    times = [now(app)]
    app.create_skill("private", text="Secret.")
    app.grant("private", "bot")
    app.sql(
        "UPDATE skills SET owner_user_id = 'person', title = 'Secret',"
        " instructions = 'Secret.', updated_at = now() WHERE slug = 'aa'"
    )
    app.seed(seeded.ship(skills=["aa"], agents=[agent("bot", "aa")]))
    secret = {"title": "Secret", "instructions": "Secret."}
    other = PackageFolder(tmp_path / "other", "other")
    app.seed(other.ship(skills=[skill("bb", **secret), skill("theirs", **secret)]))
    app.grant("theirs", "bot")
    times.append(now(app))

    commands = [["history"], ["history", "aa"], ["history", "bb"]]
    for time in times:
        commands.append(["list", "--all", "--at", time])
        commands.append(["list", "--agent", "bot", "--at", time])
    commands += [["show", slug, "--at", times[0]] for slug in ("aa", "bb")]
    refused = [["show", slug, "--at", times[1]] for slug in ("aa", "bb")]
    with as_role(app) as reader:
        rights = "INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public"
        app.sql(f"REVOKE {rights} FROM {reader.role}")

        def output(command, code):
            arguments = [*command, "--json", "--tenant", "acme"]
            return run_here(*arguments, url=reader.url, code=code).output

        seen = [output(command, 0) for command in commands]
        seen += [output(command, 2) for command in refused]
        for slug in ("private", "theirs"):
            assert "no skill" in output(["show", slug, "--at", times[1]], 2)
    for word in ("Secret", "private", "theirs"):
        assert word not in "".join(seen)


def test_a_time_is_in_utc_unless_it_has_a_zone(app, seeded, cli, monkeypatch):
    monkeypatch.setenv("PGTZ", "Asia/Tokyo")
    seed_a_week_ago(app)
    noon = MONDAY.replace(hour=12, minute=0, second=0)
    save(app, "aa", "Theirs.", noon)
    west = noon.astimezone(timezone(timedelta(hours=-5))).isoformat()
    day = f"{noon:%Y-%m-%d}"
    for time in (f"{day}T12:00", f"{day} 12:00:00 UTC", f"{day}T12:00Z", west):
        assert shown(cli, "aa", time)[0] == "Theirs."
    for time in (day, f"{day}T11:59:59", f"{day}T12:30+01:00"):
        assert shown(cli, "aa", time)[0] == "Shipped."


@pytest.mark.parametrize("time", ["monday", "", "15.01.2027", "0001-01-01T00:00+05:00"])
@pytest.mark.parametrize(
    "command", [["list", "--at"], ["show", "aa", "--at"], ["history", "--since"]]
)
def test_a_time_that_cannot_be_read_gets_an_example(command, time):
    assert "such as 2027-01-15" in run_here(*command, time, code=2).stderr


def test_a_time_before_the_first_seed_says_so(app, package, cli):
    assert "nothing is seeded" in cli("list", "--at", "2020-01-01", code=2).stderr
    assert cli("history").stdout == "no changes\n"
    app.seed(package.ship(skills=["aa"]))
    for command in (["list"], ["show", "aa"]):
        refusal = cli(*command, "--at", "2020-01-01", code=2).stderr
        assert "before the first seed, at 20" in refusal
    assert listed(cli, "2999-01-01") == {"aa": "live"}


@pytest.mark.parametrize(
    "arguments",
    [
        ["history", "aa", "--agent", "bot"],
        ["history", "--erase", "--yes"],
        ["history", "aa", "--erase", "--yes", "--since", "2027-01-15"],
        ["show", "aa", "--version", "1", "--at", "2027-01-15"],
    ],
)
def test_options_that_contradict_each_other_are_refused(arguments):
    assert "Usage:" in run_here(*arguments, code=2).stderr


def test_only_output_that_is_too_long_for_the_terminal_is_paged(app, package):
    app.seed(package.ship(skills=["aa"]))
    app.seed(package.ship(skills=[skill("aa", instructions="Line.\n" * 30)]))
    keyboard, terminal = pty.openpty()
    variables = {"PAGER": "sed s/^/paged:/", "LINES": "24", "COLUMNS": "80"}
    settings = {"url": app.url, "env": variables, "stdin": terminal}
    # A pager that may not understand colours gets none.
    assert "paged:version 1" in on_terminal("history", "aa", **settings)
    assert "paged:Line." in on_terminal("show", "aa", **settings)
    assert on_terminal("history", **settings).startswith("20")
    os.close(keyboard)
    os.close(terminal)
