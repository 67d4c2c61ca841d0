"""The one renderer, judged by the specification's validator and by the MCP SDK's."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from mcp.extensions.skills.catalog import SkillCatalog
from skills_ref import read_properties, validate

from seeder.package.model import Skill
from seeder.package.render import render_skill_md, spec_frontmatter, spec_name

AWKWARD = [
    *(
        "---",
        "...",
        "----",
        "\n",
        "\r",
        "\t",
        ": ",
        " #",
        "'",
        '"',
        "\\",
        "- ",
        "&a",
        "*a",
        "!",
        "{",
        "[",
        "|",
        "?",
    ),
    *(
        "<<",
        "=",
        "~",
        "null",
        "no",
        "true",
        "1e3",
        "0o7",
        ".inf",
        "2024-01-01",
        "\x85",
        "\u2028",
        "\ufeff",
        "\x1b",
    ),
    *("😀", "a" * 300, "\uffff"),
]
texts = st.lists(
    st.sampled_from(AWKWARD)
    | st.text(st.characters(min_codepoint=1, codec="utf-8"), max_size=5),
    max_size=5,
).map("".join)
values = (
    texts
    | st.none()
    | st.lists(texts, max_size=2)
    | st.dictionaries(texts, texts | st.none(), max_size=3)
)
keys = st.sampled_from(
    ["name", "license", "compatibility", "allowed-tools", "metadata", "other"]
)
extras = st.fixed_dictionaries(
    {},
    optional={
        "categories": st.lists(texts, max_size=2),
        "frontmatter": st.dictionaries(keys, values),
    },
)
slugs = texts | st.text("ab-019e", max_size=70)
HUGE = "😀---" * 30_000


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("skills")


@given(
    st.builds(Skill, slugs, texts, texts, texts, st.lists(texts, max_size=2), extras)
)
@example(Skill("dots", "Wait...", "And so on...", "", [], {}))
@example(
    Skill(
        "1e3",
        "0o7",
        "1e3",
        "",
        [],
        {"frontmatter": {"metadata": {"<<": "=", "😀" * 99: "x"}}},
    )
)
@example(
    Skill(
        "huge",
        HUGE,
        HUGE,
        "",
        [HUGE],
        {"frontmatter": dict.fromkeys(["license", "allowed-tools"], HUGE)},
    )
)
def test_any_stored_skill_gives_a_valid_skill_md(folder, skill):
    name, skill_md, front = (
        spec_name(skill.slug),
        render_skill_md(skill, spec_frontmatter(skill)),
        spec_frontmatter(skill),
    )
    (folder / name).mkdir(exist_ok=True)
    (folder / name / "SKILL.md").write_bytes(skill_md.encode())
    assert validate(folder / name) == []
    assert read_properties(folder / name).description == front["description"]
    (entry,) = SkillCatalog({f"{name}/SKILL.md": skill_md}).skills.values()
    assert entry.frontmatter == front
    assert "\n  ? " not in skill_md.partition("\n---\n")[0]


def test_allowed_tools_are_never_cut_short():
    def rendered(tools):
        return spec_frontmatter(
            Skill("a", "A", "A.", "A.", [], {"frontmatter": {"allowed-tools": tools}})
        )

    assert (
        rendered(["Bash(git:*)"] * 500)["allowed-tools"].split()
        == ["Bash(git:*)"] * 500
    )
    assert "allowed-tools" not in rendered(["Bash(git:*)"] * 5000)


@pytest.mark.parametrize("length, kept", [(42, True), (43, False)])
def test_a_metadata_key_is_never_written_in_the_explicit_form(length, kept):
    metadata = {"表" * length: "x"}
    skill = Skill("a", "A", "A.", "A.", [], {"frontmatter": {"metadata": metadata}})
    assert "? " not in render_skill_md(skill, spec_frontmatter(skill))
    assert ("表" in render_skill_md(skill, spec_frontmatter(skill))) == kept
