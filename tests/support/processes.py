"""The real `seeder` command, in real processes or in this one."""

import io
import json
import os
import pty
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from seeder.cli import program

SEEDER = str(Path(sys.executable).with_name("seeder"))


class Result(subprocess.CompletedProcess):
    @property
    def json(self):
        return json.loads(self.stdout)

    @property
    def output(self):
        return self.stdout + self.stderr

    def logged(self, event):
        return [
            line
            for line in map(json.loads, self.stderr.splitlines())
            if line["event"] == event
        ]


def environment(url=None, **variables):
    return os.environ | ({"DATABASE_URL": url} if url else {}) | variables


def start(*arguments, url=None, env=None, **settings):
    streams = {
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
    } | settings
    command = [SEEDER, *map(os.fspath, arguments)]
    return subprocess.Popen(
        command, env=environment(url, **env or {}), encoding="utf-8", **streams
    )


def finish(process, code=0):
    """Wait for the process, and check its exit code unless `code` is None."""
    try:
        stdout, stderr = process.communicate(timeout=120)
    finally:
        process.kill()
    assert code in (None, process.returncode), (
        f"exit {process.returncode}\n{stdout}\n{stderr}"
    )
    return Result(process.args, process.returncode, stdout, stderr)


def run(*arguments, code=0, **settings):
    return finish(start(*arguments, **settings), code)


def run_here(*arguments, code=0, url=None, env=None, cwd="."):
    """Like `run`, without the time that a new process spends on imports.

    Not for what concerns the process itself: signals, stdin, terminals, `-- COMMAND`.
    """
    command = ["seeder", *map(os.fspath, arguments)]
    streams = [io.TextIOWrapper(io.BytesIO(), write_through=True) for _ in range(2)]
    with (
        patch.object(sys, "argv", command),
        patch.dict(os.environ, environment(url, **env or {})),
        patch("seeder.log._bound_fields", {}),
        chdir(cwd),
        redirect_stdout(streams[0]),
        redirect_stderr(streams[1]),
    ):
        returncode = program.run()
    stdout, stderr = (stream.buffer.getvalue().decode() for stream in streams)
    assert code in (None, returncode), f"exit {returncode}\n{stdout}\n{stderr}"
    return Result(command, returncode, stdout, stderr)


def on_terminal(*arguments, code=0, **settings):
    """What a person would see."""
    ours, theirs = pty.openpty()
    process = start(*arguments, stdout=theirs, stderr=theirs, **settings)
    os.close(theirs)
    seen = b""
    with open(ours, "rb", buffering=0) as terminal:
        try:
            while chunk := terminal.read(65536):
                seen += chunk
        except OSError:  # Linux's way to say that the other side is closed
            pass
    finish(process, code)
    return seen.decode().replace("\r\n", "\n")
