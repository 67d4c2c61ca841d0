"""A deployment's skills, for a Python application."""

import warnings
from collections.abc import Iterable
from typing import Any, Self

from seeder.catalogue import narrowing, tools
from seeder.catalogue.budget import MAX_BYTES, Budget
from seeder.catalogue.prompt import Mode, Prompt, make_prompt
from seeder.catalogue.reader import Reader
from seeder.catalogue.refusals import RefusalError
from seeder.catalogue.served import Served
from seeder.catalogue.skills import ServedSkill
from seeder.errors import SettingsError
from seeder.postgres.connection import OnWait

CONNECTIONS = 4


class Catalogue:
    """The skills of one tenant, or of one agent, as the database holds them now.

    Make one when the application starts, and share it among threads. It only reads.
    While the database is away a call waits for `wait` seconds, then raises
    `NotReadyError`; a later call tries again.
    """

    def __init__(
        self,
        database_url: str | None = None,
        *,
        agent: str | None = None,
        tenant: str | None = None,
        connections: int = CONNECTIONS,
        wait: float = 5,
        on_wait: OnWait | None = None,
    ) -> None:
        reader = Reader(database_url, connections, wait, on_wait)
        # Not for applications. The seeder's own commands and MCP server build on it.
        self.served = Served(reader, tenant, agent)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.served.reader.close()

    def prompt(
        self,
        *,
        category: str | None = None,
        mode: Mode = "auto",
        warn_bytes: int | None = None,
        max_bytes: int = MAX_BYTES,
    ) -> str:
        """The skills as text for a system prompt; empty if there are none.

        Inline text over `warn_bytes` gives a `UserWarning`, and over `max_bytes` a
        `SettingsError`.
        """
        budget = Budget(warn_bytes, max_bytes)
        return _text_of(make_prompt(self.served, category, mode, budget))

    def search(self, query: str, limit: int = 10) -> list[ServedSkill]:
        """The skills that fit a request in plain words, the best first."""
        if limit < 0:
            raise SettingsError("the limit must be 0 or more")
        outlines = self.served.listing().search(query, limit)
        return self.served.whole(outlines)

    def get(self, skill: str) -> ServedSkill:
        """One skill, by slug or else by title. Raises `NotFoundError`."""
        return self.served.find(skill)

    def file(self, skill: str, path: str) -> bytes:
        """A bundled file, or the skill's `SKILL.md`. Raises `NotFoundError`."""
        return self.served.file(self.get(skill), tools.file_path(path))

    def tools(self, api: tools.Api) -> list[dict[str, Any]]:
        """skills_list and skill_get, as tool definitions for that API."""
        return [tool.definition(api) for tool in tools.TOOLS]

    def call(self, name: str, arguments: object = None) -> str:
        """The text to hand back for a model's tool call.

        `arguments` is a mapping or its JSON text. Whatever the model got wrong is
        explained in the result; only trouble with the database raises.
        """
        try:
            return tools.answer(self.served, name, arguments)
        except RefusalError as refusal:
            return str(refusal)

    def narrow(self, skills: Iterable[str], granted: Iterable[str]) -> list[str]:
        """Which of the `granted` tool refs to offer, once these slugs are chosen."""
        if isinstance(skills, str) or isinstance(granted, str):
            raise SettingsError("narrow takes a list of slugs and a list of tool refs")
        refs = list(dict.fromkeys(granted))
        declared = self.served.declared(refs, skills)
        if not narrowing.narrows(set(refs), set(declared)):
            return refs
        return [ref for ref in refs if ref not in declared or declared[ref]]


def prompt(
    database_url: str | None = None,
    *,
    agent: str | None = None,
    category: str | None = None,
    mode: Mode = "auto",
    tenant: str | None = None,
    warn_bytes: int | None = None,
    max_bytes: int = MAX_BYTES,
    wait: float = 5,
    on_wait: OnWait | None = None,
) -> str:
    """`Catalogue.prompt`, for a program that asks only once."""
    budget = Budget(warn_bytes, max_bytes)
    with Catalogue(
        database_url, agent=agent, tenant=tenant, wait=wait, on_wait=on_wait
    ) as catalogue:
        return _text_of(make_prompt(catalogue.served, category, mode, budget))


def _text_of(made: Prompt) -> str:
    if made.warning:
        warnings.warn(made.warning, stacklevel=3)  # at the application's own line
    return made.text
