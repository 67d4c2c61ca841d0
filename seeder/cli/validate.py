"""The commands that check a package: validate and lint."""

import os
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import click

from seeder.catalogue.budget import Budget, load_within
from seeder.cli import options, output, prompt_options
from seeder.cli.options import example, option
from seeder.errors import PackageError, Problem
from seeder.package.load import load
from seeder.package.source import Source, read_source
from seeder.text import counted, printable, without_passwords

formats = options.formats("github", help="github annotates a pull request.")


class _Result(NamedTuple):
    """What a check has found, for every format."""

    document: dict[str, Any]
    problems: Sequence[Problem]
    verdict: str
    exit_code: int = 0
    tenant: str = ""  # of a valid package


@click.command(
    epilog=example(
        "seeder validate ./package --strict",
        "seeder validate tenants/*",
        "seeder validate ./package --mode inline",
    )
)
@options.package
@click.argument(
    "others", metavar="[PACKAGE]...", nargs=-1, type=click.Path(readable=False)
)
@option("--strict", is_flag=True, help="Fail on warnings too.")
@prompt_options.prompt_mode(
    "inline also checks that each agent's skills fit a system prompt."
)
@prompt_options.budget
@options.skills_only
@options.package_tenant
@formats
def validate(
    package: str,
    others: tuple[str, ...],
    strict: bool,
    mode: str,
    warn_bytes: int | None,
    max_bytes: int,
    skills_only: bool,
    tenant: str | None,
) -> int:
    """Check that a package can be seeded, or each of several. Needs no database.

    PACKAGE defaults to TENANT_PACKAGE_DIR.
    """
    budget = Budget(warn_bytes, max_bytes) if mode == "inline" else None
    results = {
        path: _check(read_source(path, tenant, skills_only), budget, strict)
        for path in (package, *others)
    }
    return _show(_together(results) if others else results[package])


def _check(source: Source, budget: Budget | None, strict: bool) -> _Result:
    try:
        valid = load_within(source, budget) if budget else load(source)
    except PackageError as error:
        return _refusal(error.problems, {})
    # The origins of every field take time to collect, and only JSON shows them.
    document = valid.as_json() if output.chosen_format() == "json" else {}
    if strict and valid.warnings:
        return _refusal(valid.warnings, document)
    counts = [
        counted(len(valid.skills), "skill"),
        counted(len(valid.agents) + len(valid.left_out), "agent"),
        counted(len(valid.channels), "channel"),
    ]
    verdict = f"valid ({', '.join(counts)})"
    return _Result(document, valid.warnings, verdict, tenant=valid.tenant)


def _together(results: dict[str, _Result]) -> _Result:
    """Join several packages' results. A problem of a shared base is listed once."""
    problems = sorted({each for result in results.values() for each in result.problems})
    exit_code = max(result.exit_code for result in results.values())
    # A path may be a database's URL, given by mistake.
    named = [(without_passwords(path), result) for path, result in results.items()]
    document = {
        "valid": not exit_code,
        "problems": [problem._asdict() for problem in problems],
        "packages": [{"path": path} | result.document for path, result in named],
    }
    verdicts = "\n".join(f"{path}: {result.verdict}" for path, result in named)
    return _Result(document, problems, verdicts, exit_code)


@click.command(
    epilog=example("seeder lint ./package", "seeder lint ./package --tools tools.txt")
)
@options.package
@click.option(
    "--tools",
    "tools_file",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Check tool refs against this list, which has one ref on each line.",
)
@click.option(
    "--database-url",
    metavar="URL",
    help="Check tool refs against this database. DATABASE_URL is not used.",
)
@click.option(
    "--all",
    "all_layers",
    is_flag=True,
    help="Check the text of inherited and included skills too.",
)
@formats
def lint(
    package: str, tools_file: Path | None, database_url: str | None, all_layers: bool
) -> int:
    """Find skills that can be seeded, but are unlikely to work.

    Exits 6 if it finds any. PACKAGE defaults to TENANT_PACKAGE_DIR.
    """
    if database_url == "":  # an unset variable in a script must not skip the check
        raise click.BadParameter("it is empty", param_hint="--database-url")
    # Importing here keeps validate quick, and loads psycopg only if it is needed.
    from seeder.authoring import lint as rules

    try:
        tools = rules.read_tools(tools_file) if tools_file else []
        if database_url:
            from seeder.store.lookup import connected_tools

            with options.ConnectionOptions(database_url, wait=5).open() as database:
                tools += database.read(connected_tools)
        findings = rules.lint(package, tools=tools, all_layers=all_layers)
    except PackageError as error:
        return _show(_refusal(error.problems, {}))
    document = {"findings": [asdict(finding) for finding in findings]}
    problems = [finding.as_problem() for finding in findings]
    verdict = counted(len(findings), "finding") if findings else "no findings"
    exit_code = options.CHECK_FAILED if findings else 0
    return _show(_Result(document, problems, verdict, exit_code))


def _refusal(problems: Sequence[Problem], document: dict[str, Any]) -> _Result:
    errors = sum(problem.severity == "error" for problem in problems)
    counts = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}"
    listed = [problem._asdict() for problem in problems]
    document = document | {"valid": False, "problems": listed}
    return _Result(document, problems, f"refused: {counts}", PackageError.exit_code)


def _show(result: _Result) -> int:
    """Print a result, and return its exit code."""
    if output.chosen_format() == "github":
        _print_annotations(result.problems)
    elif output.chosen_format() == "text":
        output.print_problems(result.problems, sys.stdout)
    label = f"{result.tenant}: " if result.tenant else ""
    output.show(result.document, label + result.verdict)
    return result.exit_code


def _print_annotations(problems: Sequence[Problem]) -> None:
    """Print GitHub's workflow commands, which put each problem beside its line."""
    # GitHub wants paths from the repository's root, wherever the step runs.
    root = os.path.realpath(os.environ.get("GITHUB_WORKSPACE") or os.curdir)
    for problem in problems:
        path = os.path.relpath(os.path.realpath(problem.file), root)
        path = _escaped(path).replace(":", "%3A").replace(",", "%2C")
        place = f"file={path},line={problem.line},col={problem.column}"
        print(f"::{problem.severity} {place}::{_escaped(problem.text)}")


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
