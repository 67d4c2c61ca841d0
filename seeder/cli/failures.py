"""The one place where an error becomes a message and an exit code."""

import io
import os
import sys
import traceback
from contextlib import suppress
from typing import Any

import click

from seeder import log
from seeder.cli import output
from seeder.errors import PackageError, SeederError
from seeder.text import printable, without_passwords

TERMINATION_LOG_BYTES = 4096


def report(error: Exception, as_json: bool) -> int:
    """Tell the user of `error`, and return the exit code."""
    if isinstance(error, click.ClickException):
        _report_wrong_usage(error)
        return error.exit_code
    failure = _as_seeder_error(error)
    _report_failure(failure, as_json)
    return failure.exit_code


def _as_seeder_error(error: Exception) -> SeederError:
    if isinstance(error, SeederError):
        return error
    if isinstance(error, OSError):
        file = error.filename or "the output"
        return SeederError(f"cannot read or write {file}: {error.strerror}")
    # Only the frames and the type: the message and variables could hold a password.
    frames = "".join(traceback.format_tb(error.__traceback__))
    kind = type(error).__name__
    return SeederError(f"a bug in the seeder raised {kind} at\n{frames}")


def _report_wrong_usage(error: click.ClickException) -> None:
    shown = io.StringIO()
    error.show(shown)
    usage = without_passwords(shown.getvalue())  # click quotes the arguments
    sys.stderr.write(printable(usage))
    _write_termination_log(usage)


def _report_failure(error: SeederError, as_json: bool) -> None:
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


def _write_termination_log(cause: str) -> None:
    """Kubernetes shows this file in the pod's status. Elsewhere it is not made."""
    path = os.environ.get("SEEDER_TERMINATION_LOG", "/dev/termination-log")
    start = printable(cause).encode()[:TERMINATION_LOG_BYTES]
    whole_characters = start.decode(errors="ignore")
    with suppress(OSError), open(path, "r+", encoding="utf-8") as file:
        file.write(whole_characters)
        file.truncate()
