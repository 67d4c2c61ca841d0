"""How plans and differences look, in Markdown and on a terminal."""

import re

import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeder.cli.diff import differences, print_differences
from tests.support.packages import PackageFolder, agent, skill
from tests.support.processes import on_terminal, run_here

GITHUB_LIMIT = 65_536
LONG = "".join(f"Step {number} of a long text.\n" for number in range(800))
PATCH = "+      Refund anything."


@pytest.fixture
def new(tmp_path):
    return PackageFolder(tmp_path / "new")


def markdown(new, old):
    shown = run_here("plan", new, "--against", old, "--format", "markdown").stdout
    assert len(shown) <= GITHUB_LIMIT
    return shown


def listed(shown):
    return shown.split("```")[1].splitlines()[1:]


def sections(shown):
    """Each section's heading, and whether it is open."""
    found = re.findall(r"<details( open)?><summary><code>(.*)</code>", shown)
    return [(heading, bool(is_open)) for is_open, heading in found]


def slugs(count):
    return [f"a-skill-with-a-rather-long-slug-{number:04}" for number in range(count)]


def test_markdown_lists_every_change_and_shows_updates_before_creations(package, new):
    package.ship(skills=[skill("gone", instructions="Old."), "long", "refund"])
    vendored = [skill(f"a{number}", instructions=LONG) for number in range(5)]
    updated = [
        skill("long", instructions=LONG),
        skill("refund", instructions="Refund anything."),
    ]
    shown = markdown(new.ship(skills=[*vendored, "brief", *updated]), package)
    names = [each["slug"] for each in vendored] + ["brief"]
    creations = [f"+ skill {name}: create" for name in names]
    assert listed(shown) == [
        "! skill gone will be retired: it is no longer shipped",
        "~ skill long: update",
        "~ skill refund: update",
        "- skill gone: retire",
        *creations,
    ]
    assert sections(shown) == [
        ("~ skill long: update", False),
        ("~ skill refund: update", True),
        *((heading, False) for heading in creations),
    ]
    assert PATCH in shown and shown.count("Step 799 of") == 1
    assert shown.count("This is only the start") == 5
    assert "did not fit" not in shown and "The list lacks" not in shown


def test_a_huge_update_leaves_room_for_the_others(package, new):
    package.ship(skills=["huge", "refund"])
    huge = skill("huge", instructions="`" * 200_000)
    new.ship(skills=[huge, skill("refund", instructions="Refund anything.")])
    shown = markdown(new, package)
    assert PATCH in shown and len(sections(shown)) == 2


def test_creations_push_nothing_else_out_of_a_list_that_does_not_fit(package, new):
    many = slugs(1000)
    package.ship(skills=["zz-gone", "zz-refund"], agents=[agent("bot")])
    refund = skill("zz-refund", instructions="Refund anything.")
    new.ship(skills=[*many, refund], agents=[agent("bot", *many, "zz-refund")])
    shown = markdown(new, package)
    assert listed(shown)[:4] == [
        "! skill zz-gone will be retired: it is no longer shipped",
        "~ skill zz-refund: update",
        "- skill zz-gone: retire",
        "+ grant zz-refund to bot: create",
    ]
    assert PATCH in shown
    assert f"The list lacks {2004 - len(listed(shown)):,} lines" in shown
    assert f"{1001 - len(sections(shown)):,} differences did not fit" in shown


def test_many_removals_and_warnings_do_not_hide_an_update(package, new):
    package.ship(skills=[*slugs(600), "zz-refund"])
    new.ship(skills=["aa", skill("zz-refund", instructions="Refund anything.")])
    shown = markdown(new, package)
    assert {line[0] for line in listed(shown)} == {"!", "~", "-"}
    assert PATCH in shown


def with_files(package, slug, files, body="Shipped."):
    """Ship a skill folder, in which each `.sh` file is executable."""
    package.folder_skill(slug, body, files)
    for script in package.path.glob(f"skills/{slug}/**/*.sh"):
        script.chmod(0o755)


def test_the_list_names_every_file_even_if_the_difference_is_cut(package, new):
    old = {"same.md": "", "edited.md": "a", "gone.sh": "", "tool.py": ""}
    with_files(package, "pdf", old)
    with_files(package, "old", {"a.md": ""})
    files = {"same.md": "", "edited.md": "b", "scripts/run.sh": "", "tool.py": ""}
    with_files(new, "pdf", files, body=LONG * 5)
    (new.path / "skills/pdf/tool.py").chmod(0o755)
    with_files(new, "fresh", {"go.sh": ""})
    shown = markdown(new, package)
    assert "This is only the start" in shown
    assert listed(shown)[1:] == [
        "~ skill pdf: update (4 files)",
        "~     file pdf/edited.md",
        "-     executable file pdf/gone.sh",
        "+     executable file pdf/scripts/run.sh",
        "~     executable file pdf/tool.py",
        "- skill old: retire (1 file)",
        "-     file old/a.md",
        "+ skill fresh: create (1 file)",
        "+     executable file fresh/go.sh",
    ]


def test_a_rename_lists_only_the_files_that_change(package, new):
    with_files(package, "old", {"same.md": "", "edited.md": "a"})
    new.folder_skill("now", files={"same.md": "", "edited.md": "b"}, former_slugs="old")
    files = [line for line in listed(markdown(new, package)) if "  file " in line]
    assert files == ["~     file now/edited.md"]


def test_files_that_do_not_fit_are_counted_and_executable_ones_go_last(package, new):
    package.ship(skills=[])
    with_files(new, "aa", {f"{'x' * 200}{number}.md": "" for number in range(300)})
    with_files(new, "zz", {"notes.md": "", "run.sh": ""})
    shown = markdown(new, package)
    assert "+ skill aa: create (300 files)" in listed(shown)
    assert listed(shown)[-2:] == [
        "+ skill zz: create (2 files)",
        "+     executable file zz/run.sh",
    ]
    assert f"The list lacks {304 - len(listed(shown))} lines" in shown

    lines = listed(markdown(new.ship(skills=slugs(1000)), package))
    assert "+ skill zz: create (2 files)" not in lines
    assert lines[-1] == "+     executable file zz/run.sh"


def test_users_text_is_only_ever_code_in_markdown(package, tmp_path):
    text = "```\n@everyone <img src=x>\n````\r# Title \x1b[2J\n</details>"
    name = "</code>@everyone<b>`````"
    new = PackageFolder(tmp_path / "new", "`@everyone`").ship(
        skills=[skill("aa", instructions=text)], agents=[agent(name)]
    )
    new.write("skills/bb/``` @everyone", "")
    new.folder_skill("bb", **{"key\n```\n@everyone": "value"})
    shown = markdown(new, package)
    page = pyromark.html(shown)
    outside_code = re.sub("<code.*?</code>", "", page, flags=re.DOTALL)
    assert page.count("@everyone") >= 4 and "@everyone" not in outside_code
    tags = {*re.findall(r"<(\w+)", page)}
    assert tags == {"p", "strong", "pre", "code", "details", "summary"}
    assert not re.search("[\r\x1b]", shown)


def test_a_plan_without_changes_is_one_line_of_markdown(package):
    assert markdown(package, package) == "**The package would be unchanged**\n"


def test_a_long_plan_on_a_terminal_ends_with_the_list(package, new):
    package.ship(skills=["refund"])
    new.ship(skills=[skill("refund", title="New")])
    with_files(new, "aa", {"notes.md": "", "run.sh": ""}, body=LONG)
    size = {"NO_COLOR": "1", "COLUMNS": "80", "LINES": "24"}
    assert on_terminal("plan", new, "--against", package, env=size).endswith(
        "\nIn short:\n+ skill aa: create (2 files)\n"
        "+     executable file aa/run.sh\n~ skill refund: update\n"
        "acme would be seeded (1 skill created, 1 skill updated)\n"
    )
    assert "In short" not in run_here("plan", new, "--against", package).stdout


def test_plan_and_history_highlight_a_changed_word_on_a_terminal(app, package):
    paragraph = "A charge can be refunded within {} days. " + "And so on. " * 30
    app.seed(package.ship(skills=[skill("one", instructions=paragraph.format(30))]))
    package.ship(skills=[skill("one", instructions=paragraph.format(45))])
    planned = on_terminal("plan", package, url=app.url)
    assert highlighted(planned) == ["30", "45"] and "In short" not in planned
    assert "\x1b" not in run_here("plan", package, url=app.url).stdout
    app.seed(package)
    assert highlighted(on_terminal("history", "one", url=app.url)) == ["30", "45"]


def highlighted(shown):
    return re.findall("\x1b\\[7m(.*?)\x1b\\[27m", shown)


def lines_between(before, after):
    return list(differences({"text": before}, {"text": after}))[1:]


@pytest.mark.parametrize(
    "before, after, words",
    [
        (
            "Ask first, then pay.",
            "Ask a lead first, then pay!",
            [".", "a", "lead", "!"],
        ),
        (
            "Wrapped at one\nplace only.",
            "Wrapped at\nanother place only.",
            ["one", "another"],
        ),
        ("退款期限为三十天。", "退款期限为六十天。", ["三", "六"]),
        ("Nothing is alike here.", "Quite another text.", []),
        ("Kept.", "Kept.\nA new line.", []),
        ("Clear it now.", "Clear it \x1b[2J now.", ["\\", "x1b", "[", "2J"]),
    ],
)
def test_only_the_changed_words_are_highlighted(
    capsys, monkeypatch, before, after, words
):
    lines = lines_between(before, after)
    print_differences(lines)
    plain = capsys.readouterr().out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    print_differences(lines)
    shown = capsys.readouterr().out
    assert highlighted(shown) == words
    assert re.sub("\x1b\\[\\d+m", "", shown) == plain


def test_two_lines_of_context_surround_each_change():
    before = "\n".join("abcdefghijklmnopq")
    after = before.replace("d", "D").replace("i", "I").replace("o", "O")
    shown = " ".join(
        line.sign.strip() + line.text for line in lines_between(before, after + "\nr")
    )
    assert shown == "b c -d +D e f g h -i +I j k @... m n -o +O p q +r"


@given(*[st.lists(st.sampled_from(["aa", "bb", "cc"]), max_size=8)] * 2)
def test_the_changed_lines_account_for_the_whole_difference(before, after):
    lines = lines_between(before, after)
    removed, added = ([each.text for each in lines if each.sign == s] for s in "-+")
    assert sorted(before + added) == sorted(after + removed)


def test_a_huge_repetitive_text_shows_only_its_changes():
    middle = "Again.\n" * 60_000
    lines = lines_between(f"Old start.\n{middle}Old end.", f"Start.\n{middle}End.")
    assert [line.sign for line in lines] == [*"-+  @  -+"]
