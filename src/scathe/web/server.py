"""Runs the web server for a campaign until the GM stops it."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn

from scathe.web.app import app_for
from scathe.web.state import AppState

_SECONDS_TO_CLOSE = 2


class _Server(uvicorn.Server):
    def __init__(self, app_state: AppState, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            app_for(app_state),
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_CLOSE,
        )
        super().__init__(config)
        self._app_state, self._on_ready = app_state, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()
        self._app_state.forecasts.warm_up()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to finish, so the event streams have to be closed first.
        self._app_state.close()
        await super().shutdown(sockets)
        # After SIGTERM uvicorn ends the process itself, so the closing backup must be made here.
        self._app_state.campaign.close()


def serve(app_state: AppState, on_ready: Callable[[], None]) -> None:
    # Windows' usual loop prints a traceback for a dropped connection, and stops listening if one drops as it opens.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(_Server(app_state, on_ready).serve(app_state.network.sockets))
