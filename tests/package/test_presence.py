"""What stays when files are missing. Each test loads a package, breaks it, and asks again."""

import shutil

import pytest
import yaml

import seeder
from seeder.package.paths import PackagePath
from seeder.package.presence import Presence
from tests.support.packages import ROOT, PackageFolder, agent, channel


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


def leave(*names):
    def only_those_files(path):
        empty(path)
        for name in names:
            (path / name).parent.mkdir(exist_ok=True)
            (path / name).write_text("")

    return only_those_files


def link_as_text(path):
    """Check a link out as git does on Windows."""
    delete(path)
    path.write_text("../../shared/somewhere")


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
        ("skills", leave("moved.txt"), {"own"}),
        ("skills/own", empty, {"own"}),
        ("skills/own", link_as_text, {"own"}),
        ("skills/own", leave("SKILLS.md"), {"own"}),
        ("skills/own", leave("old.pyc"), set()),
        ("skills/own", delete, set()),
        ("flat", empty, {"child"}),
        ("flat", leave(".git"), {"child"}),
        ("flat", leave(".gitkeep"), set()),
        ("flat", leave(".gitkeep", ".DS_Store"), set()),
        ("flat", leave("README.md"), {"child"}),
        ("flat", leave("MOVED.txt"), {"child"}),
        ("flat", leave(".gitignore"), {"child"}),
        ("flat", leave(".gitkeep", "README.md"), {"child"}),
        ("flat", leave("README.md", "assets/.gitkeep"), {"child"}),
        ("flat/child", link_as_text, {"child"}),
        ("flat/child", leave("README.md"), {"child"}),
        ("flat/child", leave(".gitkeep"), set()),
        ("vendor/x", leave("README.md"), {"deep", "other"}),
        ("vendor/x", leave("docs/moved.md"), {"deep", "other"}),
        ("vendor/y", leave("README.md"), {"starred"}),
        ("vendor/y", link_as_text, {"starred"}),
        ("vendor/y/skills", link_as_text, {"starred"}),
        ("vendor/y/skills", leave("README.md"), {"starred"}),
        ("vendor", empty, {"deep", "other", "starred"}),
        ("vendor/x", empty, {"deep", "other"}),
        ("vendor/x", leave(".gitkeep"), set()),
        ("vendor/x/sub", empty, {"deep"}),
        ("vendor/x/sub", leave("README.md"), {"deep"}),
        ("vendor/x/sub", leave(".gitkeep"), set()),
        ("vendor/x/sub", delete, set()),
        ("vendor/x/sub/deep", leave("notes.md"), {"deep"}),
        ("vendor/x/sub/deep", delete, {"deep"}),  # a README is all that is left
        ("vendor/x/other", delete, set()),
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
    why = after.presence.why_skill_stays
    assert gone and after.checksum != before.checksum
    assert {each.slug for each in gone if why(each.slug, each.declared_in)} == kept


@pytest.mark.parametrize("entry", ["kit/skills", "kit/skills/*", "kit/**", "*/skills"])
@pytest.mark.parametrize("note", ["README.md", "MOVED.txt", "docs/moved.md"])
def test_an_include_whose_skills_moved_away_retires_none(app, package, entry, note):
    package.write("seeder.yaml", f"include: ['{entry}']\nexclude: docs")
    package.folder_skill("one", root="kit/skills")
    app.seed(package.folder_skill("two", root="kit/skills"))
    leave(note)(package.path / "kit/skills")
    plan = app.seed(package)
    assert app.skills().keys() == {"one", "two"}
    assert "holds no skill" in plan.warnings[-1].message
    assert [notice.what for notice in plan.notices] == ["kept", "kept"]

    leave(".gitkeep")(package.path / "kit/skills")
    app.seed(package)
    assert app.skills() == {}


@pytest.mark.parametrize(
    "change, kept", [(leave("README.md"), True), (leave(".gitkeep"), False)]
)
def test_each_folder_of_skills_that_a_glob_matches_is_a_source(package, change, kept):
    package.write("seeder.yaml", "include: v/*/skills")
    package.folder_skill("one", root="v/a/skills").folder_skill(
        "two", root="v/b/skills"
    )
    place = seeder.validate(package).skills["one"].declared_in
    change(package.path / "v/a/skills")
    assert bool(seeder.validate(package).presence.why_skill_stays("one", place)) == kept


def move_to(name):
    return lambda path: path.rename(path.with_name(name))


def mount_as_configmap(path):
    (path.parent / "..data").mkdir()
    path.rename(path.parent / "..data" / path.name)
    path.symlink_to(f"..data/{path.name}")


def move_out_and_link(path):
    path.symlink_to(path.rename(path.parents[4] / path.name))


@pytest.mark.parametrize(
    "entry, path, change, excluded",
    [
        ("v/*/skills", "v/b/skills", move_to("plugins"), "v/b"),
        ("v/*/skills", "v/b/skills", delete, "v/b"),
        ("v/**/SKILL.md", "v/b/skills", delete, "v/b"),
        ("v/**", "v/b/skills", mount_as_configmap, "v/b/skills"),
        ("v/**", "v/a/skills/readme-writer", move_out_and_link, "readme-writer"),
        ("v/*/skills", "v/a/skills/readme-writer", link_as_text, "readme-writer"),
    ],
)
def test_skills_elsewhere_in_an_include_do_not_make_a_loss_look_meant(
    app, package, entry, path, change, excluded
):
    package.write("seeder.yaml", f"include: {entry}").write("v/b/README.md", "")
    package.folder_skill("one", root="v/a/skills")
    package.folder_skill("readme-writer", root="v/a/skills")
    app.seed(package.folder_skill("two", root="v/b/skills"))
    change(package.path / path)
    (notice,) = app.seed(package).notices
    assert (notice.what, len(app.skills())) == ("kept", 3)
    assert "exclud" in notice.reason

    app.seed(package.write("seeder.yaml", f"include: {entry}\nexclude: {excluded}"))
    assert len(app.skills()) == 2


def test_a_folder_without_skills_keeps_one_only_until_it_is_removed(app, package):
    package.write("seeder.yaml", "include: v/*/skills").write("v/b/README.md", "")
    package.folder_skill("one", root="v/a/skills")
    app.seed(package.folder_skill("two", root="v/b/skills"))
    delete(package.path / "v/b/skills")
    app.seed(package)
    delete(package.path / "v/b")
    app.seed(package)
    assert app.skills().keys() == {"one"}


@pytest.mark.parametrize("entry", ["./mount", "docs/**/SKILL.md", "'*/skills'"])
def test_an_include_that_is_pointed_at_no_skills_retires_none(app, package, entry):
    package.write("seeder.yaml", "include: ./old").write("docs/guide.md", "")
    app.seed(package.folder_skill("one", root="old"))
    delete(package.path / "old")
    (package.path / "mount").mkdir()
    app.seed(package.write("seeder.yaml", f"include: {entry}"))
    assert app.skills().keys() == {"one"}
    app.seed(package.write("seeder.yaml", "include: []"))
    assert app.skills() == {}


@pytest.mark.parametrize(
    "settings, kept",
    [
        ("include: [v/sales-*, v/office-*]", True),
        ("include: [v/sales-*, v/office-*]\nexclude: office-kit", False),
        ("include: [v/sales-*]", False),
    ],
)
def test_a_glob_that_finds_no_skill_retires_none_beside_another(
    package, settings, kept
):
    package.write("seeder.yaml", "include: [v/sales-*, v/office-*]")
    package.folder_skill("one", root="v/sales-kit")
    package.folder_skill("two", root="v/office-kit")
    place = seeder.validate(package).skills["two"].declared_in
    if "exclude" not in settings:
        delete(package.path / "v/office-kit")
    after = seeder.validate(package.write("seeder.yaml", settings))
    assert bool(after.presence.why_skill_stays("two", place)) == kept


def test_a_narrower_glob_at_the_top_retires_the_skills_that_it_leaves(package):
    package.write("seeder.yaml", "include: ./*-kit")
    package.folder_skill("one", root="sales-kit").folder_skill("two", root="office-kit")
    place = seeder.validate(package).skills["two"].declared_in
    after = seeder.validate(package.write("seeder.yaml", "include: ./sales-*"))
    assert after.skills.keys() == {"one"}
    assert after.presence.why_skill_stays("two", place) is None


def test_a_source_whose_other_skills_are_excluded_still_retires_one(package):
    package.write("seeder.yaml", "include: ./v\nexclude: draft")
    package.folder_skill("one", root="v").folder_skill("draft", root="v")
    place = seeder.validate(package).skills["one"].declared_in
    delete(package.path / "v/one")
    valid = seeder.validate(package)
    assert (valid.presence.why_skill_stays("one", place), valid.warnings) == (None, ())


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
    reason = after.presence.why_grants_stay(before.agents[gone].declared_in)
    assert bool(reason) == kept


def test_a_lost_extends_keeps_the_lower_layers_skills(package, upstream):
    upstream.ship(skills=["one"])
    one = seeder.validate(package).skills["one"]

    def reason(settings):
        presence = seeder.validate(package.write("seeder.yaml", settings)).presence
        return presence.why_skill_stays("one", one.declared_in)

    assert reason("") == (
        "seeder.yaml or its 'extends' is missing or blank; "
        "'extends: []' or --allow-missing retires it"
    )
    assert reason("extends: []") is None


def test_each_skill_and_agent_knows_the_path_that_declares_it(package, upstream):
    for layer, name in ((package, "top"), (upstream, "low")):
        layer.ship(skills=[f"{name}-listed"]).folder_skill(f"{name}-in", root="vendor")
        layer.write("agents/a.yaml", yaml.safe_dump(agent(f"{name}-bot")))
    upstream.write("seeder.yaml", "include: ./vendor")
    package.write("seeder.yaml", "extends: ../upstream\ninclude: ./vendor")
    valid = seeder.validate(package)
    lower = ("../upstream",)
    entries = valid.skills | valid.agents
    assert {name: each.declared_in for name, each in entries.items()} == {
        "top-listed": PackagePath("skills.yaml"),
        "top-in": PackagePath("vendor/top-in/", included=True),
        "top-bot": PackagePath("agents/a.yaml"),
        "low-listed": PackagePath("skills.yaml", lower),
        "low-in": PackagePath("vendor/low-in/", lower, included=True),
        "low-bot": PackagePath("agents/a.yaml", lower),
    }
    assert valid.presence.patched == {PackagePath("brand.yaml")}


def test_an_included_skill_from_version_0_1_is_kept_by_any_empty_include(package):
    package.folder_skill("one", root="vendor").write("seeder.yaml", "include: ./vendor")
    unknown = PackagePath(included=True)
    why = seeder.validate(package).presence.why_skill_stays
    assert why("old", unknown) is None
    empty(package.path / "vendor")
    valid = seeder.validate(package)
    assert "holds no skill" in valid.presence.why_skill_stays("old", unknown)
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
    assert before.lost_patch_errors(before.patched) == []

    change(package.path / path)
    lost = seeder.validate(package).presence.lost_patch_errors(before.patched)
    assert [problem.file.startswith(path) for problem in lost] == [True] * refused


def test_the_advice_on_a_lost_agent_patch_works(package, upstream):
    upstream.ship(agents=[agent("bot")])
    package.write("agents/bot.yaml", "{id: bot, enabled: false}")
    patch_files = seeder.validate(package).presence.patched
    delete(package.path / "agents")
    (problem,) = seeder.validate(package).presence.lost_patch_errors(patch_files)
    assert "'agents: []' in it" in problem.message
    package.write(problem.file, "agents: []")
    assert seeder.validate(package).presence.lost_patch_errors(patch_files) == []


def test_a_lost_exclude_switches_no_skill_on(package):
    package.folder_skill("draft").write("seeder.yaml", "exclude: draft")
    patch_files = seeder.validate(package).presence.patched
    delete(package.path / "seeder.yaml")
    (problem,) = seeder.validate(package).presence.lost_patch_errors(patch_files)
    assert "seeder.yaml is missing or blank" in problem.message


def test_files_that_are_not_read_are_not_lost(package):
    patch_files = [
        PackagePath("agents.yaml"),
        PackagePath("agents/bot.yaml"),
        PackagePath("channels.yaml"),
    ]
    presence = seeder.validate(package, skills_only=True).presence
    assert presence.lost_patch_errors(patch_files) == []
    assert Presence().lost_patch_errors(patch_files) == []


@pytest.fixture
def examples(tmp_path):
    """A copy of the example packages: staging extends fork, which extends support-desk."""
    return shutil.copytree(ROOT / "packages", tmp_path / "packages")


def test_a_new_layer_over_a_seeded_fork_plans_and_runs(app, examples):
    planned = seeder.plan(examples / "staging", against=examples / "fork")
    app.seed(examples / "fork")
    seeded = app.seed(examples / "staging")
    assert len(seeded.changes) == len(planned.changes) > 0
    refs = app.sql("SELECT ref FROM skill_tools WHERE skill_id = 'issue-refund'")
    assert refs and "erp/credit_note" not in str(refs)


@pytest.mark.parametrize(
    "seeded, deleted, named",
    [
        ("fork", "fork/channels.yaml", "../fork/channels.yaml"),
        ("staging", "fork/channels.yaml", "../fork/channels.yaml"),
        ("staging", "staging/channels.yaml", "channels.yaml"),
    ],
)
def test_a_missing_patch_file_is_refused_in_a_stack_of_layers(
    tmp_path, seeded, deleted, named
):
    base = PackageFolder(tmp_path / "base")
    base.ship(skills=["one"], channels=[channel("room")])
    for name, lower in (("fork", "base"), ("staging", "fork")):
        layer = PackageFolder(tmp_path / name).write(
            "seeder.yaml", f"extends: ../{lower}"
        )
        layer.ship(channels=[{"id": "room", "name": name}])
    PackageFolder(tmp_path / "fork").ship(skills=[{"slug": "one", "enabled": False}])
    (tmp_path / "staging/brand.yaml").unlink()
    earlier = seeder.validate(tmp_path / seeded).presence.patched
    assert (
        seeder.validate(tmp_path / "staging").presence.lost_patch_errors(earlier) == []
    )

    (tmp_path / deleted).unlink()
    (problem,) = seeder.validate(tmp_path / "staging").presence.lost_patch_errors(
        earlier
    )
    assert problem.file == named


def test_a_lower_layers_brand_does_not_stand_in_for_a_lost_one(examples):
    presence = seeder.validate(examples / "staging").presence
    (problem,) = presence.lost_patch_errors([], had_own_brand=True)
    assert presence.lacks_brand and problem.file == "brand.yaml"


def test_the_advice_on_an_empty_skill_folder_is_for_a_folder(package):
    path = seeder.validate(package.folder_skill("one")).skills["one"].declared_in
    empty(package.path / "skills/one")
    assert seeder.validate(package).presence.why_skill_stays("one", path) == (
        "skills/one is no folder, or holds no skill; "
        "only a .gitkeep in it or --allow-missing retires it"
    )
