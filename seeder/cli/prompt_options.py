"""The options for the size of a prompt, which `prompt` and `validate` share."""

from collections.abc import Callable

import click

from seeder.catalogue.budget import MAX_BYTES, WARN_BYTES
from seeder.cli.options import Command, option


def prompt_mode(text: str) -> Callable[[Command], Command]:
    """Add --mode, with `text` as its help."""
    modes = click.Choice(["auto", "inline", "index"])
    return option("--mode", type=modes, default="auto", help=text)


def budget(command: Command) -> Command:
    """Add --warn-bytes and --max-bytes."""
    warn = option(
        "--warn-bytes",
        type=int,
        metavar="N",
        help=f"Warn about larger inline text. Defaults to {WARN_BYTES}; 0 is off.",
    )
    refuse = option(
        "--max-bytes",
        type=int,
        metavar="N",
        default=MAX_BYTES,
        help="Refuse larger inline text; 0 is off.",
    )
    return warn(refuse(command))
