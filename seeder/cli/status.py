"""The commands that describe a deployment: status, list and explain."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any

import click

from seeder.catalogue.narrowing import Offer
from seeder.catalogue.narrowing import offer as read_offer
from seeder.cli import options, output
from seeder.cli.diff import conflict_lines, print_differences
from seeder.cli.options import ConnectionOptions, example, option
from seeder.cli.output import print_section, say, table
from seeder.cli.summary import describe_counts
from seeder.operations.history import who_ran
from seeder.operations.past import skills_at
from seeder.operations.status import Details, Run, Status, TenantStatus
from seeder.operations.status import status as read_status
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import ListedSkill
from seeder.store.encoding import history_name
from seeder.store.lookup import pushed
from seeder.text import counted, listed, one_line, when

Document = dict[str, Any]

_NOTICES = {
    "kept": "kept",
    "left_out": "left out",
    "revoked": "revoked",
    "other_edits": "edited agents and channels",
}
_SLUGS = {
    "edited": "edited (changed in the application)",
    "conflict": "conflict (an edit holds a change back)",
    "missing": "missing (deleted in the application)",
    "disabled": "disabled (with 'seeder disable')",
    "retired": "retired (no longer shipped)",
    "unclaimed": "unclaimed (catalogue skills that no tenant ships)",
}
_REFS = {
    "live": "live",
    "not_granted": "not granted",
    "inert": "inert: no such tool is connected",
    "role": "a role, which the application resolves",
}


@click.command(
    epilog=example("seeder status --check", "seeder status --schemas 'tenant_*'")
)
@options.connection()
@options.tenant
@click.option(
    "--check",
    is_flag=True,
    help="Exit 6 if something shipped is not in effect, or needs repair.",
)
@click.option(
    "--release",
    type=click.IntRange(min=0),
    metavar="N",
    help="Count it as a problem if a tenant has not reached this release.",
)
@click.option(
    "--schemas",
    metavar="PATTERN",
    help="Report every schema that matches. * stands for any characters.",
)
@options.formats()
def status(connection: ConnectionOptions, check: bool, **settings: Any) -> int:
    """Show the last runs, and what differs from the package.

    If there are several tenants and none is named, list them all.
    """
    found = read_status(
        connection.url,
        wait=connection.wait,
        on_wait=output.log_waiting,
        progress=lambda schemas: output.progress(schemas, "schemas"),
        **settings,
    )
    if details := found.details:
        document = _in_detail(found.tenants[0], details)
        output.show(
            document, lambda: _print_tenant(found.tenants[0], details, document)
        )
    else:
        tenants = [
            {**each.run, **_summary(each), "at": each.at, "schema": each.schema}
            for each in found.tenants
        ]
        document = {"healthy": found.healthy, "tenants": tenants}
        output.show(document, lambda: _print_overview(found))
    return options.CHECK_FAILED if check and not found.healthy else 0


def _summary(tenant: TenantStatus) -> Document:
    names = ("tenant", "checksum", "release", "skills", "healthy", "moved", "problems")
    lacking = {
        history_name(key): [str(line) for line in conflict_lines(conflicts)]
        for key, conflicts in tenant.conflicts.items()
    }
    return {name: getattr(tenant, name) for name in names} | {"lacking": lacking}


def _in_detail(tenant: TenantStatus, details: Details) -> Document:
    """Return the JSON of one tenant."""
    document: Document = _summary(tenant) | {
        key: [] for key in ("skipped", *_NOTICES, *_SLUGS)
    }
    for kind, id, what, reason in tenant.notices:
        key = "other_edits" if what == "edited" and kind != "skill" else what
        if key in ("skipped", *_NOTICES):
            document[key].append({"kind": kind, "id": id, "reason": reason})
    for skill in details.skills:
        if skill.status in _SLUGS:
            document[skill.status].append(skill.slug)
    return document | {"runs": details.runs, "unclaimed": details.unclaimed}


def _print_overview(found: Status) -> None:
    """Print a line for each tenant, and then each problem once, with its tenants."""
    rows: list[list[object]] = [["TENANT", "STATE", "SKILLS", "LAST RUN", "SHIPPED"]]
    having = defaultdict(list)
    for each in found.tenants:
        last_run = when(each.at) if each.at else "-"
        who = who_ran({**each.run, "release": each.release}, briefly=True)
        rows.append([_name(each), _state(each), each.skills, last_run, who])
        for problem in each.problems:
            having[problem].append(_name(each))
    table(rows)
    problems = defaultdict(list)
    for problem, names in having.items():
        problems[listed(names)].append(problem)
    for tenants, lines in problems.items():
        print_section(f"problems of {tenants}", lines)
    _print_conflicts(found.tenants)


def _print_conflicts(tenants: Iterable[TenantStatus]) -> None:
    """Print each conflict once, with the tenants that have those very passages."""
    having = defaultdict(list)
    for tenant in tenants:
        for key, fields in tenant.conflicts.items():
            passages = tuple((name, fields[name].conflicts) for name in fields)
            having[key, passages].append(tenant)
    for (key, _), its_tenants in having.items():
        names = listed([_name(each) for each in its_tenants])
        say(f"\nthe conflict in the {key.kind} {key.id}, of {names}")
        print_differences(conflict_lines(its_tenants[0].conflicts[key]))
        option = "" if key.kind == "skill" else f"--{key.kind} "
        say(f"  `seeder resolve {option}{key.id}` ends it")


def _name(tenant: TenantStatus) -> str:
    """Return SCHEMA/TENANT, or only one of them if that says it all."""
    names = dict.fromkeys(name for name in (tenant.schema, tenant.tenant) if name)
    return "/".join(names)


def _print_tenant(tenant: TenantStatus, details: Details, document: Document) -> None:
    if not tenant.checksum:
        say(tenant.problems[0])
        return
    names = ("tenant", "checksum", "release", "skills")
    rows = [(name, document[name]) for name in names if document[name] is not None]
    table([*rows, ("state", _state(tenant))])
    print_section("last runs", [_run_row(run) for run in details.runs])
    print_section("problems", tenant.problems)
    _print_conflicts([tenant])
    for name, heading in _NOTICES.items():
        print_section(heading, [notice.values() for notice in document[name]])
    for name, heading in _SLUGS.items():
        print_section(heading, document[name])


def _state(tenant: TenantStatus) -> str:
    state = "healthy" if tenant.healthy else counted(len(tenant.problems), "problem")
    return f"{state}, rows changed" if tenant.moved else state


def _run_row(run: Run) -> list[str]:
    counts = ", ".join(describe_counts(run["counts"]))
    return [
        when(run["at"]),
        run["outcome"],
        run["checksum"][:12],
        counts,
        who_ran(run),
    ]


@click.command(
    "list",
    epilog=example("seeder list --all", "seeder list --agent billing --at 2027-01-15"),
)
@options.connection()
@options.tenant
@option(
    "--all", "everything", is_flag=True, help="Add retired skills and former slugs."
)
@click.option("--agent", metavar="ID", help="Only those that this agent has, or had.")
@options.at
@options.formats()
@output.pager()
def list_skills(
    connection: ConnectionOptions,
    tenant: str | None,
    everything: bool,
    agent: str | None,
    at: datetime | None,
) -> None:
    """List the tenant's skills."""

    def read(transaction: Transaction, tenant: str) -> Document:
        skills, unknown = skills_at(transaction, tenant, at, agent)
        copies = {} if at else pushed(transaction, tenant)
        described = [
            describe(each, copies.get(each.slug, []))
            for each in skills
            if everything or each.status not in ("retired", "renamed")
        ]
        return {"skills": described, "unknown": unknown}

    document = connection.read(tenant, read)
    output.show(document, lambda: _print_skills(**document))


def describe(listed: ListedSkill, pushed: list[Document]) -> Document:
    """Return the JSON of one skill, as `list` and `show` print it."""
    skill = listed.skill
    return {
        "slug": listed.slug,
        "status": listed.status,
        "version": listed.version,
        "title": skill.title if skill else None,
        "summary": skill.summary if skill else None,
        "tools": skill.tools if skill else [],
        "categories": skill.categories if skill else [],
        "agents": listed.agents,
        "renamed_to": listed.renamed_to,
        "pushed": pushed,
    }


def _print_skills(skills: list[Document], unknown: list[str]) -> None:
    heading = ["SKILL", "STATUS", "VERSION", "TOOLS", "AGENTS", "TITLE"]
    table([heading, *map(_skill_row, skills)] if skills else [["no skills"]])
    copies = [_pushed_row(skill, copy) for skill in skills for copy in skill["pushed"]]
    if copies:
        say()
        heading = ["PUSHED", "WORKSPACE", "REMOTE ID", "VERSION ID", "CONTENT HASH"]
        table([heading, *copies])
    print_section("unknown", unknown)


def _skill_row(skill: Document) -> list[object]:
    start = [skill["slug"], skill["status"], skill["version"] or "-"]
    now = f"now {skill['renamed_to']}" if skill["renamed_to"] else ""
    if skill["title"] is None:
        return [*start, "-", "-", now]
    agents = "?" if skill["agents"] is None else len(skill["agents"])
    title = one_line(skill["title"], 60) + (f" ({now})" if now else "")
    return [*start, len(skill["tools"]), agents, title]


def _pushed_row(skill: Document, copy: Document) -> list[str]:
    version = copy["version_id"] or "unknown"
    return [
        skill["slug"],
        copy["workspace"],
        copy["remote_id"],
        version,
        copy["content_hash"][:12],
    ]


@click.command(epilog=example("seeder explain front-desk"))
@click.argument("agent")
@options.connection()
@options.formats()
def explain(agent: str, connection: ConnectionOptions) -> None:
    """Show which tools an agent is really offered, and why."""
    with connection.open() as database:
        offer = database.read(lambda transaction: read_offer(transaction, agent))
    output.show(asdict(offer), lambda: _print_offer(agent, offer))


def _print_offer(agent: str, offer: Offer) -> None:
    say(f"{agent} has {counted(len(offer.skills), 'skill')}")
    say(f"narrowing is {'on' if offer.narrowing else 'off'}: {offer.reason}")
    for slug, refs in offer.skills.items():
        say(f"\n/{slug}" if refs else f"\n/{slug} declares no tools")
        hints = [
            f"; did you mean {ref.suggestion}?" if ref.suggestion else ""
            for ref in refs
        ]
        table(
            (
                [ref.ref, _REFS[ref.status] + hint]
                for ref, hint in zip(refs, hints, strict=True)
            ),
            "  ",
        )
    heading = "granted, and declared by no skill, so always offered"
    print_section(heading, offer.undeclared)
    print_section("granted, but not connected", offer.not_connected)
