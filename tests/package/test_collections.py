"""Public skill collections, in the shapes in which they are published."""

import json
import os
import re
import shutil
from hashlib import sha256

import pytest

import seeder
from seeder.package import limits
from seeder.package.finding.folders import read_folder
from tests.support.processes import run, run_here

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


@pytest.mark.parametrize(
    "front, offered",
    [
        ("name: translate", "translate"),
        ('name: "Translate Text" # shown in menus', "translate-text"),
        ("name: 翻译", "skill-a52a0833"),
        ("license: MIT", "skill-a52a0833"),
    ],
)
def test_a_name_in_another_script_is_offered_the_frontmatters_name(
    package, collection, problems, front, offered
):
    collection("翻译", f"description: About.\n{front}", body="name: not-this")
    assert seeder.validate(package).skills.keys() == {"skill-a52a0833"}
    (warning,) = problems(refused=False)
    assert warning.endswith(f"as: {offered}}}")
    paste(package, warning)
    valid = seeder.validate(package)
    assert (valid.skills.keys(), valid.warnings) == ({offered}, ())


def test_an_exclude_matches_a_name_whose_accents_are_kept_apart(package, collection):
    collection("one")
    collection("cafe\u0301")
    package.write("seeder.yaml", "include: vendor/x/**\nexclude: caf\u00e9")
    valid = seeder.validate(package)
    assert (valid.skills.keys(), valid.warnings) == ({"one"}, ())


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
    assert (found.tools, found.declared_in.included) == (["drive/read"], True)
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


@pytest.mark.parametrize("pattern", ["**", "**/*/**/*/**", "*/*/*/SKILL.md"])
def test_links_that_form_a_cycle_end(package, collection, pattern):
    root = collection("one").parent
    for name in ("a", "b", "c"):
        (root / name).symlink_to(".")
    package.write("seeder.yaml", f'include: ["vendor/x/{pattern}"]')
    assert seeder.validate(package).skills.keys() == {"one"}


def test_a_glob_that_goes_round_a_cycle_too_often_is_refused(
    package, collection, problems, monkeypatch
):
    root = collection("one").parent
    for name in ("a", "b", "c"):
        (root / name).symlink_to(".")
    monkeypatch.setattr(limits, "SEARCHED_FOLDERS", 100)
    package.write("seeder.yaml", f"include: vendor/x/{'*/' * 30}SKILL.md")
    assert "past the limit of 100 folders" in problems()[0]


def test_a_search_of_too_many_folders_is_refused(collection, problems, monkeypatch):
    collection("a/b/c/one")
    monkeypatch.setattr(limits, "SEARCHED_FOLDERS", 3)
    assert "past the limit of 3 folders" in problems()[0]


def test_a_glob_that_finds_no_skill_gets_one_warning(package, collection, problems):
    package.write("vendor/x/docs/README.md", "")
    (warning,) = problems(refused=False)
    assert warning.startswith("seeder.yaml:2:5: warning: 'vendor/x/**/SKILL.md' holds")
    run_here("validate", package, "--strict", code=3)


def test_a_misspelt_glob_is_reported_beside_one_that_finds_skills(package, problems):
    package.write("seeder.yaml", "include: [v/sales, v/offce-*]")
    package.folder_skill("one", root="v/sales")
    (warning,) = problems(refused=False)
    assert warning.startswith("seeder.yaml:1:20: warning: 'v/offce-*' holds no skill")
    package.folder_skill("two", root="v/office-kit")
    assert problems()[0].startswith("seeder.yaml:1:20: error: this finds no skill")


@pytest.mark.parametrize("locale", ["C", "POSIX"])
def test_a_name_in_another_script_is_read_in_any_locale(package, locale):
    package.write("seeder.yaml", "include: [{path: v/翻译, as: translate}]")
    package.folder_skill("翻译", root="v", files={"参考/表.md": ""})
    result = run("validate", package, "--strict", "--json", env={"LC_ALL": locale})
    assert json.loads(result.stdout)["checksum"] == seeder.validate(package).checksum


def test_an_empty_submodule_stops_no_boot_whatever_lies_beside_it(package, problems):
    package.write("seeder.yaml", "include: [{path: v/*/skills, prefix: v-}]")
    package.folder_skill("unrelated", root="v/tool/examples")
    (package.path / "v/kit").mkdir()
    assert "is a submodule not checked out?" in problems(refused=False)[0]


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


def test_each_of_many_skills_with_one_name_gets_its_own_line(
    package, collection, problems
):
    for path in ("a/status", "b/status", "c/status", "d/status", "e/status-3"):
        collection(path, body=path)
    package.folder_skill("status-2")
    for problem in problems():
        paste(package, problem)
    skills = seeder.validate(package).skills
    assert len(skills) == len({each.instructions for each in skills.values()}) == 6


@pytest.mark.parametrize("folder", [".curated", ".curated/office"])
@pytest.mark.parametrize("entry", ["v/skills", "v/skills/*", "v/skills/**/SKILL.md"])
def test_skills_that_move_to_a_hidden_folder_are_not_retired(
    package, problems, entry, folder
):
    package.write("seeder.yaml", f'include:\n  - "{entry}"\n')
    for slug in ("one", "two"):
        package.folder_skill(slug, root=f"v/skills/{folder}")
    (problem,) = problems()
    assert problem.startswith("seeder.yaml:2:5: error:")
    assert problem.endswith(f'- "./v/skills/{folder}/*/SKILL.md"')
    paste(package, problem)
    assert seeder.validate(package).skills.keys() == {"one", "two"}


def test_skills_that_move_into_a_category_are_not_retired(package, problems):
    package.write("seeder.yaml", "include:\n  - v/skills\n")
    package.folder_skill("one", root="v/skills/office")
    paste(package, problems()[0])
    assert seeder.validate(package).skills.keys() == {"one"}


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize(
    "settings, root, moved_to",
    [
        ("include: v/skills", "v/skills", "v/skills/.curated"),
        ("include: v/skills", "v/skills", "v/skills/office"),
        ("include: v/skills/*/SKILL.md", "v/skills", "v/skills/.curated/office"),
        ("include: [{path: v/**, prefix: v-}]", "v/skills", "v/.old"),
        ("include: v/skills", "v/skills", "v/skills/one/parts"),
        ("", "skills", "skills/.curated"),
    ],
)
def test_a_skill_stays_while_its_folder_has_only_moved(
    package, tmp_path, built, settings, root, moved_to
):
    def validated():
        if built:
            run_here("build", package, tmp_path / "built", "--overwrite")
        return seeder.validate(tmp_path / "built" if built else package)

    package.write("seeder.yaml", settings)
    for slug in ("one", "two", "three"):
        package.folder_skill(slug, root=root)
    before = validated().skills.values()

    def kept():
        after = validated()
        gone = [each for each in before if each.slug not in after.skills]
        why = after.presence.why_skill_stays
        slugs = [each.slug for each in gone if why(each.slug, each.declared_in)]
        return [slug.removeprefix("v-") for slug in slugs], after.checksum

    os.renames(package.path / root / "two", package.path / moved_to / "two")
    shutil.rmtree(package.path / root / "three")
    while_moved = kept()
    os.renames(package.path / moved_to / "two", tmp_path / "removed")
    once_removed = kept()
    assert (while_moved[0], once_removed[0]) == (["two"], [])
    assert while_moved[1] != once_removed[1]


@pytest.mark.parametrize(
    "settings",
    ["include: v/**\nexclude: v/skills/two", "include: v/skills/o*"],
)
def test_a_hidden_copy_does_not_keep_a_skill_that_is_left_out(package, settings):
    package.write("seeder.yaml", "include: v/**")
    package.folder_skill("one", root="v/skills").folder_skill("two", root="v/skills")
    package.folder_skill("two", root="v/.claude/skills")
    origin = seeder.validate(package).skills["two"].declared_in
    after = seeder.validate(package.write("seeder.yaml", settings))
    assert after.skills.keys() == {"one"}
    assert after.presence.why_skill_stays("two", origin) is None


def test_a_build_keeps_the_skills_that_moved_in_one_of_several_folders(
    package, tmp_path
):
    def built():
        run_here("build", package, tmp_path / "built", "--overwrite")
        return seeder.validate(tmp_path / "built")

    package.write("seeder.yaml", "include: v/*/skills")
    package.folder_skill("one", root="v/a/skills")
    package.folder_skill("two", root="v/b/skills")
    place = built().skills["two"].declared_in
    os.renames(package.path / "v/b/skills", package.path / "v/b/plugins/office")
    assert built().presence.why_skill_stays("two", place)
    shutil.rmtree(package.path / "v/b")
    assert built().presence.why_skill_stays("two", place) is None


def test_a_moved_folder_does_not_uncover_the_skill_that_it_replaced(package, upstream):
    upstream.ship(skills=["one"])
    package.folder_skill("one").folder_skill("two")
    package.folder_skill("one", root="skills/.copies")
    before = seeder.validate(package).presence
    assert before.lost_patch_errors(before.patched) == []
    shutil.rmtree(package.path / "skills/one")
    (error,) = seeder.validate(package).presence.lost_patch_errors(before.patched)
    assert "its folder is now skills/.copies/one" in error.message


def test_hidden_skills_can_be_excluded_instead(package, problems):
    package.write("seeder.yaml", "include: v/skills\nexclude: .drafts")
    package.folder_skill("one", root="v/skills/.drafts")
    (warning,) = problems(refused=False)
    assert "holds no skill" in warning
    package.folder_skill("two", root="v/skills")
    assert problems(refused=False) == []


def test_a_new_skill_md_at_the_start_of_a_glob_is_refused(package, problems):
    package.write("seeder.yaml", "include: kit/**/SKILL.md")
    package.folder_skill("one", root="kit").folder_skill("two", root="kit/more")
    package.folder_skill("kit", root=".")
    (problem,) = problems()
    as_one, as_many = re.findall('"[^"]+"', problem)
    package.write("seeder.yaml", f"include: {as_one}")
    assert seeder.validate(package).skills.keys() == {"kit"}
    package.write("seeder.yaml", f"include: {as_many}")
    assert seeder.validate(package).skills.keys() == {"one", "two"}


@pytest.mark.parametrize("entry", ["v/kit", "v/**/SKILL.md"])
def test_a_skill_stays_when_a_new_skill_md_above_it_swallows_it(package, entry):
    package.write("seeder.yaml", f"include: {entry}").folder_skill("one", root="v/kit")
    origin = seeder.validate(package).skills["one"].declared_in
    after = seeder.validate(package.folder_skill("kit", root="v"))
    assert after.skills.keys() == {"kit"}
    assert "is now v/kit/one" in after.presence.why_skill_stays("one", origin)

    package.write("seeder.yaml", f"include: {entry}\nexclude: v/kit/one")
    assert seeder.validate(package).presence.why_skill_stays("one", origin) is None


def test_a_prefix_keeps_two_collections_apart(package):
    package.folder_skill(
        "status", "Sales.", root="vendor/sales/a", former_slugs="state"
    )
    package.folder_skill("status", "Ops.", root="vendor/ops")
    package.folder_skill("quote", root="vendor/sales")
    package.write(
        "seeder.yaml",
        "include:\n- vendor/**\n- {path: vendor/sales/**/SKILL.md, prefix: sales-}\n"
        "- {path: vendor/sales/quote, as: offer}",
    )
    valid = seeder.validate(
        package.ship(skills=[{"slug": "sales-status", "title": "Ours"}])
    )
    assert (valid.skills.keys(), valid.warnings) == (
        {"status", "sales-status", "offer"},
        (),
    )
    sales = valid.skills["sales-status"]
    assert (sales.title, sales.instructions) == ("Ours", "Sales.")
    assert sales.former_slugs == ("sales-state",)
    origins = valid.as_json()["origins"]["skills"]["sales-status"]
    assert origins["summary"]["file"].endswith("vendor/sales/a/status/SKILL.md")


def test_a_prefixed_name_that_is_too_long_is_cut_and_reported(package, problems):
    package.folder_skill("x" * 40, root="vendor")
    package.write("seeder.yaml", "include:\n  - {path: ./vendor, prefix: sales-}\n")
    (warning,) = problems(refused=False)
    paste(package, warning)
    valid = seeder.validate(package)
    assert (valid.skills.keys(), valid.warnings) == ({"sales-" + "x" * 34}, ())


@pytest.mark.parametrize(
    "entry, cause",
    [
        ("{path: ./v}", "must have 'as' or 'prefix'"),
        ("{path: ./v, prefix: Sales_}", "is not a valid prefix"),
    ],
)
def test_an_unclear_include_is_refused(package, problems, entry, cause):
    package.write("seeder.yaml", f"include: [{entry}]")
    (problem,) = problems()
    assert cause in problem


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    "entry, folders, slugs",
    [
        ("v/**/SKILL.md", "v/skills/.curated/one v/skills/.system/two", "one two"),
        ("v/*/SKILL.md", "v/office/one v/office/two", "one two"),
        ("v/*/skils", "v/a/skills/one", "one"),
        ("v/one/*/SKILL.md", "v/one", "one"),
        ("v/docs/SKILL.md", "v/docs/a/one", "one"),
        ("v/**", "v/.one", "one"),
        ("v/**", "v/.x/$${A} [b]/one", "one"),
        ("{path: v/**, prefix: v-}", "v/skills/.curated/one", "v-one"),
    ],
)
def test_an_entry_that_misses_the_skills_gives_lines_that_find_them(
    package, problems, entry, folders, slugs, replace
):
    package.write("seeder.yaml", f"include:\n  - {entry}\n").write("v/docs/a.md", "")
    package.folder_skill("beside", root="other")
    for folder in re.split(" (?=v/)", folders):
        package.folder_skill(os.path.basename(folder), root=os.path.dirname(folder))
    refusals = problems()
    if replace:
        package.write("seeder.yaml", "include:\n")
    for problem in refusals:
        paste(package, problem)
    assert sorted(seeder.validate(package).skills) == slugs.split()


def test_a_misspelt_entry_does_not_lose_its_prefix_unnoticed(package, problems):
    package.write("seeder.yaml", "include: [v/**, {path: v/*/skils, prefix: v-}]")
    package.folder_skill("one", root="v/a/skills")
    (problem,) = problems()
    assert problem.endswith('- {path: "./v/a/skills/*/SKILL.md", prefix: v-}')


@pytest.mark.parametrize(
    "kept, entry, slugs",
    [
        ("", "{path: ./v, as: new, prefix: v-}", {"new"}),
        ("  - {path: v/one, as: new}\n", "{path: v/two, as: new}", {"new", "new-2"}),
    ],
)
def test_a_refused_as_gives_a_line_to_put_in_its_place(
    package, problems, kept, entry, slugs
):
    package.folder_skill("one", root="v").folder_skill("two", root="v")
    package.write("seeder.yaml", f"include:\n{kept}  - {entry}\n")
    (problem,) = problems()
    assert "replace this entry with" in problem
    paste(package.write("seeder.yaml", f"include:\n{kept}"), problem)
    assert seeder.validate(package).skills.keys() == slugs


@pytest.mark.parametrize("name", ["lost+found", "@eaDir", "__MACOSX", "node_modules"])
@pytest.mark.parametrize("entry", ["./v", "v/*", "v/**/SKILL.md"])
def test_a_volumes_own_folders_are_never_opened(package, monkeypatch, name, entry):
    package.write("seeder.yaml", f"include: {entry}")
    package.folder_skill("one").folder_skill("two", root="v")
    clean = seeder.validate(package)
    for parent in ("skills", "skills/one", "v", "v/two"):
        package.folder_skill("stray", root=f"{parent}/{name}")

    # Permissions would not stop a test that runs as root.
    def scandir(path, allowed=os.scandir):
        if os.path.basename(path) == name:
            raise PermissionError(13, "Permission denied", path)
        return allowed(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", scandir)
        assert seeder.validate(package) == clean


def test_a_glob_enters_a_package_managers_folder_only_by_name(package):
    package.folder_skill("one", root="v").folder_skill(
        "two", root="v/env/site-packages"
    )
    package.write("seeder.yaml", "include: v/**")
    assert seeder.validate(package).skills.keys() == {"one"}
    package.write("seeder.yaml", "include: v/**/site-packages/**")
    assert seeder.validate(package).skills.keys() == {"two"}


def test_copies_that_differ_only_in_an_executable_bit_are_different(package, problems):
    package.write("seeder.yaml", "include: v/**")
    for root in ("v/a", "v/b"):
        package.folder_skill("one", files={"run.sh": ""}, root=root)
    assert problems(refused=False) == []
    (package.path / "v/b/one/run.sh").chmod(0o755)
    assert "are different skills with the slug 'one'" in problems()[0]


def test_the_search_for_moved_skills_follows_no_link(package, problems):
    package.write("seeder.yaml", "include: v/**").write("v/notes.md", "")
    package.folder_skill("one", root="elsewhere")
    (package.path / "v/link").symlink_to("../elsewhere")
    (warning,) = problems(refused=False)
    assert "holds no skill" in warning


def test_a_dangling_link_keeps_what_was_seeded_from_it(package, problems):
    package.write("seeder.yaml", "include: v/*").folder_skill("one", root="store")
    package.write("v/notes.md", "")
    (package.path / "v/one").symlink_to("../store/one")
    path = seeder.validate(package).skills["one"].declared_in
    shutil.rmtree(package.path / "store")
    assert seeder.validate(package).presence.why_skill_stays("one", path)
    (package.path / "skills").mkdir()
    (package.path / "skills/two").symlink_to("nowhere")
    assert "skills/two:1:1: error: is a link to nothing" in problems()


@pytest.mark.parametrize(
    "name, slug", [("A_b", "a-b"), ("_x", "skill-" + sha256(b"_x").hexdigest()[:8])]
)
def test_a_made_slug_has_at_least_two_characters(package, collection, name, slug):
    collection(name)
    assert seeder.validate(package).skills.keys() == {slug}


def test_a_hidden_folder_is_left_out_whatever_its_name_ends_in(package):
    package.folder_skill("one", files={".config.example/a.txt": "", "b.txt": ""})
    assert seeder.validate(package).skills["one"].extras["files"].keys() == {"b.txt"}


def test_a_skill_folder_can_be_read_on_its_own(package):
    package.folder_skill("one", files={"a.txt": ""})
    assert read_folder(str(package.path / "skills/one"), "one").files.keys() == {
        "a.txt"
    }
