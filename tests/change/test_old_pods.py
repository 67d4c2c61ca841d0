"""An old pod cannot undo a newer release, or the removal of its tenant."""

import pytest

from tests.support.packages import PackageFolder, agent, skill


@pytest.fixture
def old(tmp_path):
    return PackageFolder(tmp_path / "old").ship(
        skills=[skill("aa", instructions="Old.")], agents=[agent("bot", "aa")]
    )


@pytest.fixture
def new(tmp_path):
    return PackageFolder(tmp_path / "new").ship(
        skills=[skill("aa", instructions="New.")], agents=[agent("bot", "aa")]
    )


def test_a_run_of_the_same_package_with_no_release_keeps_the_highest(app, old, new):
    app.seed(new, release=5)
    assert app.warnings_of_run(new) == []
    assert app.seed(old, release=4).outcome == "superseded"
    assert app.skills() == {"aa": "New."}


def test_a_run_of_another_package_with_no_release_forgets_it_and_warns(app, old, new):
    app.seed(new, release=512)
    assert any("512" in line for line in app.warnings_of_run(old))
    assert app.seed(new, release=1).outcome == "seeded"


def test_plan_check_fails_for_a_different_package_that_is_superseded(
    app, old, new, cli
):
    app.seed(new, release=5)
    cli("plan", old, "--check", "--release", "4", code=6)
    cli("plan", new, "--check", "--release", "5")


@pytest.mark.parametrize(
    "name, release, outcome",
    [
        ("old", 9, "superseded"),
        ("old", 10, "superseded"),
        ("new", 10, "superseded"),
        ("new", None, "superseded"),
        ("new", 11, "seeded"),
        ("old", None, "seeded"),
    ],
)
def test_only_a_deliberate_run_brings_back_a_removed_tenant(
    app, old, new, cli, name, release, outcome
):
    app.seed(new, release=10)
    cli("remove", "--tenant", "acme", "--yes")
    removed = app.versions()
    package = {"old": old, "new": new}[name]
    assert app.plan(package, release=release).outcome == outcome
    assert app.seed(package, release=release).outcome == outcome
    if outcome == "superseded":
        assert app.versions() == removed
    else:
        assert app.granted() == ["aa"]
        assert app.seed(package, release=release).outcome == "unchanged"


@pytest.mark.parametrize("release", [10, None])
def test_force_seeds_a_removed_tenant_again(app, new, cli, release):
    app.seed(new, release=release)
    cli("remove", "--tenant", "acme", "--yes")
    assert app.seed(new, release=release, force=True).outcome == "seeded"
    assert (app.skills(), app.granted()) == ({"aa": "New."}, ["aa"])
    assert app.seed(new, release=release).outcome == "unchanged"
