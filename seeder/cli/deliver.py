"""prompt and usage."""

import click

from seeder.catalogue.budget import Budget
from seeder.catalogue.catalogue import Catalogue
from seeder.catalogue.prompt import Mode, make_prompt
from seeder.catalogue.reads import Total, check_run_id
from seeder.catalogue.usage import Review, review, totals
from seeder.cli import options, output, prompt_options
from seeder.cli.options import example, option

agent_option = option(
    "--agent", metavar="ID", help="Only the skills granted to this agent."
)


def open_catalogue(
    database_url: str | None, wait: float, tenant: str | None, agent: str | None
) -> Catalogue:
    return Catalogue(
        database_url, tenant=tenant, agent=agent, wait=wait, on_wait=output.log_waiting
    )


@click.command(epilog=example("seeder prompt --agent front-desk --category billing"))
@agent_option
@option("--category", metavar="C", help="Put the skills that apply to it first.")
@prompt_options.prompt_mode(
    "inline is the full text, index a line a skill; auto is inline while that is small."
)
@prompt_options.budget
@options.database
@options.tenant
@options.as_json
def prompt(
    agent: str | None,
    category: str | None,
    mode: Mode,
    warn_bytes: int | None,
    max_bytes: int,
    database_url: str | None,
    wait: float,
    tenant: str | None,
    as_json: bool,
) -> None:
    """Print the skills as text for a system prompt."""
    budget = Budget(warn_bytes, max_bytes)
    with open_catalogue(database_url, wait, tenant, agent) as catalogue:
        made = make_prompt(catalogue.served, category, mode, budget)
    if made.warning:
        output.log().warning("prompt_large", reason=made.warning)
    if as_json:
        size = len(made.text.encode())
        output.print_json(made._asdict() | {"bytes": size})
    else:
        output.print_exactly(made.text)


@click.command(
    epilog=example("seeder usage", "seeder usage --run ticket-4711 --category billing")
)
@option(
    "--run", metavar="ID", help="Show which skills this run read, and which it ignored."
)
@option("--category", metavar="C", help="Only the skills that apply to it.")
@agent_option
@options.database
@options.tenant
@options.as_json
def usage(
    run: str | None,
    category: str | None,
    agent: str | None,
    database_url: str | None,
    wait: float,
    tenant: str | None,
    as_json: bool,
) -> None:
    """Show which skills models have read."""
    check_run_id(run)
    with open_catalogue(database_url, wait, tenant, agent) as catalogue:
        if run:
            _print_review(review(catalogue.served, run, category), as_json)
        else:
            _print_totals(totals(catalogue.served, category), as_json)


def _print_review(found: Review, as_json: bool) -> None:
    if as_json:
        output.print_json(found._asdict())
        return
    if not found.recorded:
        output.say("no read is recorded for this run")
    rows = [("read", slug) for slug in found.read]
    rows += [("ignored", slug) for slug in found.ignored]
    rows += [("also read", slug) for slug in found.also_read]
    output.table(rows)


def _print_totals(found: list[Total], as_json: bool) -> None:
    if as_json:
        output.print_json({"skills": [total._asdict() for total in found]})
        return
    if not found:
        output.say("no skills")
        return
    rows = [("SKILL", "READS", "LAST READ")]
    for total in found:
        last_read = output.when(total.last_read) if total.last_read else "never"
        rows.append((total.slug, f"{total.reads:,}", last_read))
    output.table(rows)
