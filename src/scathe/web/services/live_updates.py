"""Sends server-sent events that tell each open page when what it shows has changed."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from fastapi import HTTPException
from fastapi.responses import StreamingResponse

HEARTBEAT_SECONDS = 5
_GAP_SECONDS = 0.005


class LiveUpdates:
    """A signal that any number of streams wait on. A slow listener skips to the latest state, so nothing queues."""

    def __init__(self) -> None:
        self.count = 0
        self._listeners: set[asyncio.Event] = set()
        self._turn = asyncio.Lock()
        self._closed = False

    def announce(self) -> None:
        self.count += 1
        for listener in self._listeners:
            listener.set()

    def close(self) -> None:
        self._closed = True
        self.announce()

    def stream(self, read_value: Callable[[], object], max_streams: int, delay_seconds: float = 0) -> StreamingResponse:
        """Streams the value at once and whenever it changes, unless `max_streams` are open already.

        Each update waits for `delay_seconds`, so that more urgent work can go first.
        """
        if len(self._listeners) >= max_streams:
            raise HTTPException(503, f"{max_streams} pages are open on this table already; close some")
        return StreamingResponse(self._events(read_value, delay_seconds), media_type="text/event-stream")

    async def _wait_for_a_turn(self) -> None:
        """Delayed streams read their values one at a time, with a gap in which a request can be answered."""
        async with self._turn:
            await asyncio.sleep(_GAP_SECONDS)

    async def _events(self, read_value: Callable[[], object], delay_seconds: float) -> AsyncIterator[str]:
        changed, clock, sent = asyncio.Event(), asyncio.get_running_loop().time, None
        self._listeners.add(changed)
        changed.set()
        # Changes never delay the heartbeat. A late one would tell a player that something secret had happened.
        next_beat = clock() + HEARTBEAT_SECONDS
        try:
            while True:
                try:
                    async with asyncio.timeout_at(next_beat):
                        await changed.wait()
                except TimeoutError:
                    next_beat = clock() + HEARTBEAT_SECONDS
                    yield "event: beat\ndata:\n\n"
                    continue
                await asyncio.sleep(delay_seconds if sent else 0)
                if delay_seconds:
                    await self._wait_for_a_turn()
                changed.clear()
                if self._closed:
                    return
                if (seen := read_value()) != sent:
                    sent = seen
                    yield f"data: {json.dumps(seen)}\n\n"
        finally:
            self._listeners.discard(changed)
