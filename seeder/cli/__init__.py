"""The command line. It parses options and prints results, and holds no logic."""

import gc
import os
import signal
from typing import NoReturn


def main() -> NoReturn:
    """Run the `seeder` command, and exit the process with its exit code."""
    # Garbage collection and Python's cleanup at exit would take a third of a boot's
    # time. The long-running commands turn the collector on again.
    gc.disable()
    # As PID 1, a process ignores the signals for which it has no handler.
    signal.signal(signal.SIGTERM, _exit_at_once)
    signal.signal(signal.SIGINT, _exit_at_once)
    from seeder.cli.program import run  # Imports too are quicker with no collector.

    os._exit(run())


def _exit_at_once(signal_number: int, frame: object) -> NoReturn:
    """Exit without cleanup. The server rolls back when the connection drops."""
    os._exit(128 + signal_number)
