"""Files that are too large for a transport, and clients that stop reading."""

import asyncio
import re
import select
import socket
import sys
from base64 import b64decode
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from mcp.shared.exceptions import MCPError

import seeder
from seeder.catalogue.refusals import RefusalError
from seeder.mcp import flow, resources
from tests.mcp.clients import (
    connected,
    http_server,
    http_transport,
    raw_call,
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
    package.folder_skill("largest", files={"20.txt": b"x" * 20 * MB})
    shared_app.seed(package)
    return shared_app


def megabytes(process, measure):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{measure}:\s*(\d+)", status)[1]) / 1000


def test_a_file_that_would_end_a_stdio_session_is_refused_with_a_way_to_get_it(app):
    with serving(app.url) as model:
        for file in ("8.bin", "escapes.txt"):
            refusal = model.refusal("large", file=file)
            assert "seeder export" in refusal and "--http" in refusal
        with pytest.raises(MCPError, match="--http"):
            model.read_resource("skill://large/8.bin")
        assert len(model.get("large", file="2.txt")) == 2 * MB


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_stalled_readers_hold_little_memory_and_keep_no_skill_from_others(app):
    with http_server(app.url) as server, connected(http_transport(server.url)) as model:
        address = urlsplit(server.url)
        before = megabytes(server, "VmRSS")
        with ExitStack() as stack:
            stalled = []
            for _ in range(20):
                client = socket.create_connection((address.hostname, address.port))
                stalled.append(stack.enter_context(client))
                client.sendall(raw_call(server.url, skill="largest", file="20.txt"))

            def begun():
                return len(select.select(stalled, [], [], 0)[0])

            while begun() < flow.LARGE_AT_ONCE:
                assert "Shipped." in model.get("large")
            assert "Shipped." in model.get("largest")
            assert begun() == flow.LARGE_AT_ONCE
            assert megabytes(server, "VmHWM") - before < 300

        arguments = {"skill": "large", "file": "8.bin"}
        (file,) = model.call_tool("skill_get", arguments).content
        assert b64decode(file.resource.blob) == b"\xff" * 8 * MB


def test_a_stalled_reader_loses_its_turn(monkeypatch):
    monkeypatch.setattr(flow, "LARGE_AT_ONCE", 1)
    monkeypatch.setattr(flow, "STALL_SECONDS", 0.01)
    monkeypatch.setattr(flow, "TURN_SECONDS", 0.01)
    large_files = flow.LargeFiles()
    offered = []

    async def application(scope, receive, send):
        request = SimpleNamespace(scope=scope)
        await large_files.make_room(request, 2 * MB)
        with pytest.raises(RefusalError, match="Try again"):
            await large_files.make_room(request, 2 * MB)
        await send({"type": "http.response.body", "body": bytes(2 * MB)})

    async def never_reads(message):
        offered.append(len(message["body"]))
        await asyncio.Event().wait()

    async def two_in_a_row():
        await flow.InPieces(application)({}, None, never_reads)
        await flow.InPieces(application)({}, None, never_reads)

    asyncio.run(two_in_a_row())
    assert offered == [flow.PIECE_BYTES] * 2


def test_a_page_of_the_extensions_list_ends_at_its_size(app, monkeypatch):
    monkeypatch.setattr(resources, "PAGE_BYTES", 100)
    with seeder.Catalogue(app.url) as catalogue:
        library = SimpleNamespace(served=catalogue.served)
        first = resources.page_of_entries(library, None)
        second = resources.page_of_entries(
            library, SimpleNamespace(cursor=first.next_cursor)
        )
    assert [entry.name for entry in first.skills] == ["large"]
    assert [entry.name for entry in second.skills] == ["largest"]
