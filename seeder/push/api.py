"""The calls to Anthropic's API, through its SDK.

The SDK retries reads and deletes. It may not retry a POST, because a repeated create
would make a second skill. The caller does that, once it has looked at what happened.
"""

import os
import random
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

import anthropic
import httpx2
from anthropic.types import Skill as RemoteSkill

from seeder.errors import NotReadyError, SeederError, SettingsError
from seeder.push.bundle import Files
from seeder.text import one_line, without_passwords

T = TypeVar("T")

WORKSPACE_HEADER = "anthropic-workspace-id"
TRIES = 5
FIRST_PAUSE = 0.5  # seconds, doubled after each try
LONGEST_PAUSE = 300  # seconds
# After this many calls in a row are unanswered, unauthorised or rate-limited, no more
# are sent.
MAX_FAILURES = 24


class ApiError(SeederError):
    """A call failed. `status` is the HTTP status, or None if there was no answer."""

    def __init__(self, message: str, status: int | None) -> None:
        super().__init__(message)
        self.status = status
        # Whether the server may have carried out the request in spite of the error.
        self.in_doubt = status is None or status == 408 or status >= 500
        self.is_temporary = self.in_doubt or status in (409, 429)


class Api:
    """One workspace's skills and agents. Several threads may use it at once.

    The key comes from ANTHROPIC_API_KEY. A failed call raises `ApiError`.
    """

    def __init__(
        self,
        timeout: float,
        on_wait: Callable[[str], object],
        workspace: str | None = None,
    ) -> None:
        self._key = _read_key()
        self._client = _make_client(self._key, workspace, timeout, self._on_response)
        self._no_retries = self._client.with_options(max_retries=0)
        self._on_wait = on_wait
        self._named_workspace = workspace
        self._resume_at = 0.0
        self._failures_in_a_row = 0
        self._why_stopped = ""
        # Until a response names the workspace, it is named after the key.
        digest = sha256(f"{self._client.base_url} {self._key}".encode()).hexdigest()
        self.workspace = workspace or f"key-{digest[:12]}"

    def close(self) -> None:
        """Close the HTTP connections."""
        self._client.close()

    def skills(self) -> list[RemoteSkill]:
        """Return the workspace's custom skills, oldest first."""
        listing = partial(self._client.skills.list, source="custom", limit=1000)
        skills = self._call(lambda: [_with_id(skill) for skill in listing()])
        return sorted(skills, key=lambda skill: skill.created_at)

    def skill(self, remote_id: str) -> RemoteSkill | None:
        """Return a skill, or None if it does not exist."""
        return self._if_found(lambda: _with_id(self._client.skills.retrieve(remote_id)))

    def create(self, display_name: str, files: Files) -> RemoteSkill:
        """Create a skill from these files, and return it."""
        skills = self._no_retries.skills
        return self._post(lambda: skills.create(files=files, display_name=display_name))

    def add_version(self, remote_id: str, files: Files) -> str:
        """Upload a new version of a skill, and return the version's id."""
        versions = self._no_retries.skills.versions
        return self._post(lambda: versions.create(remote_id, files=files)).id

    def download(self, skill: RemoteSkill) -> bytes:
        """Return a skill's latest version as a zip archive."""
        versions = self._client.beta.skills.versions
        return self._call(
            lambda: versions.download(skill.latest_version_id, skill_id=skill.id).read()
        )

    def delete(self, remote_id: str) -> None:
        """Delete a skill with all its versions, unless it is already gone."""
        self._if_found(lambda: self._client.skills.delete(remote_id))

    def agent(self, agent_id: str) -> dict[str, Any] | None:
        """Return a managed agent as JSON, or None if it does not exist."""
        agents = self._client.beta.agents
        agent = self._if_found(lambda: _with_id(agents.retrieve(agent_id)))
        return agent.to_dict(warnings=False) if agent else None

    def update_agent(self, agent_id: str, version: int, fields: dict[str, Any]) -> None:
        """Replace an agent's fields. This fails with a 409 if `version` is stale."""
        agents = self._no_retries.beta.agents
        self._post(lambda: agents.update(agent_id, version=version, **fields))

    def explain_first_error(self, error: ApiError) -> SeederError:
        """Tell a wrong key or workspace, and an outage, from the first call's error."""
        if self._named_workspace and error.status in (400, 403, 404):
            return SettingsError(
                "ANTHROPIC_API_KEY is not accepted for the workspace that --workspace "
                f"or ANTHROPIC_WORKSPACE_ID names: {error}"
            )
        if error.status == 400 and "workspace" in str(error).lower():
            return SettingsError(
                "ANTHROPIC_API_KEY spans several workspaces; name one with "
                f"--workspace or ANTHROPIC_WORKSPACE_ID ({error})"
            )
        if error.status in (401, 403):
            return SettingsError(f"ANTHROPIC_API_KEY is not accepted: {error}")
        if error.is_temporary:
            return NotReadyError(str(error))
        return error

    def _if_found(self, request: Callable[[], T]) -> T | None:
        try:
            return self._call(request)
        except ApiError as error:
            if error.status != 404:
                raise
        return None

    def _post(self, request: Callable[[], T]) -> T:
        return self._call(lambda: _with_id(request()))

    def _call(self, request: Callable[[], T]) -> T:
        time.sleep(max(self._resume_at - time.monotonic(), 0))
        if self._why_stopped:
            raise ApiError(f"not sent, because {self._why_stopped}", 429)
        try:
            result = request()
        except anthropic.APIStatusError as error:
            reason = error.api_message or error.response.reason_phrase
            message = f"the API answers {error.status_code}: {reason}"
            raise self._failure(message, error.status_code) from None
        # The SDK's paging raises AttributeError if the response is not JSON.
        except (anthropic.APIError, ValueError, AttributeError) as error:
            raise self._failure(
                f"no valid answer from the API: {error}", None
            ) from None
        self._failures_in_a_row = 0
        return result

    def _failure(self, message: str, status: int | None) -> ApiError:
        message = one_line(without_passwords(message.replace(self._key, "***")), 500)
        counts = status in (None, 401, 429)
        self._failures_in_a_row = self._failures_in_a_row + 1 if counts else 0
        if self._failures_in_a_row >= MAX_FAILURES:
            self._why_stopped = f"{MAX_FAILURES} requests in a row failed ({message})"
        return ApiError(message, status)

    def _on_response(self, response: httpx2.Response) -> None:
        """Learn the workspace's id, and make every thread obey a Retry-After."""
        self.workspace = response.headers.get(WORKSPACE_HEADER, self.workspace)
        seconds = _retry_after(response) if response.is_error else 0
        if seconds > LONGEST_PAUSE:
            self._why_stopped = f"the API asks for a pause of {seconds:,.0f} s"
            response.headers["x-should-retry"] = "false"  # or the SDK would wait
        elif seconds > 0:
            self._resume_at = max(self._resume_at, time.monotonic() + seconds)
            self._on_wait(f"the API, which asks for a pause of {seconds:.3g} s")


def pause(tries: int) -> None:
    """Sleep before the next try, for longer each time."""
    time.sleep(FIRST_PAUSE * 2 ** (tries - 1) * random.uniform(0.75, 1.25))


def _read_key() -> str:
    key = os.environ.get("ANTHROPIC_API_KEY", "").strip()
    if not key:
        raise SettingsError("push needs the workspace's key in ANTHROPIC_API_KEY")
    if not key.isascii() or not key.isprintable() or " " in key:
        raise SettingsError(
            "ANTHROPIC_API_KEY contains a space, a line break or a non-ASCII character"
        )
    return key


def _make_client(
    key: str,
    workspace: str | None,
    timeout: float,
    on_response: Callable[[httpx2.Response], None],
) -> anthropic.Anthropic:
    base_url = os.environ.get("ANTHROPIC_BASE_URL", "").strip()
    try:
        client = anthropic.Anthropic(
            api_key=key,
            base_url=base_url or "https://api.anthropic.com",
            default_headers={WORKSPACE_HEADER: workspace} if workspace else None,
            timeout=httpx2.Timeout(timeout, connect=min(timeout, 10)),
            max_retries=TRIES - 1,
            http_client=anthropic.DefaultHttpxClient(
                follow_redirects=False,  # a redirect would send the key to another host
                event_hooks={"response": [on_response]},
            ),
        )
    except (httpx2.InvalidURL, ValueError, ImportError, OSError) as error:
        # The error's own text could include a proxy's password.
        raise SettingsError(
            "ANTHROPIC_BASE_URL, a proxy variable or SSL_CERT_FILE is unusable "
            f"({type(error).__name__})"
        ) from None
    if client.base_url.scheme not in ("http", "https"):
        raise SettingsError("ANTHROPIC_BASE_URL must start with https:// or http://")
    return client


def _with_id(result: T) -> T:
    """Check a result, because the SDK returns even a gateway's HTML page as one."""
    if not getattr(result, "id", None):
        raise ValueError("the response has no id")
    return result


def _retry_after(response: httpx2.Response) -> float:
    """Return the seconds to pause, from the same headers as the SDK reads."""
    with suppress(ValueError):
        return float(response.headers.get("retry-after-ms", "")) / 1000
    value = response.headers.get("retry-after", "")
    with suppress(ValueError):
        return float(value)
    with suppress(ValueError):
        return parsedate_to_datetime(value).timestamp() - time.time()
    return FIRST_PAUSE if response.status_code == 429 else 0
