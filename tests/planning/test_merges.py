"""People's edits are merged with the package's changes. Saves are made as by OpenBot."""

import pytest

from tests.support.packages import agent, skill

OURS = "tenant-package"
V1 = "Refnud within 30 days. Ask for the receipt.\n\nNever refund cash.\n"
FIXED = V1.replace("Refnud", "Refund")
V2 = V1.replace("cash", "gift cards")
MERGED = FIXED.replace("cash", "gift cards")
RIVAL = V1.replace("30 days", "14 days")  # changes the sentence that has the typo


def ship(package, text, *tools, **fields):
    entry = skill("aa", instructions=text, tools=[*tools], **fields)
    return package.ship(skills=[entry, "bb"])


@pytest.fixture
def seeded(app, package):
    app.seed(ship(package, V1, "x/old").ship(agents=[agent("bot", "aa", "bb")]))
    return package


@pytest.fixture
def in_conflict(app, seeded):
    app.save_as_administrator("aa", FIXED)
    app.seed(ship(seeded, RIVAL, "x/old"))
    return seeded


def text(app):
    return app.skills()["aa"].strip() + "\n"


def told(plan):
    return [notice.what for notice in plan.notices if notice.id == "aa"]


def state(cli):
    return cli("list", "--json").json["skills"][0]["status"]


@pytest.mark.parametrize("origin", ["yours", "catalogue"])
def test_a_fixed_typo_holds_nothing_back(app, seeded, cli, origin):
    app.save_as_administrator("aa", FIXED)
    app.sql("UPDATE skills SET origin = %s WHERE slug = 'aa'", origin)
    ship(seeded, V2, "x/new").ship(agents=[agent("bot", "aa"), agent("new", "aa")])
    assert "+ Never refund gift cards." in cli("plan", seeded).stdout
    done = cli("run", seeded)
    assert (text(app), app.tools("aa"), app.origin("aa")) == (MERGED, ["x/new"], origin)
    assert app.granted("new") == ["aa"]
    assert len(done.logged("skill_merged")) == 1 and not done.logged("skill_conflict")
    assert (state(cli), app.history("aa")[-1][1]) == ("edited", "merged")
    cli("status", "--check")
    assert app.seed(seeded).outcome == "unchanged"


def test_an_agents_prompt_is_merged_too(app, package):
    app.seed(package.ship(agents=[agent("bot", system_prompt=V1)]))
    app.sql(
        "UPDATE agents SET configuration = jsonb_build_object('systemPrompt', %s::text)",
        FIXED,
    )
    app.seed(package.ship(agents=[agent("bot", system_prompt=V2)]))
    assert app.configuration() == {"systemPrompt": MERGED}


def test_a_merge_moves_the_ancestor_on(app, seeded):
    app.save_as_administrator("aa", FIXED)
    app.seed(ship(seeded, V2))
    app.seed(ship(seeded, V2.replace("gift cards", "vouchers")))
    assert text(app) == MERGED.replace("gift cards", "vouchers")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("is_dropped", [False, True])
def test_a_save_that_changed_nothing_never_counts(app, seeded, newline, is_dropped):
    app.save_as_administrator("aa", V1.replace("\n", newline))
    if is_dropped:
        app.seed(seeded.ship(skills=["bb"], agents=[]))
        assert list(app.skills()) == ["bb"]
    else:
        assert told(app.seed(ship(seeded, V2))) == []
        assert (app.skills()["aa"], app.origin("aa")) == (V2, "catalogue")
    assert "edited" not in [reason for _, reason, _ in app.history("aa")]


def test_text_that_a_save_only_trimmed_needs_no_repair(app, seeded, cli):
    app.save_as_administrator("aa", None)
    app.sql("UPDATE skills SET title = 'Theirs' WHERE slug = 'aa'")
    cli("status", "--check")
    assert app.seed(seeded).outcome == "unchanged"
    app.seed(ship(seeded, V1 + "\n", "x/old"))
    assert app.skills()["aa"] == V1 + "\n"


def test_an_administrators_tool_refs_are_merged(app, seeded):
    app.seed(ship(seeded, V1, "x/old", "x/unwanted", "x/stays"))
    app.save_as_administrator("aa", None)
    app.sql("UPDATE skill_tools SET ref = 'by/hand' WHERE ref = 'x/unwanted'")
    plan = app.seed(ship(seeded, V1, "x/new", "x/unwanted", "x/stays"), force=True)
    assert app.tools("aa") == ["by/hand", "x/new", "x/stays"]
    assert (told(plan), app.origin("aa")) == (["edited", "merged"], "yours")

    app.seed(ship(seeded, V1, "by/hand", "x/new", "x/stays"))
    assert app.origin("aa") == "catalogue"


def test_tool_refs_are_replaced_again_once_the_origin_is_the_catalogue(app, seeded):
    app.save_as_administrator("aa", FIXED)
    app.sql("DELETE FROM skill_tools")
    app.seed(seeded)
    app.sql("UPDATE skills SET origin = 'catalogue'")
    app.seed(seeded)
    assert (text(app), app.tools("aa")) == (FIXED, ["x/old"])


def test_a_conflict_keeps_the_edit_and_lets_everything_else_through(app, seeded, cli):
    app.save_as_administrator("aa", FIXED)
    ship(seeded, RIVAL.replace("cash", "coins"), "x/new", title="New")
    for options in ([], ["--force"]):
        assert cli("run", seeded, *options).logged("skill_conflict")
        assert (text(app), app.tools("aa")) == (
            FIXED.replace("cash", "coins"),
            ["x/new"],
        )
    assert app.one("SELECT title FROM skills WHERE slug = 'aa'") == "New"


def test_reverting_to_the_present_version_accepts_a_conflict(app, in_conflict, cli):
    cli("revert", "aa", "--version", "2")
    assert not app.seed(ship(in_conflict, RIVAL.replace("cash", "coins"))).conflicts
    assert text(app) == FIXED.replace("cash", "coins")


def test_erasing_leaves_no_quotation_of_a_conflict(app, in_conflict, cli):
    app.save_as_administrator("aa", RIVAL)
    cli("history", "aa", "--erase", "--yes")
    assert "Refund within" not in repr(app.versions())


def test_erasing_keeps_an_edit_that_merges(app, seeded, cli):
    app.save_as_administrator("aa", FIXED)
    cli("history", "aa", "--erase", "--yes")
    app.seed(ship(seeded, V2))
    assert text(app) == MERGED


def test_a_rollback_is_merged_too(app, seeded):
    app.seed(ship(seeded, V2))
    app.save_as_administrator("aa", MERGED)
    app.seed(ship(seeded, V1))
    assert text(app) == FIXED


@pytest.mark.parametrize("dumped", ["before the save", "after the save"])
def test_a_restored_dump_does_not_undo_a_merge(app, seeded, dumped):
    app.dump()
    app.save_as_administrator("aa", FIXED)
    if dumped == "after the save":
        app.dump()
    app.seed(ship(seeded, V2))
    app.restore()
    app.seed(seeded)
    assert (text(app), app.origin("aa")) == (MERGED, "yours")


def test_a_dump_of_one_merge_does_not_undo_the_next(app, seeded):
    app.save_as_administrator("aa", FIXED)
    app.seed(ship(seeded, V2))
    app.dump()
    app.seed(ship(seeded, V2.replace("receipt", "invoice")))
    app.restore()
    app.seed(seeded)
    assert text(app) == MERGED.replace("receipt", "invoice")


@pytest.mark.parametrize("is_restored", [False, True])
def test_deleting_a_row_discards_its_edit_but_no_revocation(app, seeded, is_restored):
    app.save_as_administrator("aa", "Bad text.")
    app.revoke("aa")
    app.seed(seeded)
    app.delete_skill("aa")
    if is_restored:
        app.overwrite_checksum()
    app.seed(seeded)
    expected = ("Bad text.", "yours") if is_restored else (V1, "catalogue")
    assert (app.skills()["aa"], app.origin("aa")) == expected
    assert app.granted() == ["bb"]


def test_revert_leaves_a_revoked_grant_revoked(app, seeded):
    app.revoke("aa")
    app.save_as_administrator("aa")
    app.command("revert", "aa")
    app.seed(seeded)
    assert (text(app), app.origin("aa"), app.granted()) == (V1, "catalogue", ["bb"])


def test_an_administrators_skill_stays_when_it_is_dropped_and_merges_on_its_return(
    app, seeded
):
    app.save_as_administrator("aa", FIXED)
    assert told(app.seed(seeded.ship(skills=["bb"], agents=[]))) == ["kept"]
    app.seed(ship(seeded, V2))
    assert text(app) == MERGED


def test_an_edit_back_to_an_earlier_text_ends_once_it_is_exported(app, seeded, cli):
    app.seed(ship(seeded, RIVAL))
    app.save_as_administrator("aa", V1)
    cli("export", seeded, "--prefer-database")
    app.seed(seeded)
    assert (text(app), app.origin("aa")) == (V1, "catalogue")


def test_a_save_after_another_programs_write_is_an_administrators(app, seeded):
    app.save_as_administrator("aa", FIXED)
    app.overwrite_checksum()
    assert app.seed(ship(seeded, RIVAL)).conflicts
    assert text(app) == FIXED


def test_the_history_names_no_package_for_a_command(app, seeded):
    app.command("disable", "aa")
    query = "SELECT checksum FROM seeder_history WHERE reason = 'disabled'"
    assert app.one(query) is None


def test_a_skill_that_returns_to_the_catalogue_gets_the_packages_very_text(app, seeded):
    app.save_as_administrator("aa", None)
    assert app.seed(seeded).counts == {"skill_reclaim": 1}
    assert app.skills()["aa"] == V1


def test_erasing_after_a_restore_does_not_make_the_restored_text_an_edit(
    app, seeded, cli
):
    app.dump()
    app.save_as_administrator("aa", FIXED)
    app.seed(ship(seeded, V2))
    app.restore()
    assert "1 remembered edit" in cli("history", "aa", "--erase", code=2).stderr
    cli("history", "aa", "--erase", "--yes")
    app.seed(seeded)
    assert text(app) == V2


def test_erasing_after_a_save_that_ends_a_conflict_keeps_the_packages_change(
    app, in_conflict, cli
):
    app.save_as_administrator("aa", V1.replace("cash", "coins"))
    cli("history", "aa", "--erase", "--yes")
    app.seed(in_conflict)
    assert text(app) == RIVAL.replace("cash", "coins")
