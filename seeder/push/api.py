"""The SDK's calls, their errors translated once, and the patience that they need."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

import anthropic
import httpx2
from anthropic.types import Skill

from seeder.errors import SeederError, SettingsError
from seeder.push.bundle import Files
from seeder.push.client import make_client, read_key
from seeder.text import one_line, without_passwords

T = TypeVar("T")

TRIES = 5
FIRST_PAUSE = 0.5  # seconds, doubled at each try
LONGEST_PAUSE = 300  # seconds
PAGE_SIZE = 1000
# After this many requests in a row are unanswered or turned away, no more are sent.
MOST_FAILURES = 24


class ApiError(SeederError):
    """A call failed. `status` is None if there was no answer."""

    def __init__(self, message: str, status: int | None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def in_doubt(self) -> bool:
        """Whether the server may have done what was asked all the same."""
        return self.status is None or self.status == 408 or self.status >= 500

    @property
    def passing(self) -> bool:
        return self.in_doubt or self.status == 409


class Remote(NamedTuple):
    id: str
    display_name: str
    version_id: str
    untouched: bool  # since it was created


def pause(tries: int) -> None:
    seconds = FIRST_PAUSE * 2 ** (tries - 1)
    time.sleep(seconds * random.uniform(0.75, 1.25))


class Api:
    """For several threads at once. When one is told to wait, all do."""

    def __init__(
        self,
        timeout: float,
        on_wait: Callable[[str], object],
        workspace: str | None = None,
    ) -> None:
        self._key = read_key()
        self._client = make_client(self._key, workspace, timeout)
        self._on_wait = on_wait
        self._named_workspace = workspace
        self._resume_at = 0.0
        self._failures_in_a_row = 0
        self._why_given_up = ""
        # The workspace goes by this name until the API gives its own.
        self.workspace = workspace or self._name_from_key()

    def close(self) -> None:
        self._client.close()

    def skills(self) -> list[Remote]:
        """The workspace's own skills, oldest first."""
        found: list[Skill] = []
        token: str | anthropic.Omit | None = anthropic.omit
        while token is not None:
            page, token = self._call(partial(self._page, token))
            found += page
        found.sort(key=lambda skill: skill.created_at)
        return [_remote(skill) for skill in found]

    def skill(self, remote_id: str) -> Remote | None:
        def request() -> Remote:
            return _remote(self._client.skills.retrieve(remote_id))

        return self._unless_absent(request)

    def create(self, display_name: str, files: Files) -> Remote:
        def request() -> Remote:
            skill = self._client.skills.create(files=files, display_name=display_name)
            return _remote(skill)

        return self._call(request, repeatable=False)

    def add_version(self, remote_id: str, files: Files) -> str:
        def request() -> str:
            version = self._client.skills.versions.create(remote_id, files=files)
            return _checked(version).id

        return self._call(request, repeatable=False)

    def download(self, remote: Remote) -> bytes:
        def request() -> bytes:
            versions = self._client.beta.skills.versions
            return versions.download(remote.version_id, skill_id=remote.id).read()

        return self._call(request)

    def delete(self, remote_id: str) -> None:
        self._unless_absent(lambda: self._client.skills.delete(remote_id))

    def agent(self, agent_id: str) -> dict[str, Any] | None:
        def request() -> dict[str, Any]:
            agent = self._client.beta.agents.retrieve(agent_id)
            return _checked(agent).to_dict(warnings=False)

        return self._unless_absent(request)

    def update_agent(self, agent_id: str, version: int, fields: dict[str, Any]) -> None:
        def request() -> None:
            agents = self._client.beta.agents
            _checked(agents.update(agent_id, version=version, **fields))

        self._call(request, repeatable=False)

    def blame_settings(self, error: ApiError) -> SeederError:
        """For an error of the very first call: the setting at fault, if any is."""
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
        return error

    def _name_from_key(self) -> str:
        digest = sha256(f"{self._client.base_url} {self._key}".encode()).hexdigest()
        return f"key-{digest[:12]}"

    def _page(self, token: str | anthropic.Omit) -> tuple[list[Skill], str | None]:
        """One page of skills, and the token of the next."""
        response = self._client.skills.with_raw_response.list(
            source="custom", limit=PAGE_SIZE, page=token
        )
        body = response.json()
        if not isinstance(body, dict) or not isinstance(body.get("data"), list):
            raise ValueError("it is no list")
        self.workspace = response.workspace_id or self.workspace
        page = response.parse()
        return page.data, page.next_page or None

    def _unless_absent(self, request: Callable[[], T]) -> T | None:
        try:
            return self._call(request)
        except ApiError as error:
            if error.status != 404:
                raise
        return None

    def _call(self, request: Callable[[], T], repeatable: bool = True) -> T:
        """A request is `repeatable` if carrying it out twice does no harm."""
        for tries in range(1, TRIES):
            try:
                return self._send(request)
            except ApiError as error:
                may_retry = error.status == 429 or (repeatable and error.passing)
                if self._why_given_up or not may_retry:
                    raise
            if self._resume_at <= time.monotonic():  # the API asked for no pause
                pause(tries)
        return self._send(request)

    def _send(self, request: Callable[[], T]) -> T:
        self._wait_as_asked()
        if self._why_given_up:
            raise ApiError(f"not sent, since {self._why_given_up}", 429)
        try:
            answer = request()
        except anthropic.APIStatusError as error:
            status = error.status_code
            told = error.api_message or error.response.reason_phrase
            failure = self._failure(f"the API answers {status}: {told}", status)
            self._note_pause(_retry_after(error.response.headers))
            raise failure from None
        except anthropic.APIError as error:
            raise self._failure(f"no answer from the API: {error}", None) from None
        except ValueError as error:
            raise self._failure(f"the answer is not the API's: {error}", None) from None
        self._failures_in_a_row = 0
        return answer

    def _wait_as_asked(self) -> None:
        # Another thread may be asked for a longer pause while this one sleeps.
        while not self._why_given_up:
            seconds = self._resume_at - time.monotonic()
            if seconds <= 0:
                return
            time.sleep(seconds)

    def _failure(self, message: str, status: int | None) -> ApiError:
        masked = without_passwords(message.replace(self._key, "***"))
        message = one_line(masked, 500)
        if status in (None, 401, 429):
            self._failures_in_a_row += 1
        else:
            self._failures_in_a_row = 0
        if self._failures_in_a_row >= MOST_FAILURES:
            self._why_given_up = f"{MOST_FAILURES} requests in a row failed ({message})"
        return ApiError(message, status)

    def _note_pause(self, seconds: float) -> None:
        if seconds > LONGEST_PAUSE:
            self._why_given_up = f"the API asks for a pause of {seconds:,.0f} s"
        elif seconds > 0:
            self._resume_at = max(self._resume_at, time.monotonic() + seconds)
            self._on_wait(f"the API, which asks for a pause of {seconds:.3g} s")


def _checked(answer: T) -> T:
    """The SDK checks nothing, and hands over even a gateway's page of HTML."""
    if not getattr(answer, "id", None):
        raise ValueError("it has no id")
    return answer


def _remote(skill: Skill) -> Remote:
    _checked(skill)
    return Remote(
        id=skill.id,
        display_name=skill.display_name,
        version_id=skill.latest_version_id,
        untouched=skill.updated_at == skill.created_at,
    )


def _retry_after(headers: httpx2.Headers) -> float:
    """In seconds. The header holds either those or a date."""
    told = headers.get("retry-after", "")
    with suppress(ValueError):
        return float(told)
    with suppress(ValueError):
        return parsedate_to_datetime(told).timestamp() - time.time()
    return 0
