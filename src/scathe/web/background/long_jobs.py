"""The lab's long jobs, tuning and the report. They have a process of their own, so that forecasts do not wait."""

import asyncio
from collections.abc import Callable

from scathe.errors import ScatheError
from scathe.rulesets import Ruleset
from scathe.web.background import jobs
from scathe.web.background.worker import Worker


class Studies:
    def __init__(self, on_news: Callable[[], None]) -> None:
        self.worker = Worker()
        self.tuned: jobs.Tuned | None = None
        """The latest tuning, which the GM may yet keep."""
        self._reported: dict[str, str | ScatheError] = {}
        self._on_news = on_news
        self._writing: asyncio.Task[None] | None = None

    def report_on(self, ruleset: Ruleset) -> str | None:
        """The report's HTML. If it is not at hand, it is asked for."""
        if outcome := self._reported.get(key := ruleset.model_dump_json()):
            if isinstance(outcome, ScatheError):
                raise ScatheError(f"the report could not be written: {outcome}")
            return outcome
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_report(key, ruleset))
        return None

    async def _write_report(self, key: str, ruleset: Ruleset) -> None:
        try:
            self._reported[key] = await self.worker.run(jobs.report, ruleset)
        except ScatheError as refusal:
            self._reported[key] = refusal
        self._on_news()
