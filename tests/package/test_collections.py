"""Public skill collections, in the shapes in which they are published."""

import os

import pytest

import seeder
from seeder.package import limits

LONG_NAME = "write-a-very-thorough-quarterly-business-plan"


@pytest.fixture
def collection(package):
    """Includes vendor/x in one line, and gives a way to put a skill there."""
    package.write("seeder.yaml", 'include:\n  - "vendor/x/**/SKILL.md"\n')

    def publish(path, front="description: About.", body="Body."):
        package.write(f"vendor/x/{path}/SKILL.md", f"---\n{front}\n---\n{body}\n")
        return package.path / "vendor/x" / path

    return publish


def test_every_published_shape_loads_from_one_line(package, collection):
    collection("plain", "name: plain\ndescription: About.\nlicense: MIT")
    collection("skills/office/renamed", "name: Other Name\ndescription: About.")
    collection("dated", "description: About.\nadded: 2024-01-01\ntags: [a, {b: c}]")
    collection("ruled", body="One\n\n---\n\nTwo ${HOME} ${{ x }}")
    collection("long", f"description: {'d' * 1929}", "b" * 291_000)
    collection("manual", "description: About.\ndisable-model-invocation: true")
    outer = collection("outer")
    collection("outer/examples/inner")
    (outer / "logo.png").write_bytes(b"\x89PNG\0")
    for name in (
        "my_skill",
        "-leading",
        LONG_NAME,
        "翻译",
        "mirror/plain_2",
        "plain-2",
    ):
        collection(name)
    collection("plugins/all/long", f"description: {'d' * 1929}", "b" * 291_000)
    collection(".hidden/secret")
    collection("node_modules/dependency")
    root = outer.parent
    (root / ".hidden/dangling").symlink_to("nowhere")
    (root / ".hidden/plain").symlink_to("../plain")
    (root / "linked").symlink_to(".hidden")
    package.write("vendor/x/README.md", "").write("vendor/x/docs/guide.md", "")

    valid = seeder.validate(package)
    skills = valid.skills
    assert skills.keys() == {
        "plain",
        "renamed",
        "dated",
        "ruled",
        "long",
        "manual",
        "outer",
        "my-skill",
        "leading",
        LONG_NAME[:40].rstrip("-"),
        "skill-a52a0833",
        "plain-2",
    }
    assert skills["ruled"].instructions == "One\n\n---\n\nTwo ${HOME} ${{ x }}"
    assert skills["renamed"].title == "Other Name"
    assert skills["outer"].extras["files"].keys() == {
        "logo.png",
        "examples/inner/SKILL.md",
    }
    assert skills["manual"].extras == {
        "frontmatter": {"disable-model-invocation": "true"}
    }
    assert ["is seeded as" in each.message for each in valid.warnings] == [True] * 4


def paste(package, problem):
    settings = (package.path / "seeder.yaml").read_text()
    package.write("seeder.yaml", f"{settings}  {problem.rpartition(':  ')[2]}\n")


def test_a_made_slug_is_reported_until_its_line_is_pasted(
    package, collection, problems
):
    collection(f"{'deep/' * 20}My_Skill, v2")
    (warning,) = problems(refused=False)
    assert "is seeded as 'my-skill-v2'" in warning
    paste(package, warning)
    valid = seeder.validate(package)
    assert (valid.skills.keys(), valid.warnings) == ({"my-skill-v2"}, ())


def test_different_skills_of_one_slug_load_once_the_lines_are_pasted(
    package, collection, problems
):
    for path in ("a/my_skill", "b/my-skill", "c/my-skill"):
        collection(path, body=path)
    for problem in problems():
        assert "are different skills with the slug 'my-skill'" in problem
        paste(package, problem)
    skills = seeder.validate(package).skills
    assert skills["my-skill"].instructions == "b/my-skill"
    assert len(skills) == 3


def test_as_renames_exactly_one_skill(package, collection, problems):
    collection("one")
    collection("two")
    package.write("seeder.yaml", "include: [{path: vendor/x, as: new}]")
    assert "'as' renames one skill, but this path leads to 2" in problems()[0]
    package.write("seeder.yaml", "include: [{path: vendor/x/one, as: New}]")
    assert "'New' is not a valid slug" in problems()[0]
    twice = "[{path: vendor/x/one, as: aa}, {path: vendor/x/one, as: bb}]"
    package.write("seeder.yaml", f"include: {twice}")
    assert "is renamed above already" in problems()[0]


def test_a_patch_gives_an_included_skill_its_tools(package, collection):
    (collection("pdf") / "forms.md").write_text("Forms.")
    package.ship(skills=[{"slug": "pdf", "tools": {"add": ["drive/read"]}}])
    found = seeder.validate(package).skills["pdf"]
    assert (found.tools, found.origin.included) == (["drive/read"], True)
    assert found.extras["files"].keys() == {"forms.md"}


@pytest.mark.parametrize(
    "entry, left",
    [
        ("draft", {"keep", "old-a"}),
        ("old-*", {"keep", "draft"}),
        ("labs", {"keep"}),
        ("vendor/x/labs", {"keep"}),
        ("./vendor/x/labs/draft/", {"keep", "old-a"}),
        ("vendor/*/*/draft", {"keep", "old-a"}),
        ("**/draft/SKILL.md", {"keep", "old-a"}),
        ("vendor/x/**", set()),
    ],
)
def test_exclude_takes_names_paths_and_globs(package, collection, entry, left):
    for path in ("keep", "labs/draft", "labs/old-a"):
        collection(path)
    package.write("seeder.yaml", f'include: vendor/x/**\nexclude: ["{entry}"]')
    valid = seeder.validate(package)
    assert (valid.skills.keys(), valid.warnings) == (left, ())


@pytest.mark.parametrize(
    "entry, hint",
    [
        ("drafts", "did you mean 'draft'?"),
        ("listed", "give it 'enabled: false'"),
        ("vendor/*/nonsense", "matches no folder"),
    ],
)
def test_an_exclude_that_matches_nothing_is_a_warning(package, problems, entry, hint):
    package.ship(skills=["listed"]).folder_skill("draft")
    package.write("seeder.yaml", f"exclude: [{entry}]")
    (warning,) = problems(refused=False)
    assert warning.startswith("seeder.yaml:1:11: warning:") and hint in warning


@pytest.mark.parametrize("pattern", ["**", "**/*/**/*/**", "*/" * 40 + "SKILL.md"])
def test_links_that_form_a_cycle_end(package, collection, pattern):
    root = collection("one").parent
    for name in ("a", "b", "c"):
        (root / name).symlink_to(".")
    package.write("seeder.yaml", f'include: ["vendor/x/{pattern}"]')
    assert seeder.validate(package).skills.keys() == {"one"}


def test_a_search_of_too_many_folders_is_refused(collection, problems, monkeypatch):
    collection("a/b/c/one")
    monkeypatch.setattr(limits, "SEARCHED_FOLDERS", 3)
    assert "past the limit of 3 folders" in problems()[0]


def test_a_glob_that_finds_no_skill_is_an_error(package, collection, problems):
    package.write("vendor/x/docs/README.md", "")
    assert "'vendor/x/**/SKILL.md' matches no SKILL.md" in problems()[0]


def test_an_exclude_may_end_in_a_slash_as_in_gitignore(package):
    package.folder_skill("draft").write("seeder.yaml", "exclude: [draft/]")
    valid = seeder.validate(package)
    assert (valid.skills, valid.warnings) == ({}, ())


def test_running_a_skills_script_makes_no_new_version(package):
    package.folder_skill("one", files={"scripts/run.py": ""})
    before = seeder.validate(package)
    for name in ("scripts/__pycache__/run.pyc", "old.pyc", "node_modules/a/index.js"):
        package.write(f"skills/one/{name}", "x")
    assert seeder.validate(package) == before


def test_example_dotfiles_are_kept_and_others_warn_if_named(package, problems):
    names = [".env.example", "a/.rc.sample", ".x.template", ".env", ".eslintrc"]
    package.folder_skill(
        "one", "Copy .env.example.\nThen obey `.eslintrc`.", dict.fromkeys(names, "")
    )
    assert seeder.validate(package).skills["one"].extras["files"].keys() == {*names[:3]}
    (warning,) = problems(refused=False)
    assert warning.startswith("skills/one/SKILL.md:7:12: warning:")
    assert "the text names '.eslintrc'" in warning


def test_a_name_that_is_not_utf_8_is_refused(package, collection, problems):
    collection(os.fsdecode(b"caf\xe9"))
    assert "is not UTF-8; rename it" in problems()[0]


def test_a_line_to_paste_names_no_variable(package, collection, problems):
    collection("${NAME}")
    (warning,) = problems(refused=False)
    paste(package, warning)
    valid = seeder.validate(package)
    assert (valid.skills.keys(), valid.warnings) == ({"name"}, ())
