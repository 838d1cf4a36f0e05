"""Records the forecast after each command of the present fight, for the chart of how the odds have changed."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from scathe.table import Campaign, StorageError
from scathe.web.background.forecasts import Forecasts, ForecastStatus

_SAVE_AFTER_SECONDS = 5


class Point(NamedTuple):
    round: int
    win: float | None = None
    death: float | None = None


class ForecastHistory:
    def __init__(self, campaign: Campaign, forecasts: Forecasts) -> None:
        self._campaign, self._forecasts = campaign, forecasts
        self._fight: int | None = None
        self._points: dict[int, Point] = {}
        """Keyed by the id of the event that led to each. Those after `_head` were undone, and may be redone."""
        self._head = 0
        self._saving: asyncio.TimerHandle | None = None

    def follow(self) -> ForecastStatus:
        """Adds a point for the campaign's present state if it has none, and returns that state's forecast."""
        if not self._campaign.in_a_fight:
            return ForecastStatus()
        board = self._campaign.board
        latest = self._campaign.journal.to_undo(board.number)
        head = latest.id if latest else 0
        if board.number != self._fight:
            self.save()
            stored = self._campaign.setting(f"course {board.number}", {})
            self._points = {int(event): Point(*point) for event, point in stored.items()}
            self._fight, self._head = board.number, head
        if head not in self._points:
            kept = min(head, self._head)
            self._points = {event: point for event, point in self._points.items() if event <= kept}
            self._points[head] = Point(board.scene.round)
            self._save_when_idle()
        self._head = head
        return self._forecasts.status(board.number, head, lambda: board)

    def points(self) -> list[Point]:
        self._fill_in_forecasts()
        return [point for event, point in self._points.items() if event <= self._head and point.win is not None]

    def _fill_in_forecasts(self) -> None:
        for event, point in self._points.items():
            if point.win is None and (found := self._forecasts.known((self._fight, event))):
                self._points[event] = Point(point.round, found.win, found.death)

    def _save_when_idle(self) -> None:
        if self._saving:
            self._saving.cancel()
        self._saving = asyncio.get_running_loop().call_later(_SAVE_AFTER_SECONDS, self.save)

    def save(self) -> None:
        if self._fight is not None:
            self._fill_in_forecasts()
            with suppress(StorageError):  # The next command reports the problem, and only a chart is lost.
                self._campaign.set_setting(f"course {self._fight}", self._points)
