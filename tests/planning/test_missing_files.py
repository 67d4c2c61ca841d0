"""A file that is missing may be an accident, a rollback, or meant."""

import shutil

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill


@pytest.fixture
def fork(app, tmp_path):
    """It was seeded as release 1 with no patch, and as release 2 with one."""
    PackageFolder(tmp_path / "base").ship(skills=["aa"], agents=[agent("bot", "aa")])
    fork = PackageFolder(tmp_path / "fork").write("seeder.yaml", "extends: ../base")
    app.seed(fork, release=1)
    app.seed(fork.ship(agents=[{"id": "bot", "name": "Patched"}]), release=2)
    (fork.path / "agents.yaml").unlink()
    return fork


@pytest.mark.parametrize("release", [None, 3])
def test_a_rollback_is_not_refused_for_the_patches_that_it_lacks(app, fork, release):
    assert app.seed(fork, release=release).outcome == "seeded"
    assert app.one("SELECT name FROM agents") == "Bot"


def test_under_the_same_release_it_is_no_rollback(app, fork, cli):
    refusal = cli("run", fork, "--release", "2", code=3).stderr
    assert "--allow-missing" in refusal and "--force" not in refusal
    cli("run", fork, "--release", "2", "--allow-missing")
    assert app.one("SELECT name FROM agents") == "Bot"


def test_a_run_of_skills_only_remembers_which_files_held_patches(app, fork):
    app.seed(fork.ship(skills=[skill("bb")]), skills_only=True)
    with pytest.raises(seeder.PackageError, match="held patches"):
        app.seed(fork)


def test_the_advice_for_a_missing_folder_only_retires(app, seeded, cli):
    app.seed(seeded.folder_skill("cc"))
    app.revoke("aa")
    app.edit_skill("bb")
    shutil.rmtree(seeded.path / "skills")
    (notice,) = cli("run", seeded).logged("skill_kept")
    assert "--allow-missing" in notice["reason"] and "--force" not in notice["reason"]
    assert "skill cc: retire" in cli("plan", seeded, "--allow-missing").stdout
    cli("run", seeded, "--allow-missing")
    assert (app.skills(), app.granted()) == (
        {"aa": "Shipped.", "bb": "Edited."},
        ["bb"],
    )


def test_an_agent_whose_file_is_missing_keeps_its_grants_through_every_write(
    app, seeded
):
    for name in ("agents.yaml", "channels.yaml"):
        (seeded.path / name).unlink()
    app.seed(seeded)
    app.delete_skill("aa")
    app.seed(seeded.ship(skills=["aa", skill("bb", title="New")]))
    app.command("disable", "bb")
    app.command("enable", "bb")
    assert app.granted() == ["aa", "bb"]
    app.seed(seeded, allow_missing=True)
    assert app.granted() == []


def test_the_warning_of_a_dropped_agent_names_a_remedy_that_works(app, seeded, cli):
    (warning,) = cli("run", seeded.ship(agents=[], channels=[])).logged("agent_kept")
    assert "enabled: false" in warning["reason"]
    assert not cli("run", seeded.ship(agents=[agent("bot", enabled=False)])).logged(
        "agent_kept"
    )
    assert app.one(
        "SELECT deleted_at NOTNULL FROM agent_profiles WHERE agent_id = 'bot'"
    )


def test_a_missing_agents_file_is_not_given_as_the_reason_for_a_channel(app, seeded):
    (seeded.path / "agents.yaml").unlink()
    reasons = {
        each.id: each.reason for each in app.seed(seeded.ship(channels=[])).notices
    }
    assert "agents.yaml" in reasons["bot"] and "agents.yaml" not in reasons["room"]


def test_a_rollback_needs_no_releases(app, tmp_path):
    PackageFolder(tmp_path / "base").ship(agents=[agent("bot")])
    fork = PackageFolder(tmp_path / "fork").write("seeder.yaml", "extends: ../base")
    app.seed(fork)
    app.seed(fork.ship(agents=[{"id": "bot", "name": "Patched"}]))
    (fork.path / "agents.yaml").unlink()
    assert app.seed(fork).counts == {"agent_update": 1}


def test_an_adopted_row_gets_the_grants_of_an_agent_whose_file_is_missing(app, seeded):
    for name in ("agents.yaml", "channels.yaml"):
        (seeded.path / name).unlink()
    app.sql(
        "DELETE FROM skills WHERE slug = 'aa'; DELETE FROM plugin_grants WHERE ref = 'aa'"
    )
    app.create_skill("aa", owner=None, text="Shipped.")
    app.seed(seeded)
    app.sql(
        "UPDATE skills SET title = 'Title aa', summary = 'About aa.' WHERE slug = 'aa'"
    )
    assert app.seed(seeded).counts == {"skill_adopt": 1, "grant_create": 1}
