"""What disable, enable, revert and remove change, refuse and leave alone."""

import pytest

from tests.support.packages import agent, skill

OURS = "tenant-package"


def drop_aa(package):
    return package.ship(skills=["bb"], agents=[agent("bot", "bb")])


def hidden_agents(app):
    return app.column("SELECT agent_id FROM agent_profiles WHERE deleted_at NOTNULL")


@pytest.mark.parametrize("command", ["disable", "enable", "revert"])
def test_a_command_changes_only_its_own_skill(app, seeded, command):
    app.edit_skill("aa")
    if command == "enable":
        app.command("disable", "aa")
    app.delete_skill("bb")
    app.sql("DELETE FROM channels")
    tenant = app.versions()["deployment_packages"]
    app.command(command, "aa")
    assert "bb" not in app.skills()
    assert app.sql("TABLE channels") == []
    assert app.versions()["deployment_packages"] == tenant
    assert app.seed(seeded).outcome == "repaired"


def test_no_command_touches_a_slug_that_a_person_has_taken(app, seeded):
    app.delete_skill("aa")
    app.create_skill("aa")
    before = app.versions()
    for command in ("disable", "enable", "revert"):
        assert "a person has taken it" in app.command(command, "aa", code=4).stderr
    assert app.versions() == before


def test_commands_refuse_a_retired_skill(app, seeded):
    app.seed(drop_aa(seeded))
    assert "retired" in app.command("disable", "aa", code=4).stderr
    for command in (["enable"], ["revert"], ["revert", "--version", "1"]):
        refusal = app.command(command[0], "aa", *command[1:], code=4)
        assert "no longer ships it" in refusal.stderr


def test_disabling_twice_changes_nothing_and_revert_does_not_enable(app, seeded):
    app.command("disable", "aa")
    before = app.versions()
    assert app.command("disable", "aa", "--json").json["outcome"] == "unchanged"
    assert "it is disabled" in app.command("revert", "aa", code=4).stderr
    assert app.versions() == before


@pytest.mark.parametrize("are_grants_deleted", [False, True])
def test_a_deleted_skill_can_be_disabled_and_enabled(app, seeded, are_grants_deleted):
    app.delete_skill("aa")
    if are_grants_deleted:
        app.revoke("aa")
    app.command("disable", "aa")
    assert app.granted() == ["bb"]
    app.seed(seeded)
    assert list(app.skills()) == ["bb"]
    app.command("enable", "aa")
    app.seed(seeded)
    assert (app.skills()["aa"], app.granted()) == ("Shipped.", ["aa", "bb"])


def test_enable_brings_the_packages_fix_without_the_grants_that_it_dropped(app, seeded):
    app.edit_skill("aa")
    app.grant("aa", "mine")
    app.command("disable", "aa")
    fixed = [skill("aa", title="Fixed"), "bb"]
    app.seed(seeded.ship(skills=fixed, agents=[agent("bot")]))
    app.command("enable", "aa")
    text = app.sql("SELECT title, instructions FROM skills WHERE slug = 'aa'")
    assert (text, app.grants()) == ([("Fixed", "Edited.")], {("aa", "mine", "person")})
    assert app.seed(seeded).changes == ()


def test_enable_does_not_bring_back_a_grant_of_a_persons_deleted_skill(app, seeded):
    app.delete_skill("aa")
    app.create_skill("aa")
    app.grant("aa", "mine")
    app.seed(seeded)
    app.delete_skill("aa")
    app.command("disable", "aa")
    app.command("enable", "aa")
    assert app.granted("mine") == []


def test_an_administrators_unshipped_skill_can_be_enabled_but_not_reverted(app, seeded):
    app.save_as_administrator("aa")
    app.command("disable", "aa")
    app.seed(drop_aa(seeded))
    app.command("enable", "aa")
    assert "no longer ships it" in app.command("revert", "aa", code=4).stderr
    assert app.sql("SELECT instructions, origin FROM skills WHERE slug = 'aa'") == [
        ("Theirs.", "yours")
    ]


def test_revert_grants_nothing_to_an_agent_that_a_person_now_owns(app, seeded):
    app.sql("DELETE FROM agents WHERE id = 'bot'")
    app.create_agent("bot")
    app.command("revert", "aa")
    assert app.granted() == []


def test_remove_leaves_a_persons_skill_and_agent_under_our_names(app, seeded, cli):
    app.delete_skill("aa")
    app.create_skill("aa")
    app.grant("aa", "mine")
    cli("remove", "--tenant", "acme", "--yes")
    assert (app.skills(), app.grants()) == ({"aa": "Mine."}, {("aa", "mine", "person")})
    assert hidden_agents(app) == ["bot"]


def test_remove_keeps_the_time_at_which_a_person_deleted_an_agent(app, seeded, cli):
    app.sql("UPDATE agent_profiles SET deleted_at = '2020-01-01'")
    before = app.versions()["agent_profiles"]
    cli("remove", "--tenant", "acme", "--yes")
    assert app.versions()["agent_profiles"] == before
