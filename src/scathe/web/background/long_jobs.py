"""Runs tuning and the report. They have a process of their own, so that forecasts do not wait for them."""

import asyncio
from collections.abc import Callable

from cachetools import LRUCache

from scathe.errors import ScatheError
from scathe.rulesets import Ruleset
from scathe.web.background import jobs
from scathe.web.background.worker import Worker, WorkerError

_MAX_REPORTS_KEPT = 20


class LongJobs:
    def __init__(self, on_update: Callable[[], None]) -> None:
        self.worker = Worker()
        self.tuned: jobs.Tuned | None = None
        """The result of the latest tuning, which the GM may choose to keep."""
        self.tuned_for: tuple[str, object] | None = None
        """The key of the fight that it was for, and the revision of the campaign at the time."""
        self._reports: LRUCache[str, str | ScatheError] = LRUCache(_MAX_REPORTS_KEPT)
        self._on_update = on_update
        self._writing: asyncio.Task[None] | None = None

    def report_on(self, ruleset: Ruleset) -> str | None:
        """The report's HTML, or `None` while it is being written. After a failure, the next call tries again."""
        key = ruleset.model_dump_json()
        result = self._reports.get(key)
        if isinstance(result, WorkerError):
            del self._reports[key]
        if isinstance(result, ScatheError):
            raise ScatheError(f"the report could not be written: {result}")
        if result is None and (self._writing is None or self._writing.done()):
            self._writing = asyncio.create_task(self._write_report(key, ruleset))
        return result

    async def _write_report(self, key: str, ruleset: Ruleset) -> None:
        try:
            self._reports[key] = await self.worker.run(jobs.report, ruleset)
        except ScatheError as error:
            self._reports[key] = error
        self._on_update()
