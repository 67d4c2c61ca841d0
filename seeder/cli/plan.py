"""The command `plan`, and a plan as text: for a terminal, or as Markdown."""

import html
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import click

from seeder import boot, log
from seeder.cli import options, output
from seeder.cli.diff import (
    COLOURS,
    Line,
    conflict_lines,
    differences,
    print_differences,
)
from seeder.cli.options import example, option
from seeder.cli.summary import summary
from seeder.planning.items import PACKAGE_MARK, Key, Link
from seeder.planning.plan import Change, Notice, Plan
from seeder.planning.rows import Row
from seeder.text import counted, one_line, printable

_SIGNS = {
    **dict.fromkeys(["create", "restore"], "+"),
    **dict.fromkeys(["retire", "disable", "withdraw", "hide"], "-"),
}
_FUTURES = {
    "stops_replication": "stop logical replication",
    "rejoined": "get back members",
    "left": "lose members",
    "unlinked": "take other rows along",
    "release_forgotten": "lose its release",
}

# Sizes in Markdown, in characters. GitHub refuses a comment of more than 65,536.
_COMMENT = 64_000
_LIST = 48_000  # The rest is kept for differences.
_HEADING = 500
_SHORT_DIFFERENCE = 2_000  # A longer one is collapsed, and may be cut to fit.

_SECTION = """
<details{open}><summary><code>{heading}</code></summary>

```diff
{body}
```
</details>
"""
_HOW_TO_SEE_ALL = "`seeder plan` without `--format markdown` prints everything."


class Block(NamedTuple):
    """A change, a notice or a warning, with the differences beneath it."""

    heading: Line
    details: Sequence[Line] = ()
    is_new: bool = False  # It only concerns something that the plan creates.
    # A line for each bundled file that changes, and whether that file is executable.
    files: Sequence[tuple[str, bool]] = ()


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
@options.allow_missing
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
        if sys.stdout.isatty():
            _print_list_if_long(planned)
        output.say(f"{planned.tenant} would be {_forecast(planned)}")
    is_held_back = planned.is_outdated and planned.checksum != planned.previous_checksum
    return options.CHECK_FAILED if check and (planned.changes or is_held_back) else 0


def print_plan(plan: Plan) -> None:
    _print_blocks(_blocks(plan))


def _print_blocks(blocks: Iterable[Block]) -> None:
    for block in blocks:
        sign = block.heading.sign
        output.say(f"{sign} {block.heading.text}", COLOURS[sign])
        print_differences(block.details)


def _print_list_if_long(plan: Plan) -> None:
    """List the headings again if the differences alone fill the terminal.

    Only the end stays in view, so the most important headings come last.
    """
    blocks = _by_importance(plan)
    columns, rows = shutil.get_terminal_size()
    height = sum(
        1 + len(line.text) // columns for block in blocks for line in block.details
    )
    if height > rows:
        output.say("\nIn short:")
        for block in sorted(blocks, key=_rank, reverse=True):
            executables = [line for line, is_executable in block.files if is_executable]
            for line in [_heading(block), *executables]:
                output.say(line, COLOURS[line[0]])


def _forecast(plan: Plan) -> str:
    if plan.outcome == "seeded" and not plan.changes:  # as when a comment has changed
        return f"{summary(plan)}, with no change to a skill, agent or channel"
    return summary(plan)


def _by_importance(plan: Plan) -> list[Block]:
    return sorted([*_warnings(plan), *_blocks(plan)], key=_rank)


def _rank(block: Block) -> tuple[bool, int]:
    """Sort warnings first, then updates, removals, additions and new items."""
    return block.is_new, "!~-+".index(block.heading.sign)


def _as_markdown(plan: Plan) -> str:
    """Return a list of all changes and warnings, followed by their differences.

    Users' text is only ever shown as code. In a code block each line starts with a sign
    or an indent, so none can close the block.
    """
    blocks = _by_importance(plan)
    text = f"**The package would be {_forecast(plan)}**\n"
    if blocks:
        text += _markdown_list(blocks)

    shown = [block for block in blocks if block.details]
    missing = len(shown)
    for is_new in (False, True):
        group = [block for block in shown if block.is_new == is_new]
        sections = _markdown_sections(group, _COMMENT - len(text))
        text += "".join(sections)
        missing -= len(sections)
    if missing:
        text += f"\n{counted(missing, 'difference')} did not fit. {_HOW_TO_SEE_ALL}\n"
    return text


def _markdown_list(blocks: list[Block]) -> str:
    """List the headings and their files, or as many of the most important as fit.

    Executable files are placed first, then headings, and then the other files, which
    the headings count. Warnings, updates, removals and additions take turns, so that
    thousands of one sort cannot hide another. New items get the room that is left.
    """
    entries = []  # each line, after its place in the order of importance
    for (is_new, _), group in groupby(blocks, _rank):
        for turn, block in enumerate(group):
            entries.append(((1, is_new, turn), _heading(block)))
            entries += [
                ((0 if is_executable else 2, is_new, turn), line)
                for line, is_executable in block.files
            ]
    lines = [line + "\n" for _, line in entries]
    room = _LIST
    for index in sorted(range(len(entries)), key=lambda index: entries[index][0]):
        room -= len(lines[index])
        if room < 0:
            lines[index] = ""
    text = f"\n```diff\n{''.join(lines)}```\n"
    if missing := lines.count(""):
        text += f"\n**The list lacks {counted(missing, 'line')}.** {_HOW_TO_SEE_ALL}\n"
    return text


def _markdown_sections(blocks: list[Block], room: int) -> list[str]:
    """Return a section for each block that fits into `room` characters.

    The shortest are placed first, and the longer ones share what they leave.
    """
    bodies = ["\n".join(map(_markdown_line, block.details)) for block in blocks]
    sections: dict[int, str] = {}
    for index in sorted(range(len(blocks)), key=lambda index: len(bodies[index])):
        share = max(room // (len(blocks) - len(sections)), _SHORT_DIFFERENCE)
        section = _markdown_section(blocks[index], bodies[index], share)
        if len(section) > room:
            break
        sections[index] = section
        room -= len(section)
    return [sections[index] for index in sorted(sections)]


def _markdown_section(block: Block, body: str, size: int) -> str:
    """Return a collapsible section, whose body is cut if it would exceed `size`."""
    is_open = not block.is_new and len(body) <= _SHORT_DIFFERENCE
    fields = {
        "open": " open" if is_open else "",
        "heading": html.escape(_heading(block)),
    }
    cut = f"…\n! This is only the start. {_HOW_TO_SEE_ALL}"
    most = max(size - len(_SECTION.format(body=cut, **fields)), _SHORT_DIFFERENCE)
    if len(body) > most:
        body = body[:most] + cut
    return _SECTION.format(body=body, **fields)


def _heading(block: Block) -> str:
    """Return a block's line in a list, which counts its files."""
    files = f" ({counted(len(block.files), 'file')})" if block.files else ""
    text = f"{block.heading.sign} {block.heading.text}{files}"
    return one_line(printable(text), _HEADING)


def _markdown_line(line: Line) -> str:
    indent = "      " if line.sign else "    "
    text = printable(line.text).replace("\n", "\\n")
    return f"{line.sign or ' '}{indent}{text}"


def _warnings(plan: Plan) -> Iterator[Block]:
    """Yield each warning, with the diff that its message may end in."""
    for warning in plan.warnings:
        heading, *diff = str(warning).split("\n")
        yield Block(Line("!", heading), [Line(line[:1], line[1:]) for line in diff])


def _blocks(plan: Plan) -> Iterator[Block]:
    """Yield the changes, then the removals of people's grants, and then the notices."""
    created = {(each.kind, each.id) for each in plan.changes if each.action == "create"}
    for change in sorted(plan.changes, key=_removes_a_persons_grant):
        heading = Line(_SIGNS.get(change.action, "~"), _describe(change))
        # A grant of a skill that exists already is not new, as it changes who has it.
        subject = (
            ("skill", change.slug)
            if change.kind == "grant"
            else (change.kind, change.id)
        )
        details = list(_details(change))
        yield Block(heading, details, subject in created, list(_file_changes(change)))
    for notice in plan.notices:
        details = []
        if notice.what == "conflict":
            details = list(conflict_lines(plan.passages[Key(notice.kind, notice.id)]))
        yield Block(Line("!", _foretell(notice)), details)


def _removes_a_persons_grant(change: Change) -> bool:
    return isinstance(change.before, Link) and change.before.granted_by != PACKAGE_MARK


def _describe(change: Change) -> str:
    kind, name, action = str(change.kind), change.id, str(change.action)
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


def _file_changes(change: Change) -> Iterator[tuple[str, bool]]:
    """Yield `Block.files`: those whose content or executable bit becomes different."""
    old, new = _bundled(change.before), _bundled(change.after)
    for path, (_, is_executable) in sorted((old | new).items()):
        # If a renamed skill is also updated, that is a change of its own.
        if old.get(path) != new.get(path) and change.action != "rename":
            sign = "+" if path not in old else "~" if path in new else "-"
            kind = "executable file" if is_executable else "file"
            yield f"{sign}     {kind} {change.id}/{printable(path)}", is_executable


def _bundled(row: Row | Link | None) -> dict[str, tuple[str, bool]]:
    """Map each file of a skill to its digest, and to whether it is executable."""
    extras = row.values.get("extras", {}) if isinstance(row, Row) else {}
    executable = set(extras.get("executable", ()))
    return {
        path: (digest, path in executable)
        for path, digest in extras.get("files", {}).items()
    }


def _foretell(notice: Notice) -> str:
    subject = f"{notice.kind} {notice.id}"
    what = notice.what.replace("_", " ")
    if notice.is_lasting or notice.what in ("moved", "superseded", "out_of_sync"):
        return one_line(f"{subject}: {what}: {notice.reason}")
    future = _FUTURES.get(notice.what, f"be {what}")
    return one_line(f"{subject} will {future}: {notice.reason}")
