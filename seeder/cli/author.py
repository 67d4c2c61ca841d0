"""The commands that write files: init, add, build and export."""

import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import click

from seeder.authoring import starter
from seeder.authoring.add import add as add_skill
from seeder.authoring.build import build_for_openbot, build_package, build_skills
from seeder.cli import options, output
from seeder.cli.diff import differences, print_differences
from seeder.cli.options import Command, example, option
from seeder.log import get_logger
from seeder.package.source import Source, read_source
from seeder.text import counted, listed

folder = click.argument(
    "folder", metavar="DIR", type=options.NewFolder(file_okay=False, path_type=Path)
)


def overwrite(text: str) -> Callable[[Command], Command]:
    """Add --overwrite. It has no variable, which could be left set by mistake."""
    return click.option("--overwrite", is_flag=True, help=text)


@contextmanager
def clean_up_if_interrupted() -> Iterator[None]:
    """Make Ctrl-C and SIGTERM raise, so that half-written files are taken back.

    Other commands exit at once, because PostgreSQL rolls their work back.
    """
    numbers = (signal.SIGINT, signal.SIGTERM)

    def stop(received: int, frame: object) -> None:
        for number in numbers:  # a second Ctrl-C must not interrupt the cleanup
            signal.signal(number, signal.SIG_IGN)
        sys.exit(128 + received)

    previous = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def warn_of_skill(slug: str, reason: str) -> None:
    get_logger().warning("skill_not_exact", slug=slug, reason=reason)


@click.command(
    epilog=example("seeder init ./package", "seeder init ./acme --extends ./upstream")
)
@folder
@click.option(
    "--extends",
    "base",
    metavar="PATH",
    type=click.Path(path_type=Path),
    help="Start a layer on top of this package.",
)
@option(
    "--tenant",
    metavar="ID",
    help="Defaults to the tenant of --extends, or else to the folder's name.",
)
@overwrite("Replace existing files.")
@options.formats()
@clean_up_if_interrupted()
def init(folder: Path, base: Path | None, tenant: str | None, overwrite: bool) -> None:
    """Start a small package, or a fork of another."""
    if base:
        files = starter.init_fork(folder, base, tenant, overwrite)
    else:
        files = starter.init(folder, tenant, overwrite)
    output.show({"files": files}, f"wrote {', '.join(files)} in {folder}")


@click.command(epilog=example("seeder add ~/Downloads/pdf.zip ./package"))
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@options.package
@click.option(
    "--as", "slug", metavar="SLUG", help="Defaults to the name of the skill's folder."
)
@overwrite("Replace the skill that has this slug.")
@options.formats()
@clean_up_if_interrupted()
def add(source: Path, package: str, slug: str | None, overwrite: bool) -> None:
    """Copy in a skill folder, or a zip of one.

    PACKAGE defaults to TENANT_PACKAGE_DIR.
    """
    added = add_skill(source, Path(package), slug, overwrite)
    output.log_problems(added.warnings)
    document = {
        "slug": added.folder.name,
        "folder": str(added.folder),
        "replaced": added.replaced,
        "removed": added.removed,
    }
    lines = [f"replaced {added.folder / path}" for path in added.replaced]
    lines += [f"removed {added.folder / path}" for path in added.removed]
    output.show(document, "\n".join([*lines, f"added {added.folder}"]))


@click.command(
    epilog=example(
        "seeder build ./package ./dist",
        "seeder build ./package .claude/skills --as skills --overwrite",
        "seeder build ./package ./openbot-package --as openbot",
    )
)
@click.argument("package", type=click.Path(readable=False))
@folder
@click.option(
    "--as",
    "form",
    type=click.Choice(["package", "skills", "openbot"]),
    default="package",
    show_default=True,
    help="skills: a folder for each skill, valid by the Agent Skills specification. "
    "openbot: the package for an unmodified OpenBot server.",
)
@overwrite("Replace an earlier build in DIR.")
@options.package_tenant
@options.formats()
@clean_up_if_interrupted()
def build(
    package: str, folder: Path, form: str, overwrite: bool, tenant: str | None
) -> None:
    """Write a package that stands alone, with all that it extends and includes."""
    source = read_source(package, tenant)
    if form == "openbot":
        _build_for_openbot(source, folder, overwrite)
        return
    if form == "skills":
        built = build_skills(source, folder, overwrite, warn_of_skill)
        text = f"wrote {counted(len(built.skills), 'skill')} in {folder}"
    else:
        built = build_package(source, folder, overwrite)
        text = f"built in {folder} ({counted(len(source.layers), 'layer')})"
        if built.tenant:
            text = f"{built.tenant}: {text}"
        else:
            text += "; it has no brand.yaml, so each run needs --tenant"
    output.log_problems(built.warnings)
    document = {"tenant": built.tenant or None, "folder": str(folder)}
    output.show(document | {"skills": sorted(built.skills)}, text)


def _build_for_openbot(source: Source, folder: Path, overwrite: bool) -> None:
    """Print the server's variables in a form that can be appended to a .env file."""
    package, server = build_for_openbot(source, folder, overwrite)
    output.log_problems(package.warnings)
    lines = ["# For OpenBot's server. If it has a DEPLOYMENT_ID already, keep that."]
    lines += [
        f"{name}={shlex.quote(value)}" for name, value in server.variables.items()
    ]
    if "DEPLOYMENT_ID" not in server.variables:
        lines.append(
            "# Set DEPLOYMENT_ID to the first of these ids that it has ever had:"
        )
        lines += [f"# DEPLOYMENT_ID={shlex.quote(id)}" for id in server.deployment_ids]
    if server.needs:
        lines.append(f"# It also needs: {', '.join(server.needs)}")
    document = {
        "tenant": package.tenant,
        "folder": str(folder),
        "variables": server.variables,
        "deployment_ids": server.deployment_ids,
        "needs": server.needs,
    }
    output.show(document, "\n".join(lines))


@click.command(
    epilog=example("seeder export ./package && git diff", "seeder export ./new-folder")
)
@folder
@option("--include-personal", is_flag=True, help="Export people's own skills too.")
@click.option(
    "--prefer-database",
    is_flag=True,
    help="Where an edit conflicts with the package, write the edit's passage.",
)
@click.option(
    "--only",
    multiple=True,
    metavar="SLUG",
    type=options.as_slug,
    help="Export just this skill. It can be repeated.",
)
@option("--check", is_flag=True, help="Write nothing, and exit 6 if DIR lacks an edit.")
@overwrite("Replace existing files, if DIR is not a package.")
@options.connection()
@options.tenant
@options.formats()
def export(
    folder: Path,
    include_personal: bool,
    prefer_database: bool,
    only: tuple[str, ...],
    check: bool,
    overwrite: bool,
    connection: options.ConnectionOptions,
    tenant: str | None,
) -> int:
    """Write what people edited or added in the application into the package in DIR.

    Exit 6 if an edit of a skill is left behind. If DIR holds no package yet, write all
    the deployment's skills as a new one.
    """
    # Imported here because it loads psycopg, which the other commands do not need.
    from seeder.authoring.export import export_to, read_deployment

    deployment = connection.read(
        tenant, read_deployment, folder, include_personal, only
    )
    for note in deployment.notes:
        get_logger().warning("edit_noted", reason=note)
    with clean_up_if_interrupted():
        exported = export_to(
            folder,
            deployment,
            warn_of_skill,
            overwrite=overwrite,
            prefer_database=prefer_database,
            check=check,
        )
    if output.chosen_format() == "text":
        for each in exported.replaced:
            output.say(f"{each['slug']}: the edit replaces the package's passage")
            field = each["field"]
            print_differences(
                differences({field: each["package"]}, {field: each["edit"]})
            )
    changed, wrote = ("would change", "would write") if check else ("changed", "wrote")
    lines = [f"{changed} {file}" for file in exported.files]
    if exported.skills or not deployment.into_existing_package:
        lines.append(f"{wrote} {counted(len(exported.skills), 'skill')} in {folder}")
    else:
        lines.append(f"nothing to write in {folder}")
    if exported.left_behind:
        lines.append(f"left edits behind in {listed(exported.left_behind, most=5)}")
    output.show(asdict(exported), "\n".join(lines))
    is_incomplete = exported.left_behind or (check and exported.skills)
    return options.CHECK_FAILED if is_incomplete else 0
