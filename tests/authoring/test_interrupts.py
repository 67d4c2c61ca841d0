"""Ctrl-C and SIGTERM while a command writes files."""

import os
import subprocess
import sys

import pytest

from tests.authoring.texts import contents
from tests.support.processes import environment, run_here

# The real program, which sends itself a signal just before the Nth audited operation
# of one kind in its temporary folder. A signal from outside could come too late.
PROGRAM = """
import os, signal, sys
from seeder.cli import main

name, operation, left = sys.argv.pop(1), sys.argv.pop(1), int(sys.argv.pop(1))

def interrupt(event, arguments):
    global left
    if event == operation and ".seeder-" in str(arguments[:2]):
        left -= 1
        if left <= 0:
            os.kill(os.getpid(), getattr(signal, name))

sys.addaudithook(interrupt)
main()
"""


def interrupted(signal, operation, number, *arguments, url=None):
    command = [
        sys.executable,
        "-c",
        PROGRAM,
        signal,
        operation,
        str(number),
        *arguments,
    ]
    return subprocess.run(command, env=environment(url), capture_output=True).returncode


@pytest.mark.parametrize(
    "signal, code, operation", [("SIGINT", 130, "open"), ("SIGTERM", 143, "os.rename")]
)
def test_an_interrupted_build_leaves_the_earlier_one(
    package, tmp_path, signal, code, operation
):
    out = tmp_path / "out"
    run_here("build", package.folder_skill("old"), out)
    before = contents(out), sorted(os.listdir(out))
    package.folder_skill("new").brand("other")
    assert (
        interrupted(signal, operation, 4, "build", package, out, "--overwrite") == code
    )
    assert (contents(out), sorted(os.listdir(out))) == before


def test_an_interrupt_while_the_earlier_build_is_deleted_leaves_no_trace(
    package, tmp_path
):
    out = tmp_path / "out"
    run_here("build", package.folder_skill("one"), out)
    before = sorted(os.listdir(out))
    assert (
        interrupted("SIGINT", "shutil.rmtree", 1, "build", package, out, "--overwrite")
        == 130
    )
    assert sorted(os.listdir(out)) == before


def test_an_interrupted_export_puts_every_file_back(app, package):
    app.seed(package.ship(skills=["one"]).folder_skill("two"))
    app.edit_skill("one")
    app.edit_skill("two")
    before = contents(package.path), sorted(os.listdir(package))
    assert interrupted("SIGINT", "os.rename", 4, "export", package, url=app.url) == 130
    assert (contents(package.path), sorted(os.listdir(package))) == before
