"""A second process for the lab's work. Importing and compiling the simulator would hold up every command."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, ParamSpec, TypeVar, cast

from scathe.errors import ScatheError

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_NICENESS = 5


class Worker:
    """Runs one job at a time. The process starts with the first job, and never outlives the server."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._running: tuple[BaseProcess, Any] | None = None
        self._closed = False

    async def run(
        self, job: Callable[_Arguments, _Result], *arguments: _Arguments.args, **keywords: _Arguments.kwargs
    ) -> _Result:
        outcome = await asyncio.to_thread(self._exchange, (job, arguments, keywords))
        if isinstance(outcome, ScatheError):
            raise outcome
        return cast(_Result, outcome)

    def close(self) -> None:
        self._closed = True
        if self._running:
            self._running[0].kill()

    def _exchange(self, call: object) -> object:
        with self._turn:
            if self._closed:
                return ScatheError("the table is closing")
            if not (self._running and self._running[0].is_alive()):
                self._running = _start()
            pipe = self._running[1]
            try:
                pipe.send(call)
                return pipe.recv()
            except (EOFError, OSError):
                self._running[0].join()
                return ScatheError("the simulator stopped before it had an answer; try again")


def _start() -> tuple[BaseProcess, Any]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    _keep_ctrl_c_from_children()
    process.start()
    theirs.close()
    return process, ours


def _keep_ctrl_c_from_children() -> None:
    """A process inherits this thread's mask, which covers the time until it can ignore Ctrl+C for itself."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Starting that later would lift the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    try:
        while True:
            pipe.send(_outcome(*pipe.recv()))
    except (EOFError, OSError):
        return


def _outcome(job: Callable[..., object], arguments: tuple[object, ...], keywords: dict[str, object]) -> object:
    try:
        return job(*arguments, **keywords)
    except ScatheError as refusal:
        return refusal
    except Exception:
        traceback.print_exc()
        return ScatheError("the simulator met a fault of its own; the terminal has the details")


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
