"""Run the benchmarks, and print their results as Markdown tables."""

import compileall
import tempfile
from pathlib import Path

import click

import seeder
from benchmarks import (
    boot,
    collection,
    commands,
    edits,
    history,
    reads,
    search,
    tenant_reads,
    tenants,
)
from benchmarks.tools import Options
from tests.support.server import any_server

BENCHMARKS = {
    "boot": boot,
    "collection": collection,
    "commands": commands,
    "edits": edits,
    "history": history,
    "tenants": tenants,
    "reads": reads,
    "tenant-reads": tenant_reads,
    "search": search,
}


def numbers(text):
    return tuple(int(number) for number in text.split(","))


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(BENCHMARKS))
@click.option(
    "--sizes",
    type=numbers,
    metavar="N,...",
    help="Numbers of skills. The default is 5,50,200,2000 for boot, "
    "20,20000 for commands, 200,2000 for edits and 20,2000 for reads. "
    "For tenants, they are numbers of tenants, and the default is 10,1000. "
    "For history, they are numbers of schemas, and the default is 10,100,400.",
)
@click.option(
    "--delays",
    type=numbers,
    metavar="MS,...",
    default="0,1",
    show_default=True,
    help="Milliseconds added to each round trip of a boot.",
)
@click.option(
    "--repeats",
    type=click.IntRange(min=1),
    default=9,
    show_default=True,
    help="The most rounds to time, for boot, history and reads.",
)
@click.option(
    "--seconds",
    type=float,
    default=25,
    show_default=True,
    help="Start no new round of a boot after this long on one size and delay.",
)
@click.option(
    "--against",
    type=click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True),
    help="The `seeder` program of another installation, to time its boots too.",
)
def main(names, **options):
    """Run the named benchmarks, or all of them."""
    # pip compiles an installed package, but not an editable one.
    compileall.compile_dir(Path(seeder.__file__).parent, quiet=1)
    with any_server() as server:
        for name in names or BENCHMARKS:
            with tempfile.TemporaryDirectory() as folder:
                BENCHMARKS[name].run(server, Path(folder), Options(**options))


main()
