"""history, show, disable and enable."""

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill


@pytest.fixture
def cli(cli_here):
    return cli_here


def versions(cli, slug="one"):
    return [
        (each["version"], each["reason"])
        for each in cli("history", slug, "--json").json["versions"]
    ]


def test_the_version_rises_with_text_tools_files_or_frontmatter_and_not_otherwise(
    app, package
):
    steps = [
        ({}, 1),
        ({"categories": ["billing"], "license": "MIT"}, 2),
        ({"body": "New."}, 3),
        ({"tools": ["a/b"]}, 4),
        ({"files": {"a.txt": "1"}}, 5),
        ({}, 5),
    ]
    fields = {}
    for change, version in steps:
        fields |= change
        app.seed(package.folder_skill("one", **fields), force=True)
        assert (
            app.one("SELECT state -> 'version' FROM seeder_skills")
            == app.history("one")[-1][0]
            == version
        )


def test_history_gives_sources_and_diffs_also_of_an_edit_that_no_run_has_seen(
    app, cli, package
):
    checksum = app.seed(package.ship(skills=["one"])).checksum
    app.edit_skill("one")
    first, second, *diff = cli("history", "/one").stdout.splitlines()
    assert first.startswith("version 1")
    assert f"UTC  created  (from package {checksum[:12]}, by " in first
    assert second == "version 2  since the last run  edited  (from the application)"
    assert [line.strip() for line in diff] == [
        "instructions:",
        "- Shipped.",
        "+ Edited.",
    ]
    app.seed(package)
    assert versions(cli) == [(1, "created"), (2, "edited")]


def test_any_version_of_a_retired_skill_can_be_put_back(app, cli, package):
    first = skill("one", instructions="First.\n", tools=["a/b"], categories=["billing"])
    for skills in ([first], ["one"], []):
        app.seed(package.ship(skills=skills))
    assert versions(cli) == [(1, "created"), (2, "updated"), (2, "retired")]
    assert "Shipped." in cli("show", "one").stdout
    assert "its latest is 2" in cli("show", "one", "--version", "3", code=2).stderr
    package.write("skills/one/SKILL.md", cli("show", "one", "--version", "1").stdout)
    put_back = seeder.validate(package).skills["one"]
    assert put_back[1:6] == (
        "Title one",
        "About one.",
        "First.\n",
        ["a/b"],
        {"categories": ["billing"]},
    )


def test_a_disabled_skill_stays_out_and_comes_back_with_its_grants_and_edit(
    app, cli, package
):
    app.seed(
        package.ship(
            skills=[skill("one", tools=["a/b"])], agents=[agent("helper", "one")]
        )
    )
    app.create_agent("mine")
    app.grant("one", "mine")
    app.edit_skill("one")
    content = app.content()
    cli("disable", "one")
    assert "already" in cli("disable", "one").stdout
    for force in (False, True):
        assert [notice.what for notice in app.seed(package, force=force).notices] == [
            "disabled"
        ]
        assert (app.skills(), app.grants()) == ({}, set())
    cli("enable", "one")
    assert app.content() == content
    assert [notice.what for notice in app.seed(package).notices] == ["edited"]


def test_enable_catches_up_with_the_package(app, cli, package):
    app.seed(package.ship(skills=["one"], agents=[agent("helper", "one")]))
    cli("disable", "one")
    app.seed(
        package.ship(
            skills=[skill("one", instructions="New.")],
            agents=[agent("helper"), agent("other", "one")],
        )
    )
    cli("enable", "one")
    assert (app.skills(), app.grants()) == (
        {"one": "New."},
        {("one", "other", "tenant-package")},
    )
    assert app.seed(package).outcome == "unchanged"


def test_enable_refuses_a_taken_slug_and_a_skill_no_longer_shipped(app, cli, package):
    app.seed(package.ship(skills=["one", "two"]))
    for slug in ("one", "two"):
        cli("disable", slug)
    app.create_skill("one")
    app.seed(package.ship(skills=["one"]))
    assert "a person has taken it" in cli("enable", "one", code=4).stderr
    assert "no longer ships it" in cli("enable", "two", code=4).stderr
    assert app.skills() == {"one": "Mine."}


@pytest.mark.parametrize("command", ["disable", "enable"])
def test_a_persons_skill_and_an_unknown_one_are_refused(app, cli, package, command):
    app.seed(package.ship(skills=["shipped"]))
    app.create_skill("mine")
    before = app.versions()
    assert "a person" in cli(command, "mine", code=4).stderr
    assert "did you mean 'shipped'?" in cli(command, "shiped", code=2).stderr
    assert app.versions() == before


def test_disable_never_cascades(app, cli, package):
    app.seed(package.ship(skills=["one"]))
    app.sql(
        "CREATE TABLE pins (skill text REFERENCES skills ON DELETE CASCADE); INSERT INTO pins VALUES ('one')"
    )
    assert "'pins' refers to it" in cli("disable", "one", code=4).stderr


def test_with_several_tenants_one_must_be_named(app, cli, package, tmp_path):
    app.seed(package.ship(skills=["one"]))
    app.seed(PackageFolder(tmp_path / "other", "globex").ship(skills=["two"]))
    assert "'acme', 'globex'" in cli("list", code=2).stderr
    assert (
        "the tenant 'globex'"
        in cli("disable", "two", "--tenant", "acme", code=4).stderr
    )
    assert [
        each["slug"]
        for each in cli("list", "--json", "--tenant", "globex").json["skills"]
    ] == ["two"]


@pytest.mark.parametrize("by_run", [True, False])
def test_a_disabled_skill_that_something_puts_back_is_retracted_again(
    app, cli, package, by_run
):
    app.seed(package.ship(skills=["one"], agents=[agent("helper", "one")]))
    app.create_agent("mine")
    app.grant("one", "mine")
    granted = app.grants()
    cli("disable", "one")
    app.create_skill("one", owner=None, origin="catalogue", text="Back.")
    app.grant("one", "helper", by="tenant-package")
    assert seeder.prompt(app.url) == ""
    cli(*(["run", package] if by_run else ["disable", "one"]))
    assert (app.skills(), app.grants()) == ({}, set())
    assert (2, "adopted", "Back.") in app.history("one")
    cli("enable", "one")
    assert app.grants() == granted


def test_the_files_of_any_version_can_be_read_back(app, cli, package):
    for content in ("First.", "Second."):
        app.seed(package.folder_skill("one", files={"notes.md": content}))
    assert cli("show", "one", "--version", "1", "--file", "notes.md").stdout == "First."
    assert (
        "did you mean 'notes.md'"
        in cli("show", "one", "--file", "note.md", code=2).stderr
    )


def test_show_warns_if_a_person_has_taken_the_slug(app, cli, package):
    app.seed(package.ship(skills=["one"]))
    app.delete_skill("one")
    app.create_skill("one")
    shown = cli("show", "one")
    assert shown.logged("skill_taken") and "Shipped." in shown.stdout


def test_a_disabled_skill_that_is_back_and_referred_to_is_not_cascaded_away(
    app, cli, package
):
    app.seed(package.ship(skills=["one"]))
    cli("disable", "one")
    app.create_skill("one", owner=None, origin="catalogue", text="Back.")
    app.sql(
        "CREATE TABLE pins (skill text REFERENCES skills ON DELETE CASCADE); INSERT INTO pins VALUES ('one')"
    )
    assert [notice.what for notice in app.seed(package).notices] == ["kept"]
    assert (app.column("SELECT skill FROM pins"), seeder.prompt(app.url)) == (
        ["one"],
        "",
    )
    app.sql("DELETE FROM pins")
    assert app.seed(package).counts == {"skill_disable": 1}
