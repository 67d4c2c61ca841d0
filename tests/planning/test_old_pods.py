"""An old pod cannot undo a newer release, or the removal of its tenant."""

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill
from tests.support.processes import run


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


def test_a_removed_tenant_stays_removed_under_a_newer_seeder(
    app, new, cli, monkeypatch
):
    app.seed(new)
    app.command("disable", "aa")
    cli("remove", "--tenant", "acme", "--yes")
    for module in ("seeder", "seeder.store.watch", "seeder.store.own_tables"):
        monkeypatch.setattr(f"{module}.__version__", "9.9.9")
    assert (app.seed(new).outcome, app.skills()) == ("superseded", {})


def test_the_checksum_of_a_package_is_the_same_in_every_version(package):
    """If it changed, an old pod could seed a removed tenant again."""
    package.write("brand.yaml", "tenant: {id: acme, product_name: P}")
    package.write("skills.yaml", "skills: []")
    assert seeder.validate(package).checksum[:16] == "07370c79f7193a39"


def test_after_an_older_seeders_removal_any_package_needs_force_or_a_release(
    app, old, new, cli
):
    app.seed(new)
    cli("remove", "--tenant", "acme", "--yes")
    app.sql("UPDATE seeder_runs SET format = 3")
    assert app.seed(old).outcome == "superseded"
    assert app.seed(old, release=1).outcome == "seeded"


@pytest.mark.parametrize("name", ["old", "new"])
def test_a_seeder_that_is_too_old_writes_nothing_and_starts_its_command(
    app, old, new, cli, name
):
    app.seed(new, release=1)
    app.sql("""
        INSERT INTO seeder_migrations VALUES (99);
        ALTER TABLE seeder_skills DROP state""")
    before = app.versions()
    package = {"old": old, "new": new}[name]
    done = run("run", package, "--release", "2", "--", "echo", "started", url=app.url)
    assert done.stdout == "acme: superseded\nstarted\n"
    assert "migration 99" in done.logged("tenant_superseded")[0]["reason"]
    assert app.seed(package, force=True).outcome == "superseded"
    assert app.plan(package).outcome == "superseded"
    for command in (
        ["disable", "aa"],
        ["migrate"],
        ["remove", "--tenant=acme", "--yes"],
    ):
        assert "upgrade it" in cli(*command, code=4).stderr
    assert "About aa." in cli("prompt").stdout
    assert app.versions() == before
