"""The one compiled function, which plays a run of fights, and its cache on disk."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray
from platformdirs import user_cache_path

from scathe.dice.stream import MASK, Bits, Stream, begin
from scathe.lab.compiler import sorting
from scathe.lab.compiler.functions import Program, Rule
from scathe.lab.compiler.layout import WORD, Image, image_of, layout_of
from scathe.lab.compiler.memory import copy_bytes, record_at
from scathe.lab.compiler.specialising import KEPT_APART, specialised_play_battle
from scathe.rules import hints
from scathe.rules.battle.day import play_day
from scathe.rules.battle.fight_loop import play_battle
from scathe.rules.battle.records import Day, FightResult

_SOURCES = ("rules/**/*.py", "rulesets/families.py", "dice/stream.py", "lab/compiler/*.py")


@dataclass(slots=True)
class _Job:
    dice: Stream
    day: Day


# The kernel sees its memory as 64-bit numbers, which is what every field of an outcome is.
_OUTCOME = layout_of(FightResult).members
_OUTCOME_FIELDS = len(_OUTCOME)
_OUTCOME_START = (layout_of(_Job).members["day"][0] + layout_of(Day).members["outcome"][0]) // WORD
_job_at = record_at(_Job)
_building = Lock()


def _play(job: _Job, seed: Bits, fight: Bits) -> None:
    begin(job.dice, seed, fight)
    play_day(job.dice, job.day)  # type: ignore[arg-type]  # Compiled, a stream has the methods of `Dice`.


def _fingerprint() -> str:
    package = Path(__file__).parents[2]
    sources = (path.read_bytes() for pattern in _SOURCES for path in sorted(package.glob(pattern)))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


# Read on import, so that it describes the code that is running even if the files change afterwards.
_FINGERPRINT = _fingerprint()


def _cache_folder() -> str:
    with suppress(RuntimeError):  # The user has no home folder.
        return numba.config.CACHE_DIR or os.environ.get("SCATHE_CACHE") or str(user_cache_path("scathe"))
    return ""


@cache
def _kernel() -> Any:
    sources = _FINGERPRINT

    def play_many(memory: Any, fresh: Any, seed: int, first: int, outcomes: Any, fates: Any) -> None:
        _ = sources  # numba notices edits to this file alone, but it also keys its cache on what a closure holds.
        job = _job_at(memory.ctypes.data)
        for nth in range(outcomes.shape[1]):
            copy_bytes(memory.ctypes.data, fresh.ctypes.data, fresh.nbytes)
            _play(job, seed, first + nth)
            for field in range(_OUTCOME_FIELDS):
                outcomes[field, nth] = memory[_OUTCOME_START + field]
            index, fought = 0, job.day.outcome.fights
            for number in range(fought):
                battle = job.day.battles[number]
                for fighter in battle.fight.fighters:
                    # A hero carries its fate along, so it is counted in the last battle that was fought.
                    status = battle.statuses[fighter.who]
                    counts = (not fighter.stats.hero) | (number == fought - 1)
                    fates[index, 0] += counts & (status.dropped | (fighter.present & (status.slot < 0)))
                    fates[index, 1] += counts & fighter.state.dead
                    index += 1

    replacements: dict[Rule, Rule] = {play_battle: specialised_play_battle(), hints.sort_first: sorting.sort_first}
    Program(_play, replacements, KEPT_APART).teach()
    signature = "void(int64[::1], int64[::1], uint64, int64, int64[:, ::1], int64[:, ::1])"
    callers = numba.config.CACHE_DIR, numba.config.LOOP_VECTORIZE
    # The rules' loops run once or twice, so vector code would only slow them.
    numba.config.CACHE_DIR, numba.config.LOOP_VECTORIZE = _cache_folder(), False
    try:
        kernel = numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True)(play_many)
        with suppress(RuntimeError):  # There is nowhere to write, so each run compiles.
            kernel.enable_caching()
        kernel.compile(signature)
    finally:
        numba.config.CACHE_DIR, numba.config.LOOP_VECTORIZE = callers
    kernel.disable_compile()
    return kernel


class _FirstCompile(event.Listener):
    def __init__(self, announce: Callable[[], object]) -> None:
        self._announcements = [announce]

    def on_start(self, _: Any) -> None:
        while self._announcements:
            self._announcements.pop()()

    def on_end(self, _: Any) -> None:
        pass


def load_kernel(on_compile: Callable[[], object] = lambda: None) -> None:
    """Have the kernel ready. `on_compile` is called if it is not on disk, so that there will be a wait."""
    with _building, event.install_listener("numba:compile", _FirstCompile(on_compile)):
        _kernel()


def image_of_day(day: Day) -> Image:
    return image_of(_Job(Stream(), day))


class Player:
    """Plays one day over and over. Each thread needs its own."""

    def __init__(self, image: Image, fighters: int) -> None:
        self._memory = image.loaded()
        self._fresh = self._memory[: image.mutable_words].copy()
        self._results = np.empty(0, dtype=np.int64)
        self.fates = np.zeros((fighters, 2), dtype=np.int64)
        """For each fighter of each battle in turn, how often it has gone down and how often died."""

    def play(self, seed: int, first: int, count: int) -> dict[str, NDArray[np.int64]]:
        """Each field of `FightResult`, for the fights numbered from `first`. The next call overwrites them."""
        if len(self._results) < _OUTCOME_FIELDS * count:
            self._results = np.empty(_OUTCOME_FIELDS * count, dtype=np.int64)
        outcomes = self._results[: _OUTCOME_FIELDS * count].reshape(_OUTCOME_FIELDS, count)
        _kernel()(self._memory, self._fresh, seed & MASK, first, outcomes, self.fates)
        return dict(zip(_OUTCOME, outcomes, strict=True))
