"""The commands that give skills to models: prompt, serve and usage."""

from contextlib import closing
from dataclasses import asdict

import click

from seeder import log
from seeder.catalogue.budget import Budget
from seeder.catalogue.catalogue import PromptMode, build_prompt
from seeder.catalogue.reader import CONNECTIONS, Pool, Reader
from seeder.catalogue.usage import Review, Total, check_run_id, review, totals
from seeder.cli import options, output, prompt_options
from seeder.cli.options import ConnectionOptions, example, option
from seeder.errors import SettingsError
from seeder.text import when

agent_option = option(
    "--agent", metavar="ID", help="Use only the skills granted to this agent."
)


@click.command(epilog=example("seeder prompt --agent front-desk --category billing"))
@agent_option
@option("--category", metavar="NAME", help="Put the skills of this category first.")
@prompt_options.prompt_mode(
    "inline gives each skill in full, and index gives one line for each. "
    "auto is inline while that is small."
)
@prompt_options.budget
@options.connection()
@options.tenant
@options.formats()
def prompt(
    agent: str | None,
    category: str | None,
    mode: PromptMode,
    warn_bytes: int | None,
    max_bytes: int,
    connection: ConnectionOptions,
    tenant: str | None,
) -> None:
    """Print the skills as text for a system prompt."""
    budget = Budget(warn_bytes, max_bytes)
    with _open_reader(connection, tenant, agent) as reader:
        built = build_prompt(reader, category, mode, budget)
    if built.warning:
        log.get_logger().warning("prompt_large", reason=built.warning)
    document = asdict(built) | {"bytes": len(built.text.encode())}
    output.show(document, lambda: output.print_exactly(built.text))


@click.command(
    epilog=example(
        "seeder serve --agent front-desk",
        "seeder serve --http --token-file /run/secrets/token",
    )
)
@agent_option
@option(
    "--run",
    metavar="ID",
    help="Record reads under this run, unless a Seeder-Run header names one.",
)
@option(
    "--http",
    is_flag=True,
    help="Serve streamable HTTP at /mcp instead of stdio. Needs a bearer token.",
)
@option(
    "--host",
    default="127.0.0.1",
    envvar="SEEDER_LISTEN_HOST",
    metavar="ADDRESS",
    help="The address to listen on.",
)
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    # Not SEEDER_PORT, which Kubernetes sets to a URL if a Service is named seeder.
    envvar="SEEDER_LISTEN_PORT",
    metavar="N",
    help="The port to listen on. 0 picks a free port.",
)
@option(
    "--token-file",
    metavar="FILE",
    help="A file that holds the bearer token. Defaults to the value of SEEDER_TOKEN.",
)
@option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="A host name that clients use for the server. Repeatable.",
)
@option(
    "--allow-origin",
    multiple=True,
    metavar="URL",
    help="A web origin that may call the server. Repeatable.",
)
@options.connection()
@options.tenant
def serve(
    agent: str | None,
    run: str | None,
    http: bool,
    host: str,
    port: int,
    token_file: str | None,
    allow_host: tuple[str, ...],
    allow_origin: tuple[str, ...],
    connection: ConnectionOptions,
    tenant: str | None,
) -> None:
    """Serve the skills over MCP."""
    try:  # the SDK is an optional extra, and slow to import
        from seeder.mcp import server
        from seeder.mcp.http import Endpoint, read_token
    except ImportError:
        raise SettingsError(
            "serve needs the MCP SDK; run: pip install 'tenant-seeder[mcp]'"
        ) from None

    check_run_id(run)
    endpoint = None
    if http:
        token = read_token(token_file)
        endpoint = Endpoint(host, port, allow_host, allow_origin, token)
    with _open_reader(connection, tenant, agent) as reader:
        server.serve(reader, connection.open(), run, endpoint)


@click.command(
    epilog=example("seeder usage", "seeder usage --run ticket-4711 --category billing")
)
@option(
    "--run", metavar="ID", help="Show which skills this run read, and which it ignored."
)
@option("--category", metavar="NAME", help="Show only the skills that apply to it.")
@agent_option
@options.connection()
@options.tenant
@options.formats()
def usage(
    run: str | None,
    category: str | None,
    agent: str | None,
    connection: ConnectionOptions,
    tenant: str | None,
) -> None:
    """Show which skills models have read."""
    check_run_id(run)
    with _open_reader(connection, tenant, agent) as reader:
        if run:
            reviewed = review(reader, run, category)
            output.show(asdict(reviewed), lambda: _print_review(reviewed))
        else:
            found = totals(reader, category)
            document = {"skills": [asdict(total) for total in found]}
            output.show(document, lambda: _print_totals(found))


def _open_reader(
    connection: ConnectionOptions, tenant: str | None, agent: str | None
) -> closing[Reader]:
    pool = Pool(connection.url, CONNECTIONS, connection.wait, output.log_waiting)
    reader = Reader(pool, tenant, agent)
    log.bind(tenant=reader.tenant)
    return closing(reader)


def _print_review(reviewed: Review) -> None:
    if not reviewed.recorded:
        output.say("no read is recorded for this run")
    rows = [("read", slug) for slug in reviewed.read]
    rows += [("ignored", slug) for slug in reviewed.ignored]
    rows += [("also read", slug) for slug in reviewed.also_read]
    output.table(rows)


def _print_totals(found: list[Total]) -> None:
    if not found:
        output.say("no skills")
        return
    rows = [("SKILL", "READS", "LAST READ")]
    for total in found:
        last_read = when(total.last_read) if total.last_read else "never"
        rows.append((total.slug, f"{total.reads:,}", last_read))
    output.table(rows)
