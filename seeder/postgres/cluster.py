"""A private local PostgreSQL, run from the machine's own server programs."""

import os
import pwd
import shutil
import subprocess
import tempfile
from glob import glob
from pathlib import Path
from typing import Any
from urllib.parse import quote

from seeder.errors import DatabaseError, SettingsError

# Any account can reach this folder, its path is short, and it survives a reboot.
SHARED_TMP = "/var/tmp"
LONGEST_SOCKET_FOLDER = 85  # bytes

_INITDB_OPTIONS = [
    "--username=postgres",
    "--auth=trust",
    "--encoding=UTF8",
    "--locale=C",
    "--no-sync",
]
# The socket lies in the data folder, which only the server's account can enter.
_SOCKET_ONLY = "listen_addresses = ''\nunix_socket_directories = '.'\n"


def default_folder() -> Path:
    """Return the folder that holds this user's cluster when none is named."""
    return Path(SHARED_TMP, f"tenant-seeder-{os.geteuid()}")


def start(folder: Path) -> str:
    """Start the cluster in `folder`, creating it if needed, and return its URL."""
    data = _data_folder(folder)
    if not (data / "PG_VERSION").exists():
        _run("initdb", "-D", data, *_INITDB_OPTIONS)
        with (data / "postgresql.conf").open("a") as settings:
            settings.write(_SOCKET_ONLY)
    if not _running(data):
        _run("pg_ctl", "start", "-D", data, "--wait", "--log", data / "server.log")
    return f"postgresql://postgres@/postgres?host={quote(str(data))}&port=5432"


def stop(folder: Path) -> bool:
    """Stop the cluster and keep its data. Return whether it was running."""
    data = (folder / "cluster").resolve()
    running = (data / "PG_VERSION").exists() and _running(data)
    if running:
        _run("pg_ctl", "stop", "-D", data, "--wait", "--mode=fast")
    return running


def _data_folder(folder: Path) -> Path:
    """Return the data folder. It is a link to /var/tmp if `folder` is unsuitable."""
    folder.mkdir(mode=0o755, parents=True, exist_ok=True)
    if folder == default_folder() and folder.lstat().st_uid != os.geteuid():
        raise SettingsError(
            f"{folder} belongs to another account; name a folder of your own"
        )
    data = folder.resolve() / "cluster"
    if not data.exists():
        data.unlink(missing_ok=True)  # a link whose target was deleted
        if _can_hold_the_socket(data):
            data.mkdir(mode=0o700)
        else:
            data.symlink_to(tempfile.mkdtemp(prefix="tenant-seeder-", dir=SHARED_TMP))
        if account := _account():
            os.chown(data, account["user"], account["group"])
    return data.resolve()


def _can_hold_the_socket(data: Path) -> bool:
    # libpq would read a path with a comma as two hosts.
    if len(bytes(data)) > LONGEST_SOCKET_FOLDER or "," in str(data):
        return False
    as_the_server = subprocess.run(["test", "-x", data.parent], cwd="/", **_account())
    return as_the_server.returncode == 0


def _account() -> dict[str, Any]:
    """Return arguments for `subprocess.run` that give up root, as the server needs."""
    if os.geteuid() != 0:
        return {}
    accounts = {account.pw_name: account for account in pwd.getpwall()}
    account = accounts.get("postgres") or accounts["nobody"]
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


def _running(data: Path) -> bool:
    return _run("pg_ctl", "status", "-D", data, check=False) == 0


def _run(name: str, *arguments: str | Path, check: bool = True) -> int:
    environment = {
        variable: value
        for variable, value in os.environ.items()
        if not variable.startswith("PG")
    }
    done = subprocess.run(
        [program(name), *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        cwd="/",
        env=environment | {"LC_ALL": "C"},
        **_account(),
    )
    if check and done.returncode:
        raise DatabaseError(f"{name} failed: {done.stderr.strip()}")
    return done.returncode


def program(name: str) -> str:
    """Return the path of one of PostgreSQL's programs, which may not be on PATH."""
    newest_first = sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True)
    folders = os.get_exec_path() + newest_first
    if shutil.which("pg_config"):
        told = subprocess.run(["pg_config", "--bindir"], capture_output=True, text=True)
        folders.append(told.stdout.strip())
    if initdb := shutil.which("initdb", path=os.pathsep.join(folders)):
        return str(Path(initdb).resolve().with_name(name))
    raise SettingsError(
        "PostgreSQL's server programs are missing; "
        "run 'apt install postgresql' or 'brew install postgresql'"
    )
