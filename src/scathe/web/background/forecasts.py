"""Works out forecasts in the background. A page shows what is known so far, and is told when a new one is ready."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from scathe.errors import ScatheError
from scathe.table.model.board import Board
from scathe.table.views.current_numbers import snapshot
from scathe.web.background import jobs
from scathe.web.background.jobs import Forecast
from scathe.web.background.worker import Worker, WorkerError

_MAX_KEPT, _MAX_WAITING = 2_000, 100
_HEAD_START_SECONDS = 0.08
"""Lets the server draw the page that asked before the simulator takes all the cores."""
RETRY_AFTER_SECONDS = 3
"""A failure is remembered for this long, so that the redraw which reports it does not start the same job again."""


class ForecastStatus(NamedTuple):
    """What a page shows of a forecast. While a new one is being worked out, `forecast` is the previous one, if any."""

    forecast: Forecast | None = None
    is_fresh: bool = False
    refusal: str = ""


class Forecasts:
    def __init__(self, on_update: Callable[[], None]) -> None:
        self.worker = Worker()
        self._on_update = on_update
        self._results: LRUCache[Hashable, Forecast | ScatheError] = LRUCache(_MAX_KEPT)
        self._failures: TTLCache[Hashable, WorkerError] = TTLCache(_MAX_KEPT, RETRY_AFTER_SECONDS)
        self._last_shown: LRUCache[Hashable, Forecast] = LRUCache(_MAX_KEPT)
        self._waiting: deque[tuple[Hashable, Callable[[], Board]]] = deque(maxlen=_MAX_WAITING)
        self._task: asyncio.Task[None] | None = None

    def known(self, key: Hashable) -> Forecast | None:
        """The finished forecast for a subject and a state, if there is one."""
        result = self._results.get(key)
        return result if isinstance(result, Forecast) else None

    def status(self, subject: Hashable, state: Hashable, board: Callable[[], Board]) -> ForecastStatus:
        """The forecast for a `subject`, such as a fight, in one `state`. If it is not known yet, work on it begins."""
        key = (subject, state)
        result = self._result(key)
        if isinstance(result, ScatheError):
            return ForecastStatus(is_fresh=True, refusal=str(result))
        if result:
            self._last_shown[subject] = result
            return ForecastStatus(result, is_fresh=True)
        self._waiting.append((key, board))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        return ForecastStatus(self._last_shown.get(subject))

    def _result(self, key: Hashable) -> Forecast | ScatheError | None:
        return self._results.get(key) or self._failures.get(key)

    async def _work(self) -> None:
        """Takes the newest request first, since that is the one that the GM is looking at."""
        await asyncio.sleep(_HEAD_START_SECONDS)
        while self._waiting:
            key, board = self._waiting.pop()
            if self._result(key):
                continue
            try:
                self._results[key] = await self.worker.run(jobs.forecast, snapshot(board()))
            except WorkerError as failure:
                self._failures[key] = failure
            except ScatheError as refusal:
                self._results[key] = refusal
            self._on_update()

    def close(self) -> None:
        self._waiting.clear()
        self.worker.close()
