"""Skills that belong to a person, an administrator or another tenant."""

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill

OURS = "tenant-package"


@pytest.fixture
def south(tmp_path):
    return PackageFolder(tmp_path / "south", "south")


@pytest.fixture
def north(app):
    """A tenant that OpenBot's own sync wrote, and that the seeder has never seeded."""
    app.sql("""
        INSERT INTO deployment_packages (tenant_id, source_path, checksum) VALUES ('north', '', 'sync');
        INSERT INTO agents (id, name, type, configuration, package_id)
            SELECT 'polar', 'Polar', 'built_in', '{}', id FROM deployment_packages;
        INSERT INTO agent_profiles (agent_id, title, role_description, avatar_seed, visibility)
            VALUES ('polar', '', '', '', 'public')""")
    for slug in ("shared", "private"):
        app.create_skill(slug, owner=None, origin="catalogue", text="Of north.")
        app.grant(slug, "polar", OURS)


def served(app, **scope):
    with seeder.Catalogue(app.url, **scope) as catalogue:
        return sorted(found.slug for found in catalogue.search("title summary"))


def test_a_tenant_that_was_only_synced_keeps_its_skills_to_itself(
    app, north, south, cli, tmp_path
):
    south.ship(skills=["shared", "own"], agents=[agent("bot", "shared", "own")])
    assert [notice.id for notice in app.seed(south).skipped] == ["shared"]
    assert app.skills()["shared"] == "Of north."
    assert (app.granted(), app.granted("polar")) == (["own"], ["private", "shared"])
    assert served(app, tenant="south") == ["own"]
    assert cli("export", tmp_path / "out", "--json").json["skills"] == ["own"]


def test_the_default_tenant_is_chosen_among_the_seeded_ones(app, north, south, cli):
    app.seed(south.ship(skills=["own"]))
    assert cli("status", "--json").json["tenant"] == "south"
    assert served(app) == ["own"]


def test_an_administrators_skill_that_another_tenants_agent_holds_is_not_adopted(
    app, seeded, south, cli
):
    app.seed(south.ship(skills=["own"]))
    app.create_skill("common", owner=None)
    app.grant("common", "bot")
    cli("export", south, "--tenant", "south")
    app.seed(south)
    assert app.one("SELECT origin FROM skills WHERE slug = 'common'") == "yours"
    assert served(app, agent="bot") == ["aa", "bb", "common"]
    assert served(app, tenant="south") == ["common", "own"]


def test_another_tenants_skill_stays_hidden_once_an_administrator_has_saved_it(
    app, seeded, south, cli, tmp_path
):
    app.seed(south.ship(skills=["own"]))
    app.save_as_administrator("aa")
    assert served(app, tenant="south") == ["own"]
    exported = cli("export", tmp_path / "out", "--tenant", "south", "--json")
    assert exported.json["skills"] == ["own"]


def test_a_disabled_skill_keeps_its_slug_against_another_tenant(app, seeded, south):
    app.command("disable", "aa")
    south.ship(skills=[skill("aa", instructions="Of south.")])
    for _ in range(2):
        (skipped,) = app.seed(south).skipped
        assert (skipped.id, "acme" in skipped.reason) == ("aa", True)
    app.command("enable", "aa")
    assert (app.skills()["aa"], app.granted()) == ("Shipped.", ["aa", "bb"])


def test_the_files_and_frontmatter_of_an_administrators_skill_follow_the_package(
    app, package, cli
):
    files = {"key.pem": "Leaked key.", "notes.md": "Old."}
    app.seed(package.folder_skill("aa", files=files))
    app.save_as_administrator("aa")
    (package.path / "skills/aa/key.pem").unlink()
    frontmatter = {"disable-model-invocation": True}
    app.seed(package.folder_skill("aa", files={"notes.md": "New."}, **frontmatter))
    with seeder.Catalogue(app.url) as catalogue:
        found = catalogue.get("aa")
        assert (found.instructions, found.for_models) == ("Theirs.", False)
        assert (found.files, catalogue.file("aa", "notes.md")) == (
            ["notes.md"],
            b"New.",
        )
    cli("history", "aa", "--erase", "--yes")
    assert app.column("SELECT content FROM seeder_blobs") == [b"New."]


@pytest.mark.parametrize("state", ["live", "saved", "disabled", "retired"])
def test_no_old_tool_ref_survives_an_erase(app, package, cli, state):
    app.seed(package.ship(skills=[skill("aa", tools=["a/leak"])]))
    if state == "saved":
        app.save_as_administrator("aa")
        app.sql("DELETE FROM skill_tools")
    if state == "disabled":
        app.command("disable", "aa")
    app.seed(package.ship(skills=[skill("aa", tools=["a/clean"])]))
    if state == "retired":
        app.seed(package.ship(skills=[]))
    cli("history", "aa", "--erase", "--yes")
    assert "leak" not in repr(app.versions())


def test_not_even_force_writes_an_administrators_skill(app, seeded):
    app.save_as_administrator("aa")
    row = "SELECT xmin::text, s::text FROM skills s WHERE slug = 'aa'"
    before = app.sql(row)
    changed = skill("aa", title="New", tools=["a/b"])
    plan = app.seed(seeded.ship(skills=[changed, "bb"]), force=True)
    assert (app.sql(row), app.tools("aa")) == (before, [])
    assert [notice.id for notice in plan.skipped] == ["aa"]


def test_an_administrators_skill_regains_the_grants_it_had_and_gets_no_new_one(
    app, seeded
):
    app.save_as_administrator("aa")
    app.seed(seeded.ship(skills=["bb"], agents=[agent("bot")]))
    assert app.grants() == set()
    agents = [agent("bot", "aa"), agent("new", "aa")]
    app.seed(seeded.ship(skills=["aa", "bb"], agents=agents))
    assert app.grants() == {("aa", "bot", OURS)}


@pytest.mark.parametrize("is_seeded", [False, True])
def test_an_administrators_skill_is_adopted_once_text_and_tool_refs_agree(
    app, package, is_seeded
):
    if is_seeded:
        app.seed(package.ship(skills=["aa"]))
        app.save_as_administrator("aa")
        same = skill("aa", instructions="Theirs.")
    else:
        app.create_skill("aa", owner=None)
        same = skill("aa", title="Own aa", summary="Own summary.", instructions="Mine.")
    package.ship(agents=[agent("bot", "aa")])
    assert app.seed(package.ship(skills=[same | {"tools": ["a/b"]}])).skipped
    assert not app.seed(package.ship(skills=[same])).skipped
    assert (app.one("SELECT origin FROM skills"), app.granted()) == (
        "catalogue",
        ["aa"],
    )


def test_a_persons_skill_is_not_adopted_even_if_the_package_says_the_same(app, package):
    app.create_skill("aa")
    same = skill("aa", title="Own aa", summary="Own summary.", instructions="Mine.")
    assert app.seed(package.ship(skills=[same], agents=[agent("bot", "aa")])).skipped
    assert (app.one("SELECT origin FROM skills"), app.granted()) == ("yours", [])


def test_a_former_id_that_the_database_never_had_is_not_reported(app, package):
    package.brand("acme", former_ids=["personal"])
    for skills in (["aa"], ["aa", "bb"]):
        plan = app.seed(package.ship(skills=skills))
        assert ("tenant_move" in plan.counts, plan.notices) == (False, ())


def test_hiding_a_seeded_agent_warns_and_names_the_unset_variable(
    app, package, monkeypatch
):
    package.ship(agents=[agent("remote", endpoint="${AGENT_URL:-}")])
    monkeypatch.setenv("AGENT_URL", "http://far")
    app.seed(package)
    monkeypatch.delenv("AGENT_URL")
    (warning,) = app.warnings_of_run(package)
    assert "remote" in warning and "AGENT_URL" in warning
    assert app.one("SELECT deleted_at IS NOT NULL FROM agent_profiles")
