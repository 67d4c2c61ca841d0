"""What `export` does to the files of a package, with no database."""

import tempfile
from pathlib import Path
from textwrap import dedent

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import seeder
from seeder.authoring import editor
from seeder.authoring.export import Deployment, export_to
from seeder.errors import SeederError
from seeder.package.model import Skill
from seeder.store.catalogue import DeployedSkill
from seeder.text import normalized
from tests.authoring.texts import contents, texts
from tests.support.packages import PackageFolder, skill

REST = "title: T, summary: S, instructions: I"
ADDED = Skill("new", "New", "Brand new.", "One.\nTwo.\n", ["a/b"], {})


def export(package, *added, made_on=None, prefer_database=False, **edits):
    """Export the edits, which are fields by slug. Return the warnings.

    They were made on the package as it is, except for the fields in `made_on`.
    """
    stored = [DeployedSkill(each, ancestors=None) for each in added]
    for slug, base in seeder.validate(package).skills.items():
        edit = edits.get(slug, {})
        ancestors = {name: getattr(base, name) for name in edit} | (made_on or {})
        stored.append(DeployedSkill(base._replace(**edit), ancestors))
    warnings = []
    export_to(
        package.path,
        Deployment("acme", stored),
        lambda *warning: warnings.append(warning),
        prefer_database=prefer_database,
    )
    return warnings


def read(package, name="skills.yaml"):
    return (package.path / name).read_bytes().decode()


def entry_with(field, written):
    fields = {"title": "T", "summary": "S", "instructions": "I", field: written}
    lines = "".join(f"    {key}: {value}\n" for key, value in fields.items())
    return f"# Ours.\nskills:\n  - slug: one\n{lines}\n  # The end.\n"


@pytest.mark.parametrize(
    "before, text, after",
    [
        ("Old # why", "New", "New # why"),
        ("Old", "1.10", '"1.10"'),
        ("Old", "!%c0%80 a", '"!%c0%80 a"'),
        ("Old", "a: b", '"a: b"'),
        ("Old", "Use ${A}.", "Use $${A}."),
        ("Use $${A}.", "Now use ${A}.", "Now use $${A}."),
        ("'Old'", "It's new", "'It''s new'"),
        ('"1.10"', "1.11", '"1.11"'),
        ("&unused Old", "New", "&unused New"),
        ("!!str Old", "New", "!!str New"),
        ("Old # why", "A 🙂\nB\n", "|- # why\n      A 🙂\n      B"),
        ("| # why\n       a\n       b", "a\n\nc", "| # why\n       a\n\n       c"),
        (
            ">-\n      a b\n      c d\n      e",
            "a x c d e",
            ">-\n      a x\n      c d\n      e",
        ),
        (
            ">\n      a b\n      c d",
            "a b c d\ne\n",
            ">\n      a b\n      c d\n\n      e",
        ),
        ("a b\n      c d", "a b c e", "a b\n      c e"),
        ('"Old"', "One.\nTwo.", "|-\n      One.\n      Two."),
        ("Old", '"Yes" is: fine', '|-\n      "Yes" is: fine'),
        ("Old", "می\u200cشود 10\xa0€", "می\u200cشود 10\xa0€"),
        ("Old", "- 👩\u200d💻\u3000!", '"- 👩\u200d💻\u3000!"'),
        ("Old", "a\x1b\nb", r'"a\u001b\nb"'),
    ],
)
def test_a_text_keeps_its_style_where_it_can(package, before, text, after):
    package.write("skills.yaml", entry_with("instructions", before))
    assert export(package, one={"instructions": text}) == []
    assert read(package) == entry_with("instructions", after)


@pytest.mark.parametrize("header", ["|", "|-", ">"])
@pytest.mark.parametrize("odd", "\xa0\u200c\u3000\u200f\u202f\xad\u2028")
def test_a_block_in_any_language_changes_only_in_the_edit(package, header, odd):
    lines = [
        f"{odd}Rends{odd}le sous 30 jours{odd}!",
        f"{odd}",
        f"می{odd}شود 退款。{odd}",
    ]
    before = entry_with("instructions", "\n      ".join([header, *lines]))
    package.write("skills.yaml", before)
    for old, new in [("30", f"45{odd}à"), ("退款", "换货")]:
        text = seeder.validate(package).skills["one"].instructions
        assert (
            export(package, one={"instructions": text.replace(old, new).strip()}) == []
        )
        before = before.replace(old, new)
        assert read(package) == before


@pytest.mark.parametrize(
    "before, tools, after",
    [
        ("[z/z, 'a/a'] # why", ["a/a", "b/b", "z/z"], "[z/z, 'a/a', b/b] # why"),
        ("[z/z, 'a/a']", ["@role/b", "a/a"], "['a/a', \"@role/b\"]"),
        ("[a/a]", [], "[]"),
        ("[a/a, 'b/b#1']", ["a/a"], "[a/a]"),
        ("a/a", ["a/a", "b/b"], "[a/a, b/b]"),
        (
            "\n    - z/z # why\n    - a/a",
            ["b/b", "z/z"],
            "\n    - z/z # why\n    - b/b",
        ),
        ("\n      - a/a", [], "[] "),
    ],
)
def test_a_list_keeps_its_order_and_comments(package, before, tools, after):
    package.write("skills.yaml", entry_with("tools", before))
    assert export(package, one={"tools": tools}) == []
    assert read(package) == entry_with("tools", after)


def test_half_a_variable_does_not_swallow_a_closing_brace(package):
    package.write(
        "skills.yaml", "skills: [{slug: one, title: T, summary: S, instructions: 'I'}]"
    )
    assert export(package, one={"instructions": "${A:-"}) == []
    assert seeder.validate(package).skills["one"].instructions == "${A:-"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_the_encoding_and_each_line_end_stay(package, encoding):
    def saved(instructions):
        text = entry_with("instructions", instructions).replace("\n", "\r\n")
        return text.replace("Ours.\r\n", "中文 🙂\n").encode(encoding)

    package.write("skills.yaml", saved("|\n      a\n      b"))
    export(package, one={"instructions": "a\nb\nc\n"})
    assert (package.path / "skills.yaml").read_bytes() == saved(
        "|\n      a\n      b\n      c"
    )


@pytest.mark.parametrize("usual, odd", [("\n", "\r\n"), ("\r\n", "\n"), ("\r", "\r")])
def test_a_pasted_line_with_another_line_end_changes_no_others(package, usual, odd):
    before = entry_with("instructions", "|\n      a\n      b\n      c")
    before = before.replace("\n", usual).replace(f" a{usual}", f" a{odd}")
    export(package.write("skills.yaml", before), one={"instructions": "a\nb\nx\nc"})
    assert read(package) == before.replace(" c", f" x{usual}      c")


def test_lines_between_and_above_changes_keep_their_odd_line_ends(package):
    before = entry_with("instructions", "|\n      a\n      b\r\n      c\r\n      d")
    export(package.write("skills.yaml", before), one={"instructions": "A\nb\nc\nx\nd"})
    assert read(package) == before.replace(" a\n", " A\n").replace(
        " d\n", " x\n      d\n"
    )


@pytest.mark.parametrize(
    "before",
    [
        None,
        "",
        "# Nothing yet.",
        "---\n# Nothing yet.\n",
        "skills:\n",
        "skills: [] # none",
        "skills: []\n#  - slug: example\n",
        '{"skills": []}',
        "{}",
        "x-note: no skills yet\n",
        f"skills: [{{slug: one, {REST}}}]\n",
        f"skills:\n- {{slug: one, {REST}}}\n        # deep\nx-note: after\n",
        "skills:\n  - slug: one\n    title: T\n    summary: S\n    instructions: |\n      No newline",
        "skills:\n  - slug: one\n    title: T\n    summary: S\n    instructions: |+\n      Kept\n\n\n",
    ],
)
def test_a_new_skill_goes_into_any_skills_yaml(package, before):
    if before is not None:
        package.write("skills.yaml", before)
    others = seeder.validate(package).skills
    assert export(package, ADDED) == []
    skills = dict(seeder.validate(package).skills)
    assert skills.pop("new")[:6] == ADDED[:6]
    assert skills == others
    assert read(package).count("#") == (before or "").count("#")


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_new_skill_is_set_off_as_the_others_are(package, gap):
    entries = [f"- {{slug: {slug}, {REST}}}" for slug in ("one", "two")]
    before = f"skills:\n{gap.join(entries)}"
    export(package.write("skills.yaml", before + "\n"), ADDED)
    assert read(package).startswith(f"{before}{gap}- slug: new")


def test_a_new_skill_does_not_go_into_a_list_that_an_alias_shares(package):
    before = "skills: &all []\nx-too: *all\n"
    ((_, warning),) = export(package.write("skills.yaml", before), ADDED)
    assert ("YAML alias" in warning, read(package)) == (True, before)


def test_a_new_skill_without_a_title_or_summary_gets_its_slug_for_them(package):
    warnings = export(package, ADDED._replace(title=" ", summary=""))
    assert [reason.split()[1] for _, reason in warnings] == ["title", "summary"]
    assert seeder.validate(package).skills["new"].text[:2] == ("new", "new")


def test_a_text_of_too_many_words_to_compare_is_written_anew(package):
    words = "a " * 50_000
    package.write("skills.yaml", entry_with("instructions", f">-\n      {words}b"))
    export(package, one={"instructions": f"{words}c"})
    assert read(package) == entry_with("instructions", f"{words}c")


@pytest.mark.parametrize(
    "before, after",
    [
        ("metadata:\n  by: us", "metadata:\n  by: us\n  title: New\n  tools: a/a a/b"),
        ("tools: a/a, a/c", "tools: a/a, a/b\nmetadata:\n  title: New"),
        ("x: y", "x: y\nmetadata:\n  title: New\n  tools: a/a a/b"),
    ],
)
def test_a_title_and_tools_go_where_the_frontmatter_has_room(package, before, after):
    skill_md = "---\ndescription: About.\n{}\n---\nBody\n"
    package.write("skills/one/SKILL.md", skill_md.format(before))
    assert export(package, one={"title": "New", "tools": ["a/a", "a/b"]}) == []
    assert read(package, "skills/one/SKILL.md") == skill_md.format(after)


def test_another_programs_key_under_metadata_is_left_alone(package):
    package.folder_skill("one", metadata={"tools": "Read"})
    assert export(package, one={"tools": ["a/b"]}) == []
    found = seeder.validate(package).skills["one"]
    assert found.tools == ["a/b"]
    assert found.extras["frontmatter"] == {"metadata": {"tools": "Read"}}


def test_a_lower_layers_skill_gets_a_patch_of_just_what_was_edited(package, tmp_path):
    base = PackageFolder(tmp_path / "base").ship(skills=["one"])
    base.folder_skill("two", tools="a/a a/b").folder_skill("three", root="../vendor")
    package.write("seeder.yaml", "extends: ../base\ninclude: [../vendor]")
    before = contents(base.path), contents(tmp_path / "vendor")
    export(package, two={"tools": ["a/a", "a/c"]}, three={"title": "Ours"})
    assert (contents(base.path), contents(tmp_path / "vendor")) == before
    assert read(package) == dedent("""\
        skills:
          - slug: two
            tools:
              add: [a/c]
              remove: [a/b]

          - slug: three
            title: Ours
        """)


def test_a_patch_that_is_there_is_changed(package, tmp_path):
    PackageFolder(tmp_path / "base").folder_skill("one", tools="a/a a/b")
    package.write("seeder.yaml", "extends: ../base")
    package.write(
        "skills.yaml", "skills:\n- {slug: one, tools: {add: [a/c], remove: [a/b]}}"
    )
    export(package, one={"title": "Ours", "tools": ["a/b", "a/d"]})
    patch = "{slug: one, tools: {add: [a/d], remove: [a/a]}, title: Ours}"
    assert read(package) == f"skills:\n- {patch}"


def test_a_skill_md_changes_only_where_it_was_edited(package):
    before = dedent("""\
        ---
        name: one # ours
        description: 'Old'
        version: "1.10"
        tools: Read, Write
        ---
        First.

        Second.

        """)
    package.write("skills/one/SKILL.md", before)
    edit = {"summary": "New", "instructions": "First.\n\nThird.", "tools": ["a/b"]}
    export(package, one=edit)
    after = before.replace("Old", "New").replace("Second", "Third")
    after = after.replace("Write\n", "Write\nmetadata:\n  tools: a/b\n")
    assert read(package, "skills/one/SKILL.md") == after


@pytest.mark.parametrize(
    "skills_yaml, edit, reason",
    [
        (entry_with("title", "${A:-T}"), {"title": "New"}, "holds a variable"),
        (entry_with("tools", "[${A:-a/a}]"), {"tools": []}, "holds a variable"),
        (entry_with("title", "T"), {"title": " "}, "empty text"),
        (entry_with("title", "T"), {"summary": "\ufeff"}, "empty text"),
        (entry_with("tools", "[a/a, # why\n      b/b]"), {"tools": []}, "a comment"),
        (entry_with("title", "&t T") + "x-too: *t", {"title": "New"}, "alias"),
    ],
)
def test_what_cannot_be_written_is_named_and_left(package, skills_yaml, edit, reason):
    package.write("skills.yaml", skills_yaml)
    ((slug, warning),) = export(package, one=edit)
    assert (slug, reason in warning, read(package)) == ("one", True, skills_yaml)


def test_a_link_is_not_followed_out_of_the_package(package, tmp_path):
    upstream = PackageFolder(tmp_path / "upstream").folder_skill("one")
    (package.path / "skills").symlink_to(upstream.path / "skills")
    before = contents(upstream.path)
    ((_, warning),) = export(package, one={"title": "New"})
    assert ("is a link" in warning, contents(upstream.path)) == (True, before)


def test_files_that_would_not_read_back_are_put_back(package, monkeypatch):
    package.folder_skill("one")
    before = contents(package.path)
    monkeypatch.setattr(editor.Editor, "_reads_as", lambda *_: True)
    with pytest.raises(SeederError, match="nothing was written"):
        export(package, ADDED, one={"title": "cut # here"})
    assert contents(package.path) == before


STYLES = [
    "Plain words here",
    "Plain words\n      wrapped # why",
    "'Single ''quoted'' words'",
    '"Double \\"quoted\\"\\nwords" # why',
    "|\n      Literal words\n\n      # A heading",
    "|2-\n        Indented words\n      here\n     # why",
    ">\n      Folded words\n      here\n\n      again\n\n",
    "|+\n      Kept words\n",
    "*shared",
]
LISTS = ["[a/a, b/b]", "\n    - a/a\n    - b/b # why", "a/a", "", "*refs", "[]"]
entries = st.fixed_dictionaries(
    dict.fromkeys(["title", "summary", "instructions"], st.sampled_from(STYLES)),
    optional={"tools": st.sampled_from(LISTS)},
)
# Text of its own, or something to put in the place of the word "words".
edits = st.fixed_dictionaries(
    {},
    optional={
        "title": st.tuples(texts, st.booleans()),
        "summary": st.tuples(texts, st.booleans()),
        "instructions": st.tuples(texts, st.booleans()),
        "tools": st.sets(st.sampled_from(["a/a", "b/b", "@c/c", "d/d,e"])).map(sorted),
    },
)


@settings(max_examples=80)
@given(entries, entries, st.lists(edits, min_size=4, max_size=4), texts, st.booleans())
def test_any_edit_of_any_style_reads_back(listed, front, made, new_text, trimmed):
    def lines(fields):
        return "".join(f"    {key}: {value}\n" for key, value in fields.items())

    anchors = "x-text: &shared Shared words\nx-refs: &refs [a/a]\n"
    skills_yaml = (
        f"{anchors}skills:\n  - {{slug: flow, {REST}}}\n"
        f"  - slug: lower\n    tools: {{add: [b/b]}}\n  - slug: listed\n{lines(listed)}"
    )
    front["description"] = front.pop("summary")
    with tempfile.TemporaryDirectory() as folder:
        PackageFolder(Path(folder, "base")).folder_skill("lower", tools="a/a")
        package = PackageFolder(Path(folder, "top")).write(
            "seeder.yaml", "extends: ../base"
        )
        package.write("skills.yaml", skills_yaml.rstrip() if trimmed else skills_yaml)
        package.write(
            "skills/own/SKILL.md",
            f"---\n{anchors}{dedent(lines(front))}---\nBody words",
        )

        wanted = {"new": ADDED._replace(title=new_text, instructions=new_text)}
        changes = {}
        shipped = seeder.validate(package).skills
        for (slug, base), edit in zip(shipped.items(), made, strict=True):
            changes[slug] = {
                field: _edited(getattr(base, field), change)
                for field, change in edit.items()
            }
            wanted[slug] = base._replace(**changes[slug])
        warnings = export(package, wanted["new"], **changes)
        assert all("a whole copy" in reason for _, reason in warnings)
        found = seeder.validate(package).skills
        assert {slug: _fields(skill) for slug, skill in found.items()} == {
            slug: _fields(skill) for slug, skill in wanted.items()
        }
        assert read(package).count("# why") >= skills_yaml.count("# why") - 1


def _fields(each):
    return list(map(normalized, each.text)), each.tools


def _edited(old, change):
    if isinstance(change, list):
        return change
    text, whole = change
    return text if whole else old.replace("words", text)


@pytest.mark.parametrize(
    "typed, after",
    [
        ("\n    -", "\n      remove: [a/b]"),
        ("\n    - a/b\n    -", " []"),
        (" [a/b, ~]", " []"),
    ],
)
def test_a_list_that_is_emptied_loses_its_stray_dash(package, tmp_path, typed, after):
    PackageFolder(tmp_path / "base").write(
        "skills.yaml", f"skills: [{{slug: one, {REST}, tools: [a/b]}}]"
    )
    package.write("seeder.yaml", "extends: ../base")
    package.write("skills.yaml", f"skills:\n  - slug: one\n    tools:{typed}\n")
    assert export(package, one={"tools": []}) == []
    assert read(package) == f"skills:\n  - slug: one\n    tools:{after}\n"


def test_a_folder_with_a_patch_beside_it_gets_each_edit_where_the_field_is(package):
    package.write("skills/one/SKILL.md", "---\ndescription: Old.\n---\nOld body.\n")
    package.write("skills.yaml", "skills: [{slug: one, title: Old}]")
    edit = {"title": "New", "summary": "New.", "instructions": "New body."}
    assert export(package, one=edit) == []
    assert read(package) == "skills: [{slug: one, title: New}]"
    skill_md = read(package, "skills/one/SKILL.md")
    assert skill_md == "---\ndescription: New.\n---\nNew body.\n"


def test_a_field_that_cannot_be_written_does_not_hold_back_the_others(package):
    package.folder_skill("one")
    package.write("skills.yaml", "skills: [{slug: one, title: &a Old}]\nx-b: *a\n")
    ((_, warning),) = export(package, one={"title": "New", "summary": "New."})
    assert "title was not exported: a YAML alias" in warning
    assert seeder.validate(package).skills["one"].text[:2] == ("Old", "New.")


def test_text_saved_with_crlf_is_a_diff_of_one_line(package):
    before = entry_with("instructions", "| # why\n      One.\n      Two.\n      Three.")
    package.write("skills.yaml", before)
    assert export(package, one={"instructions": "One.\r\nToo.\r\nThree.\r\n"}) == []
    assert read(package) == before.replace("Two", "Too")


@pytest.fixture
def fork(package, tmp_path):
    lower = entry_with("instructions", "|\n      Up to ${LIMIT:-5}.\n      Be kind.")
    PackageFolder(tmp_path / "base").write("skills.yaml", lower)
    return package.write("seeder.yaml", "extends: ../base")


LOWER = "Up to 5.\nBe kind.\n"


@pytest.mark.parametrize(
    "before, text, after",
    [
        (None, f"{LOWER}\nOurs.", "\n      append: Ours."),
        (None, f"First.\n\n{LOWER}", "\n      prepend: First."),
        (None, f"A.\n\n{LOWER}\nZ.", "\n      prepend: A.\n      append: Z."),
        (" {append: Old.} # why", f"{LOWER}\nNew.", " {append: New.} # why"),
        (" {append: Z.}", f"A.\n\n{LOWER}\nZ.", " {append: Z., prepend: A.}"),
        ("\n      append: Z.", f"A.\n\n{LOWER}", "\n      prepend: A."),
        (" {append: Z.}", f"A.\n\n{LOWER}", " {prepend: A.}"),
        (" {append: Z.}", LOWER, " null"),
        (" {prepend: 'A. '}", f"B.\n\n{LOWER}", " {prepend: 'B.'}"),
        (None, f"{LOWER}\n\u3000退款。", '\n      append: "\u3000退款。"'),
        (
            " Ours alone.",
            f"{LOWER}\nZ.",
            " |-\n      Up to 5.\n      Be kind.\n\n      Z.",
        ),
    ],
)
def test_an_added_paragraph_becomes_append_or_prepend(fork, before, text, after):
    patch = "skills:\n  - slug: one\n    instructions:{}\n"
    if before:
        fork.write("skills.yaml", patch.format(before))
    assert export(fork, one={"instructions": text}) == []
    assert read(fork) == patch.format(after)
    assert seeder.validate(fork).skills["one"].instructions == text


TEXT = "# Refunds\n\nCheck the order. Ask why. Refund within 30 days.\n\n- Ask why.\n- Be kind."


@pytest.fixture
def included(package):
    package.folder_skill("one", TEXT, root="kit")
    return package.write("seeder.yaml", "include: [./kit]")


def patch_in(package):
    (entry,) = yaml.safe_load(read(package))["skills"]
    return entry["instructions"]


def replace(*pairs):
    return {"replace": [{"old": old, "new": new} for old, new in pairs]}


@pytest.mark.parametrize(
    "old, new, patch",
    [
        ("30", "45", replace(("Refund within 30 days.", "Refund within 45 days."))),
        ("# Refunds", "# Money", replace(("# Refunds", "# Money"))),
        ("\n- Be kind.", "", replace(("\n- Be kind.", ""))),
        (" Refund within 30 days.", "", replace((" Refund within 30 days.", ""))),
        ("kind.", "kind. Smile.", replace(("- Be kind.", "- Be kind. Smile."))),
        ("# Refunds", "Hi.\n# Refunds", replace(("# Refunds", "Hi.\n# Refunds"))),
        ("kind.", "kind to ${A}.", replace(("- Be kind.", "- Be kind to $${A}."))),
        ("kind.", "kind.\n\n\nZ.", replace(("- Be kind.", "- Be kind.\n\n\nZ."))),
        ("kind.", "kind.\n\nY.\n\nZ.", {"append": "Y.\n\nZ."}),
        ("# Refunds", "A.\n\nB.\n\n# Refunds", {"prepend": "A.\n\nB."}),
        ("kind.", "nice.\n\nZ.", replace(("- Be kind.", "- Be nice.")) | {"append": "Z."}),
        ("# Refunds", "A.\n\n# R", replace(("# Refunds", "# R")) | {"prepend": "A."}),
        (
            "# Refunds\n\n",
            "",
            replace(("# Refunds\n\nCheck the order.", "Check the order.")),
        ),
        (
            "Ask why. R",
            "Ask how. R",
            replace(
                (
                    "Check the order. Ask why. Refund within 30 days.",
                    "Check the order. Ask how. Refund within 30 days.",
                )
            ),
        ),
    ],
)  # fmt: skip
def test_an_included_skill_gets_the_smallest_patch(included, old, new, patch):
    text = TEXT.replace(old, new)
    assert export(included, one={"instructions": text}) == []
    assert patch_in(included) == patch
    assert seeder.validate(included).skills["one"].instructions == text


@pytest.mark.parametrize(
    "old, written",
    [
        (" Refund within 30 days.", '" Refund within 30 days."'),
        ("\n- Be kind.", "|-\n\n            - Be kind."),
        (
            TEXT[TEXT.index("\n\n-") :],
            "|-\n\n\n            - Ask why.\n            - Be kind.",
        ),
    ],
)
def test_a_deleted_passage_is_a_single_line_or_a_block(included, old, written):
    assert export(included, one={"instructions": TEXT.replace(old, "")}) == []
    assert read(included).endswith(f'- old: {written}\n          new: ""\n')


@settings(max_examples=60)
@given(st.data())
def test_no_patch_of_ordinary_text_has_an_escaped_line_break(data):
    lines = ["", "", "# Title", "One. Two.", '  - "Item"', "\tcode  ", "\u3000退款。"]
    some_lines = st.lists(st.sampled_from(lines), max_size=4)
    start, old, new, end = (data.draw(some_lines) for _ in range(4))
    lower, text = (
        "\n".join(["This line stays. " * 9, *start, *middle, *end]).strip()
        for middle in (old, new)
    )
    with tempfile.TemporaryDirectory() as folder:
        package = PackageFolder(folder).folder_skill("one", lower, root="kit")
        package.write("seeder.yaml", "include: [./kit]").write("skills.yaml", "")
        assert export(package, one={"instructions": text}) == []
        assert seeder.validate(package).skills["one"].instructions.strip() == text
        assert "\\n" not in read(package)


def test_a_patch_leaves_its_brackets_for_a_line_break(included):
    patch = "skills:\n  - slug: one\n    instructions: {append: Ours.} # why\n"
    included.write("skills.yaml", patch)
    assert export(included, one={"instructions": f"{TEXT}\n\nOurs.\nMore."}) == []
    block = "# why\n      append: |-\n        Ours.\n        More."
    assert read(included) == patch.replace("{append: Ours.} # why", block)


@pytest.mark.parametrize("field", ["title", "summary"])
def test_any_inherited_text_is_patched_and_follows_upstream(package, tmp_path, field):
    text = "Refund an order. Use it within 30 days."
    base = PackageFolder(tmp_path / "base").ship(skills=[skill("one", **{field: text})])
    package.write("seeder.yaml", "extends: ../base")
    assert export(package, one={field: text.replace("30", "45")}) == []
    base.ship(skills=[skill("one", **{field: text.replace("order", "invoice")})])
    found = getattr(seeder.validate(package).skills["one"], field)
    assert found == "Refund an invoice. Use it within 45 days."
    ((_, warning),) = export(package, one={field: "Something else."})
    assert f"its {field} is a whole copy" in warning


PATCH = """\
skills:
  - slug: one
    instructions:
      replace:
        - {old: 30 days, new: 45 days} # the law
        - old: Be kind
          new: Be brief
      append: |
        Ours.
"""


@pytest.mark.parametrize(
    "old, new, in_file, after",
    [
        ("Ours", "Mine", "Ours", "Mine"),
        ("brief", "kind", "        - old: Be kind\n          new: Be brief\n", ""),
        ("Check", "See", "brief\n", "brief\n        - old: Check the order.\n          new: See the order.\n"),
        ("brief", "short", "Be kind\n          new: Be brief", '"- Be kind."\n          new: "- Be short."'),
    ],
)  # fmt: skip
def test_what_still_holds_of_a_patch_stays_as_written(
    included, old, new, in_file, after
):
    included.write("skills.yaml", PATCH)
    text = seeder.validate(included).skills["one"].instructions.replace(old, new)
    assert export(included, one={"instructions": text.strip()}) == []
    assert read(included) == PATCH.replace(in_file, after)


def test_the_last_entry_of_a_file_without_a_final_newline_can_be_replaced(included):
    patch = "skills:\n- slug: one\n  instructions:\n    replace:\n    - old: '30'\n      new: |\n        45"
    included.write("skills.yaml", patch)
    text = TEXT.replace("\n\n- Ask", "\nOr more.\nOr less.\n\n\n- Ask")
    assert export(included, one={"instructions": text}) == []
    assert seeder.validate(included).skills["one"].instructions == text


def test_a_rewritten_text_is_copied_whole_with_a_warning(included):
    ((_, warning),) = export(included, one={"instructions": "# Refunds\n\nNever."})
    assert "no longer follows" in warning and "kit/one/SKILL.md" in warning
    assert patch_in(included) == "# Refunds\n\nNever."
    assert export(included, one={"instructions": "Always."}) == []


def test_a_patch_that_has_rewritten_the_text_stays_a_patch(included):
    entry = {"slug": "one", "instructions": replace((TEXT[11:], "Never do it. No."))}
    included.ship(skills=[entry])
    text = "# Money\n\nNever do it. No."
    assert export(included, one={"instructions": text}) == []
    assert "replace" in patch_in(included)


def test_dropping_a_long_paragraph_of_a_patch_makes_no_copy(included):
    included.ship(skills=[{"slug": "one", "instructions": {"append": "Ours. " * 50}}])
    assert export(included, one={"instructions": f"{TEXT}\n\nShort."}) == []
    assert patch_in(included) == {"append": "Short."}


def test_a_patch_builds_on_a_lower_layers_patch(included, tmp_path):
    included.write("skills.yaml", PATCH)
    top = PackageFolder(tmp_path / "top").write(
        "seeder.yaml", f"extends: {included.path}"
    )
    text = seeder.validate(top).skills["one"].instructions.replace("brief", "short")
    assert export(top, one={"instructions": text}) == []
    assert patch_in(top) == replace(("- Be brief.", "- Be short."))


def test_an_inherited_skill_that_the_layer_renames_is_patched(fork):
    fork.ship(skills=[{"slug": "two", "former_slugs": ["one"]}])
    assert export(fork, two={"instructions": LOWER.replace("kind", "brief")}) == []
    assert patch_in(fork) == replace(("Be kind.", "Be brief."))


def test_a_text_that_replace_cannot_match_is_copied_whole(package, tmp_path):
    lower = skill("one", instructions="A b c.\r\nD.\r\nD.")
    PackageFolder(tmp_path / "base").ship(skills=[lower])
    package.write("seeder.yaml", "extends: ../base")
    ((_, warning),) = export(package, one={"instructions": "A b c.\nE.\nD."})
    assert ("a whole copy" in warning, patch_in(package)) == (True, "A b c.\nE.\nD.")


def test_half_a_variable_is_copied_whole_as_replace_would_refuse_it(fork):
    ((_, warning),) = export(fork, one={"instructions": "Up to 5.\nBe kind. ${A:-"})
    assert "a whole copy" in warning
    assert patch_in(fork) == "Up to ${LIMIT:-5}.\nBe kind. $${A:-\n"


def test_an_inherited_variable_stays_in_a_patch(fork):
    assert export(fork, one={"instructions": "Up to 5. Ask first.\nBe kind."}) == []
    written = "Up to ${LIMIT:-5}."
    assert patch_in(fork) == replace((written, f"{written} Ask first."))


VARIABLES = (
    "Hello to you. Up to ${LIMIT:-5} [EUR]. Yes. ${NOTE:-Be kind. Smile}. So. Go."
)
EXPANDED = "Hello to you. Up to 5 [EUR]. Yes. Be kind. Smile. So. Go."


@pytest.mark.parametrize(
    "old, new",
    [
        ("Hello", "Hi"),
        ("Go", "Use ${A}"),
        ("you.", "you. Wait."),
        (". Up", ".\nUp"),
    ],
)
def test_an_edit_beside_a_variable_is_written_once(package, old, new):
    package.ship(skills=[skill("one", instructions=VARIABLES)])
    edit = {"instructions": EXPANDED.replace(old, new)}
    for _ in range(2):
        assert export(package, one=edit, made_on={"instructions": EXPANDED}) == []
        assert patch_in(package) == VARIABLES.replace(old, new.replace("$", "$$"))


@pytest.mark.parametrize("prefer_database", [False, True])
@pytest.mark.parametrize(
    "ancestor, text",
    [
        (EXPANDED, EXPANDED.replace("Up to", "At most")),
        (EXPANDED, EXPANDED.replace("5", "50")),
        (EXPANDED, EXPANDED.replace("Smile", "Grin")),
        (EXPANDED, "Hello to you. Yes. Be kind. Smile. So. Go. Up to 5 euros."),
        (None, EXPANDED),
    ],
)
def test_a_variable_is_never_replaced_by_its_value(
    package, ancestor, text, prefer_database
):
    before = read(package.ship(skills=[skill("one", instructions=VARIABLES)]))
    ((_, warning),) = export(
        package,
        one={"instructions": text},
        made_on={"instructions": ancestor},
        prefer_database=prefer_database,
    )
    assert ("holds a variable" in warning, read(package)) == (True, before)


@pytest.mark.parametrize("line", ["Up to ${LIMIT:-5}.", "${A:-Up to 5}."])
def test_prefer_database_keeps_a_variable_within_the_conflict(package, line):
    package.ship(skills=[skill("one", instructions=f"${{N:-1}} day.\n\n{line} Ours.")])
    deployed = {"instructions": "1 day.\n\nUp to 5."}
    edit = {"instructions": "1 day.\n\nUp to 5. Theirs."}
    assert export(package, one=edit, made_on=deployed, prefer_database=True) == []
    assert patch_in(package) == f"${{N:-1}} day.\n\n{line} Theirs."


def test_tool_refs_are_merged_as_sets(package):
    package.ship(skills=[skill("one", tools=["a/kept", "a/removed", "a/undeployed"])])
    deployed = {"tools": ["a/dropped", "a/kept", "a/removed"]}
    edit = {"tools": ["a/added", "a/dropped", "a/kept"]}
    assert export(package, one=edit, made_on=deployed) == []
    tools = seeder.validate(package).skills["one"].tools
    assert tools == ["a/added", "a/kept", "a/undeployed"]


@pytest.mark.parametrize("tools", [[], ["a/a", "b/b"]])
def test_tool_refs_with_an_unknown_ancestor_are_in_conflict(package, tools):
    before = read(package.ship(skills=[skill("one", tools=["a/a"])]))
    ((_, warning),) = export(package, one={"tools": tools}, made_on={"tools": None})
    assert ("in conflict" in warning, read(package)) == (True, before)


def test_an_inherited_list_with_a_variable_takes_only_additions(package, tmp_path):
    PackageFolder(tmp_path / "base").ship(skills=[skill("one", tools=["${A:-a}/x"])])
    package.write("seeder.yaml", "extends: ../base")
    deployed = {"tools": ["live/x"]}
    ((_, warning),) = export(package, one={"tools": []}, made_on=deployed)
    assert "holds a variable" in warning
    assert export(package, one={"tools": ["b/b", "live/x"]}, made_on=deployed) == []
    assert read(package).endswith("tools:\n      add: [b/b]\n")
