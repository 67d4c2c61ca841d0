"""`seeder resolve`, and how a conflict is shown."""

import os
import pty
import re
import shlex
import sys
from pathlib import Path

import pytest

from seeder.cli.diff import conflict_lines
from seeder.merge import merge
from seeder.merge.markers import has_markers_left, with_markers
from tests.support.packages import agent, channel, skill
from tests.support.processes import on_terminal

FORM = "Refund within {} days.\n\nAsk for the {}.\n\nNever refund in {}."
V1 = FORM.format(30, "receipt", "cash")
EDITED = FORM.format(45, "invoice", "cash")
V2 = FORM.format(14, "receipt", "coins")
IN_CONFLICT = FORM.format(45, "invoice", "coins")
WITH_PACKAGE = FORM.format(14, "invoice", "coins")
NEITHER = FORM.format(21, "invoice", "coins")
MARKED = """\
<<<<<<< edit
Refund within 45 days.
||||||| original
Refund within 30 days.
=======
Refund within 14 days.
>>>>>>> package

Ask for the invoice.

Never refund in coins.
"""
SUBJECTS = {
    "skill": (["aa"], "SELECT instructions FROM skills"),
    "agent": (["--agent", "bot"], "SELECT configuration ->> 'systemPrompt' FROM agents WHERE id = 'bot'"),
    "channel": (["--channel", "room"], "SELECT description FROM channels"),
}  # fmt: skip
TAKE_21 = r"re.sub(r'(?s)<<<<<<<.*package\n', 'Refund within 21 days.\n', text)"


def ship(package, text, **fields):
    return package.ship(
        skills=[skill("aa", instructions=text, **fields)],
        agents=[agent("bot", "aa", system_prompt=text)],
        channels=[channel("room", "bot", description=text)],
    )


@pytest.fixture(params=["yours"])
def conflicted(app, package, request):
    """A skill, an agent and a channel have the same conflict, and another edit."""
    app.seed(ship(package, V1))
    app.save_as_administrator("aa", EDITED, origin=request.param)
    app.sql("UPDATE channels SET description = %s", EDITED)
    app.sql(
        "UPDATE agents SET configuration = jsonb_build_object('systemPrompt', %s::text, 'own', 1)",
        EDITED,
    )
    assert len(app.seed(ship(package, V2)).conflicts) == 3
    return package


@pytest.fixture
def edit(app, tmp_path):
    """Runs `resolve` on a terminal, with an editor that evaluates `new_text`."""

    def run(new_text, *arguments, code=0, meanwhile="pass"):
        script = tmp_path / "editor.py"
        script.write_text(
            "import os, pathlib, re, sys\n"
            "assert sys.stdin.isatty() and sys.stdout.isatty()\n"
            "file = pathlib.Path(sys.argv[1]); text = file.read_text()\n"
            f"file.write_text({new_text})\n{meanwhile}\n"
        )
        editor = shlex.join([sys.executable, str(script)])
        env = {"EDITOR": editor, "VISUAL": "", "TMPDIR": str(tmp_path)}
        ours, theirs = pty.openpty()
        try:
            settings = {"url": app.url, "env": env, "stdin": theirs, "code": code}
            return on_terminal("resolve", *arguments, **settings)
        finally:
            os.close(ours), os.close(theirs)

    return run


def kept_text(shown):
    return next(Path(re.search(r"kept in (\S+)", shown)[1]).iterdir()).read_text()


@pytest.mark.parametrize("kind", SUBJECTS)
def test_the_editor_ends_a_conflict(app, conflicted, edit, tmp_path, kind):
    arguments, query = SUBJECTS[kind]
    shown = edit(f"{TAKE_21} if text == {MARKED!r} else ''", *arguments)
    assert f"{arguments[-1]} is resolved" in shown
    assert app.one(query) == NEITHER
    assert not list(tmp_path.glob("seeder-resolve-*"))
    assert app.configuration()["own"] == 1

    plan = app.seed(conflicted)
    assert not plan.changes
    assert {each.kind for each in plan.conflicts} == SUBJECTS.keys() - {kind}


@pytest.mark.parametrize("conflicted", ["yours", "catalogue"], indirect=True)
@pytest.mark.parametrize(
    "side, text", [("edit", IN_CONFLICT), ("package", WITH_PACKAGE)]
)
def test_a_side_is_kept_with_all_other_changes(app, conflicted, cli_here, side, text):
    for arguments, query in SUBJECTS.values():
        done = cli_here("resolve", *arguments, "--keep", side, "--reason", "Agreed.")
        assert done.output == f"{arguments[-1]} is resolved\n"
        assert app.one(query) == text
        last = cli_here("history", *arguments, "--json").json["versions"][-1]
        assert (last["reason"], last["run"]["reason"]) == ("resolved", "Agreed.")
    cli_here("status", "--check")
    assert not app.seed(conflicted).changes

    # What is left is an ordinary edit.
    assert not app.seed(ship(conflicted, V2.replace("coins", "gold"))).conflicts
    assert app.skills()["aa"] == text.replace("coins", "gold")
    cli_here("export", conflicted)
    app.seed(conflicted)
    assert cli_here("list", "--json").json["skills"][0]["status"] == "live"


def test_a_skill_that_is_no_longer_shipped_has_no_conflict(app, conflicted, cli_here):
    app.seed(conflicted.ship(skills=[], agents=[agent("bot", system_prompt=V2)]))
    assert app.skills() == {"aa": IN_CONFLICT}
    assert cli_here("resolve", "aa").stdout == "aa has no conflict\n"
    assert cli_here("list", "--json").json["skills"][0]["status"] == "edited"


def test_the_endpoint_of_a_resolved_agent_stays(app, package, cli_here):
    def ship_remote(text):
        remote = agent("bot", endpoint="https://bot.example/a", role_description=text)
        return package.ship(agents=[remote])

    app.seed(ship_remote(V1))
    app.sql("UPDATE agent_profiles SET role_description = %s", EDITED)
    app.sql("UPDATE agents SET name = 'Our own bot'")
    app.seed(package.ship(agents=[agent("bot", endpoint="https://bot.example/a", role_description=V2, name="Their bot")]))  # fmt: skip
    cli_here("resolve", "--agent", "bot", "--keep", "package")
    assert app.one("SELECT name FROM agents") == "Their bot"
    assert app.configuration() == {"endpoint": "https://bot.example/a"}
    assert not app.seed(package).changes


def test_without_a_terminal_the_text_is_printed(app, conflicted, cli_here):
    before = app.versions()
    assert cli_here("resolve", "aa", code=6).stdout == MARKED
    assert cli_here("resolve", "aa", "--json", code=6).json["texts"] == {"instructions": MARKED}  # fmt: skip
    assert app.versions() == before


@pytest.mark.parametrize(
    "content", [NEITHER + "\n", "\ufeff" + NEITHER.replace("\n", "\r\n")]
)
def test_a_file_gives_the_whole_text(app, conflicted, cli_here, tmp_path, content):
    (tmp_path / "text").write_bytes(content.encode())
    shown = cli_here("resolve", "aa", "--from", tmp_path / "text").stdout
    assert "- Refund within 45 days.\n      + Refund within 21 days." in shown
    assert app.skills()["aa"] == NEITHER
    assert cli_here("resolve", "aa").stdout == "aa has no conflict\n"


def test_a_bad_file_changes_nothing(app, conflicted, cli_here, tmp_path):
    before = app.versions()
    for content, cause in [
        (MARKED.encode(), "markers"),
        (MARKED.replace("<<<<<<< edit\n", "").encode(), "markers"),
        (b" \n", "is empty"),
        (NEITHER.encode("utf-16"), "not UTF-8"),
        (NEITHER.encode("utf-16-le"), "not UTF-8"),
    ]:
        (tmp_path / "text").write_bytes(content)
        assert (
            cause
            in cli_here("resolve", "aa", "--from", tmp_path / "text", code=2).stderr
        )
    assert app.versions() == before


@pytest.mark.parametrize(
    "new_text, meanwhile, code",
    [("text + 'Typed.'", "pass", 2), (f"{TAKE_21} + 'Typed.'", "sys.exit(1)", 1)],
    ids=["a marker is left", "the editor fails"],
)
def test_what_was_typed_is_kept(app, conflicted, edit, new_text, meanwhile, code):
    before = app.versions()
    assert "Typed." in kept_text(edit(new_text, "aa", code=code, meanwhile=meanwhile))
    assert app.versions() == before


@pytest.mark.parametrize("column", ["instructions", "title"])
def test_a_save_while_the_editor_is_open_is_not_overwritten(
    app, conflicted, edit, column
):
    save = f"UPDATE skills SET {column} = {column} || ' Saved.'"
    meanwhile = f"import psycopg; psycopg.connect({app.url!r}, autocommit=True).execute({save!r})"
    shown = edit(TAKE_21, "aa", code=4, meanwhile=meanwhile)
    assert "meanwhile" in shown and kept_text(shown) == NEITHER + "\n"
    assert app.one(f"SELECT {column} FROM skills").endswith("Saved.")
    assert app.skills()["aa"].startswith(IN_CONFLICT)


def test_a_deployment_while_the_editor_is_open_is_not_undone(app, conflicted, edit):
    ship(conflicted, V2.replace("14", "7"))
    meanwhile = f"import seeder; seeder.seed({os.fspath(conflicted)!r})"
    assert "meanwhile" in edit(TAKE_21, "aa", code=4, meanwhile=meanwhile)
    assert len(app.seed(conflicted).conflicts) == 3


def test_several_fields_are_resolved_together_or_one_by_one(
    app, conflicted, cli_here, edit, tmp_path
):
    app.sql("UPDATE skills SET title = 'Mine', summary = 'Mine too.'")
    app.seed(ship(conflicted, V2, title="Theirs", summary="Theirs too."))
    assert (
        "==> title <==\n<<<<<<< edit\nMine\n"
        in cli_here("resolve", "aa", code=6).stdout
    )
    file = tmp_path / "text"
    file.write_text("Ours\n")
    assert "--field" in cli_here("resolve", "aa", "--from", file, code=2).stderr
    assert "--field" in cli_here("resolve", "aa", "--field", "name", code=2).stderr
    done = cli_here("resolve", "aa", "--from", file, "--field", "title")
    assert re.search("aa is resolved, except for its .* and .*\n", done.stdout)
    edit("file.stem", "aa")
    assert app.sql("SELECT title, summary, instructions FROM skills") == [
        ("Ours", "summary", "instructions")
    ]


def test_an_old_form_gets_the_deployment_back(app, package, cli_here):
    app.seed(ship(package, V1))
    app.seed(ship(package, V1 + "\n\nWrite it down."))
    app.save_as_administrator("aa", EDITED)
    marked = cli_here("resolve", "aa", code=6).stdout
    assert marked.endswith("<<<<<<< edit\n=======\n\nWrite it down.\n>>>>>>> package\n")
    cli_here("resolve", "aa", "--keep", "package")
    assert app.skills()["aa"] == EDITED + "\n\nWrite it down."


def test_tool_refs_of_a_skill_that_was_taken_over(app, package, cli_here):
    app.seed(ship(package, V1, tools=["a/one"]))
    app.save_as_administrator("aa", None)
    app.sql("UPDATE skill_tools SET ref = 'a/mine'")
    for table in [each for each in app.tables() if each.startswith("seeder_")]:
        app.sql(f"DROP TABLE {table} CASCADE")
    app.seed(ship(package, V1, tools=["a/one", "a/two"]))
    assert "a/mine\n=======\na/one\na/two\n" in cli_here("resolve", "aa", code=6).stdout
    cli_here("resolve", "aa", "--keep", "package")
    assert app.tools("aa") == ["a/one", "a/two"]


def test_a_row_that_cannot_be_written_is_refused(app, conflicted, cli_here):
    def refusal(*arguments, code=4):
        return cli_here("resolve", *arguments, "--keep", "edit", code=code).stderr

    assert "did you mean 'aa'" in refusal("aaa", code=2)
    assert "one of SLUG" in refusal("aa", "--agent", "bot", code=2)
    assert "not both" in refusal("aa", "--from", os.devnull, code=2)
    app.seed(conflicted, skills_only=True)
    assert "--skills-only" in refusal("--agent", "bot")
    app.overwrite_checksum()
    assert "run the seeder first" in refusal("aa")
    app.seed(conflicted)
    app.command("disable", "aa")
    assert "seeder enable" in refusal("aa")


def test_either_side_of_the_markers_is_that_sides_text():
    old = "## One\n\nSay a b c.\n\n- Do this.\n\n## Two\n\nSay d e f."
    merged = merge(
        old, old.replace("this", "that") + " More.", "## New\n\nOther words."
    )
    conflict = r"(?s)<{7} edit\n(.*?)\|{7} original\n(.*?)={7}\n(.*?)>{7} package\n"
    texts = (merged.text, merged.text_with_ancestor, merged.text_with_package)
    for group, text in enumerate(texts, 1):
        assert re.sub(conflict, rf"\{group}", with_markers(merged)) == text + "\n"


def test_a_text_may_have_markers_of_its_own():
    own = "Git writes this:\n\n```\n<<<<<<< HEAD\n=======\n```\n\n"
    merged = merge(own + V1, own + EDITED, own + V2)
    assert not has_markers_left(own + NEITHER, merged)
    assert has_markers_left(own + "=======\n" + NEITHER, merged)


@pytest.mark.parametrize("command", ["plan", "why", "status"])
def test_a_conflict_is_shown_as_three_blocks(app, conflicted, command):
    arguments = {"plan": [conflicted], "why": ["aa"], "status": []}[command]
    shown = on_terminal(command, *arguments, url=app.url, code=None)
    marked = re.sub(r"\x1b\[\d+m", "", re.sub(r"\x1b\[7m(\w+)", r"[\1]", shown))
    assert (
        "    instructions:\n"
        "      original:\n"
        "        Refund within [30] days.\n"
        "      edit:\n"
        "      - Refund within [45] days.\n"
        "      package:\n"
        "      + Refund within [14] days.\n"
    ) in marked
    assert "seeder resolve aa" in marked


def test_a_long_conflict_shows_what_changed_within_80_columns(app, package):
    old = "\n".join(["## Old", *(f"- Rule {n} is {'long ' * 20}." for n in range(60))])
    new = "\n".join(["## New", *(f"- Step {n}." for n in range(40))])
    app.seed(ship(package, old))
    app.save_as_administrator("aa", old.replace("Rule 30 is", "Rule 30 was"))
    app.seed(ship(package, new))
    shown = on_terminal(
        "why", "aa", url=app.url, code=6, env={"COLUMNS": "80", "NO_COLOR": "1"}
    )
    block = [line for line in shown.splitlines() if line.startswith("    ")]
    assert max(map(len, block)) <= 80 and len(block) < 50
    assert "Rule 30 was" in shown and "Rule 10" not in shown
    assert "+ ## New" in shown and "... 29 lines" in shown


def test_a_passage_that_is_held_back_for_anothers_sake_comes_last():
    old = "## One\n\nSay hello.\n\n## Two\n\nSay bye. Refund within 30 days."
    moved = "## One\n\nSay hello. Refund within 30 days.\n\n## Two\n\nSay bye."
    merged = merge(old, old.replace("30", "45"), moved)
    assert [str(line).strip() for line in conflict_lines({"text": merged})] == [
        "text, conflict 1 of 2:",
        *("original:", "Refund within 30 days."),
        *("edit:", "- Refund within 45 days."),
        "package: nothing",
        "text, conflict 2 of 2:",
        "original: nothing",
        "edit: no change, but this passage goes with another conflict",
        *("package:", "+ Refund within 30 days."),
    ]
