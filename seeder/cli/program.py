"""Lists the commands, runs one, and turns an error into a message and exit code."""

import gc
import io
import os
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from typing import Any, NamedTuple

import click

from seeder import __version__, log
from seeder.cli import output
from seeder.errors import PackageError, SeederError
from seeder.text import did_you_mean, printable, without_passwords

TERMINATION_LOG_BYTES = 4096


class Listed(NamedTuple):
    """A command as the help lists it, without importing its module."""

    name: str
    module: str  # in seeder.cli; imported only when this command is wanted
    summary: str
    long_running: bool = False


SECTIONS = {
    "Boot": [
        Listed("run", "boot", "Seed the package, then run COMMAND."),
        Listed("plan", "plan", "Show what run would change."),
        Listed("validate", "validate", "Check a package."),
    ],
    "Write a package": [
        Listed("init", "author", "Start a small package, or a fork of another."),
        Listed("add", "author", "Copy in a skill folder, or a zip of one."),
        Listed("lint", "validate", "Check that a package's skills will work."),
        Listed("build", "author", "Write a self-contained copy of a package."),
        Listed("export", "author", "Write people's edits back into a package."),
    ],
    "Look at a deployment": [
        Listed("status", "status", "Show the last runs, and what differs."),
        Listed("why", "why", "Say why a change to a skill is not showing."),
        Listed("list", "status", "List the tenant's skills."),
        Listed("explain", "status", "Show which tools an agent is offered, and why."),
        Listed("show", "history", "Print a skill as a SKILL.md."),
        Listed("history", "history", "List versions, and what each changed."),
    ],
    "Change a deployment by hand": [
        Listed("disable", "operate", "Take a skill and its grants out of service."),
        Listed("enable", "operate", "Bring a disabled skill back, with its grants."),
        Listed("resolve", "resolve", "End a conflict between an edit and the package."),
        Listed("revert", "operate", "Discard a skill's edits, or restore grants."),
        Listed("remove", "operate", "Remove a tenant, and erase what it stored."),
    ],
    "Give skills to models": [
        Listed("prompt", "deliver", "Print the skills as text for a system prompt."),
        Listed("serve", "deliver", "Serve the skills over MCP.", long_running=True),
        Listed("usage", "deliver", "Show which skills models have read."),
        Listed(
            "push",
            "push",
            "Mirror the catalogue to Anthropic's Skills API.",
            long_running=True,
        ),
    ],
    "Set up": [
        Listed("migrate", "setup", "Create or upgrade the seeder's own tables."),
        Listed("db", "setup", "Run a private local PostgreSQL."),
        Listed("completion", "setup", "Print the script that completes commands."),
    ],
}
COMMANDS = {listed.name: listed for section in SECTIONS.values() for listed in section}


class Program(click.Group):
    """Lists and completes commands from the table, and imports the one that runs."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return _load(COMMANDS[cmd_name])
        if not ctx.resilient_parsing:  # a shell that is completing wants no errors
            suggestion = did_you_mean(cmd_name, COMMANDS)
            ctx.fail(f"there is no command {cmd_name!r}{suggestion}")
        return None

    def format_commands(
        self, ctx: click.Context, formatter: click.HelpFormatter
    ) -> None:
        width = max(len(name) for name in COMMANDS)
        for heading, section in SECTIONS.items():
            rows = [(listed.name.ljust(width), listed.summary) for listed in section]
            with formatter.section(heading):
                formatter.write_dl(rows)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem  # No boot needs it.

        commands = [
            CompletionItem(listed.name, help=listed.summary)
            for listed in COMMANDS.values()
            if listed.name.startswith(incomplete)
        ]
        options = click.Command.shell_complete(self, ctx, incomplete)
        return commands + options


def _load(listed: Listed) -> click.Command:
    module = import_module(f"seeder.cli.{listed.module}")
    if listed.long_running:
        gc.freeze()  # the objects that imports created live until exit
        gc.enable()
    return next(
        value
        for value in vars(module).values()
        if isinstance(value, click.Command) and value.name == listed.name
    )


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tenant-seeder")
def program() -> None:
    """Make PostgreSQL match a tenant package: a folder of YAML that ships an agent
    application's skills.
    """


def run() -> int:
    """Run the command that the arguments name, and return its exit code."""
    sys.stdout = _as_utf8(sys.stdout)
    sys.stderr = _as_utf8(sys.stderr)
    chosen = output.Format()
    try:
        code: int = program.main(None, "seeder", standalone_mode=False, obj=chosen) or 0
        with suppress(BrokenPipeError):
            sys.stdout.flush()  # so that a full disk is reported as a failure
    except SystemExit as done:  # shell completion, a signal, or a closed pipe
        code = int(done.code or 0)
    except click.ClickException as error:
        code = _report_wrong_usage(error)
    except Exception as error:
        code = _report_failure(_as_seeder_error(error), chosen.name == "json")
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    return code


def _as_utf8(stream: Any) -> Any:
    # The stream is None if the process was started with it closed.
    stream = stream or open(os.devnull, "w")  # noqa: SIM115 - it stays open until exit
    stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    return stream


def _as_seeder_error(error: Exception) -> SeederError:
    if isinstance(error, SeederError):
        return error
    # Python 3.11 raises SystemError if it has no memory left to call a function.
    if isinstance(error, (MemoryError, SystemError)):
        # Free what the failed work was holding, so that the message can be written.
        error.__traceback__ = error.__context__ = None
        gc.collect()
        return SeederError("the seeder ran out of memory; raise its limit")
    if isinstance(error, OSError):
        file = error.filename or "the output"
        return SeederError(f"cannot read or write {file}: {error.strerror}")
    # The message and the variables are left out, as they could hold a password.
    frames = "".join(traceback.format_tb(error.__traceback__))
    return SeederError(
        f"a bug in the seeder raised {type(error).__name__} at\n{frames}"
    )


def _report_wrong_usage(error: click.ClickException) -> int:
    shown = io.StringIO()
    error.show(shown)
    usage = without_passwords(shown.getvalue())  # click quotes the arguments
    sys.stderr.write(printable(usage))
    if _asks_for_json(*sys.argv[1:]):
        message = without_passwords(error.format_message())
        with suppress(OSError):
            output.print_json({"error": message, "exit_code": error.exit_code})
    _write_termination_log(usage)
    return error.exit_code


def _asks_for_json(name: str = "", *arguments: str) -> bool:
    """Read a command's options again, and this time past any mistake in them."""
    chosen = output.Format()
    if name in COMMANDS:
        command = _load(COMMANDS[name])
        context = click.Context(
            command, obj=chosen, resilient_parsing=True, ignore_unknown_options=True
        )
        with suppress(click.ClickException):
            command.parse_args(context, list(arguments))
    return chosen.name == "json"


def _report_failure(error: SeederError, as_json: bool) -> int:
    message = without_passwords(str(error))
    document: dict[str, Any] = {"error": message, "exit_code": error.exit_code}
    if isinstance(error, PackageError):
        log.bind(tenant=error.tenant)
        output.log_problems(error.problems)
        document["problems"] = [problem._asdict() for problem in error.problems]
    elif sys.stderr.isatty():
        label = output.in_colour("error:", "red", sys.stderr)
        print(label, printable(message), file=sys.stderr)
    else:
        log.get_logger().error("failed", **document)
    if as_json:
        with suppress(OSError):
            output.print_json(document)
    _write_termination_log(message)
    return error.exit_code


def _write_termination_log(cause: str) -> None:
    """Write to the file that Kubernetes shows in a pod's status, if it exists."""
    path = os.environ.get("SEEDER_TERMINATION_LOG", "/dev/termination-log")
    start = printable(cause).encode()[:TERMINATION_LOG_BYTES]
    with suppress(OSError), open(path, "r+", encoding="utf-8") as file:
        file.write(start.decode(errors="ignore"))  # the cut may split a character
        file.truncate()
