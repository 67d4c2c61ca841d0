"""`extends`, patches and `enabled`."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seeder
from seeder.package.load import load
from seeder.package.model import LeftOut
from seeder.package.source import read_source
from tests.support.packages import PackageFolder, agent, channel, skill


def test_a_patch_replaces_what_it_states_and_inherits_the_rest(package, upstream):
    upstream.ship(
        skills=[skill("one", tools=["a/b"], categories=["x"])],
        agents=[agent("bot", "one")],
        channels=[channel("room", "bot")],
    )
    package.ship(
        skills=[{"slug": "one", "title": "Ours", "categories": []}],
        agents=[{"id": "bot", "system_prompt": "Be brief."}],
        channels=[{"id": "room", "allowed_groups": ["staff"]}],
    )
    valid = seeder.validate(package)
    assert valid.skills["one"][:6] == (
        "one",
        "Ours",
        "About one.",
        "Shipped.",
        ["a/b"],
        {},
    )
    assert valid.agents["bot"].configuration == {"systemPrompt": "Be brief."}
    assert valid.grants == {("one", "bot")}
    assert valid.channels["room"] == ("room", "Room", "Talk.", ["staff"], ["bot"])
    assert valid.warnings == ()


@pytest.mark.parametrize(
    "typed, expected",
    [
        ("{add: [e/f, a/b], remove: [c/d]}", ["a/b", "e/f"]),
        ("{add: e/f}", ["a/b", "c/d", "e/f"]),
        ('{remove: [" a/b "]}', ["c/d"]),
        ('{add: ["${UNSET:-}"]}', ["a/b", "c/d"]),
        ("[e/f]", ["e/f"]),
        ("[]", []),
        ("", ["a/b", "c/d"]),
    ],
)
def test_a_list_is_replaced_or_changed(package, upstream, typed, expected):
    upstream.folder_skill("one", tools="a/b c/d")
    package.write("skills.yaml", f"skills:\n- slug: one\n  tools: {typed}\n")
    assert seeder.validate(package).skills["one"].tools == expected


@pytest.mark.parametrize(
    "typed, cause",
    [
        ("{}", "must be a list, or have 'add' or 'remove'"),
        ("{add: [e/f], delete: [a/b]}", "unknown key 'delete'"),
        ("{Remove: [a/b]}", "did you mean 'remove'?"),
        ("{add: [a/b], remove: [a/b]}", "both added and removed"),
        ("{add: [search]}", "'search' is not a valid tool ref"),
        ("[{add: [e/f]}]", "an entry of 'tools' must be text"),
    ],
)
def test_an_unclear_change_is_refused(package, upstream, problems, typed, cause):
    upstream.ship(skills=[skill("one", tools=["a/b"])])
    package.write("skills.yaml", f"skills:\n- slug: one\n  tools: {typed}\n")
    (problem,) = problems()
    assert problem.startswith("skills.yaml:3:") and cause in problem


def test_a_change_that_lost_its_indentation_is_refused(package, upstream, problems):
    upstream.ship(skills=[skill("one", tools=["a/b"])])
    package.write("skills.yaml", "skills:\n- slug: one\n  tools:\n  remove: [a/b]\n")
    assert "indent it under the field" in problems()[0]


def test_layers_stack_as_extends_then_includes_then_own_files(package, tmp_path):
    base = PackageFolder(tmp_path / "base")
    base.ship(skills=["one", "two", skill("three", tools=["a/b"]), "four"])
    for name in ("left", "right"):
        side = PackageFolder(tmp_path / name).write("seeder.yaml", "extends: ../base")
        side.ship(
            skills=[{"slug": "one", "title": name, "tools": {"add": f"{name}/x"}}]
        )
    package.write("seeder.yaml", "extends: [../left, ../right]\ninclude: ./vendor")
    package.folder_skill("two", "Included.", root="vendor")
    package.folder_skill("four", "Included.", root="vendor")
    package.folder_skill("three", "Own.").folder_skill("four", "Own.")
    valid = seeder.validate(package.ship(skills=[{"slug": "two", "title": "Patched"}]))

    skills = valid.skills
    assert valid.as_json()["layers"] == ["../base", "../left", "../right", "."]
    assert (skills["one"].title, skills["one"].tools) == (
        "right",
        ["left/x", "right/x"],
    )
    assert skills["two"].text == ("Patched", "About two.", "Included.")
    assert (skills["three"].instructions, skills["three"].tools) == ("Own.", [])
    assert skills["four"].instructions == "Own."


def test_including_a_lower_layers_skill_again_keeps_its_patches(package, upstream):
    upstream.write("seeder.yaml", "include: tenant-packages")
    upstream.ship(skills=[{"slug": "tenant-packages", "enabled": False}])
    package.write("seeder.yaml", "extends: ../upstream\ninclude: tenant-packages")
    assert seeder.validate(package).skills == {}


def test_json_says_which_layer_each_field_came_from(package, upstream):
    upstream.folder_skill("one").ship(agents=[agent("far", endpoint="http://hunter2")])
    package.ship(skills=[{"slug": "one", "title": "Ours"}])
    document = seeder.validate(package).as_json()
    origins = document["origins"]["skills"]["one"]
    assert origins["title"] == {
        "layer": ".",
        "file": f"{package.path}/skills.yaml",
        "line": 3,
    }
    assert origins["summary"] == {
        "layer": "../upstream",
        "file": f"{upstream.path}/skills/one/SKILL.md",
        "line": 2,
    }
    assert "hunter2" not in str(document)


def test_a_fork_learns_that_upstream_moved(package, upstream, problems):
    upstream.ship(
        skills=[
            skill("issue-refund", tools=["billing/refunds"]),
            skill("sort-mail", former_slugs=["triage"]),
        ],
        agents=[agent("bot", "sort-mail")],
    )
    package.ship(
        skills=[
            {"slug": "issue-refunds", "enabled": False},
            {"slug": "triage", "title": "Ours"},
            {"slug": "issue-refund", "tools": {"remove": ["billing/refund"]}},
        ],
        agents=[{"id": "bot", "skills": {"remove": ["triage"]}}],
    )
    revoked, misspelt, renamed, removed = problems()
    assert revoked.startswith("agents.yaml:5:7: warning: agent 'bot': this removes")
    assert revoked.endswith("it is now called 'sort-mail'")
    assert misspelt == (
        "skills.yaml:2:3: error: skill 'issue-refunds': no lower layer has this skill "
        "to patch, and on its own it lacks 'title', 'summary', 'instructions'; "
        "did you mean 'issue-refund'?"
    )
    assert "error" in renamed and renamed.endswith("it is now called 'sort-mail'")
    assert "warning" in removed and removed.endswith("did you mean 'billing/refunds'?")


def test_each_problem_points_at_its_own_layer(package, upstream, problems):
    upstream.ship(agents=[agent("bot", "gone"), agent("far", endpoint="http://a")])
    package.ship(
        agents=[
            {"id": "bot", "skills": {"add": ["absent"]}},
            {"id": "far", "type": "built-in"},
        ]
    )
    absent, prompt, gone = problems()
    assert absent.startswith("agents.yaml:5:7:") and "'absent'" in absent
    assert prompt.startswith("agents.yaml:6:3:") and "'system_prompt'" in prompt
    assert gone.startswith("../upstream/agents.yaml:7:5:") and "'gone'" in gone


def test_what_is_not_enabled_is_left_out_of_every_list(package, upstream):
    upstream.ship(
        skills=["one", "two"],
        agents=[agent("bot", "one", "two"), agent("old", "two")],
        channels=[channel("room", "bot", "old"), channel("attic", "bot")],
    )
    package.ship(
        skills=[{"slug": "one", "enabled": False}],
        agents=[{"id": "old", "enabled": False}],
        channels=[{"id": "attic", "enabled": False}],
    )
    valid = seeder.validate(package)
    assert (valid.skills.keys(), valid.grants) == ({"two"}, {("two", "bot")})
    assert valid.left_out == {
        "old": LeftOut(switched_off=True, reason="it has 'enabled: false'")
    }
    assert [(each.id, each.agents) for each in valid.channels.values()] == [
        ("room", ["bot"])
    ]


@pytest.mark.parametrize(
    "typed, shipped",
    [
        ("true", True),
        ("Yes", True),
        ('"${BETA:-false}"', True),
        ("FALSE", False),
        ("off", False),
        ("0", False),
        ("${UNSET:-no}", False),
    ],
)
def test_a_higher_layer_switches_either_way(
    package, upstream, monkeypatch, typed, shipped
):
    monkeypatch.setenv("BETA", "1")
    upstream.ship(skills=[skill("one", enabled=not shipped)])
    package.write("skills.yaml", f"skills:\n- slug: one\n  enabled: {typed}\n")
    assert ("one" in seeder.validate(package).skills) == shipped


@pytest.mark.parametrize(
    "line",
    [
        "enabled: flase",
        "enabled:",
        "enabled: ${UNSET:-}",
        "enabled: ${UNSET}",
        "enabled: [false]",
        "enable: false",
        "disabled: true",
    ],
)
def test_an_unclear_switch_is_refused(package, upstream, problems, line):
    upstream.ship(skills=["one"])
    package.write("skills.yaml", f"skills:\n- slug: one\n  {line}\n")
    (problem,) = problems()
    assert problem.startswith("skills.yaml:3:")


def test_only_the_variables_in_force_must_be_set(package, upstream, problems):
    upstream.ship(
        skills=[
            skill("one", title="${A}", tools=["${B}"]),
            skill("two", title="${C}"),
            skill("three", title="${D}"),
        ]
    )
    package.folder_skill("three").ship(
        skills=[
            {"slug": "one", "title": "Ours", "tools": {"add": "a/b"}},
            {"slug": "two", "enabled": False},
        ]
    )
    (problem,) = problems()
    assert "the variable B is not set" in problem


def test_unset_variables_can_be_left_as_written(package):
    package.ship(
        skills=[skill("one", title="${A}", tools=["${B}"], enabled="${C}")],
        agents=[agent("bot", "${D}", type="${E}")],
    )
    found = load(read_source(package), unset_ok=True).skills["one"]
    assert (found.title, found.tools) == ("${A}", ["${B}"])


def test_the_brand_merges_by_key_but_a_new_id_takes_no_former_ids(package, upstream):
    upstream.write(
        "brand.yaml",
        "tenant: {id: template, product_name: T, former_ids: [pilot]}\n"
        "skin: {logo: '${LOGO}', colour: red}",
    )
    package.write("brand.yaml", "tenant: {product_name: Ours}\nskin: {colour: blue}")
    valid = seeder.validate(package)
    assert (valid.tenant, valid.former_ids) == ("template", ("pilot",))
    assert valid.merged.skin == {"logo": "${LOGO}", "colour": "blue"}

    valid = seeder.validate(package.write("brand.yaml", "tenant: {id: acme}"))
    assert valid.merged.tenant.values == {"id": "acme", "product_name": "T"}
    assert (valid.tenant, valid.former_ids) == ("acme", ())


def test_an_emptied_brand_does_not_turn_a_fork_into_its_upstream(
    package, upstream, problems
):
    package.write("brand.yaml", "")
    (problem,) = problems()
    assert problem.startswith("brand.yaml:1:1: error: is blank, so the tenant would be")


def test_the_applications_files_come_whole_from_the_top_layer(package, upstream):
    upstream.write("model.yaml", "broken: [").write("theme.css", "a {}")
    upstream.write("knowledge.yaml", "sources: []")
    package.write("model.yaml", "model: {}").write("knowledge.yaml", "# later")
    assert seeder.validate(package).merged.application_files == {
        "model.yaml": f"{package.path}/model.yaml",
        "knowledge.yaml": f"{upstream.path}/knowledge.yaml",
        "theme.css": f"{upstream.path}/theme.css",
    }


def test_the_checksum_covers_every_layer_and_not_where_they_lie(
    package, upstream, tmp_path
):
    upstream.folder_skill("one", files={"run.sh": ""})
    here = seeder.validate(package)
    for layer in (package, upstream):
        shutil.copytree(layer, tmp_path / "moved" / layer.path.name)
    there = seeder.validate(tmp_path / "moved" / package.path.name)
    assert (there.checksum, there.skills) == (here.checksum, here.skills)

    (upstream.path / "skills/one/run.sh").chmod(0o755)
    changed = seeder.validate(package)
    assert changed.checksum != here.checksum
    assert changed.skills["one"].extras["executable"] == ["run.sh"]


@pytest.mark.parametrize(
    "extends, cause",
    [
        ("../nowhere", "is not a folder"),
        ("../empty", "is empty or holds no package"),
        ("../docs", "is empty or holds no package"),
        ("${UNSET:-}", "is empty; fill it in"),
        (".", "remove the cycle"),
        ("../back", "remove the cycle"),
    ],
)
def test_a_base_that_is_not_there_is_the_only_error(package, problems, extends, cause):
    (package.path.parent / "empty").mkdir()
    package.write("../docs/README.md", "")
    package.write("../back/seeder.yaml", f"extends: ../{package.path.name}")
    package.write("seeder.yaml", f"extends: {extends}")
    package.ship(skills=[{"slug": "one", "title": "Ours"}], agents=[agent("bot", "x")])
    (problem,) = problems()
    assert "seeder.yaml:1:10: error:" in problem and cause in problem


@pytest.mark.parametrize(
    "skills, cause",
    [
        ([skill("new", former_slugs="old"), "old"], "'old' is still shipped"),
        ([skill("new", former_slugs="new")], "'new' is still shipped"),
        (
            [skill("new", former_slugs="old"), skill("two", former_slugs="old")],
            "'old' is also a former slug of 'new'",
        ),
    ],
)
def test_a_former_slug_must_be_free(package, problems, skills, cause):
    package.ship(skills=skills)
    (problem,) = problems()
    assert cause in problem


def test_former_slugs_are_read_in_either_form(package):
    package.ship(skills=[skill("one", former_slugs=["a1"]), skill("a1", enabled=False)])
    package.folder_skill("two", metadata={"former_slugs": "b1 b2"})
    skills = seeder.validate(package).skills
    assert skills["one"].former_slugs == ("a1",)
    assert (skills["two"].former_slugs, skills["two"].extras) == (("b1", "b2"), {})


def rows(package):
    valid = seeder.validate(package)
    skills = {slug: each[:6] for slug, each in valid.skills.items()}
    agents = {name: each[:7] for name, each in valid.agents.items()}
    tenant = (valid.tenant, valid.former_ids)
    return tenant, skills, agents, valid.left_out, valid.grants, valid.channels


slugs = st.sets(st.sampled_from(["aa", "bb", "cc", "dd"])).map(sorted)


@settings(max_examples=25)
@given(
    listed=slugs,
    in_folders=slugs,
    switched_off=slugs,
    endpoint=st.sampled_from(["", "http://a"]),
    empty_files=st.sets(st.sampled_from(["skills", "agents", "channels"])),
)
def test_an_empty_layer_changes_nothing(
    listed, in_folders, switched_off, endpoint, empty_files
):
    with tempfile.TemporaryDirectory() as folder:
        base = PackageFolder(Path(folder, "base")).brand("acme", former_ids=["pilot"])
        for slug in set(in_folders) - set(listed):
            base.folder_skill(slug, files={"notes.txt": slug})
        base.ship(
            skills=[skill(slug, enabled=slug not in switched_off) for slug in listed],
            agents=[
                agent("bot", *listed),
                agent("far", *in_folders, endpoint=endpoint),
            ],
            channels=[channel("room", "bot", "far")],
        )
        expected = rows(base)

        empty = PackageFolder(Path(folder, "empty"))
        (empty.path / "brand.yaml").unlink()
        empty.ship(**{name: [] for name in empty_files})
        assert rows(empty.write("seeder.yaml", "extends: ../base")) == expected
        empty.write("seeder.yaml", "")
        assert rows(base.write("seeder.yaml", "extends: ../empty")) == expected


def test_a_patch_may_name_a_folder_of_its_own_layer(package, monkeypatch):
    package.folder_skill("beta").ship(skills=[{"slug": "beta", "enabled": "${BETA}"}])
    monkeypatch.setenv("BETA", "no")
    assert seeder.validate(package).skills == {}
    monkeypatch.setenv("BETA", "yes")
    assert seeder.validate(package).skills["beta"].declared_in.path == "skills/beta/"


@pytest.mark.parametrize("typed", ["", "\n    -", "\n    - # c/d", " [~]"])
def test_a_list_with_nothing_in_it_but_a_dash_is_inherited(package, upstream, typed):
    upstream.ship(skills=[skill("one", tools=["a/b"])], agents=[agent("bot", "one")])
    package.write("skills.yaml", f"skills:\n  - slug: one\n    tools:{typed}\n")
    package.write("agents.yaml", f"agents:\n  - id: bot\n    skills:{typed}\n")
    valid = seeder.validate(package)
    assert valid.skills["one"].tools == ["a/b"]
    assert valid.grants == {("one", "bot")}


@pytest.mark.parametrize(
    "name, typed",
    [
        ("skills.yaml", "skills: [{slug: one, enabled:false}]"),
        ("skills.yaml", "skills: [{slug: one, enabled:\xa0false}]"),
        ("skills.yaml", "skills: [{slug: one, tools: {add:[a/b]}}]"),
        ("brand.yaml", "tenant: {id:acme, product_name: Ours}"),
    ],
)
def test_a_patch_with_no_space_after_a_colon_is_refused(
    package, upstream, problems, name, typed
):
    upstream.ship(skills=["one"])
    package.write(name, typed)
    (problem,) = problems()
    assert problem.startswith(f"{name}:1:") and "space after the colon" in problem


def test_a_base_is_found_beside_the_folder_that_a_link_leads_to(package, upstream):
    upstream.ship(skills=["one"])
    link = package.path.parent / "deployed/current"
    link.parent.mkdir()
    link.symlink_to(package.path)
    assert seeder.validate(link).skills.keys() == {"one"}
