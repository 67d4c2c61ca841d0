"""Skills that an administrator has saved get the updates that they had missed.

`saved/make-dump` has the history that each of the dumps went through.
"""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "saved"
TEXT = "{} them. Ask for the order. Refund within {} days."
PACKAGES = "Greet tehm. Ask for the order. Refund within 14 days."


@pytest.fixture(params=sorted(FOLDER.glob("*.sql")), ids=lambda path: path.stem)
def dump(request):
    return request.param


@pytest.fixture
def seeded_folder():
    return FOLDER / "v2"


def test_the_first_run_merges_each_save_with_the_package(app, package, dump):
    plan = app.seed(package)
    for slug in ("disabled", "undone"):
        app.command("enable", slug)

    # Version 0.1 could not erase, and 0.4 had merged before an ancestor was erased.
    is_ancestor_erased = dump.stem in ("format-2", "format-3")
    # A new first sentence conflicts with a change that its paragraph has missed.
    has_missed_updates = dump.stem < "format-4"
    welcome = TEXT.format("Welcome", 30 if has_missed_updates else 14)
    assert {slug: text.strip() for slug, text in app.skills().items()} == {
        "once": TEXT.format("Greet", 14),
        "twice": welcome,
        "unseen": welcome,
        "clash": TEXT.format("Greet", 60).replace("them", "tehm"),
        "erased": TEXT.format("Greet", 30 if is_ancestor_erased else 14),
        "unchanged": PACKAGES,
        "disabled": TEXT.format("Greet", 14),
        "undone": PACKAGES.replace("14", "30"),
        # Before format 4, any change of the package replaced such an edit.
        "displaced": PACKAGES if has_missed_updates else TEXT.format("Greet", 14),
        "dropped": TEXT.format("Greet", 30),
    }
    conflicts = {"clash", "twice", "unseen"} if has_missed_updates else {"clash"}
    conflicts |= {"erased"} if is_ancestor_erased else set()
    assert {notice.id for notice in plan.conflicts} == conflicts
    assert app.column("SELECT slug FROM skills WHERE title <> 'New title'") == [
        "dropped"
    ]
    assert (app.origin("once"), app.origin("unchanged")) == ("yours", "catalogue")
    assert app.tools("once") == ["shop/find", "shop/new", "shop/theirs"]
    assert (app.granted(), app.granted("far")) == (
        ["displaced", "once", "twice"],
        ["displaced", "once"],
    )
    assert ("contractors" in app.groups()) == (dump.stem == "format-1")
    assert app.seed(package).outcome == "unchanged"
    app.seed(FOLDER / "v1")
    assert "legal" not in app.groups()


@pytest.mark.parametrize("dump", [FOLDER / "format-2.sql"], ids=["format-2"])
def test_the_packages_tool_refs_are_known_without_the_history(app):
    app.sql("DELETE FROM seeder_history WHERE slug = 'displaced'")
    app.command("revert", "displaced")
    assert app.tools("displaced") == ["shop/find", "shop/new", "shop/unwanted"]


@pytest.mark.parametrize("dump", [FOLDER / "format-3.sql"], ids=["format-3"])
def test_plan_shows_the_missed_updates_without_migrating(app, package, cli_here):
    before = app.versions()
    shown = cli_here("plan", package).stdout
    planned = app.plan(package).as_json()
    assert app.versions() == before
    assert TEXT.format("Greet", 14) in shown
    assert "shop/new" in shown
    assert {"kind": "grant", "id": "far/once", "action": "create"} in planned["changes"]
    assert app.seed(package).as_json() == planned
