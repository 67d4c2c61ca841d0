"""One `validate` checks every tenant's layer over a shared base."""

import pytest

from tests.support.packages import PackageFolder, skill
from tests.support.processes import run_here


@pytest.fixture
def validate(tmp_path):
    """Runs beside a base with one warning, and the tenants acme, beta and zeta."""
    base = PackageFolder(tmp_path / "base", "base")
    base.ship(skills=[skill("one", instructions="Refund within 14 days.", owner="me")])
    for name in ("acme", "beta", "zeta"):
        PackageFolder(tmp_path / name, name).write("seeder.yaml", "extends: ../base")
    stale = {"replace": [{"old": "within 30 days", "new": "within 45 days"}]}
    PackageFolder(tmp_path / "beta", "beta").ship(
        skills=[{"slug": "one", "instructions": stale}]
    )
    return lambda *words, **more: run_here("validate", *words, cwd=tmp_path, **more)


def test_each_package_gets_a_verdict_and_a_shared_problem_one_line(validate):
    lines = validate("acme", "beta", "absent", "zeta", code=3).stdout.splitlines()
    missing, shared, stale, *verdicts = lines
    assert missing == "absent:1:1: error: no such folder"
    assert shared.startswith("base/skills.yaml:6:3: warning:")
    assert stale.startswith("beta/skills.yaml:") and "within 14 days" in stale
    assert verdicts == [
        "acme: valid (1 skill, 0 agents, 0 channels)",
        "beta: refused: 1 error, 1 warning",
        "absent: refused: 1 error, 0 warnings",
        "zeta: valid (1 skill, 0 agents, 0 channels)",
    ]


def test_the_exit_code_is_the_worst_of_all(validate):
    validate("acme", "zeta")
    validate("acme", "zeta", "--strict", code=3)
    validate("beta", "acme", code=3)


def test_json_holds_each_packages_own_document(validate):
    document = validate("acme", "beta", "--json", code=3).json
    assert (document["valid"], len(document["problems"])) == (False, 2)
    assert document["packages"] == [
        {"path": "acme"} | validate("acme", "--json").json,
        {"path": "beta"} | validate("beta", "--json", code=3).json,
    ]
    assert validate("acme", "zeta", "--json").json["valid"]


def test_a_pull_request_gets_one_annotation_for_a_shared_problem(validate):
    shown = validate("acme", "zeta", "--format", "github").stdout
    assert shown.count("::warning file=base/skills.yaml") == 1


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_url_given_as_a_package_keeps_its_password(validate, form):
    done = validate("acme", "postgres://me:hunter2@db/app", "--format", form, code=3)
    assert "hunter2" not in done.stdout + done.stderr
