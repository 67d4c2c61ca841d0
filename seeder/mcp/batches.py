"""Looking up, in one query, the skills that several clients ask for at one moment.

Handing a query to a thread costs more than the query itself.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Generic, TypeVar

T = TypeVar("T")


class Batches(Generic[T]):
    """A batch takes no more names once it has started, so no answer is stale."""

    def __init__(
        self, look_up: Callable[[list[str]], Awaitable[Mapping[str, T]]]
    ) -> None:
        self._look_up = look_up
        self._names: list[str] = []
        self._batch: asyncio.Task[Mapping[str, T]] | None = None

    async def get(self, name: str) -> T:
        self._names.append(name)
        if self._batch is None:
            # It starts after the other requests that are ready to run.
            self._batch = asyncio.create_task(self._run())
        # One client that gives up must not cancel the others' answers.
        answers = await asyncio.shield(self._batch)
        return answers[name]

    async def _run(self) -> Mapping[str, T]:
        names = self._names
        self._names = []
        self._batch = None
        return await self._look_up(names)
