"""`export` into the package that a database was seeded from."""

import os
import random
import re
import shutil
from difflib import ndiff
from textwrap import dedent

import pytest
import yaml

import seeder
from seeder.merge.compare import sentences_of
from seeder.text import normalized
from tests.authoring.texts import contents
from tests.support.packages import ROOT, PackageFolder, agent, skill


@pytest.fixture
def desk(app, tmp_path):
    folder = shutil.copytree(ROOT / "packages/support-desk", tmp_path / "desk")
    app.seed(folder)
    return folder


def replace_in(file, old, new):
    file.write_text(file.read_text().replace(old, new))


def replace_in_application(app, old, new):
    app.sql("UPDATE skills SET instructions = replace(instructions, %s, %s)", old, new)


def save(app, slug, old, new):
    """Replace some words as OpenBot saves a skill: trimmed, and with its own origin."""
    text = app.skills()[slug]
    assert old in text
    app.save_as_administrator(slug, text.replace(old, new).strip())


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
    (warning,) = cli_here("export", desk, code=6).logged("skill_not_exact")
    assert warning["slug"] == "hand-over"
    assert re.search(
        "database has .*twenty lines.*package has .*five", warning["reason"]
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
    (warning,) = cli_here("export", package, code=6).logged("skill_not_exact")
    assert warning["slug"] == "gone"
    skills = seeder.validate(package).skills
    assert {slug: each.instructions for slug, each in skills.items()} == {
        "new": "Edited."
    }


def test_an_administrators_own_skill_replaces_the_packages_only_if_preferred(
    app, cli_here, package
):
    app.create_skill("taken", owner=None, tools=["a/theirs"])
    app.seed(package.ship(skills=[skill("taken", tools=["a/ours"])]))
    before = contents(package.path)
    warnings = cli_here("export", package, code=6).logged("skill_not_exact")
    assert "has 'a/theirs' where the package has 'a/ours'" in warnings[-1]["reason"]
    assert (len(warnings), contents(package.path)) == (4, before)
    cli_here("export", package, "--prefer-database")
    exported = seeder.validate(package).skills["taken"]
    assert exported[1:5] == ("Own taken", "Own summary.", "Mine.", ["a/theirs"])
    cli_here("export", package, "--check")


def test_an_administrators_skill_under_a_former_slug_is_another_skill(
    app, cli_here, package
):
    app.create_skill("old", owner=None)
    app.seed(package.ship(skills=[skill("new", former_slugs=["old"])]))
    before = contents(package.path)
    result = cli_here("export", package, "--prefer-database", code=6)
    assert "a former slug of 'new'" in result.stderr
    assert contents(package.path) == before


REFUND = "Check the order first. Refund within 30 days. Ask for the receipt."


def ship(package, text):
    return package.ship(skills=[skill("one", instructions=text)])


def in_files(package):
    return seeder.validate(package).skills["one"].instructions


@pytest.fixture(params=["catalogue", "yours"])
def edit(app, request):
    """Saves a text as OpenBot's v0.0.2 does, or as its later versions do."""
    update = "UPDATE skills SET instructions = %s, origin = %s, updated_at = now()"
    return lambda text: app.sql(update, text.strip(), request.param)


@pytest.mark.parametrize("is_deployed", [False, True])
def test_prefer_database_writes_and_shows_only_the_passage_in_conflict(
    app, cli_here, package, edit, is_deployed
):
    app.seed(ship(package, REFUND))
    edit(REFUND.replace("30", "45"))
    newer = REFUND.replace("receipt", "invoice")
    ship(package, newer.replace("30", "14"))
    if is_deployed:
        app.seed(package)
    left = cli_here("export", package, "--json", code=6)
    assert left.json == {
        "skills": [],
        "files": [],
        "left_behind": ["one"],
        "replaced": [],
    }
    assert "45 days.' where the package has 'Refund within 14 days.'" in left.stderr

    checked = cli_here(
        "export", package, "--prefer-database", "--check", "--json", code=6
    )
    assert checked.json["replaced"] == [
        {
            "slug": "one",
            "field": "instructions",
            "package": "Refund within 14 days.",
            "edit": "Refund within 45 days.",
        }
    ]
    assert cli_here("export", package, "--prefer-database").stdout.splitlines()[
        :-2
    ] == [
        "one: the edit replaces the package's passage",
        "    instructions:",
        "      - Refund within 14 days.",
        "      + Refund within 45 days.",
    ]
    assert in_files(package) == newer.replace("30", "45")
    app.seed(package)
    assert app.skills() == {"one": in_files(package)}
    assert_no_edit_is_left(app, cli_here, package)


def test_a_conflict_that_the_files_have_ended_holds_nothing_back(
    app, cli_here, package
):
    app.seed(ship(package, REFUND))
    edited = REFUND.replace("30", "45").replace("receipt", "invoice")
    app.save_as_administrator("one", edited)
    app.seed(ship(package, REFUND.replace("30", "14")))
    cli_here("export", ship(package, REFUND.replace("30", "45")))
    assert in_files(package) == edited


def steps(*texts):
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))


OPEN, READ, FIND = "Open the ticket.", "Read what they wrote.", "Find the last order."
PAY, BYE, NEW = "Pay within three days.", "Say goodbye.", "Check who is calling."


@pytest.mark.parametrize("flags", [[], ["--prefer-database"]])
@pytest.mark.parametrize(
    "old, new, shipped",
    [
        ("three", "five", steps(OPEN, NEW, READ, FIND, PAY, BYE)),
        ("the ticket", "the new ticket", steps(FIND, OPEN, READ, PAY, BYE)),
    ],
)
def test_an_edited_step_costs_the_package_no_new_or_moved_one(
    app, cli_here, package, flags, old, new, shipped
):
    app.seed(ship(package, steps(OPEN, READ, FIND, PAY, BYE)))
    save(app, "one", old, new)
    cli_here("export", ship(package, shipped), *flags)
    assert in_files(package) == shipped.replace(old, new)


def test_a_form_that_was_opened_too_early_deletes_nothing_unasked(
    app, cli_here, package, edit
):
    app.seed(ship(package, REFUND))
    app.seed(ship(package, f"{REFUND} Never refund a gift card."))
    edit(REFUND.replace("order", "orders"))
    before = contents(package.path)
    assert "Never refund a gift card." in cli_here("export", package, code=6).stderr
    assert contents(package.path) == before
    shown = cli_here("export", package, "--prefer-database").stdout
    assert re.search("- .*Never refund a gift card", shown)
    assert in_files(package) == REFUND.replace("order", "orders")


def test_a_fix_from_before_the_takeover_takes_no_update_out(app, cli_here, package):
    fixed = REFUND.replace("order", "orders")
    app.seed(ship(package, REFUND).ship(agents=[agent("bot", "one")]))
    app.save_as_administrator("one", fixed)
    own_tables = [name for name in app.tables() if name.startswith("seeder_")]
    app.sql(f"DROP TABLE {', '.join(own_tables)}")
    app.overwrite_checksum()
    app.seed(package)
    app.seed(ship(package, REFUND.replace("receipt", "invoice")))
    assert app.skills() == {"one": fixed.replace("receipt", "invoice")}
    assert "Check the orders first." in cli_here("export", package, code=6).stderr
    cli_here("export", package, "--prefer-database")
    assert in_files(package) == fixed.replace("receipt", "invoice")
    app.seed(package)
    assert_no_edit_is_left(app, cli_here, package)


def test_only_takes_the_named_skills_and_refuses_a_typo(app, cli_here, package):
    app.seed(package.ship(skills=["refund", "other", "off"]))
    app.sql("UPDATE skills SET instructions = 'Edited.'")
    cli_here("disable", "off")
    typo = cli_here("export", package, "--check", "--only", "refnud", code=2)
    assert "no skill 'refnud' to export; did you mean 'refund'?" in typo.stderr
    done = cli_here("export", package, "--only=refund", "--only=off", "--json")
    assert done.json["skills"] == ["refund"]


def test_a_tenant_id_in_an_unset_variable_is_named(app, cli_here, package):
    app.seed(package.ship(skills=["one"]))
    app.edit_skill("one")
    refused = cli_here("export", package.brand("${CUSTOMER}"), "--tenant=acme", code=2)
    assert "set CUSTOMER" in refused.stderr
    cli_here("export", package, env={"CUSTOMER": "acme"})
    assert "Edited." in (package.path / "skills.yaml").read_text()


def test_an_edit_on_another_line_than_a_variable_changes_that_line(
    app, cli_here, package
):
    text = "Refund up to ${LIMIT}.\nRefund within 30 days.\n"
    package.ship(skills=[skill("one", instructions=text)])
    cli_here("run", package, env={"LIMIT": "200 EUR"})
    before = (package.path / "skills.yaml").read_text()
    save(app, "one", "30 days", "45 days")
    assert cli_here("export", package).stderr == ""
    after = (package.path / "skills.yaml").read_text()
    assert yaml.safe_load(after) == yaml.safe_load(before.replace("30", "45"))


def test_one_word_in_an_included_skill_is_a_small_patch(app, cli_here, package):
    body = "\n".join(f"This is line {number}." for number in range(590))
    package.folder_skill("one", body, root="kit").write(
        "seeder.yaml", "include: [./kit]"
    )
    app.seed(package)
    save(app, "one", "line 59.", "the line 59.")
    assert cli_here("export", package).stderr == ""
    assert (package.path / "skills.yaml").read_text() == dedent("""\
        skills:
          - slug: one
            instructions:
              replace:
                - old: This is line 59.
                  new: This is the line 59.
        """)
    replace_in(package.path / "kit/one/SKILL.md", "line 60.", "fixed.")
    text = seeder.validate(package).skills["one"].instructions
    assert "the line 59.\nThis is fixed." in text


def test_check_fails_until_the_saved_edits_are_in_the_files(app, cli_here, package):
    slugs = ["aa", "bb", "cc", "dd"]
    app.seed(package.ship(skills=slugs))
    cli_here("export", package, "--check")
    for slug in slugs:
        save(app, slug, "Shipped", "Saved")
    before = contents(package.path)
    assert cli_here("export", package, "--check", code=6).stdout == (
        f"would change {package.path}/skills.yaml\nwould write 4 skills in {package.path}\n"
    )
    assert contents(package.path) == before
    cli_here("export", package)
    cli_here("export", package, "--check")


def test_check_refuses_a_folder_that_holds_no_package(app, cli_here, package, tmp_path):
    app.seed(package.ship(skills=["one"]))
    assert (
        "no package" in cli_here("export", tmp_path / "typo", "--check", code=2).stderr
    )
    assert not (tmp_path / "typo").exists()


def test_a_file_keeps_its_mode_whatever_the_umask(app, cli_here, package):
    app.seed(package.ship(skills=["one"]))
    save(app, "one", "Shipped", "Saved")
    (package.path / "skills.yaml").chmod(0o664)
    umask = os.umask(0o077)
    try:
        assert cli_here("export", package, "--json").json["skills"] == ["one"]
    finally:
        os.umask(umask)
    assert (package.path / "skills.yaml").stat().st_mode & 0o777 == 0o664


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


def assert_no_edit_is_left(app, cli_here, package):
    assert set(app.column("SELECT origin FROM skills")) == {"catalogue"}
    listed = cli_here("list", "--json").json["skills"]
    assert {each["status"] for each in listed} == {"live"}
    cli_here("export", package, "--check")


@pytest.mark.parametrize("shipped", [[], ["own"]])
def test_an_administrators_own_skill_follows_the_package_once_exported(
    app, cli_here, package, shipped
):
    app.create_skill("own", owner=None, tools=["a/b"], text="Use ${A}.\r\nThen stop.")
    app.seed(package.ship(skills=shipped))
    cli_here("export", package, "--prefer-database")
    app.seed(package)
    assert normalized(app.skills()["own"]) == "Use ${A}.\nThen stop."
    assert_no_edit_is_left(app, cli_here, package)


# Edits never touch this paragraph. The package changes it.
VERSION = "Before it. This is version 0. After it."
TEXT = f"# Title\n\nOne. Two. {{}}\n\n{VERSION}\n\n- Three\n- Four. Five.\n"


def ship_every_kind_of_skill(tmp_path):
    plain, with_variable = TEXT.format("Six."), TEXT.format("Up to ${LIMIT}.")
    tools = ["a/a", "a/b"]
    base = PackageFolder(tmp_path / "base").ship(
        skills=[
            skill("inherited", instructions=plain, tools=tools),
            skill("patched", instructions=plain, tools=tools),
            skill("inherited-variable", instructions=with_variable),
        ]
    )
    patch = {
        "slug": "patched",
        "instructions": {"replace": [{"old": "Two", "new": "2"}], "append": "Ours."},
        "tools": {"add": ["a/c"], "remove": ["a/a"]},
    }
    top = PackageFolder(tmp_path / "top").ship(
        skills=[
            skill("own", instructions=plain, tools=tools),
            skill("own-variable", instructions=with_variable),
            patch,
        ]
    )
    top.folder_skill("folder", plain, tools=tools)
    top.folder_skill("included", plain, root="kit", tools=tools)
    top.write("seeder.yaml", "extends: ../base\ninclude: [./kit]\n")
    files = [
        base.path / "skills.yaml",
        top.path / "skills.yaml",
        *top.path.rglob("*.md"),
    ]
    for file in files[:2]:  # so that no sentence is wrapped
        file.write_text(yaml.dump(yaml.safe_load(file.read_text()), width=1000))
    return top, files


def save_a_random_edit(app, rng, slug):
    sentences = sentences_of(app.skills()[slug])
    for _ in range(rng.randint(1, 2)):
        new = f"New {rng.randrange(10**6)}{rng.choice(['', ' ${A}', ': #1'])}."
        index = rng.randrange(len(sentences))
        old = sentences[index]
        if (
            not old.strip()
            or old.strip() in VERSION
            or "version" in old
            or "Up to" in old
        ):
            index, old = -1, sentences[-1]
        space = rng.choice([" ", "\n", "\n\n"])
        sentences[index] = rng.choice([old + space + new, space + new, ""])
    start = rng.choice(["", "", f"First {rng.randrange(10**6)}.\n"])
    text = (start + "".join(sentences)).strip()
    app.save_as_administrator(slug, text.replace("\n", rng.choice(["\n", "\r\n"])))
    if rng.random() < 0.3:
        app.sql("UPDATE skills SET title = title || ' ${A}!' WHERE slug = %s", slug)
    if rng.random() < 0.3:
        app.sql("DELETE FROM skill_tools WHERE skill_id = %s AND ref = 'a/b'", slug)
        insert = "INSERT INTO skill_tools (skill_id, ref) VALUES (%s, %s)"
        app.sql(insert, slug, f"new/{rng.randrange(10**6)}")


def rows(app):
    return {
        slug: (title, normalized(text), app.tools(slug))
        for slug, title, text in app.sql("SELECT slug, title, instructions FROM skills")
    }


@pytest.mark.parametrize("seed", range(2))
def test_after_export_and_a_run_no_edit_is_left(app, cli_here, tmp_path, seed):
    rng = random.Random(seed)
    top, files = ship_every_kind_of_skill(tmp_path)
    deployed = {"LIMIT": "200 EUR"}
    cli_here("run", top, env=deployed)
    for version in range(3):
        for slug in sorted(app.skills()):
            save_a_random_edit(app, rng, slug)
        old, new = f"version {version}", f"version {version + 1}"
        expected = {
            slug: (title, text.replace(old, new), tools)
            for slug, (title, text, tools) in rows(app).items()
        }
        if rng.random() < 0.5:
            for file in files:
                replace_in(file, old, "version 99")
            cli_here("run", top, env=deployed)
            old = "version 99"
        for file in files:
            replace_in(file, old, new)

        lower = contents(tmp_path / "base"), contents(top.path / "kit")
        assert cli_here("export", top).stderr == ""
        assert (contents(tmp_path / "base"), contents(top.path / "kit")) == lower
        assert "200 EUR" not in (top.path / "skills.yaml").read_text()
        cli_here("run", top, env=deployed)
        assert rows(app) == expected
        assert_no_edit_is_left(app, cli_here, top)
