"""A fork that lives in git beside its upstream's files, and pulls."""

import os
import shutil
import subprocess

import pytest
import yaml

import seeder
from tests.support.packages import ROOT, SUPPORT_DESK
from tests.support.processes import SEEDER, run_here

NEW_SKILL = """
  - slug: close-ticket
    title: Close a ticket
    summary: Close a ticket that is solved.
    instructions: Thank the customer.
"""


def git(folder, *arguments):
    settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"]
    flags = [word for setting in settings for word in ("-c", setting)]
    subprocess.run(
        ["git", *flags, *arguments], cwd=folder, check=True, capture_output=True
    )


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--message=A change")


@pytest.fixture
def upstream(tmp_path):
    shutil.copytree(SUPPORT_DESK, tmp_path / "upstream/support-desk")
    git(tmp_path / "upstream", "init")
    commit(tmp_path / "upstream")
    return tmp_path / "upstream/support-desk"


@pytest.fixture
def fork(upstream, tmp_path):
    git(tmp_path, "clone", "upstream", "clone")
    fork = shutil.copytree(ROOT / "packages/fork", tmp_path / "clone/fork")
    commit(fork)
    return fork


def release(upstream, fork, *replacements):
    """Upstream changes its files, and the fork pulls. A conflict would fail the pull."""
    for old, new in replacements:
        for file in upstream.glob("*.yaml"):
            file.write_text(file.read_text().replace(old, new))
    commit(upstream)
    git(fork, "pull", "--no-rebase", "--no-edit")


def test_upstreams_changes_arrive_and_the_forks_stay(app, upstream, fork):
    app.seed(fork)
    app.create_agent("mine")
    app.grant("hand-over", "mine")
    release(
        upstream,
        fork,
        ("within 30 days", "within 60 days"),
        ("\nskills:\n", f"\nskills:{NEW_SKILL}"),
        ("hand-over", "pass-on"),
        ("slug: pass-on\n", "slug: pass-on\n    former_slugs: [hand-over]\n"),
    )
    app.seed(fork)
    skills = app.skills()
    assert "within 60 days" in skills["issue-refund"]
    assert "erp/credit_note" in app.tools("issue-refund")
    assert "billing/create_refund" not in app.tools("issue-refund")
    assert {"close-ticket", "track-order", "pass-on"} <= skills.keys()
    assert not {"report-bug", "hand-over"} & skills.keys()
    assert ("pass-on", "mine", "person") in app.grants()


@pytest.mark.parametrize(
    "slug, declared",
    [("issue-refund", True), ("issue-refund", False), ("report-bug", True)],
)
def test_renaming_a_patched_skill_is_an_error_that_names_it(
    upstream, fork, slug, declared
):
    former = f"    former_slugs: [{slug}]\n" if declared else ""
    release(
        upstream,
        fork,
        (slug, f"{slug}s"),
        (f"slug: {slug}s\n", f"slug: {slug}s\n{former}"),
    )
    problems = run_here("validate", fork, code=3).stdout
    assert "fork/skills.yaml" in problems
    assert f"skill '{slug}'" in problems
    assert f"'{slug}s'" in problems


@pytest.mark.parametrize("name", ["fork", "staging"])
def test_the_examples_have_no_warnings(name):
    assert seeder.validate(ROOT / "packages" / name).warnings == ()


@pytest.mark.parametrize(
    "base_branch, summary, lint_code",
    [
        ("valid", "14 days", 0),
        ("without the package", "no valid one to compare", 0),
        ("broken", "no valid one to compare", 6),
    ],
)
def test_the_documented_workflow_reports_on_a_pull_request(
    tmp_path, base_branch, summary, lint_code
):
    repository = tmp_path / "repository"
    skills = repository / "package/skills.yaml"
    git(tmp_path, "init", "--initial-branch=main", "repository")
    (repository / "README.md").write_text("Ours.")
    if base_branch != "without the package":
        shutil.copytree(SUPPORT_DESK, skills.parent)
    if base_branch == "broken":
        skills.write_text("skills: [")
    commit(repository)
    git(repository, "checkout", "-b", "change")
    shutil.copytree(SUPPORT_DESK, skills.parent, dirs_exist_ok=True)
    unused = NEW_SKILL if lint_code else ""
    skills.write_text(skills.read_text().replace("30 days", "14 days") + unused)
    commit(repository)
    git(tmp_path, "clone", "--branch=change", "repository", "new")
    git(tmp_path, "clone", "--branch=main", "repository", "old")

    assert workflow_step("Plan", tmp_path).returncode == 0
    assert summary in (tmp_path / "summary.md").read_text()
    lint = workflow_step("Lint", tmp_path)
    assert lint.returncode == lint_code
    assert lint.stdout.startswith("::warning file=package/skills.yaml") == bool(unused)


def workflow_step(name, folder):
    workflow = yaml.safe_load((ROOT / "examples/pull-request.yaml").read_text())
    steps = {step.get("name"): step for step in workflow["jobs"]["plan"]["steps"]}
    variables = os.environ | {
        "PATH": os.path.dirname(SEEDER) + os.pathsep + os.environ["PATH"],
        "GITHUB_STEP_SUMMARY": "summary.md",
    }
    script = ["bash", "-ec", steps[name]["run"]]
    return subprocess.run(
        script, cwd=folder, env=variables, capture_output=True, text=True
    )
