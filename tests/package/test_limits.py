import json
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seeder
from seeder.package import limits
from tests.support.oversized import OVERSIZED
from tests.support.packages import SUPPORT_DESK, PackageFolder, skill


@pytest.mark.parametrize("limit", OVERSIZED)
def test_each_limit_is_a_refusal_that_names_it(package, problems, limit):
    make, named = OVERSIZED[limit]
    make(package)
    assert named in problems()[0]


def test_a_package_at_the_limits_is_valid(package):
    package.ship(
        skills=[skill("one", instructions="é" * 2**19, tools=["a/" + "b" * 253])]
    )
    package.write("model.yaml", "model: " + "{a: " * 63 + "}" * 63)
    package.folder_skill("two", files={str(number): "" for number in range(1999)})
    assert seeder.validate(package).skills.keys() == {"one", "two"}


FILES = {
    str(path.relative_to(SUPPORT_DESK)): path.read_bytes()
    for path in sorted(SUPPORT_DESK.rglob("*.*"))
}
FILES |= {
    "seeder.yaml": b"include: [tenant-packages]\nexclude: x\n",
    "agents/a.yaml": b"",
    "model.yaml": b"model: {a: b}",
}
PIECES = [
    *"[]{}:,-?&*!|>'\"#%@\n\t ~",
    "${",
    "${A:-",
    "&a ",
    "*a",
    "<<: ",
    "---\n",
    "- ",
    ": ",
    "null",
    "\u2028",
    "\\",
]
noise = st.binary(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=6).map(
    lambda pieces: "".join(pieces).encode()
)


def is_a_package_or_a_located_refusal(files):
    with tempfile.TemporaryDirectory() as folder:
        package = PackageFolder(folder)
        for name, content in files.items():
            package.write(name, content)
        try:
            return bool(seeder.validate(package).tenant)
        except seeder.PackageError as error:
            return all(
                p.file.startswith(folder) and p.line > 0 < p.column and p.message
                for p in error.problems
            )


@settings(max_examples=150)
@given(
    st.sampled_from([*FILES]),
    st.lists(
        st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 9, 9999]), noise), max_size=3
    ),
)
def test_any_bytes_in_any_file_give_a_package_or_a_located_refusal(name, edits):
    content = FILES[name]
    for where, length, inserted in edits:
        start = int(where * len(content))
        content = content[:start] + inserted + content[start + length :]
    assert is_a_package_or_a_located_refusal(FILES | {name: content})


KEYS = "skills agents channels tenant include exclude id slug type tools title metadata description exact name "
KEYS += "instructions former_ids permitted_agents endpoint categories append add path prefix lint ignore"
shapes = st.recursive(
    st.sampled_from([None, "", "aa", "a/b", "built-in", "${UNSET}"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
)


@settings(max_examples=150)
@given(st.sampled_from([*FILES]), shapes)
def test_any_shape_in_any_file_gives_a_package_or_a_located_refusal(name, value):
    stem = (
        name.partition(".")[0].replace("brand", "tenant").replace("seeder", "include")
    )
    for shape in (value, {stem: value}, {stem: [value]}):
        text = f"---\n{json.dumps(shape)}\n---\n" + (
            "Body" if name.endswith(".md") else ""
        )
        assert is_a_package_or_a_located_refusal({name: text})


def test_the_limit_on_aliases_covers_all_files_together(package, problems, monkeypatch):
    monkeypatch.setattr(limits, "VALUES_FROM_ALIASES", 5)
    front = "---\ndescription: D\na: &a [x, y]\nb: *a\n---\nBody"
    assert seeder.validate(package.write("skills/one/SKILL.md", front)).skills
    package.write("skills/two/SKILL.md", front)
    assert "aliases expand past the limit of 5 values" in problems()[0]


@pytest.mark.parametrize("anchor", ['"x-a": &refs', '"x-a":&refs'])
def test_aliases_are_counted_however_the_anchor_is_spaced(
    package, problems, monkeypatch, anchor
):
    monkeypatch.setattr(limits, "VALUES_FROM_ALIASES", 2)
    package.write("skills.yaml", f"{{{anchor} [a, b, c], x-b: *refs, skills: []}}")
    assert "aliases expand past the limit" in problems()[0]


def test_links_between_a_skills_folders_are_not_followed_for_ever(
    package, problems, monkeypatch
):
    monkeypatch.setattr("seeder.package.finding.folders._MOST_ENTRIES", 100)
    package.folder_skill("one")
    skill = package.path / "skills/one"
    (skill / "8").mkdir()
    for level in range(8):
        (skill / str(level)).mkdir()
        for name in "ab":
            (skill / str(level) / name).symlink_to(f"../{level + 1}")
    assert "over the limit of 2,000 files" in problems()[0]


def test_aliases_of_a_long_text_count_towards_the_files_size(package, problems):
    front = f"description: &a {'x' * 2**20}\nmore: [*a, *a, *a]"
    package.write("skills/one/SKILL.md", f"---\n{front}\n---\nBody")
    assert "aliases expand past the limit of 4 MiB" in problems()[0]
