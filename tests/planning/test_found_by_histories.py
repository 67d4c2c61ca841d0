"""Faults that the random histories of tests/promises have found."""

from tests.support.packages import agent, skill


def test_an_administrators_skill_goes_back_to_an_earlier_edit(app, seeded, cli):
    for text in ("First.", "Second."):
        app.save_as_administrator("aa", text)
        app.seed(seeded)
    cli("revert", "aa", "--version", "2")
    assert app.skills()["aa"] == "First."
    assert not app.seed(seeded).conflicts
    assert [reason for _, reason, _ in app.history("aa")][-1] == "reverted"


def test_an_agent_stays_dropped_once_its_missing_file_was_accepted(app, seeded, cli):
    app.dump()
    (seeded.path / "agents.yaml").unlink()
    app.seed(seeded.ship(channels=[]), allow_missing=True)
    app.restore()
    cli("status", "--check", code=6)
    assert app.seed(seeded).outcome == "repaired"
    assert app.granted() == []


def test_a_restored_row_does_not_edit_the_next_skill_under_its_slug(app, seeded):
    app.dump()
    renamed = skill("cc", former_slugs=["aa"])
    app.seed(seeded.ship(skills=[renamed, "bb"], agents=[agent("bot", "bb")]))
    app.seed(seeded.ship(skills=[skill("aa", instructions="Another."), "bb", "cc"]))
    app.restore()
    app.seed(seeded)
    assert app.skills() == {"aa": "Another.", "bb": "Shipped.", "cc": "Shipped."}


def test_an_edit_that_outlasts_an_erasure_is_no_new_edit_after_a_restore(
    app, seeded, cli
):
    app.seed(seeded.ship(skills=[skill("aa", instructions="One.\n\nTwo."), "bb"]))
    app.edit_skill("aa", "Mine.\n\nTwo.")
    cli("history", "aa", "--erase", "--yes")
    app.dump()
    app.seed(seeded.ship(skills=[skill("aa", instructions="One.\n\nFixed."), "bb"]))
    app.restore()
    app.seed(seeded)
    assert app.skills()["aa"] == "Mine.\n\nFixed."


def test_a_disabled_skill_is_still_reported_after_a_restore(app, seeded, cli):
    app.dump()
    cli("disable", "aa")
    app.restore()
    app.seed(seeded)
    assert [notice.what for notice in app.seed(seeded).notices] == ["disabled"]


def test_a_missing_file_is_still_reported_after_its_skill_returns(app, package):
    app.seed(package.ship(skills=["aa"]))
    app.delete_skill("aa")
    app.create_skill("aa")
    app.seed(package)
    app.delete_skill("aa")
    app.seed(package.write("skills.yaml", ""))
    assert [notice.what for notice in app.seed(package).notices] == ["kept"]


def test_a_grant_that_a_run_replaces_is_read_back_as_planned(app, seeded):
    app.sql(
        "CREATE FUNCTION allow() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RETURN NEW; END$$;"
        "CREATE TRIGGER allow BEFORE INSERT ON plugin_grants FOR EACH ROW EXECUTE FUNCTION allow()"
    )
    app.dump()
    app.revoke("aa")
    app.grant("aa", "bot")
    app.seed(seeded.ship(skills=["bb"], agents=[agent("bot", "bb")]))
    app.restore()
    app.seed(seeded.ship(skills=["aa", "bb"], agents=[agent("bot", "aa", "bb")]))
    assert ("aa", "bot", "person") in app.grants()


def test_a_disabled_skill_that_is_renamed_removes_the_row_under_its_new_slug(
    app, seeded, cli
):
    cli("disable", "aa")
    app.create_skill("cc", owner=None, origin="catalogue")
    renamed = skill("cc", former_slugs=["aa"])
    app.seed(seeded.ship(skills=["bb", renamed], agents=[agent("bot", "bb")]))
    assert app.skills().keys() == {"bb"}


def test_a_run_says_so_if_it_replaces_the_restored_edit_of_a_deleted_row(app, seeded):
    app.edit_skill("aa")
    app.seed(seeded)
    app.dump()
    app.delete_skill("aa")
    app.create_skill("aa")
    app.seed(seeded)
    app.restore()
    assert [notice.what for notice in app.seed(seeded).notices] == ["overwritten"]
    assert "Edited." in [text for *_, text in app.history("aa")]


def test_a_restored_text_that_outlasts_an_erasure_is_reset_again(app, seeded, cli):
    app.dump()
    app.seed(seeded.ship(skills=[skill("aa", instructions="New."), "bb"]))
    app.restore()
    cli("history", "aa", "--erase", "--yes")
    app.seed(seeded)
    app.restore()
    app.seed(seeded)
    assert app.skills()["aa"] == "New."
