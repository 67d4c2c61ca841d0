"""The server: its instructions, its prompts, and which handler answers what."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import mcp_types as types
from mcp.extensions.skills.server import Skills
from mcp.server import Server, apply_extensions
from mcp.server.context import CallNext, HandlerResult
from mcp.shared.exceptions import MCPError

from seeder import __version__
from seeder.catalogue import text
from seeder.catalogue.refusals import NotFoundError, RefusalError
from seeder.catalogue.skills import SKILL_MD
from seeder.mcp import resources, tools
from seeder.mcp.library import Context, Library
from seeder.text import one_line

Asked = TypeVar("Asked")
Result = TypeVar("Result")

INSTRUCTION_CHARACTERS = 4_096  # clients cut off the rest

# A missing resource has a code of its own only in the protocols before this one.
STATELESS_PROTOCOL = "2026-07-28"
RESOURCE_NOT_FOUND = -32002


def make_server(library: Library) -> Server[Any]:
    server: Server[Any] = Server(
        "tenant-seeder",
        version=__version__,
        # Else the SDK lists the tools, which is a query, before each call over HTTP.
        get_tool_input_schema=lambda name: None,
        on_list_tools=_handler(library, tools.list_tools),
        on_call_tool=_handler(library, tools.call_tool),
        on_list_prompts=_handler(library, _list_prompts),
        on_get_prompt=_handler(library, _get_prompt),
        on_list_resources=_handler(library, resources.list_resources),
        on_read_resource=_handler(library, resources.read_resource),
    )
    skills = Skills(
        list_skills=_handler(library, resources.list_skills),
        get_skill=_handler(library, resources.get_skill),
    )
    apply_extensions(server, [skills])
    server.middleware.append(partial(_with_instructions, library))
    return server


def _handler(
    library: Library, answer: Callable[[Library, Context, Asked], Awaitable[Result]]
) -> Callable[[Context, Asked], Awaitable[Result]]:
    """Gives `answer` the library, and turns its refusals into the protocol's errors."""

    async def handle(context: Context, asked: Asked) -> Result:
        try:
            return await answer(library, context, asked)
        except RefusalError as refusal:
            library.note(refusal)
            raise MCPError(_error_code(context, refusal), str(refusal)) from None

    return handle


def _error_code(context: Context, refusal: RefusalError) -> int:
    if (
        isinstance(refusal, NotFoundError)
        and context.method == "resources/read"
        and context.protocol_version < STATELESS_PROTOCOL
    ):
        return RESOURCE_NOT_FOUND
    return types.INVALID_PARAMS


async def _with_instructions(
    library: Library, ctx: Context, call_next: CallNext
) -> HandlerResult:
    """The SDK's own instructions are fixed when the server is made."""
    result = await call_next(ctx)
    if ctx.method in ("initialize", "server/discover") and isinstance(result, dict):
        instructions = await _instructions(library)
        if instructions:
            return result | {"instructions": instructions}
    return result


async def _instructions(library: Library) -> str:
    """Always the index: inline text would outlast a change to its skill."""
    try:
        listing = await library.ask(library.served.listing)
    except MCPError:  # a client that connects during an outage can work after it
        return text.INDEX_INTRODUCTION
    return text.index(listing.for_models, INSTRUCTION_CHARACTERS)


async def _list_prompts(
    library: Library, context: Context, asked: types.PaginatedRequestParams | None
) -> types.ListPromptsResult:
    """People pick prompts, so these include the skills that models may not choose."""
    listing = await library.ask(library.served.listing)
    found = resources.page_of(listing.outlines, asked)
    prompts = [
        types.Prompt(
            name=outline.slug,
            title=one_line(outline.title, 200),
            description=resources.description(outline),
        )
        for outline in found.outlines
    ]
    return types.ListPromptsResult(prompts=prompts, next_cursor=found.cursor)


async def _get_prompt(
    library: Library, context: Context, asked: types.GetPromptRequestParams
) -> types.GetPromptResult:
    skill = await library.find(asked.name)
    parts = await tools.blocks(library, context, skill, SKILL_MD)
    messages = [types.PromptMessage(role="user", content=part) for part in parts]
    return types.GetPromptResult(messages=messages)
