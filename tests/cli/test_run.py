import json
import os
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.network import free_port
from tests.support.packages import SUPPORT_DESK, agent, skill
from tests.support.processes import (
    SEEDER,
    environment,
    finish,
    on_terminal,
    run,
    run_here,
    start,
)


def test_a_run_logs_each_skip_and_one_summary_line(app, cli_here, package):
    app.create_skill("one")
    package.ship(skills=["one", "two"])
    for outcome, counts in (
        ("seeded", {"tenant_create": 1, "skill_create": 1}),
        ("unchanged", {}),
    ):
        result = cli_here(
            "run", "--json", env={"TENANT_PACKAGE_DIR": str(package.path)}
        )
        (skipped,), (summary,) = (
            result.logged("skill_skipped"),
            result.logged("run_finished"),
        )
        assert (skipped["level"], skipped["slug"], skipped["reason"]) == (
            "warning",
            "one",
            "a person has taken it",
        )
        assert (summary["outcome"], summary["counts"]) == (
            outcome,
            counts | {"skipped": 1, "conflicts": 0},
        )
        assert (
            summary["checksum"] == result.json["checksum"] and summary["duration"] > 0
        )
        assert result.json.keys() >= {
            "tenant",
            "checksum",
            "outcome",
            "changes",
            "skipped",
        }


def test_a_bad_package_is_exit_3_with_file_line_and_cause(app, cli, package):
    result = cli(
        "run",
        package.ship(skills=[skill("one", tool="a/b")]),
        "--json",
        "--",
        "echo",
        "started",
        code=3,
    )
    assert (
        "skills.yaml:6:3: error: skill 'one': unknown key 'tool'"
        in result.logged("package_error")[0]["problem"]
    )
    assert result.json["problems"][0]["line"] == 6
    assert "seeder_tenants" not in app.tables()


LABELS = ["--release", "7", "--revision", "4f2a9c1"]


def labels_logged(result):
    lines = map(json.loads, result.stderr.splitlines())
    return {
        line["event"]: (line.get("tenant"), line["release"], line["revision"])
        for line in lines
    }


def test_every_line_of_a_run_names_the_tenant_release_and_revision(
    app, cli_here, package
):
    app.create_skill("one")
    package.ship(skills=["one"])
    for _ in "seeded", "unchanged":
        assert labels_logged(cli_here("run", package, *LABELS)) == {
            "skill_skipped": ("acme", 7, "4f2a9c1"),
            "run_finished": ("acme", 7, "4f2a9c1"),
        }


def test_a_refused_package_is_logged_with_its_tenant(cli_here, package):
    refused = cli_here("run", package.ship(skills=["Not Fine"]), *LABELS, code=3)
    assert labels_logged(refused) == {"package_error": ("acme", 7, "4f2a9c1")}


def test_a_boot_that_the_database_refuses_is_logged_with_its_tenant(app, cli_here):
    app.sql("ALTER TABLE skills DROP origin")
    refused = cli_here("run", SUPPORT_DESK, *LABELS, code=4)
    assert labels_logged(refused) == {"failed": ("support-desk", 7, "4f2a9c1")}


def test_a_boot_that_waits_is_logged_with_its_tenant(empty):
    result = run_here("run", SUPPORT_DESK, *LABELS, "--wait=2", url=empty.url, code=5)
    assert labels_logged(result) == {
        "waiting": ("support-desk", 7, "4f2a9c1"),
        "failed": ("support-desk", 7, "4f2a9c1"),
    }


def test_the_lines_of_one_command_are_not_labelled_by_an_earlier_one(cli_here):
    cli_here("run", SUPPORT_DESK, *LABELS)
    (failed,) = run_here("migrate", code=2).logged("failed")
    assert not failed.keys() & {"tenant", "release", "revision"}


def test_a_command_that_finds_its_tenant_in_the_database_logs_it(app, cli_here):
    app.seed(SUPPORT_DESK)
    (failed,) = cli_here("disable", "no-such-skill", code=2).logged("failed")
    assert failed["tenant"] == "support-desk"


def test_a_password_in_a_label_is_masked(cli_here):
    result = cli_here("run", SUPPORT_DESK, "--revision", "postgres://me:hunter@db/app")
    assert result.logged("run_finished")[0]["revision"] == "postgres://me:***@db/app"


@pytest.mark.parametrize(
    "words, cause",
    [
        ("run . --json --wait soon", "'soon' is not a valid"),
        ("run . --wait soon --json", "'soon' is not a valid"),
        ("run . --nonsense --json", "--nonsense"),
        ("run . --json --release", "--release"),
        ("run --json", "PACKAGE"),
        ("plan . --wait soon --format json", "'soon' is not a valid"),
        ("run . --json --wait postgres://me:hunter2@db", "me:***@db"),
    ],
)
def test_a_wrong_option_is_reported_in_json_too(words, cause):
    document = run_here(*words.split(), code=2).json
    assert document.keys() == {"error", "exit_code"}
    assert document["exit_code"] == 2 and cause in document["error"]


def test_a_wrong_option_prints_json_only_if_the_seeder_is_asked_for_it():
    wrong = ["run", ".", "--wait", "soon"]
    assert run_here(*wrong, "--", "server", "--json", code=2).stdout == ""
    assert run_here(*wrong, code=2, env={"SEEDER_JSON": "1"}).json["exit_code"] == 2


def test_json_is_one_document_even_if_the_command_cannot_be_run(cli):
    result = cli("run", SUPPORT_DESK, "--json", "--", "no-such-program", code=2)
    assert result.json["outcome"] == "seeded"
    assert "'no-such-program' cannot be run" in result.stderr


@pytest.mark.parametrize("command", ["validate", "lint", "plan"])
@pytest.mark.parametrize(
    "asked",
    [["--format=json"], ["--json", "--format=text"], ["--format=text", "--json"]],
)
def test_json_is_a_format_and_wins_even_for_a_failure(package, command, asked):
    result = run_here(command, package.ship(skills=["Not Fine"]), *asked, code=3)
    assert result.json["problems"][0]["line"] == 2


def test_a_format_variable_for_another_command_is_ignored(cli_here):
    planned = cli_here("plan", SUPPORT_DESK, env={"SEEDER_FORMAT": "github"})
    assert planned.stdout == cli_here("plan", SUPPORT_DESK).stdout


def test_options_have_variables(empty):
    assert (
        "seeded"
        in run_here(
            "run", SUPPORT_DESK, url=empty.url, env={"SEEDER_CREATE_TABLES": "true"}
        ).stdout
    )


def test_the_run_becomes_the_command_with_nothing_left_over(app):
    script = "echo $$ $1; grep SigIgn /proc/$$/status; ls -l /proc/$$/fd | grep -c socket; exit 7"
    env = {"TENANT_PACKAGE_DIR": str(SUPPORT_DESK)}
    process = start(
        "run", "--", "sh", "-c", script, "sh", "--wait", url=app.url, env=env
    )
    seeded, identity, ignored, sockets = finish(process, 7).stdout.splitlines()
    assert seeded.startswith("support-desk: seeded")
    assert (identity, sockets) == (f"{process.pid} --wait", "0")
    assert not any(
        int(ignored.split()[1], 16) >> (n - 1) & 1
        for n in (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGTERM)
    )


def test_sigterm_ends_a_waiting_run_also_as_pid_1():
    """Where no PID namespace can be had, the exit code still shows that a handler ended it."""
    as_init = ["unshare", "--pid", "--fork", "--kill-child"]
    if (
        not shutil.which("unshare")
        or subprocess.run([*as_init, "true"], capture_output=True).returncode
    ):
        as_init = []
    command = [*as_init, SEEDER, "run", SUPPORT_DESK, "--wait", "1000"]
    env = environment(f"postgresql://127.0.0.1:{free_port()}/db")
    process = subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True)
    assert "waiting" in process.stderr.readline()
    children = subprocess.run(
        ["pgrep", "-P", str(process.pid)], capture_output=True
    ).stdout
    os.kill(int(children or process.pid), signal.SIGTERM)
    finish(process, 143)


def test_a_crash_prints_no_password():
    crash = "import seeder.boot, seeder.cli; seeder.boot.Database = lambda url, *rest: int(url); seeder.cli.main()"
    arguments = ["run", SUPPORT_DESK, "--database-url", "host=db password='hunter two'"]
    result = subprocess.run(
        [sys.executable, "-c", crash, *arguments], capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "ValueError" in result.stderr and "hunter" not in result.stderr


@pytest.mark.parametrize(
    "before, code", [([], 3), ([SUPPORT_DESK], 2), ([SUPPORT_DESK, "--wait"], 2)]
)
def test_a_url_in_the_wrong_place_is_masked(before, code):
    assert (
        "hunter"
        not in run_here(
            "run", *before, "postgres://me:hunter/2@db/app", "--json", code=code
        ).output
    )


def test_a_terminal_gets_console_logs_and_no_users_escape_codes(app, package):
    package.brand("ac\u202eme").ship(
        skills=[skill("one", title="\x1b[2J\x9b")],
        agents=[agent("a\x9b2J", endpoint="")],
    )
    for command in (
        ["plan", package],
        ["run", package],
        ["list"],
        ["status"],
        ["show", "one"],
    ):
        seen = on_terminal(*command, url=app.url)
        assert not any(code in seen for code in ("\x1b[2J", "\x9b", "\u202e", '{"'))


def test_the_python_api_leaves_the_process_alone(app):
    script = """
import gc, json, logging, signal, sys, structlog, seeder
state = lambda: (gc.isenabled(), signal.getsignal(signal.SIGTERM), signal.getsignal(signal.SIGINT), logging.root.handlers[:], structlog.is_configured(), structlog.contextvars.get_contextvars())
before = state()
plan = seeder.seed(sys.argv[1])
assert state() == before
print(json.dumps(seeder.plan(sys.argv[1]).as_json()))
"""
    command = [sys.executable, "-c", script, SUPPORT_DESK]
    result = subprocess.run(
        command, env=environment(app.url), capture_output=True, text=True
    )
    assert result.stderr == ""
    assert (
        json.loads(result.stdout)
        == run_here("plan", SUPPORT_DESK, "--json", url=app.url).json
    )


@pytest.mark.parametrize(
    "command",
    [["show"], ["explain"], ["export"], ["init"], ["db", "start"], ["run", "."]],
)
def test_a_long_url_in_the_wrong_place_shows_no_password_and_makes_no_folder(
    cli_here, tmp_path, command
):
    url = "postgresql://postgres.abcdefghijklmnopqrst:hunter2hunter2hunter2@localhost:6543/postgres"
    assert "hunter" not in cli_here(*command, url, cwd=tmp_path, code=2).output
    assert [*tmp_path.iterdir()] == []


def test_a_command_without_its_dashes_is_told_so(cli_here):
    assert (
        "put -- before"
        in cli_here("run", SUPPORT_DESK, "node", "server.js", code=2).stderr
    )


def test_a_closed_stdout_does_not_fail_a_boot(app, cli):
    cli("run", SUPPORT_DESK, preexec_fn=lambda: os.close(1))
    assert len(app.skills()) == 7


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs Linux's full device")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_cannot_be_written_is_a_failure(cli, unbuffered):
    with open("/dev/full", "w") as full:
        failed = cli("list", stdout=full, env={"PYTHONUNBUFFERED": unbuffered}, code=1)
    assert "No space left" in failed.stderr


def test_running_out_of_memory_is_said_in_so_many_words(package):
    package.write("skills.yaml", "skills: []\n# " + "x" * 60_000_000)

    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (100 * 2**20, 100 * 2**20))

    (failure,) = run("validate", package, code=1, preexec_fn=limit_memory).logged(
        "failed"
    )
    assert "ran out of memory" in failure["error"]
