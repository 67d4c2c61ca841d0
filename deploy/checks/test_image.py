"""The image and its two uses, against a real PostgreSQL."""

import json
import os
import re
import shutil
import subprocess
import sys
from uuid import uuid4

import psycopg
import pytest

from deploy.checks.engines import Buildah, Docker
from deploy.checks.programs import DEPLOY, PACKAGE, ROOT, checksum, json_of, run


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    kind = {"docker": Docker, "buildah": Buildah}[os.environ["CHECK_ENGINE"]]
    engine = kind(tmp_path_factory.mktemp("engine"))
    yield engine
    engine.close()


@pytest.fixture(scope="module")
def images(engine, tmp_path_factory):
    context = tmp_path_factory.mktemp("context")
    shutil.copytree(PACKAGE.parent, context / "packages")
    shutil.copytree(PACKAGE, context / "package", ignore=lambda *_: ["brand.yaml"])
    shutil.copy(ROOT / "constraints.txt", context)
    run(
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "--outdir",
        context,
        ROOT,
    )
    bare = engine.build(ROOT / "Dockerfile", ROOT, BASE=engine.base)
    return {
        "bare": bare,
        "package": engine.build(
            DEPLOY / "package.Dockerfile",
            context,
            SEEDER=bare,
            PACKAGE="packages/support-desk",
        ),
        "no brand": engine.build(DEPLOY / "package.Dockerfile", context, SEEDER=bare),
        "application": engine.build(
            DEPLOY / "application.Dockerfile",
            context,
            BASE=engine.base,
            PACKAGE="packages/staging",
            RELEASE="7",
            REVISION="abc123",
        ),
    }


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("postgres")
    url = run("seeder", "db", "start", folder).stdout.strip()
    data = (folder / "cluster").resolve()
    yield url, data / ".s.PGSQL.5432"
    run("seeder", "db", "stop", folder)
    shutil.rmtree(data)


@pytest.fixture
def container(engine, images, server):
    """Builds the command that runs an image against a new, empty database."""
    url, socket = server
    name = f"check_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")

    def command(image, *arguments, mounts=None, **settings):
        env = {"DATABASE_URL": f"postgresql://postgres@/{name}?host=/db"}
        mounts = {socket: f"/db/{socket.name}", **(mounts or {})}
        return engine.command(
            images[image], *arguments, env=env, mounts=mounts, **settings
        )

    return command


@pytest.fixture
def migrated(container):
    run(*container("bare", "migrate", "--create-tables"))


def test_an_image_with_a_package_seeds_once(container, migrated):
    assert run(*container("package")).stdout.startswith("support-desk: seeded")
    again = json_of(*container("package", "run", "--json"))
    assert (again["outcome"], again["checksum"]) == ("unchanged", checksum(PACKAGE))


def test_an_image_may_leave_its_tenant_to_the_run(container, migrated):
    run(*container("no brand"), exits=3)
    done = run(*container("no brand", "run", "--tenant=acme"))
    assert done.stdout.startswith("acme: seeded (7 skills created")


def test_a_mounted_package_is_seeded(container, migrated):
    done = json_of(*container("bare", "run", "--json", mounts={PACKAGE: "/package"}))
    assert (done["outcome"], done["checksum"]) == ("seeded", checksum(PACKAGE))


@pytest.mark.parametrize(
    ("image", "before"), [("package", ["run", "--"]), ("application", [])]
)
def test_the_command_follows_the_seed_as_pid_1_non_root_and_read_only(
    container, migrated, image, before
):
    done = run(
        *container(
            image, *before, "sh", "-c", "echo $$ $(id -u); touch /tmp/file; exit 42"
        ),
        exits=42,
    )
    seeded, process = done.stdout.splitlines()
    assert seeded.startswith("support-desk: seeded")
    assert process == "1 65532"
    assert "Read-only file system" in done.stderr


def test_the_application_seeds_its_layers_under_its_release(container, migrated):
    def seeder(*arguments):
        return run(*container("application", *arguments, entrypoint="seeder")).stdout

    assert json.loads(seeder("run", "--json"))["outcome"] == "seeded"
    assert "track-order" in seeder("list")
    assert "abc123" in seeder("status")
    assert json.loads(seeder("run", "--json", "--release=6"))["outcome"] == "superseded"


def test_the_application_does_not_start_without_its_tables(container):
    arguments = ["run", "--wait=0", "--", "echo", "started"]
    assert (
        run(*container("application", *arguments, entrypoint="seeder"), exits=5).stdout
        == ""
    )


def test_a_missing_package_is_refused_in_the_termination_log(container, tmp_path):
    log = tmp_path / "log"
    log.touch()
    log.chmod(0o666)
    run(*container("bare", mounts={log: "/dev/termination-log"}), exits=3)
    assert "brand.yaml" in log.read_text()


def test_sigterm_ends_pid_1_while_it_waits_for_tables(container, engine):
    with subprocess.Popen(container("package"), stderr=subprocess.PIPE) as process:
        assert "wait" in json.loads(process.stderr.readline())["event"]
        engine.terminate(process)
        assert process.wait(10) == 143


def test_a_boot_compiles_no_source(container, migrated):
    log = run(
        *container("package", "-v", "-m", "seeder", "run", entrypoint="python3")
    ).stderr
    loaded = re.findall(r"^# code object from '?([^'\n]+)", log, re.MULTILINE)
    assert any("psycopg" in path for path in loaded)
    assert [path for path in loaded if not path.endswith(".pyc")] == []


def test_every_dependency_is_pinned(container):
    code = (
        "from importlib.metadata import distributions\n"
        "for each in distributions(): print(f'{each.name}=={each.version}')"
    )
    installed = run(*container("bare", "-c", code, entrypoint="python3")).stdout
    unpinned = pins(installed) - pins((ROOT / "constraints.txt").read_text())
    assert [line.partition("==")[0] for line in unpinned] == ["tenant-seeder"]


def pins(text):
    """Return the requirements in `text`. pip treats "_" and "-" in a name alike."""
    return set(text.replace("_", "-").split())
