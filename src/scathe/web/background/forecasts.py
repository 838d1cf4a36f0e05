"""Forecasts, worked out in the background. A page shows what is known, and is told when more is."""

import asyncio
from collections.abc import Callable, Hashable
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.table.model.board import Board
from scathe.table.views.current_numbers import snapshot
from scathe.web.background import jobs
from scathe.web.background.jobs import Forecast
from scathe.web.background.worker import Worker
from scathe.web.services.eviction import forget_oldest

_MAX_KEPT, _MAX_WAITING = 2_000, 100
_HEAD_START_SECONDS = 0.08
"""The page that asked is drawn before the simulator takes the cores."""


class Outlook(NamedTuple):
    """While a forecast is being worked out, `forecast` is the one before it, if any."""

    forecast: Forecast | None = None
    is_fresh: bool = False
    refusal: str = ""


class Forecasts:
    def __init__(self, on_news: Callable[[], None]) -> None:
        self.worker = Worker()
        self._on_news = on_news
        self._known: dict[Hashable, Forecast | ScatheError] = {}
        self._waiting: dict[Hashable, Callable[[], Board]] = {}
        self._last_shown: dict[Hashable, Forecast] = {}
        self._task: asyncio.Task[None] | None = None

    def known(self, key: Hashable) -> Forecast | None:
        found = self._known.get(key)
        return found if isinstance(found, Forecast) else None

    def outlook(self, subject: Hashable, state: Hashable, board: Callable[[], Board]) -> Outlook:
        """The forecast for a `subject`, such as a fight, in one `state`. If it is not known, it is asked for."""
        key = (subject, state)
        found = self._known.get(key)
        if isinstance(found, ScatheError):
            return Outlook(is_fresh=True, refusal=str(found))
        if found:
            self._last_shown[subject] = found
            return Outlook(found, is_fresh=True)
        self._waiting.pop(key, None)
        self._waiting[key] = board
        forget_oldest(self._waiting, _MAX_WAITING)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        return Outlook(self._last_shown.get(subject))

    async def _work(self) -> None:
        """The latest question first."""
        await asyncio.sleep(_HEAD_START_SECONDS)
        while self._waiting:
            key = next(reversed(self._waiting))
            try:
                self._known[key] = await self.worker.run(jobs.forecast, snapshot(self._waiting[key]()))
            except ScatheError as refusal:
                self._known[key] = refusal
            self._waiting.pop(key, None)
            forget_oldest(self._known, _MAX_KEPT)
            self._on_news()

    def close(self) -> None:
        self._waiting.clear()
        self.worker.close()
