"""How the tests find a PostgreSQL server."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import psycopg
import pytest

from seeder import seed
from tests.support.packages import SUPPORT_DESK
from tests.support.server import any_server, with_parameters


class EngineWithoutImages(BaseHTTPRequestHandler):
    """Answers like a Docker engine that has no images and cannot pull any."""

    def do_GET(self):
        self.answer(200, b'{"ApiVersion": "1.41"}')

    def do_POST(self):
        self.answer(404, b'{"message": "No such image"}')

    def answer(self, status, body):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)


def test_a_private_cluster_is_used_if_docker_cannot_get_the_image(monkeypatch):
    monkeypatch.delenv("TEST_DATABASE_URL", raising=False)
    with HTTPServer(("127.0.0.1", 0), EngineWithoutImages) as engine:
        threading.Thread(target=engine.serve_forever, daemon=True).start()
        monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{engine.server_port}")
        with (
            pytest.warns(UserWarning, match="private cluster.*No such image"),
            any_server() as url,
            psycopg.connect(url) as connection,
        ):
            assert connection.info.host.startswith("/")
        engine.shutdown()


def test_a_setting_can_be_appended_to_a_url_with_a_password(app):
    password = app.connection.info.password or "p@ss/w&rd"
    url = with_parameters(app.url, password=password)
    assert seed(SUPPORT_DESK, f"{url}&work_mem=8MB").outcome == "seeded"
