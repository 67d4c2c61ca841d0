"""validate, plan and help, as someone who edits a package sees them."""

import shlex
import subprocess

import pytest
import yaml

import seeder
from seeder.cli.program import COMMANDS
from tests.support.packages import ROOT, SUPPORT_DESK, agent, skill
from tests.support.processes import SEEDER, on_terminal, run, run_here

TYPO = "skills:\n  - {title: 中文, tool: a/b, slug: one, summary: S, instructions: I}\n"
TODO = "skills: [{slug: one, title: T, summary: TODO, instructions: Do it.}]"


def test_validate_shows_a_caret_on_a_terminal_and_one_line_in_a_pipe(package):
    package.write("skills.yaml", TYPO)
    problem, source, caret, verdict = on_terminal(
        "validate", package, code=3, env={"NO_COLOR": "1"}
    ).splitlines()
    assert source == "     2 | " + TYPO.splitlines()[1]
    # Two wide characters come first.
    assert caret.index("^") == source.index("tool") + 2
    assert run_here("validate", package, code=3).stdout.splitlines() == [
        problem,
        verdict,
    ]


def test_validate_annotates_a_pull_request(package):
    package.write("skills.yaml", TYPO).write("agents/a,b\n::stop.txt", "")
    lines = run_here(
        "validate", "package", "--format", "github", code=3, cwd=package.path.parent
    ).stdout.splitlines()
    assert lines[0].startswith(
        "::warning file=package/agents/a%2Cb%0A%3A%3Astop.txt,line=1,col=1::"
    )
    assert lines[1].startswith(
        "::error file=package/skills.yaml,line=2,col=17::skill 'one': unknown key 'tool'"
    )


def test_annotations_name_paths_from_the_root_of_the_repository(package, tmp_path):
    package.write("skills.yaml", TYPO)
    env = {"GITHUB_WORKSPACE": str(tmp_path)}
    done = run_here(
        "validate", ".", "--format=github", code=3, cwd=package.path, env=env
    )
    assert done.stdout.startswith("::error file=package/skills.yaml,")


def test_validate_says_which_slug_an_included_folder_got_in_a_line_to_paste(package):
    root = "vendor/" + "long-" * 20
    package.folder_skill("My_Skill", root=root).write(
        "seeder.yaml", f"include:\n- {root}"
    )
    warning, _ = run_here("validate", package).stdout.splitlines()
    assert "is seeded as 'my-skill'" in warning
    advice = warning[warning.index("- {path") :]
    package.write("seeder.yaml", f"include:\n- {root}\n{advice}")
    run_here("validate", package, "--strict")


def test_validate_tells_the_layer_of_each_field():
    document = run_here("validate", ROOT / "packages/staging", "--json").json
    refund = document["origins"]["skills"]["issue-refund"]
    assert document["layers"] == ["../support-desk", "../fork", "."]
    assert (refund["title"]["layer"], refund["tools"]["layer"]) == (
        "../support-desk",
        ".",
    )


def test_strict_fails_on_warnings(package):
    package.ship(skills=[skill("one", colour="red")])
    assert (
        run_here("validate", package, "--json").json
        == seeder.validate(package).as_json()
    )
    assert (
        run_here("validate", package, "--json", "--strict", code=3).json["valid"]
        is False
    )


@pytest.mark.parametrize(
    "hook_id, skills_yaml, code",
    [("seeder-validate", TYPO, 3), ("seeder-lint", TODO, 6)],
)
def test_each_pre_commit_hook_checks_the_package(package, hook_id, skills_yaml, code):
    hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    (hook,) = [hook for hook in hooks if hook["id"] == hook_id]
    program, *arguments = shlex.split(hook["entry"]) + hook["args"]
    assert (program, hook["pass_filenames"]) == ("seeder", False)
    assert hook["stages"] == ["pre-commit", "manual"]  # or it runs in every stage
    run_here(*arguments, cwd=package.path)
    run_here(*arguments, cwd=package.write("skills.yaml", skills_yaml).path, code=code)


def test_plan_is_a_diff_and_check_is_exit_6(app, cli, package):
    lines = [f"Step {number}." for number in range(9)]
    old = skill("one", instructions="\n".join(lines), tools=["a/old", "a/same"])
    app.seed(package.ship(skills=[old, "gone"], agents=[agent("helper", "gone")]))
    cli("plan", package, "--check")
    app.create_skill("taken")
    new = old | {
        "instructions": old["instructions"].replace("Step 4", "Stop"),
        "tools": ["a/same", "a/z"],
    }
    package.ship(skills=[new, "taken"], agents=[agent("helper", "one")])
    assert cli("plan", package, "--check", code=6).stdout.splitlines() == [
        "- skill gone: retire",
        "~ skill one: update",
        "    instructions:",
        "        Step 2.",
        "        Step 3.",
        "      - Step 4.",
        "      + Stop.",
        "        Step 5.",
        "        Step 6.",
        "    tools:",
        "      - a/old",
        "        a/same",
        "      + a/z",
        "- grant gone to helper: withdraw",
        "+ grant one to helper: create",
        "! skill gone will be retired: it is no longer shipped",
        "! skill taken: skipped: a person has taken it",
        "acme would be seeded (1 skill retired, 1 skill updated, 1 grant withdrawn, 1 grant created, 1 skipped)",
    ]
    assert "\x1b[32m      + Stop.\x1b[0m" in on_terminal("plan", package, url=app.url)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example(command):
    assert (
        f"seeder {command}"
        in run_here(command, "--help").stdout.partition("Example:")[2]
    )


@pytest.mark.parametrize(
    "arguments", [["--help"], ["validate", SUPPORT_DESK], ["lint", SUPPORT_DESK]]
)
def test_help_validate_and_lint_never_import_psycopg(arguments):
    imports = run(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "click" in imports and "psycopg" not in imports


def test_help_lists_boot_first_and_a_typo_gets_a_suggestion():
    assert run_here("--help").stdout.index("Boot:") < run_here("--help").stdout.index(
        "Write a package:"
    )
    assert seeder.__version__ in run_here("--version").stdout
    assert "did you mean 'validate'?" in run_here("valdiate", code=2).stderr


def test_bash_completes_commands_and_options():
    script = f"""
        eval "$({SEEDER} completion bash)"
        COMP_WORDS=(seeder val) COMP_CWORD=1; _seeder_completion {SEEDER}
        COMP_WORDS=(seeder run --cre) COMP_CWORD=2; _seeder_completion {SEEDER}
        echo "${{COMPREPLY[@]}}"
    """
    assert (
        subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout
        == "validate --create-tables\n"
    )
