"""Serving MCP over HTTP: where the server listens, and which requests it accepts."""

import os
import re
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from hmac import compare_digest
from pathlib import Path
from typing import Any

import uvicorn
from mcp.server import Server
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import AnyHttpUrl
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from seeder.errors import SettingsError
from seeder.log import get_logger
from seeder.text import quoted

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
EVERY_ADDRESS = ("0.0.0.0", "::")

_HOST = r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?"
_ORIGIN = rf"[\w+.-]+://{_HOST}"


@dataclass(frozen=True)
class Endpoint:
    """The HTTP options of `seeder serve`. Invalid values raise `SettingsError`."""

    host: str
    port: int
    allow_hosts: Sequence[str]
    allow_origins: Sequence[str]
    token: str = field(repr=False)

    def __post_init__(self) -> None:
        # An empty host would mean every address.
        _check_option("--host", self._url_host, _HOST, "0.0.0.0")
        for host in self.allow_hosts:
            _check_option("--allow-host", host, _HOST, "skills.example.com")
        for origin in self.allow_origins:
            _check_option("--allow-origin", origin, _ORIGIN, "https://app.example.com")

    def serve(self, server: Server[Any]) -> None:
        """Answer requests at /mcp until the process receives a signal."""
        config = uvicorn.Config(
            self._application(server),
            log_config=None,
            access_log=False,
            ws="none",
            timeout_graceful_shutdown=3,
        )
        listener = self._listen()
        url = f"http://{self._url_host}:{listener.getsockname()[1]}/mcp"
        get_logger().info("serving", transport="http", url=url)
        uvicorn.Server(config).run([listener])

    async def verify_token(self, token: str) -> AccessToken | None:
        """Accept a request's bearer token if it is ours. The SDK calls this."""
        if compare_digest(token.encode(), self.token.encode()):
            return AccessToken(token=token, client_id="bearer", scopes=[])
        return None

    @property
    def _url_host(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    def _application(self, server: Server[Any]) -> ASGIApp:
        hosts = [*LOOPBACK, *self.allow_hosts]
        if self.host not in EVERY_ADDRESS:
            hosts.append(self._url_host)
        origins = [*self.allow_origins, *(f"http://{host}:*" for host in LOOPBACK)]
        # Without these settings, the SDK checks Host and Origin only on loopback.
        security = TransportSecuritySettings(
            allowed_hosts=hosts + [f"{host}:*" for host in hosts],
            allowed_origins=origins,
        )
        # The SDK requires an issuer before it checks tokens, but never contacts it.
        issuer = AnyHttpUrl("http://localhost")
        guarded = server.streamable_http_app(
            stateless_http=True,  # any replica can answer any request
            json_response=True,
            transport_security=security,
            token_verifier=self,
            auth=AuthSettings(issuer_url=issuer, resource_server_url=None),
        )
        any_origin = "|".join(map(re.escape, origins)).replace(r":\*", ":[0-9]+")
        # CORS goes outside the token check, since a preflight request has no token.
        return CORSMiddleware(
            guarded,
            allow_origin_regex=f"(?i:{any_origin})",
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["WWW-Authenticate"],
        )

    def _listen(self) -> socket.socket:
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            listener = socket.create_server((self.host, self.port), family=family)
        except OSError as error:
            raise SettingsError(
                f"cannot listen on port {self.port}: {error.strerror}"
            ) from None
        # asyncio sets this only on its own sockets. Without it, responses wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener


def read_token(file: str | None) -> str:
    """Return the bearer token from `file`, or from SEEDER_TOKEN if none is given."""
    token = os.environ.get("SEEDER_TOKEN", "")
    if file:
        try:
            token = Path(file).read_text("utf-8-sig", "replace")
        except OSError as error:
            raise SettingsError(
                f"the file named by --token-file cannot be read: {error.strerror}"
            ) from None
    token = token.strip()
    if not token:
        raise SettingsError(
            "--http needs a bearer token; put one in SEEDER_TOKEN, or in a --token-file"
        )
    if not re.fullmatch("[!-~]+", token):
        raise SettingsError("the bearer token must be one word of printable ASCII")
    return token


def _check_option(option: str, value: str, pattern: str, example: str) -> None:
    if not re.fullmatch(pattern, value):
        raise SettingsError(
            f"{option} takes something like {example}, not {quoted(value)}"
        )
