"""Where an HTTP server listens, and whom it answers."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from hmac import compare_digest
from pathlib import Path

from mcp.server.auth.provider import AccessToken
from mcp.server.transport_security import TransportSecuritySettings

from seeder.errors import SettingsError
from seeder.text import quoted

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
EVERY_ADDRESS = ("0.0.0.0", "::")

_HOST = r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?"
_ORIGIN = rf"[\w+.-]+://{_HOST}"


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int
    allow_hosts: Sequence[str]
    allow_origins: Sequence[str]
    token: str = field(repr=False)

    def __post_init__(self) -> None:
        # An empty host would mean every address.
        _require_shape("--host", self.url_host, _HOST, like="0.0.0.0")
        for host in self.allow_hosts:
            _require_shape("--allow-host", host, _HOST, like="skills.example.com")
        for origin in self.allow_origins:
            like = "https://app.example.com"
            _require_shape("--allow-origin", origin, _ORIGIN, like)

    @property
    def is_ipv6(self) -> bool:
        return ":" in self.host

    @property
    def url_host(self) -> str:
        return f"[{self.host}]" if self.is_ipv6 else self.host

    @property
    def security(self) -> TransportSecuritySettings:
        """Left to itself, the SDK checks Host and Origin only on loopback."""
        hosts = [*LOOPBACK, *self.allow_hosts]
        if self.host not in EVERY_ADDRESS:
            hosts.append(self.url_host)
        on_any_port = [f"{host}:*" for host in hosts]
        local_pages = [f"http://{host}:*" for host in LOOPBACK]
        return TransportSecuritySettings(
            allowed_hosts=hosts + on_any_port,
            allowed_origins=list(self.allow_origins) + local_pages,
        )

    @property
    def origin_pattern(self) -> str:
        """The origins that `security` allows, as one regular expression."""
        patterns = [re.escape(origin) for origin in self.security.allowed_origins]
        either = "|".join(patterns).replace(r":\*", ":[0-9]+")
        return f"(?i:{either})"

    async def verify_token(self, token: str) -> AccessToken | None:
        if compare_digest(token.encode(), self.token.encode()):
            return AccessToken(token=token, client_id="bearer", scopes=[])
        return None


def read_token(file: str | None) -> str:
    """From the file if one is named, else from SEEDER_TOKEN."""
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
        raise SettingsError(
            "the bearer token must be one word of printable ASCII, "
            "or no header could carry it"
        )
    return token


def _require_shape(flag: str, value: str, pattern: str, like: str) -> None:
    if not re.fullmatch(pattern, value):
        raise SettingsError(f"{flag} takes something like {like}, not {quoted(value)}")
