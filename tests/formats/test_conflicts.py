"""Conflicts and rolled-back edits are opened as the row showed them.

`conflicts/make-dump` has the history that each of the dumps went through.
"""

from pathlib import Path

import pytest

from seeder.planning.items import Key

FOLDER = Path(__file__).parent / "conflicts"
TEXT = (
    "Check the order first.\n\nRefund within {} days.\n\n"
    "Ask for the {}.\n\nNever refund in {}."
)


def text(days, paper="receipt", money="coins"):
    return TEXT.format(days, paper, money)


def texts(app):
    return {slug: each.strip() for slug, each in app.skills().items()}


@pytest.fixture(params=sorted(FOLDER.glob("*.sql")), ids=lambda path: path.stem)
def dump(request):
    return request.param


@pytest.fixture
def seeded_folder():
    return FOLDER / "v4"


def test_the_first_run_does_what_plan_shows_and_keeps_each_conflict(app, package, dump):
    before = app.versions()
    planned = app.plan(package)
    assert app.versions() == before
    done = app.seed(package)
    assert done.as_json() == planned.as_json()
    app.command("enable", "disabled")

    # Version 0.4 let the package replace an edit of an agent or of a catalogue skill.
    is_format_4 = dump.stem == "format-4"
    assert texts(app) == {
        "conflict": text(45),
        "disabled": text(45),
        "displaced": text(14 if is_format_4 else 45),
        "revived": text(45),
        "rolled-back": text(45, money="cash"),
        # Version 0.4 did not store which package it had been compared with.
        "taken-over": text(30, "invoice", "cash")
        if is_format_4
        else text(14, "invoice"),
        "undone": text(30, money="cash"),
    }
    assert app.configuration()["systemPrompt"].strip() == text(
        14 if is_format_4 else 45
    )
    conflicts = {"conflict", "disabled", "revived", "taken-over"}
    conflicts |= set() if is_format_4 else {"bot", "displaced"}
    assert {notice.id for notice in app.seed(package).conflicts} == conflicts
    assert app.origin("undone") == "catalogue"
    assert text(45, money="cash") in [
        each.strip() for *_, each in app.history("displaced")
    ]


@pytest.mark.parametrize("is_upgraded_first", [False, True])
def test_nothing_that_a_row_was_not_showing_comes_back(
    app, package, dump, is_upgraded_first
):
    if is_upgraded_first:
        app.seed(package)
    skills = (package.path / "skills.yaml").read_text()
    package.write("skills.yaml", skills.replace("*first", "*changed"))
    plan = app.seed(package)
    assert texts(app)["rolled-back"] == text(45)
    assert texts(app)["undone"] == text(14)
    assert Key("skill", "undone") not in plan.passages

    app.seed(FOLDER / "v1")
    days = 30 if dump.stem == "format-4" else 45
    assert texts(app)["displaced"] == text(days, money="cash")
