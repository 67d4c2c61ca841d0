"""The command `plan`, and a plan as text: for a terminal, or as Markdown."""

import re
import sys
from collections.abc import Iterator
from typing import Any

import click

from seeder import boot, log
from seeder.cli import options, output
from seeder.cli.diff import COLOURS, Line, differences, print_differences
from seeder.cli.options import example, option
from seeder.cli.summary import summary
from seeder.planning.items import Key
from seeder.planning.notices import values_if_it_followed, what_it_lacks
from seeder.planning.plan import Change, Notice, Plan
from seeder.planning.rows import PACKAGE_MARK, Link, Row
from seeder.text import one_line, printable

_SIGNS = {
    **dict.fromkeys(["create", "restore"], "+"),
    **dict.fromkeys(["retire", "disable", "withdraw", "hide"], "-"),
}
_FUTURES = {
    "given_back": "get back an edit",
    "rejoined": "get back members",
    "left": "lose members",
    "unlinked": "take other rows along",
    "maybe_restored": "keep a doubtful edit",
    "release_forgotten": "lose its release",
}
_MARKDOWN_CHARACTERS = 60_000  # GitHub refuses a comment of more than 65,536.

Block = tuple[Line, list[Line]]  # a heading, and the differences beneath it


@click.command(
    epilog=example(
        "seeder plan ./package --check",
        "seeder plan ./package --against ./main/package --format markdown",
    )
)
@options.package
@options.connection()
@click.option(
    "--against",
    type=click.Path(readable=False),
    metavar="OLD",
    help="Use no database, and plan for one that holds this package.",
)
@option("--check", is_flag=True, help="Exit 6 unless the package is in effect.")
@options.release
@options.force
@options.skills_only
@options.package_tenant
@options.formats("markdown", help="Markdown suits a pull request.")
def plan(connection: options.ConnectionOptions, check: bool, **settings: Any) -> int:
    """Show what run would change. Writes nothing.

    PACKAGE defaults to TENANT_PACKAGE_DIR.
    """
    planned = boot.plan(
        database_url=connection.url,
        wait=connection.wait,
        on_wait=output.log_waiting,
        on_tenant=lambda tenant: log.bind(tenant=tenant),
        **settings,
    )
    # A hidden change comes with a diff, which cannot be read in a log's one line.
    prints_warnings = settings["against"] and output.chosen_format() == "text"
    if not (prints_warnings and sys.stderr.isatty()):
        output.log_problems(planned.warnings)
    if prints_warnings:
        _print_blocks(_warnings(planned))
    if output.chosen_format() == "json":
        output.print_json(planned.as_json())
    elif output.chosen_format() == "markdown":
        output.print_exactly(_as_markdown(planned))
    else:
        print_plan(planned)
        output.say(f"{planned.tenant} would be {_forecast(planned)}")
    is_held_back = planned.is_outdated and planned.checksum != planned.previous_checksum
    return options.CHECK_FAILED if check and (planned.changes or is_held_back) else 0


def print_plan(plan: Plan) -> None:
    _print_blocks(_blocks(plan))


def _print_blocks(blocks: Iterator[Block]) -> None:
    for heading, details in blocks:
        output.say(f"{heading.sign} {heading.text}", COLOURS[heading.sign])
        print_differences(details)


def _forecast(plan: Plan) -> str:
    if plan.outcome == "seeded" and not plan.changes:  # as when a comment has changed
        return f"{summary(plan)}, with no change to a skill, agent or channel"
    return summary(plan)


def _as_markdown(plan: Plan) -> str:
    """All text from users stands in one code block, which none of it can close."""
    lines = []
    for heading, details in [*_warnings(plan), *_blocks(plan)]:
        lines.append(f"{heading.sign} {heading.text}")
        for line in details:
            indent = "      " if line.sign else "    "
            lines.append(f"{line.sign or ' '}{indent}{line.text}")
    title = f"**The package would be {_forecast(plan)}**\n"
    if not lines:
        return title

    body = printable("\n".join(lines))
    note = ""
    if len(body) > _MARKDOWN_CHARACTERS:
        body = body[:_MARKDOWN_CHARACTERS]
        note = "\nThis is only the start. `seeder plan --against` prints all of it.\n"
    longest_run = max(map(len, re.findall("`+", body)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return f"{title}\n{fence}diff\n{body}\n{fence}\n{note}"


def _warnings(plan: Plan) -> Iterator[Block]:
    """Yield each warning, with the diff that its message may end in."""
    for warning in plan.warnings:
        heading, *diff = str(warning).split("\n")
        yield Line("!", heading), [Line(line[:1], line[1:]) for line in diff]


def _blocks(plan: Plan) -> Iterator[Block]:
    """Yield the changes, then the removals of people's grants, and then the notices."""
    for change in sorted(plan.changes, key=_removes_a_persons_grant):
        heading = Line(_SIGNS.get(change.action, "~"), _describe(change))
        yield heading, list(_details(change))
    for notice in plan.notices:
        details = []
        item = plan.items.get(Key(notice.kind, notice.id))
        if notice.what == "skipped" and item and what_it_lacks(item):
            details = list(differences(item.last, values_if_it_followed(item)))
        yield Line("!", _foretell(notice)), details


def _removes_a_persons_grant(change: Change) -> bool:
    return isinstance(change.before, Link) and change.before.granted_by != PACKAGE_MARK


def _describe(change: Change) -> str:
    kind, name, action = change.kind, change.id, change.action
    if isinstance(link := change.before or change.after, Link):
        name = f"{change.slug} to {link.agent}"
    if _removes_a_persons_grant(change):
        kind = "a person's grant of"
    if action == "rename":
        action += f" from {change.slug}"
    return one_line(f"{kind} {name}: {action}")


def _details(change: Change) -> Iterator[Line]:
    before, after = change.before, change.after
    if change.action == "rename" or not isinstance(after, Row):
        return
    if not isinstance(before, Row):
        yield from differences(None, after.values)
        return
    if before.origin != after.origin:
        yield Line("", "origin: the catalogue again")
    if before.is_linked != after.is_linked:
        yield Line("", "package_id: set")
    if before.is_hidden and not after.is_hidden:
        yield Line("", "deleted_at: removed")
    yield from differences(before.values, after.values)


def _foretell(notice: Notice) -> str:
    subject = f"{notice.kind} {notice.id}"
    what = notice.what.replace("_", " ")
    if notice.is_lasting or notice.what in ("moved", "superseded", "out_of_sync"):
        return one_line(f"{subject}: {what}: {notice.reason}")
    future = _FUTURES.get(notice.what, f"be {what}")
    return one_line(f"{subject} will {future}: {notice.reason}")
