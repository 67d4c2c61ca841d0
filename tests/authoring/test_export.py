"""`export` into a new folder, and the SKILL.md that it and `show` write."""

import tempfile
from pathlib import Path

import pytest
import skills_ref
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

import seeder
from seeder.package.model import Skill
from seeder.package.render import render_skill_md
from tests.authoring.texts import refs, texts
from tests.support.packages import SUPPORT_DESK, PackageFolder
from tests.support.processes import run_here

plain = texts.filter(lambda text: "\r\n" not in text)  # export writes CRLF as LF
skills = st.tuples(plain, plain, plain, refs, st.booleans())


@settings(max_examples=5)
@given(st.lists(skills, min_size=10, max_size=20))
def test_export_then_seed_gives_the_same_skills(new_app, made):
    with new_app() as app, new_app() as copy, tempfile.TemporaryDirectory() as folder:
        package = PackageFolder(Path(folder, "package"))
        listed = []
        for number, (*_, in_folder) in enumerate(made):
            if in_folder:
                files = {"a/b.bin": bytes([number, 0])}
                package.folder_skill(f"s{number}", files=files, license="MIT")
            else:
                listed.append(f"s{number}")
        app.seed(package.ship(skills=listed))
        for number, (*text, tools, _) in enumerate(made):
            edit = "UPDATE skills SET (title, summary, instructions) = (%s, %s, %s) WHERE id = %s"
            app.sql(edit, *text, f"s{number}")
            declare = (
                "INSERT INTO skill_tools (skill_id, ref) SELECT %s, unnest(%s::text[])"
            )
            app.sql(declare, f"s{number}", tools)

        exported = Path(folder, "out")
        assert run_here("export", exported, url=app.url).stderr == ""
        copy.seed(exported)
        assert copy.content() == app.content()
        assert extras(exported) == extras(package)
        for skill_folder in exported.glob("skills/*"):
            assert skills_ref.validate(skill_folder) == []


def extras(package):
    skills = seeder.validate(package).skills
    return {
        slug: (skill.extras, skill.declared_in.is_folder)
        for slug, skill in skills.items()
    }


def read_back(skill):
    """The skill that a package reads from its SKILL.md, and what skills-ref objects to."""
    with tempfile.TemporaryDirectory() as folder:
        package = PackageFolder(folder)
        package.write("skills/one/SKILL.md", render_skill_md(skill))
        objections = skills_ref.validate(package.path / "skills/one")
        return seeder.validate(package).skills["one"], objections


@settings(max_examples=100)
@given(
    st.tuples(texts, texts, texts, refs),
    st.dictionaries(texts.map("k".__add__), texts | st.lists(texts), max_size=2),
)
@example(("T", "Long. " * 400, "I", []), {})
def test_a_shown_skill_md_reads_back_as_the_same_skill(fields, kept):
    skill = Skill("one", *fields, {"frontmatter": kept} if kept else {})
    found, objections = read_back(skill)
    assert found[:6] == skill[:6]
    if not kept:
        assert objections == []


def test_everything_of_ours_fits_a_valid_skill_md():
    kept = {"license": "MIT", "metadata": {"version": "1.10", "internal": "true"}}
    extras = {"categories": ["customer care", "billing"], "frontmatter": kept}
    skill = Skill("one", "T", "S", "I\n", ["a/b"], extras, former_slugs=("old",))
    found, objections = read_back(skill)
    assert (found[:6], found.former_slugs, objections) == (skill[:6], ("old",), [])
    metadata = yaml.safe_load(render_skill_md(skill).split("---")[1])["metadata"]
    assert {type(value) for value in metadata.values()} == {str}


def test_another_tools_frontmatter_keeps_its_types(package):
    package.folder_skill("one", hidden=True, turns=3, version="1.10")
    skill = seeder.validate(package).skills["one"]
    front = yaml.safe_load(render_skill_md(skill).split("---")[1])
    assert (front["hidden"], front["turns"], front["version"]) == (True, 3, "1.10")


def test_show_prints_a_valid_skill_md(app, cli_here, tmp_path):
    app.seed(SUPPORT_DESK)
    for slug in ("issue-refund", "write-help-article"):
        (tmp_path / slug).mkdir()
        (tmp_path / slug / "SKILL.md").write_text(cli_here("show", slug).stdout)
        assert skills_ref.validate(tmp_path / slug) == []


@pytest.mark.parametrize(
    "flags, expected",
    [
        ([], {"ours"}),
        (["--include-personal"], {"ours", "personal"}),
    ],
)
def test_personal_skills_go_out_only_when_asked_and_other_tenants_never(
    app, cli_here, package, tmp_path, flags, expected
):
    app.seed(package.ship(skills=["ours"]))
    app.seed(PackageFolder(tmp_path / "other", "globex").ship(skills=["theirs"]))
    app.create_skill("personal")
    app.create_skill("shared", owner=None)
    for folder in (tmp_path / "new", package):
        cli_here("export", folder, "--tenant", "acme", *flags)
        assert seeder.validate(folder).skills.keys() == expected


def test_what_a_package_cannot_hold_is_named(app, cli_here, tmp_path):
    app.create_skill("../Not A Slug", owner=None)
    app.create_skill("odd", owner=None, tools=["no-server", "a/b"])
    app.sql("UPDATE skills SET summary = ''")
    assert len(cli_here("export", tmp_path).logged("skill_not_exact")) == 3
    odd = seeder.validate(tmp_path).skills["odd"]
    assert odd[1:5] == ("Own odd", "Own odd", "Mine.", ["a/b"])


def test_a_new_package_has_included_skills_scripts_and_schemas(
    app, cli_here, package, tmp_path
):
    package.folder_skill("one", files={"run.sh": "true", "notes.md": ""})
    (package.path / "skills/one/run.sh").chmod(0o755)
    app.seed(package.write("seeder.yaml", "include: [tenant-packages]"))
    cli_here("export", tmp_path / "new")
    skills = seeder.validate(tmp_path / "new").skills
    assert skills.keys() == {"one", "tenant-packages"}
    assert skills["one"].extras["executable"] == ["run.sh"]
    assert (tmp_path / "new/.schemas/skills.schema.json").is_file()


def test_a_disabled_skill_is_named_as_left_out(app, cli_here, package, tmp_path):
    app.seed(package.ship(skills=["one", "two"]))
    cli_here("disable", "two")
    (warning,) = cli_here("export", tmp_path / "new").logged("skill_not_exact")
    assert (warning["slug"], "disabled" in warning["reason"]) == ("two", True)
