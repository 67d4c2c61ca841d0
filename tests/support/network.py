"""Things to put between the seeder and its database, all on loopback."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tests.support.server import with_parameters


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Relay:
    """Passes bytes to the server and back. It counts round trips, and can delay or fall silent."""

    def __init__(self, url, delay=0.0, port=0):
        self.target = conninfo_to_dict(url)
        self.delay = delay
        self.round_trips = 0  # after connecting
        self.silent = False
        self.silent_after = None  # bytes from the client that make it fall silent
        self.cut_when = (
            None  # given each message and its direction, may end the session
        )
        self.listener = socket.create_server(("127.0.0.1", port))
        self.sockets = [self.listener]
        self.url = via(url, self.listener.getsockname()[1])
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self.listener.accept()[0], self._connect()
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.sockets += client, server
                turn = {"ready": False, "asking": False}
                for ends in ((client, server, True), (server, client, False)):
                    threading.Thread(
                        target=self._pump, args=(*ends, turn), daemon=True
                    ).start()

    def _connect(self):
        host, port = self.target["host"], int(self.target.get("port", 5432))
        if not host.startswith("/"):
            return socket.create_connection((host, port))
        server = socket.socket(socket.AF_UNIX)
        server.connect(f"{host}/.s.PGSQL.{port}")
        return server

    def _pump(self, source, sink, from_client, turn):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                self.silent |= bool(self.silent_after and self.silent_after in data)
                if self.cut_when and self.cut_when(data, from_client):
                    source.shutdown(socket.SHUT_RDWR)
                    break
                if self.silent:
                    continue
                if from_client and b"pg_stat_activity" in data:
                    # On a busy machine, the seeder asks why a statement takes so long.
                    turn["ready"] = False
                if turn["asking"] and not from_client:
                    self.round_trips += turn["ready"]
                    time.sleep(self.delay)
                turn["ready"] |= not from_client and data.endswith(b"Z\0\0\0\5I")
                turn["asking"] = from_client
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def via(url, port):
    return with_parameters(
        url, host="127.0.0.1", port=port, sslmode="disable", gssencmode="disable"
    )


@contextmanager
def pgbouncer(url, pool_size=4):
    """The URL of the same database through PgBouncer in transaction mode."""
    with Relay(url) as relay, tempfile.TemporaryDirectory() as folder:
        target, port = conninfo_to_dict(relay.url), free_port()
        upstream = " ".join(
            f"{key}={target[key]}"
            for key in ("host", "port", "user", "password")
            if key in target
        )
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\n* = {upstream}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
            f"unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = {pool_size}\n"
        )
        os.chmod(folder, 0o755)
        program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
        # PgBouncer refuses to run as root.
        user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None
        with subprocess.Popen([program, "--quiet", settings], user=user) as process:
            try:
                yield _when_up(via(url, port), process)
            finally:
                process.kill()


def _when_up(url, process):
    while process.poll() is None:
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return url
        time.sleep(0.02)
    raise AssertionError("PgBouncer did not start")
