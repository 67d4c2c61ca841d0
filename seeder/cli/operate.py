"""The commands that change a deployment by hand: disable, enable, revert and remove."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from seeder import log
from seeder.cli import options, output
from seeder.cli.options import ConnectionOptions, example
from seeder.cli.plan import print_plan
from seeder.cli.summary import log_notices
from seeder.errors import SettingsError
from seeder.operations import commands
from seeder.planning.items import Key, Kind
from seeder.planning.plan import Plan
from seeder.store.own_tables import Label
from seeder.text import counted, printable, storable

NAME_ONE_ITEM = "give one of SLUG, --agent and --channel"

# No variable sets this, because one left in an environment would answer every question.
yes_option = click.option("--yes", is_flag=True, help="Do not ask.")


def confirm(what_will_happen: str, yes: bool) -> None:
    """Ask the person at the terminal. Raises `SettingsError` unless they agree."""
    if yes:
        return
    if not sys.stdin or not sys.stdin.isatty():
        raise SettingsError(
            f"{what_will_happen} Nothing is changed; pass --yes to go on."
        )
    question = f"{printable(what_will_happen)} Go on? [y/N] "
    print(question, end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise SettingsError("nothing is changed")


def recorded(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options of a recorded command, which receives three as one `label`."""

    @click.option("--reason", metavar="TEXT", help="Recorded, for the history.")
    @options.release
    @options.revision
    @options.connection()
    @options.tenant
    @options.formats()
    @wraps(command)
    def with_label(
        release: int | None, revision: str | None, reason: str | None, **others: Any
    ) -> Any:
        return command(label=Label(release, revision, reason), **others)

    return with_label


def item_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add SLUG, --agent and --channel, which arrive as one `key`, or as None."""

    @click.argument("slug", required=False, type=options.as_slug)
    @click.option(
        "--agent", metavar="ID", type=storable, help="An agent, in place of SLUG."
    )
    @click.option(
        "--channel", metavar="ID", type=storable, help="A channel, in place of SLUG."
    )
    @wraps(command)
    def with_key(
        slug: str | None, agent: str | None, channel: str | None, **others: Any
    ) -> Any:
        ids: dict[Kind, str | None] = {
            "skill": slug,
            "agent": agent,
            "channel": channel,
        }
        keys = [Key(kind, id) for kind, id in ids.items() if id is not None]
        if len(keys) > 1:
            raise click.UsageError(NAME_ONE_ITEM)
        return command(key=keys[0] if keys else None, **others)

    return with_key


@click.command(epilog=example('seeder disable issue-refund --reason "refunds twice"'))
@options.slug
@recorded
def disable(
    slug: str, label: Label, connection: ConnectionOptions, tenant: str | None
) -> None:
    """Remove a skill and its grants, until it is enabled."""
    plan = connection.write(tenant, commands.disable, slug, label)
    _report(plan, slug, "disabled", "was disabled already")


@click.command(epilog=example("seeder enable issue-refund"))
@options.slug
@recorded
def enable(
    slug: str, label: Label, connection: ConnectionOptions, tenant: str | None
) -> None:
    """Bring a disabled skill back, with its grants."""
    plan = connection.write(tenant, commands.enable, slug, label)
    _report(plan, slug, "enabled", "was enabled already")


@click.command(
    epilog=example("seeder revert issue-refund --version 3", "seeder revert --grants")
)
@click.argument("slug", required=False, type=options.as_slug)
@click.option(
    "--version", type=int, metavar="N", help="Put this version's text back, as an edit."
)
@click.option(
    "--grants",
    is_flag=True,
    help="Restore revoked package grants instead. Without SLUG, restore them all.",
)
@click.option(
    "--only",
    multiple=True,
    metavar="AGENT/SLUG",
    help="With --grants, restore just this one. It can be repeated.",
)
@yes_option
@recorded
def revert(
    slug: str | None,
    version: int | None,
    grants: bool,
    only: tuple[str, ...],
    yes: bool,
    label: Label,
    connection: ConnectionOptions,
    tenant: str | None,
) -> None:
    """Give a skill the package's text and tool refs again, or restore its grants."""
    if slug and not grants and not only:
        if version is None:
            plan = connection.write(tenant, commands.revert, slug, label)
            _report(plan, slug, "reverted", "has the package's text, and no edit")
        else:
            plan = connection.write(tenant, commands.revert_to, slug, version, label)
            _report(plan, slug, "reverted", "has that text already, and keeps it")
        return
    if not grants or version is not None:
        raise click.UsageError("give SLUG, or --grants without --version")
    if slug is None and not only:
        preview = connection.read(tenant, commands.revoked_grants)
        if preview.changes:
            _print_preview(preview)
            confirm(f"This restores {_grants(preview, 'revoked grant')}.", yes)
    plan = connection.write(tenant, commands.revert_grants, slug, only, label)
    log_notices(plan)
    outcome = "reverted" if plan.changes else "unchanged"
    output.show(plan.as_json() | {"outcome": outcome}, f"restored {_grants(plan)}")


@click.command(epilog=example("seeder remove --tenant acme"))
@click.option(
    "--tenant", required=True, metavar="ID", type=storable, help="The tenant to remove."
)
@yes_option
@options.connection()
@options.formats()
def remove(tenant: str, yes: bool, connection: ConnectionOptions) -> None:
    """Retire a tenant's skills, hide its agents, and erase what is stored for it."""
    log.bind(tenant=tenant)
    with connection.open() as database:
        preview, entries = database.read(lambda each: commands.removal_of(each, tenant))
        _print_preview(preview)
        skills = preview.counts.get("skill_retire", 0)
        confirm(
            f"This removes the tenant {tenant}, with {counted(skills, 'skill')} and "
            f"{_grants(preview)}, and erases its files, its usage and "
            f"{counted(entries, 'record')} of history. Edits made in the application "
            "are erased too, and nothing can be brought back.",
            yes,
        )
        plan = database.write(lambda each: commands.remove(each, tenant))
    log_notices(plan)
    output.show(plan.as_json() | {"outcome": "removed"}, f"{tenant} is removed")


def _print_preview(plan: Plan) -> None:
    if output.chosen_format() == "text":
        print_plan(plan)


def _grants(plan: Plan, noun: str = "grant") -> str:
    return counted(sum(change.kind == "grant" for change in plan.changes), noun)


def _report(plan: Plan, subject: str, outcome: str, if_unchanged: str) -> None:
    log_notices(plan)
    if plan.changes:
        text = f"{subject} is {outcome}"
        text += "" if outcome == "reverted" else f", with {_grants(plan)}"
        output.show(plan.as_json() | {"outcome": outcome}, text)
    else:
        output.show(plan.as_json(), f"{subject} {if_unchanged}")
