"""The SDK's client, set up from the environment."""

import os

import anthropic
import httpx2

from seeder.errors import SettingsError

DEFAULT_URL = "https://api.anthropic.com"
CONNECT_TIMEOUT = 10  # seconds


def read_key() -> str:
    key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
    if not key:
        raise SettingsError(
            "push needs ANTHROPIC_API_KEY, a key of the workspace that the skills go to"
        )
    if not key.isascii() or not key.isprintable() or " " in key:
        raise SettingsError(
            "ANTHROPIC_API_KEY holds a space, a line break or a character outside ASCII"
        )
    return key


def make_client(key: str, workspace: str | None, timeout: float) -> anthropic.Anthropic:
    headers = {}
    if workspace:
        headers["anthropic-workspace-id"] = workspace
    try:
        client = anthropic.Anthropic(
            api_key=key,
            base_url=os.environ.get("ANTHROPIC_BASE_URL", "").strip() or DEFAULT_URL,
            default_headers=headers,
            timeout=httpx2.Timeout(timeout, connect=min(timeout, CONNECT_TIMEOUT)),
            # The SDK would repeat a create, and so make a second skill.
            max_retries=0,
            # A redirect would carry the key to another host.
            http_client=anthropic.DefaultHttpxClient(follow_redirects=False),
        )
    except (httpx2.InvalidURL, ValueError, ImportError, OSError) as error:
        # The error's own text can quote a proxy's password.
        raise SettingsError(
            "ANTHROPIC_BASE_URL, a proxy variable or SSL_CERT_FILE is unusable "
            f"({type(error).__name__})"
        ) from None
    if client.base_url.scheme not in ("http", "https"):
        raise SettingsError("ANTHROPIC_BASE_URL must start with https:// or http://")
    return client
