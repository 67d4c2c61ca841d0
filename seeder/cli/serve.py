"""serve. Needs the extra `mcp`."""

import os
import signal

import click

from seeder.catalogue.reads import check_run_id
from seeder.cli import options, output
from seeder.cli.database import connect
from seeder.cli.deliver import agent_option, open_catalogue
from seeder.cli.options import example, option
from seeder.mcp import transports
from seeder.mcp.counter import Counter
from seeder.mcp.endpoint import Endpoint, read_token
from seeder.mcp.library import Library
from seeder.mcp.server import make_server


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
    help="Streamable HTTP at /mcp instead of stdio. Needs a bearer token.",
)
@option(
    "--host",
    default="127.0.0.1",
    envvar="SEEDER_LISTEN_HOST",
    metavar="ADDRESS",
    help="To listen on.",
)
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    # Not SEEDER_PORT, which Kubernetes sets to a URL if a Service is named seeder.
    envvar="SEEDER_LISTEN_PORT",
    metavar="N",
    help="0 takes a free one.",
)
@option(
    "--token-file",
    metavar="FILE",
    help="Holds the bearer token; else SEEDER_TOKEN does.",
)
@option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="A name that clients reach the server by.",
)
@option(
    "--allow-origin",
    multiple=True,
    metavar="URL",
    help="A web origin that may call the server.",
)
@options.database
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
    database_url: str | None,
    wait: float,
    tenant: str | None,
) -> None:
    """Serve the skills over MCP."""
    check_run_id(run)
    endpoint = None
    if http:
        token = read_token(token_file)
        endpoint = Endpoint(host, port, allow_host, allow_origin, token)

    log = output.log()
    with open_catalogue(database_url, wait, tenant, agent) as catalogue:
        counter = Counter(connect(database_url, wait), log)
        _finish_counting_on_signals(counter)
        server = make_server(Library(catalogue, counter, run, log))
        transports.run(server, endpoint, log)
        counter.close()


def _finish_counting_on_signals(counter: Counter) -> None:
    def stop(received: int, frame: object) -> None:
        counter.close()
        # An ordinary exit would wait for the thread that reads stdin.
        os._exit(128 + received)

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
