"""In a conflict the person's passage stays, and the rest of the package's text arrives."""

import pytest

from seeder.planning.items import Key
from tests.support.packages import agent, channel, skill

V1 = (
    "Check the order first.\n\n"
    "Refund within 30 days.\n\n"
    "Ask for the receipt.\n\n"
    "Never refund in cash."
)
EDITED = V1.replace("30", "45")
RIVAL = V1.replace("30", "14")
BAD = "\n\nPay twice if they complain."


def ship(package, text):
    return package.ship(skills=[skill("aa", instructions=text), "bb"])


def with_coins(text):
    return text.replace("cash", "coins")


def with_invoice(text):
    return text.replace("receipt", "invoice")


@pytest.fixture
def seeded(app, package):
    app.seed(ship(package, V1).ship(agents=[agent("bot", "aa", "bb")]))
    return package


def text(app):
    return app.skills()["aa"]


def conflict(app, package):
    """Return the merge of the instructions, or None if a plan finds no conflict."""
    return app.plan(package).passages.get(Key("skill", "aa"), {}).get("instructions")


def test_both_edits_stay_and_one_is_a_conflict(app, seeded, save, cli):
    save("aa", with_invoice(EDITED))
    ship(seeded, with_coins(RIVAL))
    for outcome in ("seeded", "unchanged", "unchanged"):
        done = cli("run", seeded, "--json")
        assert text(app) == with_coins(with_invoice(EDITED))
        (warning,) = done.logged("skill_conflict")
        assert (warning["level"], warning["slug"]) == ("warning", "aa")
        assert warning["reason"] == (
            "a person and the package have both changed its instructions; "
            "`seeder resolve aa --tenant acme` ends the conflict"
        )
        assert (done.json["outcome"], done.json["skipped"]) == (outcome, [])
        assert done.json["conflicts"] == [
            {"kind": "skill", "id": "aa", "reason": warning["reason"]}
        ]
        assert done.logged("run_finished")[0]["counts"]["conflicts"] == 1

    assert cli("run", seeded).stdout == "acme: unchanged (1 in conflict)\n"
    assert cli("list", "--json").json["skills"][0]["status"] == "conflict"
    assert cli("status", "--check", "--json", code=6).json["conflict"] == ["aa"]
    merged = conflict(app, seeded)
    assert merged.conflicts == (
        ("Refund within 30 days.", "Refund within 45 days.", "Refund within 14 days."),
    )
    assert merged.text_with_package == with_coins(with_invoice(RIVAL))


def test_later_packages_go_on_arriving_beside_a_conflict(app, seeded, save):
    save("aa", EDITED)
    app.seed(ship(seeded, RIVAL))
    plan = app.seed(ship(seeded, with_coins(RIVAL)))
    assert [notice.what for notice in plan.notices] == ["conflict", "merged"]
    assert text(app) == with_coins(EDITED)


@pytest.mark.parametrize("shipped", [V1, EDITED])
def test_the_package_ends_a_conflict_with_either_other_passage(
    app, seeded, save, shipped
):
    save("aa", EDITED)
    app.seed(ship(seeded, RIVAL))
    assert not app.seed(ship(seeded, with_coins(shipped))).conflicts
    assert text(app) == with_coins(EDITED)


@pytest.mark.parametrize("saved", [V1, RIVAL])
def test_a_person_ends_a_conflict_with_either_other_passage(app, seeded, save, saved):
    save("aa", EDITED)
    app.seed(ship(seeded, RIVAL))
    save("aa", with_invoice(saved))
    assert not app.seed(seeded).conflicts
    assert text(app) == with_invoice(RIVAL)


def test_a_save_of_another_sentence_does_not_end_a_conflict(app, seeded, save):
    save("aa", EDITED)
    app.seed(ship(seeded, RIVAL))
    save("aa", with_invoice(EDITED))
    assert app.seed(seeded).conflicts
    assert conflict(app, seeded).text_with_package == with_invoice(RIVAL)


def test_agents_and_channels_keep_a_persons_passage_too(app, package, cli):
    def ship_both(text):
        return package.ship(
            agents=[agent("bot", system_prompt=text)],
            channels=[channel("room", description=text)],
        )

    app.seed(ship_both(V1))
    app.sql("UPDATE channels SET description = %s", EDITED)
    app.sql(
        "UPDATE agents SET configuration = jsonb_build_object('systemPrompt', %s::text)",
        EDITED,
    )
    ship_both(with_coins(RIVAL))
    for _ in ("seeded", "unchanged"):
        done = cli("run", package)
        assert "resolve --agent bot" in done.logged("agent_conflict")[0]["reason"]
        assert "resolve --channel room" in done.logged("channel_conflict")[0]["reason"]
    assert app.configuration() == {"systemPrompt": with_coins(EDITED)}
    assert app.one("SELECT description FROM channels") == with_coins(EDITED)
    assert len(cli("status", "--check", "--json", code=6).json["problems"]) == 2


@pytest.mark.parametrize("absence", ["retired", "disabled"])
def test_a_skill_that_was_away_returns_with_its_conflict(app, seeded, absence):
    app.edit_skill("aa", EDITED)
    if absence == "retired":
        app.seed(seeded.ship(skills=["bb"], agents=[]))
    else:
        app.command("disable", "aa")
        assert not app.seed(ship(seeded, RIVAL)).conflicts
        app.command("enable", "aa")
    assert app.seed(ship(seeded, with_coins(RIVAL))).conflicts
    assert text(app) == with_coins(EDITED)


# Rollbacks


def test_a_sentence_that_was_rolled_back_stays_out(app, seeded, save):
    app.seed(ship(seeded, V1 + BAD))
    save("aa", EDITED + BAD)
    app.seed(ship(seeded, V1))
    assert text(app) == EDITED
    assert app.seed(ship(seeded, RIVAL)).conflicts
    assert text(app) == EDITED


def test_no_edit_is_left_once_the_team_deploys_the_same_undoing(app, seeded, save):
    app.seed(ship(seeded, RIVAL))
    save("aa", V1)
    assert [each.what for each in app.seed(ship(seeded, V1)).notices] == ["rolled_back"]
    assert app.origin("aa") == "catalogue"
    assert not app.seed(ship(seeded, EDITED)).conflicts
    assert text(app) == EDITED
    app.seed(seeded.ship(skills=["bb"], agents=[]))
    assert "aa" not in app.skills()


def test_an_edit_that_only_undid_a_release_ends_with_its_rollback(app, package):
    def release(text, ref):
        app.seed(package.ship(skills=[skill("aa", instructions=text, tools=[ref])]))

    release(V1, "x/old")
    release(RIVAL, "x/new")
    app.save_as_administrator("aa", V1)
    app.sql("UPDATE skill_tools SET ref = 'x/old'")
    release(V1, "x/old")
    release(RIVAL, "x/new")
    assert (text(app), app.tools("aa")) == (RIVAL, ["x/new"])


def test_an_edit_outlasts_an_old_pod(app, seeded, save):
    app.seed(ship(seeded, RIVAL))
    save("aa", EDITED)
    assert app.seed(ship(seeded, V1)).conflicts
    assert not app.seed(ship(seeded, RIVAL)).conflicts
    assert text(app) == EDITED


# Edits that undo the last deployment


@pytest.mark.parametrize("deployed", [V1 + "\n\nTell them when to expect it.", RIVAL])
def test_a_form_that_was_opened_before_a_deployment_is_a_conflict(
    app, seeded, save, cli, deployed
):
    app.seed(ship(seeded, deployed))
    save("aa", with_invoice(V1))
    assert "undoes a deployment" in cli("status", "--check", code=6).stdout
    assert app.seed(seeded).conflicts
    assert text(app) == with_invoice(V1)
    assert conflict(app, seeded).text_with_package == with_invoice(deployed)

    files = (seeded.path / "skills.yaml").read_text()
    cli("export", seeded, code=6)
    assert (seeded.path / "skills.yaml").read_text() == files


def test_rewording_an_undone_sentence_does_not_end_the_conflict(app, seeded, save):
    app.seed(ship(seeded, RIVAL))
    save("aa", V1)
    app.seed(seeded)
    save("aa", EDITED)
    assert app.seed(seeded).conflicts
    assert conflict(app, seeded).text_with_package == RIVAL


def test_later_changes_arrive_beside_an_undone_deployment(app, seeded, save):
    app.seed(ship(seeded, RIVAL))
    save("aa", V1)
    assert app.seed(ship(seeded, with_coins(RIVAL))).conflicts
    assert text(app) == with_coins(V1)
    assert conflict(app, seeded).text_with_package == with_coins(RIVAL)


def test_a_second_undone_deployment_does_not_hide_the_first(app, seeded, save):
    app.seed(ship(seeded, RIVAL))
    save("aa", V1)
    app.seed(ship(seeded, with_coins(RIVAL)))
    save("aa", with_invoice(V1))
    assert conflict(app, seeded).text_with_package == with_invoice(with_coins(RIVAL))


def test_an_undone_deployment_and_a_changed_sentence_are_resolved_together(
    app, seeded, save
):
    save("aa", EDITED)
    app.seed(ship(seeded, RIVAL))
    app.seed(ship(seeded, with_coins(RIVAL)))
    save("aa", with_invoice(EDITED))
    assert conflict(app, seeded).text_with_package == with_invoice(with_coins(RIVAL))


def test_the_conflict_ends_when_a_person_redoes_the_deployment(app, seeded, save):
    app.seed(ship(seeded, RIVAL))
    save("aa", with_invoice(V1))
    app.seed(seeded)
    save("aa", with_invoice(RIVAL))
    assert not app.seed(seeded).conflicts
    # The deployment is forgotten, so it cannot come up again.
    app.seed(ship(seeded, with_coins(RIVAL)))
    save("aa", with_invoice(with_coins(V1)))
    assert not app.seed(seeded).conflicts


def test_an_undoing_that_was_accepted_is_no_conflict_at_the_next_save(
    app, seeded, save
):
    app.seed(ship(seeded, RIVAL))
    app.command("revert", "aa", "--version", "1")
    save("aa", with_invoice(V1))
    assert not app.seed(seeded).conflicts


@pytest.mark.parametrize("exported", [V1 + BAD, EDITED])
@pytest.mark.parametrize("deployed_too", [str, with_coins])
def test_a_person_may_take_back_an_edit_that_was_exported(
    app, seeded, save, exported, deployed_too
):
    save("aa", exported)
    app.seed(ship(seeded, deployed_too(exported)))
    save("aa", deployed_too(V1))
    assert [notice.what for notice in app.seed(seeded).notices] == ["edited"]


def test_an_old_form_undoes_what_was_deployed_beside_an_exported_edit(
    app, seeded, save
):
    deployed = "Greet them.\n\n" + V1 + BAD
    save("aa", V1 + BAD)
    app.seed(ship(seeded, deployed))
    save("aa", EDITED + BAD)
    assert conflict(app, seeded).text_with_package == deployed.replace("30", "45")


def test_a_new_wording_of_a_deployed_sentence_is_an_ordinary_edit(app, seeded, save):
    app.seed(ship(seeded, RIVAL))
    save("aa", EDITED)
    assert [notice.what for notice in app.seed(seeded).notices] == ["edited"]


@pytest.mark.parametrize("restored", ["only the skills", "a save that no run saw"])
def test_a_restored_row_that_lacks_a_fix_is_a_conflict(
    app, seeded, save, cli, restored
):
    save("aa", EDITED)
    app.dump()
    if restored == "a save that no run saw":
        save("aa", with_invoice(EDITED))
    app.seed(ship(seeded, with_coins(V1)))
    checksum = app.one("SELECT checksum FROM deployment_packages")
    app.restore()
    if restored == "only the skills":
        app.sql("UPDATE deployment_packages SET checksum = %s", checksum)
    assert app.seed(seeded).conflicts
    cli("status", "--check", code=6)
    assert conflict(app, seeded).text_with_package == with_coins(EDITED)


def test_a_restored_row_that_a_run_has_seen_gets_the_fix_again(app, seeded, save):
    save("aa", EDITED)
    app.dump()
    app.seed(ship(seeded, with_coins(V1)))
    app.restore()
    assert not app.seed(seeded).conflicts
    assert text(app) == with_coins(EDITED)


# Unknown ancestors


@pytest.fixture
def taken_over(app, seeded):
    """An administrator had saved the skill before the seeder's first run."""
    app.save_as_administrator("aa", EDITED)
    app.sql("INSERT INTO skill_tools (skill_id, ref) VALUES ('aa', 'by/hand')")
    drop_seeders_tables(app)
    app.overwrite_checksum()
    app.seed(seeded)
    return seeded


def test_a_later_change_arrives_after_a_takeover(app, taken_over, cli):
    (notice,) = app.seed(ship(taken_over, with_coins(V1))).conflicts
    assert "instructions and tools was made on an unknown version" in notice.reason
    assert text(app) == with_coins(EDITED)
    merged = conflict(app, taken_over)
    assert merged.conflicts == (
        (None, "Refund within 45 days.", "Refund within 30 days."),
    )
    assert merged.text_with_package == with_coins(V1)

    cli("export", taken_over, "--prefer-database")
    assert not app.seed(taken_over).conflicts
    assert (text(app), app.tools("aa")) == (with_coins(EDITED), ["by/hand"])


def test_a_save_does_not_make_an_unknown_ancestor_known(app, taken_over):
    app.save_as_administrator("aa", with_invoice(EDITED))
    app.seed(taken_over)
    assert conflict(app, taken_over).text_with_package == V1


@pytest.mark.parametrize("cause", ["both changed it", "an undoing"])
def test_a_conflict_outlasts_an_erased_history(app, seeded, save, cli, cause):
    app.seed(ship(seeded, V1 + BAD))
    if cause == "an undoing":
        app.seed(ship(seeded, RIVAL))
    save("aa", EDITED if cause == "both changed it" else V1)
    app.seed(ship(seeded, RIVAL))
    kept = text(app)
    cli("history", "aa", "--erase", "--yes")
    assert BAD.strip() not in repr(app.versions())
    assert ("30 days" in repr(app.versions())) == (cause == "an undoing")
    assert app.seed(ship(seeded, with_coins(RIVAL))).conflicts
    assert text(app) == with_coins(kept)


# The seeder's tables are gone


def drop_seeders_tables(app):
    tables = [table for table in app.tables() if table.startswith("seeder_")]
    app.sql(f"DROP TABLE {', '.join(tables)}")


@pytest.mark.parametrize("revoked", ["aa", "bb"])
def test_edits_and_revocations_outlast_the_seeders_tables(
    app, seeded, save, cli, revoked
):
    app.seed(seeded.ship(channels=[channel("room", "bot")]))
    save("aa", EDITED)
    app.revoke(revoked)
    app.remove_member("bot")
    app.sql("UPDATE agents SET name = 'Ours'")
    before = app.content()
    drop_seeders_tables(app)

    (warning,) = cli("run", seeded).logged("tenant_out_of_sync")
    assert "records of it are gone" in warning["reason"]
    assert f"--only=bot/{revoked}" in warning["reason"]
    assert app.content() == before
    assert app.warnings_of_run(seeded) == []
    versions = [entry for entry in app.history("aa") if entry[1] != "revoked"]
    assert versions == [(1, "adopted", V1), (2, "edited", EDITED)]

    assert not app.seed(ship(seeded, with_coins(V1))).conflicts
    assert (text(app), revoked in app.granted()) == (with_coins(EDITED), False)


def test_a_disabled_skill_reaches_no_agent_once_the_seeders_tables_are_gone(
    app, seeded
):
    app.command("disable", "aa")
    drop_seeders_tables(app)
    app.seed(seeded)
    assert app.granted() == ["bb"]


@pytest.mark.parametrize("owner", [None, "person"])
def test_someone_elses_skill_is_not_adopted_once_the_seeders_tables_are_gone(
    app, package, owner
):
    app.create_skill("aa", owner=owner)
    app.seed(ship(package, V1))
    drop_seeders_tables(app)
    assert [notice.id for notice in app.seed(package).skipped] == ["aa"]
    assert text(app) == "Mine."
