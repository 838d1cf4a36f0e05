import asyncio
import math
import os
import signal
import time
from contextlib import closing

import pytest

from scathe import load_ruleset
from scathe.errors import ScatheError
from scathe.library import built_in
from scathe.web.background.worker import Worker, WorkerError


@pytest.fixture
def worker():
    with closing(Worker()) as opened:
        yield opened


def test_a_job_that_kills_its_process_is_refused_and_the_next_one_runs(worker):
    with pytest.raises(WorkerError, match="stopped"):
        asyncio.run(worker.run(os._exit, 1))
    assert asyncio.run(worker.run(math.sqrt, 49)) == 7


@pytest.mark.parametrize("idle_seconds", [0, 0.5])
def test_a_process_that_was_killed_between_jobs_is_replaced_unnoticed(worker, idle_seconds):
    first = asyncio.run(worker.run(os.getpid))
    os.kill(first, signal.SIGTERM)
    time.sleep(idle_seconds)
    assert asyncio.run(worker.run(os.getpid)) != first


def test_a_refusal_comes_back_as_it_is_and_a_bug_is_logged(worker, caplog):
    with pytest.raises(ScatheError, match="unknown ruleset") as refusal:
        asyncio.run(worker.run(load_ruleset, "chess"))
    assert not isinstance(refusal.value, WorkerError)
    with pytest.raises(WorkerError, match="the terminal has the details"):
        asyncio.run(worker.run(divmod, 1, 0))
    assert "ZeroDivisionError" in caplog.text


def test_closing_ends_a_job_that_is_running(worker):
    async def close_during_a_job():
        await worker.run(abs, 1)
        job = asyncio.create_task(worker.run(time.sleep, 1000))
        await asyncio.sleep(0.2)
        worker.close()
        await job

    with pytest.raises(WorkerError, match="closing"):
        asyncio.run(close_during_a_job())


def test_a_stat_block_arrives_whole_and_is_unpickled_only_once(worker):
    wizard, cleric = built_in("wizard 5"), built_in("cleric 5")
    assert asyncio.run(worker.run(list, [wizard, cleric])) == [wizard, cleric]
    first, other, again = (asyncio.run(worker.run(id, who)) for who in (wizard, cleric, wizard))
    assert first == again != other
