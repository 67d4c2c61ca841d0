"""The catalogue, as the server's handlers use it: from an event loop, and counted."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.shared.exceptions import MCPError

from seeder.catalogue.catalogue import CONNECTIONS, Catalogue
from seeder.catalogue.reads import Read, is_run_id
from seeder.catalogue.refusals import DamagedError, RefusalError
from seeder.catalogue.served import skill_md
from seeder.catalogue.skills import SKILL_MD, ServedSkill
from seeder.errors import SeederError
from seeder.log import Log
from seeder.mcp import flow
from seeder.mcp.batches import Batches
from seeder.mcp.contents import Contents, contents
from seeder.mcp.counter import Counter
from seeder.text import quoted, without_passwords

T = TypeVar("T")
Context = ServerRequestContext[Any, Any]

RUN_HEADER = "Seeder-Run"
# The official TypeScript clients end a stdio session at a message of 10 MiB.
STDIO_BYTES = 10_000_000


class Library:
    def __init__(
        self, catalogue: Catalogue, counter: Counter, run: str | None, log: Log
    ) -> None:
        self.served = catalogue.served
        self._log = log
        self._counter = counter
        self._run = run
        self._threads = ThreadPoolExecutor(CONNECTIONS)
        self._large_files = flow.LargeFiles()
        self._lookups = Batches(partial(self.ask, self.served.find_each))

    async def ask(self, work: Callable[..., T], *arguments: object) -> T:
        """Call something that reads the database, without holding up the loop."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._threads, work, *arguments)
        except RefusalError:
            raise
        except SeederError as error:
            # It may name hosts, roles and tenants, so it is only for the log.
            self._log.error("read_failed", reason=without_passwords(str(error)))
            message = "The skills cannot be read just now. Try again shortly."
            raise MCPError(types.INTERNAL_ERROR, message) from None

    async def find(self, name: str) -> ServedSkill:
        found = await self._lookups.get(name)
        if isinstance(found, RefusalError):
            raise found
        return found

    async def hand_out(
        self, context: Context, skill: ServedSkill, path: str
    ) -> Contents:
        """A skill's SKILL.md or one of its files. This counts as a read."""
        over_http = context.request is not None
        if path == SKILL_MD:
            content = skill_md(skill)
        else:
            if over_http:
                size = await self.ask(self.served.file_size, skill, path)
                await self._large_files.make_room(context.request, size)
            content = await self.ask(self.served.file, skill, path)
        file = contents(skill, path, content)
        if not over_http:
            _require_fit_for_stdio(file, path)
        self._counter.add(
            Read(
                tenant=self.served.tenant,
                slug=skill.slug,
                agent=self.served.agent,
                run=self._run_of(context),
            )
        )
        return file

    def note(self, refusal: RefusalError) -> None:
        """Log a refusal that is the operator's to mend."""
        if isinstance(refusal, DamagedError):
            self._log.warning("skill_not_rendered", slug=refusal.slug)

    def _run_of(self, context: Context) -> str | None:
        if context.request is None:
            return self._run
        named: str = context.request.headers.get(RUN_HEADER, "")
        if not named:
            return self._run
        return named if is_run_id(named) else None


def _require_fit_for_stdio(file: Contents, path: str) -> None:
    size = len(file.model_dump_json().encode())
    if size > STDIO_BYTES:
        raise RefusalError(
            f"The file {quoted(path)} takes {size:,} bytes as a message, and one over "
            f"stdio may have {STDIO_BYTES:,}. Ask the user to get it with "
            "'seeder export', or to serve the skills with 'seeder serve --http'."
        )
