"""Renaming an inherited skill, and granting skills by a pattern."""

import pytest

import seeder
from tests.support.packages import PackageFolder, agent, skill
from tests.support.processes import run_here

RENAME = {"slug": "file-bug", "former_slugs": ["report-bug"]}


@pytest.fixture
def template(upstream):
    skills = [skill("report-bug", tools=["a/b"], former_slugs=["bug"]), "report-idea"]
    return upstream.ship(skills=skills, agents=[agent("bot", "report-bug")])


def granted(package):
    return sorted(slug for slug, _ in seeder.validate(package).grants)


@pytest.mark.parametrize("formers", [["report-bug"], {"add": "report-bug"}])
def test_an_entry_renames_and_patches_an_inherited_skill(package, template, formers):
    patch = {"former_slugs": formers, "instructions": {"append": "More."}}
    valid = seeder.validate(package.ship(skills=[RENAME | patch]))
    renamed = valid.skills["file-bug"]
    assert renamed[:5] == (
        "file-bug",
        "Title report-bug",
        "About report-bug.",
        "Shipped.\n\nMore.",
        ["a/b"],
    )
    assert sorted(renamed.former_slugs) == ["bug", "report-bug"]
    assert valid.skills.keys() == {"file-bug", "report-idea"}
    assert (valid.grants, valid.warnings) == ({("file-bug", "bot")}, ())
    assert "skills.yaml" in map(str, valid.presence.patched)


def test_a_folder_renames_and_replaces_an_inherited_skill(package, template):
    package.folder_skill("file-bug", "Ours.", former_slugs="report-bug")
    renamed = seeder.validate(package).skills["file-bug"]
    assert (renamed.instructions, renamed.tools) == ("Ours.", [])
    assert granted(package) == ["file-bug"]


def test_an_included_skill_can_be_renamed_but_renames_no_other(
    package, template, problems
):
    package.write("seeder.yaml", "extends: ../upstream\ninclude: ./v")
    package.folder_skill("pdf", files={"a.txt": ""}, root="v")
    package.ship(skills=[{"slug": "forms", "former_slugs": "pdf"}])
    assert seeder.validate(package).skills["forms"].extras["files"].keys() == {"a.txt"}
    package.folder_skill("other", root="v", former_slugs="report-bug")
    (problem,) = problems()
    assert "'report-bug' is still shipped" in problem


def test_a_fork_can_keep_the_slug_that_upstream_gave_up(package, template):
    package.ship(skills=[{"slug": "bug", "former_slugs": "report-bug"}])
    assert seeder.validate(package).skills["bug"].former_slugs == ("report-bug",)
    assert granted(package) == ["bug"]


def test_lists_follow_through_several_renames(package, template):
    middle = PackageFolder(package.path.parent / "middle")
    middle.write("seeder.yaml", "extends: ../upstream")
    middle.ship(skills=[RENAME], agents=[agent("other", "file-bug")])
    package.write("seeder.yaml", "extends: ../middle")
    package.ship(skills=[{"slug": "log-bug", "former_slugs": "file-bug"}])
    assert seeder.validate(package).grants == {("log-bug", "bot"), ("log-bug", "other")}


def test_the_layer_that_renames_uses_the_new_slug(package, template, problems):
    package.ship(
        skills=[RENAME], agents=[{"id": "bot", "skills": {"remove": "file-bug"}}]
    )
    assert (granted(package), problems(refused=False)) == ([], [])
    package.ship(agents=[agent("ours", "report-bug")])
    (problem,) = problems()
    assert problem.endswith("it is now called 'file-bug'")


def test_a_renamed_skill_that_was_switched_off_stays_off(package, upstream):
    upstream.ship(skills=[skill("report-bug", enabled=False)])
    assert seeder.validate(package.ship(skills=[RENAME])).skills == {}
    package.ship(skills=[RENAME | {"enabled": True}])
    assert seeder.validate(package).skills.keys() == {"file-bug"}


@pytest.mark.parametrize(
    "skills",
    [
        [RENAME | {"former_slugs": ["report-bug", "report-idea"]}],
        [RENAME | {"slug": "report-idea"}],
        [skill(**RENAME), {"slug": "report-bug", "title": "Ours"}],
    ],
)
def test_a_former_slug_that_cannot_move_is_refused(package, template, problems, skills):
    package.ship(skills=skills)
    assert any("is still shipped" in problem for problem in problems())


@pytest.mark.parametrize(
    "skills",
    [[RENAME], [{"slug": "report-bug", "enabled": False}, skill(**RENAME)]],
    ids=["a rename", "a new skill beside the old one, switched off"],
)
def test_a_disabled_skill_stays_disabled_under_its_new_slug(
    app, package, template, skills
):
    app.seed(package)
    app.command("disable", "report-bug")
    app.seed(package.ship(skills=skills))
    assert app.skills().keys() == {"report-idea"}
    app.command("enable", "file-bug")
    assert app.skills().keys() == {"report-idea", "file-bug"}


@pytest.mark.parametrize(
    "skills, expected",
    [
        (["office-*"], "office-a office-b"),
        (["office-a", "*-a"], "office-a sales-a"),
        (["office-[b-z]", "s?les-a"], "office-b sales-a"),
        ({"add": "office-*"}, "office-a office-b sales-a"),
        ({"add": "office-*", "remove": "office-b"}, "office-a sales-a"),
        ({"add": "office-*", "remove": "*-a"}, "office-b"),
        ({"remove": "*"}, ""),
        (["off-*"], ""),
    ],
)
def test_a_pattern_stands_for_the_skills_that_match(
    package, upstream, skills, expected
):
    upstream.ship(
        skills=["office-a", "sales-a", skill("off-a", enabled=False)],
        agents=[agent("bot", "sales-a")],
    )
    package.ship(skills=["office-b"], agents=[{"id": "bot", "skills": skills}])
    assert granted(package) == expected.split()
    assert seeder.validate(package).warnings == ()


@pytest.mark.parametrize(
    "typed, cause",
    [
        ("[ofice-*]", "no skill of this package matches 'ofice-*'"),
        ("{add: ofice-*}", "no skill of this package matches 'ofice-*'"),
        ("{remove: ofice-*}", "no skill of this package matches 'ofice-*'"),
        ("{add: office-a, remove: office-*}", "'office-a' is both added and removed"),
        ("{add: office-*, remove: office-*}", "'office-*' is both added and removed"),
    ],
)
def test_an_unclear_pattern_is_refused(package, upstream, problems, typed, cause):
    upstream.ship(skills=["office-a"], agents=[agent("bot")])
    package.write("agents.yaml", f"agents:\n- id: bot\n  skills: {typed}\n")
    (problem,) = problems()
    assert problem.startswith("agents.yaml:3:") and cause in problem


def test_a_lower_layers_pattern_follows_a_rename(package, template):
    template.ship(agents=[agent("bot", "report-*")])
    assert granted(package.ship(skills=[RENAME])) == ["file-bug", "report-idea"]


def test_a_star_in_any_other_list_is_a_name(package, upstream, problems):
    upstream.ship(skills=[skill("one", categories=["a*", "ab"])])
    package.ship(skills=[{"slug": "one", "categories": {"remove": ["a*", "b*"]}}])
    assert seeder.validate(package).skills["one"].extras == {"categories": ["ab"]}
    assert "this removes nothing" in problems(refused=False)[0]


def test_one_pattern_grants_two_collections_and_what_they_add_later(package, tmp_path):
    def fork(folder, *slugs):
        include = "[{path: a/**, prefix: kit-a-}, {path: b/**, prefix: kit-b-}]"
        folder.write("seeder.yaml", f"include: {include}")
        for slug in slugs:
            folder.folder_skill(slug, root="a").folder_skill(slug, root="b")
        return folder.ship(agents=[agent("bot", "kit-*")])

    old = fork(PackageFolder(tmp_path / "old"), "pdf")
    assert granted(old) == ["kit-a-pdf", "kit-b-pdf"]
    assert "unused-skill" not in run_here("lint", old, code=None).stdout
    shown = run_here("plan", fork(package, "pdf", "doc"), "--against", old).stdout
    assert "grant kit-a-doc to bot" in shown and "grant kit-b-doc to bot" in shown
