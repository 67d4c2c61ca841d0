"""The commands that read an item's versions: history and show."""

import sys
from collections.abc import Iterator
from dataclasses import asdict, replace

import click

from seeder.cli import options, output
from seeder.cli.diff import Line, differences, print_differences
from seeder.cli.operate import confirm, yes_option
from seeder.cli.options import ConnectionOptions, example, option
from seeder.cli.status import describe
from seeder.errors import SettingsError
from seeder.log import get_logger
from seeder.operations import commands
from seeder.operations.history import Event, History, who_ran
from seeder.operations.history import history as read_history
from seeder.package.model import digests_of
from seeder.package.render import render_skill_md
from seeder.planning.edits import edits_in_row
from seeder.planning.items import Key, Kind
from seeder.store.catalogue import ListedSkill, as_skill
from seeder.store.lookup import pushed, read_blobs
from seeder.text import counted, did_you_mean, one_line, quoted, storable, when


@click.command(
    epilog=example("seeder history triage-ticket", "seeder history --agent front-desk")
)
@click.argument("slug", required=False, type=options.as_slug)
@click.option("--agent", metavar="ID", type=storable, help="An agent's history.")
@click.option("--channel", metavar="ID", type=storable, help="A channel's history.")
@click.option("--erase", is_flag=True, help="Erase the past versions, as after a leak.")
@yes_option
@options.connection()
@options.tenant
@options.formats()
def history(
    slug: str | None,
    agent: str | None,
    channel: str | None,
    erase: bool,
    yes: bool,
    connection: ConnectionOptions,
    tenant: str | None,
) -> None:
    """List the versions of a skill, agent or channel, and what each changed."""
    named: dict[Kind, str | None] = {"skill": slug, "agent": agent, "channel": channel}
    keys = [Key(kind, id) for kind, id in named.items() if id is not None]
    if len(keys) != 1:
        raise click.UsageError("give one of SLUG, --agent and --channel")
    (key,) = keys
    found = connection.read(tenant, read_history, key)
    if erase:
        _erase(connection, tenant, found, yes)
        return

    heading = {str(key.kind): key.id}
    if found.skill:
        _warn_if_taken(found.skill)
        heading = {"slug": key.id, "status": found.skill.status}
    events = list(_with_differences(found.events))
    versions = [_as_json(key, event, lines) for event, lines in events]
    output.show({**heading, "versions": versions}, lambda: _print_events(events))


def _with_differences(events: list[Event]) -> Iterator[tuple[Event, list[Line]]]:
    before = None
    for event in events:
        if event.values is None or event.reason == "renamed":
            yield event, []
        else:
            yield event, list(differences(before, event.values))
            before = event.values


def _print_events(events: list[tuple[Event, list[Line]]]) -> None:
    for index, (event, lines) in enumerate(events):
        time = when(event.at) if event.at else "since the last run"
        what = event.reason
        if event.reason == "renamed" and event.values:
            what += f" from {event.values['former_slug']}"
        if event.grants:
            what += f", with {counted(len(event.grants), 'grant')}"
        for table, rows in (event.dependents or {}).items():
            what += f", with {counted(len(rows), 'row')} of {table}"
        source = event.source
        if who := event.run and who_ran(event.run):
            source += f", {who}"
        output.say(
            f"version {event.version}  {time}  {what}  (from {one_line(source)})",
            "yellow",
        )
        print_differences(lines if index else [])


def _as_json(key: Key, event: Event, lines: list[Line]) -> dict[str, object]:
    document = asdict(event)
    values = document.pop("values")
    document.update(source=event.source, diff=[str(line) for line in lines])
    if values and key.kind == "skill" and event.reason != "renamed":
        values.pop("grants", None)
        return document | {"skill": {"slug": key.id, **values}, "fields": None}
    if values and values.get("endpoint"):
        values["endpoint"] = "***"
    return document | {"skill": None, "fields": values}


def _erase(
    connection: ConnectionOptions, tenant: str | None, found: History, yes: bool
) -> None:
    item = found.item
    subject = f"the {item.kind} {item.id}"
    entries = sum(event.at is not None for event in found.events)
    edits = item.edits.keys() - (edits_in_row(item) if item.is_live else ())
    question = (
        f"This erases the history of {subject}: {counted(entries, 'record')}, "
        f"{counted(len(edits), 'remembered edit')}, "
        "and the files that nothing else uses."
    )
    if not (item.is_live and item.is_shipped):
        question += " It is not in effect now, and would return without its edits."
    confirm(question, yes)
    files = connection.write(tenant, commands.erase_history, item.key)
    text = (
        f"erased {counted(entries, 'record')} and {counted(files, 'file')} of {subject}"
    )
    output.show({"outcome": "erased", "entries": entries, "files": files}, text)


@click.command(epilog=example("seeder show write-help-article --version 1 > SKILL.md"))
@options.slug
@option(
    "--version",
    type=int,
    metavar="N",
    envvar="SEEDER_SKILL_VERSION",
    help="Defaults to the latest.",
)
@click.option("--file", metavar="PATH", help="Print this file of the skill instead.")
@options.connection()
@options.tenant
@options.formats()
def show(
    slug: str,
    version: int | None,
    file: str | None,
    connection: ConnectionOptions,
    tenant: str | None,
) -> None:
    """Print a skill as a SKILL.md that a package can use."""
    found = connection.read(tenant, read_history, Key("skill", slug))
    assert found.skill
    _warn_if_taken(found.skill)
    version = found.item.version if version is None else version
    skill = as_skill(slug, found.values_of(version))
    files = digests_of(skill)
    if file is not None:
        if file not in files:
            raise SettingsError(
                f"this version has no file {quoted(file)}{did_you_mean(file, files)}"
            )
        blobs = connection.read(tenant, lambda each, _: read_blobs(each, [files[file]]))
        _print_file(blobs[files[file]])
        return

    copies = connection.read(tenant, pushed).get(slug, [])
    document = describe(replace(found.skill, version=version, skill=skill), copies)
    document |= {"instructions": skill.instructions, "files": files}
    output.show(document, lambda: output.print_exactly(render_skill_md(skill)))
    # These go to stderr, so that stdout is only the file.
    for copy in copies if output.chosen_format() == "text" else ():
        get_logger().info("pushed", **copy)


def _warn_if_taken(skill: ListedSkill) -> None:
    if skill.status == "taken":
        reason = "someone else has the slug now, so these versions are from before"
        get_logger().warning("skill_taken", slug=skill.slug, reason=reason)


def _print_file(content: bytes) -> None:
    if sys.stdout.isatty():
        output.print_exactly(content.decode(errors="backslashreplace"))
    else:
        sys.stdout.buffer.write(content)
