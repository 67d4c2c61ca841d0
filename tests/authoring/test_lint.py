"""Each rule of `seeder lint`: cases that it reports, and near cases that it must not."""

import json

import pytest

import seeder
from tests.support.packages import ROOT, PackageFolder, agent, skill
from tests.support.processes import run_here


def found(package, **options):
    return [(each.rule, each.skill) for each in seeder.lint(package, **options)]


@pytest.fixture
def base(package, tmp_path):
    """A lower layer of `package`."""
    package.write("seeder.yaml", "extends: ../base")
    return PackageFolder(tmp_path / "base")


@pytest.mark.parametrize("name", ["minimal", "support-desk", "fork", "staging"])
def test_the_shipped_packages_are_clean(name):
    done = run_here("lint", ROOT / "packages" / name, "--all")
    assert done.stdout == "no findings\n"


def test_the_built_in_skill_is_clean(package):
    package.write("seeder.yaml", "include: [tenant-packages]")
    assert found(package, all_layers=True) == []


def test_a_new_package_has_only_the_starters_text(tmp_path):
    run_here("init", tmp_path / "new")
    assert found(tmp_path / "new") == [("placeholder", "search-the-drive")]
    run_here("init", tmp_path / "fork", "--extends", tmp_path / "new")
    assert found(tmp_path / "fork") == []


@pytest.mark.parametrize(
    "right, wrong, meant",
    [
        ("google-drive/search_files", "gogle-drive/search_files", "google-drive"),
        ("google-drive/search_files", "google_drive/read", "google-drive"),
        ("jira/search", "Jira/create", "jira"),
        ("slack/post", "slakc/post", "slack"),
        ("calendar/list", "calender/list", "calendar"),
        ("drive/search_files", "drive/serach_files", "search_files"),
        ("drive/search_files", "drive/searchFiles", "search_files"),
        ("drive/search_files", "drive/search_filles", "search_files"),
    ],
)
def test_the_rarer_of_two_similar_refs_is_a_typo(package, right, wrong, meant):
    refs = {"one": right, "two": wrong, "three": right}
    package.ship(skills=[skill(slug, tools=[ref]) for slug, ref in refs.items()])
    (finding,) = seeder.lint(package)
    assert (finding.rule, finding.skill) == ("unknown-tool", "two")
    assert finding.fix == f"did you mean '{meant}'?"
    assert finding.excerpt[finding.column - 1 :] == wrong


def test_refs_that_differ_on_purpose_are_not_typos(package):
    refs = [
        "github/search",
        "gitlab/search",
        "gmail/send",
        "email/send",
        "drive/read",
        "gdrive/read",
        "git/list",
        "ggit/list",
        "mysql/query",
        "mssql/query",
        "crm-eu/find",
        "crm-us/find",
        "jira1/find",
        "jira2/find",
        "s3/get",
        "s4/get",
        "db-1-1/get",
        "db-11/get",
        "a/get_user",
        "a/get_users",
        "a/set_user",
        "a/get_chat",
        "a/get_chart",
        "a/get_status",
        "a/get_states",
        "a/list_changes",
        "a/list_charges",
        "a/get_stats",
        "a/get_reply",
        "a/get_replay",
        "a/list_chats",
        "a/list_charts",
        "a/list_routes",
        "a/list_routers",
        "openai/ask",
        "openapi/ask",
        "a/lock",
        "a/unlock",
        "a/get_contact",
        "a/get_contract",
        "a/get_course",
        "a/get_curse",
        "b/get_contrct",
        "@search/web",
        "@serach/web",
    ]
    package.ship(skills=[skill("one", summary="Teach courses on curses.", tools=refs)])
    assert found(package) == []


@pytest.mark.parametrize(
    "ref, fix",
    [
        ("helpdesk/get_tickets", "did you mean 'get_ticket'?"),
        ("helpdesk/close", "correct or remove it"),
        ("helpdsk/get_ticket", "did you mean 'helpdesk'?"),
        ("helpdesk/get_ticket", None),
        ("help_desk/get_ticket", None),
        ("billing/refund", None),
        ("helpdesk/${TOOL}", None),
    ],
)
def test_refs_are_checked_against_known_tools(package, ref, fix):
    package.ship(skills=[skill("one", tools=[ref])])
    findings = seeder.lint(
        package, tools=["helpdesk/get_ticket", "help_desk/get_ticket"]
    )
    assert [each.fix for each in findings] == ([fix] if fix else [])


def test_known_tools_given_as_one_string_are_refused(package):
    with pytest.raises(seeder.SettingsError, match="a list of refs"):
        seeder.lint(package, tools="tools.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_known_tools_come_from_a_file(package, tmp_path, encoding):
    tools = tmp_path / "tools.txt"
    tools.write_bytes("a/one  # note\r\n\r\n# Ours.\r\na/two ".encode(encoding))
    run_here(
        "lint", package.ship(skills=[skill("one", tools=["a/one"])]), "--tools", tools
    )
    package.ship(skills=[skill("one", tools=["a/three"])])
    run_here("lint", package, "--tools", tools, code=6)
    tools.write_text("a/one\nthree")
    assert "tools.txt:2:1" in run_here("lint", package, "--tools", tools, code=3).stdout


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "lists no tools"),
        ("# None yet.\n\n", "lists no tools"),
        ('"a/one"\n"a/two"', "without quotes"),
        ("a/one,\na/two", "'a/one,' is not a tool ref"),
        ('["a/one"]', "is not a tool ref"),
    ],
)
def test_a_list_of_tools_that_would_check_nothing_is_refused(package, text, cause):
    package.ship(skills=[skill("one", tools=["a/typo"])]).write("../tools.txt", text)
    done = run_here("lint", ".", "--tools", "../tools.txt", cwd=package.path, code=3)
    assert cause in done.stdout


def test_known_tools_come_from_a_database_only_when_it_is_named(app, package):
    app.sql("INSERT INTO mcp_tools (server_id, name) VALUES ('drive', 'search')")
    package.ship(skills=[skill("one", tools=["drive/search", "drive/erase"])])
    run_here("lint", package, url=app.url)
    run_here("lint", package, "--database-url", "", url=app.url, code=2)
    done = run_here("lint", package, "--database-url", app.url, "--json", code=6)
    (finding,) = done.json["findings"]
    assert finding["message"] == "the server 'drive' has no tool 'erase'"


def test_a_skill_that_no_agent_has_is_unused(package):
    package.ship(skills=["one", "two", "three", skill("off", enabled=False)])
    assert found(package) == []
    package.ship(
        agents=[agent("near", "one"), agent("far", "two", endpoint="${URL:-}")]
    )
    assert found(package) == [("unused-skill", "three")]


@pytest.mark.parametrize(
    "summary, other, overlap",
    [
        ("Refund a charge.", "Refund a charge.", True),
        ("Refund a charge.", "CHARGES: refunding them", True),
        ("Reply to a customer.", "Customer replies", True),
        ("Rembourser un débit.", "Un débit : rembourser", True),
        ("Refund a charge.", "Refund a double charge.", False),
        ("Convert PDF to Word.", "Convert Word to PDF.", False),
        ("Customer replies", "Reply to a customer.", True),
        ("Copy to Drive.", "Copy from Drive.", False),
        ("Check before a release.", "Check after a release.", False),
        ("Orders that are paid.", "Orders that are not paid.", False),
        ("Review C++ code.", "Review C# code.", False),
        ("Answer IT questions.", "Answer US questions.", False),
        ("Upgrade to 1.2.", "Upgrade to 2.1.", False),
        ("Convert CSV → JSON.", "Convert JSON → CSV.", False),
        ("List my tickets.", "List all tickets.", False),
        ("How to deploy.", "When to deploy.", False),
        ("Automate Here tasks.", "Automate Autom tasks.", False),
        ("Automate Here tasks.", "Automate Must tasks.", False),
        ("Automate Render tasks.", "Automate Rendering tasks.", False),
        ("IT questions.", "US questions.", False),
        ("The Stripe charges.", "A charge of Stripe.", True),
        ("Check in a guest.", "Check on a guest.", False),
        ("Check in a guest.", "Check a guest.", False),
        ("Ask for a refund.", "Ask about a refund.", False),
        ("Refund and replace it.", "Refund or replace it.", False),
        ("Pay a bill with a card.", "Pay a card with a bill.", False),
        ("Do this.", "Get that.", False),
    ],
)
def test_summaries_with_the_same_words_overlap(package, summary, other, overlap):
    package.ship(skills=[skill("aa", summary=summary), skill("bb", summary=other)])
    assert found(package) == [("overlap", "bb")] * overlap


def test_only_skills_of_one_agent_overlap(package):
    package.ship(skills=[skill(slug, summary="Same.") for slug in ("aa", "bb")])
    assert found(package.ship(agents=[agent("one", "aa"), agent("two", "bb")])) == []
    package.ship(agents=[agent("one", "aa", "bb"), agent("two", "bb", "aa")])
    assert found(package) == [("overlap", "bb")]


def test_an_overlap_is_reported_in_the_authors_own_layer(package, base):
    base.ship(skills=[skill("zz", summary="Same.")])
    package.ship(skills=[skill("aa", summary="Same.")])
    assert found(package) == [("overlap", "aa")]


@pytest.mark.parametrize("field", ["summary", "instructions"])
@pytest.mark.parametrize(
    "text, placeholder",
    [
        ("TODO", True),
        ("tbd.\n", True),
        ("...", True),
        ("[TODO: explain this]", True),
        ("Lorem ipsum dolor sit amet.", True),
        ("Lorem ipsum text for a mock-up.", False),
        ("Replace with description of the skill and when to use it.", True),
        ("A brief description of what this skill does", True),
        ("# Insert instructions below", True),
        ("Replace with a description of the product.", False),
        ("Insert instructions below the heading.", False),
        ("Todo lists.", False),
        ("TODO comments are collected.", False),
        ("TODO: shorten this.\nRead the ticket first.", False),
        ("退款", False),
    ],
)
def test_text_that_is_only_todo_is_a_placeholder(package, field, text, placeholder):
    package.ship(skills=[skill("one", **{field: text})])
    assert found(package) == [("placeholder", "one")] * placeholder


def test_the_starters_summary_on_another_skill_is_a_placeholder(package):
    summary = "Look something up in the company drive."
    assert found(package.ship(skills=[skill("one", summary=summary)])) == [
        ("placeholder", "one")
    ]


def test_only_the_authors_own_text_is_checked_unless_all_is_asked(package, base):
    base.ship(skills=[skill("lower", instructions="See [it](lower.md).")])
    package.folder_skill("vendored", "TODO", {"a.md": "[B](b.md)"}, root="vendor")
    package.write("seeder.yaml", "extends: ../base\ninclude: [./vendor]")
    package.ship(skills=[{"slug": "lower", "instructions": {"append": "[A](a.md)"}}])
    assert [each.message for each in seeder.lint(package)] == [
        "it links to 'a.md', which it does not bundle"
    ]
    assert sorted(found(package, all_layers=True)) == [
        ("broken-link", "lower"),
        ("broken-link", "lower"),
        ("broken-link", "vendored"),
        ("placeholder", "vendored"),
    ]


@pytest.mark.parametrize(
    "lower, upper, shadowed",
    [
        ({"tools": ["a/b"]}, skill("one"), True),
        ({"enabled": False}, skill("one"), True),
        ({"tools": ["a/b"]}, skill("one", tools=[]), False),
        ({"tools": ["a/b"]}, {"slug": "one", "title": "Ours"}, False),
        ({"tools": ["a/b"]}, skill("one", instructions={"append": "Ours."}), False),
        ({}, skill("one"), False),
    ],
)
def test_a_complete_entry_that_inherits_is_shadowed(
    package, base, lower, upper, shadowed
):
    base.ship(skills=[skill("one", **lower)])
    assert found(package.ship(skills=[upper])) == [("shadowed", "one")] * shadowed


def test_a_skill_over_the_limits_of_mcp_is_too_large(package):
    package.folder_skill("many", files={f"{number}.txt": "" for number in range(511)})
    package.folder_skill("heavy", files={"data.bin": bytes(16 * 2**20 - 1000)})
    assert found(package) == []
    package.write("skills/many/last.txt", "").write(
        "skills/heavy/more.bin", bytes(1000)
    )
    assert found(package) == [("too-large", "heavy"), ("too-large", "many")]


def test_an_inherited_skill_is_too_large_only_if_all_is_asked(package, base):
    base.folder_skill("heavy", files={"data.bin": bytes(16 * 2**20)})
    assert found(package) == []
    assert found(package, all_layers=True) == [("too-large", "heavy")]


@pytest.mark.parametrize(
    "request_, message",
    [
        ({"ask": "Refunds, please", "skill": "refund"}, None),
        ({"ask": "ticket", "skill": "t3"}, None),
        ({"ask": "ticket", "skill": "t4"}, "finds 't1', 't2' and 't3' instead"),
        ({"ask": "ticket", "skill": "t4", "agent": "bot"}, None),
        ({"ask": "I was billed twice", "skill": "refund"}, "finds nothing"),
        ({"ask": "refund", "skill": "refund", "agent": "bot"}, "does not have it"),
        ({"ask": "refund", "skill": "refunds"}, "no such skill"),
        ({"ask": "refund", "skill": "refund", "agent": "bots"}, "no agent 'bots'"),
        ({"ask": "deploy", "skill": "deploy"}, "disable-model-invocation"),
        ({"ask": "anything", "skill": "off"}, None),
    ],
)
def test_a_request_must_find_its_skill_in_the_first_three(package, request_, message):
    tickets = [skill(f"t{n}", summary=f"Ticket {n}.") for n in range(1, 5)]
    package.ship(skills=["refund", skill("off", enabled=False), *tickets])
    package.folder_skill("deploy", **{"disable-model-invocation": True})
    package.ship(agents=[agent("bot", "t4")])
    package.write("seeder.yaml", "lint: {ignore: [unused-skill]}")
    package.write("requests.yaml", json.dumps({"requests": [request_]}))
    findings = seeder.lint(package)
    assert [each.rule for each in findings] == ["not-found"] * bool(message)
    assert all(message in each.message for each in findings)


def test_ignore_silences_a_rule_or_one_skill_and_is_inherited(package, base):
    package.ship(skills=[skill(slug, summary="TODO") for slug in ("one", "two")])
    base.write("seeder.yaml", "lint: {ignore: ['placeholder:one']}")
    assert found(package) == [("placeholder", "two")]
    package.write("seeder.yaml", "lint: {ignore: [placeholder]}")
    assert found(package) == []


def test_ignore_takes_a_pattern_for_the_slug(package):
    package.ship(skills=["office-a", "office-b", "back-office"], agents=[agent("bot")])
    package.write(
        "seeder.yaml", "lint: {ignore: ['unused-skill:office-*', 'overlap:*']}"
    )
    assert found(package) == [("unused-skill", "back-office")]


def test_a_build_ignores_what_its_source_ignores(package, base, tmp_path):
    package.ship(skills=[skill(slug, summary="TODO") for slug in ("aa", "bb", "cc")])
    base.write("seeder.yaml", "lint: {ignore: ['placeholder:aa']}")
    package.write("seeder.yaml", "extends: ../base\nlint: {ignore: ['placeholder:bb']}")
    run_here("build", package, tmp_path / "built")
    assert found(tmp_path / "built") == found(package) == [("placeholder", "cc")]


def test_a_replacement_is_judged_as_part_of_the_whole_text(package, base):
    base.ship(
        skills=[skill("one", instructions="See [it](old.md). Quote `this`. Bye.")]
    )
    changes = {"[it](old.md)": "[it](new.md)", "this": "[a](b.md)", " Bye.": ""}
    replace = [{"old": old, "new": new} for old, new in changes.items()]
    package.ship(skills=[{"slug": "one", "instructions": {"replace": replace}}])
    (finding,) = seeder.lint(package, all_layers=True)
    assert "'new.md'" in finding.message and "new.md" in finding.excerpt


def test_findings_come_in_the_formats_of_validate(package):
    package.write(
        "skills.yaml",
        "skills:\n- {slug: one, summary: TODO, title: T, instructions: I}",
    )
    text = (
        "skill 'one': 'summary' is only a placeholder; "
        "say when a model should choose the skill [placeholder]\n1 finding\n"
    )

    def lint(*flags, code=6):
        return run_here("lint", "package", *flags, cwd=package.path.parent, code=code)

    assert lint().stdout == f"package/skills.yaml:2:24: warning: {text}"
    annotation = f"::warning file=package/skills.yaml,line=2,col=24::{text}"
    assert lint("--format=github").stdout == annotation
    (finding,) = lint("--json").json["findings"]
    assert (finding["line"], finding["rule"], finding["skill"]) == (
        2,
        "placeholder",
        "one",
    )

    package.write("skills.yaml", "skills: [{slug: one}]")
    assert lint(code=3).stdout.endswith("refused: 3 errors, 0 warnings\n")
