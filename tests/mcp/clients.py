"""Real `seeder serve` processes, and the SDK's client on them, for tests that are not async."""

import json
import os
from contextlib import asynccontextmanager, contextmanager
from functools import partial

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.extensions.skills.client import SkillsClientExtension

from tests.support import processes

TOKEN = "a-token-for-tests"


@contextmanager
def http_server(url, *arguments, env=None):
    """The process, with its address as `.url`. Afterwards its `.result` has the rest of its log."""
    variables = {"SEEDER_TOKEN": TOKEN} | (env or {})
    process = processes.start(
        "serve", "--http", "--port", "0", *arguments, url=url, env=variables
    )
    try:
        first = json.loads(process.stderr.readline())
        assert first["event"] == "serving", first
        process.url = first["url"]
        yield process
    finally:
        process.terminate()
        process.result = processes.finish(process, None)


@asynccontextmanager
async def http_transport(address, **headers):
    headers = {"Authorization": f"Bearer {TOKEN}"} | headers
    async with (
        httpx2.AsyncClient(headers=headers, trust_env=False, timeout=60) as http,
        streamable_http_client(address, http_client=http) as streams,
    ):
        yield streams


@contextmanager
def serving(url, *arguments, mode="auto"):
    """A client of a new server, over stdio."""
    server = StdioServerParameters(
        command=processes.SEEDER,
        args=["serve", *arguments],
        env=processes.environment(url),
    )
    with (
        open(os.devnull, "w") as log,
        connected(stdio_client(server, log), mode) as model,
    ):
        yield model


@contextmanager
def connected(wire, mode="auto"):
    client = Client(
        wire, mode=mode, extensions=[SkillsClientExtension()], read_timeout_seconds=60
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Model(portal, client)


class Blocking:
    def __init__(self, portal, target):
        self.portal, self.target = portal, target

    def __getattr__(self, name):
        method = getattr(self.target, name)
        return lambda *values, **named: self.portal.call(
            partial(method, *values, **named)
        )


class Model(Blocking):
    """The client's own methods, and shorter ways to call the two tools."""

    @property
    def extension(self):
        return Blocking(self.portal, self.target.extension(SkillsClientExtension))

    def get(self, skill, **arguments):
        return self.answer("skill_get", skill=skill, **arguments)

    def refusal(self, skill, **arguments):
        return self.answer("skill_get", is_error=True, skill=skill, **arguments)

    def answer(self, tool, is_error=False, **arguments):
        result = self.call_tool(tool, arguments)
        assert result.is_error == is_error, result
        return "\n".join(part.text for part in result.content)

    def slugs(self, **arguments):
        return listed(self.answer("skills_list", **arguments))


def listed(text):
    return [line.split()[1] for line in text.splitlines() if line.startswith("- ")]
