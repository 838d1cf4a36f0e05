import asyncio

import pytest

from scathe.web.background import job_stack
from scathe.web.background.job_stack import JobStack


@pytest.mark.parametrize(("duration", "wait"), [(0.001, 0.02), (0.05, 0.05), (3, 0.1)])
def test_it_waits_for_as_long_as_its_last_job_took_within_its_limits(monkeypatch, duration, wait):
    waits, clock = [], iter([0, duration] * 2)

    async def no_sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(job_stack, "monotonic", lambda: next(clock))
    monkeypatch.setattr(asyncio, "sleep", no_sleep)

    async def run_two_jobs():
        stack, done = JobStack(0.02, 0.1), asyncio.Queue()
        for number in range(2):
            stack.push(number, lambda: done.put("done"))
            await done.get()

    asyncio.run(run_two_jobs())
    assert waits == [0.02, wait]
