"""Building the MCP server from its handlers, and running it."""

import asyncio
import logging
import os
import signal
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import mcp_types as types
from mcp.extensions.skills.server import Skills
from mcp.server import Server, apply_extensions
from mcp.server.context import CallNext, HandlerResult
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from seeder import __version__
from seeder.catalogue.reader import Reader
from seeder.errors import NotFoundError, RefusalError, SeederError
from seeder.log import get_logger
from seeder.mcp.counter import ReadCounter
from seeder.mcp.handlers import Context, Handlers, message_for_client
from seeder.mcp.http import Endpoint
from seeder.postgres.connection import Database

Params = TypeVar("Params")
Result = TypeVar("Result")

# Only the protocol versions before this one have an error code for a missing resource.
STATELESS_PROTOCOL = "2026-07-28"
RESOURCE_NOT_FOUND = -32002


def serve(
    reader: Reader, database: Database, run: str | None, endpoint: Endpoint | None
) -> None:
    """Serve the reader's skills until stdin ends or the process receives a signal.

    The server uses HTTP if there is an `endpoint`, and stdio otherwise. It counts reads
    in `database`, under the id `run` unless a request names its own.
    """
    counter = ReadCounter(database)

    def stop(signal_number: int, frame: object) -> None:
        counter.close()
        # A normal exit would wait for the thread that reads stdin.
        os._exit(128 + signal_number)

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryLogHandler()])

    server = build_server(Handlers(reader, counter, run))
    if endpoint:
        endpoint.serve(server)
    else:
        get_logger().info("serving", transport="stdio")
        asyncio.run(_serve_stdio(server))
    counter.close()


def build_server(handlers: Handlers) -> Server[Any]:
    """Return the SDK's server, with a handler for each kind of request."""
    server: Server[Any] = Server(
        "tenant-seeder",
        version=__version__,
        # Otherwise the SDK lists the tools, which is a query, before each HTTP call.
        get_tool_input_schema=lambda name: None,
        on_list_tools=_in_thread(handlers.list_tools),
        on_call_tool=_in_thread(handlers.call_tool),
        on_list_prompts=_in_thread(handlers.list_prompts),
        on_get_prompt=_in_thread(handlers.get_prompt),
        on_list_resources=_in_thread(handlers.list_resources),
        on_read_resource=_in_thread(handlers.read_resource),
    )
    skills = Skills(
        list_skills=_in_thread(handlers.list_skills),
        get_skill=_in_thread(handlers.get_skill),
    )
    apply_extensions(server, [skills])
    server.middleware.append(partial(_add_instructions, handlers))
    return server


def _in_thread(
    handler: Callable[[Context, Params], Result],
) -> Callable[[Context, Params], Awaitable[Result]]:
    """Run a blocking handler in a thread, and turn its errors into MCP errors."""

    async def handle(context: Context, params: Params) -> Result:
        try:
            return await asyncio.to_thread(handler, context, params)
        except SeederError as error:
            code = _error_code(context, error)
            raise MCPError(code, message_for_client(error)) from None

    return handle


def _error_code(context: Context, error: SeederError) -> int:
    if not isinstance(error, RefusalError):
        return types.INTERNAL_ERROR
    if (
        isinstance(error, NotFoundError)
        and context.method == "resources/read"
        and context.protocol_version < STATELESS_PROTOCOL
    ):
        return RESOURCE_NOT_FOUND
    return types.INVALID_PARAMS


async def _add_instructions(
    handlers: Handlers, ctx: Context, call_next: CallNext
) -> HandlerResult:
    """Give each new client current instructions. The SDK's own are a fixed string."""
    result = await call_next(ctx)
    if ctx.method in ("initialize", "server/discover") and isinstance(result, dict):
        instructions = await asyncio.to_thread(handlers.instructions)
        if instructions:
            return result | {"instructions": instructions}
    return result


async def _serve_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


class _LibraryLogHandler(logging.Handler):
    """Writes the warnings of the SDK and of uvicorn to the seeder's log."""

    def emit(self, record: logging.LogRecord) -> None:
        fields = {"source": record.name, "reason": record.getMessage()}
        if record.exc_info and record.exc_info[0]:
            fields["raised"] = record.exc_info[0].__name__
        get_logger().warning("library", **fields)
