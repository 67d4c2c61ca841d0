"""Merging an edit with the package's text."""

import random
import subprocess
import sys
from itertools import permutations

import pytest

from seeder.merge import Conflict, Merged, merge, normalized, same_text

LONG = "Never refund a gift card."


@pytest.mark.parametrize(
    "one, other, same",
    [
        ("A.\nB.\n", "A.\r\nB.", True),
        ("A.\nB.", "A.\rB.", True),
        (" \n\tA. ", "A.", True),
        ("A. B.", "A.  B.", False),
        ("A.\nB.", "A.\n\nB.", False),
        ("A.", "a.", False),
    ],
)
def test_only_line_endings_and_outer_whitespace_do_not_count(one, other, same):
    assert same_text(one, other) is same
    assert (normalized(one) == normalized(other)) is same


CLEAN = {
    "neighbours in a line": ("A. B. C.", "A2. B. C.", "A. B2. C.", "A2. B2. C."),
    "other stops": ("A! B? C", "A2! B? C2", "A! B2? C", "A2! B2? C2"),
    "Japanese": ("あ。い！う？え", "ア。い！ウ？え", "あ。イ！う？エ", "ア。イ！ウ？エ"),
    "list items": ("- a\n- b", "- a2\n- b", "- a\n- b2", "- a2\n- b2"),
    "as many for as many": ("A. B. C.", "A2. B2. C.", "A. B2. C2.", "A2. B2. C2."),
    "the same insertion": ("A. B. C.", "A. N. B. C.", "A. N. B. C2.", "A. N. B. C2."),
    "a deletion and a change": ("A. B. C.", "A. C.", "A. B. C2.", "A. C2."),
    "insertions one apart": ("A. B. C.", "A. M. B. C.", "A. B. N. C.", "A. M. B. N. C."),
    "a new first paragraph": ("A. B.", "N.\n\nA. B.", "A. M. B.", "N.\n\nA. M. B."),
    "a new first sentence": ("A. B.", "N. A. B.", "A. B2.", "N. A. B2."),
    "no first paragraph": ("A.\n\nB. C.", "B. C.", "A.\n\nB. C2.", "B. C2."),
    "a new paragraph break": ("A. B. C.", "A.\n\nB. C.", "A. B. C2.", "A.\n\nB. C2."),
    "the same edit around blank lines": (
        "A.\n\nB. C.", "N.\n\nA2.\n\nB. C.", "N.\n\nA2.\n\nB. C2.", "N.\n\nA2.\n\nB. C2."
    ),
    "both ends": ("A.", "M.\n\nA.", "A.\n\nN.", "M.\n\nA.\n\nN."),
    "code": (
        "```\nif a:\n    b\nc\n```",
        "```\nif a:\n    b\n    c\n```",
        "```\nif a:\n\tb2\nc\n```",
        "```\nif a:\n\tb2\n    c\n```",
    ),
    "a short sentence twice": (
        "A. B.",
        "A. Twelve long. B.",
        "A. B. Twelve long.",
        "A. Twelve long. B. Twelve long.",
    ),
    "one side repeats itself": (
        f"A. {LONG} B.",
        f"A. {LONG} B. {LONG}",
        f"A2. {LONG} B.",
        f"A2. {LONG} B. {LONG}",
    ),
}  # fmt: skip


@pytest.mark.parametrize("ancestor, one, other, text", CLEAN.values(), ids=CLEAN)
def test_changes_to_different_sentences_are_both_kept(ancestor, one, other, text):
    assert merge(ancestor, one, other) == Merged(text, ())
    assert merge(ancestor, other, one) == Merged(text, ())


CONFLICTS = {
    "one sentence": ("A b c.", "A2 b c.", "A b c2.", [("A2 b c.", "A b c2.")]),
    "no space after the stop": ("a.b", "A.b", "a.B", [("A.b", "a.B")]),
    "a deletion": ("A. B. C.", "A. C.", "A. B2. C.", [("", "B2.")]),
    "two insertions": ("A. B.", "A. M. B.", "A. N. B.", [("M.", "N.")]),
    "inserted before": ("A. B. C.", "A. M. B. C.", "A. B2. C.", [("M. B.", "B2.")]),
    "inserted after": ("A. B. C.", "A. B. M. C.", "A. B2. C.", [("B. M.", "B2.")]),
    "within a deletion": (
        "A. B. C. D. E. F.", "A. F.", "A. B2. C. D2. E. F.", [("", "B2. C. D2. E.")]
    ),
    "two places": ("A. B. C.", "D. B. E.", "F. B. G.", [("D.", "F."), ("E.", "G.")]),
    "an empty ancestor": ("", "A.", "B.", [("A.", "B.")]),
    "added in two places": (
        "A. B.",
        "A. Thirteen long. B.",
        "A. B.\nThirteen long.",
        [("Thirteen long.", ""), ("", "Thirteen long.")],
    ),
    "thirteen characters": (
        "A. B.",
        "A. Thirteen now. B.",
        "A. B. Thirteen now.",
        [("Thirteen now.", ""), ("", "Thirteen now.")],
    ),
    "each deletes another copy": (
        f"A. {LONG} B. {LONG} C.",
        f"A. B. {LONG} C.",
        f"A. {LONG} B. C.",
        [("", LONG), (LONG, "")],
    ),
}  # fmt: skip


@pytest.mark.parametrize(
    "ancestor, edit, package, sides", CONFLICTS.values(), ids=CONFLICTS
)
def test_a_conflict_has_the_sentences_of_both_sides(ancestor, edit, package, sides):
    assert merge(ancestor, edit, package) == (edit, tuple(sides))
    assert merge(ancestor, package, edit).conflicts == tuple((b, a) for a, b in sides)


@pytest.mark.parametrize(
    "edit, package, text",
    [
        ("A. B2. C. D.", "A. B3. C. D2.", "A. B2. C. D2."),
        (f"A. {LONG} B. C. D.", f"A. B. {LONG} C. D2.", f"A. {LONG} B. C. D2."),
    ],
)
def test_only_the_sentences_in_conflict_follow_the_edit(edit, package, text):
    merged = merge("A. B. C. D.", edit, package)
    assert merged.conflicts and merged.text == text


def test_with_an_unknown_ancestor_each_difference_is_a_conflict():
    merged = merge(None, "A. B2. C. D.", "A. B. C. D. E.\n")
    assert merged == ("A. B2. C. D.", (Conflict("B2.", "B."), Conflict("", "E.")))
    assert merge(None, "A.\r\nB.", "A.\nB.\n") == ("A.\nB.\n", ())


def test_a_text_from_a_browser_is_merged_into_the_form_of_the_package():
    merged = merge("A.\n\nB.\n", "A2.\r\n\r\nB.", "A.\n\nB2.\n")
    assert merged == ("A2.\n\nB2.\n", ())


@pytest.mark.parametrize(
    "edit, package, text",
    [
        ("A.\r\nB.", " A.\nB2.\n", " A.\nB2.\n"),
        ("A2.\r\nB.", "A.\nB.\n", "A2.\r\nB."),
        ("A2.\r\nB.", " A2.\nB2.\n", " A2.\nB2.\n"),
        ("A2.\r\nB2.", "A2.\nB.\n", "A2.\r\nB2."),
    ],
)
def test_a_result_that_one_side_wrote_is_that_side_exactly(edit, package, text):
    assert merge("A.\nB.\n", edit, package) == (text, ())


def test_the_library_is_loaded_only_for_three_different_texts():
    program = """if True:
        import sys
        from seeder.merge import merge
        merge("a", "a", "b"), merge("a", "b", "a"), merge("a", "b", "b")
        print("rapidfuzz" in sys.modules)
        merge("a", "b", "c")
        print("rapidfuzz" in sys.modules)
    """
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.split() == ["False", "True"]


def test_the_end_of_a_text_of_too_many_sentences_is_one_unit():
    filler = " x." * 50_000
    ancestor = f"A.{filler} B. C."
    one, other = ancestor.replace("B", "B2"), ancestor.replace("C", "C2")
    assert merge(ancestor, one, other).conflicts
    assert merge(ancestor, one, ancestor.replace("A", "A2")) == (
        f"A2.{filler} B2. C.",
        (),
    )


def changed(rng, sentences, name, separators):
    """Return a copy with a few sentences added, replaced or deleted."""
    copy = list(sentences)
    for number in range(rng.randint(1, 3)):
        start = rng.randint(0, len(copy))
        new = [
            f"{rng.choice(separators)}Sentence {name}{number}{each}."
            for each in range(rng.randint(0, 2))
        ]
        copy[start : start + rng.randint(0, 2)] = new
    return copy


def random_versions(seed, separators):
    """Return an ancestor and two versions of it, which may share some changes."""
    rng = random.Random(seed)
    ancestor = [f"{rng.choice(separators)}Old sentence {n}." for n in range(20)]
    shared = changed(rng, ancestor, "s", separators) if seed % 3 == 0 else ancestor
    return ancestor, *(changed(rng, shared, name, separators) for name in "ep")


def test_a_clean_merge_has_what_both_sides_wrote_and_is_symmetric():
    clean = 0
    for seed in range(1000):
        versions = random_versions(seed, [" ", " ", "\n", "\n\n", "\n  - "])
        ancestor, edit, package = map("".join, versions)
        merged, mirrored = (
            merge(ancestor, edit, package),
            merge(ancestor, package, edit),
        )
        assert bool(merged.conflicts) == bool(mirrored.conflicts), seed
        if merged.conflicts:
            continue
        clean += 1
        assert same_text(merged.text, mirrored.text), seed
        old, edited, shipped = map(set, versions)
        wanted = (edited & shipped) | (edited - old) | (shipped - old)
        assert len(merged.text.split(".")) - 1 == len(wanted), seed
        for side in versions[1:]:
            places = [merged.text.index(s.strip()) for s in side if s in wanted]
            assert places == sorted(places), seed
    assert 300 < clean < 900


def test_a_clean_merge_of_lines_is_what_git_gives(tmp_path):
    compared = 0
    for seed in range(150):
        texts = ["".join(lines)[1:] + "\n" for lines in random_versions(seed, ["\n"])]
        merged = merge(*texts)
        if merged.conflicts:
            continue
        for name, text in zip(["ancestor", "edit", "package"], texts, strict=True):
            (tmp_path / name).write_text(text)
        command = ["git", "merge-file", "--stdout", "edit", "ancestor", "package"]
        git = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        if git.returncode == 0:
            compared += 1
            assert merged.text == git.stdout, seed
    assert compared > 50


@pytest.mark.parametrize("form", ["{}. {}\n", "## {}. {}\n\n", "{}. {} "])
def test_deleting_different_steps_of_a_numbered_list_loses_neither_deletion(form):
    steps = [f"Carry out the task called {name}." for name in "ABCDE"]

    def without(*deleted):
        left = [step for step in steps if step not in deleted]
        return "".join(form.format(*each) for each in enumerate(left, 1))

    for one, other in permutations(steps, 2):
        text, conflicts = merge(without(), without(one), without(other))
        assert conflicts or (one not in text and other not in text)
