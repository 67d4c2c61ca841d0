"""People's work in the application, through package changes."""

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill

OURS = "tenant-package"


def whole(app, slug):
    return app.one(
        "SELECT to_jsonb(s) - 'updated_at' FROM skills s WHERE slug = %s", slug
    )


def told(plan):
    return [(notice.id, notice.what) for notice in plan.notices]


def test_an_edit_and_the_packages_change_of_another_field_both_hold(app, seeded):
    app.edit_skill("aa")
    app.seed(seeded.ship(skills=[skill("aa", title="New"), "bb"]))
    assert (whole(app, "aa")["title"], app.skills()["aa"]) == ("New", "Edited.")


def test_a_retired_skill_returns_with_its_edit_and_every_column(app, seeded):
    app.sql(
        "ALTER TABLE skills ADD price numeric, ADD place int GENERATED ALWAYS AS IDENTITY,"
        " ADD size int GENERATED ALWAYS AS (length(title)) STORED;"
        " UPDATE skills SET enabled = false, price = 0.12345678901234567890123, instructions = 'Edited.'"
    )
    query = "SELECT (to_jsonb(s) - 'updated_at')::text FROM skills s WHERE slug = 'aa'"
    before = app.one(query)
    assert ("aa", "retired") in told(
        app.seed(seeded.ship(skills=["bb"], agents=[agent("bot", "bb")]))
    )
    app.seed(seeded.ship(skills=["aa", "bb"]))
    assert app.one(query) == before


def test_a_restart_leaves_all_that_people_did_to_agents_and_channels(app, seeded, cli):
    app.sql("""
        UPDATE agent_profiles SET visibility = 'private' WHERE agent_id = 'bot';
        UPDATE agents SET configuration = configuration || '{"auth": "s3cret"}', name = 'Ours' WHERE id = 'bot';
        UPDATE channels SET allowed_groups = '{finance}';
        INSERT INTO channel_agents (channel_id, agent_id) VALUES ('room', 'mine');
        DELETE FROM plugin_grants WHERE ref = 'aa'""")
    edited = app.content()
    plan = app.seed(seeded)
    assert (plan.outcome, app.content()) == ("unchanged", edited)
    assert sorted(told(plan)) == [
        ("bot", "edited"),
        ("bot/aa", "revoked"),
        ("room", "edited"),
    ]

    done = cli("run", seeded, "--force")
    assert [
        line["id"]
        for line in done.logged("agent_overwritten") + done.logged("grant_put_back")
    ] == ["bot", "bot/aa"]
    query = "SELECT visibility::text, configuration, name FROM agents JOIN agent_profiles ON id = agent_id WHERE id = 'bot'"
    assert app.sql(query) == [
        ("private", {"systemPrompt": "Help.", "auth": "s3cret"}, "Bot")
    ]
    assert app.column("SELECT agent_id FROM channel_agents ORDER BY 1") == [
        "bot",
        "mine",
    ]
    assert "- finance" in cli("history", "--channel", "room").stdout


def test_a_deleted_profile_stays_deleted_also_when_forced(app, seeded):
    app.sql("UPDATE agent_profiles SET deleted_at = now() WHERE agent_id = 'bot'")
    app.seed(seeded.ship(agents=[agent("bot", title="New")]), force=True)
    assert app.sql("SELECT title FROM agent_profiles WHERE deleted_at IS NOT NULL") == [
        ("New",)
    ]


def test_a_key_that_the_package_no_longer_gives_goes_and_no_other(app, seeded):
    app.sql(
        """UPDATE agents SET configuration = configuration || '{"own": null, "n": 1.10}'"""
    )
    app.seed(seeded.ship(agents=[agent("bot", endpoint="http://a")]))
    assert app.one("SELECT configuration::text FROM agents WHERE id = 'bot'") == (
        '{"n": 1.10, "own": null, "endpoint": "http://a"}'
    )


def test_an_endpoint_is_in_no_output_and_in_none_of_the_seeders_tables(
    app, seeded, cli
):
    outputs = []
    for host in ("first-host", "second-host"):
        seeded.ship(agents=[agent("bot", endpoint=f"http://{host}")])
        outputs += [cli("plan", seeded), cli("run", seeded, "--json")]
        app.sql(
            """UPDATE agents SET configuration = '{"endpoint": "http://own-host"}' WHERE id = 'bot'"""
        )
        outputs += [
            cli("history", "--agent", "bot"),
            cli("history", "--agent", "bot", "--json"),
            cli("status"),
        ]
    assert "endpoint: changed" in outputs[-3].stdout
    stored = [
        rows for table, rows in app.versions().items() if table.startswith("seeder_")
    ]
    assert "-host" not in repr(stored) + "".join(each.output for each in outputs)


def test_an_administrators_skill_can_be_disabled_and_comes_back_as_theirs(
    app, seeded, cli
):
    app.sql(
        "UPDATE skills SET origin = 'yours', instructions = 'Theirs.' WHERE slug = 'aa'"
    )
    before = whole(app, "aa")
    cli("disable", "aa")
    assert app.grants() == {("bb", "bot", OURS)}
    app.seed(seeded)
    cli("enable", "aa")
    assert (whole(app, "aa"), len(app.grants())) == (before, 2)
    assert told(app.seed(seeded)) == [("aa", "edited")]


def test_revert_hands_an_administrators_skill_to_the_package_with_its_new_files(
    app, package, cli
):
    app.seed(package.folder_skill("aa"))
    app.sql("UPDATE skills SET origin = 'yours', instructions = 'Theirs.'")
    package.folder_skill("aa", "New.", {"notes.md": "Notes."})
    assert "skill aa: conflict" in cli("plan", package).stdout
    app.seed(package)
    cli("revert", "aa")
    assert (app.skills(), cli("show", "aa", "--file", "notes.md").stdout) == (
        {"aa": "New."},
        "Notes.",
    )
    assert app.seed(package).notices == ()
    cli("revert", "aa", "--version", "2")
    assert (told(app.seed(package)), app.skills()) == (
        [("aa", "edited")],
        {"aa": "Theirs."},
    )
    assert "no version 9" in cli("revert", "aa", "--version", "9", code=2).stderr


def test_a_missing_agents_file_withdraws_no_grant(app, seeded, cli):
    for name in ("agents.yaml", "channels.yaml"):
        (seeded.path / name).unlink()
    (warning,) = cli("run", seeded).logged("agent_kept")
    assert (warning["level"], len(app.grants())) == ("warning", 2)
    assert app.seed(seeded.ship(agents=[])).counts == {"grant_withdraw": 2}


def test_an_empty_include_retires_nothing(app, package):
    app.seed(
        package.folder_skill("aa", root="vendor").write(
            "seeder.yaml", "include: [./vendor]"
        )
    )
    (package.path / "vendor/aa/SKILL.md").unlink()
    (package.path / "vendor/aa").rmdir()
    assert (told(app.seed(package)), len(app.skills())) == ([("aa", "kept")], 1)


@pytest.mark.parametrize("lost", ["skills.yaml", "brand.yaml"])
def test_a_file_of_patches_that_went_missing_refuses_the_run(app, tmp_path, lost):
    PackageFolder(tmp_path / "base", "upstream").ship(skills=["aa", "bb"])
    fork = PackageFolder(tmp_path / "fork").write("seeder.yaml", "extends: ../base")
    app.seed(fork.ship(skills=[{"slug": "bb", "enabled": False}]))
    (fork.path / lost).unlink()
    before = app.versions()
    with pytest.raises(seeder.PackageError, match="held patches"):
        app.seed(fork)
    assert app.versions() == before
    assert app.seed(fork, force=True).outcome == "seeded"


def test_each_change_of_categories_is_a_version(app, package):
    for category in "abc":
        app.seed(package.ship(skills=[skill("aa", categories=[category])]))
    query = (
        "SELECT version, extras #>> '{categories,0}' FROM seeder_history ORDER BY id"
    )
    assert app.sql(query) == [(1, "a"), (2, "b"), (3, "c")]


def test_interference_is_forgotten_once_a_run_has_seen_it(app, seeded):
    app.sql("UPDATE deployment_packages SET loaded_at = now()")
    assert app.seed(seeded).outcome == "unchanged"
    app.sql("DELETE FROM plugin_grants WHERE ref = 'aa'")
    assert told(app.seed(seeded)) == [("bot/aa", "revoked")]


def test_a_disabled_skill_that_is_no_longer_shipped_is_retracted_when_it_is_put_back(
    app, seeded, cli, tmp_path
):
    cli("disable", "bb")
    app.seed(seeded.ship(skills=["aa"], agents=[agent("bot", "aa")]))
    app.create_skill("bb", owner=None, origin="catalogue")
    assert cli("export", tmp_path / "out", "--json").json["skills"] == ["aa"]
    assert app.seed(seeded).counts == {"skill_disable": 1}


@pytest.mark.parametrize("saved_by_0_1", [False, True])
def test_a_saved_grant_does_not_land_on_a_new_agent_of_the_same_id(
    app, seeded, saved_by_0_1
):
    app.create_agent("other")
    for id in ("mine", "other"):
        app.grant("bb", id)
    app.seed(seeded.ship(skills=["aa"], agents=[agent("bot", "aa")]))
    if saved_by_0_1:
        app.sql(
            "UPDATE seeder_skills SET saved_grants = replace(saved_grants::text, 'seeder_agent_created', 'x')::json"
        )
    app.sql("DELETE FROM agents WHERE id = 'mine'")
    app.create_agent("mine")
    app.seed(seeded.ship(skills=["aa", "bb"]))
    assert app.grants() == {("aa", "bot", OURS), ("bb", "other", "person")}


def test_the_tool_refs_of_a_returning_skill_keep_their_columns(app, package):
    app.sql("ALTER TABLE skill_tools ADD approver text REFERENCES users")
    app.seed(
        package.ship(
            skills=[skill("aa", tools=["a/kept", "a/gone", "a/unfit", "a/plain"])]
        )
    )
    app.sql("UPDATE skill_tools SET declared_by = 'person' WHERE ref <> 'a/plain'")
    app.sql("UPDATE skill_tools SET approver = 'admin' WHERE ref = 'a/unfit'")
    app.seed(package.ship(skills=[]))
    app.sql("DELETE FROM users WHERE id = 'admin'")
    tools = ["a/kept", "a/new", "a/plain", "a/unfit"]
    plan = app.seed(
        package.ship(skills=[skill("zz", tools=tools, former_slugs=["aa"])])
    )
    assert (app.tools("zz"), told(plan)) == (tools, [("zz", "trimmed")])
    assert app.sql(
        "SELECT skill_id, ref FROM skill_tools WHERE declared_by = 'person'"
    ) == [("zz", "a/kept")]


def test_a_member_that_a_person_swapped_in_stays(app, seeded):
    app.sql("UPDATE channel_agents SET agent_id = 'mine'")
    app.seed(seeded)
    assert app.column("SELECT agent_id FROM channel_agents") == ["mine"]


@pytest.mark.parametrize("column", ["other text", "created_at bigint DEFAULT 1"])
def test_members_need_no_time_of_creation(app, seeded, column):
    app.sql(f"ALTER TABLE channel_agents DROP created_at, ADD {column}")
    app.edit_skill("aa")
    assert told(app.seed(seeded)) == [("aa", "edited")]
