"""Patches that add to inherited text, and what a patch hides."""

import pytest
import yaml

import seeder
from seeder.package.merging.hidden import hidden_changes
from tests.support.packages import PackageFolder, agent, channel, skill
from tests.support.processes import run_here


@pytest.mark.parametrize(
    "lower, change, expected",
    [
        ("Base.", {"append": "After."}, "Base.\n\nAfter."),
        ("Base.\n", {"append": "After.\n"}, "Base.\n\nAfter.\n"),
        ("Base.\n", {"prepend": "Before.\n"}, "Before.\n\nBase.\n"),
        ("Base.", {"append": "${UNSET:-B}", "prepend": "A"}, "A\n\nBase.\n\nB"),
    ],
)
def test_a_patch_adds_a_paragraph(package, upstream, lower, change, expected):
    upstream.ship(
        skills=[skill("one", instructions=lower)],
        agents=[agent("bot", system_prompt=lower)],
    )
    package.ship(
        skills=[{"slug": "one", "instructions": change}],
        agents=[{"id": "bot", "system_prompt": change}],
    )
    valid = seeder.validate(package)
    assert valid.skills["one"].instructions == expected
    assert valid.agents["bot"].configuration == {"systemPrompt": expected}


def replacing(*pairs, **more):
    return {"replace": [{"old": old, "new": new} for old, new in pairs]} | more


@pytest.mark.parametrize(
    "lower, change, expected",
    [
        ("In 30 days.", replacing(("30", "45")), "In 45 days."),
        ("One. Two.", replacing((" Two.", "")), "One."),
        ("a\nb\nc\n", replacing(("a\nb", "x")), "x\nc\n"),
        # Each `old` is looked for in the inherited text, and not in a new one.
        ("cat, dog", replacing(("cat", "dog"), ("dog", "cat")), "dog, cat"),
        ("ab", replacing(("b", "2"), ("a", "11")), "112"),
        ("x", replacing(("x", "y"), append="x", prepend="x"), "x\n\ny\n\nx"),
        # LIMIT is 30, and its value is no part of the text as it is written.
        ("${LIMIT} EUR, 30 days", replacing(("30", "45")), "30 EUR, 45 days"),
        ("Up to ${LIMIT}.", replacing(("to ${LIMIT}", "to $$${LIMIT}")), "Up to $30."),
        ("Up to ${UNSET}.", replacing(("${UNSET}", "${LIMIT}")), "Up to 30."),
        ("Type $${A} or b", replacing(("b", "$${B}")), "Type ${A} or ${B}"),
        ("Type $${A}", replacing(("$${A}", "it")), "Type it"),
    ],
)
def test_a_patch_replaces_passages(
    package, upstream, monkeypatch, lower, change, expected
):
    monkeypatch.setenv("LIMIT", "30")
    upstream.ship(
        skills=[skill("one", instructions=lower)],
        agents=[agent("bot", system_prompt=lower)],
    )
    package.ship(
        skills=[{"slug": "one", "instructions": change}],
        agents=[{"id": "bot", "system_prompt": change}],
    )
    valid = seeder.validate(package)
    assert valid.skills["one"].instructions == expected
    assert valid.agents["bot"].configuration == {"systemPrompt": expected}
    assert valid.warnings == ()


def test_a_passage_of_every_prose_field_can_be_replaced(package, upstream):
    text = "Within ${DAYS:-30} days. Be kind."
    texts = {
        "skills": ["title", "summary", "instructions"],
        "agents": ["name", "title", "role_description", "system_prompt"],
        "channels": ["name", "description"],
    }
    inherited = {kind: dict.fromkeys(keys, text) for kind, keys in texts.items()}
    upstream.ship(
        skills=[skill("one", **inherited["skills"])],
        agents=[agent("one", **inherited["agents"])],
        channels=[channel("one", **inherited["channels"])],
    )
    for kind, keys in texts.items():
        name = "slug" if kind == "skills" else "id"
        patch = dict.fromkeys(keys, replacing(("kind", "brief")))
        package.ship(**{kind: [{name: "one"} | patch]})

    valid = seeder.validate(package)
    bot, room = valid.agents["one"], valid.channels["one"]
    assert {
        *valid.skills["one"].text,
        *(bot.name, bot.title, bot.role_description, *bot.configuration.values()),
        *(room.name, room.description),
    } == {"Within 30 days. Be brief."}


def test_a_patch_cannot_make_an_agents_title_too_long(package, upstream, problems):
    upstream.ship(agents=[agent("bot", title="x" * 119 + "y")])
    package.ship(agents=[{"id": "bot", "title": replacing(("y", "zz"))}])
    (problem,) = problems()
    assert problem.startswith("agents.yaml:4:") and "has 121 characters" in problem


def test_a_patch_of_all_three_texts_of_an_own_folder_is_no_second_skill(package):
    change = replacing(("one", "it"))
    patch = dict.fromkeys(["title", "summary", "instructions"], change)
    package.folder_skill("one", "Do one.").ship(skills=[{"slug": "one"} | patch])
    texts = seeder.validate(package).skills["one"].text
    assert texts == ("Title it", "About it.", "Do it.")


@pytest.mark.parametrize(
    "typed, cause",
    [
        ("{replace: '${EDITS}'}", "'replace' must be a list, but is text"),
        ("{replace: ['${EDITS}']}", "an entry of 'replace' must be a mapping"),
    ],
)
@pytest.mark.parametrize("read", [seeder.validate, seeder.lint])
def test_a_variable_cannot_stand_for_a_list_or_a_mapping(
    package, upstream, read, typed, cause
):
    upstream.ship(skills=["one"])
    package.write("skills.yaml", f"skills: [{{slug: one, instructions: {typed}}}]")
    with pytest.raises(seeder.PackageError) as refusal:
        read(package)
    (problem,) = refusal.value.problems
    assert cause in problem.message


@pytest.mark.parametrize("old", ["${DIR}/a", "$${DIR}/a"])
def test_a_passage_of_a_skill_md_is_replaced_and_the_rest_stays_literal(package, old):
    package.folder_skill("one", "Run ${DIR}/a, then ${DIR}/b.")
    change = replacing((old, "${UNSET:-c}"))
    valid = seeder.validate(
        package.ship(skills=[{"slug": "one", "instructions": change}])
    )
    assert valid.skills["one"].instructions == "Run c, then ${DIR}/b."


def test_a_passage_is_looked_for_in_the_result_of_lower_patches(package, upstream):
    base = PackageFolder(package.path.parent / "base")
    base.ship(skills=[skill("one", instructions="${A:-a} b")])
    upstream.write("seeder.yaml", "extends: ../base")
    upstream.ship(skills=[{"slug": "one", "title": "Only a title"}])
    middle = PackageFolder(package.path.parent / "middle")
    middle.write("seeder.yaml", "extends: ../upstream")
    middle.ship(skills=[{"slug": "one", "instructions": {"append": "${C:-c}"}}])
    package.write("seeder.yaml", "extends: ../middle")
    change = replacing(("${A:-a}", "1"), ("${C:-c}", "3"))
    package.ship(skills=[{"slug": "one", "instructions": change}])
    assert seeder.validate(package).skills["one"].instructions == "1 b\n\n3"


@pytest.mark.parametrize(
    "lower, typed, cause",
    [
        (
            "a b",
            "{old: c, new: d}",
            "'c' is not in the text at ../upstream/skills.yaml:5",
        ),
        ("a a", "{old: a, new: d}", "'a' occurs more than once in"),
        ("aaa", "{old: aa, new: d}", "'aa' occurs more than once in"),
        ("abc", "{old: ab, new: d}, {old: bc, new: e}", "overlaps another 'old'"),
        ("abc", "{old: b, new: d}, {old: b, new: e}", "overlaps another 'old'"),
        ("${A:-30}", "{old: '30', new: '45'}", "only part of a variable"),
        ("$500", "{old: '500', new: '${A:-5}'}", "only part of a variable"),
        ("${A:-x} b", "{old: x b, new: c}", "is not in the text"),
        ("a", "{old: a, new: ''}", "leaves no text"),
        ("a b", "{old: '', new: c}", "'old' is empty"),
        ("a b", "{old: a}", "'new' is missing"),
        ("a b", "{new: a}", "'old' is missing"),
        ("a b", "{old: a, new: yes, please}", "or put text in quotes"),
        ("a b", "{old: a, new: [c]}", "'new' must be text"),
        ("a b", "a", "must be a mapping"),
        ("a b", "{old: a, new: '${UNSET}'}", "UNSET is not set"),
        ("${UNSET} b", "{old: b, new: c}", "UNSET is not set"),
    ],
)
def test_a_replacement_never_lapses(package, upstream, problems, lower, typed, cause):
    upstream.ship(skills=[skill("one", instructions=lower)])
    patch = f"skills:\n- slug: one\n  instructions:\n    replace: [{typed}]\n"
    package.write("skills.yaml", patch)
    (problem,) = problems()
    assert cause in problem
    assert problem.startswith("skills.yaml:4:") or lower == "${UNSET} b"


@pytest.mark.parametrize(
    "old, now, line",
    [
        ("Refund within 30 days.", "Refund an order within 14 days.", 8),
        ("within 30 days", "Refund an order within 14 days.", 8),
        ('- Say "sorry".\n- Stop.', '- Say "we are sorry".\n- Then stop.', 10),
        ("Не платите больше 200 евро.", "Не платите больше 500 евро.", 13),
    ],
)
def test_a_stale_patch_is_shown_what_its_passage_has_become(
    package, upstream, problems, old, now, line
):
    upstream.folder_skill(
        "one",
        "# Refunds\n\nBe brief. Refund an order within 14 days. Ask for the receipt."
        '\n\n- Say "we are sorry".\n- Then stop.\n\nНе платите больше 500 евро.',
    )
    package.ship(skills=[{"slug": "one", "instructions": replacing((old, "Ours."))}])
    (problem,) = problems()
    assert f"../upstream/skills/one/SKILL.md:{line}:" in problem
    shown = problem.partition("seems to have become ")[2].rpartition("; update")[0]
    assert yaml.safe_load(shown) == now
    assert "\\u" not in shown  # Letters of any script are shown as themselves.
    package.ship(skills=[{"slug": "one", "instructions": replacing((now, "Ours."))}])
    assert "Ours." in seeder.validate(package).skills["one"].instructions


def test_a_stale_patch_is_shown_no_unrelated_passage(package, upstream, problems):
    upstream.ship(skills=[skill("one", summary="Be brief. Ask for the receipt.")])
    change = replacing(("Refund within 30 days.", "Ours."))
    package.ship(skills=[{"slug": "one", "summary": change}])
    assert "nothing there is like it" in problems()[0]


def test_json_shows_what_an_added_paragraph_builds_on(package, upstream):
    upstream.ship(skills=["one"])
    package.ship(skills=[{"slug": "one", "instructions": {"append": "More."}}])
    origins = seeder.validate(package).as_json()["origins"]["skills"]["one"]
    assert origins["instructions"] == {
        "layer": ".",
        "file": f"{package.path}/skills.yaml",
        "line": 4,
        "builds_on": [
            {"layer": "../upstream", "file": f"{upstream.path}/skills.yaml", "line": 5}
        ],
    }


@pytest.mark.parametrize(
    "typed, cause",
    [
        ("{}", "must be text, or have 'replace', 'append' or 'prepend'"),
        ("{append: }", "must be text, or have 'replace', 'append' or 'prepend'"),
        ("{append: ' '}", "'append' is empty"),
        ("{apend: More.}", "did you mean 'append'?"),
        ("{append: Above 200, ask finance.}", "or put text in quotes"),
        ("{append: [More.]}", "'append' must be text"),
        ("{append: '${UNSET}'}", "UNSET is not set"),
        ("\n  append: More.", "indent it under the field"),
    ],
)
def test_an_unclear_paragraph_is_refused(package, upstream, problems, typed, cause):
    upstream.ship(skills=["one"])
    package.write("skills.yaml", f"skills:\n- slug: one\n  instructions: {typed}\n")
    (problem,) = problems()
    assert problem.startswith("skills.yaml:") and cause in problem


def test_a_paragraph_needs_a_text_to_be_added_to(package, upstream, problems):
    upstream.ship(skills=[skill("new", former_slugs=["old"])])
    change = {"append": "More."}
    package.ship(
        skills=[
            {"slug": "old", "instructions": change},
            skill("two", instructions=change),
        ]
    )
    renamed, alone = problems()
    assert renamed.endswith("it is now called 'new'")
    assert "on its own it lacks 'instructions'" in alone


def test_the_limit_on_instructions_includes_added_paragraphs(
    package, upstream, problems
):
    upstream.ship(skills=[skill("one", instructions="x" * 2**20)])
    package.ship(skills=[{"slug": "one", "instructions": {"append": "More."}}])
    assert "over the limit of 1 MiB" in problems()[0]


@pytest.mark.parametrize(
    "lower, patch, stored",
    [({}, True, "true"), ({"disable-model-invocation": True}, "no", "false")],
)
def test_a_patch_hides_a_skill_from_models_or_shows_it(
    package, upstream, lower, patch, stored
):
    key = "disable-model-invocation"
    upstream.folder_skill("one", license="MIT", **lower)
    valid = seeder.validate(package.ship(skills=[{"slug": "one", key: patch}]))
    assert valid.skills["one"].extras == {
        "frontmatter": {"license": "MIT", key: stored}
    }
    assert valid.as_json()["origins"]["skills"]["one"][key]["layer"] == "."


@pytest.mark.parametrize(
    "line", ["disable_model_invocation: true", "disable-model-invocation: ture"]
)
def test_a_misspelt_patch_does_not_leave_a_skill_to_models(
    package, upstream, problems, line
):
    upstream.ship(skills=["one"])
    package.write("skills.yaml", f"skills:\n- slug: one\n  {line}\n")
    assert problems()[0].startswith("skills.yaml:3:")


def test_an_entry_knows_which_lower_values_it_hides(package, upstream):
    upstream.ship(skills=["one", "two", "off"])
    package.folder_skill("two", "Ours.").ship(
        skills=[
            {"slug": "one", "title": "Ours", "instructions": {"append": "More."}},
            {"slug": "off", "enabled": False},
        ]
    )
    skills = seeder.validate(package).merged.skills

    def hidden(slug, key):
        lower = skills[slug].hidden(key)
        return lower and (lower.values[key], lower.at(key).line)

    assert hidden("one", "title") == ("Title one", 3)
    assert hidden("one", "instructions") is None
    assert hidden("two", "instructions") == ("Shipped.", 9)
    assert (skills["off"].enabled, skills["off"].at("enabled").line) == (False, 7)
    assert [skills[slug].declared_in.layers for slug in ("one", "two")] == [
        ("../upstream",),
        (),
    ]


def hidden_by(package, change):
    """The warnings once `change` has been called, as the lines of each."""
    old = seeder.validate(package)
    change()
    warnings = hidden_changes(old.merged, seeder.validate(package).merged)
    return [
        str(each).replace(f"{package.path.parent}/", "").split("\n")
        for each in warnings
    ]


def test_an_upstream_change_that_a_patch_hides_is_shown(package, upstream):
    upstream.ship(skills=[skill("one", instructions="Check.\nRefund.")])
    package.ship(skills=[{"slug": "one", "instructions": "Ours."}])
    fixed = skill("one", title="Not hidden", instructions="Check twice.\nRefund.")
    assert hidden_by(package, lambda: upstream.ship(skills=[fixed])) == [
        [
            "package/skills.yaml:3:17: warning: skill 'one': this hides a change to 'instructions' at upstream/skills.yaml:5:17:",
            "-Check.",
            "+Check twice.",
        ]
    ]


@pytest.mark.parametrize(
    "form, lines",
    [
        ("text", ["      - Check.", "      + Check twice."]),
        ("markdown", ["-      Check.", "+      Check twice."]),
    ],
)
def test_a_plan_shows_a_hidden_change_as_a_diff(
    package, upstream, tmp_path, form, lines
):
    upstream.ship(skills=[skill("one", instructions="Check.")])
    package.ship(skills=[{"slug": "one", "instructions": "Ours."}])
    run_here("build", package, tmp_path / "old")
    upstream.ship(skills=[skill("one", instructions="Check twice.")])
    done = run_here("plan", package, "--against", tmp_path / "old", "--format", form)
    heading = "this hides a change to 'instructions'"
    assert "\n".join(["", *lines, ""]) in done.stdout.partition(heading)[2]
    assert heading in done.logged("package_warning")[0]["problem"]


@pytest.mark.parametrize(
    "patch",
    [
        {"instructions": {"append": "More."}},
        {"instructions": "New."},
        {"instructions": "Ours.", "enabled": False},
        {"title": "Ours"},
    ],
)
def test_a_change_that_arrives_or_does_not_matter_gets_no_warning(
    package, upstream, patch
):
    upstream.ship(skills=["one"])
    package.ship(skills=[{"slug": "one"} | patch])
    assert (
        hidden_by(
            package, lambda: upstream.ship(skills=[skill("one", instructions="New.")])
        )
        == []
    )


def test_a_new_or_edited_patch_hides_no_change(package, upstream):
    upstream.ship(skills=["one", "two"])
    package.ship(skills=[{"slug": "one", "title": "Ours"}])
    patches = [{"slug": "one", "title": "Edited"}, {"slug": "two", "title": "New"}]
    assert hidden_by(package, lambda: package.ship(skills=patches)) == []


def test_a_folder_hides_every_change_to_the_skill_that_it_replaces(package, upstream):
    upstream.ship(skills=["one"])
    package.folder_skill("one")
    (warning,) = hidden_by(
        package, lambda: upstream.ship(skills=[skill("one", tools=["a/b"])])
    )
    assert warning[0].startswith("package/skills/one/SKILL.md:1:1:")
    assert warning[1:] == ["+a/b"]


def test_a_hidden_endpoint_is_named_but_not_shown(package, upstream):
    def ship(secret, group):
        upstream.ship(
            agents=[agent("far", endpoint=f"http://h/{secret}")],
            channels=[channel("room", allowed_groups=[group])],
        )

    ship("hunter2", "all")
    package.ship(
        agents=[{"id": "far", "endpoint": "http://ours"}],
        channels=[{"id": "room", "allowed_groups": ["staff"]}],
    )
    endpoint, groups = hidden_by(package, lambda: ship("hunter3", "finance"))
    assert "'endpoint'" in endpoint[0] and "hunter" not in str(endpoint)
    assert groups[1:] == ["-all", "+finance"]


@pytest.mark.parametrize("typed", ["{old: a, new: b}", "a", "[[a, b]]"])
def test_replacements_are_a_list_of_mappings(package, upstream, problems, typed):
    upstream.ship(skills=["one"])
    patch = f"skills: [{{slug: one, instructions: {{replace: {typed}}}}}]"
    package.write("skills.yaml", patch)
    (problem,) = problems()
    assert "'replace' must be a" in problem


@pytest.mark.parametrize("lines, last", [(39, "+38"), (40, " …")])
def test_a_long_hidden_change_is_cut_short(package, upstream, lines, last):
    upstream.ship(skills=["one"])
    package.ship(skills=[{"slug": "one", "instructions": "Ours."}])
    longer = skill("one", instructions="\n".join(map(str, range(lines))))
    (warning,) = hidden_by(package, lambda: upstream.ship(skills=[longer]))
    assert warning[-1] == last
