"""A database that version 0.1.0 wrote can be used with nothing lost."""

from pathlib import Path

import pytest

from tests.support.processes import run_here

FORMAT = Path(__file__).parent / "written_by_0_1"
STATUSES = {
    "bundled": "live",
    "disabled": "disabled",
    "edited": "edited",
    "edited-unseen": "edited",
    "plain": "live",
    "retired": "retired",
    "taken-over": "edited",
}


@pytest.fixture
def dump():
    return FORMAT / "dump.sql"


@pytest.fixture
def seeded_folder():
    return FORMAT / "package"


def change(package, name, old, new):
    text = (package.path / name).read_text()
    assert old in text
    return package.write(name, text.replace(old, new, 1))


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_all_of_it_can_be_read(app, package, is_upgraded):
    if is_upgraded:
        app.seed(package)

    def cli(*arguments):
        return run_here(*arguments, url=app.url)

    skills = {
        each["slug"]: each for each in cli("list", "--all", "--json").json["skills"]
    }
    assert {slug: each["status"] for slug, each in skills.items()} == STATUSES
    assert (
        skills["plain"]["categories"],
        skills["plain"]["pushed"][0]["workspace"],
    ) == (["c"], "wrkspc_1")
    notes = [
        cli("show", "bundled", "--file", "references/notes.md", "--version", n).stdout
        for n in "12"
    ]
    assert (
        notes[0]
        != notes[1]
        == (FORMAT / "package/skills/bundled/references/notes.md").read_text()
    )
    assert "+ Edited." in cli("history", "retired").stdout
    assert "plain" in cli("usage").stdout
    assert cli("status", "--json").json["problems"] == [
        "skill taken is skipped: a person has taken it"
    ]
    assert app.plan(package).changes == ()
    assert (4 in app.column("SELECT number FROM seeder_migrations")) == is_upgraded


def test_the_same_package_changes_nothing_and_keeps_the_edits(app, package):
    before = app.content()
    plan = app.seed(package)
    assert (plan.changes, app.content()) == ((), before)
    assert [notice.id for notice in plan.notices if notice.what == "edited"] == [
        "edited",
        "edited-unseen",
        "taken-over",
    ]
    rows = app.versions()
    assert (app.seed(package).outcome, app.versions()) == ("unchanged", rows)


def test_a_changed_package_keeps_the_edits_and_loses_no_category(
    app, package, monkeypatch
):
    change(package, "skills.yaml", "Title edited\n", "New\n")
    change(package, "skills.yaml", "[c]", "[d]")
    monkeypatch.setenv("FAR", "http://far")
    assert app.seed(package).counts["agent_restore"] == 1
    assert app.sql("SELECT title, instructions FROM skills WHERE slug = 'edited'") == [
        ("New", "Edited.")
    ]
    categories = app.column(
        "SELECT extras #>> '{categories,0}' FROM seeder_history WHERE slug = 'plain' AND title NOTNULL ORDER BY id"
    )
    assert categories[-2:] == ["c", "d"]


def test_disabled_and_retired_skills_return_with_their_edits_columns_and_grants(
    app, package
):
    app.command("enable", "disabled")
    entry = "  - {slug: retired, title: Title retired, summary: About retired., instructions: Shipped.}\n"
    app.seed(change(package, "skills.yaml", "skills:\n", "skills:\n" + entry))
    query = (
        "SELECT instructions, enabled FROM skills WHERE slug IN ('retired', 'disabled')"
    )
    assert app.sql(query) == [("Edited.", False)] * 2
    assert ("disabled", "bot", "tenant-package") in app.grants()


def test_an_administrators_skill_can_be_reverted_before_any_run(app):
    app.command("revert", "taken-over")
    assert app.skills()["taken-over"] == "Shipped."
