"""The command itself, its settings, and the guard that keeps these tests off the network."""

import subprocess
import sys

import pytest

import seeder
from seeder.errors import SeederError, SettingsError
from tests.push.fake import KEY, SPANNING_KEY, Fake
from tests.push.faults import refuse
from tests.support import processes
from tests.support.packages import PackageFolder


def test_list_and_show_give_the_remote_ids_and_show_stays_a_skill_md(
    ship, cli_here, fake, package, tmp_path
):
    fake.add_agent("agent_a")
    fake.add_agent("agent_b")
    ship("one")
    before = cli_here("show", "one").stdout
    (outcome,) = cli_here(
        "push", "--json", env={"SKILLS_AGENT_IDS": "agent_a, agent_b,"}
    ).json["skills"]
    assert fake.attached("agent_a") == fake.attached("agent_b") == ["one"]

    remote = fake.named("one")
    ids = {
        "workspace": "wrkspc_one",
        "remote_id": remote.id,
        "version_id": remote.latest,
    }
    pushed = ids | {"content_hash": outcome["content_hash"]}
    assert cli_here("list", "--json").json["skills"][0]["pushed"] == [pushed]
    assert cli_here("show", "one", "--json").json["pushed"] == [pushed]
    assert cli_here("list").stdout.split()[-5:] == [
        "one",
        *ids.values(),
        pushed["content_hash"][:12],
    ]
    shown = cli_here("show", "one")
    assert shown.logged("pushed")[0].items() >= pushed.items()
    assert shown.stdout == before
    copy = PackageFolder(tmp_path / "copy").write("skills/one/SKILL.md", shown.stdout)
    assert (
        seeder.validate(copy).skills["one"].text
        == seeder.validate(package).skills["one"].text
    )


def test_a_terminal_sees_progress_and_a_failure_but_never_the_key(app, ship, fake):
    ship("bad", "one")
    fake.inject(
        "create", refuse(400, f"\x1b[2J{KEY} is not allowed"), about="bad/SKILL.md"
    )
    seen = processes.on_terminal(
        "push", url=app.url, code=1, env={"ANTHROPIC_LOG": "debug"}
    )
    assert "uploading" in seen and "2/2" in seen
    assert "*** is not allowed" in seen and "1 created, 1 failed" in seen
    assert KEY not in seen and "\x1b[2J" not in seen


def test_a_dry_run_prints_the_plan(ship, cli_here, fake):
    fake.add_agent()
    ship("one")
    assert cli_here("push", "--dry-run", "--agent", "agent_a").stdout.splitlines() == [
        "to create  one",
        "agent agent_a: to attach one; to add the read tool",
        "acme in workspace wrkspc_one: 1 to create (a dry run: nothing was changed)",
    ]
    assert fake.writes == 0


def test_without_a_key_it_exits_2_before_any_call(ship, cli_here, fake, monkeypatch):
    ship("one")
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert (
        "ANTHROPIC_API_KEY"
        in cli_here("push", code=2, env={"ANTHROPIC_AUTH_TOKEN": KEY}).stderr
    )
    assert not fake.calls


def test_without_the_extra_it_says_how_to_install_it():
    program = "import sys; sys.modules['anthropic'] = None; from seeder.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "push"], capture_output=True, text=True
    )
    assert done.returncode == 2
    assert "pip install 'tenant-seeder[anthropic]'" in done.stderr


@pytest.mark.parametrize("agent", ["../skills", KEY])
def test_an_invalid_agent_id_is_refused_and_not_quoted(cli_here, agent):
    said = cli_here("push", "--agent", agent, code=2).output
    assert "'--agent'" in said and "an id has" in said and agent not in said


@pytest.mark.parametrize("workspace", ["wrkspc_one\r\nx: y", KEY])
def test_an_invalid_workspace_id_is_refused_and_not_quoted(cli_here, workspace):
    said = cli_here("push", "--workspace", workspace, code=2).output
    assert (
        "'--workspace'" in said and "an id has" in said and workspace[:10] not in said
    )


@pytest.mark.parametrize("names_workspace", [True, False])
def test_a_key_that_spans_workspaces_pushes_to_the_one_that_is_named(
    ship, cli_here, fake, monkeypatch, names_workspace
):
    fake.names_workspace = names_workspace
    fake.add_agent()
    ship("one")
    monkeypatch.setenv("ANTHROPIC_API_KEY", SPANNING_KEY)
    assert "name one with --workspace" in cli_here("push", code=2).stderr
    assert "--workspace" in cli_here("push", "--workspace", "nope", code=2).stderr
    for _ in range(2):
        cli_here("push", "--workspace", "wrkspc_one", "--agent", "agent_a")
        cli_here("push", env={"ANTHROPIC_WORKSPACE_ID": "wrkspc_two"})
    assert fake.names("wrkspc_one") == fake.names("wrkspc_two") == ["one"]
    assert fake.attached() == ["one"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ANTHROPIC_API_KEY", "sk-secret-revoked"),
        ("ANTHROPIC_API_KEY", "sk-secret\nsecond line"),
        ("ANTHROPIC_API_KEY", "sk-secret-é"),
        ("ANTHROPIC_BASE_URL", "secret"),
        ("ANTHROPIC_BASE_URL", "http://127.0.0.1:secret"),
    ],
)
def test_a_wrong_setting_is_named_and_not_quoted(ship, push, monkeypatch, name, value):
    ship("one")
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=name) as raised:
        push()
    assert "secret" not in str(raised.value)


def test_a_key_may_end_in_the_newline_of_its_file(ship, push, monkeypatch):
    ship("one")
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY + "\n")
    assert push().complete


def test_a_redirect_does_not_send_the_key_elsewhere(ship, push, fake):
    ship("one")
    fake.inject("list", refuse(307, location=f"{fake.url}/v1/skills?source=custom"))
    with pytest.raises(SeederError, match="307"):
        push()
    assert len(fake.calls) == 1


@pytest.mark.parametrize("variable", ["ANTHROPIC_BASE_URL", "ALL_PROXY"])
def test_the_fence_stops_a_test_from_reaching_another_server(
    ship, push, monkeypatch, variable
):
    ship("one")
    monkeypatch.delenv("no_proxy")
    with Fake() as other:
        monkeypatch.setenv(variable, other.url)
        with pytest.raises(SeederError, match="tests may not reach"):
            push()
    assert not other.calls


def test_the_fence_is_around_child_processes_too():
    with Fake() as other:
        program = f"import socket; socket.socket().connect({other.server_address})"
        done = subprocess.run(
            [sys.executable, "-c", program], capture_output=True, text=True
        )
    assert "tests may not reach" in done.stderr


def test_a_tenant_can_be_removed_once_its_skills_are_pruned(app, ship, cli_here, fake):
    ship("edited", "one")
    app.sql("UPDATE skills SET origin = 'yours', title = 'Ours' WHERE slug = 'edited'")
    cli_here("push")
    remove = ["remove", "--tenant", "acme", "--yes"]
    assert "push --prune" in cli_here(*remove, code=4).stderr
    ship()
    cli_here("disable", "edited")
    cli_here("push", "--prune")
    cli_here(*remove)
    assert fake.names() == app.sql("TABLE seeder_push_copies") == []
