"""The one matcher for typos."""

import random

import pytest
from rapidfuzz.distance import OSA

from seeder.cli.program import COMMANDS
from seeder.text import is_typo, nearest
from tests.support.processes import run_here


def test_a_slip_is_one_edit_or_one_swap():
    chance = random.Random(1)
    for _ in range(3000):
        one, other = (
            "".join(chance.choices("abc", k=chance.randrange(6))) for _ in "12"
        )
        for slips in (0, 1, 2):
            assert is_typo(one, other, slips) == (OSA.distance(one, other) <= slips)


@pytest.mark.parametrize(
    "word, meant",
    [
        ("refnud", "refund"),
        ("Issue_Credit", "issue-credit"),
        ("isue-credt", "issue-credit"),
        ("issue-credits", "issue-credits"),
        ("credit", "issue-credit"),
        ("style.md", "references/style.md"),
        ("fund", None),
        ("rebind", None),
        ("", None),
    ],
)
def test_the_nearest_name_is_a_typo_away_or_has_the_word_in_it(word, meant):
    known = ["references/style.md", "issue-credits", "issue-credit", "refund"]
    assert nearest(word, known) == meant


def test_a_typo_is_found_among_many_names():
    known = [f"{number:05}-skill-{number:05}" for number in range(20_000)]
    assert nearest("19876-skil-19876", known) == "19876-skill-19876"


@pytest.mark.parametrize(
    "word",
    ["resolve", "restore", "rename", "reset", "move", "review", "revoke", "renew"],
)
def test_a_word_far_from_any_command_gets_no_suggestion(word):
    assert nearest(word, COMMANDS.keys() - {word}) is None


def test_the_command_line_suggests_nothing_for_such_a_word():
    refusal = run_here("restore", code=2).stderr
    assert "there is no command 'restore'" in refusal and "did you mean" not in refusal
