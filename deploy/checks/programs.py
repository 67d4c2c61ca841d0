"""Helpers that run real programs."""

import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
PACKAGE = ROOT / "packages/support-desk"


def run(*command, exits=0, **settings):
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=900, **settings
    )
    if done.returncode != exits:
        output = done.stdout + done.stderr
        pytest.fail(f"{command} exited {done.returncode}, not {exits}:\n{output}")
    return done


def json_of(*command, **settings):
    return json.loads(run(*command, **settings).stdout)


def checksum(package):
    return json_of("seeder", "validate", "--json", package)["checksum"]
