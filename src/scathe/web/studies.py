"""The lab's long jobs, tuning and the report. They have a process of their own, so that forecasts do not wait."""

import asyncio
from collections.abc import Callable

from scathe.errors import ScatheError
from scathe.web import jobs
from scathe.web.worker import Worker


class Studies:
    def __init__(self, on_news: Callable[[], None]) -> None:
        self.worker = Worker()
        self.tuned: jobs.Tuned | None = None
        """The latest tuning, which the GM may yet keep."""
        self.report: str | None = None
        self.refusal = ""
        self._on_news = on_news
        self._writing: asyncio.Task[None] | None = None

    def ask_for_the_report(self) -> None:
        if self._writing is None:
            self._writing = asyncio.create_task(self._write_the_report())

    async def _write_the_report(self) -> None:
        try:
            self.report = await self.worker.run(jobs.report)
        except ScatheError as refusal:
            self.refusal = str(refusal)
        self._on_news()
