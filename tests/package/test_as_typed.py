"""Files as people really save and type them."""

import pytest

import seeder
from seeder.package.paths import PackagePath
from tests.support.packages import agent, channel
from tests.support.processes import run_here

CLEAN = """\
skills:
  - slug: one
    title: Café 中文
    summary: About.
    instructions: |
      First.
      Second.
    tools: [a/b, c/d]
"""
SKILL = (
    "one",
    "Café 中文",
    "About.",
    "First.\nSecond.\n",
    ["a/b", "c/d"],
    {},
)


def read(package, text, name="skills.yaml"):
    return seeder.validate(package.write(name, text))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_a_bom_and_line_endings_change_neither_rows_nor_checksum(package, saved):
    assert read(package, CLEAN) == read(package, saved)


@pytest.mark.parametrize("name", ["skills.yml", "Skills.YAML", "SKILLS.Yml"])
def test_another_spelling_of_the_name_is_the_same_file(package, name):
    assert read(package, CLEAN, name).skills["one"][:6] == SKILL


@pytest.mark.parametrize(
    "typed",
    [
        f"---\n{CLEAN}---\n",
        f"%YAML 1.2\n---\n{CLEAN}...\n",
        f"# ${{UNSET}} and ${{API_KEY}}\n{CLEAN}",
        CLEAN.replace("[a/b, c/d]", '[c/d, " a/b ", a/b, ~]'),
        CLEAN + "    categories:\n    x-note: mine\n",
        "x-defaults: &defaults {tools: [a/b, c/d], summary: Other.}\n"
        + CLEAN.replace("tools: [a/b, c/d]", "<<: *defaults"),
        "x-a: &a {tools: [a/b, c/d]}\nx-b: &b {tools: [no/no]}\n"
        + CLEAN.replace("tools: [a/b, c/d]", "<<: [*a, *b]"),
    ],
)
def test_other_ways_to_type_it_give_the_same_skill(package, typed):
    valid = read(package, typed)
    assert (valid.skills["one"][:6], valid.warnings) == (SKILL, ())


def test_one_bare_value_is_a_list_of_one(package):
    valid = read(
        package, CLEAN.replace("[a/b, c/d]", "a/b") + "    categories: billing\n"
    )
    assert valid.skills["one"][4:6] == (["a/b"], {"categories": ["billing"]})


@pytest.mark.parametrize(
    "text",
    ["no", "1.10", "2024-01-01", "010", "True", "0x1F", "a\u2028b", "a\x85b", "\ue000"],
)
def test_scalars_are_text_as_typed(package, text):
    assert read(package, CLEAN.replace("About.", text)).skills["one"].summary == text


@pytest.mark.parametrize(
    "name", ["skills.yaml", "agents.yaml", "channels.yaml", "seeder.yaml", "model.yaml"]
)
def test_a_comment_only_file_counts_as_absent(package, name):
    valid = read(package, "# nothing yet\n---\n", name)
    assert (valid.skills, valid.warnings) == ({}, ())
    assert valid.presence.why_skill_stays("one", PackagePath("skills.yaml"))


@pytest.mark.parametrize(
    "old, new, expected",
    [
        (
            "tools:",
            "tool:",
            "8:5: error: skill 'one': unknown key 'tool'; did you mean 'tools'?",
        ),
        (
            "tools:",
            "Tools:",
            "8:5: error: skill 'one': unknown key 'Tools'; did you mean 'tools'?",
        ),
        (
            "tools:",
            "tolos:",
            "8:5: error: skill 'one': unknown key 'tolos'; did you mean 'tools'?",
        ),
        (
            "skills:",
            "skill:",
            "1:1: error: unknown key 'skill'; did you mean 'skills'?",
        ),
        (
            "About.",
            "About.\n    title: Again",
            "5:5: error: the key 'title' is repeated (first on line 3)",
        ),
        ("About.", '"a\\0b"', "4:14: error: a NUL character"),
        ("About.", "a\0b", "4:15: error: a NUL character"),
        (
            "About.",
            "a\x1bb",
            "4:15: error: YAML cannot hold the control character U+001B",
        ),
        (
            "About.",
            "Use it: now",
            "4:20: error: invalid YAML: a value with ': ' in it needs quotes; write  summary: \"Use it: now\"",
        ),
        (
            "About.",
            "!important thing",
            "4:14: error: YAML reads a leading '!' as a tag",
        ),
        ("About.", "*bold", "4:14: error: invalid YAML: no anchor above has this name"),
        ("About.", '"C:\\Users"', "error: invalid YAML: a backslash in double quotes"),
        (
            "About.",
            '"open',
            "4:14: error: invalid YAML: the quote opened on line 4 is never closed",
        ),
        (
            "About.",
            "[draft]",
            "4:14: error: skill 'one': 'summary' must be text, but is a list",
        ),
        ("About.", "~", "2:5: error: skill 'one': 'summary' is missing or empty"),
        ("About.", '" "', "4:14: error: skill 'one': 'summary' is empty"),
        (
            "    summary",
            "\tsummary",
            "4:1: error: invalid YAML: a tab is used to indent",
        ),
        (
            "summary: ",
            "summary：",
            "4:5: error: invalid YAML: this line has a full-width colon",
        ),
        (
            "summary: ",
            "summary:",
            "4:5: error: invalid YAML: this line is not 'key: value'",
        ),
        (
            "a/b,",
            "@role/b,",
            "8:13: error: invalid YAML: a value that starts with one of @",
        ),
        ("c/d]", "c/d", "error: invalid YAML: the bracket opened on line 8"),
        (
            "a/b,",
            "search,",
            "8:13: error: skill 'one': 'search' is not a valid tool ref",
        ),
        (
            "a/b,",
            f"a/{'b' * 254},",
            "8:13: error: skill 'one': an entry of 'tools' has 256 characters, and the limit is 255",
        ),
        ("slug: one", "slug: Find A Document", "; try 'find-a-document'"),
        (
            "slug: one",
            'slug: "one\\n"',
            "2:11: error: skill 'one\\n': 'one\\n' is not a valid slug",
        ),
        ("c/d]\n", "c/d]\n---\nskills: []\n", "10:1: error: a second document"),
        (
            "skills:\n",
            "",
            "1:1: error: the file must hold keys such as 'skills:', but holds a list",
        ),
        (
            "  - slug",
            "    slug",
            "2:5: error: 'skills' must be a list, but is a mapping",
        ),
        (
            "    tools",
            "=======\n    tools",
            "8:1: error: invalid YAML: this is a merge conflict marker",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_cause(
    package, problems, old, new, expected
):
    package.write("skills.yaml", CLEAN.replace(old, new))
    (problem,) = problems()
    assert problem.startswith("skills.yaml:") and expected in problem


def test_a_stray_dash_is_not_an_empty_list(package, problems):
    package.write("skills.yaml", "skills:\n  -\n")
    assert "'skills' is missing or empty" in problems()[0]


def test_a_cp1252_file_is_refused_by_name(package, problems):
    package.write("skills.yaml", CLEAN.replace(" 中文", "").encode("cp1252"))
    assert problems() == [
        "skills.yaml:3:15: error: byte 0xE9 is not valid UTF-8; save the file in the UTF-8 encoding"
    ]


def test_two_spellings_of_one_file_are_refused(package, problems):
    package.write("skills.yaml", CLEAN).write("skills.yml", CLEAN)
    assert problems() == [
        "skills.yaml:1:1: error: is also there as skills.yml; keep one of them"
    ]


def test_what_may_be_a_mistake_is_a_warning(package, problems):
    package.write(
        "skills.yaml", CLEAN.replace("About.", "Team #1") + "    colour: red\n"
    ).write("agent.yaml", "")
    misnamed, cut, unknown = problems(refused=False)
    assert "did you mean 'agents.yaml'?" in misnamed
    assert cut.startswith("skills.yaml:4:18: warning: the value ends here")
    assert unknown.startswith(
        "skills.yaml:9:5: warning: skill 'one': unknown key 'colour' is ignored"
    )


@pytest.mark.parametrize(
    "typed", ["risk, compliance", "risk,compliance", "-risk -compliance"]
)
def test_a_bare_value_that_looks_like_a_list_is_ambiguous(package, problems, typed):
    package.ship(channels=[channel("room", allowed_groups=typed)])
    assert "may be one entry or a mistyped list" in problems()[0]


def test_every_problem_is_reported_at_once(package, problems):
    package.ship(skills=["one", "one", "Bad"], channels=[channel("room", "helpr")])
    package.ship(
        agents=[
            agent("helper", "onee", title="x" * 121),
            agent("fleet", type="builtin"),
        ]
    )
    found = "\n".join(problems())
    for expected in [
        "the slug 'one' is declared twice, here and at skills.yaml:2:9",
        "'Bad' is not a valid slug",
        "agent 'helper': this package has no skill 'onee'; did you mean 'one'?",
        "'title' has 121 characters, and the limit is 120",
        "'fleet' is reserved by the application",
        "did you mean 'built-in'?",
        "channel 'room': this package has no agent 'helpr'; did you mean 'helper'?",
    ]:
        assert expected in found


@pytest.mark.parametrize("key", ["slug", "title", "summary", "instructions", "tools"])
@pytest.mark.parametrize(
    "typed, cause",
    [
        (":\xa0", "no-break space"),
        (":\u3000", "full-width space"),
        ("：", "full-width colon"),
    ],
)
def test_a_look_alike_after_any_key_is_named_on_its_own_line(
    package, problems, key, typed, cause
):
    text = "skills:\n  - slug: one\n    title: T\n    summary: S\n    instructions: I\n    tools: [a/b]\n"
    package.write("skills.yaml", text.replace(f"{key}: ", key + typed))
    line = text[: text.index(f"{key}: ")].count("\n") + 1
    (problem,) = problems()
    assert problem.startswith(f"skills.yaml:{line}:") and cause in problem


def test_a_code_fence_pasted_with_the_file_is_named(package, problems):
    package.write("skills.yaml", "```yaml\nskills: []\n```\n")
    assert "Markdown code fence" in problems()[0]


@pytest.mark.parametrize("typed", ["{name} is here", "[file] [options]"])
def test_text_that_starts_with_a_bracket_is_shown_quoted(package, problems, typed):
    package.write(
        "skills.yaml",
        f"skills:\n  - slug: one\n    instructions: {typed}\n    title: T\n",
    )
    assert problems()[0].endswith(f'write  instructions: "{typed}"')


def test_a_folder_named_in_the_singular_gets_a_warning(package, problems):
    package.folder_skill("one", root="skill")
    assert problems(refused=False) == [
        "skill:1:1: warning: is not read; did you mean 'skills'?"
    ]


@pytest.mark.parametrize(
    "old, new",
    [
        ("    summary", "\t\n    summary"),
        ("c/d]\n", "c/d]\n\t"),
        ("About.", "About.\t# short"),
        ("    tools", "\t\n    tools"),
        ("    summary", "  \t\n    summary"),
        ("    summary", "\t# why\n    summary"),
        ("    summary", "  \t\t\t\t\t # why\n\t# and why\n    summary"),
        ("skills:", "\t# all\nskills:\n\t# the first"),
        ("c/d]\n", "\n\t# next\n      c/d]\n\t# the end"),
        ("    tools", "    # not the text\n\t# nor this\n    tools"),
    ],
)
def test_a_tab_that_indents_nothing_is_read(package, old, new):
    assert read(package, CLEAN.replace(old, new)).skills["one"][:6] == SKILL


def test_a_comment_after_a_tab_is_read_in_frontmatter(package):
    text = "---\ntitle: T\n\t# why\ndescription: D\n---\n\t# code"
    found = read(package, text, "skills/one/SKILL.md").skills["one"]
    assert found.text == ("T", "D", "\t# code")


def test_tabs_in_a_block_of_text_stay(package):
    block = "First.\n      \t\n      \t# code\n\t\n      Second."
    typed = CLEAN.replace("First.\n      Second.", block)
    found = read(package, typed + "\t# a comment\n").skills["one"]
    assert found.instructions == "First.\n\t\n\t# code\n\nSecond.\n"


def test_a_heading_indented_by_a_tab_is_not_taken_for_a_comment(package, problems):
    package.write("skills.yaml", CLEAN.replace("      Second.", "\t# Second"))
    assert "7:1: error: invalid YAML: a tab is used to indent" in problems()[0]


@pytest.mark.parametrize(
    "typed, expected",
    [
        (r'"\ud83d\ude00\uD83D\uDE00 \u00e9"', "😀😀 é"),
        (r'"\\\ud83d\ude00"', "\\😀"),
        (r'"\\ud83d\\ude00"', r"\ud83d\ude00"),
        (r"'\ud83d\ude00'", r"\ud83d\ude00"),
        (r"\ud83d\ude00", r"\ud83d\ude00"),
        (r'"${UNSET:-\ud83d\ude00}"', "😀"),
    ],
)
def test_an_emoji_is_read_as_json_writes_it(package, typed, expected):
    found = read(package, CLEAN.replace("About.", typed)).skills["one"]
    assert found.summary == expected


@pytest.mark.parametrize(
    "typed, cause",
    [
        (r'"\ud83d"', "only half of a character"),
        ("[&a x, &a y]", "has this name too"),
        ("&a [*a]", "no anchor above has this name"),
        ("! Read.", "as a tag"),
        ("{{name}}", "a key must be text"),
        ("{<<: text}", "'<<' takes a mapping"),
        ("&a:b Read.", "an anchor's name may hold only"),
        ("&drive.tools Read.", "an anchor's name may hold only"),
    ],
)
def test_what_libyaml_cannot_read_gets_its_true_cause(package, problems, typed, cause):
    package.write("skills.yaml", CLEAN.replace("About.", typed))
    (problem,) = problems()
    assert problem.startswith("skills.yaml:4:") and cause in problem


@pytest.mark.parametrize("name", ["skills.yaml", "model.yaml", "skills/one/SKILL.md"])
def test_a_tag_that_is_not_utf_8_is_refused_with_its_place(package, problems, name):
    package.write(name, "---\ndescription: !%c0%80 text\n---\n")
    (problem,) = problems()
    assert problem.startswith(f"{name}:2:14: error: YAML reads a leading '!' as a tag")


@pytest.mark.parametrize("space", [r"\x1c", r"\x1f", r"\x85", r"\xa0", r"\u2028"])
def test_text_of_only_unusual_spaces_is_empty(package, problems, space):
    package.write("skills.yaml", CLEAN.replace("About.", f'"{space}"'))
    package.write("skills/two/SKILL.md", f'---\ndescription: "{space}"\n---\nBody')
    assert problems() == [
        "skills.yaml:4:14: error: skill 'one': 'summary' is empty; fill it in",
        "skills/two/SKILL.md:2:14: error: skill 'two': 'description' is empty; fill it in",
    ]


CONFLICT = "<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> main"


@pytest.mark.parametrize(
    "body, line",
    [
        (f"First.\n\n{CONFLICT}", 8),
        ("Half resolved.\n>>>>>>> main", 7),
        (f"Ééé:\n```\ncode\n```\n{CONFLICT}", 10),
        (f"Like this:\n\n```diff\n{CONFLICT}\n```", None),
        (f"中文中文中文中文中文中文\n~~~\n{CONFLICT}\n~~~", None),
        ("Look for `<<<<<<< HEAD`.\n\n    <<<<<<< HEAD", None),
        ("Heading\n=======\n\n>>>>>>>>>>>>>>", None),
    ],
)
def test_a_conflict_marker_outside_code_is_a_warning(package, problems, body, line):
    package.folder_skill("one", body)
    warnings = problems(refused=False)
    expected = [f"skills/one/SKILL.md:{line}:1: warning"] if line else []
    assert [each.partition(": skill")[0] for each in warnings] == expected


def test_a_conflict_marker_in_yaml_text_fails_a_strict_check(package, problems):
    block = CONFLICT.replace("\n", "\n      ")
    package.write("skills.yaml", CLEAN.replace("Second.", block))
    package.ship(agents=[agent("bot", system_prompt=CONFLICT)])
    in_prompt, in_skill = problems(refused=False)
    assert in_skill.startswith("skills.yaml:7:7:") and "conflict marker" in in_prompt
    run_here("validate", package, "--strict", code=3)
    package.write("skills.yaml", CLEAN.replace("Second.", block) + "    enabled: false")
    assert problems(refused=False) == [in_prompt]


def test_only_an_entry_is_refused_for_a_key_that_a_patch_may_mean(package, problems):
    package.brand("acme", disabled=True, add="pilot")
    warnings = problems(refused=False)
    assert len(warnings) == 2 and all("is ignored" in each for each in warnings)


def test_a_key_that_is_indented_too_far_is_not_told_to_quote_its_value(
    package, problems
):
    package.write(
        "skills.yaml", CLEAN.replace("    summary: About.", "      summary: a: b")
    )
    assert "check the indentation" in problems()[0]


def test_a_character_that_stands_in_for_another_is_refused(package, problems):
    package.write("skills.yaml", CLEAN.replace("About.", "\ufdd0 ${A:-b}"))
    assert problems() == [
        "skills.yaml:4:14: error: U+FDD0 is not a character; remove it"
    ]


def test_a_slug_that_is_not_text_is_refused(package, problems):
    package.write("skills.yaml", CLEAN.replace("slug: one", "slug: [one]"))
    (problem,) = problems()
    assert problem.startswith("skills.yaml:2:11: error: 'slug' must be text")
