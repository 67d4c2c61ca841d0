import os
import shutil
import stat
import zipfile

import pytest

import seeder
from tests.support.packages import SUPPORT_DESK, PackageFolder, skill
from tests.support.processes import run_here as run

SKILL_MD = "---\ndescription: About.\n---\nBody\n"


def listing(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def zipped(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def test_init_writes_a_package_that_validates_and_seeds(app, tmp_path):
    folder = tmp_path / "My Company"
    run("init", folder)
    plan = app.seed(folder)
    assert (plan.tenant, plan.warnings, len(app.grants())) == ("my-company", (), 1)
    for file in folder.glob("*.yaml"):
        assert (
            folder / file.read_text().partition("\n")[0].partition("$schema=")[2]
        ).is_file()


def test_init_overwrites_nothing_unasked(tmp_path):
    (tmp_path / "Skills.yml").write_text("mine")
    before = listing(tmp_path)
    assert "Skills.yml" in run("init", tmp_path, code=2).stderr
    assert listing(tmp_path) == before
    run("init", tmp_path, "--overwrite")
    assert seeder.validate(tmp_path).skills


@pytest.mark.parametrize("prefix", ["pdf/", "repo-main/skills/pdf/", "", "pdf\\"])
def test_add_takes_the_one_skill_of_a_zip(package, tmp_path, prefix):
    entries = {
        f"{prefix}SKILL.md": SKILL_MD,
        f"{prefix}a/b.bin": b"\0",
        "__MACOSX/pdf/SKILL.md": "",
        f"{prefix}.env": "",
    }
    run("add", zipped(tmp_path / "pdf.zip", entries), package)
    assert seeder.validate(package).skills["pdf"].extras["files"].keys() == {"a/b.bin"}


def test_add_takes_a_folder_and_overwrites_nothing_unasked(package, tmp_path):
    source = tmp_path / "from/My Skill"
    package.folder_skill(
        source.name, root="../from", files={"new.txt": ""}
    ).folder_skill("one", files={"old.txt": ""})
    package.ship(skills=["two"])
    assert "try 'my-skill' with --as" in run("add", source, package, code=3).stderr
    assert "--overwrite" in run("add", source, package, "--as", "one", code=2).stderr
    assert (
        "skills.yaml has a skill 'two'"
        in run("add", source, package, "--as", "two", code=2).stderr
    )
    run("add", source, package, "--as", "one", "--overwrite")
    assert seeder.validate(package).skills["one"].extras["files"].keys() == {"new.txt"}


@pytest.mark.parametrize(
    "more, cause",
    [
        ({"pdf/../../escaped": ""}, "leads outside"),
        ({"/absolute": ""}, "leads outside"),
        ({link("pdf/link"): "../../brand.yaml"}, "is a link"),
        ({"pdf/" + "a/" * 2000 + "b": ""}, "nested past the limit"),
        ({"other/SKILL.md": SKILL_MD}, "exactly one SKILL.md, but holds 2"),
        ({"pdf/big": bytes(30_000_001)}, "30 MB"),
        ({f"pdf/{number}": "" for number in range(2000)}, "2,000 files"),
        ({"pdf/SKILL.md": "no frontmatter"}, "pdf.zip/SKILL.md:1:1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_zip_leaves_nothing_behind(package, tmp_path, more, cause):
    archive = zipped(tmp_path / "pdf.zip", {"pdf/SKILL.md": SKILL_MD} | more)
    before = listing(tmp_path)
    assert cause in run("add", archive, package, code=3).stderr
    assert listing(tmp_path) == before


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("second", ["pdf/run.sh", "pdf/./run.sh", "pdf\\run.sh"])
def test_a_zip_with_two_entries_of_one_name_is_refused(package, tmp_path, second):
    archive = zipped(
        tmp_path / "pdf.zip", {"pdf/SKILL.md": SKILL_MD, "pdf/run.sh": "1"}
    )
    with zipfile.ZipFile(archive, "a") as opened:
        opened.writestr(second, "2")
    assert "occurs twice" in run("add", archive, package, code=3).stderr
    assert not (package.path / "skills").exists()


def test_a_zip_that_is_too_large_is_refused_before_it_is_unpacked(package, tmp_path):
    entries = {"SKILL.md": SKILL_MD, "data.bin": bytes(30_000_000)}
    archive = zipped(tmp_path / "pdf.zip", entries)
    # Unpacking would find that the first entry is damaged.
    content = archive.read_bytes()
    archive.write_bytes(content[:40] + bytes(8) + content[48:])
    assert "over the limit" in run("add", archive, package, code=3).stderr


def test_a_file_that_is_too_large_is_not_opened_as_a_zip(package, tmp_path):
    archive = tmp_path / "pdf.zip"
    with archive.open("wb") as file:
        file.seek(40_000_000)  # a zip may follow other data
        zipped(file, {"SKILL.md": SKILL_MD})
    assert "over the limit" in run("add", archive, package, code=3).stderr


@pytest.mark.parametrize(
    "slug, cause",
    [
        ("old", "'old' is a former slug of 'new'"),
        ("draft-pdf", "that name is excluded or ignored"),
        ("site-packages", "that name is excluded or ignored"),
    ],
)
def test_add_refuses_a_slug_that_the_package_cannot_have(
    package, tmp_path, slug, cause
):
    package.ship(skills=[skill("new", former_slugs=["old"])])
    package.write("seeder.yaml", "exclude: [draft-*]")
    archive = zipped(tmp_path / f"{slug}.zip", {"SKILL.md": SKILL_MD})
    before = listing(tmp_path)
    assert cause in run("add", archive, package, "--overwrite", code=2).stderr
    assert listing(tmp_path) == before


def test_add_brings_no_new_error_but_allows_those_that_were_there(package, tmp_path):
    package.ship(skills=["one", skill("two", former_slugs=["old"])])
    claiming = SKILL_MD.replace("About.", "About.\nformer_slugs: old")
    archive = zipped(tmp_path / "pdf.zip", {"SKILL.md": claiming})
    assert "'old'" in run("add", archive, package, code=3).stderr
    assert not (package.path / "skills").exists()

    package.ship(skills=[{"slug": "incomplete"}])
    run("add", archive, package)
    broken = zipped(tmp_path / "bad.zip", {"SKILL.md": "no frontmatter"})
    package.write("skills/bad/SKILL.md", "no frontmatter")
    run("add", broken, package, "--overwrite", code=3)


def test_the_slug_is_the_name_of_the_folder_in_the_zip(package, tmp_path):
    run("add", zipped(tmp_path / "download.zip", {"pdf/SKILL.md": SKILL_MD}), package)
    assert list(seeder.validate(package).skills) == ["pdf"]


def test_add_offers_to_replace_an_included_skill(package, tmp_path):
    package.folder_skill("pdf", root="vendor").write(
        "seeder.yaml", "include: [./vendor]"
    )
    archive = zipped(tmp_path / "pdf.zip", {"SKILL.md": SKILL_MD})
    assert "pass --overwrite" in run("add", archive, package, code=2).stderr
    run("add", archive, package, "--overwrite")
    assert seeder.validate(package).skills["pdf"].instructions == "Body"


def test_a_folder_whose_name_gives_no_id_starts_the_tenant_default(tmp_path):
    run("init", tmp_path / "技能")
    assert seeder.validate(tmp_path / "技能").tenant == "default"


def test_a_damaged_zip_is_refused(package, tmp_path):
    archive = zipped(tmp_path / "pdf.zip", {"pdf/SKILL.md": SKILL_MD})
    content = archive.read_bytes()
    archive.write_bytes(content[:45] + bytes(8) + content[53:])
    assert "damaged" in run("add", archive, package, code=3).stderr


@pytest.mark.parametrize("command", ["init", "add", "build", "export"])
def test_no_variable_stands_for_overwrite(command):
    assert "SEEDER_OVERWRITE" not in run(command, "--help").stdout


def test_a_variable_left_in_the_shell_overwrites_nothing(tmp_path):
    (tmp_path / "skills.yaml").write_text("mine")
    run("init", tmp_path, env={"SEEDER_OVERWRITE": "1"}, code=2)
    assert (tmp_path / "skills.yaml").read_text() == "mine"


def test_init_starts_a_fork_that_changes_nothing_until_its_example_is_used(tmp_path):
    run("init", tmp_path / "fork", "--extends", SUPPORT_DESK)
    base, fork = seeder.validate(SUPPORT_DESK), seeder.validate(tmp_path / "fork")
    assert (fork.tenant, fork.warnings, fork.grants) == (base.tenant, (), base.grants)
    skills = tmp_path / "fork/skills.yaml"
    skills.write_text(skills.read_text().replace(": []", ":").replace("\n#  ", "\n  "))
    patched = seeder.validate(tmp_path / "fork").skills["draft-reply"]
    assert patched.title == "A title of our own"
    assert patched.summary == base.skills["draft-reply"].summary


def test_forks_point_at_the_schemas_of_their_base(tmp_path):
    run("init", tmp_path / "base")
    run("init", tmp_path / "fork", "--extends", tmp_path / "base")
    run("init", tmp_path / "top", "--extends", tmp_path / "fork")
    assert list(tmp_path.glob("*/.schemas")) == [tmp_path / "base/.schemas"]
    heading = (tmp_path / "top/skills.yaml").read_text().partition("\n")[0]
    assert heading.endswith("$schema=../base/.schemas/skills.schema.json")


def test_a_fork_of_a_base_without_schemas_gets_its_own(package, tmp_path):
    run("init", tmp_path / "fork", "--extends", package)
    assert (tmp_path / "fork/.schemas/skills.schema.json").is_file()


def test_a_fork_can_be_another_tenant(tmp_path):
    run("init", tmp_path, "--extends", SUPPORT_DESK, "--tenant", "acme")
    assert seeder.validate(tmp_path).tenant == "acme"


def test_init_extends_only_a_package_and_not_itself(package, tmp_path):
    run("init", tmp_path / "fork", "--extends", tmp_path / "nothing", code=3)
    assert not (tmp_path / "fork").exists()
    assert "itself" in run("init", package, "--extends", package, code=2).stderr


@pytest.mark.parametrize("as_zip", [False, True])
def test_add_keeps_executable_bits_and_leaves_out_what_is_generated(
    package, tmp_path, as_zip
):
    source = tmp_path / "pdf"
    for name in ("run.sh", "notes.md", ".env", ".env.example", "__pycache__/a.pyc"):
        package.write(f"../pdf/{name}", "")
    (source / "SKILL.md").write_text(SKILL_MD)
    (source / "run.sh").chmod(0o755)
    if as_zip:
        source = shutil.make_archive(source, "zip", tmp_path, "pdf")
    run("add", source, package)
    added = package.path / "skills/pdf"
    assert sorted(os.listdir(added)) == [
        ".env.example",
        "SKILL.md",
        "notes.md",
        "run.sh",
    ]
    assert seeder.validate(package).skills["pdf"].extras["executable"] == ["run.sh"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_a_name_without_the_utf8_flag_is_read_or_refused(package, tmp_path, encoding):
    name = "表.md".encode(encoding)
    stand_in = "z" * len(name)
    archive = zipped(tmp_path / "pdf.zip", {"SKILL.md": SKILL_MD, stand_in: ""})
    archive.write_bytes(archive.read_bytes().replace(stand_in.encode(), name))
    if encoding == "utf-8":
        run("add", archive, package)
        assert list(seeder.validate(package).skills["pdf"].extras["files"]) == ["表.md"]
    else:
        assert "not UTF-8" in run("add", archive, package, code=3).stderr


def test_a_skill_md_further_down_in_a_zip_is_one_of_the_files(package, tmp_path):
    entries = {"pdf/SKILL.md": SKILL_MD, "pdf/template/SKILL.md": ""}
    run("add", zipped(tmp_path / "pdf.zip", entries), package)
    files = seeder.validate(package).skills["pdf"].extras["files"]
    assert list(files) == ["template/SKILL.md"]


def test_overwriting_names_each_file_that_is_replaced_or_removed(package):
    package.folder_skill("one", files={"same": "", "edited": "a", ".local": ""})
    package.folder_skill("one", root="../from", files={"same": "", "edited": "b"})
    done = run("add", "../from/one", ".", "--overwrite", cwd=package.path)
    assert done.stdout.splitlines() == [
        "replaced skills/one/edited",
        "removed skills/one/.local",
        "added skills/one",
    ]


def test_add_replaces_the_skill_of_a_lower_layer_only_when_asked(package, tmp_path):
    package.ship(skills=["pdf"])
    fork = PackageFolder(tmp_path / "fork").write("seeder.yaml", "extends: ../package")
    archive = zipped(tmp_path / "pdf.zip", {"SKILL.md": SKILL_MD})
    assert "would replace" in run("add", archive, fork, code=2).stderr
    run("add", archive, fork, "--overwrite")
    assert seeder.validate(fork).skills["pdf"].instructions == "Body"


def test_init_writes_over_no_layer_of_its_base(package, tmp_path):
    package.ship(skills=["one"])
    fork = tmp_path / "fork"
    run("init", fork, "--extends", package)
    before = listing(tmp_path)
    refused = run("init", package, "--extends", fork, "--overwrite", code=2)
    assert "would extend itself" in refused.stderr
    assert listing(tmp_path) == before
