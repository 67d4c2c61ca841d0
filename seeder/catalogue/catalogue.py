"""The `Catalogue`, through which a Python application reads its skills."""

import warnings
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal, Self, get_args

from seeder.catalogue import narrowing, tools
from seeder.catalogue.budget import MAX_BYTES, Budget
from seeder.catalogue.prompt import MAX_INDEX_SKILLS, block, index, inline, references
from seeder.catalogue.reader import CONNECTIONS, Pool, Reader
from seeder.errors import RefusalError, SettingsError
from seeder.package.model import Skill
from seeder.postgres.connection import OnWait

PromptMode = Literal["auto", "inline", "index"]

MAX_AUTO_INLINE_BYTES = 16_384  # above this size, the mode "auto" gives an index


class Catalogue:
    """The skills of one tenant, or of one agent, as the database holds them now.

    Create one when the application starts, and share it among threads. It never
    writes. If the database is unavailable, a call waits for `wait` seconds and then
    raises `NotReadyError`. A later call tries again.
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
        pool = Pool(database_url, connections, wait, on_wait)
        self._reader = Reader(pool, tenant, agent)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Release the connections. Later calls raise `SettingsError`."""
        self._reader.close()

    def prompt(
        self,
        *,
        category: str | None = None,
        mode: PromptMode = "auto",
        warn_bytes: int | None = None,
        max_bytes: int = MAX_BYTES,
    ) -> str:
        """Return the skills as text for a system prompt, or "" if there are none.

        The skills of `category` come first. Inline text over `warn_bytes` gives a
        `UserWarning`, and text over `max_bytes` raises a `SettingsError`.
        """
        budget = Budget(warn_bytes, max_bytes)
        self._reader.listing()  # this reads what has changed
        return _warn_and_get_text(build_prompt(self._reader, category, mode, budget))

    def search(self, query: str, limit: int = 10) -> list[Skill]:
        """Return up to `limit` skills that fit a request, the best match first."""
        if limit < 0:
            raise SettingsError("the limit must be 0 or more")
        # Callers get copies, so that they cannot change what later calls return.
        return deepcopy(self._reader.listing().search(query, limit))

    def get(self, skill: str) -> Skill:
        """Return the skill with this slug or title, or raise `NotFoundError`."""
        return deepcopy(self._reader.find(skill))

    def file(self, skill: str, path: str) -> bytes:
        """Return a bundled file or the skill's SKILL.md, or raise `NotFoundError`."""
        return self._reader.file(*tools.find_file(self._reader, skill, path))

    def tools(self, api: tools.ModelApi) -> list[dict[str, Any]]:
        """Return the definitions of skills_list and skill_get, in that API's format."""
        return [tool.definition(api) for tool in tools.TOOLS]

    def call(self, name: str, arguments: object = None) -> str:
        """Run a model's tool call, and return the text to send back to the model.

        `arguments` is a mapping or its JSON text. A mistake by the model is explained
        in the result. Only a problem with the database raises an error.
        """
        try:
            return tools.call(self._reader, tools.tool_named(name), arguments)
        except RefusalError as refusal:
            return str(refusal)

    def narrow(self, skills: Iterable[str], granted: Iterable[str]) -> list[str]:
        """Return the `granted` tool refs to offer a model that chose these slugs.

        These are the refs that a chosen skill declares, and those that no skill does.
        If 12 or fewer are granted, they are all returned.
        """
        if isinstance(skills, str) or isinstance(granted, str):
            raise SettingsError("narrow takes a list of slugs and a list of tool refs")
        refs = list(dict.fromkeys(granted))
        listing = self._reader.listing()
        if not narrowing.applies(set(refs), listing.declared_tools):
            return refs
        chosen = [listing.skills[slug] for slug in skills if slug in listing.skills]
        needed = {ref for skill in chosen for ref in skill.tools}
        return [
            ref for ref in refs if ref in needed or ref not in listing.declared_tools
        ]


def prompt(
    database_url: str | None = None,
    *,
    agent: str | None = None,
    category: str | None = None,
    mode: PromptMode = "auto",
    tenant: str | None = None,
    warn_bytes: int | None = None,
    max_bytes: int = MAX_BYTES,
    wait: float = 5,
    on_wait: OnWait | None = None,
) -> str:
    """Open a `Catalogue`, return the result of its `prompt` method, and close it."""
    budget = Budget(warn_bytes, max_bytes)
    with Catalogue(
        database_url, agent=agent, tenant=tenant, wait=wait, on_wait=on_wait
    ) as opened:
        return _warn_and_get_text(build_prompt(opened._reader, category, mode, budget))


@dataclass(frozen=True)
class Prompt:
    """Text for a system prompt, with the mode that was used and any size warning."""

    text: str
    mode: PromptMode
    warning: str | None = None


def build_prompt(
    reader: Reader, category: str | None, mode: PromptMode, budget: Budget
) -> Prompt:
    """Return the skills last read as a prompt. See `Catalogue.prompt`."""
    if mode not in get_args(PromptMode):
        raise SettingsError(f"the mode must be auto, inline or index, not {mode!r}")
    skills = reader.last_listing.for_models
    if category is not None:
        # First the skills of the category, then those with none, then the rest.
        skills = sorted(
            skills,
            key=lambda skill: (
                category not in skill.categories,
                bool(skill.categories),
            ),
        )
    if mode == "inline":
        blocks = _blocks(reader, skills)
        if error := budget.error(blocks):
            raise SettingsError(error)
        return Prompt(inline(blocks), "inline", budget.warning(blocks))
    if mode == "auto" and len(skills) <= MAX_INDEX_SKILLS:
        blocks = _blocks(reader, skills)
        is_small = len(inline(blocks).encode()) <= MAX_AUTO_INLINE_BYTES
        if is_small and not budget.error(blocks) and not budget.warning(blocks):
            return Prompt(inline(blocks), "inline")
    return Prompt(index(skills), "index")


def _blocks(reader: Reader, skills: Sequence[Skill]) -> dict[str, str]:
    digests = {digest for skill in skills for digest in references(skill).values()}
    blobs = reader.blobs(digests) if digests else {}
    return {skill.slug: block(skill, blobs) for skill in skills}


def _warn_and_get_text(built: Prompt) -> str:
    if built.warning:
        warnings.warn(built.warning, stacklevel=3)  # point at the application's line
    return built.text
