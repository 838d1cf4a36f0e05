"""Calls a kernel on the memory of one day."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scathe.dice.stream import MASK, Stream
from scathe.lab.compiler.backend import Kernel
from scathe.lab.compiler.job import Job
from scathe.lab.compiler.layout import Image, image_of, layout_of
from scathe.rules.battle.battle_state import Day, FightResult

_OUTCOME = layout_of(FightResult).members
"""Every field of it is a 64-bit number."""
_OUTCOME_START = layout_of(Job).members["day"][0] + layout_of(Day).members["outcome"][0]


class DayImage(NamedTuple):
    image: Image
    fighters: int
    """Those of all its battles, a hero counting once in each."""


def image_of_day(day: Day) -> DayImage:
    stats = (fighter.stats for battle in day.battles for fighter in battle.fight.fighters)
    strategies = [status.strategy for battle in day.battles for status in battle.statuses]
    lasting = {id(record): record for record in (*stats, *strategies)}
    return DayImage(image_of(Job(Stream(), day), list(lasting.values())), len(strategies))


class Player:
    """Plays one day over and over. Each thread needs its own."""

    def __init__(self, kernel: Kernel, day: DayImage) -> None:
        self._kernel, self._memory = kernel, day.image.loaded()
        self._fresh = self._memory[: day.image.mutable_words].copy()
        self._results = np.empty(0, dtype=np.int64)
        self.fates = np.zeros((day.fighters, 2), dtype=np.int64)
        """For each fighter of each battle in turn, how often it has gone down and how often died."""

    def play(self, seed: int, first: int, count: int) -> dict[str, NDArray[np.int64]]:
        """Each field of `FightResult`, for the fights numbered from `first`. The next call overwrites them."""
        if len(self._results) < len(_OUTCOME) * count:
            self._results = np.empty(len(_OUTCOME) * count, dtype=np.int64)
        outcomes, returned = self._results[: len(_OUTCOME) * count], np.empty(2, dtype=np.int64)
        job = self._memory.ctypes.data
        self._kernel.play_many(
            *(returned.ctypes.data, returned[1:].ctypes.data),
            *(job, self._fresh.ctypes.data, self._fresh.nbytes, seed & MASK, first, count),
            *(job + _OUTCOME_START, len(_OUTCOME)),
            *(outcomes.ctypes.data, outcomes.size),
            *(self.fates.ctypes.data, self.fates.size),
        )
        return dict(zip(_OUTCOME, outcomes.reshape(len(_OUTCOME), count), strict=True))
