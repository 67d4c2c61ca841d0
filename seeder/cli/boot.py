"""The command `run`."""

import os
import signal
import sys
import time
from typing import Any, NoReturn

import click

from seeder import log
from seeder.boot import seed
from seeder.cli import options, output
from seeder.cli.options import example
from seeder.cli.summary import log_notices, summary
from seeder.errors import SettingsError
from seeder.text import quoted


class WithTrailingCommand(click.Command):
    """Keeps the arguments after `--` apart, so that none is mistaken for PACKAGE."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        split = args.index("--") if "--" in args else len(args)
        ctx.allow_extra_args = True
        if extra := super().parse_args(ctx, args[:split]):
            ctx.fail(
                f"{quoted(extra[0])} is one argument too many; "
                "put -- before a command to run"
            )
        ctx.params["command"] = args[split + 1 :]
        return []

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[OPTIONS]", "[PACKAGE]", "[-- COMMAND...]"]


@click.command(
    cls=WithTrailingCommand, epilog=example("seeder run ./package -- node server.js")
)
@options.package
@options.connection(wait=60)
@options.release
@options.revision
@options.force
@options.allow_missing
@options.create_tables
@options.skills_only
@options.package_tenant
@options.formats()
def run(
    connection: options.ConnectionOptions, command: list[str], **settings: Any
) -> None:
    """Seed the package, then replace this process with COMMAND.

    PACKAGE defaults to TENANT_PACKAGE_DIR.
    """
    started = time.monotonic()
    done = seed(
        database_url=connection.url,
        wait=connection.wait,
        on_wait=output.log_waiting,
        on_tenant=lambda tenant: log.bind(tenant=tenant),
        **settings,
    )
    output.log_problems(done.warnings)
    log_notices(done)
    if not sys.stderr.isatty():  # on a terminal, the result line says the same
        log.get_logger().info(
            "run_finished",
            outcome=done.outcome,
            checksum=done.checksum,
            release=settings["release"],
            revision=settings["revision"],
            counts=done.counts
            | {"skipped": len(done.skipped), "conflicts": len(done.conflicts)},
            duration=round(time.monotonic() - started, 3),
        )
    # A large plan takes time to convert, so that is done only on request.
    if output.chosen_format() == "json":
        output.print_json(done.as_json())
    else:
        output.say(f"{done.tenant}: {summary(done)}")
    if command:
        _replace_process(command)


def _replace_process(command: list[str]) -> NoReturn:
    sys.stdout.flush()
    sys.stderr.flush()
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except (OSError, ValueError) as error:
        # The one JSON document is already printed, so this failure must not add one.
        click.get_current_context().obj.name = "text"
        cause = getattr(error, "strerror", error)
        raise SettingsError(
            f"the package is seeded, but {quoted(command[0])} cannot be run: {cause}"
        ) from None
