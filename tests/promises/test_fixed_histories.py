"""Histories that the random ones meet too seldom."""

import pytest

from tests.promises.databases import open_database
from tests.promises.histories import (
    Command,
    Dump,
    Package,
    Restore,
    Run,
    Statement,
    save,
)
from tests.promises.player import play
from tests.promises.texts import long_text
from tests.support.packages import agent, skill


@pytest.fixture(scope="module")
def app(new_app):
    with open_database(new_app, "stock") as app:
        yield app


def run(**skills):
    """Each keyword is a slug, with the skill's instructions and any former slugs."""
    entries = {
        slug: skill(slug, instructions=text, tools=[], former_slugs=former_slugs)
        for slug, (text, *former_slugs) in skills.items()
    }
    return Run(Package("acme", entries, {"helper": agent("helper", *entries)}, {}, {}))


# Two skills take each other's slug, by way of a third.
SWAP = [
    run(aa=["First."], bb=["Second."]),
    run(cc=["First.", "aa"], bb=["Second."]),
    run(cc=["First."], aa=["Second.", "bb"]),
    run(bb=["First.", "cc"], aa=["Second."]),
]


@pytest.mark.parametrize(
    ("dumped_after", "restored_after", "disabled", "expected"),
    [
        (1, 3, "aa", {"cc": "First."}),
        (1, 3, "cc", {"aa": "Second."}),
        (1, 4, None, {"bb": "First.", "aa": "Second."}),
        (2, 4, "bb", {"aa": "Second."}),
    ],
)
def test_each_slug_has_its_own_skill_after_a_swap_and_a_restore(
    app, tmp_path, dumped_after, restored_after, disabled, expected
):
    runs = SWAP[:restored_after]
    steps = [*runs[:dumped_after], Dump(), *runs[dumped_after:]]
    if disabled:
        steps.append(Command("disable", disabled))
    play(app, tmp_path, [*steps, Restore(), runs[-1]])

    assert app.skills() == expected
    assert app.granted("helper") == sorted(expected)


def text_of(words):
    return long_text([*words, "done"])


def ship(*words):
    return run(aa=[text_of(words)])


def save_words(*words):
    return Statement(save(f"instructions = '{text_of(words)}'").format(slug="aa"))


def test_a_save_during_a_conflict_does_not_undo_the_packages_change(app, tmp_path):
    steps = [
        ship("red", "red", "red"),
        save_words("mine", "red", "red"),
        ship("blue", "blue", "red"),
        save_words("red", "blue", "mine"),
        ship("blue", "blue", "red"),
    ]
    play(app, tmp_path, steps)
    assert app.skills()["aa"] == text_of(["blue", "blue", "mine"])
