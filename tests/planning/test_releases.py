import pytest

import seeder
import seeder.boot
from tests.support.network import Relay
from tests.support.packages import PackageFolder, skill
from tests.support.processes import finish, start


@pytest.fixture
def old(tmp_path):
    return PackageFolder(tmp_path / "old").ship(
        skills=[skill("aa", instructions="Old.")]
    )


@pytest.fixture
def new(tmp_path):
    return PackageFolder(tmp_path / "new").ship(
        skills=[skill("aa", instructions="New.")]
    )


@pytest.mark.parametrize("same_package", [False, True])
def test_an_old_pod_writes_nothing_warns_and_goes_on(app, old, new, same_package):
    app.seed(new, release=10**20)
    app.edit_skill("aa")
    before = app.versions()
    arguments = [
        "run",
        new if same_package else old,
        "--force",
        "--",
        "echo",
        "started",
    ]
    if same_package:
        arguments.remove("--force")
    done = finish(start(*arguments, url=app.url, env={"SEEDER_RELEASE": "9"}))
    assert done.stdout == "acme: superseded\nstarted\n"
    assert "under a higher number" in done.logged("tenant_superseded")[0]["reason"]
    assert app.versions() == before


def test_the_ways_to_roll_back(app, old, new):
    app.seed(old, release=1)
    app.seed(new, release=2)
    assert app.plan(old, release=1).outcome == "superseded"
    assert [notice.what for notice in app.seed(old, release=3).notices] == [
        "rolled_back"
    ]
    assert app.seed(new, release=3).notices == ()
    app.seed(old)
    assert (app.seed(new, release=0).outcome, app.skills()) == (
        "seeded",
        {"aa": "New."},
    )


@pytest.mark.parametrize("release, written", [(8, ["seeder_tenants"]), (None, [])])
def test_only_a_release_that_rose_is_written(app, new, release, written):
    app.seed(new, release=7)
    before = app.versions()
    assert app.seed(new, release=release).outcome == "unchanged"
    assert [
        table for table, rows in app.versions().items() if rows != before[table]
    ] == written
    assert app.one("SELECT release FROM seeder_tenants") == (release or 7)


def test_an_unchanged_boot_with_edits_and_a_release_takes_four_round_trips(app, seeded):
    app.edit_skill("aa")
    app.sql(
        "UPDATE agents SET name = 'Edited'; DELETE FROM plugin_grants WHERE ref = 'bb'"
    )
    app.seed(seeded, release=7)
    before = app.versions()
    with Relay(app.url) as relay:
        assert len(seeder.seed(seeded, relay.url, release=7).notices) == 3
        assert relay.round_trips == 4
    assert app.versions() == before


def test_an_old_pod_between_the_look_and_the_small_write_does_not_win(
    app, old, new, monkeypatch
):
    app.seed(new)
    find_shortcut = seeder.boot.find_shortcut

    def look_then_let_the_old_pod_in(*arguments):
        monkeypatch.undo()
        found = find_shortcut(*arguments)
        app.seed(old, release=1)
        return found

    monkeypatch.setattr(seeder.boot, "find_shortcut", look_then_let_the_old_pod_in)
    assert (app.seed(new, release=2).outcome, app.skills()) == (
        "seeded",
        {"aa": "New."},
    )


def test_old_and_new_pods_at_once_end_on_the_new_package(app, old, new):
    pods = [(old, "1"), (new, "2"), (old, "1"), (old, "1"), (new, "2"), (old, "1")]
    boots = [
        start("run", package, "--release", release, url=app.url)
        for package, release in pods
    ]
    for boot in boots:
        finish(boot)
    assert app.skills() == {"aa": "New."}
    assert app.column("SELECT release FROM seeder_runs ORDER BY id") in ([1, 2], [2])


def test_a_tenants_release_moves_with_it(app, old, new):
    app.seed(old, release=5)
    new.brand("renamed", former_ids=["acme"])
    assert app.seed(new, release=4).outcome == "superseded"


@pytest.mark.parametrize("release", ["1.2", "v3", "-1", " "])
def test_a_release_that_is_no_whole_number_is_refused(app, new, cli, release):
    assert "--release" in cli("run", new, "--release", release, code=2).stderr
    with pytest.raises(seeder.SettingsError, match="whole number"):
        app.seed(new, release=release)


def test_a_full_run_after_one_of_skills_only_is_no_rollback(app, seeded):
    app.seed(seeded, skills_only=True)
    assert app.seed(seeded).notices == ()
