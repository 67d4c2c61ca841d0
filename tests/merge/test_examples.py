"""Small merges, each with the result that its authors would expect."""

import subprocess
import sys
from itertools import permutations
from typing import NamedTuple

import pytest

from seeder.merge import Conflict, merge, undoes
from seeder.text import normalized, same_text

LONG = "Never refund a gift card."


class Case(NamedTuple):
    ancestor: str
    edit: str
    package: str
    text: str


def steps(*texts):
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))


SMALL = "## Small orders\n\n- Check the order.\n- Ask a manager."
LARGE = "## Large orders\n\n- Check the order.\n- Ask a manager."
PAY = SMALL.replace("Ask a manager", "Pay at once")
CLOSE, RESEND = "Close it. Ask a manager.", "Resend it. Ask a manager."
A, B, C, D, E = (
    "Open the ticket.",
    "Read what the customer wrote.",
    "Find their last order.",
    "Pay within three days.",
    "Say goodbye.",
)
NEW, D2 = "Check who is calling.", "Pay within five days."
WRAPPED = (
    "Refund any order that is younger than thirty days and\n"
    "Acme has not marked as final. Then close the ticket."
)
REWRAPPED = (
    "Refund any order that is younger than thirty\n"
    "days and Acme has not marked as final. Then\nclose the ticket."
)
TABLE = "| Plan | Days |\n|---|---|\n| Free plan | 7 |\n| Team plan | 30 |"

CLEAN = {
    "an edit stays under its heading": Case(
        SMALL, PAY, f"{SMALL}\n\n{LARGE}", f"{PAY}\n\n{LARGE}"
    ),
    "an edit follows its step": Case(
        steps(CLOSE, RESEND),
        steps(CLOSE, "Resend it. Ask nobody."),
        steps(RESEND, CLOSE),
        steps("Resend it. Ask nobody.", CLOSE),
    ),
    "a new step above an edited one": Case(
        steps(A, B, C, D, E),
        steps(A, B, C, D2, E),
        steps(A, NEW, B, C, D, E),
        steps(A, NEW, B, C, D2, E),
    ),
    "a step moves above an edited one": Case(
        steps(A, B, C, D),
        steps("Open the new ticket.", B, C, D),
        steps(C, A, B, D),
        steps(C, "Open the new ticket.", B, D),
    ),
    "a new paragraph after a changed sentence": Case(
        f"{A} {D}", f"{A} {D}\n\n{E}", f"{A} {D2}", f"{A} {D2}\n\n{E}"
    ),
    "a new paragraph and a new section": Case(
        A, f"{A}\n\n{E}", f"{A}\n\n## Pay\n\n{D}", f"{A}\n\n{E}\n\n## Pay\n\n{D}"
    ),
    "a new section and a new paragraph": Case(
        A, f"{A}\n\n## Pay\n\n{D}", f"{A}\n\n{E}", f"{A}\n\n{E}\n\n## Pay\n\n{D}"
    ),
    "a word and new wrapping": Case(
        WRAPPED,
        WRAPPED.replace("close", "keep"),
        REWRAPPED,
        REWRAPPED.replace("Then\nclose", "Then keep"),
    ),
    "a word and new bullets": Case(
        f"* {A}\n* {D}", f"* {A}\n* {D2}", f"- {A}\n- {D}", f"- {A}\n- {D2}"
    ),
    "new bullets and a word": Case(
        f"* {A}\n* {D}", steps(A, D), f"* {A}\n* {D2}", steps(A, D2)
    ),
    "a word and curly quotes": Case(
        'Say "yes" now.', 'Say "yes" later.', "Say “yes”\u00a0now.", 'Say "yes" later.'
    ),
    "a typo in a short first sentence": Case(
        f"Greet tehm. {D}", f"Greet them. {D}", f"Greet tehm. {D2}", f"Greet them. {D2}"
    ),
    "an update follows a step that a person moved": Case(
        steps(A, B, D), steps(D, A, B), steps(A, B, D2), steps(D2, A, B)
    ),
    "a new first step, above steps that a person swapped": Case(
        steps(A, B), steps(B, A), steps(NEW, A, B), steps(NEW, B, A)
    ),
    "a new paragraph above a deleted one": Case(
        f"{A}\n\n{D}", f"{A}\n\n{E}\n\n{D}", A, f"{A}\n\n{E}"
    ),
    "a paragraph that becomes a list": Case(
        f"{A} {B}\n\n## Pay\n\n{D}",
        f"- {A}\n- {B}\n\n## Pay\n\n{D}",
        f"{A} {B}\n\n## Pay\n\n{D2}",
        f"- {A}\n- {B}\n\n## Pay\n\n{D2}",
    ),
    "a new section below a deleted one": Case(
        f"{A}\n\n## Pay\n\n{D}", f"{A}\n\n## Pay\n\n{D}\n\n## Leave\n\n{E}", A, f"{A}\n\n## Leave\n\n{E}"
    ),
    "a new section above the title": Case(
        f"# Refunds\n\n{A}\n\n## Pay\n\n{D}",
        f"## Leave\n\n{E}\n\n# Refunds\n\n{A}\n\n## Pay\n\n{D}",
        f"# Refunds\n\n{A}\n\n## Pay\n\n{D2}",
        f"## Leave\n\n{E}\n\n# Refunds\n\n{A}\n\n## Pay\n\n{D2}",
    ),
    "a new title above the title": Case(
        f"# Refunds\n\n{A}\n\n## Pay\n\n{D}",
        f"# Leave\n\n{E}\n\n# Refunds\n\n{A}\n\n## Pay\n\n{D}",
        f"# Refunds\n\n{A}\n\n## Pay\n\n{D2}",
        f"# Leave\n\n{E}\n\n# Refunds\n\n{A}\n\n## Pay\n\n{D2}",
    ),
    "a new paragraph stays out from under a person's label": Case(
        A, f"{A}\n\n**For members**\n\n{E}", f"{A}\n\n{D}", f"{A}\n\n{D}\n\n**For members**\n\n{E}"
    ),
    "a tab among spaces": Case(
        f"- {A}\n  - {B}\n  - {D}",
        f"- {A}\n  - {B}\n\t- {C}\n  - {D}",
        f"- {A}\n  - {B}\n  - {D2}",
        f"- {A}\n  - {B}\n  \t- {C}\n  - {D2}",
    ),
    "tabs in an item's code": Case(
        f"- {A}\n  ```\n  all:\n  \tcc\n  ```\n  {D}",
        f"- {A} {B}\n  ```\n  all:\n  \tcc\n  ```\n  {D}",
        f"- {A}\n  ```\n  all:\n  \tcc\n  ```\n  {D2}",
        f"- {A} {B}\n  ```\n  all:\n  \tcc\n  ```\n  {D2}",
    ),
    "a link's definition above a list": Case(
        f"[shop]: /a\n\n- {A}\n- {D}", f"[shop]: /a\n\n- {NEW}\n- {A}\n- {D}", f"[shop]: /a\n\n- {A}\n- {D2}", f"[shop]: /a\n\n- {NEW}\n- {A}\n- {D2}"
    ),
    "short lines in lower case": Case(
        "limit: 30\ntone: formal\nlanguage: en",
        "limit: 45\ntone: formal\nlanguage: en",
        "limit: 30\ntone: formal\nlanguage: de",
        "limit: 45\ntone: formal\nlanguage: de",
    ),
    "deletions that overlap": Case(
        f"- {A}\n- {B}\n- {C}", f"- {A}", f"- {A}\n- {C}", f"- {A}"
    ),
    "two new items, the person's first": Case(
        f"- {A}", f"- {A}\n- {E}", f"- {A}\n- {D}", f"- {A}\n- {E}\n- {D}"
    ),
    "the same new sentence": Case(
        f"{A} {D}", f"{A} {B} {D}", f"{A} {B} {D2}", f"{A} {B} {D2}"
    ),
    "rows beside each other, and new padding": Case(
        TABLE,
        TABLE.replace("7", "14"),
        TABLE.replace("30", "60").replace("| 7 |", "|  7  |").replace("---", "-----"),
        TABLE.replace("7", "14").replace("30", "60").replace("---", "-----"),
    ),
    "lines of code that are apart": Case(
        "```\na = 1\nb = 2\nc = 3\n```",
        "```\na = 4\nb = 2\nc = 3\n```",
        "```\na = 1\nb = 2\n  c = 3\n```",
        "```\na = 4\nb = 2\n  c = 3\n```",
    ),
    "new nesting and a word": Case(
        f"- {A}\n- {B}\n- {D}",
        f"- {A}\n  - {B}\n- {D}",
        f"- {A}\n- {B}\n- {D2}",
        f"- {A}\n  - {B}\n- {D2}",
    ),
    "a list that is nested with tabs": Case(
        f"- {A}\n\t- {B}\n\t- {D}",
        f"- {A}\n\t- {B}\n\t- {D2}",
        f"- {A}\n\t- {NEW}\n\t- {B}\n\t- {D}",
        f"- {A}\n\t- {NEW}\n\t- {B}\n\t- {D2}",
    ),
    "an edit stays between its XML tags": Case(
        f"<small>\n{A}\n{D}\n</small>",
        f"<small>\n{A}\n{D2}\n</small>",
        f"<large>\n{A}\n{D}\n</large>\n\n<small>\n{A}\n{D}\n</small>",
        f"<large>\n{A}\n{D}\n</large>\n\n<small>\n{A}\n{D2}\n</small>",
    ),
    "an edit follows a section that gets another number": Case(
        f"## Step 1\n\n{A}\n\n## Step 2\n\n{D}",
        f"## Step 1\n\n{A}\n\n{E}\n\n## Step 2\n\n{D}",
        f"## Step 1\n\n{NEW}\n\n## Step 2\n\n{A}\n\n## Step 3\n\n{D}",
        f"## Step 1\n\n{NEW}\n\n## Step 2\n\n{A}\n\n{E}\n\n## Step 3\n\n{D}",
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CLEAN.values(), ids=CLEAN)
def test_both_changes_arrive(case):
    merged = merge(case.ancestor, case.edit, case.package)
    assert (merged.text, merged.conflicts) == (case.text, ())
    assert merged.ancestor == case.package


@pytest.mark.parametrize(
    "form",
    [
        "Wait for {} days. Pay {} euros.",
        "Wait for {} days! Pay {} euros?",
        "**Wait for {} days.** Pay {} euros.",
        'Say "wait for {} days." Pay {} euros.',
        "Ждите {} дней или дольше. Платите {} евро.",
        "{} दिन तक प्रतीक्षा करें। {} रुपये दें।",
        "هل تنتظر {} يوما كاملا؟ ادفع {} دينارا",
        "{}日間待ちます。{}円を払います。",
    ],
)
def test_two_sentences_on_a_line_are_merged_apart(form):
    merged = merge(form.format(3, 5), form.format(4, 5), form.format(3, 6))
    assert (merged.text, merged.conflicts) == (form.format(4, 6), ())


@pytest.mark.parametrize(
    "form",
    [
        "Refund any order that is younger than {} days and\nAcme has marked {} times.",
        "After {} days,\nAcme pays {} euros.",
        "Wait {} days\nand pay {} euros.",
        "Send {} things, e.g. socks for {} euros.",
        "Send {} things, e.g. `socks` for {} euros.",
        "Send {} things, e.g.\nsocks for {} euros.",
        "Отправьте {} вещей, напр. носки за {} евро.",
        "Take {} steps, as in No. 7 of {} rules.",
        "```\nx = a{} ? B : c{}\n```",
        "Use `a{} ? b : c{}` here.",
    ],
)
def test_nothing_is_merged_within_a_sentence(form):
    ancestor, edit, package = form.format(3, 5), form.format(4, 5), form.format(3, 6)
    merged = merge(ancestor, edit, package)
    assert merged.text == edit
    assert merged.conflicts == (Conflict(ancestor, edit, package),)


# In each of these, nothing of the package's change can arrive.
CONFLICTS = {
    "another task for an edited step": (
        steps(CLOSE, RESEND),
        steps(CLOSE, "Resend it. Ask nobody."),
        steps(CLOSE, "Delete the account. Ask a manager."),
    ),
    "another introduction for a longer list": (
        f"You may:\n\n- {A}\n- {B}",
        f"You may:\n\n- {A}\n- {B}\n- {D}",
        f"Never do these:\n\n- {A}\n- {B}",
    ),
    "an introduction for a list that had none": (
        f"- {A}\n- {B}",
        f"- {A}\n- {B}\n- {D}",
        f"Never do these:\n- {A}\n- {B}",
    ),
    "another heading for an edited section": (SMALL, PAY, LARGE),
    "other columns for a new row": (
        TABLE,
        f"{TABLE}\n| Gold | 90 |",
        TABLE.replace("Days", "Price"),
    ),
    "a key that both add to code": (
        "```\nold = 1\nretries = 2\n```",
        "```\nold = 1\nlimit = 5\nretries = 3\n```",
        "```\nlimit = 9\nretries = 2\n```",
    ),
    "a deleted item that moves": (
        f"- {A}\n- {B}\n- {C}", f"- {B}\n- {C}", f"- {B}\n- {C}\n- {A}"
    ),
    "a deleted word that moves": (
        "- milk\n- eggs\n- tea", "- eggs\n- tea", "- eggs\n- tea\n- milk"
    ),
    "a deleted rule that moves in other words": (
        f"## One\n\n{A} {LONG}\n\n## Two\n\n{B}",
        f"## One\n\n{A}\n\n## Two\n\n{B}",
        f"## One\n\n{A}\n\n## Two\n\n{B} Never refund any gift card.",
    ),
    "two different orders": (steps(A, B, C), steps(B, A, C), steps(A, C, B)),
    "a new last step, after one that moves": (
        steps(A, B, C), steps(A, B, C, E), steps(C, A, B)
    ),
    "a deleted line of code that moves": (
        "```\na = 1\nb = 2\nc = 3\n```", "```\nb = 2\nc = 3\n```", "```\nb = 2\nc = 3\na = 1\n```"
    ),
    "a new paragraph below a deleted one": (f"{A}\n\n{D}", f"{A}\n\n{D}\n\n{E}", A),
    "a sign in a table is no layout": (
        f"{TABLE}\n| Gold plan | - |", f"{TABLE}\n| Gold plan | + |", f"{TABLE}\n| Top plan | - |"
    ),
    "an option's dashes are no layout": (
        f"{TABLE}\n| Use it | -f |", f"{TABLE}\n| Use it | --f |", f"{TABLE}\n| Try it | -f |"
    ),
    "an item that is changed and copied": (
        "- Small orders: check the id. Ask a manager.",
        "- Small orders: check the id. Pay at once.",
        "- Small orders: check the id and the date. Ask a manager.\n- Large orders: check the id. Ask a manager.",
    ),
    "code that is changed and copied": (
        "```\nsmall:\n  max: 5\n  ask: manager\n```",
        "```\nsmall:\n  max: 5\n  ask: nobody\n```",
        "```\nsmall:\n  max: 6\n  ask: manager\nlarge:\n  max: 5\n  ask: manager\n```",
    ),
    "one key added in two places": (
        "```\nA=1\nB=2\n```", "```\nLIMIT=5\nA=1\nB=2\n```", "```\nA=1\nB=2\nLIMIT=9\n```"
    ),
    "another label for more paragraphs": (
        f"**Allowed**\n\n{A}", f"**Allowed**\n\n{A}\n\n{D}", f"**Forbidden**\n\n{A}"
    ),
    "a deletion and a change": (f"{A} {D} {E}", f"{A} {E}", f"{A} {D2} {E}"),
    "two sentences at one place": (f"{A} {E}", f"{A} {B} {E}", f"{A} {D} {E}"),
    "two items that are alike": (f"- {A}", f"- {A}\n- {D}", f"- {A}\n- {D2}"),
    "one rule added in two places": (f"{A} {B}", f"{A} {LONG} {B}", f"{A} {B} {LONG}"),
    "each deletes another copy": (
        f"{A} {LONG} {B} {LONG}", f"{A} {B} {LONG}", f"{A} {LONG} {B}"
    ),
    "an empty ancestor": ("", D, D2),
}  # fmt: skip


@pytest.mark.parametrize("texts", CONFLICTS.values(), ids=CONFLICTS)
@pytest.mark.parametrize("sides", [1, -1], ids=["as written", "sides swapped"])
def test_the_persons_text_stays_in_a_conflict(texts, sides):
    ancestor, (edit, package) = texts[0], texts[1:][::sides]
    merged = merge(ancestor, edit, package)
    assert merged.conflicts
    assert (merged.text, merged.ancestor) == (edit, ancestor)
    assert merge(merged.ancestor, merged.text, package) == merged


def test_one_word_of_the_package_can_make_a_short_step_another_task():
    edit = steps(CLOSE, "Resend it. Ask nobody.")
    merged = merge(
        steps(CLOSE, RESEND), edit, steps(CLOSE, "Delete it. Ask a manager.")
    )
    assert merged.conflicts and merged.text == edit


@pytest.mark.parametrize(
    "old, new",
    [
        ("Always do the following:", "Never do the following:"),
        ("You may do these things.", "You may not do these things."),
        ("## When to use", "## When NOT to use"),
        ("## Orders under 50 euros", "## Orders under 5000 euros"),
    ],
)
def test_one_word_of_the_package_can_reverse_a_heading(old, new):
    edit = f"{old}\n\n- {A}\n- {D}"
    merged = merge(f"{old}\n\n- {A}", edit, f"{new}\n\n- {A}")
    assert merged.conflicts and merged.text == edit


def test_a_sentence_that_both_move_stays_in_the_ancestor():
    edit = f"{A}\n\n{D} {E}"
    first = merge(f"{D} {A}\n\n{E}", edit, f"{A}\n\n{D2} {E}")
    assert first.conflicts and D in first.ancestor
    assert merge(first.ancestor, first.text, f"{A}\n\n{E}").conflicts


def test_the_rest_of_an_update_arrives_beside_a_conflict():
    form = "Refund within {} days. Run {}.py."
    merged = merge(
        form.format(30, "old"), form.format(45, "old"), form.format(14, "new")
    )
    assert merged.text == form.format(45, "new")
    assert merged.ancestor == merged.text_with_ancestor == form.format(30, "new")
    assert merged.text_with_package == form.format(14, "new")
    days = (f"Refund within {each} days." for each in (30, 45, 14))
    assert merged.conflicts == (Conflict(*days),)


def test_the_packages_passage_can_be_taken_without_losing_another_edit():
    merged = merge(
        steps(A, D), steps(NEW, A, D2), steps(A, D.replace("three", "two"), E)
    )
    assert merged.text == steps(NEW, A, D2, E)
    assert merged.text_with_package == steps(NEW, A, "Pay within two days.", E)
    assert merged.ancestor == steps(A, D, E)


@pytest.mark.parametrize(
    "form",
    ["```\na = {}\nb = 2\nc = {}\n```", "| Key | Is |\n|-|-|\n| a | {} |\n| c | {} |"],
)
def test_a_conflict_in_code_or_a_table_holds_back_the_whole_block(form):
    blocks = form.format(1, 1), form.format(2, 1), form.format(3, 3)
    merged = merge(f"{blocks[0]}\n\n{D}", f"{blocks[1]}\n\n{D}", f"{blocks[2]}\n\n{D2}")
    assert merged.text == f"{blocks[1]}\n\n{D2}"
    assert merged.conflicts == (Conflict(*blocks),)


@pytest.mark.parametrize(
    "edit, package, text",
    [(D2, D2, D2), (D, "Pay within two days.", "Pay within two days."), (D2, D, D2)],
    ids=["both agree", "the person goes back", "the package goes back"],
)
def test_a_conflict_ends(edit, package, text):
    first = merge(f"{A} {D}", f"{A} {D2}", f"{A} Pay within two days.\n\n{E}")
    merged = merge(first.ancestor, f"{A} {edit}\n\n{E}", f"{A} {package}\n\n{E}")
    assert first.conflicts
    assert (merged.text, merged.conflicts) == (f"{A} {text}\n\n{E}", ())


@pytest.mark.parametrize("form", ["{}. {}\n", "## {}. {}\n\n", "{}. {} "])
def test_deleting_different_steps_loses_neither_deletion(form):
    def without(*deleted):
        left = [step for step in (A, B, C, D, E) if step not in deleted]
        return "".join(form.format(*each) for each in enumerate(left, 1))

    for one, other in permutations((A, B, C, D, E), 2):
        merged = merge(without(), without(one), without(other))
        assert one not in merged.text
        assert merged.conflicts or other not in merged.text


def test_with_an_unknown_ancestor_each_difference_is_a_conflict():
    edit, package = f"{A} {D2} {B}", f"{A} {D} {B} {E}\n"
    conflicts = (Conflict(None, D2, D), Conflict(None, "", E))
    assert merge(None, edit, package) == (edit, package, conflicts, package, None)
    assert not merge(None, "A.\r\nB.", "A.\nB.\n").conflicts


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


def test_a_text_from_a_browser_is_merged_into_the_form_of_the_package():
    merged = merge("A.\n\nB.\n", "A2.\r\n\r\nB.", "A.\n\nB2.\n")
    assert (merged.text, merged.conflicts) == ("A2.\n\nB2.\n", ())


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
    merged = merge("A.\nB.\n", edit, package)
    assert (merged.text, merged.conflicts) == (text, ())


@pytest.mark.parametrize(
    "previous, package, edit, expected",
    [
        (f"{A} {D}", f"{A} {D2}", f"{B} {D}", True),
        (f"{A} {D}", f"{A} {D2}", f"{B} {D2}", False),
        (f"{A} {D}", f"{A} {D2}", A, False),
        (f"* {A}\n* {D}", f"* {A}", f"- {A}\r\n- {D}", True),
        (A, f"{A} {B} {C}", NEW, True),
        (A, f"{A} {B} {C}", f"{A} {B}", False),
        (A, f"{A} {D}", f"{A} {D2}", False),
        (WRAPPED, REWRAPPED, WRAPPED, False),
    ],
)
def test_an_edit_undoes_a_deployment(previous, package, edit, expected):
    assert undoes(previous, package, edit) is expected


def test_the_libraries_are_loaded_only_for_three_different_texts():
    program = """if True:
        import sys
        from seeder.merge import merge
        libraries = {"rapidfuzz", "pyromark", "seeder.merge.sentences"}
        merge("a", "a", "b"), merge("a", "b", "a"), merge("a", "b", "b")
        print(len(libraries.intersection(sys.modules)))
        merge("a", "b", "c")
        print(len(libraries.intersection(sys.modules)))
    """
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.split() == ["0", "3"]
