"""Rows and grants that the seeder finds, but did not write in its last run."""

import pytest

from tests.support.packages import agent, channel

OURS = "tenant-package"


def ship_remote(package, endpoint="http://far"):
    return package.ship(agents=[agent("bot", endpoint=endpoint)])


def is_hidden(app):
    return app.one(
        "SELECT deleted_at NOTNULL FROM agent_profiles WHERE agent_id = 'bot'"
    )


@pytest.fixture
def synced(app):
    """OpenBot's own sync has written the agent `bot` and the channel `room`."""
    app.create_agent("mine")
    app.sql("""
        INSERT INTO deployment_packages (tenant_id, source_path, checksum) VALUES ('acme', '', 'sync');
        INSERT INTO agents (id, name, type, configuration, package_id)
            SELECT 'bot', 'Old', 'remote_ag_ui', '{"endpoint": "http://old", "systemPrompt": "Own."}', id
            FROM deployment_packages;
        INSERT INTO agent_profiles (agent_id, title, role_description, avatar_seed, visibility)
            VALUES ('bot', '', '', '', 'public');
        INSERT INTO channels (id, name, description, allowed_groups, package_id)
            SELECT 'room', 'Old', '', '{finance}', id FROM deployment_packages;
        INSERT INTO channel_agents (channel_id, agent_id) VALUES ('room', 'bot'), ('room', 'mine')""")


def test_adopted_agents_and_channels_follow_the_package_and_keep_their_history(
    app, synced, package, cli
):
    app.seed(ship_remote(package).ship(channels=[channel("room")]))
    assert app.configuration() == {"endpoint": "http://far", "systemPrompt": "Own."}
    assert (app.members(), app.groups()) == (["mine"], ["all"])
    assert "- Old" in cli("history", "--agent", "bot").stdout
    assert "- finance" in cli("history", "--channel", "room").stdout


def test_a_remote_agent_that_the_sync_hid_is_shown_once_it_has_an_endpoint(
    app, synced, package
):
    app.sql("UPDATE agent_profiles SET deleted_at = now()")
    app.seed(ship_remote(package, endpoint=""))
    app.seed(ship_remote(package))
    assert not is_hidden(app)


def test_a_first_run_of_skills_only_keeps_the_grants_that_the_sync_made(
    app, synced, package
):
    app.create_skill("aa", owner=None, origin="catalogue")
    app.grant("aa", "bot", OURS)
    app.seed(package.ship(skills=["aa"]), skills_only=True)
    assert (app.skills(), app.granted()) == ({"aa": "Shipped."}, ["aa"])


def test_an_agent_that_a_person_deleted_stays_deleted_after_it_was_left_out(
    app, package
):
    app.seed(ship_remote(package))
    app.sql("UPDATE agent_profiles SET deleted_at = now()")
    app.seed(ship_remote(package, endpoint=""))
    app.seed(ship_remote(package))
    assert is_hidden(app)


def test_a_persons_agent_is_never_hidden(app, package):
    app.create_agent("bot")
    app.seed(ship_remote(package, endpoint=""))
    assert not is_hidden(app)


def test_a_deleted_profile_row_returns_and_is_not_an_edit(app, seeded):
    before = app.content()
    app.sql("DELETE FROM agent_profiles WHERE agent_id = 'bot'")
    assert [notice.what for notice in app.seed(seeded).notices] == ["recreated"]
    assert app.content() == before


def test_grants_that_a_persons_skill_left_behind_do_not_reach_ours(app, seeded):
    app.delete_skill("aa")
    app.create_skill("aa")
    app.grant("aa", "mine")
    app.seed(seeded)
    app.delete_skill("aa")
    app.seed(seeded)
    assert app.grants() == {("aa", "bot", OURS), ("bb", "bot", OURS)}


def test_a_catalogue_row_that_replaces_a_persons_skill_is_adopted(app, seeded):
    app.delete_skill("aa")
    app.create_skill("aa")
    app.seed(seeded)
    app.delete_skill("aa")
    app.create_skill("aa", owner=None, origin="catalogue")
    assert app.seed(seeded).counts["skill_adopt"] == 1
    assert app.skills()["aa"] == "Shipped."


def test_a_row_that_is_put_back_does_not_replace_a_disabled_skills_edit(app, seeded):
    app.dump()
    app.edit_skill("aa")
    app.command("disable", "aa")
    app.restore()
    app.seed(seeded)
    assert list(app.skills()) == ["bb"]
    app.command("enable", "aa")
    assert app.skills()["aa"] == "Edited."
