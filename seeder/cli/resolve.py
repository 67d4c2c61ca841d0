"""The command `resolve`."""

import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TextIO

import click

from seeder.cli import options, output
from seeder.cli.operate import NAME_ONE_ITEM, item_options, recorded
from seeder.cli.options import ConnectionOptions, example
from seeder.cli.plan import print_plan
from seeder.cli.summary import log_notices
from seeder.errors import SettingsError
from seeder.merge import Merged
from seeder.merge.markers import has_markers_left, with_markers
from seeder.operations import commands
from seeder.planning.items import Key
from seeder.store.own_tables import Label
from seeder.text import listed, storable

_ENCODING = "utf-8-sig"  # Some editors start a file with a byte order mark.


@click.command(
    epilog=example(
        "seeder resolve issue-refund",
        'seeder resolve issue-refund --keep package --reason "14 days is the law"',
        "seeder resolve --agent front-desk --from prompt.md",
    )
)
@item_options
@click.option(
    "--keep",
    type=click.Choice(["edit", "package"]),
    help="Take this side's passage in each conflict. Other changes stay.",
)
@click.option(
    "--from",
    "file",
    type=click.File(encoding=_ENCODING),
    metavar="FILE",
    help="Take the whole text of one field from this file, or with - from stdin.",
)
@click.option("--field", metavar="NAME", help="Only this field, if several conflict.")
@recorded
def resolve(
    key: Key | None,
    keep: str | None,
    file: TextIO | None,
    field: str | None,
    label: Label,
    connection: ConnectionOptions,
    tenant: str | None,
) -> int:
    """End a conflict between a person's edit and the package.

    With no option, edit the text in $EDITOR. Without a terminal, print it and exit 6.
    """
    if key is None:
        raise click.UsageError(NAME_ONE_ITEM)
    if keep and file:
        raise click.UsageError("give --keep or --from, and not both")
    seen = connection.read(tenant, commands.read_conflicts, key)
    if not seen.fields:
        output.show({"outcome": "unchanged"}, f"{seen.key.id} has no conflict")
        return 0

    def write(texts: Mapping[str, str]) -> None:
        plan = connection.write(tenant, commands.resolve, seen, texts, label)
        log_notices(plan)
        message = f"{seen.key.id} is resolved"
        if left := [name for name in seen.fields if name not in texts]:
            message += f", except for its {listed(left)}"
        if file and output.chosen_format() == "text":  # It may be older than the row.
            print_plan(replace(plan, notices=()))
        output.show(plan.as_json() | {"outcome": "resolved"}, message)

    fields = _chosen(seen.fields, field, only_one=bool(file))
    if keep == "edit":
        write({name: merged.text for name, merged in fields.items()})
    elif keep == "package":
        write({name: merged.text_with_package for name, merged in fields.items()})
    elif file:
        write({name: _read(file, name, merged) for name, merged in fields.items()})
    elif sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        with _edited(fields) as texts:
            write(texts)
    else:
        marked = {name: with_markers(merged) for name, merged in fields.items()}
        output.show({"outcome": "conflict", "texts": marked}, lambda: _print(marked))
        return options.CHECK_FAILED
    return 0


def _chosen(
    fields: Mapping[str, Merged], name: str | None, only_one: bool
) -> Mapping[str, Merged]:
    if name and name in fields:
        return {name: fields[name]}
    if name is None and (len(fields) == 1 or not only_one):
        return fields
    raise SettingsError(
        f"the conflicts are in {listed([*fields])}; name one with --field"
    )


def _read(file: TextIO, name: str, merged: Merged) -> str:
    """Return the text that a person wants, or raise `SettingsError`."""
    try:
        text = file.read()
    except UnicodeDecodeError:
        text = "\0"
    if text != storable(text):
        problem = "is not UTF-8 text"
    elif not text.strip() and name != "tools":
        problem = "is empty"
    elif has_markers_left(text, merged):
        problem = "still has a conflict's markers"
    else:
        return text
    raise SettingsError(f"nothing is changed, as the new text of its {name} {problem}")


@contextmanager
def _edited(fields: Mapping[str, Merged]) -> Iterator[dict[str, str]]:
    """Yield each field's text from the editor. After a failure, the files stay."""
    folder = Path(tempfile.mkdtemp(prefix="seeder-resolve-"))
    texts = {}
    try:
        for name, merged in fields.items():
            path = folder / f"{name}.md"
            path.write_text(with_markers(merged), encoding="utf-8")
            click.edit(filename=path)
            with path.open(encoding=_ENCODING) as file:
                texts[name] = _read(file, name, merged)
        yield texts
    except BaseException:
        print(f"the editor's text is kept in {folder}", file=sys.stderr)
        raise
    shutil.rmtree(folder)


def _print(texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        heading = f"==> {name} <==\n" if len(texts) > 1 else ""
        output.print_exactly(heading + text)
