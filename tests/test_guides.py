"""Each guide is followed as a reader would: files are written, commands typed, output compared."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.packages import ROOT
from tests.support.processes import environment

PAGES_WITH_EXAMPLES = [
    "README.md",
    "docs/changes.md",
    "docs/layers.md",
    "docs/lint.md",
    "docs/operating.md",
    "docs/seeding.md",
]
GUIDES = [ROOT / page for page in PAGES_WITH_EXAMPLES]
GUIDES += sorted(ROOT.glob("docs/guides/*.md"))
GIT_IDENTITY = {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in (("NAME", "Test"), ("EMAIL", "test@example.com"))
}
MARK = "--- next command ---"


def script_and_outputs(guide):
    """One shell script for the guide, and what each of its commands should print."""
    script, expected = [], []
    for language, block in re.findall(
        r"^```(\w+)\n(.*?)^```", guide.read_text(), re.MULTILINE | re.DOTALL
    ):
        if language == "console":
            for command, shown in re.findall(
                r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE
            ):
                script.append(f"echo '{MARK}'\n{command}\necho \"status $?\"")
                expected.append((command, shown))
        elif name := re.match(r"# (\S+\.\w+)\n", block):
            script.append(
                f"mkdir -p $(dirname {name[1]})\ncat > {name[1]} <<'END'\n{block}END"
            )
    return "\n".join(script), expected


def pattern(shown):
    """`...` stands for anything, and a line of just that for any number of lines."""
    escaped = re.escape(shown).replace(re.escape("...\n"), r"(?:.*\n)?")
    return re.compile(escaped.replace(re.escape("..."), ".*") + "status 0\n", re.DOTALL)


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_a_guide_does_what_it_shows(app, tmp_path, guide):
    shutil.copytree(ROOT / "packages", tmp_path / "packages")
    script, expected = script_and_outputs(guide)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = environment(
        app.url, PATH=path, GIT_CONFIG_GLOBAL=os.devnull, **GIT_IDENTITY
    )
    done = subprocess.run(
        ["bash", "-c", script],
        cwd=tmp_path,
        env=variables,
        capture_output=True,
        text=True,
    )
    outputs = done.stdout.split(MARK + "\n")[1:]
    assert len(outputs) == len(expected) > 0, done.stderr
    for output, (command, shown) in zip(outputs, expected, strict=True):
        assert pattern(shown).fullmatch(output), f"$ {command}\n{output}\n{done.stderr}"
