"""Runs background jobs one at a time, newest first, since the newest is the one that the GM is looking at."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable

_MAX_WAITING = 100


class JobStack:
    def __init__(self, delay_seconds: float = 0) -> None:
        """After being idle, it waits for `delay_seconds` before the first job."""
        self._delay_seconds = delay_seconds
        self._waiting: dict[Hashable, Callable[[], Awaitable[None]]] = {}
        self._task: asyncio.Task[None] | None = None

    def push(self, key: Hashable, job: Callable[[], Awaitable[None]]) -> None:
        """The job replaces any waiting one with the same key. If too many are waiting, the oldest is dropped."""
        self._waiting.pop(key, None)
        self._waiting[key] = job
        if len(self._waiting) > _MAX_WAITING:
            del self._waiting[next(iter(self._waiting))]
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        await asyncio.sleep(self._delay_seconds)
        while self._waiting:
            _, job = self._waiting.popitem()
            await job()

    def clear(self) -> None:
        self._waiting.clear()
