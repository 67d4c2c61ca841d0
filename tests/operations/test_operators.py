"""status --check, attribution, remove and history --erase."""

import os
import pty
import socket

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill
from tests.support.processes import finish, start


@pytest.fixture
def globex(app, seeded, tmp_path):
    other = PackageFolder(tmp_path / "globex", "globex")
    other.folder_skill("theirs", "Of Globex.", {"shared.md": "Shared."}).ship(
        agents=[agent("clerk", "theirs")]
    )
    app.seed(other)
    return other


def stored(app):
    """All that a dump would hold."""
    files = b"".join(app.column("SELECT content FROM seeder_blobs")).decode()
    return repr(app.versions()) + files


@pytest.mark.parametrize(
    "change, problem",
    [
        ("UPDATE skills SET instructions = 'Edited.'", None),
        ("UPDATE skills SET origin = 'yours', instructions = 'Theirs.'", None),
        (
            "UPDATE agents SET name = 'Edited'; DELETE FROM plugin_grants WHERE ref = 'aa'",
            None,
        ),
        ("DELETE FROM skills WHERE slug = 'aa'", "a run would create the skill aa"),
        (
            "INSERT INTO skill_tools (skill_id, ref) VALUES ('aa', 'a/b')",
            "a run would update the skill aa",
        ),
        ("DELETE FROM channels", "a run would create the channel room"),
        (
            "UPDATE skills SET owner_user_id = 'person' WHERE slug = 'aa'",
            "skill aa is skipped: a person has taken it",
        ),
        (
            "UPDATE agent_profiles SET owner_user_id = 'person'",
            "a run would be refused: the agent id 'bot'",
        ),
    ],
)
def test_check_tells_edits_from_what_needs_attention(app, seeded, cli, change, problem):
    assert cli("status", "--check", "--json").json["moved"] is False
    app.sql(change)
    status = cli("status", "--check", "--json", code=6 if problem else 0).json
    assert status["moved"]
    assert [line[: len(problem)] for line in status["problems"][:1]] == (
        [problem] if problem else []
    )


def test_a_database_with_nothing_seeded_fails_the_check(cli):
    assert cli("status", "--check", code=6).stdout == "nothing is seeded yet\n"


def test_a_conflict_is_a_problem(app, seeded, cli):
    app.sql(
        "UPDATE skills SET origin = 'yours', instructions = 'Theirs.' WHERE slug = 'aa'"
    )
    app.seed(seeded.ship(skills=[skill("aa", instructions="New."), "bb"]))
    for _ in ("as it is", "with its past erased"):
        for shown in (
            cli("status", "--check", code=6).stdout,
            cli("plan", seeded).stdout,
        ):
            assert "seeder resolve aa" in shown and "New." in shown
        cli("history", "aa", "--erase", "--yes")


def test_status_lists_every_tenant_and_finds_one_whose_slugs_are_taken(
    app, globex, cli
):
    assert [
        line.split()[:3] for line in cli("status", "--check").stdout.splitlines()[1:]
    ] == [
        ["acme", "healthy", "2"],
        ["globex", "healthy", "1"],
    ]
    app.seed(globex.ship(skills=["aa"]), release=3)
    cli("plan", globex, "--check")
    app.delete_skill("bb")
    acme, other = cli("status", "--check", "--json", code=6).json["tenants"]
    assert (acme["moved"], acme["problems"]) == (
        True,
        ["a run would create the skill bb"],
    )
    assert (other["moved"], other["release"]) == (False, 3)
    assert other["problems"] == ["skill aa is skipped: the tenant 'acme' has taken it"]
    cli("status", "--check", "--tenant", "globex", code=6)


def test_a_mistyped_tenant_can_be_removed_and_does_not_stop_an_agents_prompt(
    app, seeded, cli, tmp_path
):
    app.seed(PackageFolder(tmp_path / "slip", "acne").ship(skills=["aa"]))
    assert "seeder remove" in cli("list", code=2).stderr
    assert "About aa." in cli("prompt", "--agent", "bot").stdout
    cli("remove", "--tenant", "acne", "--yes")
    assert cli("list", "--json").json["skills"][0]["status"] == "live"


def test_the_agents_of_a_removed_tenant_go_only_to_one_that_names_it(app, seeded, cli):
    cli("remove", "--tenant", "acme", "--yes")
    assert (
        "mistyped id, list it in former_ids"
        in cli("run", seeded.brand("right"), code=4).stderr
    )
    assert (
        app.seed(seeded.brand("right", former_ids=["acme"])).counts["agent_restore"]
        == 1
    )


def test_a_removed_tenants_agents_return_also_after_a_run_of_skills_only(
    app, seeded, cli
):
    cli("remove", "--tenant", "acme", "--yes")
    app.seed(seeded, skills_only=True)
    assert app.plan(seeded, skills_only=True).changes == ()
    assert app.seed(seeded).counts["agent_restore"] == 1


def test_a_row_of_deployment_packages_that_was_never_seeded_is_no_tenant(
    app, seeded, cli
):
    app.sql(
        "INSERT INTO deployment_packages (tenant_id, source_path, checksum) VALUES ('openbot', '', '')"
    )
    app.create_skill("unclaimed", owner=None, origin="catalogue")
    assert cli("status", "--json").json["tenant"] == "acme"
    assert "unclaimed" in cli("prompt").stdout


def test_runs_and_orders_say_who_made_them(app, seeded, cli):
    seeded.ship(skills=[skill("aa", title="New"), "bb"])
    cli("run", seeded, env={"SEEDER_RELEASE": "12", "SEEDER_REVISION": "4f2a9c1"})
    cli("disable", "aa", "--reason", "refunds \x1b[2Jtwice")
    who = f"by {app.one('SELECT session_user::text')} on {socket.gethostname()}"
    for shown in (cli("history", "aa").stdout, cli("status").stdout):
        assert f"release 12, revision 4f2a9c1, {who}" in shown
        assert rf"{who}: refunds \x1b[2Jtwice" in shown
    assert cli("history", "aa", "--json").json["versions"][1]["run"]["release"] == 12


def test_remove_leaves_nothing_of_the_tenant_and_changes_no_other(
    app, seeded, globex, cli
):
    app.seed(
        seeded.folder_skill(
            "cc", "Old secret.", {"old.md": "Secret file.", "shared.md": "Shared."}
        )
    )
    app.sql(
        "UPDATE skills SET origin = 'yours', instructions = 'Edited secret.' WHERE slug = 'aa'"
    )
    cli("disable", "cc", "--tenant", "acme")
    app.seed(seeded.folder_skill("cc", "New secret.", {"old.md": "Newer secret file."}))
    app.grant("bb", "mine")
    app.sql(
        "INSERT INTO seeder_usage VALUES ('acme', 'aa', 1), ('globex', 'theirs', 1)"
    )
    before = app.versions()
    refusal = cli("remove", "--tenant", "acme", code=2, env={"SEEDER_YES": "1"})
    assert "- skill aa: retire" in refusal.stdout and "--yes" in refusal.stderr
    assert app.versions() == before

    cli("remove", "--tenant", "acme", "--yes")
    after = app.versions()
    assert "ecret" not in stored(app) and "Shipped." not in stored(app)
    own = [table for table in after if table.startswith("seeder_")]
    markers = [table for table in own if "acme" in repr(after[table])]
    assert markers == ["seeder_claims", "seeder_runs"]
    query = "SELECT id, state ->> 'hidden_by', state -> 'package' FROM seeder_claims"
    assert app.sql(f"{query} WHERE tenant = 'acme'") == [("bot", "package", None)]
    assert app.column("SELECT outcome FROM seeder_runs WHERE tenant = 'acme'") == [
        "removed"
    ]
    for table, rows in before.items():
        theirs = [
            row
            for row in rows
            if any(name in row[1] for name in ("globex", "theirs", "clerk"))
        ]
        assert set(theirs) <= set(after[table])
    assert cli("show", "theirs", "--file", "shared.md").stdout == "Shared."
    assert app.column(
        "SELECT agent_id FROM agent_profiles WHERE deleted_at IS NOT NULL"
    ) == ["bot"]

    app.seed(seeded, force=True)
    assert (
        app.column("SELECT agent_id FROM agent_profiles WHERE deleted_at IS NOT NULL")
        == []
    )


def test_remove_refuses_what_it_would_orphan(app, seeded, cli):
    assert (
        "did you mean 'acme'"
        in cli("remove", "--tenant", "acne", "--yes", code=2).stderr
    )
    cli("remove", "--yes", env={"SEEDER_TENANT": "acme"}, code=2)
    app.sql(
        "CREATE TABLE pins (skill text REFERENCES skills ON DELETE CASCADE); INSERT INTO pins VALUES ('aa')"
    )
    assert (
        "'pins' refers to it"
        in cli("remove", "--tenant", "acme", "--yes", code=4).stderr
    )
    app.sql(
        "INSERT INTO seeder_push_copies (mark, tenant, slug, workspace, content_hash, remote_id)"
        " VALUES ('m', 'acme', 'aa', 'w', 'h', 'skill_1')"
    )
    assert "prune first" in cli("remove", "--tenant", "acme", "--yes", code=4).stderr
    assert len(app.skills()) == 2


@pytest.mark.parametrize("answer, code, skills", [("y", 0, 0), ("", 2, 2)])
def test_on_a_terminal_remove_asks(app, seeded, answer, code, skills):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    done = finish(
        start("remove", "--tenant", "acme", url=app.url, stdin=terminal), code
    )
    os.close(keyboard)
    os.close(terminal)
    assert ("2 skills and 2 grants" in done.stderr, len(app.skills())) == (True, skills)


def test_erasing_drops_versions_and_files_but_not_the_present_edit(
    app, package, cli, tmp_path
):
    app.seed(
        package.folder_skill(
            "aa", "Leak one.", {"key.pem": "Leak two.", "kept.md": "Kept."}
        )
    )
    app.edit_skill("aa", "Leak three.")
    mended = PackageFolder(tmp_path / "mended").folder_skill(
        "aa", "Clean.", {"kept.md": "Kept."}
    )
    app.seed(mended, force=True)
    app.sql("UPDATE skills SET title = 'Edited'")
    assert "Leak" in stored(app)

    assert cli("history", "aa", "--erase", "--yes", "--json").json["files"] == 1
    assert "Leak" not in stored(app)
    assert "was erased" in cli("show", "aa", "--version", "1", code=2).stderr
    assert cli("show", "aa", "--file", "kept.md").stdout == "Kept."
    assert [notice.what for notice in app.seed(mended).notices] == ["edited"]
    assert app.history("aa") == [(4, "erased", "Clean.")]


@pytest.mark.parametrize("way", ["retired", "disabled", "saved"])
def test_erasing_a_skill_that_does_not_follow_the_package(app, package, cli, way):
    app.seed(package.folder_skill("aa", "Leak one.", {"key.pem": "Leak two."}))
    if way == "saved":
        app.sql("UPDATE skills SET origin = 'yours', instructions = 'Theirs.'")
    if way == "disabled":
        cli("disable", "aa")
    (package.path / "skills/aa/key.pem").unlink()
    package.folder_skill("aa", "Clean.")
    app.seed(
        package.write(
            "seeder.yaml", "exclude: [aa]" if way == "retired" else "exclude: []"
        )
    )
    cli("history", "aa", "--erase", "--yes")
    assert "Leak" not in stored(app)

    if way != "retired":
        cli("enable" if way == "disabled" else "revert", "aa")
    app.seed(package.write("seeder.yaml", "exclude: []"))
    assert app.skills() == {"aa": "Clean."}


def test_an_agents_history_can_be_read_and_erased(app, seeded, cli):
    for prompt in ("Leak.", "Clean."):
        app.seed(seeded.ship(agents=[agent("bot", system_prompt=prompt)]))
    app.sql("UPDATE agents SET name = 'Edited' WHERE id = 'bot'")
    versions = cli("history", "--agent", "bot", "--json").json["versions"]
    assert [each["reason"] for each in versions] == [
        "created",
        "updated",
        "updated",
        "edited",
    ]
    assert versions[2]["diff"] == ["systemPrompt:", "  - Leak.", "  + Clean."]
    cli("history", "--agent", "bot", "--erase", "--yes")
    assert "Leak" not in stored(app)
    assert (
        "no agent 'mine' was seeded" in cli("history", "--agent", "mine", code=2).stderr
    )
    cli("history", "aa", "--agent", "bot", code=2)


@pytest.mark.parametrize("agents", [[], [agent("bot", endpoint="http://far")]])
def test_erasing_takes_a_prompt_that_no_package_ships_any_more(
    app, seeded, cli, agents
):
    app.seed(seeded.ship(agents=[agent("bot", system_prompt="Leak.")], channels=[]))
    app.sql("""UPDATE agents SET configuration = '{"systemPrompt": "Clean."}'""")
    app.seed(seeded.ship(agents=agents))
    cli("history", "--agent", "bot", "--erase", "--yes")
    assert "Leak" not in stored(app)
    assert app.seed(seeded).outcome == "unchanged"


@pytest.mark.parametrize("table", ["skill_tools", "plugin_grants"])
def test_a_key_from_a_persons_ref_or_grant_holds_a_skill(app, seeded, cli, table):
    app.create_skill("own", tools=["a/b"])
    app.grant("a/b", "mine", kind="mcp")
    app.seed(seeded.ship(skills=["aa", skill("bb", tools=["c/d"])]))
    app.sql(f"ALTER TABLE {table} ADD via text REFERENCES skills ON DELETE CASCADE")
    app.sql(f"UPDATE {table} SET via = 'aa' WHERE ref = 'a/b'")
    app.sql(f"UPDATE {table} SET via = 'bb' WHERE ref IN ('bb', 'c/d')")
    assert f"'{table}' refers to it" in cli("disable", "aa", code=4).stderr
    cli("disable", "bb")
    assert sorted(app.skills()) == ["aa", "own"]


@pytest.mark.parametrize("precision", [6, 0])
def test_an_agent_that_was_switched_off_returns_after_a_removal(
    app, seeded, cli, precision
):
    app.sql(
        f"ALTER TABLE deployment_packages ALTER loaded_at TYPE timestamptz({precision})"
    )
    app.seed(seeded.ship(agents=[agent("bot", enabled=False)]))
    cli("remove", "--tenant", "acme", "--yes")
    assert app.seed(seeded.ship(agents=[agent("bot")])).counts["agent_restore"] == 1


def test_erasing_keeps_the_edited_endpoint_of_an_agent_that_is_out(app, seeded, cli):
    app.seed(seeded.ship(agents=[agent("bot", endpoint="http://far")]))
    app.sql("""UPDATE agents SET configuration = '{"endpoint": "http://own"}'""")
    app.seed(seeded.ship(agents=[agent("bot", endpoint="")]))
    question = cli("history", "--agent", "bot", "--erase", code=2).stderr
    assert "would return without its edits" in question
    cli("history", "--agent", "bot", "--erase", "--yes")
    app.seed(seeded.ship(agents=[agent("bot", endpoint="http://far")]))
    configuration = app.one("SELECT configuration FROM agents WHERE id = 'bot'")
    assert configuration == {"endpoint": "http://own"}


@pytest.mark.parametrize("command", ["export", "revert"])
def test_an_administrators_skill_follows_the_package_again(app, seeded, cli, command):
    app.save_as_administrator("aa", "Shipped." if command == "revert" else "Theirs.")
    if command == "export":
        app.seed(seeded)
        cli("export", seeded)
        app.seed(seeded)
    else:
        cli("revert", "aa")
    assert app.one("SELECT origin FROM skills WHERE slug = 'aa'") == "catalogue"


def test_reverting_grants_ends_a_revocation_whose_grant_is_back(app, seeded, cli):
    app.revoke("aa")
    app.seed(seeded)
    app.grant("aa", "bot", by="tenant-package")
    cli("revert", "aa", "--grants")
    app.seed(seeded)
    assert app.granted() == ["aa", "bb"]


@pytest.mark.parametrize(
    "agents, sql",
    [
        ([agent("bot", enabled=False)], "UPDATE agent_profiles SET deleted_at = NULL"),
        (
            [],
            "INSERT INTO plugin_grants VALUES ('skill', 'aa', 'bot', 'tenant-package')",
        ),
    ],
    ids=["left out", "dropped"],
)
def test_check_sees_a_repair_of_an_agent_that_is_not_shipped(
    app, seeded, cli, agents, sql
):
    app.seed(seeded.ship(agents=agents, channels=[]))
    cli("status", "--check")
    app.sql(sql)
    cli("status", "--check", code=6)
    assert app.seed(seeded).outcome == "repaired"


def test_check_expects_the_grants_of_an_agent_whose_file_is_missing(app, seeded, cli):
    for name in ("agents.yaml", "channels.yaml"):
        (seeded.path / name).unlink()
    app.seed(seeded)
    app.create_skill("unclaimed", owner=None, origin="catalogue")
    assert cli("status", "--check", "--json").json["problems"] == []


def test_erasing_takes_a_prompt_that_only_an_earlier_full_run_saw(app, seeded, cli):
    app.seed(seeded.ship(agents=[agent("bot", system_prompt="Leak.")]))
    app.seed(seeded.ship(agents=[agent("bot")]), skills_only=True)
    app.sql("""UPDATE agents SET configuration = '{"systemPrompt": "Help."}'""")
    cli("history", "--agent", "bot", "--erase", "--yes")
    assert "Leak" not in stored(app)


def test_erasing_takes_the_files_of_an_administrators_skill_that_is_not_shipped(
    app, package, cli
):
    app.seed(package.folder_skill("aa", files={"key.pem": "Leak."}))
    app.save_as_administrator("aa")
    app.seed(package.write("seeder.yaml", "exclude: [aa]"))
    cli("history", "aa", "--erase", "--yes")
    assert "Leak" not in stored(app) and "aa" in app.skills()


@pytest.mark.parametrize(
    "sql",
    [
        "INSERT INTO plugin_grants VALUES ('skill', 'stray', 'bot', 'tenant-package')",
        "UPDATE skills SET origin = 'yours'",
        "DELETE FROM deployment_packages",
        "DELETE FROM skills WHERE slug = 'taken'",
    ],
)
@pytest.mark.parametrize("has_other_tenant", [False, True])
def test_check_names_the_very_repairs_that_plan_does(
    app, seeded, cli, tmp_path, sql, has_other_tenant
):
    app.create_skill("taken")
    app.seed(seeded.ship(skills=["aa", "bb", "taken"]))
    if has_other_tenant:
        app.seed(PackageFolder(tmp_path / "other", "other").ship(skills=[]))
    app.sql(sql)
    problems = seeder.status(app.url).tenants[0].problems
    changes = app.plan(seeded).changes
    assert changes
    assert [line for line in problems if "is skipped" not in line] == [
        f"a run would {change.action} the {change.kind} {change.id}"
        for change in changes
    ]


def test_check_finds_the_tenant_that_has_not_reached_a_release(
    app, seeded, globex, cli
):
    app.seed(seeded, release=1)
    app.seed(globex, release=2)
    cli("status", "--check", "--release", "1")
    cli("status", "--check", "--release", "2", "--tenant", "globex")
    cli("status", "--check", "--release", "2", "--tenant", "acme", code=6)
    status = seeder.status(app.url, release=2)
    assert not status.healthy
    assert [(each.tenant, each.problems) for each in status.tenants] == [
        ("acme", ("it has not reached release 2, but has release 1",)),
        ("globex", ()),
    ]


def test_a_tenant_that_has_no_release_has_reached_none(app, seeded):
    assert seeder.status(app.url).healthy
    assert not seeder.status(app.url, release=0).healthy


def test_a_missing_column_is_reported_with_its_table(app, seeded, cli):
    app.sql("ALTER TABLE agents DROP package_id")
    for command in (["run", seeded], ["status"], ["prompt"]):
        error = cli(*command, code=4).stderr
        assert "the table agents has no column package_id" in error
        assert "channels" not in error


def test_an_unknown_tenant_is_refused_with_a_suggestion(seeded, cli):
    assert "did you mean 'acme'" in cli("status", "--tenant", "acne", code=2).stderr
