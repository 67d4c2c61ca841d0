import json

import pytest

import seeder
from seeder.package.reading.variables import escape
from tests.support.packages import agent


def summary(package, typed, tools="[]"):
    text = f"skills:\n- slug: one\n  title: T\n  instructions: I\n  tools: {tools}\n  summary: {typed}\n"
    return seeder.validate(package.write("skills.yaml", text)).skills["one"]


@pytest.mark.parametrize(
    "value",
    [
        "Team #1",
        "a: b",
        "C:\\new",
        "two\nlines",
        "[x]",
        "null",
        "${OTHER}",
        '"',
        "\ue000",
    ],
)
@pytest.mark.parametrize("typed", ["${V}", '"${V}"', "'${V}'", ">-\n    ${V}"])
def test_a_value_goes_in_as_text(package, monkeypatch, typed, value):
    monkeypatch.setenv("V", value)
    assert summary(package, typed).summary == value


@pytest.mark.parametrize(
    "typed, expected",
    [
        ("${UNSET:-Team #1: [a, b]}", "Team #1: [a, b]"),
        ("${EMPTY:-default}", "default"),
        ("a${EMPTY:-}b", "ab"),
        ("$${UNSET} $${API_KEY:-x}", "${UNSET} ${API_KEY:-x}"),
        (
            "$5, $$, $HOME, ${1}, ${a b}, ${{ x }}",
            "$5, $$, $HOME, ${1}, ${a b}, ${{ x }}",
        ),
        (r'"${UNSET:-Regards,\nSupport}"', "Regards,\nSupport"),
        ("Refund up to $$${UNSET:-500}", "Refund up to $500"),
        ("$$$${UNSET} $${A:?x}", "$${UNSET} ${A:?x}"),
        ("${TOKENIZER:-x}${MAX_TOKENS:-y}", "xy"),
    ],
)
def test_defaults_escapes_and_plain_dollars(package, monkeypatch, typed, expected):
    monkeypatch.setenv("EMPTY", "")
    assert summary(package, typed).summary == expected


def test_variables_work_inside_brackets(package, monkeypatch):
    monkeypatch.setenv("B", "b/one,two")
    assert summary(package, "S", "[a/a, ${B}, ${C:-c/c}, ${D:-}]").tools == [
        "a/a",
        "b/one,two",
        "c/c",
    ]


@pytest.mark.parametrize(
    "typed, cause",
    [
        ("${UNSET}", "UNSET is not set"),
        ("${UNSET:-${OTHER:-x}}", "cannot hold a variable"),
        ("${MY_API_KEY}", "MY_API_KEY holds a credential"),
        ("${db_password:-x}", "db_password holds a credential"),
        ("${DSN}", "DSN holds a credential"),
        ("${CONNINFO}", "CONNINFO holds a credential"),
        ("${PGPASSWORD}", "PGPASSWORD holds a credential"),
    ],
)
def test_a_variable_is_refused_by_name(package, monkeypatch, typed, cause):
    monkeypatch.setenv("MY_API_KEY", "hunter2")
    monkeypatch.setenv("CONNINFO", "host=db password=hunter2")
    monkeypatch.setenv("DSN", "postgres://me:hunter2@db/app")
    with pytest.raises(
        seeder.PackageError, match=f"skills.yaml:6:12: error: skill 'one': .*{cause}"
    ) as refusal:
        summary(package, typed)
    assert "hunter2" not in repr(refusal.value)


def test_an_endpoint_may_hold_a_credential_but_no_output_does(app, cli_here, package):
    package.ship(agents=[agent("far", endpoint="https://far/?key=${FAR_TOKEN}")])
    for token in ("hunter2", "hunter3"):
        for arguments in (["plan"], ["plan", "--json"], ["run", "--json"]):
            assert (
                "hunter"
                not in cli_here(*arguments, package, env={"FAR_TOKEN": token}).output
            )
    assert (
        app.one("SELECT configuration ->> 'endpoint' FROM agents")
        == "https://far/?key=hunter3"
    )
    assert "hunter" not in str(
        {table: rows for table, rows in app.versions().items() if table != "agents"}
    )


def test_an_alias_cannot_carry_a_credential_out_of_an_endpoint(
    package, problems, monkeypatch
):
    monkeypatch.setenv("FAR_TOKEN", "hunter2")
    text = "id: far\ntitle: ''\nrole_description: R\ntype: remote-ag-ui\nendpoint: &e ${FAR_TOKEN}\nname: *e\n"
    package.write("agents/far.yaml", text)
    assert "holds a credential" in problems()[0]


def test_a_variable_in_a_block_is_reported_on_its_own_line(package, problems):
    entry = "  - slug: one\n    title: T\n    summary: S\n    instructions: |\n      First.\n      Ask ${UNSET}.\n"
    package.write("skills.yaml", "skills:\n" + entry)
    (problem,) = problems()
    assert problem.startswith(
        "skills.yaml:7:11: error: skill 'one': the variable UNSET is not set"
    )


def test_a_plan_shows_no_setting_that_the_application_added(app, cli_here, package):
    app.seed(package.ship(agents=[agent("helper")]))
    app.sql(
        """UPDATE agents SET configuration = configuration || '{"apiKey": "hunter2", "temperature": 0.2}'"""
    )
    package.ship(agents=[agent("helper", system_prompt="Be brief.")])
    shown = cli_here("plan", package).stdout
    assert "Be brief." in shown and "hunter2" not in shown


def refuses(package, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    try:
        return summary(package, f"x${{{name}}}").summary != f"x{value}"
    except seeder.PackageError as error:
        assert "holds a credential" in str(error) and value not in str(error)
        return True


@pytest.mark.parametrize(
    "name, value",
    [
        ("STRIPE_KEY", "swordfish"),
        ("DB_PASS", "swordfish"),
        ("DB_PWD", "98765"),
        ("DBPASS", "swordfish"),
        ("MYSQL_PW", "swordfish"),
        ("GH_PAT", "swordfish"),
        ("OPENAI_APIKEY", "swordfish"),
        ("clientSecret", "swordfish"),
        ("SECRET_KEY_BASE", "swordfish"),
        ("DB_PASSWORD_PROD", "98765"),
        ("TOKEN_URL", "https://h/a1b2c3d4e5f6a7b8c9"),
        ("PROJECT_KEY", "a1b2c3d4e5f6a7b8c9"),
        ("PORTAL", "https://h/x?token=abc"),
        ("PORTAL", "https://h/x?a=1&api_key=abc"),
        ("PORTAL", "https://TOKEN@h"),
        ("PORTAL", "https://h/x?code=Ab3dEf6hIj9lMn2pQr"),
        ("PORTAL", "https://h/x?code=0123456789abcdef0123"),
        ("HEADER", "Basic YWRtaW46aHVudGVyMg=="),
        ("HEADER", "Bearer abc-123-def-456-ghi"),
        ("CONNECTION", "Server=h;Password=x;"),
        ("CONNECTION", "Server=h; Pwd=x"),
        ("VALUE", "sk_live_" + "a" * 24),
        ("VALUE", "sk-ant-" + "a" * 24),
        ("VALUE", "ghp_" + "a" * 36),
        ("VALUE", "xoxb-1-2-abc"),
        ("VALUE", "AKIA" + "A" * 16),
        ("VALUE", "eyJ" + "a" * 20 + ".eyJabc.abc"),
        ("VALUE", "-----BEGIN RSA PRIVATE KEY-----"),
        ("VALUE", "https://hooks.slack.com/services/T0/B0/x"),
    ],
)
def test_a_credential_is_known_by_name_or_value(package, monkeypatch, name, value):
    assert refuses(package, monkeypatch, name, value)


@pytest.mark.parametrize(
    "name, value",
    [
        ("MAX_TOKEN_COUNT", "500"),
        ("TOKEN_LIMIT", "4k"),
        ("PROJECT_KEY", "ENG"),
        ("JIRA_KEY", "ENG-123"),
        ("JIRA_PROJECT_KEY", "B2B"),
        ("KEY_ACCOUNT_MANAGER", "Ops 2"),
        ("PASSWORD_RESET_URL", "https://help.example/reset?lang=en"),
        ("REQUIRE_PASSWORD", "true"),
        ("PASS_MARK", "70%"),
        ("SECRETARY", "Front desk"),
        ("BYPASS", "task-force-risk-assessment-2027"),
        ("PATH_TO_DOCS", "/srv/docs"),
        ("REPOSITORY", "ssh://git@example.com/a.git"),
        ("PROFILE", "https://example.com/@team?mail=a@b.c"),
        ("COMMIT", "a1b2c3d4e5f6a7b8c9d0a1b2c3d4e5f6a7b8c9d0"),
        ("PLAN", "Basic support-subscription"),
        ("PLAN", "Basic plan-2026-enterprise"),
        ("OFFER", "https://shop.example/?code=SPRING-PROMO-2026-EU"),
        ("OFFER", "https://shop.example/?code=spring-promo-2026-eu"),
        ("DAY_PASS_FEE", "12"),
    ],
)
def test_a_harmless_variable_passes(package, monkeypatch, name, value):
    assert not refuses(package, monkeypatch, name, value)


@pytest.mark.parametrize(
    "typed, expected",
    [
        ("[${GROUPS}]", ["risk", "legal"]),
        ("[all, ${GROUPS}, ${UNSET:-a, b}]", ["all", "risk", "legal", "a", "b"]),
        ("{add: [${GROUPS}]}", ["risk", "legal"]),
        ("[${QUOTED}]", ["Sales, EMEA", "risk"]),
        ('["${GROUPS}"]', ["risk, legal"]),
        ("\n  - ${GROUPS}", ["risk, legal"]),
    ],
)
def test_an_unquoted_variable_in_brackets_may_hold_several_groups(
    package, monkeypatch, typed, expected
):
    monkeypatch.setenv("GROUPS", "risk, legal")
    monkeypatch.setenv("QUOTED", '"Sales, EMEA", risk')
    entry = "- id: room\n  name: 🙂 é\n  description: D\n  permitted_agents: []\n"
    package.write("channels.yaml", f"channels:\n{entry}  allowed_groups: {typed}\n")
    assert seeder.validate(package).channels["room"].allowed_groups == expected


@pytest.mark.parametrize(
    "fields", [{"name": "Above ${EMPTY} EUR"}, {"endpoint": "${EMPTY}"}]
)
def test_an_empty_variable_is_refused(package, problems, monkeypatch, fields):
    monkeypatch.setenv("EMPTY", "")
    package.ship(agents=[agent("bot", **fields)])
    (problem,) = problems()
    assert "the variable EMPTY is empty" in problem and "${EMPTY:-}" in problem


@pytest.mark.parametrize("typed", ["${A:?message}", "${A-x}", "${A:=x}", "${env:A}"])
def test_another_kind_of_variable_is_a_warning_but_refused_in_an_endpoint(
    package, problems, typed
):
    assert summary(package, typed).summary == typed
    (warning,) = problems(refused=False)
    assert (
        warning.startswith("skills.yaml:6:12: warning:")
        and "is not expanded" in warning
    )
    package.ship(skills=[], agents=[agent("far", endpoint=typed)])
    (error,) = problems()
    assert "error: agent 'far'" in error and "is not expanded" in error


@pytest.mark.parametrize(
    "text", ["${A}", "$${A}", "$$${A:-$}", "${A:-${B}}", "${A:?x} ${B-", "$$ ${1}"]
)
def test_escaped_text_is_read_back_exactly(package, problems, text):
    assert summary(package, json.dumps(escape(text))).summary == text
    assert problems(refused=False) == []


def test_variables_cannot_expand_a_package_without_limit(
    package, problems, monkeypatch
):
    monkeypatch.setenv("BIG", "x" * 100_000)
    package.ship(agents=[agent("bot", name="${BIG}" * 30_000)])
    (problem,) = problems()
    assert problem.startswith("agents.yaml:3:9: error:") and "64 MiB" in problem
