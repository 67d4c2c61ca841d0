"""Which stored skill an entry of the package stands for."""

import pytest

from tests.support.packages import agent, skill

OURS = "tenant-package"


def own(slug, like=None, **fields):
    """Return an entry whose text only the skill `like` (or else `slug`) has."""
    text = {"summary": f"About {like or slug}.", "instructions": f"Do {like or slug}."}
    return skill(slug, **text | fields)


def ship(package, *skills):
    """Ship these skills and `bb`, and grant them all to `bot`."""
    skills = [*skills, own("bb")]
    slugs = [entry["slug"] for entry in skills]
    return package.ship(skills=skills, agents=[agent("bot", *slugs)])


@pytest.fixture
def seeded(app, package):
    """A person's grant to `mine` shows where the skill `aa` has gone."""
    app.create_agent("mine")
    app.seed(ship(package, own("aa")))
    app.grant("aa", "mine")
    return package


def test_the_same_instructions_make_a_rename_with_a_warning(app, seeded):
    warnings = app.warnings_of_run(ship(seeded, own("zz", "aa", tools=["a/b"])))
    assert app.granted("mine") == ["zz"]
    assert any("aa" in line and "zz" in line for line in warnings)


def test_the_same_instructions_with_another_summary_are_another_skill(app, seeded):
    app.seed(ship(seeded, own("zz", "aa", summary="Something else.")))
    assert (sorted(app.skills()), app.granted("mine")) == (["bb", "zz"], [])


def test_the_instructions_that_count_are_the_shipped_ones_and_not_an_edit(app, seeded):
    app.edit_skill("aa")
    app.seed(ship(seeded, own("zz", "aa")))
    assert (app.skills()["zz"], app.granted("mine")) == ("Edited.", ["zz"])


@pytest.mark.parametrize("is_dropped_first", [False, True])
def test_a_disabled_skill_stays_disabled_through_an_undeclared_rename(
    app, seeded, is_dropped_first
):
    app.command("disable", "aa")
    if is_dropped_first:
        app.seed(ship(seeded))
    warnings = app.warnings_of_run(ship(seeded, own("zz", "aa", tools=["a/b"])))
    assert (list(app.skills()), app.granted()) == (["bb"], ["bb"])
    assert any("zz" in line for line in warnings)
    app.command("enable", "zz")
    assert (app.tools("zz"), app.granted("mine")) == (["a/b"], ["zz"])


def test_a_skill_that_an_earlier_run_retired_is_not_matched_by_instructions(
    app, seeded
):
    app.seed(ship(seeded))
    app.seed(ship(seeded, own("zz", "aa")))
    assert app.granted("mine") == []


def test_two_dropped_skills_with_the_same_instructions_make_no_rename(app, seeded):
    app.seed(ship(seeded, own("aa"), own("twin", "aa")))
    plan = app.seed(ship(seeded, own("zz", "aa")))
    assert "skill_rename" not in plan.counts
    assert app.granted("mine") == []


def test_a_skill_that_is_switched_off_is_not_matched_by_instructions(app, seeded):
    skills = [own("aa", enabled=False), own("zz", "aa"), own("bb")]
    plan = app.seed(seeded.ship(skills=skills, agents=[agent("bot", "zz", "bb")]))
    assert "skill_rename" not in plan.counts
    assert (sorted(app.skills()), app.granted("mine")) == (["bb", "zz"], [])


def test_a_skill_whose_file_is_missing_is_not_matched_by_instructions(app, seeded):
    (seeded.path / "skills.yaml").unlink()
    app.seed(
        seeded.folder_skill("zz", "Do aa.", description="About aa.").ship(
            agents=[agent("bot")]
        )
    )
    assert (sorted(app.skills()), app.granted("mine")) == (["aa", "bb", "zz"], ["aa"])


def test_a_declared_rename_wins_over_the_same_instructions(app, seeded):
    app.seed(ship(seeded, own("copy", "aa"), own("zz", former_slugs=["aa"])))
    assert app.granted("mine") == ["zz"]


def test_an_earlier_slug_names_the_same_skill_whatever_the_text(app, seeded):
    app.revoke("aa")
    app.seed(ship(seeded, own("zz", former_slugs=["aa"])))
    plan = app.seed(ship(seeded, own("aa", instructions="Hotfix.")))
    assert plan.counts["skill_rename"] == 1
    assert app.skills() == {"aa": "Hotfix.", "bb": "Do bb."}
    assert (app.granted(), app.granted("mine")) == (["bb"], ["aa"])


def test_an_earlier_slug_wins_over_former_slugs(app, seeded):
    app.seed(ship(seeded, own("zz", former_slugs=["aa"])))
    app.seed(ship(seeded, own("yy", former_slugs=["zz"]), own("aa")))
    assert app.granted("mine") == ["aa"]


def test_a_slug_belongs_to_the_last_skill_that_was_shipped_under_it(app, seeded):
    app.seed(ship(seeded, own("zz", former_slugs=["aa"])))
    app.seed(ship(seeded, own("aa", "another"), own("zz")))
    assert app.granted("mine") == ["zz"]
    app.seed(ship(seeded))
    app.seed(ship(seeded, own("aa")))
    assert app.granted("mine") == []


def test_a_slug_that_was_only_declared_belongs_to_the_skill_that_declared_it(
    app, seeded
):
    app.seed(ship(seeded, own("aa", former_slugs=["older"])))
    app.command("disable", "aa")
    app.seed(ship(seeded, own("older")))
    assert list(app.skills()) == ["bb"]


def test_a_former_slug_is_followed_through_earlier_renames(app, seeded):
    for slug in ("yy", "zz"):
        app.seed(ship(seeded, own(slug, former_slugs=["aa"])))
        assert app.granted("mine") == [slug]


def test_of_several_former_slugs_the_live_one_is_renamed(app, seeded):
    app.seed(ship(seeded, own("live")))
    app.edit_skill("live")
    plan = app.seed(ship(seeded, own("zz", "live", former_slugs=["aa", "live"])))
    assert plan.counts["skill_rename"] == 1
    assert (app.skills()["zz"], app.granted("mine")) == ("Edited.", [])


def test_a_rename_can_be_declared_after_the_old_slug_was_retired(app, seeded):
    app.edit_skill("aa")
    app.seed(ship(seeded))
    app.seed(ship(seeded, own("zz", "aa", former_slugs=["aa"])))
    assert (app.skills()["zz"], app.granted("mine")) == ("Edited.", ["zz"])


def test_a_rename_that_is_declared_once_both_skills_exist_only_warns(app, seeded):
    app.seed(ship(seeded, own("zz")))
    warnings = app.warnings_of_run(ship(seeded, own("zz", former_slugs=["aa"])))
    assert app.granted("mine") == []
    assert any("aa" in line and "zz" in line for line in warnings)


def test_an_administrators_skill_follows_a_rename_that_is_declared_late(app, seeded):
    app.save_as_administrator("aa")
    app.seed(ship(seeded))
    app.seed(ship(seeded, own("zz", former_slugs=["aa"])))
    assert app.skills() == {"zz": "Theirs.", "bb": "Do bb."}
    assert app.granted("mine") == ["zz"]


def test_our_row_under_an_earlier_slug_is_the_skills_row(app, seeded):
    app.edit_skill("aa")
    app.dump()
    app.seed(ship(seeded, own("zz", "aa", former_slugs=["aa"])))
    expected = app.content()
    app.restore()
    app.seed(ship(seeded, own("zz", "aa")))
    assert app.content() == expected


def test_a_rename_never_moves_anything_onto_a_persons_skill(app, seeded):
    app.create_skill("zz")
    plan = app.seed(ship(seeded, own("zz", former_slugs=["aa"])))
    assert [notice.id for notice in plan.skipped] == ["zz"]
    assert app.skills() == {"zz": "Mine.", "bb": "Do bb."}
    assert app.grants() == {("bb", "bot", OURS)}


@pytest.mark.parametrize("is_renamed_first", [False, True])
def test_a_rename_never_takes_a_persons_skill_under_the_old_slug(
    app, seeded, is_renamed_first
):
    renamed = own("zz", former_slugs=["aa"])
    if is_renamed_first:
        app.seed(ship(seeded, renamed))
    app.sql("DELETE FROM skills WHERE slug <> 'bb'; DELETE FROM plugin_grants")
    app.create_skill("aa")
    app.grant("aa", "mine")
    app.seed(ship(seeded, renamed))
    assert app.skills() == {"aa": "Mine.", "zz": "Do zz.", "bb": "Do bb."}
    assert (app.granted(), app.granted("mine")) == (["zz"], ["aa"])


def test_grants_that_were_left_on_the_new_slug_are_withdrawn_first(app, seeded):
    app.create_agent("other")
    app.grant("zz", "other")
    app.grant("zz", "bot")
    app.seed(ship(seeded, own("zz", former_slugs=["aa"])))
    assert app.grants() == {
        ("zz", "bot", OURS),
        ("zz", "mine", "person"),
        ("bb", "bot", OURS),
    }


@pytest.mark.parametrize("absence", ["retired", "disabled"])
def test_a_restored_row_is_recognised_if_its_skill_was_renamed_while_away(
    app, seeded, absence
):
    app.dump()
    if absence == "retired":
        app.seed(ship(seeded))
    else:
        app.command("disable", "aa")
    app.seed(ship(seeded, own("zz", former_slugs=["aa"])))
    expected = app.content()
    app.restore()
    app.seed(seeded)
    assert app.content() == expected
