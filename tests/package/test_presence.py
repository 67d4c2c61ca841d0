"""Absence is no order: each test loads a package, breaks it, and asks again."""

import shutil

import pytest
import yaml

import seeder
from seeder.package.origin import Presence
from tests.support.packages import agent, channel


def delete(path):
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink()


def empty(path):
    was_folder = path.is_dir()
    delete(path)
    if was_folder:
        path.mkdir()
    else:
        path.write_text("# nothing\n")


def leave(name):
    def only_that_file(path):
        empty(path)
        (path / name).write_text("")

    return only_that_file


def say(text):
    return lambda path: path.write_text(text)


@pytest.fixture(params=["top layer", "lower layer"])
def layer(request, package):
    if request.param == "top layer":
        return package
    return request.getfixturevalue("upstream")


@pytest.mark.parametrize(
    "path, change, kept",
    [
        ("skills.yaml", delete, {"listed"}),
        ("skills.yaml", empty, {"listed"}),
        ("skills.yaml", say("skills: []"), set()),
        ("skills", delete, {"own"}),
        ("skills", empty, {"own"}),
        ("skills", leave("..data"), {"own"}),
        ("skills", leave(".gitkeep"), set()),
        ("skills", leave("README.md"), set()),
        ("skills/own", empty, {"own"}),
        ("skills/own", leave("SKILLS.md"), {"own"}),
        ("skills/own", leave("old.pyc"), set()),
        ("skills/own", delete, set()),
        ("flat", empty, {"child"}),
        ("flat", leave(".git"), {"child"}),
        ("flat", leave(".gitkeep"), set()),
        ("vendor", empty, {"deep", "other", "starred"}),
        ("vendor/x", empty, {"deep", "other"}),
        ("vendor/x", leave(".gitkeep"), set()),
        ("vendor/x/sub", empty, {"deep"}),
        ("vendor/x/sub", leave("README.md"), set()),
        ("vendor/x/sub/deep", leave("notes.md"), {"deep"}),
        ("vendor/x/sub/deep", delete, set()),
        ("vendor/y", empty, {"starred"}),
        ("seeder.yaml", delete, {"child", "deep", "other", "starred"}),
        ("seeder.yaml", say("include:"), {"child", "deep", "other", "starred"}),
        ("seeder.yaml", say("include: [./flat]"), set()),
    ],
)
def test_only_a_skill_whose_source_is_absent_is_kept(
    package, layer, path, change, kept
):
    layer.ship(skills=["listed"]).folder_skill("own").folder_skill("child", root="flat")
    layer.folder_skill("deep", root="vendor/x/sub").folder_skill(
        "other", root="vendor/x"
    )
    layer.folder_skill("starred", root="vendor/y/skills")
    layer.write(
        "seeder.yaml", "include: [./flat, vendor/x/**/SKILL.md, vendor/*/skills]"
    )
    layer.write("skills/README.md", "").write("vendor/x/sub/README.md", "")
    before = seeder.validate(package)
    change(layer.path / path)
    after = seeder.validate(package)

    gone = [each for slug, each in before.skills.items() if slug not in after.skills]
    why = after.presence.why_skill_is_kept
    assert gone and after.checksum != before.checksum
    assert {
        each.slug for each in gone if why(each.slug, each.source, each.home)
    } == kept


@pytest.mark.parametrize(
    "path, change, kept",
    [
        ("agents.yaml", delete, True),
        ("agents.yaml", empty, True),
        ("agents.yaml", say("agents: []"), False),
        ("agents", delete, True),
        ("agents", empty, True),
        ("agents", leave(".gitkeep"), False),
        ("agents/own.yaml", empty, True),
        ("agents/own.yaml", delete, False),
    ],
)
def test_only_an_agent_whose_source_is_absent_keeps_its_grants(
    package, layer, path, change, kept
):
    layer.ship(agents=[agent("listed")]).write("agents/README.md", "")
    layer.write("agents/own.yaml", yaml.safe_dump(agent("own")))
    before = seeder.validate(package)
    change(layer.path / path)
    after = seeder.validate(package)
    (gone,) = before.agents.keys() - after.agents.keys()
    reason = after.presence.why_grants_are_kept(gone, before.agents[gone].home)
    assert bool(reason) == kept


def test_a_lost_extends_keeps_the_lower_layers_skills(package, upstream):
    upstream.ship(skills=["one"])
    one = seeder.validate(package).skills["one"]

    def reason(settings):
        presence = seeder.validate(package.write("seeder.yaml", settings)).presence
        return presence.why_skill_is_kept("one", one.source, one.home)

    assert reason("") == (
        "seeder.yaml or its 'extends' is missing or blank; "
        "'extends: []' or --force retires it"
    )
    assert reason("extends: []") is None


def test_homes_are_blank_in_plain_cases(package):
    package.ship(skills=["one"], agents=[agent("bot")]).folder_skill("two")
    valid = seeder.validate(package)
    entries = [*valid.skills.values(), *valid.agents.values()]
    assert [each.home for each in entries] == ["", "", ""]
    assert valid.presence.patch_files == ()


def test_an_included_skill_with_no_home_on_record_is_kept_by_any_empty_include(package):
    package.folder_skill("one", root="vendor").write("seeder.yaml", "include: ./vendor")
    why = seeder.validate(package).presence.why_skill_is_kept
    assert why("old", "seeder.yaml", "") is None
    empty(package.path / "vendor")
    valid = seeder.validate(package)
    assert "vendor is empty" in valid.presence.why_skill_is_kept(
        "old", "seeder.yaml", ""
    )
    assert "is a submodule not checked out?" in valid.warnings[0].message


@pytest.mark.parametrize(
    "path, change, refused",
    [
        ("skills.yaml", delete, True),
        ("skills.yaml", empty, True),
        ("skills.yaml", say("skills: []"), False),
        ("channels.yaml", delete, True),
        ("brand.yaml", delete, True),
        ("agents/bot.yaml", delete, True),
        ("agents/bot.yaml", say("agents: []"), False),
        ("agents", empty, True),
        ("skills", empty, True),
        ("skills/two", delete, False),
    ],
)
def test_a_file_that_held_patches_must_not_go_missing(
    package, upstream, path, change, refused
):
    upstream.ship(skills=["one", "two"], agents=[agent("bot")], channels=[channel("c")])
    package.ship(skills=[{"slug": "one", "enabled": False}])
    package.ship(channels=[{"id": "c", "allowed_groups": ["staff"]}])
    package.folder_skill("two").folder_skill("three")
    package.write("agents/bot.yaml", "{id: bot, enabled: false}")
    package.write("agents/README.md", "")
    before = seeder.validate(package).presence
    assert before.lost_patches(before.patch_files) == []

    change(package.path / path)
    lost = seeder.validate(package).presence.lost_patches(before.patch_files)
    assert [problem.file.startswith(path) for problem in lost] == [True] * refused


def test_the_advice_on_a_lost_agent_patch_works(package, upstream):
    upstream.ship(agents=[agent("bot")])
    package.write("agents/bot.yaml", "{id: bot, enabled: false}")
    patch_files = seeder.validate(package).presence.patch_files
    delete(package.path / "agents")
    (problem,) = seeder.validate(package).presence.lost_patches(patch_files)
    assert "'agents: []' in it" in problem.message
    package.write(problem.file, "agents: []")
    assert seeder.validate(package).presence.lost_patches(patch_files) == []


def test_a_lost_exclude_switches_no_skill_on(package):
    package.folder_skill("draft").write("seeder.yaml", "exclude: draft")
    patch_files = seeder.validate(package).presence.patch_files
    delete(package.path / "seeder.yaml")
    (problem,) = seeder.validate(package).presence.lost_patches(patch_files)
    assert "seeder.yaml is missing or blank" in problem.message


def test_files_that_are_not_read_are_not_lost(package):
    patch_files = ["agents.yaml", "agents/bot.yaml", "channels.yaml"]
    presence = seeder.validate(package, skills_only=True).presence
    assert presence.lost_patches(patch_files) == []
    assert Presence().lost_patches(patch_files) == []
