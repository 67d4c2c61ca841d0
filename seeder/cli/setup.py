"""The commands `migrate`, `db` and `completion`."""

from pathlib import Path

import click
from click.shell_completion import shell_complete

from seeder.cli import options, output
from seeder.cli.options import example
from seeder.postgres import cluster
from seeder.postgres.connection import Database
from seeder.postgres.migrate import HOST_TABLE, script
from seeder.postgres.transaction import HOST_TABLES

folder = click.argument(
    "folder",
    metavar="[DIR]",
    default=cluster.default_folder,
    envvar="SEEDER_DB_DIR",
    type=options.NewFolder(file_okay=False, path_type=Path),
)


@click.command(
    epilog=example(
        "seeder migrate --database-url postgresql://owner@db/app",
        "seeder migrate --sql > migrations/0007_seeder.sql",
    )
)
@options.connection(wait=60)
@options.create_tables
@click.option(
    "--sql",
    "as_sql",
    is_flag=True,
    help="Print the SQL for your own migration tool. Needs no database.",
)
@options.formats()
def migrate(
    connection: options.ConnectionOptions, create_tables: bool, as_sql: bool
) -> None:
    """Create or upgrade the seeder's own tables."""
    if as_sql:
        statements = script(HOST_TABLES if create_tables else ())
        output.show({"sql": statements}, statements)
        return
    with connection.open(create_tables) as database:
        # Every write migrates first.
        applied = database.write(lambda transaction: transaction.migrations)
    text = f"the seeder's tables are at migration {applied[-1]}"
    output.show({"migrations": applied}, text)


@click.group(epilog=example("export DATABASE_URL=$(seeder db start)"))
def db() -> None:
    """Run a private local PostgreSQL."""


@db.command(epilog=example("export DATABASE_URL=$(seeder db start)"))
@folder
@options.formats()
def start(folder: Path) -> None:
    """Start the server, create all the tables, and print its URL.

    DIR keeps the data, and defaults to a folder in /var/tmp.
    """
    url = cluster.start(folder)
    with Database(url, 30, output.log_waiting, create_tables=True) as database:
        database.write(lambda transaction: transaction.run(HOST_TABLE["mcp_tools"]))
    output.show({"url": url}, url)


@db.command(epilog=example("seeder db stop"))
@folder
@options.formats()
def stop(folder: Path) -> None:
    """Stop the server. Its data is kept."""
    stopped = cluster.stop(folder)
    output.show({"stopped": stopped}, "stopped" if stopped else "not running")


@click.command(epilog=example('eval "$(seeder completion bash)"'))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> int:
    """Print the script that completes commands in a shell."""
    program = click.get_current_context().find_root().command
    return shell_complete(program, {}, "seeder", "_SEEDER_COMPLETE", f"{shell}_source")
