"""Runs background jobs one at a time, newest first, since the newest is the one that the GM is looking at."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from time import monotonic

_MAX_WAITING = 100


class JobStack:
    def __init__(self, min_delay: float = 0, max_delay: float = 0) -> None:
        """After being idle, it waits for as many seconds as its last job took, within these limits.

        So a quick job is done at once, and a slow one leaves the cores to the page that asked for it.
        """
        self._min_delay, self._max_delay, self._last_duration = min_delay, max_delay, 0.0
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
        await asyncio.sleep(min(max(self._last_duration, self._min_delay), self._max_delay))
        while self._waiting:
            _, job = self._waiting.popitem()
            began = monotonic()
            await job()
            self._last_duration = monotonic() - began

    def clear(self) -> None:
        self._waiting.clear()
