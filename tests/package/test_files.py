"""Which files make a package, and its checksum."""

import os
import shutil
from unittest.mock import patch

import pytest
import yaml

import seeder
from seeder.package.load import load, read_requests
from seeder.package.model import LeftOut
from seeder.package.source import read_files, read_source
from tests.support.packages import ROOT, SUPPORT_DESK, agent, channel


@pytest.mark.parametrize("name", sorted(os.listdir(ROOT / "packages")))
def test_the_example_packages_are_valid_and_point_at_schemas_that_exist(name):
    folder = ROOT / "packages" / name
    assert seeder.validate(folder).warnings == ()
    for file in folder.glob("*.yaml"):
        assert (
            folder / file.read_text().partition("\n")[0].partition("$schema=")[2]
        ).is_file()


def test_a_package_needs_a_brand_or_a_tenant_and_they_must_agree(package, problems):
    assert "but --tenant is 'other'" in problems(tenant="other")[0]
    package.write("brand.yaml", "# later\n")
    assert "brand.yaml:1:1: error: is missing or empty" in problems()[0]
    assert seeder.validate(package, tenant="other").tenant == "other"
    with pytest.raises(seeder.SettingsError):
        seeder.validate(package, tenant=" ")


def test_agents_may_be_split_into_files_but_not_declared_twice(package, problems):
    package.ship(agents=[agent("first")]).write(
        "agents/bare.yml", yaml.safe_dump(agent("second"))
    )
    package.write("agents/more.yaml", yaml.safe_dump({"agents": [agent("third")]}))
    assert seeder.validate(package).agents.keys() == {"first", "second", "third"}
    package.write("agents/again.yaml", yaml.safe_dump(agent("first")))
    (problem,) = problems()
    assert "agents/again.yaml:" in problem and "agents.yaml:" in problem


@pytest.mark.parametrize(
    "name",
    ["policy", "fleet", "policy-dry-run", "policy-translate", "person-" + "a" * 32],
)
def test_the_applications_agent_ids_are_reserved(package, problems, name):
    package.ship(agents=[agent(name)])
    assert "reserved" in problems()[0]


@pytest.mark.parametrize(
    "kind, key", [("built-in", "system_prompt"), ("remote-mastra", "endpoint")]
)
def test_an_agent_needs_what_its_type_runs_on(package, problems, kind, key):
    package.ship(
        agents=[
            {
                k: v
                for k, v in agent("helper", type=kind).items()
                if k != "system_prompt"
            }
        ]
    )
    (problem,) = problems(refused=kind == "built-in")
    assert f"agent 'helper': {key!r} is missing" in problem


def test_the_applications_files_need_only_parse_and_have_their_key(package, problems):
    package.write(
        "model.yaml", "model: {key: !vault ${API_KEY}, own: 1}\nmore: 2\n"
    ).write("knowledge.yaml", "sources: []")
    assert problems(refused=False) == []
    package.write("model.yaml", "provider: x").write("knowledge.yaml", "sources: x")
    assert [problem.partition(":")[0] for problem in problems()] == [
        "knowledge.yaml",
        "model.yaml",
    ]


@pytest.mark.parametrize(
    "make", [os.mkdir, os.mkfifo, lambda path: os.symlink("nowhere", path)]
)
def test_a_file_that_is_not_an_ordinary_file_is_refused_not_skipped(
    package, problems, make
):
    make(package.path / "skills.yaml")
    assert problems()[0].startswith("skills.yaml:1:1: error:")


def test_the_checksum_covers_every_file_variable_and_setting(package, monkeypatch):
    package.folder_skill("one", files={"a.txt": "1"}).ship(
        agents=[agent("helper", name="${NAME:-x}")]
    )
    changes = [
        lambda: package.write("theme.css", "a {}"),
        lambda: package.write("model.yaml", "model: {}"),
        lambda: package.write("knowledge.yaml", "sources: []"),
        lambda: package.write("agents/more.yaml", "# soon"),
        lambda: package.write("skills/one/a.txt", "2"),
        lambda: (package.path / "skills/one/a.txt").rename(
            package.path / "skills/one/b.txt"
        ),
        lambda: package.folder_skill("one", "New."),
        lambda: package.write("seeder.yaml", "include: ../more").folder_skill(
            "two", root="../more"
        ),
        lambda: package.folder_skill("two", "New.", root="../more"),
        lambda: monkeypatch.setenv("NAME", "y"),
    ]
    seen = {
        read_source(package, *settings).checksum
        for settings in [(), ("acme",), (None, True)]
    }
    for change in changes:
        change()
        seen.add(read_source(package).checksum)
    assert len(seen) == len(changes) + 3


def test_the_checksum_ignores_location_times_and_what_is_not_read(
    tmp_path, monkeypatch
):
    checksum = read_source(SUPPORT_DESK).checksum
    copy = shutil.copytree(
        SUPPORT_DESK, tmp_path / "copy", copy_function=shutil.copyfile
    )
    for name in ("README.md", ".DS_Store", "skills/write-help-article/.DS_Store"):
        (copy / name).write_text("x")
    monkeypatch.setenv("UNRELATED", "x")
    assert read_source(copy).checksum == checksum


def test_loading_leaves_the_source_as_it_was(package, upstream):
    upstream.brand("template", former_ids=["pilot"]).ship(agents=[agent("bot", x="")])
    source = read_source(package)
    present = [set(layer.present) for layer in source.layers]
    valid = load(source)
    assert valid.warnings and not source.report.problems
    assert [layer.present for layer in source.layers] == present
    assert load(source) == valid


def test_a_run_keeps_the_values_but_not_their_places():
    source = read_source(SUPPORT_DESK)
    for_run = load(source, for_run=True)
    assert for_run == load(source) and not for_run.merged.skills


def mount(folder, source=None):
    """Lay files out as the kubelet does."""
    version = folder / "..2027_01_01_00_00_00.1"
    shutil.copytree(source, version) if source else version.mkdir(parents=True)
    (folder / "..data").symlink_to(version.name)
    for entry in version.iterdir():
        (folder / entry.name).symlink_to(f"..data/{entry.name}")
    return folder


def test_a_configmap_mount_is_the_same_package_and_an_empty_one_removes_nothing(
    app, cli_here, tmp_path
):
    seeded = app.seed(mount(tmp_path / "mount", SUPPORT_DESK))
    plain = app.plan(SUPPORT_DESK)
    assert (plain.checksum, plain.changes) == (seeded.checksum, ())
    before = app.versions()
    assert (
        "empty mount"
        in cli_here("run", mount(tmp_path / "empty"), "--force", code=3).stderr
    )
    assert app.versions() == before


@pytest.mark.parametrize("blank", [{"endpoint": "${UNSET:-}"}, {}])
def test_a_remote_agent_with_no_endpoint_gives_way_to_its_twin(package, blank):
    package.ship(agents=[agent("far", type="remote-ag-ui") | blank])
    package.write("agents/far.yaml", yaml.safe_dump(agent("far", endpoint="http://a")))
    valid = seeder.validate(package)
    assert valid.agents["far"].configuration == {"endpoint": "http://a"}
    assert (valid.left_out, valid.warnings) == ({}, ())


def test_an_agent_that_is_left_out_may_be_unfinished(package, problems):
    unfinished = agent("far", "unshipped", endpoint="")
    del unfinished["name"]
    package.ship(agents=[unfinished], channels=[channel("room", "far")])
    no_name, no_skill = problems(refused=False)
    assert "'name' is missing" in no_name and "no skill 'unshipped'" in no_skill
    valid = seeder.validate(package)
    assert (valid.left_out.keys(), valid.channels["room"].agents) == ({"far"}, [])


def test_an_agent_that_is_left_out_says_why(package):
    agents = [
        agent("far", endpoint="${URL:-}"),
        agent("blank", endpoint=""),
        agent("off", enabled=False),
    ]
    left_out = seeder.validate(package.ship(agents=agents)).left_out
    assert left_out == {
        "far": LeftOut(
            switched_off=False,
            reason="its endpoint is blank, because URL is unset or empty",
        ),
        "blank": LeftOut(switched_off=False, reason="its endpoint is blank"),
        "off": LeftOut(switched_off=True, reason="it has 'enabled: false'"),
    }


def test_lint_settings_are_inherited_and_checked(package, upstream, problems):
    upstream.write("seeder.yaml", "lint: {ignore: overlap}")
    settings = 'extends: ../upstream\nlint: {ignore: ["unused-skill:one"]}'
    valid = seeder.validate(package.write("seeder.yaml", settings))
    ignored = [layer.lint_ignore for layer in valid.merged.layers]
    assert ignored == [["overlap"], ["unused-skill:one"]]
    upstream.write("seeder.yaml", "lint: {ignore: [overlaps]}")
    assert "'overlaps' is not a rule" in problems()[0]


@pytest.mark.parametrize(
    "lint", ["lint: {ignore: [overlaps]}", "lint: {ignroe: [overlap]}", "lint: overlap"]
)
@pytest.mark.parametrize("comes_first", [False, True])
def test_a_mistake_under_lint_hides_no_other_error(
    package, upstream, problems, lint, comes_first
):
    lines = [lint, "extends: ../upstream", "include: ./nowhere"]
    package.write("seeder.yaml", "\n".join(lines if comes_first else reversed(lines)))
    package.write("skills/one/SKILL.md", "No frontmatter.")
    upstream.write("skills.yaml", "skills: [{slug: A}]")
    files = [problem.partition(":")[0] for problem in problems()]
    assert files.count("seeder.yaml") == 2
    assert {"skills/one/SKILL.md", "../upstream/skills.yaml"} < set(files)


def test_a_mistake_under_lint_hides_no_unknown_name(package, problems):
    package.write("seeder.yaml", "lint: {ignore: [overlaps]}")
    package.ship(agents=[agent("bot", "absent")])
    unknown, typo = problems()
    assert "no skill 'absent'" in unknown and "is not a rule" in typo


def test_an_unreadable_file_is_the_only_error_about_its_skills(
    package, upstream, problems
):
    upstream.write("skills.yaml", "skills: [").ship(agents=[agent("bot", "office-*")])
    package.ship(agents=[{"id": "bot", "skills": {"remove": ["sales-*", "one"]}}])
    (problem,) = problems()
    assert problem.startswith("../upstream/skills.yaml:") and "invalid YAML" in problem


def test_requests_are_read_with_their_places(package):
    assert read_requests(read_source(package)) == []
    package.write(
        "requests.yml", "requests:\n- ask: Is it ${DUE}?\n  skill: one\n  agent: bot"
    )
    (request,) = read_requests(read_source(package))
    assert request == {"ask": "Is it ${DUE}?", "skill": "one", "agent": "bot"}
    assert request.at("skill").line == 3


def test_a_broken_requests_file_is_refused_by_lint_alone(package):
    before = seeder.validate(package)
    package.write("requests.yaml", "requests:\n- ask: Help")
    assert seeder.validate(package) == before
    with pytest.raises(
        seeder.PackageError, match=r"requests\.yaml:2:3: error: 'skill' is missing"
    ):
        read_requests(read_source(package))


def test_a_configmap_that_is_updated_meanwhile_is_read_again(package, tmp_path):
    folder = mount(tmp_path / "mount", package.ship(skills=["old"]))
    shutil.copytree(package.ship(skills=["new"]), folder / "..later")

    def read_then_update(*arguments):
        found = read_files(*arguments)
        (folder / "..data").unlink()
        (folder / "..data").symlink_to("..later")
        return found

    with patch("seeder.package.source.read_files", read_then_update):
        assert seeder.validate(folder).skills.keys() == {"new"}


def test_a_file_in_the_wrong_folder_gets_a_warning(package, problems):
    for name in ("skills/one.md", "skills/LICENSE", "agents/bot.json", "agents/README"):
        package.write(name, "")
    assert problems(refused=False) == [
        "agents/bot.json:1:1: warning: is left out; an agent is a .yaml file",
        "skills/one.md:1:1: warning: is left out; a skill here is <slug>/SKILL.md",
    ]


def test_the_checksum_ignores_a_variable_that_is_escaped(package, monkeypatch):
    package.ship(agents=[agent("bot", name="$${NAME}")])
    checksum = read_source(package).checksum
    monkeypatch.setenv("NAME", "set")
    assert read_source(package).checksum == checksum
