"""The log that the commands write to stderr, built on structlog.

structlog's global configuration is never touched, because it belongs to any program
that imports the seeder. The functions of the Python API do not log.
"""

import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from seeder.text import one_line, printable, without_passwords

if TYPE_CHECKING:
    from structlog.typing import FilteringBoundLogger, Processor

_LEVEL_COLOURS = {"info": "green", "warning": "yellow", "error": "red"}

# Not a context variable, because the threads that a command starts must see it too.
_bound_fields: dict[str, object] = {}


def get_logger() -> "FilteringBoundLogger":
    """Return a logger that writes plain lines to a terminal, and JSON anywhere else.

    It never renders an exception, whose message or variables could hold a password.
    """
    import structlog  # slow to import, and most commands log nothing

    processors: list[Processor] = [_mask_passwords, structlog.processors.add_log_level]
    if sys.stderr.isatty():
        processors.append(_render_for_terminal)
    else:
        processors.append(structlog.processors.TimeStamper(fmt="iso"))
        processors.append(structlog.processors.JSONRenderer())
    logger: FilteringBoundLogger = structlog.wrap_logger(
        structlog.WriteLogger(sys.stderr),
        processors,
        wrapper_class=structlog.make_filtering_bound_logger("info"),
    )
    return logger if sys.stderr.isatty() else logger.bind(**_bound_fields)


def bind(**fields: object) -> None:
    """Add these fields to every later JSON line. Empty values are left out."""
    given = {name: value for name, value in fields.items() if value not in (None, "")}
    _bound_fields.update(given)


def _mask_passwords(_: object, level: str, event: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: without_passwords(value) if isinstance(value, str) else value
        for name, value in event.items()
    }


def _render_for_terminal(_: object, level: str, event: Mapping[str, Any]) -> str:
    """For example, `warning: skill skipped (slug one): a person has taken it`."""
    text = event["event"].replace("_", " ")
    details = [
        f"{name} {value}"
        for name, value in event.items()
        if name not in ("event", "level", "reason") and value is not None
    ]
    if details:
        text += f" ({', '.join(details)})"
    if event.get("reason"):
        text += f": {event['reason']}"
    label = f"{level}:"
    if not os.environ.get("NO_COLOR"):
        label = click.style(label, fg=_LEVEL_COLOURS[level])
    return f"{label} {printable(one_line(text))}"
