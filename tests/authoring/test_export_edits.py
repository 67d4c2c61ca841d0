"""`export` into the package that a database was seeded from."""

import shutil
import tempfile
from difflib import ndiff
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seeder
from tests.authoring.texts import contents, texts
from tests.support.packages import ROOT, PackageFolder, agent, skill
from tests.support.processes import run_here

FIELDS = ["title", "summary", "instructions", "tools"]
# Of packages/staging: patched twice, untouched, a folder, a lower layer's, and its own.
SLUGS = [
    "issue-refund",
    "hand-over",
    "write-help-article",
    "track-order",
    "suggest-article",
]


@pytest.fixture
def desk(app, tmp_path):
    folder = shutil.copytree(ROOT / "packages/support-desk", tmp_path / "desk")
    app.seed(folder)
    return folder


def replace_in(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def replace_in_application(app, old, new):
    app.sql("UPDATE skills SET instructions = replace(instructions, %s, %s)", old, new)


def rows(app):
    found = app.sql("SELECT slug, title, summary, instructions FROM skills")
    return {
        (slug, field): value if field == "tools" else value.replace("\r\n", "\n")
        for slug, *text in found
        for field, value in zip(FIELDS, [*text, app.tools(slug)], strict=True)
    }


def edit(app, slug, field, text, by_administrator):
    if field == "tools":
        declared = "SELECT id FROM skills WHERE slug = %s"
        app.sql(
            f"DELETE FROM skill_tools WHERE skill_id = ({declared}) AND ref LIKE 'help%%'",
            slug,
        )
        insert = f"INSERT INTO skill_tools (skill_id, ref) VALUES (({declared}), %s)"
        app.sql(f"{insert} ON CONFLICT DO NOTHING", slug, f"added/tool-{len(text)}")
    else:
        app.sql(
            f"UPDATE skills SET {field} = {field} || %s WHERE slug = %s", text, slug
        )
    if by_administrator:
        app.sql("UPDATE skills SET origin = 'yours' WHERE slug = %s", slug)


edits = st.tuples(st.sampled_from(SLUGS), st.sampled_from(FIELDS), texts, st.booleans())


@settings(max_examples=6)
@given(
    st.sampled_from(["support-desk", "fork", "staging"]),
    st.lists(edits, max_size=8),
    st.lists(texts, max_size=1),
)
def test_export_and_a_run_lose_no_edit_and_leave_only_those_reported(
    new_app, name, made, added
):
    with new_app() as app, new_app() as fresh, tempfile.TemporaryDirectory() as folder:
        packages = shutil.copytree(ROOT / "packages", Path(folder, "packages"))
        replace_in(packages / "staging/skills.yaml", "${BETA:-false}", "true")
        top = packages / name
        app.seed(top)
        for slug, *change in made:
            if slug in app.skills():
                edit(app, slug, *change)
        for text in added:
            app.create_skill("added", owner=None, text=text, tools=["a/b"])
        edited, before = rows(app), contents(packages)

        warnings = run_here("export", top, url=app.url).logged("skill_not_exact")
        changed = {
            path for path, file in contents(packages).items() if before[path] != file
        }
        assert all(path.startswith(f"{name}/") for path in changed)
        app.seed(top)
        assert rows(app) == edited

        fresh.seed(top)
        left = {key for key, value in rows(fresh).items() if edited[key] != value}
        assert rows(fresh).keys() == edited.keys()
        assert left <= {("issue-refund", "instructions")}  # it holds a variable
        assert [warning["slug"] for warning in warnings] == [slug for slug, _ in left]

        before = contents(packages)
        run_here("export", top, url=app.url)
        assert contents(packages) == before


def test_with_no_edit_no_byte_changes(cli_here, desk):
    before = contents(desk)
    assert cli_here("export", desk).stdout.startswith("nothing to write")
    assert contents(desk) == before


@pytest.mark.parametrize("flags", [[], ["--overwrite"]])
def test_one_edited_line_is_one_changed_line(app, cli_here, desk, flags):
    before = (desk / "skills.yaml").read_text().splitlines()
    others = contents(desk)
    replace_in_application(app, "Quote error", "Copy error")
    assert cli_here("export", desk, *flags, "--json").json["skills"] == ["hand-over"]
    diff = ndiff(before, (desk / "skills.yaml").read_text().splitlines())
    assert [line for line in diff if line[0] in "+-"] == [
        "-       and the next step. Quote error messages exactly.",
        "+       and the next step. Copy error messages exactly.",
    ]
    assert contents(desk) | {"skills.yaml": others["skills.yaml"]} == others
    assert app.plan(desk, force=True).changes == ()


@pytest.mark.parametrize("origin", ["catalogue", "yours"])
def test_a_skill_saved_with_crlf_follows_the_package_after_export(
    app, cli_here, desk, origin
):
    before = (desk / "skills.yaml").read_text()
    app.sql(
        "UPDATE skills SET origin = %s, instructions = "
        "replace(replace(instructions, 'Quote', 'Copy'), %s, %s) WHERE slug = 'hand-over'",
        *(origin, "\n", "\r\n"),
    )
    cli_here("export", desk)
    assert (desk / "skills.yaml").read_text() == before.replace("Quote", "Copy")
    app.seed(desk)
    replace_in(desk / "skills.yaml", "ten lines", "five lines")
    app.seed(desk)
    assert "five lines" in app.skills()["hand-over"]


def test_an_edited_agent_is_named_as_not_exported(app, cli_here, package):
    app.seed(package.ship(skills=["one"], agents=[agent("helper", "one")]))
    app.sql("""UPDATE agents SET configuration = '{"systemPrompt": "Edited."}'""")
    (warning,) = cli_here("export", package).logged("edit_noted")
    assert "helper" in warning["reason"]


def test_work_that_is_not_deployed_stays(app, cli_here, desk):
    replace_in(desk / "skills.yaml", "30 days", "14 days")
    replace_in(desk / "skills.yaml", "ten lines", "five lines")
    replace_in_application(app, "ten lines", "twenty lines")
    app.sql("UPDATE skills SET title = 'Refund' WHERE slug = 'issue-refund'")
    (warning,) = cli_here("export", desk).logged("skill_not_exact")
    assert (warning["slug"], "has changed too" in warning["reason"]) == (
        "hand-over",
        True,
    )
    skills = seeder.validate(desk).skills
    assert "five lines" in skills["hand-over"].instructions
    assert "14 days" in skills["issue-refund"].instructions
    assert skills["issue-refund"].title == "Refund"


def test_an_administrators_old_text_does_not_replace_the_packages_new(
    app, cli_here, package
):
    app.seed(package.ship(skills=["one"]))
    app.sql("UPDATE skills SET origin = 'yours', instructions = 'Edited.'")
    app.seed(package.ship(skills=[skill("one", title="Newer")]))
    cli_here("export", package)
    assert seeder.validate(package).skills["one"].text == (
        "Newer",
        "About one.",
        "Edited.",
    )


def test_an_edit_follows_a_rename_and_revives_no_removed_skill(app, cli_here, package):
    app.seed(package.ship(skills=["old", "gone", "unedited"]))
    app.edit_skill("old")
    app.edit_skill("gone")
    package.ship(skills=[skill("old") | {"slug": "new", "former_slugs": ["old"]}])
    (warning,) = cli_here("export", package).logged("skill_not_exact")
    assert warning["slug"] == "gone"
    skills = seeder.validate(package).skills
    assert {slug: each.instructions for slug, each in skills.items()} == {
        "new": "Edited."
    }


def test_a_strangers_skill_does_not_replace_the_packages(app, cli_here, package):
    app.create_skill("taken", owner=None)
    app.seed(package.ship(skills=["taken"]))
    before = contents(package.path)
    assert cli_here("export", package).logged("skill_not_exact")
    assert contents(package.path) == before


def test_the_variables_of_a_deployment_need_not_be_set(app, cli_here, package):
    package.ship(skills=[skill("one", title="${PORTAL_URL}")])
    cli_here("run", package, env={"PORTAL_URL": "https://staging.example"})
    app.edit_skill("one")
    assert cli_here("export", package).stderr == ""
    written = (package.path / "skills.yaml").read_text()
    assert "title: ${PORTAL_URL}" in written and "Edited." in written


def test_spellings_modes_and_other_files_stay(app, cli_here, package):
    package.folder_skill("one", root="Skills", files={"run.sh": "true"})
    package.write("Skills/README.md", "Ours.").write("skills.yml", "skills: []\n")
    (package.path / "Skills/one/SKILL.md").rename(package.path / "Skills/one/skill.md")
    (package.path / "Skills/one/run.sh").chmod(0o755)
    (package.path / "skills.yml").chmod(0o600)
    modes = {path: mode for path, (_, mode) in contents(package.path).items()}
    app.seed(package)
    app.edit_skill("one")
    app.create_skill("added", owner=None)
    cli_here("export", package)
    assert {path: mode for path, (_, mode) in contents(package.path).items()} == modes
    skills = seeder.validate(package).skills
    assert (skills["one"].instructions, skills["added"].instructions) == (
        "Edited.",
        "Mine.",
    )


def test_export_refuses_the_package_of_another_deployment(
    app, cli_here, package, tmp_path
):
    before = contents(package.ship(skills=["one"]).path)
    assert "holds no tenant" in cli_here("export", package, code=2).stderr
    app.seed(PackageFolder(tmp_path / "other", "globex").ship(skills=["theirs"]))
    assert "the tenant 'globex'" in cli_here("export", package, code=2).stderr
    assert contents(package.path) == before


def test_an_edit_of_a_prefixed_skill_is_exported_beside_its_other_patches(
    app, package, cli_here
):
    package.folder_skill("aa", root="kit")
    package.write("seeder.yaml", "include: [{path: ./kit, prefix: kit-}]\n")
    patch = "skills:\n  - slug: kit-aa\n    disable-model-invocation: true\n"
    package.write("skills.yaml", patch)
    app.seed(package)
    app.sql("UPDATE skills SET title = 'Edited' WHERE slug = 'kit-aa'")
    cli_here("export", package)
    (exported,) = seeder.validate(package).skills.values()
    assert (exported.slug, exported.title) == ("kit-aa", "Edited")
    assert exported.extras["frontmatter"]["disable-model-invocation"]
    assert app.seed(package).notices == ()
