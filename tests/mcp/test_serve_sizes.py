"""Files that are too large for a transport."""

from base64 import b64decode
from types import SimpleNamespace

import pytest
from mcp.shared.exceptions import MCPError

import seeder
from seeder.mcp import handlers
from tests.mcp.clients import (
    connected,
    http_server,
    http_transport,
    serving,
)
from tests.support.packages import PackageFolder

MB = 1_000_000


@pytest.fixture(scope="module")
def app(shared_app, tmp_path_factory):
    package = PackageFolder(tmp_path_factory.mktemp("large"))
    files = {
        "8.bin": b"\xff" * 8 * MB,
        "escapes.txt": b"\x01" * 2 * MB,  # six bytes each, in JSON
        "2.txt": b"x" * 2 * MB,
    }
    package.folder_skill("large", files=files)
    package.folder_skill("small")
    shared_app.seed(package)
    return shared_app


def test_a_file_that_would_end_a_stdio_session_is_refused_with_a_way_to_get_it(app):
    with serving(app.url) as model:
        for file in ("8.bin", "escapes.txt"):
            assert "too many to show" in model.refusal("large", file=file)
            with pytest.raises(MCPError, match=r"seeder export.*--http"):
                model.read_resource(f"skill://large/{file}")
        (file,) = model.read_resource("skill://large/2.txt").contents
        assert len(file.text) == 2 * MB
        app.sql(
            "UPDATE skills SET instructions = repeat('x', %s) WHERE slug = 'large'",
            11 * MB,
        )
        assert "--http" in model.refusal("large")


def test_http_sends_a_large_file_as_a_resource_but_not_to_a_model(app):
    with http_server(app.url) as server, connected(http_transport(server.url)) as model:
        assert "too many to show" in model.refusal("large", file="2.txt")
        (file,) = model.read_resource("skill://large/8.bin").contents
    assert b64decode(file.blob) == b"\xff" * 8 * MB


def test_a_page_of_the_extensions_list_ends_at_its_size(app, monkeypatch):
    monkeypatch.setattr(handlers, "MAX_PAGE_BYTES", 100)
    with seeder.Catalogue(app.url) as catalogue:
        server = handlers.Handlers(catalogue._reader, counter=None, default_run=None)
        first = server.list_skills(None, None)
        second = server.list_skills(None, SimpleNamespace(cursor=first.next_cursor))
    assert [entry.name for entry in first.skills] == ["large"]
    assert [entry.name for entry in second.skills] == ["small"]
