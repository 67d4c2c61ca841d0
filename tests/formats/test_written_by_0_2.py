"""A database that version 0.2.0 wrote can be used with nothing lost."""

from pathlib import Path

import pytest

FORMAT = Path(__file__).parent / "written_by_0_2"


@pytest.fixture
def dump():
    return FORMAT / "dump.sql"


@pytest.fixture
def seeded_folder():
    return FORMAT / "package"


def test_the_same_package_only_adds_what_an_administrators_skill_missed(app, package):
    before = app.skills(), app.grants()
    assert app.seed(package, release=1).outcome == "superseded"
    plan = app.seed(package, release=2)
    assert (plan.counts, (app.skills(), app.grants())) == ({"skill_update": 1}, before)
    assert app.one("SELECT title FROM skills WHERE slug = 'admins'") == "New"
    assert [(notice.id, notice.what) for notice in plan.notices] == [
        ("bot", "edited"),
        ("bot/edited", "revoked"),
        ("admins", "edited"),
        ("disabled", "disabled"),
        ("edited", "edited"),
    ]


def test_its_history_can_be_read_and_its_skills_brought_back(app, package, cli_here):
    assert "renamed from old-slug" in cli_here("history", "renamed").stdout
    assert "+ Edited" in cli_here("history", "--agent", "bot").stdout
    assert "revision 4f2a9c1" in cli_here("status").stdout
    app.command("enable", "disabled")
    app.command("revert", "admins")
    assert app.one("SELECT title FROM skills WHERE slug = 'admins'") == "New"

    plan = app.seed(
        package.ship(skills=["old-slug", "retired", "disabled"], agents=[], channels=[])
    )
    assert plan.counts["skill_rename"] == 1
    assert (app.skills()["retired"], app.grants()) == (
        "Edited.",
        {("retired", "mine", "person")},
    )
