"""A dump of the application's tables alone is restored, and the seeder's stay."""

import re
import shlex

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
        ("aa", "edited"),
        ("acme", "rolled_back"),
        ("bot/aa", "revoked"),
    }
    app.command("revert", "aa", "--grants")
    assert app.grants() == {("aa", "bot", OURS), ("bb", "bot", OURS)}


def test_a_row_whose_present_slug_is_taken_goes_back_to_its_former_one(
    app, seeded, renamed
):
    app.dump()
    app.seed(renamed)
    app.restore()
    app.edit_skill("aa")
    app.create_skill("zz")
    app.seed(seeded)
    assert app.skills() == {"aa": "Shipped.", "bb": "Shipped.", "zz": "Mine."}
    assert (3, "adopted", "Edited.") in app.history("aa")


@pytest.mark.parametrize("slug", ["zz", "aa", "yy"])
@pytest.mark.parametrize("has_old_grants", [False, True])
def test_a_row_that_is_restored_without_its_grants_is_renamed_again_with_them(
    app, seeded, renamed, slug, has_old_grants
):
    app.dump()
    app.seed(renamed)
    app.grant("zz", "mine")
    app.sql("TRUNCATE skills, skill_tools; INSERT INTO skills TABLE dumped_skills")
    if has_old_grants:
        app.grant("aa", "bot", OURS)
        app.grant("aa", "mine", "another person")
    entry = skill(slug, former_slugs=sorted({"aa", "zz"} - {slug}))
    renamed.ship(skills=[entry, "bb"], agents=[agent("bot", slug, "bb")])
    app.seed(renamed)
    assert sorted(app.skills()) == sorted([slug, "bb"])
    assert app.grants() == {
        (slug, "bot", OURS),
        (slug, "mine", "person"),
        ("bb", "bot", OURS),
    }
    assert app.plan(renamed).changes == ()


@pytest.mark.parametrize("is_disabled", [False, True])
def test_a_restored_row_that_cannot_be_renamed_goes_to_the_history(
    app, seeded, renamed, is_disabled
):
    app.edit_skill("aa", "In the dump.")
    app.dump()
    app.seed(renamed)
    if is_disabled:
        app.command("disable", "zz")
    app.restore()
    app.create_skill("zz", owner=None, origin="catalogue", text="Shipped.")
    app.seed(renamed)
    assert sorted(app.skills()) == app.granted() == ["bb"] + ["zz"] * (not is_disabled)
    assert ("copy", "In the dump.") in [entry[1:] for entry in app.history("zz")]
    assert app.seed(renamed).outcome == "unchanged"


def test_the_warnings_advice_restores_only_the_grants_that_it_names(app, seeded, cli):
    agents = [agent("bot", "aa"), agent("other", "bb")]
    app.seed(seeded.ship(agents=agents))
    app.revoke("aa")
    app.revoke("bb", "other")
    app.seed(seeded)
    app.dump()
    app.seed(seeded.ship(agents=[agent("bot", "aa", "bb"), agents[1]]))
    app.restore()
    (warning,) = cli("run", seeded).logged("tenant_out_of_sync")
    (advice,) = re.findall("`seeder (.*?)`", warning["reason"])
    cli(*shlex.split(advice))
    app.seed(seeded)
    assert app.grants() == {("bb", "bot", OURS)}


@pytest.mark.parametrize("is_reseeded", [False, True])
def test_an_agent_that_a_person_deleted_is_hidden_again(app, seeded, is_reseeded):
    is_hidden = "SELECT deleted_at NOTNULL FROM agent_profiles WHERE agent_id = 'bot'"
    app.dump()
    app.sql("UPDATE agent_profiles SET deleted_at = now() WHERE agent_id = 'bot'")
    app.seed(seeded.ship(skills=["aa", "bb", "cc"]) if is_reseeded else seeded)
    app.restore()
    assert ("bot", "hidden") in told(app.seed(seeded))
    assert app.one(is_hidden)

    app.sql("UPDATE agent_profiles SET deleted_at = NULL")
    app.seed(seeded)
    assert not app.one(is_hidden), "a person can still bring it back"
