"""Another program has seeded the tenant, or the database has been restored or moved."""

import pytest

from tests.support.packages import agent, channel, skill

OURS = "tenant-package"


def ship_new_text(package):
    return package.ship(skills=[skill("aa", instructions="New."), "bb"])


def test_the_next_run_warns_once(app, seeded):
    app.overwrite_checksum()
    assert len(app.warnings_of_run(seeded)) == 1
    assert app.warnings_of_run(seeded) == []


def test_only_the_checksum_counts_as_evidence(app, seeded):
    app.seed(ship_new_text(seeded))
    app.sql("UPDATE deployment_packages SET loaded_at = now()")
    app.edit_skill("aa", "Shipped.")
    app.remove_member("bot")
    app.seed(seeded)
    assert (app.skills()["aa"], app.members()) == ("Shipped.", [])


def test_text_that_any_package_gave_is_reset_and_other_text_is_an_edit(app, seeded):
    for text in ("Second.", "Third."):
        app.seed(seeded.ship(skills=[skill("aa", instructions=text), "bb"]))
    app.edit_skill("aa", "Shipped.")
    app.edit_skill("bb")
    app.overwrite_checksum()
    app.seed(seeded)
    assert app.skills() == {"aa": "Third.", "bb": "Edited."}


def test_text_that_was_adopted_is_reset(app, package):
    app.create_skill("aa", owner=None, origin="catalogue", text="Before the seeder.")
    app.dump()
    app.seed(package.ship(skills=["aa"]))
    app.restore()
    app.seed(package)
    assert app.skills() == {"aa": "Shipped."}


def test_known_edits_and_removals_are_applied_again(app, seeded):
    app.dump()
    app.edit_skill("aa")
    app.revoke("bb")
    app.remove_member("bot")
    app.add_member("mine")
    app.set_groups("finance")
    app.seed(seeded.ship(skills=["aa", skill("bb", title="New")]))
    expected = app.content()
    app.restore()
    assert app.warnings_of_run(seeded)
    assert (app.groups(), app.members()) == (["finance"], ["mine"])
    assert app.content() == expected


def test_a_version_that_revert_put_back_is_a_known_edit(app, seeded):
    app.seed(ship_new_text(seeded))
    app.command("revert", "aa", "--version", "1")
    app.overwrite_checksum()
    app.seed(seeded)
    assert app.skills()["aa"] == "Shipped."


def test_missing_members_and_groups_return_but_missing_grants_do_not(app, seeded):
    app.revoke("aa")
    app.remove_member("bot")
    app.set_groups()
    app.overwrite_checksum()
    warnings = app.warnings_of_run(seeded)
    assert (app.granted(), app.members(), app.groups()) == (["bb"], ["bot"], ["all"])
    assert any("aa" in line and "revert --grants" in line for line in warnings)


def test_an_extra_member_or_group_goes_only_if_a_package_once_gave_it(app, seeded):
    app.seed(seeded.ship(channels=[channel("room", allowed_groups=["staff"])]))
    app.add_member("bot")
    app.add_member("mine")
    app.set_groups("staff", "all", "added")
    app.overwrite_checksum()
    app.seed(seeded)
    assert (app.members(), app.groups()) == (["mine"], ["staff", "added"])


@pytest.mark.parametrize("command", ["disable", "enable", "revert"])
def test_a_command_does_not_hide_the_evidence_from_the_next_run(app, seeded, command):
    app.dump()
    app.seed(ship_new_text(seeded))
    if command == "enable":
        app.command("disable", "bb")
    app.restore()
    checksum = app.one("SELECT checksum FROM deployment_packages")
    app.command(command, "bb")
    assert app.one("SELECT checksum FROM deployment_packages") == checksum
    app.seed(seeded)
    assert app.skills()["aa"] == "New."


def test_a_dump_taken_since_the_last_seed_counts_as_a_persons_work(app, seeded):
    app.dump()
    app.edit_skill("aa")
    app.revoke("aa")
    app.remove_member("bot")
    app.set_groups("finance")
    app.seed(seeded)
    app.restore()
    app.seed(seeded)
    assert app.skills()["aa"] == "Shipped."
    assert (app.members(), app.groups()) == (["bot"], ["all"])
    assert app.granted() == ["bb"], "the grant has the package's mark"


def test_a_saved_grant_does_not_follow_an_agent_id_to_a_new_row(app, seeded):
    app.grant("aa", "mine")
    app.command("disable", "aa")
    app.sql("DELETE FROM agents WHERE id = 'mine'")
    app.create_agent("mine")
    app.command("enable", "aa")
    assert app.grants() == {("aa", "bot", OURS), ("bb", "bot", OURS)}


def test_nothing_depends_on_sequences_which_logical_replication_does_not_copy(
    app, seeded, cli
):
    for number in range(3):
        app.seed(seeded.ship(skills=[skill("aa", title=f"Title {number}"), "bb"]))
    app.command("disable", "aa")
    app.command("enable", "aa")
    app.sql("SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'")

    for number in range(3):
        app.edit_skill("aa", f"Edit {number}")
        app.command("disable", "aa")
        app.command("enable", "aa")
        assert app.skills()["aa"] == f"Edit {number}"
    app.seed(seeded.ship(agents=[agent("bot", "aa")]), revision="latest")
    assert (app.skills()["aa"], app.granted()) == ("Edit 2", ["aa"])

    history = cli("history", "aa", "--json").json["versions"]
    versions = [entry["version"] for entry in history]
    assert versions == sorted(versions)
    assert "Edit 2" in cli("show", "aa").stdout
    assert cli("status", "--json").json["runs"][0]["revision"] == "latest"


def test_a_persons_saved_grant_replaces_the_package_grant_of_a_restored_row(
    app, seeded
):
    app.dump()
    app.seed(seeded.ship(agents=[agent("bot")]))
    app.grant("aa", "bot")
    app.seed(seeded.ship(skills=["bb"]))
    app.restore()
    app.seed(seeded.ship(skills=["aa", "bb"]))
    assert app.grants() == {("aa", "bot", "person")}
