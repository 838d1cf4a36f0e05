"""Records the forecast after each command of a fight, for the chart of the odds and for the fight's turning point."""

import asyncio
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from scathe.table import Campaign, StorageError
from scathe.table.views.lab_input import snapshot
from scathe.web.background.forecasts import ForecastKey, Forecasts, ForecastStatus

_SAVE_AFTER_SECONDS = 5
_MIN_TURNING_POINT = 0.1
"""A smaller change in the chance of winning is not called a turning point."""


class Point(NamedTuple):
    round: int
    win: float | None = None
    death_or_wipe: float | None = None


class TurningPoint(NamedTuple):
    """The command that changed the party's chance of winning the most."""

    round: int
    title: str
    changes: list[str]
    before: float
    after: float


def _setting_for(fight: int) -> str:
    return f"course {fight}"  # Campaigns have stored it under this name since format 1.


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
            self._fight, self._head, self._points = board.number, head, self._stored(board.number)
        if head not in self._points:
            kept = min(head, self._head)
            self._points = {event: point for event, point in self._points.items() if event <= kept}
            self._points[head] = Point(board.scene.round)
            self._save_when_idle()
        self._head = head
        return self._forecasts.status(ForecastKey(board.number, head), lambda: snapshot(board))

    def points(self) -> list[Point]:
        self._fill_in_forecasts()
        return [point for event, point in self._points.items() if event <= self._head and point.win is not None]

    def turning_point(self, fight: int) -> TurningPoint | None:
        """The fight's turning point, or `None` if no command that still stands changed the chance by much."""
        self._fill_in_forecasts()
        points = self._points if fight == self._fight else self._stored(fight)
        swings = [
            (event, before.win, after.win)
            for (_, before), (event, after) in pairwise(points.items())
            if before.win is not None and after.win is not None and abs(after.win - before.win) >= _MIN_TURNING_POINT
        ]
        for number, before, after in sorted(swings, key=lambda swing: -abs(swing[2] - swing[1])):
            event = self._campaign.journal.event(number)
            if event.standing == "done":
                changes = [line.text for line in event.lines if line.kind == "change"]
                return TurningPoint(points[number].round, event.title, changes, before, after)
        return None

    def _stored(self, fight: int) -> dict[int, Point]:
        return {int(event): Point(*point) for event, point in self._campaign.setting(_setting_for(fight), {}).items()}

    def _fill_in_forecasts(self) -> None:
        for event, point in self._points.items():
            if forecast := self._forecasts.known(ForecastKey(self._fight, event)):
                self._points[event] = Point(point.round, forecast.win, forecast.death_or_wipe)

    def _save_when_idle(self) -> None:
        if self._saving:
            self._saving.cancel()
        self._saving = asyncio.get_running_loop().call_later(_SAVE_AFTER_SECONDS, self.save)

    def save(self) -> None:
        if self._fight is not None:
            self._fill_in_forecasts()
            with suppress(StorageError):  # The next command reports the problem, and only a chart is lost.
                self._campaign.set_setting(_setting_for(self._fight), self._points)
