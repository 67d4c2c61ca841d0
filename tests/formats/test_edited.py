"""Dumps with every kind of edit and revocation can be used with nothing lost.

`edited/make-dump` has the history that each of the dumps went through.
"""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "edited"
OURS = "tenant-package"


@pytest.fixture(params=sorted(FOLDER.glob("*.sql")), ids=lambda path: path.stem)
def dump(request):
    return request.param


@pytest.fixture
def seeded_folder():
    return FOLDER / "v2"


def test_it_can_be_read_before_any_run(app, cli_here, dump):
    has_conflicts = dump.stem >= "format-5"  # Until then, the package's text won here.
    skills = cli_here("list", "--all", "--json").json["skills"]
    assert {skill["slug"]: skill["status"] for skill in skills} == {
        "admins": "edited",
        "bundled": "live",
        "disabled": "disabled",
        "displaced": "conflict" if has_conflicts else "live",
        "edited": "edited",
        "old-slug": "renamed",
        "renamed": "edited",
        "retired": "retired",
        "revoked": "live",
        "unseen": "edited",
    }
    problems = cli_here("status", "--json").json["problems"]
    assert len(problems) == (3 if has_conflicts else 0)
    assert "refunds twice" in cli_here("history", "disabled").stdout
    old_notes = cli_here("show", "bundled", "--file", "notes.md", "--version", "1")
    assert old_notes.stdout == "Notes of v1.\n"


def test_the_same_package_changes_nothing(app, package):
    before = app.content()
    assert app.seed(FOLDER / "v1", release=1).outcome == "superseded"
    plan = app.seed(package, release=2)
    assert (plan.changes, app.content()) == ((), before)
    revoked = {notice.id for notice in plan.notices if notice.what == "revoked"}
    assert {"bot/revoked", "bot/renamed", "bot/unseen", "room"} <= revoked
    rows = app.versions()
    assert app.seed(package, release=2).outcome == "unchanged"
    assert app.versions() == rows


@pytest.mark.parametrize("is_upgraded_first", [False, True])
def test_a_rollback_keeps_the_rows_edits_and_brings_back_no_revoked_grant(
    app, package, dump, is_upgraded_first
):
    if is_upgraded_first:
        app.seed(package, release=2)
    app.seed(FOLDER / "v1", release=3)

    # Before format 5, the package's text replaced an edit that was in conflict.
    was_displaced = dump.stem < "format-5"
    edited = ["edited", "unseen", "old-slug", "retired"]
    assert app.skills() == dict.fromkeys(edited, "Edited.") | {
        "admins": "Theirs.",
        "bundled": "Read notes.md.",
        "displaced": "Text of v1." if was_displaced else "Edited.",
        "revoked": "Do revoked.",
    }
    assert app.grants() == {
        ("admins", "bot", OURS),
        ("edited", "bot", OURS),
        ("old-slug", "mine", "person"),
        ("retired", "mine", "person"),
    }
    assert app.one("SELECT installed_by FROM skills WHERE slug = 'retired'") == "person"
    assert app.one("SELECT name FROM agents WHERE id = 'bot'") == "Edited"
    prompt = "Prompt of v1." if was_displaced else "Edited."
    assert app.configuration() == {"systemPrompt": prompt}
    assert app.sql("SELECT FROM agent_profiles WHERE deleted_at NOTNULL") == []
    description = "Description of v1." if was_displaced else "Edited."
    assert app.one("SELECT description FROM channels") == description
    assert (app.members(), app.groups()) == (["bot", "mine"], ["finance", "auditors"])


def test_an_edit_of_the_groups_is_merged_with_the_packages_next_change(app, package):
    channels = (package.path / "channels.yaml").read_text()
    app.seed(
        package.write("channels.yaml", channels.replace("finance", "finance, legal"))
    )
    assert app.groups() == ["finance", "legal", "auditors"]


def test_the_disabled_skill_returns_with_its_edit_and_its_grants(app, package):
    app.command("enable", "disabled")
    app.seed(package)
    assert app.skills()["disabled"] == "Edited."
    query = "SELECT agent_id, granted_as FROM plugin_grants WHERE ref = 'disabled'"
    assert dict(app.sql(query)) == {"bot": None, "mine": "owner"}


def test_text_that_an_earlier_package_gave_is_reset_after_another_program(app, package):
    app.seed(package, force=True)
    app.edit_skill("displaced", "Text of v1.")
    app.overwrite_checksum()
    app.seed(package)
    assert app.skills()["displaced"] == "Text of v2."


@pytest.mark.parametrize("dump", [FOLDER / "format-2.sql"], ids=["format-2"])
def test_a_grant_that_was_revoked_just_before_disable_stays_revoked(app, package):
    """If no run came between the two, 0.2 only left the grant out of the saved ones."""
    app.sql("UPDATE seeder_skills SET saved_grants = '[]' WHERE slug = 'disabled'")
    app.command("enable", "disabled")
    app.seed(package)
    assert app.skills()["disabled"] == "Edited."
    assert "disabled" not in app.granted()
