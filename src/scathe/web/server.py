"""Serving a campaign until the GM stops it."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn

from scathe.web.app import app_for
from scathe.web.venue import Venue

_SECONDS_TO_CLOSE = 2


class _Server(uvicorn.Server):
    def __init__(self, venue: Venue, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app_for(venue),
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
        )
        super().__init__(config)
        self._venue, self._on_ready = venue, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Streams of events never end by themselves, and uvicorn waits for every answer to end.
        self._venue.close()
        await super().shutdown(sockets)


def serve(venue: Venue, on_ready: Callable[[], None]) -> None:
    # Windows' usual loop prints a traceback for a dropped connection, and stops listening if one drops as it opens.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_Server(venue, on_ready).serve(venue.listening.sockets))
