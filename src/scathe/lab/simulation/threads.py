"""Plays many fights on several threads.

The result does not depend on how many threads there are, because each fight has dice of its own and the tallies are
whole numbers.
"""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scathe.lab.arguments import as_count
from scathe.lab.compiler.player import Player, image_of_day
from scathe.lab.simulation.kernels import kernel_for
from scathe.lab.simulation.measures import Measure
from scathe.lab.simulation.setup import check_slots
from scathe.rules.battle.battle_state import Day

_LONGEST_RUN = 16_000
_MAX_GROWTH = 8
_RUN_SECONDS = 0.02
"""Short enough for a progress bar and for Ctrl-C, and long enough that the Python between runs does not count."""

FightsPlayed = Callable[[int], object]
"""A callback that is given the number of fights played so far."""


@dataclass
class Tally:
    """Sums over the fights of one day."""

    fates: NDArray[np.int64]
    sums: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    squared_differences: Counter[str] = field(default_factory=Counter)
    """The sum of squared differences between each fight and the first day's fight of the same number."""

    def __iadd__(self, other: "Tally") -> "Tally":
        self.fates += other.fates
        self.sums.update(other.sums)
        self.squares.update(other.squares)
        self.squared_differences.update(other.squared_differences)
        return self


class _Queue:
    """Hands out runs of fight numbers, each about as long as `_RUN_SECONDS`."""

    def __init__(self, fights: int, threads: int, first_run: int) -> None:
        self._fights, self._threads, self._first_run = fights, threads, first_run
        self._lock = Lock()
        self._taken = self.played = 0
        self.stop = Event()

    def runs(self) -> Iterator[tuple[int, int]]:
        size = self._first_run
        while not self.stop.is_set():
            with self._lock:
                left = self._fights - self._taken
                fair_share = max(left // self._threads, self._first_run)
                first, count = self._taken + 1, min(size, left, fair_share)
                self._taken += count
            if not count:
                return
            began = time.perf_counter()
            yield first, count
            fitting_size = max(count * _RUN_SECONDS / (time.perf_counter() - began), 1)
            size = int(min(fitting_size, _MAX_GROWTH * size, _LONGEST_RUN))
            with self._lock:
                self.played += count


def sample(
    days: Sequence[Day],
    measures: Mapping[str, Measure],
    fights: int,
    seed: int,
    threads: int | None,
    progress: FightsPlayed | None,
) -> tuple[list[Tally], float]:
    """Play fights 1 to `fights` of each day. Returns a tally for each, and the seconds that the fighting took."""
    threads = (os.cpu_count() or 1) if threads is None else as_count("threads", threads)
    kernels = [kernel_for(day) for day in days]
    images = [image_of_day(day) for day in days]
    heroes = [len(day.battles[0].heroes) for day in days]
    queue = _Queue(fights, threads, first_run=max(4000 // max(image.fighters for image in images), 1))

    def work() -> list[Tally]:
        players = [Player(kernel, image) for kernel, image in zip(kernels, images, strict=True)]
        tallies = [Tally(player.fates) for player in players]
        for first, count in queue.runs():
            baseline: dict[str, NDArray[Any]] = {}
            for player, tally, party in zip(players, tallies, heroes, strict=True):
                outcomes = player.play(seed, first, count)
                check_slots(int(outcomes["overflows"].sum()))
                tally.sums.update({name: int(outcomes[name].sum()) for name in ("attacks", "other_checks")})
                values = {name: measure.of(outcomes, party) for name, measure in measures.items()}
                _count(tally, values, baseline)
                baseline = baseline or values
        return tallies

    began = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        try:
            workers = [pool.submit(work) for _ in range(threads)]
            while wait(workers, 0.1, FIRST_EXCEPTION).not_done and not any(w.done() and w.exception() for w in workers):
                if progress:
                    progress(queue.played)
        finally:
            queue.stop.set()
    seconds = time.perf_counter() - began
    totals = workers[0].result()
    for worker in workers[1:]:
        for total, tally in zip(totals, worker.result(), strict=True):
            total += tally
    return totals, seconds


def _count(tally: Tally, values: Mapping[str, NDArray[Any]], baseline: Mapping[str, NDArray[Any]]) -> None:
    for name, column in values.items():
        if column.dtype == bool:
            tally.sums[name] += int(np.count_nonzero(column))
        else:
            whole = column.astype(np.int64, copy=False)
            tally.sums[name] += int(whole.sum())
            tally.squares[name] += int(whole @ whole)
        if baseline:
            difference = column.astype(np.int64) - baseline[name].astype(np.int64)
            tally.squared_differences[name] += int(difference @ difference)
