"""Bounding the memory that slow HTTP clients can hold.

uvicorn takes a whole answer at once, and keeps it for as long as the client does not
read. So answers go out in pieces, a client that stops reading is dropped, and large
files take turns.
"""

import asyncio
from contextlib import ExitStack
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from seeder.catalogue.refusals import RefusalError

PIECE_BYTES = 65_536
STALL_SECONDS = 15

LARGE_BYTES = 2**20
LARGE_AT_ONCE = 2
TURN_SECONDS = 30

_AFTER_ANSWER = "seeder.after_answer"  # a key of the ASGI scope


class InPieces:
    """ASGI middleware that sends an answer only as fast as its client reads."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        stalled = False

        async def send_in_pieces(message: Message) -> None:
            nonlocal stalled
            if stalled:
                return
            try:
                await _send_in_pieces(message, send)
            except TimeoutError:
                stalled = True  # uvicorn closes a connection whose answer is unfinished

        with ExitStack() as after_answer:
            scope[_AFTER_ANSWER] = after_answer
            await self._app(scope, receive, send_in_pieces)


async def _send_in_pieces(message: Message, send: Send) -> None:
    body = message.get("body", b"")
    if len(body) <= PIECE_BYTES:
        await send(message)
        return
    for start in range(0, len(body), PIECE_BYTES):
        piece = body[start : start + PIECE_BYTES]
        async with asyncio.timeout(STALL_SECONDS):
            await send({**message, "body": piece, "more_body": True})
    async with asyncio.timeout(STALL_SECONDS):
        await send({**message, "body": b""})


class LargeFiles:
    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(LARGE_AT_ONCE)

    async def make_room(self, request: Any, size: int) -> None:
        """For a large file, wait for a turn that lasts until the answer is sent."""
        if size <= LARGE_BYTES:
            return
        try:
            async with asyncio.timeout(TURN_SECONDS):
                await self._turns.acquire()
        except TimeoutError:
            raise RefusalError(
                "Other large files are being sent. Try again shortly."
            ) from None
        request.scope[_AFTER_ANSWER].callback(self._turns.release)
