"""The push command. It needs the optional extra `anthropic`."""

import re
from collections import Counter
from contextlib import closing
from dataclasses import asdict

import click

from seeder import log
from seeder.cli import options, output
from seeder.cli.options import ConnectionOptions, example, option
from seeder.errors import SettingsError
from seeder.push.ledger import Ledger
from seeder.push.report import AgentOutcome, PushReport

_PAST_TENSE = {
    "create": "created",
    "update": "updated",
    "delete": "deleted",
    "keep": "kept",
    "attach": "attached",
    "refresh": "refreshed",
    "detach": "detached",
    "add": "added",
}


def _as_id(typed: str) -> str:
    """The error does not show the value, which may be an API key pasted by mistake."""
    id = typed.strip()
    if id.startswith("sk-") or not re.fullmatch(r"[\w-]{1,255}", id, re.ASCII):
        raise click.BadParameter(
            "an id has only letters, digits, '_' and '-', "
            "like agent_011CZk or wrkspc_011CZk"
        )
    return id


def _agent_ids(
    context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]
) -> list[str]:
    return [_as_id(each) for each in " ".join(typed).replace(",", " ").split()]


@click.command(
    epilog=example("seeder push --dry-run", "seeder push --agent agent_011CZk --prune")
)
@option(
    "--agent",
    "agents",
    multiple=True,
    metavar="REMOTE_ID",
    envvar="SKILLS_AGENT_IDS",
    callback=_agent_ids,
    help="A managed agent to attach the skills to. Repeatable.",
)
@option(
    "--workspace",
    metavar="ID",
    envvar="ANTHROPIC_WORKSPACE_ID",
    type=_as_id,
    help="The workspace, if the key spans several.",
)
@option(
    "--prune",
    is_flag=True,
    help="Delete retired, renamed and disabled skills from the workspace.",
)
@option("--dry-run", is_flag=True, help="Show the plan, and change nothing.")
@option(
    "--request-timeout",
    type=click.FloatRange(min=0, min_open=True, max=3600),
    default=120,
    metavar="SECONDS",
    help="How long to wait for a response from the API.",
)
@options.connection(wait=60)
@options.tenant
@options.formats()
def push(
    agents: list[str],
    workspace: str | None,
    prune: bool,
    dry_run: bool,
    request_timeout: float,
    connection: ConnectionOptions,
    tenant: str | None,
) -> int:
    """Copy the skills to Anthropic's Skills API.

    The key is read from ANTHROPIC_API_KEY.
    """
    try:  # the SDK is an optional extra, and slow to import
        from seeder.push import mirror
        from seeder.push.api import Api
    except ImportError:
        raise SettingsError(
            "push needs Anthropic's SDK; run: pip install 'tenant-seeder[anthropic]'"
        ) from None

    api = Api(request_timeout, output.log_waiting, workspace)
    with closing(api), connection.open() as database:
        ledger = Ledger(database, tenant, dry_run)
        log.bind(tenant=ledger.tenant)
        report = mirror.push(api, ledger, agents, prune, output.progress)
    output.show(asdict(report), lambda: _print(report))
    return 0 if report.complete else 1


def _print(report: PushReport) -> None:
    rows = []
    for skill in report.skills:
        if skill.action != "unchanged":
            action = _in_tense(skill.action, report.dry_run)
            rows.append([action, skill.slug, skill.remote_id or "", skill.reason or ""])
    output.table(rows)
    for agent in report.agents:
        output.say(f"agent {agent.id}: {_agent_summary(agent, report.dry_run)}")
    output.say(f"{report.tenant} in workspace {report.workspace}: {_summary(report)}")


def _agent_summary(agent: AgentOutcome, dry_run: bool) -> str:
    if agent.error:
        return agent.error
    changes = {
        "attach": ", ".join(agent.attached),
        "refresh": ", ".join(agent.refreshed),
        "detach": ", ".join(agent.detached),
        "add": "the read tool" if agent.read_tool_added else "",
        "no room for": ", ".join(agent.left_out),
    }
    parts = [
        f"{_in_tense(action, dry_run)} {what}"
        for action, what in changes.items()
        if what
    ]
    return "; ".join(parts) or "unchanged"


def _summary(report: PushReport) -> str:
    counts = Counter(skill.action for skill in report.skills)
    parts = [
        f"{number:,} {_in_tense(action, report.dry_run)}"
        for action, number in sorted(counts.items())
    ]
    summary = ", ".join(parts) or "no skills"
    if report.dry_run:
        summary += " (a dry run: nothing was changed)"
    return summary


def _in_tense(action: str, dry_run: bool) -> str:
    if dry_run and action in _PAST_TENSE:
        return f"to {action}"
    return _PAST_TENSE.get(action, action)
