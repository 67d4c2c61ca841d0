"""The product as it is installed, away from the checkout."""

import os
import pwd
import shutil
import site
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest

from seeder.postgres import cluster
from tests.support.packages import ROOT, SUPPORT_DESK
from tests.support.processes import environment, run_here


def call(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_seeder_runs_with_its_schemas_sql_and_built_in_skill(
    app, package, tmp_path, way
):
    source = tmp_path / "source"
    for folder in ("seeder", "schemas"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    if way == "wheel":
        # This builds the sdist first, and the wheel from that.
        call(sys.executable, "-m", "build", "--no-isolation", source)
        (wanted,) = source.glob("dist/*.whl")
    else:
        git = [
            "git",
            "-C",
            source,
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
        ]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
            call(*git, *step)
        wanted = f"git+{source.as_uri()}"
    target = tmp_path / "installed"
    call(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-index",
        "--no-deps",
        "--no-compile",
        "--no-build-isolation",
        "-t",
        target,
        wanted,
    )
    shutil.rmtree(source)

    # -S keeps the checkout, which a .pth file names, off the path.
    env = environment(
        app.url, PYTHONPATH=os.pathsep.join([str(target), *site.getsitepackages()])
    )
    package.ship(skills=["one"]).write("seeder.yaml", "include: tenant-packages")
    call(
        sys.executable,
        "-S",
        target / "bin/seeder",
        "run",
        package,
        env=env,
        cwd=tmp_path,
    )
    assert app.skills().keys() == {"one", "tenant-packages"}


def test_db_start_gives_a_seedable_database_that_keeps_its_data(tmp_path):
    folder = tmp_path / ("a long name " * 9)
    try:
        url = run_here("db", "start", folder).stdout.strip()
        assert run_here("db", "start", folder, "--json").json == {"url": url}
        with psycopg.connect(url) as connection:
            connection.execute("INSERT INTO mcp_tools VALUES ('drive', 'search')")
        assert "seeded" in run_here("run", SUPPORT_DESK, url=url).stdout
        assert [run_here("db", "stop", folder).stdout for _ in range(2)] == [
            "stopped\n",
            "not running\n",
        ]
        run_here("db", "start", folder)
        assert "unchanged" in run_here("run", SUPPORT_DESK, url=url).stdout
        assert (
            "listen_addresses = ''" in (folder / "cluster/postgresql.conf").read_text()
        )
    finally:
        cluster.stop(folder)
        shutil.rmtree((folder / "cluster").resolve())


def test_an_ordinary_user_can_start_a_cluster():
    with tempfile.TemporaryDirectory() as folder:
        script = f"""
import os, pathlib, psycopg
from seeder.postgres import cluster
if os.geteuid() == 0:
    os.chown({folder!r}, {pwd.getpwnam("nobody").pw_uid}, -1)
    os.setuid({pwd.getpwnam("nobody").pw_uid})
try:
    print(psycopg.connect(cluster.start(pathlib.Path({folder!r}))).execute("SHOW listen_addresses").fetchone())
finally:
    cluster.stop(pathlib.Path({folder!r}))
"""
        assert call(sys.executable, "-c", script) == "('',)\n"
        assert Path(folder, "cluster", "PG_VERSION").exists()
