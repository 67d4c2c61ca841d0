"""Running the server over stdio, or over HTTP."""

import asyncio
import logging
import socket
from typing import Any

import uvicorn
from mcp.server import Server
from mcp.server.auth.settings import AuthSettings
from mcp.server.stdio import stdio_server
from pydantic import AnyHttpUrl
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from seeder.errors import SettingsError
from seeder.log import Log
from seeder.mcp.endpoint import Endpoint
from seeder.mcp.flow import InPieces
from seeder.text import without_passwords


def run(server: Server[Any], endpoint: Endpoint | None, log: Log) -> None:
    """Serve until stdin ends, or a signal comes."""
    logging.basicConfig(level=logging.WARNING, handlers=[_Relay(log)])
    if endpoint is None:
        log.info("serving", transport="stdio")
        asyncio.run(_over_stdio(server))
        return
    settings = uvicorn.Config(
        _http_app(server, endpoint),
        log_config=None,
        access_log=False,
        ws="none",
        timeout_graceful_shutdown=3,
    )
    listener = _listen(endpoint)
    port = listener.getsockname()[1]
    log.info("serving", transport="http", url=f"http://{endpoint.url_host}:{port}/mcp")
    uvicorn.Server(settings).run([listener])


async def _over_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _http_app(server: Server[Any], endpoint: Endpoint) -> ASGIApp:
    # The SDK wants an issuer before it checks tokens. It is never named or asked.
    issuer = AnyHttpUrl("http://localhost")
    guarded = server.streamable_http_app(
        stateless_http=True,  # any replica can answer any request
        json_response=True,
        transport_security=endpoint.security,
        token_verifier=endpoint,
        auth=AuthSettings(issuer_url=issuer, resource_server_url=None),
    )
    # Outside the guard, since a browser's preflight request carries no token.
    for_browsers = CORSMiddleware(
        guarded,
        allow_origin_regex=endpoint.origin_pattern,
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=["*"],
        expose_headers=["WWW-Authenticate"],
    )
    return InPieces(for_browsers)


def _listen(endpoint: Endpoint) -> socket.socket:
    family = socket.AF_INET6 if endpoint.is_ipv6 else socket.AF_INET
    try:
        listener = socket.create_server((endpoint.host, endpoint.port), family=family)
    except OSError as error:
        raise SettingsError(
            f"cannot listen on port {endpoint.port}: {error.strerror}"
        ) from None
    # asyncio sets this only on sockets that it made. Without it, answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Relay(logging.Handler):
    """Writes the libraries' warnings in our format."""

    def __init__(self, log: Log) -> None:
        super().__init__()
        self._log = log

    def emit(self, record: logging.LogRecord) -> None:
        fields = {
            "source": record.name,
            "reason": without_passwords(record.getMessage()),
        }
        if record.exc_info and record.exc_info[0]:
            fields["raised"] = record.exc_info[0].__name__
        self._log.warning("library", **fields)
