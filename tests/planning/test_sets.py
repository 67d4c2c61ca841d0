"""Grants, members and groups are merged element by element, and a removal lasts."""

import pytest

from tests.support.packages import PackageFolder, agent, channel, skill

OURS = "tenant-package"


def ship_groups(package, *groups):
    return package.ship(channels=[channel("room", "bot", allowed_groups=[*groups])])


def test_revoking_every_grant_at_once_lasts(app, seeded):
    app.sql("DELETE FROM plugin_grants")
    for _ in range(2):
        plan = app.seed(seeded)
        assert (plan.outcome, app.granted()) == ("unchanged", [])
        assert [notice.what for notice in plan.notices] == ["revoked", "revoked"]


@pytest.mark.parametrize("event", ["loaded_at is touched", "an old dump is restored"])
def test_a_revocation_after_a_write_to_deployment_packages_lasts(app, seeded, event):
    app.dump()
    app.seed(seeded.ship(skills=["aa", skill("bb", title="New")]))
    if event == "loaded_at is touched":
        app.sql("UPDATE deployment_packages SET loaded_at = now()")
    else:
        app.restore()
    app.revoke("aa")
    for _ in range(2):
        app.seed(seeded)
        assert app.granted() == ["bb"]


@pytest.mark.parametrize(
    "shipped, expected",
    [
        (["contractors", "finance", "legal"], ["finance", "legal"]),
        (["finance", "contractors"], ["finance"]),
    ],
)
def test_a_removed_group_stays_out_when_the_package_changes_the_list(
    app, seeded, shipped, expected
):
    app.seed(ship_groups(seeded, "contractors", "finance"))
    app.set_groups("finance")
    app.seed(ship_groups(seeded, *shipped))
    assert app.groups() == expected


def test_groups_keep_the_packages_order_with_additions_last(app, seeded):
    app.seed(ship_groups(seeded, "sales", "finance"))
    app.set_groups("added", "sales", "finance")
    app.seed(ship_groups(seeded, "legal", "finance", "sales"))
    assert app.groups() == ["legal", "finance", "sales", "added"]


def test_removals_outlast_packages_that_do_not_name_the_element(app, seeded):
    app.revoke("aa")
    app.remove_member("bot")
    app.set_groups()
    app.seed(
        seeded.ship(
            skills=["bb"],
            agents=[agent("bot", "bb")],
            channels=[channel("room", allowed_groups=["staff"])],
        )
    )
    app.seed(seeded.ship(skills=["aa", "bb"], agents=[agent("bot", "aa", "bb")]))
    app.seed(ship_groups(seeded, "all"))
    assert (app.granted(), app.members(), app.groups()) == (["bb"], [], [])


def test_additions_outlast_a_package_that_names_them_and_then_drops_them(app, seeded):
    agents = [agent("bot"), agent("other")]
    app.seed(seeded.ship(agents=agents))
    app.grant("aa", "other")
    app.add_member("other")
    app.set_groups("all", "staff")
    wide = channel("room", "bot", "other", allowed_groups=["all", "staff"])
    app.seed(seeded.ship(agents=[agent("bot"), agent("other", "aa")], channels=[wide]))
    app.seed(seeded.ship(agents=agents, channels=[channel("room", "bot")]))
    assert app.grants() == {("aa", "other", "person")}
    assert (app.members(), app.groups()) == (["bot", "other"], ["all", "staff"])


def test_an_addition_that_a_person_removed_stays_out_when_a_package_names_it(
    app, seeded
):
    app.seed(seeded.ship(agents=[agent("bot"), agent("other")]))
    app.grant("aa", "other")
    app.add_member("other")
    app.set_groups("all", "staff")
    app.seed(seeded)
    app.revoke("aa", "other")
    app.remove_member("other")
    app.set_groups("all")
    wide = channel("room", "bot", "other", allowed_groups=["all", "staff"])
    app.seed(seeded.ship(agents=[agent("bot"), agent("other", "aa")], channels=[wide]))
    assert (app.grants(), app.members(), app.groups()) == (set(), ["bot"], ["all"])


def test_force_ends_removals_and_drops_added_groups_but_no_grant_or_member(app, seeded):
    app.revoke("aa")
    app.grant("aa", "mine")
    app.remove_member("bot")
    app.add_member("mine")
    app.set_groups("finance")
    app.seed(seeded)
    app.seed(seeded, force=True)
    assert (app.granted(), app.granted("mine")) == (["aa", "bb"], ["aa"])
    assert (app.members(), app.groups()) == (["bot", "mine"], ["all"])


def test_putting_back_a_member_or_group_only_ends_its_removal(app, seeded):
    app.remove_member("bot")
    app.set_groups()
    app.seed(seeded)
    app.add_member("bot")
    app.set_groups("all")
    assert app.seed(seeded).notices == ()
    app.seed(seeded.ship(channels=[channel("room", allowed_groups=["staff"])]))
    assert (app.members(), app.groups()) == ([], ["staff"])


@pytest.mark.parametrize("by, expected", [("person", ["aa", "bb"]), (OURS, ["bb"])])
def test_only_a_person_can_put_back_a_revoked_grant(app, seeded, by, expected):
    app.revoke("aa")
    app.seed(seeded)
    app.grant("aa", "bot", by)
    app.seed(seeded)
    assert app.granted() == expected


@pytest.mark.parametrize("table", ["skills", "agents", "channels"])
def test_what_vanished_with_a_deleted_row_was_not_revoked(app, seeded, table):
    before = app.content()
    app.sql(f"DELETE FROM {table} WHERE id <> 'mine'")
    if table == "skills":
        app.sql("DELETE FROM plugin_grants")
    plan = app.seed(seeded)
    assert app.content() == before
    assert {notice.what for notice in plan.notices} == {"recreated"}


def test_a_deleted_skill_returns_with_the_packages_grants_only(app, seeded):
    app.grant("aa", "mine")
    app.seed(seeded)
    app.delete_skill("aa")
    app.sql("DELETE FROM plugin_grants WHERE ref = 'aa'")
    app.seed(seeded)
    assert app.grants() == {("aa", "bot", OURS), ("bb", "bot", OURS)}


@pytest.mark.parametrize("table", ["skills", "agents", "channels"])
def test_a_known_removal_outlasts_the_deletion_of_a_row(app, seeded, table):
    app.revoke("aa")
    app.remove_member("bot")
    app.set_groups()
    app.seed(seeded)
    app.sql(f"DELETE FROM {table} WHERE id <> 'mine'")
    app.seed(seeded)
    assert (app.granted(), app.members(), app.groups()) == (["bb"], [], [])


def test_a_deleted_channel_returns_without_an_added_member_that_was_deleted_too(
    app, seeded
):
    app.seed(seeded.ship(agents=[agent("bot"), agent("other")]))
    app.add_member("other")
    app.add_member("mine")
    app.seed(seeded)
    app.sql("DELETE FROM agents WHERE id = 'other'; DELETE FROM channels")
    app.seed(seeded)
    assert app.members() == ["bot", "mine"]


def test_a_member_that_vanished_while_its_channel_was_not_shipped_returns(app, seeded):
    app.sql("DELETE FROM agents WHERE id = 'bot'")
    app.seed(seeded.ship(channels=[]))
    app.seed(seeded.ship(channels=[channel("room", "bot")]))
    assert app.members() == ["bot"]


def test_a_grant_that_was_revoked_before_disable_stays_revoked_after_enable(
    app, seeded
):
    app.revoke("aa")
    app.command("disable", "aa")
    app.seed(seeded)
    app.command("enable", "aa")
    app.seed(seeded)
    assert app.granted() == ["bb"]


def test_a_forced_run_of_skills_only_ends_no_revocation(app, seeded):
    app.revoke("aa")
    assert app.seed(seeded, skills_only=True, force=True).changes == ()
    app.seed(seeded)
    assert app.granted() == ["bb"]


def test_a_grant_that_the_package_withdrew_returns_with_its_own_columns(app, seeded):
    app.sql("UPDATE plugin_grants SET granted_as = 'owner'")
    app.seed(seeded.ship(agents=[agent("bot")]))
    assert app.granted() == []
    app.seed(seeded.ship(agents=[agent("bot", "aa")]))
    assert app.sql("SELECT ref, granted_as FROM plugin_grants") == [("aa", "owner")]


def test_a_returning_skill_lacks_the_grants_that_the_package_has_dropped(app, seeded):
    app.grant("aa", "mine")
    app.seed(seeded.ship(skills=["bb"], agents=[agent("bot", "bb")]))
    app.seed(seeded.ship(skills=["aa", "bb"]))
    assert (app.granted(), app.granted("mine")) == (["bb"], ["aa"])


@pytest.mark.parametrize("by", [OURS, "person"])
def test_a_number_on_a_grant_keeps_every_digit_through_a_retirement(app, seeded, by):
    app.sql("ALTER TABLE plugin_grants ADD budget numeric")
    app.sql(
        "UPDATE plugin_grants SET budget = 1234567890.123456789012, granted_by = %s", by
    )
    app.seed(seeded.ship(skills=["bb"], agents=[agent("bot", "bb")]))
    app.seed(seeded.ship(skills=["aa", "bb"], agents=[agent("bot", "aa", "bb")]))
    budget = app.one("SELECT budget::text FROM plugin_grants WHERE ref = 'aa'")
    assert budget == "1234567890.123456789012"


def test_revert_grants_restores_one_skills_grants_and_nothing_else(app, seeded, cli):
    app.sql("DELETE FROM plugin_grants")
    app.edit_skill("aa")
    cli("revert", "--grants", "aa")
    for _ in ("at once", "after a run"):
        assert app.grants() == {("aa", "bot", OURS)}
        assert app.skills()["aa"] == "Edited."
        app.seed(seeded)


def test_revert_grants_without_a_slug_lists_the_tenants_grants_and_asks(
    app, seeded, cli, tmp_path
):
    other = PackageFolder(tmp_path / "globex", "globex")
    app.seed(other.ship(skills=["theirs"], agents=[agent("clerk", "theirs")]))
    app.grant("aa", "mine")
    app.seed(seeded)
    app.sql("DELETE FROM plugin_grants")
    app.remove_member("bot")
    app.edit_skill("aa")
    before = app.versions()

    question = cli("revert", "--grants", "--tenant", "acme", code=2).output
    assert all(word in question for word in ("aa", "bb", "bot", "--yes"))
    assert app.versions() == before

    cli("revert", "--grants", "--tenant", "acme", "--yes")
    for _ in ("at once", "after a run"):
        assert app.grants() == {("aa", "bot", OURS), ("bb", "bot", OURS)}
        assert (app.skills()["aa"], app.members()) == ("Edited.", [])
        app.seed(seeded)


def test_revert_grants_does_not_enable_a_disabled_skill(app, seeded, cli):
    app.sql("DELETE FROM plugin_grants")
    app.command("disable", "aa")
    cli("revert", "--grants", "--yes")
    assert (list(app.skills()), app.granted()) == (["bb"], ["bb"])


def test_a_grant_that_revert_restored_can_be_revoked_again_at_once(app, seeded):
    app.revoke("aa")
    app.seed(seeded)
    app.command("revert", "aa", "--grants")
    assert app.granted() == ["aa", "bb"]
    app.revoke("aa")
    app.seed(seeded)
    assert app.granted() == ["bb"]


def test_a_null_among_the_groups_can_come_and_go(app, seeded, cli):
    app.set_groups("all", None, "staff")
    app.seed(seeded)
    app.set_groups()
    cli("status", "--check")
    app.seed(seeded)
    assert app.groups() == []


@pytest.mark.parametrize("slug", ["", "/"])
def test_an_empty_slug_restores_no_grant(app, seeded, slug):
    app.revoke("aa")
    app.command("revert", slug, "--grants", code=2)
    assert app.granted() == ["bb"]
