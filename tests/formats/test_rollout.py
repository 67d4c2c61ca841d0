"""Version 0.2 has written both before and after 0.3, as in `rollout/make-dump`."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent / "rollout"


@pytest.fixture
def dump():
    return FOLDER / "dump.sql"


@pytest.fixture
def seeded_folder():
    return FOLDER


@pytest.fixture
def seed(app, package, monkeypatch):
    def seed_fork(slug="third", group="legal"):
        monkeypatch.setenv("SLUG", slug)
        monkeypatch.setenv("FORMER_SLUG", "none")
        monkeypatch.setenv("GROUP", group)
        return app.seed(package.path / "fork")

    return seed_fork


@pytest.mark.parametrize("slug", ["first", "third"])
def test_a_renamed_skill_keeps_its_edit_and_its_revocation(app, seed, slug):
    assert seed(slug).counts["skill_rename"] == 1
    assert app.skills() == {"inherited": "Do inherited.", slug: "Edited."}
    assert app.granted() == []
    app.command("enable", "plain")
    assert app.granted() == ["plain"]


def test_what_only_the_packages_changed_follows_the_package(app, seed):
    seed(group="contractors")
    assert app.groups() == ["staff", "contractors"]
    assert app.one("SELECT description FROM channels") == "For contractors."
    assert app.sql("SELECT FROM agent_profiles WHERE deleted_at IS NOT NULL") == []


def test_a_skill_stays_if_the_file_of_its_own_layer_is_missing(app, seed, package):
    (package.path / "base/skills.yaml").unlink()
    agents = (package.path / "fork/agents.yaml").read_text()
    package.write("fork/agents.yaml", agents.replace("plain, ", ""))
    notices = [(notice.id, notice.what) for notice in seed().notices]
    assert ("inherited", "kept") in notices
    assert "inherited" in app.skills()
