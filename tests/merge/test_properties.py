"""What holds for every merge, on generated texts and on bad ones."""

import gc
import random
import subprocess

import pytest

from seeder.merge import Conflict, merge
from tests.merge.collisions import Generator, labels, sentences

SEEDS = range(400)


@pytest.fixture(scope="module")
def merges():
    collisions = [Generator(seed).collision() for seed in SEEDS]
    return [
        (each, merge(each.ancestor, each.edit, each.package)) for each in collisions
    ]


def failing(merges, holds):
    return [seed for seed in SEEDS if not holds(*merges[seed])]


def test_a_clean_merge_is_the_known_answer(merges):
    assert not failing(
        merges, lambda case, got: got.conflicts or case.is_right(got.text)
    )
    possible = sum(case.answer is not None for case, _ in merges)
    clean = sum(not got.conflicts for _, got in merges)
    assert 0.7 * possible < clean <= possible < len(SEEDS)


def test_nothing_that_the_person_wrote_or_deleted_is_lost(merges):
    def holds(case, got):
        written = sentences(case.edit) - sentences(case.ancestor)
        deleted = set(labels(case.ancestor)).difference(labels(case.edit))
        return written <= sentences(got.text) and deleted.isdisjoint(labels(got.text))

    assert not failing(merges, holds)


def test_no_sentence_is_made_up_or_repeated(merges):
    def holds(case, got):
        known = sentences(case.edit) | sentences(case.package)
        return all(
            sentences(text).keys() <= known.keys()
            and len(labels(text)) == len(set(labels(text)))
            for text in (got.text, got.text_with_package)
        )

    assert not failing(merges, holds)


def test_each_change_of_the_package_is_in_the_result_or_in_a_conflict(merges):
    def holds(case, got):
        held = " ".join(" ".join(each.package.split()) for each in got.conflicts)
        kept = " ".join(each.edit for each in got.conflicts)
        added = sentences(case.package).keys() - sentences(case.ancestor).keys()
        deleted = set(labels(case.ancestor)).difference(labels(case.package))
        return (
            all(each in held for each in added - sentences(got.text).keys())
            and deleted.intersection(labels(got.text)) <= set(labels(kept))
            and added <= sentences(got.text_with_package).keys()
        )

    assert not failing(merges, holds)


def test_merging_the_result_again_changes_nothing(merges):
    def holds(case, got):
        return merge(got.ancestor, got.text, case.package) == got

    assert not failing(merges, holds)


def test_a_merge_frees_its_memory_without_the_garbage_collector(merges):
    """The commands run without it, and may merge thousands of texts."""
    gc.collect()
    gc.disable()
    try:
        for case, _ in merges[:50]:
            merge(case.ancestor, case.edit, case.package)
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_a_clean_merge_of_items_is_what_git_gives(tmp_path):
    def changed(rng, items, side):
        start, new = rng.randint(0, len(items)), rng.randint(0, 2)
        added = [f"- {side}{n} {side}{start}\n" for n in range(new)]
        return "".join([*items[:start], *added, *items[start + rng.randint(0, 2) :]])

    compared = 0
    for seed in range(80):
        rng = random.Random(seed)
        items = [f"- Old{n} item{n}\n" for n in range(12)]
        texts = [
            changed(rng, items, "mine"),
            "".join(items),
            changed(rng, items, "ours"),
        ]
        for name, text in zip("123", texts, strict=True):
            (tmp_path / name).write_text(text)
        command = ["git", "merge-file", "--stdout", *"123"]
        git = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        if git.returncode == 0:
            compared += 1
            merged = merge(texts[1], texts[0], texts[2])
            assert (merged.text, merged.conflicts) == (git.stdout, ()), seed
    assert compared > 40


def test_scraps_of_markdown_never_cost_the_person_a_word():
    scraps = [
        "# ",
        "## ",
        "- ",
        "1. ",
        "  ",
        "\t",
        "> ",
        "```",
        "|",
        "|-|",
        "---",
        "<a>",
    ]
    scraps += [
        "</a>",
        "\n",
        "\n",
        "\n",
        "\n\n",
        "Word. ",
        "word",
        "。",
        "\u00a0",
        "[a]: b",
    ]
    for seed in range(800):
        rng = random.Random(seed)
        old = rng.choices(scraps, k=rng.randint(0, 25))
        edit, package = list(old), list(old)
        for side, word in ((edit, "Mine"), (package, "Ours")):
            start = rng.randint(0, len(side))
            side[start : start + rng.randint(0, 2)] = [rng.choice(scraps), word]
        ancestor, edit, package = map("".join, (old, edit, package))
        got = merge(ancestor, edit, package)
        assert got.text.count("Mine") == 1, seed
        assert got.text_with_package.count("Ours") == 1, seed
        assert merge(got.ancestor, got.text, package) == got, seed


@pytest.mark.parametrize(
    "body",
    ["- a\n" * 200_000, "".join(f"{'  ' * n}- Level {n}.\n" for n in range(40))],
    ids=["too many parts", "too deep"],
)
def test_a_text_beyond_the_limits_is_in_conflict(body):
    ancestor = f"{body}{' ' * 80}Say one. Say two."
    edit, package = ancestor.replace("one", "1"), ancestor.replace("two", "2")
    merged = merge(ancestor, edit, package)
    assert (merged.text, merged.ancestor) == (edit, ancestor)
    assert [type(each) for each in merged.conflicts] == [Conflict]
