"""Edits in conflict with the package, where the origin is the catalogue."""

import pytest

from tests.support.packages import agent, channel, skill


def ship_text(package, instructions, other="Shipped."):
    return package.ship(
        skills=[skill("aa", instructions=instructions), skill("bb", instructions=other)]
    )


def set_configuration(app, json):
    app.sql("UPDATE agents SET configuration = %s WHERE id = 'bot'", json)


def test_an_edit_returns_with_any_package_that_ships_the_text_it_replaced(app, seeded):
    app.seed(ship_text(seeded, "14 days"))
    app.edit_skill("aa", "7 days")

    warnings = app.warnings_of_run(ship_text(seeded, "30 days"))
    assert app.skills()["aa"] == "30 days"
    assert any("skill_overwritten" in line for line in warnings)

    warnings = app.warnings_of_run(ship_text(seeded, "14 days", other="Fixed."))
    assert app.skills() == {"aa": "7 days", "bb": "Fixed."}
    assert any("skill_given_back" in line for line in warnings)


def test_a_new_edit_replaces_the_stored_one(app, seeded):
    for text in ("One.", "Two.", "Three."):
        app.seed(ship_text(seeded, text))
        app.edit_skill("aa", f"Edit of {text}")
    for text, shown in [
        ("One.", "One."),
        ("Three.", "Edit of Three."),
        ("Two.", "Two."),
    ]:
        app.seed(ship_text(seeded, text))
        assert app.skills()["aa"] == shown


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


@pytest.mark.parametrize("absence", ["retired", "disabled"])
def test_an_edit_outlasts_new_text_that_was_shipped_while_the_skill_was_away(
    app, seeded, absence
):
    app.edit_skill("aa")
    app.seed(seeded.ship(agents=[agent("bot")]))
    if absence == "retired":
        app.seed(seeded.ship(skills=["bb"]))
        app.seed(ship_text(seeded, "New."))
    else:
        app.command("disable", "aa")
        app.seed(ship_text(seeded, "New."))
        app.command("enable", "aa")
    assert app.skills()["aa"] == "New."
    app.seed(ship_text(seeded, "Shipped."))
    assert app.skills()["aa"] == "Edited."


def test_displaced_edits_of_agents_and_channels_return(app, seeded):
    app.sql("UPDATE agents SET name = 'Edited'; UPDATE channels SET name = 'Edited'")
    names = "SELECT a.name, c.name FROM agents a, channels c WHERE a.id = 'bot'"
    app.seed(
        seeded.ship(
            agents=[agent("bot", name="New")], channels=[channel("room", name="New")]
        )
    )
    assert app.sql(names) == [("New", "New")]
    app.seed(seeded.ship(agents=[agent("bot")], channels=[channel("room")]))
    assert app.sql(names) == [("Edited", "Edited")]


def test_a_key_that_a_person_removed_stays_absent_until_its_value_changes(app, seeded):
    set_configuration(app, "{}")
    app.seed(seeded)
    assert app.configuration() == {}
    app.seed(seeded.ship(agents=[agent("bot", system_prompt="New.")]))
    assert app.configuration() == {"systemPrompt": "New."}
    app.seed(seeded.ship(agents=[agent("bot")]))
    assert app.configuration() == {}


def test_an_edited_key_goes_with_the_packages_key_and_returns_with_it(app, seeded):
    set_configuration(app, '{"systemPrompt": "Edited."}')
    app.seed(seeded.ship(agents=[agent("bot", endpoint="http://far")]))
    assert app.configuration() == {"endpoint": "http://far"}
    app.seed(seeded.ship(agents=[agent("bot")]))
    assert app.configuration() == {"systemPrompt": "Edited."}


def test_force_leaves_a_key_that_no_package_gave(app, seeded):
    set_configuration(app, '{"systemPrompt": "Edited.", "remoteAgentId": "own"}')
    app.seed(seeded, force=True)
    assert app.configuration() == {"systemPrompt": "Help.", "remoteAgentId": "own"}


def test_other_keys_of_the_configuration_are_never_stored(app, seeded):
    set_configuration(app, '{"systemPrompt": "Edited.", "auth": "s3cret"}')
    app.seed(seeded.ship(agents=[agent("bot", system_prompt="New.")]))
    assert app.configuration() == {"systemPrompt": "New.", "auth": "s3cret"}
    assert [
        table for table, rows in app.versions().items() if "s3cret" in repr(rows)
    ] == ["agents"]


def test_an_edited_endpoint_stays_until_it_is_displaced_and_never_returns(app, seeded):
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


def test_an_edit_that_equals_an_earlier_package_is_kept_with_a_warning(
    app, seeded, cli
):
    app.seed(ship_text(seeded, "New."))
    app.edit_skill("aa", "Shipped.")
    (warning,) = app.warnings_of_run(seeded)
    assert "restored" in warning
    assert app.skills()["aa"] == "Shipped."


def test_export_warns_of_an_edit_that_equals_an_earlier_package(app, seeded, cli):
    app.seed(ship_text(seeded, "New."))
    app.edit_skill("aa", "Shipped.")
    assert "restored" in cli("export", seeded).output


def test_only_a_tool_ref_that_a_person_added_is_removed_with_a_warning(app, package):
    app.seed(package.ship(skills=[skill("aa", tools=["a/old"])]))
    app.sql("INSERT INTO skill_tools VALUES ('aa', 'a/new'), ('aa', 'by/hand')")
    (notice,) = app.seed(package.ship(skills=[skill("aa", tools=["a/new"])])).notices
    assert (notice.what, app.tools("aa")) == ("trimmed", ["a/new"])
    assert "by/hand" in notice.reason and "a/" not in notice.reason
