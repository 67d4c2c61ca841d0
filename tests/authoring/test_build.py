import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
import skills_ref
from hypothesis import given, settings
from hypothesis import strategies as st

import seeder
from tests.authoring.texts import contents
from tests.support.packages import (
    ROOT,
    SUPPORT_DESK,
    PackageFolder,
    agent,
    channel,
    skill,
)
from tests.support.processes import run_here

SLUGS = ["aa", "bb", "cc"]
patches = st.fixed_dictionaries(
    {},
    optional={
        "title": st.sampled_from(["Patched", "${TITLE}", "$${TITLE}"]),
        "tools": st.sampled_from(
            [["x/y"], {"add": ["${REF:-x/z}"]}, {"remove": ["x/y"]}]
        ),
        "instructions": st.sampled_from([{"append": "${TITLE}"}, {"prepend": "A."}]),
        "enabled": st.sampled_from([True, False, "${ON:-false}"]),
    },
)
# What one layer does about one skill.
moves = patches | st.sampled_from(["nothing", "own folder", "include", "include as"])
layers = st.lists(st.fixed_dictionaries(dict.fromkeys(SLUGS, moves)), max_size=3)
environments = st.fixed_dictionaries(
    {"TITLE": st.just("Set")}, optional={"ON": st.just("yes"), "REF": st.just("x/y")}
)


def write_layers(root, stack):
    """Every layer's folder is called "package", so their copies need other names."""
    package = PackageFolder(root / "0/package").ship(
        skills=[skill(slug, tools=["x/y"]) for slug in SLUGS],
        agents=[agent("bot", *SLUGS), agent("far", "aa", endpoint="${URL:-}")],
        channels=[channel("talk", "bot", "far")],
    )
    for number, moves in enumerate(stack, 1):
        package = PackageFolder(root / f"{number}/package")
        entries, includes = [], []
        for slug, move in moves.items():
            body, files = f"Layer {number} has ${{TITLE}}.", {"a/run.sh": slug}
            if move == "own folder":
                package.folder_skill(slug, body, files)
                (package.path / f"skills/{slug}/a/run.sh").chmod(0o755)
            elif move == "include":
                package.folder_skill(slug, body, files, root=f"../vendor/{slug}")
                includes.append(f"../vendor/{slug}/**/SKILL.md")
            elif move == "include as":
                package.folder_skill(f"Odd_{slug}", body, root="odd", title=None)
                includes.append({"path": f"./odd/Odd_{slug}", "as": slug})
            elif move != "nothing":
                entries.append({"slug": slug} | move)
        settings = {"extends": f"../../{number - 1}/package", "include": includes}
        package.ship(skills=entries).write("seeder.yaml", json.dumps(settings))
    return package


def what_it_ships(folder):
    package = seeder.validate(folder)
    return {
        "tenant": package.tenant,
        "skills": {
            slug: (skill[:6], skill.declared_in.is_folder)
            for slug, skill in package.skills.items()
        },
        "files": dict(package.blobs),
        "agents": {id: agent[:7] for id, agent in package.agents.items()},
        "rest": (package.grants, package.channels, package.left_out),
    }


@settings(max_examples=10)
@given(layers, environments)
def test_a_build_seeds_the_same_rows_under_the_same_variables(
    new_app, stack, variables
):
    with tempfile.TemporaryDirectory() as folder, new_app() as app:
        source, built = Path(folder, "source"), Path(folder, "built")
        package = write_layers(source, stack)
        run_here("build", package, built)  # with none of the variables set
        with patch.dict(os.environ, variables):
            app.seed(package)
            rows, shipped = app.content(), what_it_ships(package)
            shutil.rmtree(source)
            moved = built.rename(Path(folder, "moved"))
            assert what_it_ships(moved) == shipped
            assert app.seed(moved, force=True).changes == ()
            assert app.content() == rows


def test_a_package_that_stood_alone_keeps_its_checksum(tmp_path):
    run_here("build", SUPPORT_DESK, tmp_path)
    assert seeder.validate(tmp_path).checksum == seeder.validate(SUPPORT_DESK).checksum


def test_only_what_the_seeder_reads_is_copied(package, tmp_path):
    package.folder_skill("one", files={".env": "", "__pycache__/a.pyc": ""})
    package.folder_skill("draft").write("seeder.yaml", "exclude: [draft]")
    package.write(".env", "").write("notes.txt", "")
    run_here("build", package, tmp_path / "out")
    assert contents(tmp_path / "out").keys() == {
        ".seeder-build",
        "brand.yaml",
        "seeder.yaml",
        "skills/one/SKILL.md",
    }


@pytest.mark.parametrize("form", ["package", "openbot"])
def test_a_file_that_only_the_application_reads_is_named(package, tmp_path, form):
    package.write("seeder.yaml", "extends: ./base\ninclude: [./vendor/kit]")
    shutil.copytree(SUPPORT_DESK, package.path / "base")
    package.folder_skill("one", root="vendor/kit").write("README.md", "").write(
        ".env", ""
    )
    package.write("templates.yaml", "").write("base/assets/logo.svg", "")
    done = run_here("build", ".", tmp_path / "out", "--as", form, cwd=package.path)
    problems = [each["problem"] for each in done.logged("package_warning")]
    named = [each.partition(":")[0] for each in problems if "not in the build" in each]
    assert named == ["./templates.yaml", "base/assets"]


def test_the_new_patch_forms_and_prefixes_survive_a_build(package, tmp_path):
    package.folder_skill("lead", root="../sales", former_slugs="prospect")
    package.write("seeder.yaml", "include: [{path: ../sales, prefix: sales-}]")
    patch = {"instructions": {"append": "Ours."}, "disable-model-invocation": True}
    package.ship(skills=[{"slug": "sales-lead"} | patch])
    run_here("build", package, tmp_path / "out")
    assert what_it_ships(tmp_path / "out") == what_it_ships(package)
    built = seeder.validate(tmp_path / "out")
    assert built.warnings == ()
    assert built.skills["sales-lead"].former_slugs == ("sales-prospect",)

    run_here("build", package, tmp_path / "folders", "--as", "skills")
    skill_md = (tmp_path / "folders/sales-lead/SKILL.md").read_text()
    assert "\ndisable-model-invocation: true\n" in skill_md
    assert skill_md.endswith("Shipped.\n\nOurs.\n")


def test_a_package_may_leave_its_tenant_to_the_run(package, tmp_path):
    (package.ship(skills=["one"]).path / "brand.yaml").unlink()
    assert "needs --tenant" in run_here("build", package, tmp_path / "out").stdout
    assert list(seeder.validate(tmp_path / "out", tenant="any").skills) == ["one"]
    run_here("validate", tmp_path / "out", code=3)
    run_here("build", package, tmp_path / "folders", "--as", "skills")
    run_here("init", tmp_path / "ours", "--extends", package)
    assert seeder.validate(tmp_path / "ours").tenant == "ours"

    (package.path / "skills.yaml").unlink()
    assert "wrong folder" in run_here("build", package, tmp_path / "no", code=3).stderr


def test_a_default_in_seeder_yaml_is_not_frozen_unasked(package, tmp_path):
    package.folder_skill("draft")
    package.write("seeder.yaml", "exclude: ['${HIDE:-}'] # not ${OTHER}")
    refused = run_here("build", package, tmp_path / "out", code=3)
    assert "HIDE chooses what is built" in refused.stderr
    run_here("build", package, tmp_path / "out", env={"HIDE": ""})
    assert list(seeder.validate(tmp_path / "out").skills) == ["draft"]


def test_an_earlier_build_is_replaced_only_when_asked_and_whole(package, tmp_path):
    out = tmp_path / "out"
    run_here("build", package.folder_skill("old").ship(agents=[]), out)
    (out / ".git").mkdir()
    (out / "skills/stray").touch()
    shutil.rmtree(package.path)
    package = PackageFolder(package.path).folder_skill("new")
    before = contents(out)
    assert "--overwrite" in run_here("build", package, out, code=2).stderr
    assert contents(out) == before
    run_here("build", package, out, "--overwrite")
    run_here("build", package, tmp_path / "fresh")
    assert contents(out) == contents(tmp_path / "fresh")
    assert (out / ".git").is_dir()


@pytest.mark.parametrize("form", ["package", "skills", "openbot"])
def test_what_no_build_wrote_is_never_deleted(tmp_path, form):
    (tmp_path / "hand-over").mkdir()
    (tmp_path / "hand-over/SKILL.md").write_text("Mine.")
    before = contents(tmp_path)
    done = run_here(
        "build", SUPPORT_DESK, tmp_path, "--as", form, "--overwrite", code=2
    )
    assert "hand-over, which no build wrote" in done.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "target",
    ["package", "package/dist", "base/x", "vendor/one/x", "vendor/x", ".", "link/x"],
)
def test_a_build_stays_out_of_what_it_reads(package, tmp_path, target):
    PackageFolder(tmp_path / "base").folder_skill("one", root="../vendor")
    package.write("seeder.yaml", "extends: ../base\ninclude: [../vendor]")
    (tmp_path / "link").symlink_to("base")
    before = contents(tmp_path)
    done = run_here("build", package, tmp_path / target, "--overwrite", code=2)
    assert "overlaps" in done.stderr
    assert contents(tmp_path) == before


def test_a_build_stays_out_of_the_folder_that_skills_links_to(package, tmp_path):
    package.folder_skill("one", root="../shared")
    (package.path / "skills").symlink_to("../shared")
    assert (
        "overlaps" in run_here("build", package, tmp_path / "shared/out", code=2).stderr
    )


def test_a_folder_of_agents_that_is_empty_on_purpose_stays_so(package, tmp_path):
    run_here("build", package.write("agents/README", ""), tmp_path / "out")
    assert os.listdir(tmp_path / "out/agents") == [".gitkeep"]


def test_a_collections_category_is_not_copied_as_a_lost_skill(package, tmp_path):
    package.folder_skill("pdf", root="vendor/documents")
    package.write("seeder.yaml", "include: [vendor/**/SKILL.md]")
    run_here("build", package, tmp_path / "out")
    assert os.listdir(tmp_path / "out/included") == ["pdf"]


def test_a_refused_package_leaves_the_earlier_build(package, tmp_path):
    run_here("build", package, tmp_path / "out")
    before = contents(tmp_path / "out")
    package.write("skills.yaml", "skills: [{slug: one}]")
    run_here("build", package, tmp_path / "out", "--overwrite", code=3)
    assert contents(tmp_path / "out") == before


def test_a_submodule_that_is_not_checked_out_is_refused(package, tmp_path):
    (package.write("seeder.yaml", "include: [./vendor]").path / "vendor").mkdir()
    assert "submodule" in run_here("build", package, tmp_path / "out", code=3).stderr


@pytest.mark.parametrize("left", ["README.md", "one/notes.md"])
def test_an_include_that_has_lost_all_its_skills_is_refused(package, tmp_path, left):
    package.write("seeder.yaml", "include: [./vendor]").write(f"vendor/{left}", "")
    refusal = run_here("build", package, tmp_path / "out", code=3).stderr
    assert "vendor:1:1: error: holds no skill" in refusal


@pytest.mark.parametrize(
    "root, others", [("skills", []), ("skills", ["two"]), ("vendor", ["two"])]
)
def test_missing_files_delete_no_skill_through_a_build(
    app, package, tmp_path, root, others
):
    def build_and_seed():
        run_here("build", package, tmp_path / "out", "--overwrite")
        app.seed(tmp_path / "out")
        return set(app.skills())

    for slug in ["one", *others]:
        package.folder_skill(slug, root=root, files={"notes.md": ""})
    package.write("vendor/.gitkeep", "").write("skills/.gitkeep", "")
    package.ship(skills=["listed"]).write("seeder.yaml", "include: [./vendor]")
    seeded = build_and_seed()
    (package.path / "skills.yaml").unlink()
    (package.path / root / "one/SKILL.md").unlink()
    assert build_and_seed() == seeded
    shutil.rmtree(package.path / root / "one")
    assert build_and_seed() == seeded - {"one"}


@pytest.mark.parametrize("link_as_text", [False, True])
def test_a_prefixed_skill_that_lost_its_skill_md_stays_too(
    app, package, tmp_path, link_as_text
):
    package.folder_skill("Odd", root="vendor", files={"notes.md": ""})
    package.folder_skill("two", root="vendor")
    package.write("seeder.yaml", "include: [{path: ./vendor, prefix: our-}]")
    run_here("build", package, tmp_path / "first")
    app.seed(tmp_path / "first")
    (package.path / "vendor/Odd/SKILL.md").unlink()
    if link_as_text:
        shutil.rmtree(package.path / "vendor/Odd")
        package.write("vendor/Odd", "../shared/Odd")
    run_here("build", package, tmp_path / "second")
    app.seed(tmp_path / "second")
    assert app.skills().keys() == {"our-odd", "our-two"}


@pytest.mark.parametrize("root", ["skills", "vendor"])
def test_a_skill_that_moved_out_of_reach_stays_through_a_build(
    app, package, tmp_path, root
):
    package.folder_skill("one", root=root).folder_skill("two", root=root)
    if root == "vendor":
        package.write("seeder.yaml", "include: [./vendor]")
    run_here("build", package, tmp_path / "first")
    app.seed(tmp_path / "first")
    os.renames(package.path / root / "one", package.path / root / ".curated/one")
    run_here("build", package, tmp_path / "second")
    app.seed(tmp_path / "second")
    assert app.skills().keys() == {"one", "two"}


def test_a_theme_is_copied(package, tmp_path):
    run_here("build", package.write("theme.css", ":root {}"), tmp_path / "out")
    assert (tmp_path / "out/theme.css").read_text() == ":root {}"


def test_as_skills_writes_valid_folders_beside_other_peoples(package, tmp_path):
    out = tmp_path / ".claude/skills"
    (out / "mine").mkdir(parents=True)
    package.ship(skills=["a--b", skill("long", summary="x" * 2000), "gone"])
    package.folder_skill("tool", files={"run.sh": "true"}, model="opus")
    (package.path / "skills/tool/run.sh").chmod(0o755)
    done = run_here("build", package, out, "--as", "skills")
    assert [each["slug"] for each in done.logged("skill_not_exact")] == ["long", "tool"]
    built = [folder for folder in out.glob("[!.]*") if folder.name != "mine"]
    assert [skills_ref.validate(folder) for folder in built] == [[]] * 4
    assert os.access(out / "tool/run.sh", os.X_OK)

    run_here("build", package.ship(skills=[]), out, "--as", "skills", "--overwrite")
    assert sorted(os.listdir(out)) == [".seeder-build", "mine", "tool"]


def test_as_skills_keeps_a_category_of_two_words(package, tmp_path):
    categories = ["customer care", "billing"]
    package.ship(skills=[skill("one", categories=categories)])
    copy = PackageFolder(tmp_path / "copy")
    run_here("build", package, copy.path / "skills", "--as", "skills")
    assert seeder.validate(copy).skills["one"].extras["categories"] == categories


def test_as_skills_fills_in_variables_and_applies_patches(package, tmp_path):
    variables = {"BETA": "true", "REFUND_LIMIT": "5 EUR"}
    run_here("build", ROOT / "packages/staging", tmp_path, "--as=skills", env=variables)
    assert "Above 5 EUR" in (tmp_path / "issue-refund/SKILL.md").read_text()
    assert (tmp_path / "suggest-article").exists()
    assert not (tmp_path / "report-bug").exists()
    package.ship(skills=[skill("one", title="${UNSET}")])
    run_here("build", package, tmp_path / "out", "--as=skills", code=3)


def test_as_skills_hands_no_model_a_skill_that_is_for_people_only(package, tmp_path):
    package.folder_skill("deploy", **{"disable-model-invocation": True})
    run_here("build", package, tmp_path / "out", "--as", "skills")
    skill_md = (tmp_path / "out/deploy/SKILL.md").read_text()
    assert "\ndisable-model-invocation: true\n" in skill_md


def test_package_values_takes_layers_and_includes_along(package, tmp_path):
    package.folder_skill("pdf", root="../vendor", files={"run.sh": ""})
    (tmp_path / "vendor/pdf/run.sh").chmod(0o755)
    package.write("seeder.yaml", f"extends: {SUPPORT_DESK}\ninclude: [../vendor]")
    env = os.environ | {"PATH": os.path.dirname(sys.executable)}
    printed = subprocess.check_output(
        [ROOT / "deploy/package-values", package], env=env
    )
    values = json.loads(printed)
    assert "layers/support-desk/skills.yaml" in values["packageFiles"]
    assert values["packageExecutables"] == ["included/pdf/run.sh"]
