"""The commands that describe a deployment: status, list and explain."""

from dataclasses import asdict

import click

from seeder.catalogue.narrowing import Offer
from seeder.cli import options, output
from seeder.cli.diff import differences
from seeder.cli.options import ConnectionOptions, example, option
from seeder.cli.output import say, table
from seeder.cli.summary import describe_counts
from seeder.operations import status as operation
from seeder.operations.explain import explain as read_offer
from seeder.operations.history import who_ran
from seeder.operations.status import Document
from seeder.planning.notices import values_if_it_followed
from seeder.postgres.transaction import Transaction
from seeder.store.catalogue import ListedSkill, catalogue
from seeder.store.lookup import choose_tenant, current_tenants, pushed
from seeder.text import counted, one_line, when

_NOTICES = {
    "skipped": "skipped",
    "kept": "kept",
    "left_out": "left out",
    "revoked": "revoked",
    "other_edits": "edited agents and channels",
}
_SLUGS = {
    "edited": "edited (changed in the application)",
    "taken_over": "taken over (saved by an administrator)",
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


@click.command(epilog=example("seeder status --check"))
@options.connection()
@options.tenant
@click.option(
    "--check",
    is_flag=True,
    help="Exit 6 if something shipped is not in effect, or needs repair.",
)
@options.formats()
def status(connection: ConnectionOptions, tenant: str | None, check: bool) -> int:
    """Show the last runs, and what differs from the package.

    If there are several tenants and none is named, list them all.
    """

    def read(transaction: Transaction) -> Document:
        if tenant is None and len(current_tenants(transaction)) > 1:
            return operation.overview(transaction)
        found = operation.status(transaction, choose_tenant(transaction, tenant))
        lacking = {}
        for slug, item in found["lacking"].items():
            if lines := list(differences(item.last, values_if_it_followed(item))):
                lacking[slug] = list(map(str, lines))
        return found | {"lacking": lacking}

    with connection.open() as database:
        found = database.read(read)
    print_text = _print_overview if "tenants" in found else _print_tenant
    output.show(found, lambda: print_text(found))
    return options.CHECK_FAILED if check and not found["healthy"] else 0


def _print_overview(found: Document) -> None:
    rows: list[list[object]] = [["TENANT", "STATE", "SKILLS", "LAST RUN", "SHIPPED"]]
    for each in found["tenants"]:
        last_run = when(each["at"]) if each["at"] else "-"
        rows.append(
            [each["tenant"], _state(each), each["skills"], last_run, who_ran(each)]
        )
    table(rows)
    for each in found["tenants"]:
        _print_section(
            f"problems of {each['tenant']}", [[line] for line in each["problems"]]
        )


def _print_tenant(found: Document) -> None:
    if not found["checksum"]:
        say("nothing is seeded yet")
        return
    rows = [(name, found[name]) for name in ("tenant", "checksum", "release", "skills")]
    table([*(row for row in rows if row[1] is not None), ("state", _state(found))])
    _print_section("last runs", [_run_row(run) for run in found["runs"]])
    _print_section("problems", [[line] for line in found["problems"]])
    for slug, lines in found["lacking"].items():
        say(f"\nwhat the package has that {slug} lacks")
        for line in lines:
            say(f"  {line}")
    for key, heading in _NOTICES.items():
        _print_section(heading, [list(notice.values()) for notice in found[key]])
    for key, heading in _SLUGS.items():
        _print_section(heading, [[slug] for slug in found[key]])


def _print_section(heading: str, rows: list[list[str]]) -> None:
    if rows:
        say(f"\n{heading}")
        table(rows, "  ")


def _state(tenant: Document) -> str:
    state = (
        counted(len(tenant["problems"]), "problem") if tenant["problems"] else "healthy"
    )
    return f"{state}, rows changed" if tenant["moved"] else state


def _run_row(run: Document) -> list[str]:
    counts = ", ".join(describe_counts(run["counts"]))
    return [
        when(run["at"]),
        run["outcome"],
        run["checksum"][:12],
        counts,
        who_ran(run),
    ]


@click.command("list", epilog=example("seeder list --all"))
@options.connection()
@options.tenant
@option(
    "--all", "everything", is_flag=True, help="Add retired skills and former slugs."
)
@options.formats()
def list_skills(
    connection: ConnectionOptions, tenant: str | None, everything: bool
) -> None:
    """List the tenant's skills."""

    def read(transaction: Transaction, tenant: str) -> list[Document]:
        copies = pushed(transaction, tenant)
        return [
            describe(each, copies.get(each.slug, []))
            for each in catalogue(transaction, tenant)
            if everything or each.status not in ("retired", "renamed")
        ]

    skills = connection.read(tenant, read)
    output.show({"skills": skills}, lambda: _print_skills(skills))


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
        "categories": skill.extras.get("categories", []) if skill else [],
        "agents": listed.agents,
        "renamed_to": listed.renamed_to,
        "pushed": pushed,
    }


def _print_skills(skills: list[Document]) -> None:
    if not skills:
        say("no skills")
        return
    table(
        [
            ["SKILL", "STATUS", "VERSION", "TOOLS", "AGENTS", "TITLE"],
            *map(_skill_row, skills),
        ]
    )
    copies = [_pushed_row(skill, copy) for skill in skills for copy in skill["pushed"]]
    if copies:
        say()
        table(
            [
                ["PUSHED", "WORKSPACE", "REMOTE ID", "VERSION ID", "CONTENT HASH"],
                *copies,
            ]
        )


def _skill_row(skill: Document) -> list[object]:
    start = [skill["slug"], skill["status"]]
    if skill["renamed_to"]:
        return [*start, "-", "-", "-", f"now {skill['renamed_to']}"]
    if skill["title"] is None:
        return [*start, skill["version"], "-", "-", ""]
    counts = [len(skill["tools"]), len(skill["agents"])]
    return [*start, skill["version"], *counts, one_line(skill["title"], 60)]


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
    _print_section(heading, [[tool] for tool in offer.undeclared])
    _print_section(
        "granted, but not connected", [[tool] for tool in offer.not_connected]
    )
