"""How edits end, and the values that are not merged as prose."""

import pytest

from tests.support.packages import agent, skill


def ship_text(package, instructions):
    return package.ship(skills=[skill("aa", instructions=instructions), "bb"])


def set_configuration(app, json):
    app.sql("UPDATE agents SET configuration = %s WHERE id = 'bot'", json)


def test_an_edit_that_a_person_undid_does_not_return(app, seeded):
    app.edit_skill("aa")
    app.seed(seeded)
    app.edit_skill("aa", "Shipped.")
    app.seed(ship_text(seeded, "New."))
    app.seed(ship_text(seeded, "Shipped."))
    assert app.skills()["aa"] == "Shipped."


def test_an_edit_that_the_package_adopts_is_forgotten(app, seeded):
    app.edit_skill("aa")
    assert app.seed(ship_text(seeded, "Edited.")).notices == ()
    app.seed(ship_text(seeded, "Shipped."))
    assert app.skills()["aa"] == "Shipped."


@pytest.mark.parametrize("way", ["force", "revert", "revert to a version"])
def test_a_discarded_edit_does_not_return_with_its_package(app, seeded, way):
    app.edit_skill("aa")
    app.seed(ship_text(seeded, "New."))
    if way == "force":
        app.seed(seeded, force=True)
    elif way == "revert":
        app.command("revert", "aa")
    else:
        app.command("revert", "aa", "--version", "1")
    app.seed(ship_text(seeded, "Shipped."))
    assert app.skills()["aa"] == "Shipped."


def test_a_value_that_is_no_prose_is_overwritten_if_both_sides_change_it(app, seeded):
    def seed(avatar_seed, **fields):
        plan = app.seed(
            seeded.ship(agents=[agent("bot", avatar_seed=avatar_seed, **fields)])
        )
        in_row = app.one(
            "SELECT avatar_seed FROM agent_profiles WHERE agent_id = 'bot'"
        )
        return in_row, [each.what for each in plan.notices if each.id == "bot"]

    seed("one")
    app.sql("UPDATE agent_profiles SET avatar_seed = 'own'")
    assert seed("one", name="New") == ("own", ["edited"])
    assert seed("two") == ("two", ["overwritten"])
    assert seed("one") == ("one", [])


def test_a_key_that_a_person_removed_stays_absent_until_its_value_changes(app, seeded):
    set_configuration(app, "{}")
    app.seed(seeded)
    assert app.configuration() == {}
    app.seed(seeded.ship(agents=[agent("bot", system_prompt="New.")]))
    assert app.configuration() == {"systemPrompt": "New."}


def test_an_edited_key_goes_with_the_packages_key(app, seeded):
    set_configuration(app, '{"systemPrompt": "Edited."}')
    app.seed(seeded.ship(agents=[agent("bot", endpoint="http://far")]))
    assert app.configuration() == {"endpoint": "http://far"}
    app.seed(seeded.ship(agents=[agent("bot")]))
    assert app.configuration() == {"systemPrompt": "Help."}


def test_force_leaves_a_key_that_no_package_gave(app, seeded):
    set_configuration(app, '{"systemPrompt": "Edited.", "remoteAgentId": "own"}')
    app.seed(seeded, force=True)
    assert app.configuration() == {"systemPrompt": "Help.", "remoteAgentId": "own"}


def test_other_keys_of_the_configuration_are_never_stored(app, seeded):
    set_configuration(app, '{"systemPrompt": "Help.", "auth": "s3cret"}')
    app.seed(seeded.ship(agents=[agent("bot", system_prompt="New.")]))
    assert app.configuration() == {"systemPrompt": "New.", "auth": "s3cret"}
    assert [
        table for table, rows in app.versions().items() if "s3cret" in repr(rows)
    ] == ["agents"]


def test_an_edited_endpoint_stays_until_the_package_changes_it_and_never_returns(
    app, seeded
):
    app.seed(seeded.ship(agents=[agent("bot", endpoint="http://one")]))
    set_configuration(app, '{"endpoint": "http://own"}')
    app.seed(seeded.ship(agents=[agent("bot", endpoint="http://one", name="New")]))
    assert app.configuration() == {"endpoint": "http://own"}
    for endpoint in ("http://two", "http://one"):
        app.seed(seeded.ship(agents=[agent("bot", endpoint=endpoint)]))
        assert app.configuration() == {"endpoint": endpoint}


def test_an_edited_type_does_not_return_without_the_endpoint_that_it_needs(app, seeded):
    app.sql("UPDATE agents SET type = 'remote_mastra' WHERE id = 'bot'")
    set_configuration(app, '{"systemPrompt": "Help.", "endpoint": "http://own"}')
    app.seed(seeded.ship(agents=[agent("bot", endpoint="http://far")]))
    app.seed(seeded.ship(agents=[agent("bot")]))
    assert app.one("SELECT type::text FROM agents WHERE id = 'bot'") == "built_in"
    assert app.configuration() == {"systemPrompt": "Help."}


def test_only_a_tool_ref_that_a_person_added_is_removed_with_a_warning(app, package):
    app.seed(package.ship(skills=[skill("aa", tools=["a/old"])]))
    app.sql("INSERT INTO skill_tools VALUES ('aa', 'a/new'), ('aa', 'by/hand')")
    (notice,) = app.seed(package.ship(skills=[skill("aa", tools=["a/new"])])).notices
    assert (notice.what, app.tools("aa")) == ("trimmed", ["a/new"])
    assert "by/hand" in notice.reason and "a/" not in notice.reason
