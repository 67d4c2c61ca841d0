"""The commands that read an item's versions: history and show."""

import sys
from dataclasses import replace
from datetime import datetime
from typing import Any

import click

from seeder.cli import options, output
from seeder.cli.diff import differences, print_differences
from seeder.cli.operate import NAME_ONE_ITEM, confirm, item_options, yes_option
from seeder.cli.options import ConnectionOptions, example, option
from seeder.cli.status import describe
from seeder.errors import SettingsError
from seeder.log import get_logger
from seeder.operations import commands
from seeder.operations.history import Event, History, changes, who_ran
from seeder.operations.history import history as read_history
from seeder.operations.past import skill_at
from seeder.package.model import digests_of
from seeder.package.render import render_skill_md
from seeder.planning.items import Key
from seeder.store.catalogue import ListedSkill, as_skill
from seeder.store.lookup import pushed, read_blobs
from seeder.text import as_spelt_in, counted, did_you_mean, one_line, quoted, when

_JSON_KEYS = (
    "is_dated",
    "after",
    "version",
    "reason",
    "source",
    "checksum",
    "run",
    "former_slug",
    "given",
    "taken",
    "granted_by",
    "grants",
    "dependents",
)


@click.command(
    epilog=example(
        "seeder history --since 2027-01-15",
        "seeder history triage-ticket",
        "seeder history --agent front-desk",
    )
)
@item_options
@click.option(
    "--since",
    type=options.as_time,
    metavar="TIME",
    help="Start at this time, which is in UTC unless it has a zone.",
)
@click.option("--erase", is_flag=True, help="Erase the past versions, as after a leak.")
@yes_option
@options.connection()
@options.tenant
@options.formats()
@output.pager()
def history(
    key: Key | None,
    since: datetime | None,
    erase: bool,
    yes: bool,
    connection: ConnectionOptions,
    tenant: str | None,
) -> None:
    """List the tenant's changes, newest first.

    For one skill, agent or channel, list its versions and what each changed.
    """
    if erase and key is None:
        raise click.UsageError(NAME_ONE_ITEM)
    if erase and since:
        raise click.UsageError("--erase takes all earlier versions, and no --since")
    if key is None:
        _show_log(*connection.read(tenant, changes, since))
    elif erase:
        _erase(connection, tenant, connection.read(tenant, read_history, key), yes)
    else:
        _show_versions(connection.read(tenant, read_history, key), since)


def _show_log(events: list[Event], unknown: list[str]) -> None:
    def print_lines() -> None:
        earlier_slugs: dict[Key, str] = {}
        for event in events:
            # Going back in time, a skill has its former slug before each rename.
            id = earlier_slugs.get(event.key, event.key.id)
            earlier_slugs[event.key] = event.former_slug or id
            subject = id if event.key.kind == "skill" else f"{event.key.kind} {id}"
            version = f" v{event.version}" if event.values else ""
            # A deployment is known by its release, and a command by who gave it.
            who = event.run and who_ran(event.run, briefly=bool(event.checksum))
            what = f"{subject}{version} {event.what}"
            output.say(_line(event, what, [who or event.source]))
        if not events:
            output.say("no changes")
        output.print_section("unknown", unknown)

    entries = [event.key._asdict() | _as_json(event) for event in events]
    output.show({"changes": entries, "unknown": unknown}, print_lines)


def _show_versions(found: History, since: datetime | None) -> None:
    key = found.item.key
    heading = {str(key.kind): key.id}
    if found.skill:
        _warn_if_taken(found.skill)
        heading = {"slug": key.id, "status": found.skill.status}
    shown = []
    before = None
    for event in found.events:
        if since is None or event.at >= since:
            lines = differences(before, event.values) if event.values else ()
            shown.append((event, list(lines)))
        before = event.values or before

    def print_versions() -> None:
        for event, lines in shown:
            subject = (
                "grants   " if event.is_about_grants else f"version {event.version}"
            )
            who = [f"from {event.source}", event.run and who_ran(event.run)]
            output.say(f"{subject}  {_line(event, event.what, who)}", "yellow")
            print_differences([] if event is found.events[0] else lines)

    versions = [
        _as_json(event) | _values_as_json(event) | {"diff": list(map(str, lines))}
        for event, lines in shown
    ]
    output.show({**heading, "versions": versions}, print_versions)


def _line(event: Event, what: str, who: list[Any]) -> str:
    """Return the time of a change, what it was, and who made it."""
    time = when(event.at) if event.is_dated or event.is_stored else "since the last run"
    if event.granted_by:
        who.append(f"by {event.granted_by}")
    if event.is_stored and not event.is_dated:
        who.append("first seen then")
    return f"{time}  {what}  ({one_line(', '.join(filter(None, who)))})"


def _as_json(event: Event) -> dict[str, object]:
    at = event.at if event.is_dated or event.is_stored else None
    return {"at": at} | {name: getattr(event, name) for name in _JSON_KEYS}


def _values_as_json(event: Event) -> dict[str, object]:
    values = dict(event.values or {})
    if event.former_slug:
        return {"skill": None, "fields": {"former_slug": event.former_slug}}
    if values and event.key.kind == "skill":
        values.pop("grants", None)
        return {"skill": {"slug": event.key.id, **values}, "fields": None}
    if values.get("endpoint"):
        values["endpoint"] = "***"
    return {"skill": None, "fields": values or None}


def _erase(
    connection: ConnectionOptions, tenant: str | None, found: History, yes: bool
) -> None:
    item = found.item
    subject = f"the {item.kind} {item.id}"
    entries = sum(event.is_stored for event in found.events)
    edits = item.edits.keys() - (commands.edits_in_row(item) if item.is_live else ())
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


@click.command(
    epilog=example(
        "seeder show write-help-article --version 1 > SKILL.md",
        "seeder show write-help-article --at 2027-01-15",
    )
)
@options.slug
@option(
    "--version",
    type=int,
    metavar="N",
    envvar="SEEDER_SKILL_VERSION",
    help="Defaults to the latest.",
)
@options.at
@click.option("--file", metavar="PATH", help="Print this file of the skill instead.")
@options.connection()
@options.tenant
@options.formats()
@output.pager()
def show(
    slug: str,
    version: int | None,
    at: datetime | None,
    file: str | None,
    connection: ConnectionOptions,
    tenant: str | None,
) -> None:
    """Print a skill as a SKILL.md that a package can use."""
    if at and version is not None:
        raise click.UsageError("give --at or --version, but not both")
    if at:
        listed = connection.read(tenant, skill_at, slug, at)
    else:
        found = connection.read(tenant, read_history, Key("skill", slug))
        assert found.skill
        version = found.item.version if version is None else version
        text = as_skill(slug, found.values_of(version))
        listed = replace(found.skill, version=version, skill=text)
    _warn_if_taken(listed)
    for reason in listed.unknown:
        get_logger().warning("unknown", reason=reason)
    skill = listed.skill
    assert skill
    files = digests_of(skill)
    if file is not None:
        file = as_spelt_in(files, file)
        if file not in files:
            raise SettingsError(
                f"this version has no file {quoted(file)}{did_you_mean(file, files)}"
            )
        blobs = connection.read(tenant, lambda each, _: read_blobs(each, [files[file]]))
        _print_file(blobs[files[file]])
        return

    copies = connection.read(tenant, pushed).get(slug, []) if at is None else []
    document = describe(listed, copies)
    document |= {
        "instructions": skill.instructions,
        "files": files,
        "unknown": listed.unknown,
    }
    output.show(document, lambda: output.print_exactly(render_skill_md(skill)))
    if output.chosen_format() == "text":
        for copy in copies:  # These go to stderr, so that stdout is only the file.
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
