import os
import tracemalloc
from hashlib import sha256

import pytest

import seeder
from seeder.package.model import Skill
from seeder.package.render import render_skill_md, spec_frontmatter, spec_name
from tests.support.processes import run_here


def read(package, text):
    return seeder.validate(package.write("skills/one/SKILL.md", text)).skills["one"]


CLEAN = "---\ndescription: About.\n---\n\nFirst ${UNSET}.\n\n---\n\nSecond.\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        "\n" + CLEAN.replace("---\n\nF", "--- \nF") + "\n\n",
    ],
)
def test_the_folder_is_the_slug_and_the_body_the_instructions(package, saved):
    assert read(package, saved)[:6] == (
        "one",
        "one",
        "About.",
        "First ${UNSET}.\n\n---\n\nSecond.",
        [],
        {},
    )


@pytest.mark.parametrize(
    "front",
    [
        "name: one\ntitle: T\ntools: [a/b, c/d]\ncategories: [x, y]",
        "metadata:\n  title: T\n  tools: a/b c/d\n  categories: x, y",
        "title: T\ntools: a/b\ncategories: x,y\nmetadata: {tools: [c/d, a/b]}",
    ],
)
def test_title_tools_and_categories_are_read_at_either_level(package, front):
    found = read(package, f"---\ndescription: About.\n{front}\n---\nBody")
    assert (found.title, found.tools, found.extras) == (
        "T",
        ["a/b", "c/d"],
        {"categories": ["x", "y"]},
    )


def test_other_frontmatter_is_kept_without_warnings(package, problems):
    found = read(
        package,
        "---\nname: Other Name\ndescription: A.\nallowed-tools: a/b\ndate: 2024-01-01\n---\nB",
    )
    assert (found.title, found.tools, problems(refused=False)) == ("Other Name", [], [])
    assert found.extras == {
        "frontmatter": {
            "name": "Other Name",
            "allowed-tools": "a/b",
            "date": "2024-01-01",
        }
    }


def test_a_tools_entry_that_is_not_a_ref_is_only_a_warning(package, problems):
    assert read(package, "---\ndescription: A.\ntools: Read, a/b\n---\nB").tools == [
        "a/b"
    ]
    assert (
        "3:8: warning: skill 'one': 'Read' is not a tool ref"
        in problems(refused=False)[0]
    )


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Just text", "must start with frontmatter"),
        ("", "must start with frontmatter"),
        ("---\ndescription: A.\n", "never closed"),
        ("---\nname: one\n---\nB", "'description' is missing"),
        ("---\ndescription: A.\n---\n\n", "the instructions are missing"),
        (
            "---\ndescription: Use when: asked\n---\nB",
            'write  description: "Use when: asked"',
        ),
        (
            "---\ndescription: A.\ntool: a/b\n---\nB",
            "3:1: error: skill 'one': unknown key 'tool'; did you mean 'tools'?",
        ),
        ("---\ndescription: A.\nTitle: T\n---\nB", "did you mean 'title'?"),
        ("---\ndescription: A.\n---\nB\0", "4:2: error: a NUL"),
    ],
)
def test_a_broken_skill_md_is_refused(package, problems, text, expected):
    package.write("skills/one/SKILL.md", text)
    (problem,) = problems()
    assert problem.startswith("skills/one/SKILL.md:") and expected in problem


def test_a_folder_name_that_is_not_a_slug_gets_one_suggested(package, problems):
    package.folder_skill("Find_A Document")
    assert "try 'find-a-document'" in problems()[0]


def test_a_slug_in_both_forms_names_both_places(package, problems):
    package.ship(skills=["one"]).folder_skill("one")
    assert (
        "skills/one/SKILL.md:1:1: error: the slug 'one' is declared twice, here and at skills.yaml:2:9"
        in problems()[0]
    )


def test_files_are_stored_as_bytes_except_dotfiles(package):
    valid = seeder.validate(
        package.folder_skill(
            "one", files={"a/b.bin": b"\0\r\n", ".env": "x", ".git/x": "x"}
        )
    )
    digest = sha256(b"\0\r\n").hexdigest()
    assert (valid.skills["one"].extras, valid.blobs) == (
        {"files": {"a/b.bin": digest}},
        {digest: b"\0\r\n"},
    )


POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_lfs_pointer_is_never_served(package, problems, tmp_path, newline):
    about_lfs = POINTER + "A pointer starts like that. " * 50
    files = {"model.bin": POINTER.replace("\n", newline), "lfs.md": about_lfs}
    package.folder_skill("one", files=files)
    (package.path / "skills/one/model.bin").chmod(0o755)
    (warning,) = problems(refused=False)
    assert warning.startswith("skills/one/model.bin:1:1: warning: is a Git LFS pointer")
    valid = seeder.validate(package)
    assert valid.skills["one"].extras.keys() == {"files"}
    assert valid.skills["one"].files == ["lfs.md"]
    run_here("validate", package, "--strict", code=3)
    run_here("build", package, tmp_path / "out", "--as", "skills")
    assert sorted(os.listdir(tmp_path / "out/one")) == ["SKILL.md", "lfs.md"]

    fetched = seeder.validate(package.write("skills/one/model.bin", b"\0weights"))
    assert fetched.checksum != valid.checksum and fetched.warnings == ()
    assert fetched.skills["one"].files == ["lfs.md", "model.bin"]


@pytest.mark.parametrize("name", ["skills/one/SKILL.md", "skills.yaml"])
def test_an_lfs_pointer_in_place_of_a_text_is_refused(package, problems, name):
    package.write(name, POINTER)
    (problem,) = problems()
    assert problem.startswith(f"{name}:1:1: error: is only a Git LFS pointer")


def test_links_may_stay_inside_the_skill_or_the_package(package, problems, tmp_path):
    package.folder_skill("one", root="../elsewhere", files={"own.txt": "own"}).write(
        "shared.txt", "shared"
    )
    home = tmp_path / "elsewhere/one"
    (package.path / "skills").mkdir()
    (package.path / "skills/one").symlink_to(home)
    (home / "a").symlink_to("own.txt")
    (home / "b").symlink_to(package.path / "shared.txt")
    assert seeder.validate(package).skills["one"].extras["files"].keys() == {
        "own.txt",
        "a",
        "b",
    }

    (tmp_path / "private").write_text("x")
    for target, cause in (
        (tmp_path / "private", "leads outside"),
        (".", "a folder that holds it"),
        ("no", "nothing"),
    ):
        (home / "c").symlink_to(target)
        assert cause in problems()[0]
        (home / "c").unlink()


def test_include_takes_folders_roots_globs_and_built_ins(
    package, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    for root, slug in [
        ("../single", "aa"),
        ("../root", "bb"),
        ("../root", "draft"),
        ("more/x", "cc"),
        ("../home", "dd"),
    ]:
        package.folder_skill(slug, root=root)
    package.folder_skill("ee").folder_skill("Old Draft")
    entries = "[../single/aa, ../root/, ./more/*, ~/home, ./skills, tenant-packages]"
    valid = seeder.validate(
        package.write("seeder.yaml", f"include: {entries}\nexclude: [draft, Old Draft]")
    )
    assert (valid.skills.keys(), valid.warnings) == (
        {"aa", "bb", "cc", "dd", "ee", "tenant-packages"},
        (),
    )


def test_an_include_that_finds_nothing_is_an_error(package, problems):
    package.write("seeder.yaml", "include:\n  - ./nowhere/*\n  - tenant-package\n")
    assert problems() == [
        "seeder.yaml:2:5: error: './nowhere/*' matches no folder; paths start at the package",
        "seeder.yaml:3:5: error: there is no built-in skill 'tenant-package'; did you mean 'tenant-packages'?",
    ]


def test_a_child_without_skill_md_is_a_warning_that_says_how_to_include_it(
    package, problems
):
    package.folder_skill("one", root="skills/category")
    (warning,) = problems(refused=False)
    assert "add 'skills/category/**/SKILL.md' to 'include'" in warning
    package.write("seeder.yaml", "include: skills/category")
    assert problems(refused=False) == []


@pytest.mark.parametrize(
    "front, meant",
    [
        ("Metadata: {tools: a/b}", "metadata"),
        ("metdata: {title: T}", "metadata"),
        ("metadata: {tols: a/b}", "tools"),
        ("titel: T", "title"),
        ("categorie: [billing]", "categories"),
    ],
)
def test_a_typo_that_would_drop_data_is_an_error(package, problems, front, meant):
    package.write("skills/one/SKILL.md", f"---\ndescription: D\n{front}\n---\nBody.\n")
    assert problems()[0].endswith(f"did you mean {meant!r}?")


@pytest.mark.parametrize(
    "front", ["tool: Bash", "category: writing", "Metadata: {author: me}"]
)
def test_another_programs_key_is_not_a_typo(package, problems, front):
    package.write("skills/one/SKILL.md", f"---\ndescription: D\n{front}\n---\nBody.\n")
    assert problems(refused=False) == []


def test_metadata_can_carry_any_list_and_any_summary_as_text(package):
    metadata = {
        "categories": '["customer care", "a,b"]',
        "description_rest": " More.",
        "exact": "{body}\n",
    }
    found = seeder.validate(package.folder_skill("one", metadata=metadata)).skills[
        "one"
    ]
    assert (found.summary, found.instructions) == ("About one. More.", "Shipped.\n")
    assert found.extras == {"categories": ["customer care", "a,b"]}


def test_bundled_files_stay_on_disk_until_they_are_asked_for(package):
    package.folder_skill("one", files={"big.bin": bytes(8_000_000)})
    seeder.validate(package)  # imports are not what is measured
    tracemalloc.start()
    blobs = seeder.validate(package).blobs
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000
    assert [len(content) for content in blobs.values()] == [8_000_000]


def test_a_file_that_changed_since_it_was_hashed_is_refused(package):
    blobs = seeder.validate(package.folder_skill("one", files={"a": "old"})).blobs
    (digest,) = blobs
    package.write("skills/one/a", "old and new")
    with pytest.raises(seeder.PackageError, match="skills/one/a:1:1: error: changed"):
        blobs[digest]
    (package.path / "skills/one/a").unlink()
    with pytest.raises(seeder.PackageError, match="can no longer be read"):
        blobs[digest]


@pytest.mark.parametrize(
    "typed, advice",
    [
        ("disable-model-invocation: ture", "true' at the top level"),
        ("disable_model_invocation: true", "true' at the top level"),
        ("metadata: {disable-model-invocation: true}", "true' at the top level"),
        ("enabled: false", "in a patch in skills.yaml"),
    ],
)
def test_a_switch_that_has_no_effect_is_a_warning(package, problems, typed, advice):
    read(package, f"---\ndescription: About.\n{typed}\n---\nBody")
    (warning,) = problems(refused=False)
    assert warning.startswith("skills/one/SKILL.md:3:") and warning.endswith(advice)


@pytest.mark.parametrize(
    "typed",
    [
        "disable-model-invocation: Yes",
        "disable-model-invocation: false",
        "enabled: true",
    ],
)
def test_a_switch_that_does_what_it_says_gets_no_warning(package, problems, typed):
    read(package, f"---\ndescription: About.\n{typed}\n---\nBody")
    assert problems(refused=False) == []


@pytest.mark.parametrize(
    "hint",
    [
        "[file] - optional",
        "[file] | all",
        "[a], [b]",
        "[file]: the path",
        "{{name}} or all",
    ],
)
def test_text_after_a_bracket_gets_the_line_to_paste(package, problems, hint):
    text = "---\ndescription: About.\n{}\n---\nBody"
    package.write("skills/one/SKILL.md", text.format(f"argument-hint: {hint}"))
    (problem,) = problems()
    found = read(package, text.format(problem.rpartition("write  ")[2]))
    assert found.extras == {"frontmatter": {"argument-hint": hint}}


def test_categories_survive_the_specifications_form(package):
    categories = ["customer care", "billing"]
    skill = Skill("one", "T", "S", "I", [], {"categories": categories})
    found = read(package, render_skill_md(skill, spec_frontmatter(skill)))
    assert found.extras == {"categories": categories}


@pytest.mark.parametrize("array", [r'["a\u0000"]', '["a",1]'])
def test_only_a_json_array_of_storable_text_is_read_as_one(package, array):
    found = seeder.validate(package.folder_skill("one", categories=array)).skills["one"]
    assert found.extras["categories"] == array.split(",")


def test_a_name_that_is_too_long_for_the_specification_is_shortened():
    assert spec_name("a" * 64) == "a" * 64
    assert len(spec_name("a" * 65)) <= 64
