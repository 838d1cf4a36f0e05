"""Runs the lab's work in a second process, because importing and compiling the simulator would delay every command."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ParamSpec, TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor

from scathe.errors import ScatheError
from scathe.web.background.stat_block_pickling import REDUCERS

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_NICENESS = 10
_ATTEMPTS = 2

_log = logging.getLogger(__name__)


class WorkerError(ScatheError):
    """A job failed through no fault of its input, so the same job may succeed later."""


class Worker:
    """Runs one job at a time. Its process starts with the first job, and is replaced if it dies."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._closed = False

    async def run(
        self, job: Callable[_Arguments, _Result], *arguments: _Arguments.args, **keywords: _Arguments.kwargs
    ) -> _Result:
        """Returns the job's result. A job must be safe to repeat, since it is run again if its process dies."""
        for _ in range(_ATTEMPTS):
            pool = self._open_pool()
            try:
                with _ctrl_c_blocked():
                    result = asyncio.get_running_loop().run_in_executor(pool, partial(job, *arguments, **keywords))
                return await result
            except ScatheError:
                raise
            except BrokenProcessPool:
                pool.shutdown()
                if self._pool is pool:  # Another waiting job may have replaced it already.
                    self._pool = None
            except Exception as error:
                if not self._closed:
                    _log.exception("The simulator failed.")
                    raise WorkerError("the simulator failed, and the terminal has the details; try again") from error
        raise WorkerError("the simulator stopped before it had an answer; try again")

    def close(self) -> None:
        self._closed = True
        if self._pool:
            self._pool.shutdown(kill_workers=True)
            self._pool = None

    def _open_pool(self) -> ProcessPoolExecutor:
        if self._closed:
            raise WorkerError("the table is closing")
        if self._pool is None:
            # Unlike loky's own way of starting a process, "spawn" lets the process see when its parent has ended.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(
                max_workers=1, job_reducers=REDUCERS, result_reducers={}, context=context, initializer=_prepare_process
            )
        return self._pool


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A process started inside inherits the block, so Ctrl+C cannot make it print a traceback while it starts."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_the_server_ends, daemon=True).start()
    if sys.platform != "win32":
        os.nice(_NICENESS)


def _exit_when_the_server_ends() -> None:
    """A server that is killed has no chance to close the pool."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
