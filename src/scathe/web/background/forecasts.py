"""Works out forecasts in the background. A page shows what is known so far, and is told when there is more.

Each forecast is made twice: a rough one from a few fights, and then a full one. They have a process each, so that the
rough forecast for a new command never waits for the full forecast of the command before it.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple, TypeVar, TypeVarTuple

from cachetools import LRUCache, TTLCache

from scathe.errors import ScatheError
from scathe.table.views.lab_input import FightPosition
from scathe.web.background import jobs
from scathe.web.background.job_stack import JobStack
from scathe.web.background.jobs import Forecast
from scathe.web.background.worker import Worker, WorkerError

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")
_GetPosition = Callable[[], FightPosition]
"""It is called only once a process is free to make the forecast."""
_MAX_KEPT = 2_000
_ROUGH_DELAY_SECONDS, _FULL_DELAY_SECONDS = (0.02, 0.08), (0.08, 0.5)
"""The shortest and the longest wait, in which the page that asked is drawn before the simulator takes the cores."""
RETRY_AFTER_SECONDS = 3
"""A failure is remembered for this long, so that the redraw which reports it does not start the same job again."""


class ForecastKey(NamedTuple):
    subject: Hashable
    """What is forecast, such as one fight."""
    state: Hashable
    """Anything that changes whenever the subject does."""


class ForecastStatus(NamedTuple):
    """What is known of a forecast. While a new one is being worked out, `forecast` is the previous one, if any."""

    forecast: Forecast | None = None
    is_fresh: bool = False
    refusal: str = ""


class Forecasts:
    def __init__(self, on_update: Callable[[], None]) -> None:
        self._on_update = on_update
        self._rough_worker, self._full_worker = Worker(), Worker()
        self._rough_jobs, self._full_jobs = JobStack(*_ROUGH_DELAY_SECONDS), JobStack(*_FULL_DELAY_SECONDS)
        self._results: LRUCache[ForecastKey, Forecast | ScatheError] = LRUCache(_MAX_KEPT)
        self._failures: TTLCache[ForecastKey, WorkerError] = TTLCache(_MAX_KEPT, RETRY_AFTER_SECONDS)
        self._last_shown: LRUCache[Hashable, Forecast] = LRUCache(_MAX_KEPT)

    def warm_up(self) -> None:
        """Starts both processes ahead of the first forecast. They go in turn, so that only one of them compiles."""

        async def load(worker: Worker) -> None:
            with suppress(WorkerError):  # The first forecast tries again, and reports any failure.
                await worker.run(jobs.load_simulator)

        async def load_both() -> None:
            await load(self._rough_worker)
            self._full_jobs.push("warm up", lambda: load(self._full_worker))

        self._rough_jobs.push("warm up", load_both)

    def known(self, key: ForecastKey) -> Forecast | None:
        """The best forecast so far, if there is one."""
        result = self._results.get(key)
        return result if isinstance(result, Forecast) else None

    def status(self, key: ForecastKey, fight: _GetPosition) -> ForecastStatus:
        """What is known of a forecast. If that is not yet the full one, work on it begins."""
        result = self._results.get(key) or self._failures.get(key)
        if isinstance(result, ScatheError):
            return ForecastStatus(is_fresh=True, refusal=str(result))
        if result is None:
            self._rough_jobs.push(key, lambda: self._make_rough(key, fight))
            return ForecastStatus(self._last_shown.get(key.subject))
        if result.is_rough:  # Only a subject's latest state is worth a full forecast, so this replaces any earlier one.
            self._full_jobs.push(key.subject, lambda: self._make_full(key, fight))
        self._last_shown[key.subject] = result
        return ForecastStatus(result, is_fresh=True)

    async def run(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Waits for a job that needs the simulator."""
        await self._rough_worker.run(jobs.load_simulator)  # If it is compiling, the other process need not do so too.
        return await self._full_worker.run(job, *arguments)

    async def _make_rough(self, key: ForecastKey, fight: _GetPosition) -> None:
        if key not in self._results and key not in self._failures:
            await self._record(key, fight, self._rough_worker, is_rough=True)

    async def _make_full(self, key: ForecastKey, fight: _GetPosition) -> None:
        if (known := self.known(key)) and known.is_rough and key not in self._failures:
            await self._record(key, fight, self._full_worker, is_rough=False)

    async def _record(self, key: ForecastKey, fight: _GetPosition, worker: Worker, is_rough: bool) -> None:
        try:
            self._results[key] = await worker.run(jobs.forecast, fight(), is_rough=is_rough)
        except WorkerError as failure:
            self._failures[key] = failure
        except ScatheError as refusal:
            self._results[key] = refusal
        self._on_update()

    def close(self) -> None:
        for stack in (self._rough_jobs, self._full_jobs):
            stack.clear()
        for worker in (self._rough_worker, self._full_worker):
            worker.close()
