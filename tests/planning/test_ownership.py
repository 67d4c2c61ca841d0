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


def test_an_administrators_skill_gets_the_packages_grants_like_any_other(app, seeded):
    app.save_as_administrator("aa")
    app.seed(seeded.ship(skills=["bb"], agents=[agent("bot")]))
    assert app.grants() == set()
    agents = [agent("bot", "aa"), agent("new", "aa")]
    app.seed(seeded.ship(skills=["aa", "bb"], agents=agents))
    assert app.grants() == {("aa", "bot", OURS), ("aa", "new", OURS)}


def same_as_created(**fields):
    """Return the entry that has the text which `create_skill` gives to `aa`."""
    text = {"title": "Own aa", "summary": "Own summary.", "instructions": "Mine."}
    return skill("aa", **text | fields)


def test_a_skill_for_everyone_is_adopted_once_text_and_tool_refs_agree(app, package):
    app.create_skill("aa", owner=None)
    package.ship(agents=[agent("bot", "aa")])
    assert app.seed(package.ship(skills=[same_as_created(tools=["a/b"])])).skipped
    assert not app.seed(package.ship(skills=[same_as_created()])).skipped
    assert (app.origin("aa"), app.granted()) == ("catalogue", ["aa"])


@pytest.mark.parametrize("is_granted_in_south", [False, True])
def test_with_several_tenants_a_skill_for_everyone_is_neither_exported_nor_adopted(
    app, package, south, cli, is_granted_in_south
):
    app.seed(package.ship(skills=["own"]))
    app.seed(south.ship(skills=["theirs"], agents=[agent("clerk")]))
    app.create_skill("aa", owner=None)
    if is_granted_in_south:
        app.grant("aa", "clerk")
    assert cli("export", package, "--tenant", "acme", "--json").json["skills"] == []
    assert app.seed(package.ship(skills=["own", same_as_created()])).skipped
    assert app.origin("aa") == "yours"
    assert served(app, tenant="acme") == ["aa", "own"]
    assert served(app, tenant="south") == ["aa", "theirs"]


@pytest.fixture
def synced_south(app, north):
    """OpenBot has synced a second tenant, and an administrator has saved its skill."""
    app.sql("""
        INSERT INTO deployment_packages (tenant_id, source_path, checksum) VALUES ('south', '', 'sync');
        INSERT INTO agents (id, name, type, configuration, package_id)
            SELECT 'bot', 'Bot', 'built_in', '{}', id FROM deployment_packages WHERE tenant_id = 'south'""")
    app.create_skill("aa", owner=None, text="Saved.", tools=["by/hand"])
    app.grant("aa", "bot", OURS)
    app.grant("aa", "polar")


def test_a_skill_that_was_saved_before_the_first_run_stays_its_tenants(
    app, synced_south, south, cli, tmp_path
):
    grants = app.grants()
    assert served(app, tenant="north") == []
    app.seed(PackageFolder(tmp_path / "north", "north").ship(skills=["other"]))
    (conflict,) = app.seed(
        south.ship(skills=["aa"], agents=[agent("bot", "aa")])
    ).conflicts
    assert "unknown version" in conflict.reason
    assert (app.skills()["aa"], app.tools("aa")) == ("Saved.", ["by/hand"])
    assert app.grants() == grants
    assert (served(app, tenant="north"), served(app, tenant="south")) == (
        ["other"],
        ["aa"],
    )
    app.command("revert", "aa", tenant="south")
    assert (app.skills()["aa"], app.tools("aa")) == ("Shipped.", [])


def test_if_two_tenants_granted_a_saved_skill_the_first_to_run_holds_it(
    app, synced_south, south, tmp_path
):
    app.sql("UPDATE plugin_grants SET granted_by = 'tenant-package'")
    app.seed(south.ship(skills=["aa"], agents=[agent("bot", "aa")]))
    late = PackageFolder(tmp_path / "north", "north")
    (skipped,) = app.seed(
        late.ship(skills=["aa"], agents=[agent("polar", "aa")])
    ).skipped
    assert skipped.reason == "the tenant 'south' has taken it"
    assert (app.granted(), app.granted("polar")) == (["aa"], [])


def test_a_skill_that_an_administrator_deleted_and_wrote_again_stays_with_its_tenant(
    app, seeded, south
):
    app.seed(south.ship(skills=["own"]))
    app.sql(
        "DELETE FROM skills WHERE slug = 'aa'; DELETE FROM plugin_grants WHERE ref = 'aa'"
    )
    app.create_skill("aa", owner=None)
    row = app.sql("SELECT xmin::text FROM skills WHERE slug = 'aa'")
    for _ in ("before a run", "after one", "after two"):
        assert served(app, tenant="south") == ["own"]
        assert served(app, tenant="acme") == ["aa", "bb"]
        assert app.seed(seeded, force=True).skipped[0].reason == "a person has taken it"
    assert app.sql("SELECT xmin::text FROM skills WHERE slug = 'aa'") == row

    app.seed(seeded.ship(skills=[same_as_created(), "bb"]))
    assert (app.origin("aa"), app.granted()) == ("catalogue", ["aa", "bb"])


@pytest.mark.parametrize("slug_now", ["aa", "zz"])
def test_a_rewritten_skill_stays_hidden_after_its_tenant_is_removed(
    app, seeded, south, cli, slug_now
):
    app.seed(south.ship(skills=["own"]))
    app.delete_skill("aa")
    app.create_skill("aa", owner=None)
    if slug_now == "zz":
        moved = skill("zz", former_slugs=["aa"])
        app.seed(seeded.ship(skills=[moved, "bb"], agents=[agent("bot")]))
    cli("remove", "--tenant", "acme", "--yes")
    assert "Title aa" not in repr(app.versions())
    assert served(app, tenant="south") == ["own"]
    assert app.seed(south.ship(skills=["aa", "own"])).skipped
    assert (app.skills()["aa"], served(app, tenant="south")) == ("Mine.", ["own"])

    app.delete_skill("aa")
    assert not app.seed(south).skipped
    assert served(app, tenant="south") == ["aa", "own"]


@pytest.mark.parametrize("skills", [["aa", "bb"], ["bb"]])
def test_a_removed_tenant_that_returns_leaves_a_rewritten_skill_alone(
    app, seeded, cli, skills
):
    app.delete_skill("aa")
    app.create_skill("aa", owner=None)
    cli("remove", "--tenant", "acme", "--yes")
    app.seed(seeded.ship(skills=skills, agents=[], channels=[]), force=True)
    assert app.skills() == {"aa": "Mine.", "bb": "Shipped."}
    app.delete_skill("aa")
    app.seed(seeded)
    assert app.skills() == dict.fromkeys(skills, "Shipped.")


def test_a_tenant_gives_up_a_slug_that_another_tenants_row_has(app, seeded, south):
    """A restore can bring back the row of a tenant that had the slug before."""
    app.seed(south.ship(skills=["cc"]))
    app.sql("CREATE TEMP TABLE dumped AS SELECT * FROM skills WHERE slug = 'cc'")
    app.seed(south.ship(skills=[]))
    app.seed(seeded.ship(skills=["aa", "bb", "cc"]))
    app.sql("DELETE FROM skills WHERE slug = 'cc'; INSERT INTO skills TABLE dumped")
    assert app.seed(seeded).skipped

    app.seed(south)  # This retires the row again.
    assert not app.seed(south.ship(skills=["cc"])).skipped


def test_a_deleted_skill_keeps_its_slug_against_another_tenant(app, seeded, south):
    app.delete_skill("aa")
    assert app.seed(south.ship(skills=["aa"], agents=[agent("clerk", "aa")])).skipped
    app.seed(seeded)
    assert (app.granted(), app.granted("clerk")) == (["aa", "bb"], [])


@pytest.mark.parametrize("successor", ["tenant", "administrator"])
def test_a_disabled_skill_frees_its_slug_once_it_is_dropped_and_displaces_nobody(
    app, seeded, south, successor
):
    app.command("disable", "aa")
    app.seed(south.ship(skills=[skill("aa", instructions="Mine.")]))
    app.seed(seeded.ship(skills=["bb"], agents=[agent("bot", "bb")]))
    if successor == "administrator":
        app.create_skill("aa", owner=None)
    app.seed(south)
    plan = app.seed(seeded.ship(skills=["aa", "bb"], agents=[agent("bot", "aa", "bb")]))
    assert [notice.what for notice in plan.notices if notice.id == "aa"] == ["disabled"]
    assert (app.skills()["aa"], app.granted()) == ("Mine.", ["bb"])
    assert served(app, tenant="south") == ["aa"]
    app.command("enable", "aa", code=4)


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


@pytest.mark.parametrize("former_slugs", [[], ["aa"]])
def test_a_rewritten_skill_stays_hidden_when_its_tenant_moves_to_another_slug(
    app, seeded, south, former_slugs
):
    app.seed(south.ship(skills=["own"]))
    app.delete_skill("aa")
    app.create_skill("aa", owner=None)
    moved = skill("zz", former_slugs=former_slugs)
    app.seed(seeded.ship(skills=[moved, "bb"], agents=[agent("bot")]))
    assert served(app, tenant="south") == ["own"]

    app.delete_skill("aa")
    app.seed(seeded)
    assert not app.seed(south.ship(skills=["aa"])).skipped


def test_a_disabled_skill_does_not_adopt_and_remove_an_administrators_copy(
    app, package
):
    app.seed(package.ship(skills=[same_as_created()]))
    app.command("disable", "aa")
    app.create_skill("aa", owner=None)
    app.seed(package)
    assert app.skills() == {"aa": "Mine."}
