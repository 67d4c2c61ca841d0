"""A dump of the application's tables alone is restored, and the seeder's stay."""

import pytest

from tests.support.packages import PackageFolder, agent, channel, skill

OURS = "tenant-package"


def told(plan):
    return {(notice.id, notice.what) for notice in plan.notices}


def ship_today(package, **more):
    return package.ship(
        skills=[skill("aa", instructions="Today."), skill("cc", instructions="C.")],
        agents=[agent("bot", "aa", "cc", name="Today", **more)],
        channels=[channel("room", allowed_groups=["today"], **more)],
    )


@pytest.fixture
def renamed(tmp_path):
    return PackageFolder(tmp_path / "renamed").ship(
        skills=[skill("zz", former_slugs=["aa"]), "bb"],
        agents=[agent("bot", "zz", "bb")],
    )


def test_yesterdays_dump_is_no_edit(app, seeded):
    app.dump()
    app.seed(ship_today(seeded))
    today = app.content()
    app.restore()
    plan = app.seed(seeded)
    assert (plan.outcome, app.content()) == ("repaired", today)
    resets = {("aa", "reset"), ("bot", "reset"), ("room", "reset")}
    assert resets | {("bb", "retired")} <= told(plan)


@pytest.mark.parametrize("between", ["skills only", "left out", "retired", "disabled"])
def test_nor_is_it_after_a_run_that_passed_its_rows_by(app, seeded, between):
    app.dump()
    app.seed(ship_today(seeded))
    today = app.content()
    app.restore()
    if between == "skills only":
        app.seed(seeded, skills_only=True)
    elif between == "left out":
        app.seed(ship_today(seeded, enabled=False))
    elif between == "retired":
        app.seed(seeded.ship(skills=[], agents=[], channels=[]))
    else:
        app.command("disable", "aa")
        app.seed(seeded)
        app.command("enable", "aa")
    app.seed(ship_today(seeded))
    assert app.content() == today


def test_a_member_that_it_lacks_returns_after_a_run_of_skills_only(app, seeded):
    app.dump()
    agents = [agent("bot", "aa", "bb"), agent("other")]
    app.seed(seeded.ship(agents=agents, channels=[channel("room", "bot", "other")]))
    app.sql("INSERT INTO dumped_agents SELECT * FROM agents WHERE id = 'other'")
    app.restore()
    app.seed(seeded, skills_only=True)
    app.seed(seeded)
    assert sorted(app.column("SELECT agent_id FROM channel_agents")) == ["bot", "other"]


def test_a_dump_since_the_last_seed_brings_back_a_member_but_no_revoked_grant(
    app, seeded
):
    app.dump()
    app.sql("DELETE FROM plugin_grants WHERE ref = 'aa'; DELETE FROM channel_agents")
    app.seed(seeded)
    app.restore()
    assert ("bot/aa", "withdrawn") in told(app.seed(seeded))
    assert (app.granted(), app.members()) == (["bb"], ["bot"])


def test_a_rollback_across_a_rename_keeps_the_edit_and_the_grants(app, seeded, renamed):
    app.edit_skill("aa")
    app.grant("aa", "mine")
    app.sql("DELETE FROM plugin_grants WHERE (ref, agent_id) = ('aa', 'bot')")
    app.seed(seeded)
    before = app.content()
    app.dump()
    app.seed(renamed)
    after = app.content()
    app.restore()
    assert app.seed(seeded).counts == {"skill_rename": 1}
    assert app.content() == before
    app.seed(renamed)
    assert app.content() == after


@pytest.mark.parametrize("origin", ["catalogue", "yours"])
def test_a_disabled_skill_is_not_back_under_its_old_slug(app, seeded, renamed, origin):
    app.edit_skill("aa")
    app.sql("UPDATE skills SET origin = %s WHERE slug = 'aa'", origin)
    app.dump()
    app.seed(renamed)
    app.command("disable", "zz")
    app.restore()
    app.seed(renamed)
    assert (list(app.skills()), app.grants()) == (["bb"], {("bb", "bot", OURS)})
    app.command("enable", "zz")
    assert app.skills()["zz"] == "Edited."


def test_a_former_tenants_rows_move_again(app, seeded, cli):
    app.dump()
    app.seed(seeded.brand("globex", former_ids=["acme"]))
    app.restore()
    assert app.seed(seeded).counts["tenant_move"] == 1
    linked = "SELECT tenant_id FROM {} JOIN deployment_packages d ON d.id = package_id"
    assert app.column(linked.format("agents")) == ["globex"]
    assert app.column(linked.format("channels")) == ["globex"]
    assert cli("status", "--check", "--json").json["healthy"]


def test_a_grant_that_was_revoked_after_a_rename_stays_so(app, seeded, renamed):
    app.dump()
    app.seed(renamed)
    app.sql("DELETE FROM plugin_grants WHERE ref = 'zz'")
    app.seed(renamed)
    app.restore()
    app.seed(renamed)
    assert app.grants() == {("bb", "bot", OURS)}


def test_a_disabled_skill_stays_out_when_it_is_renamed_again(app, seeded, renamed):
    app.dump()
    app.seed(renamed)
    app.command("disable", "zz")
    app.restore()
    app.seed(renamed.ship(skills=[skill("yy", former_slugs=["zz"]), "bb"], agents=[]))
    assert list(app.skills()) == ["bb"]


def test_a_grant_that_it_lacks_stays_revoked_on_an_administrators_skill(app, seeded):
    app.sql("UPDATE skills SET origin = 'yours', title = 'Own' WHERE slug = 'aa'")
    app.sql("DELETE FROM plugin_grants WHERE ref = 'aa'")
    app.sql("UPDATE deployment_packages SET loaded_at = now()")
    app.seed(seeded.ship(agents=[agent("bot", "bb")]))
    plan = app.seed(seeded.ship(agents=[agent("bot", "aa", "bb")]))
    assert told(plan) == {
        ("aa", "skipped"),
        ("acme", "rolled_back"),
        ("bot/aa", "revoked"),
    }
    app.command("revert", "aa", "--grants")
    assert app.grants() == {("aa", "bot", OURS), ("bb", "bot", OURS)}


def test_a_row_whose_present_slug_is_taken_is_adopted_under_its_former_one(
    app, seeded, renamed, tmp_path
):
    app.dump()
    app.seed(renamed)
    app.restore()
    app.edit_skill("aa")
    theirs = [skill("zz", instructions="Theirs.")]
    app.seed(PackageFolder(tmp_path / "globex", "globex").ship(skills=theirs))
    app.seed(seeded)
    assert app.skills() == {"aa": "Shipped.", "bb": "Shipped.", "zz": "Theirs."}
    assert (3, "adopted", "Edited.") in app.history("aa")
