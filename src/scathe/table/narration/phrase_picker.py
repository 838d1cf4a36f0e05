"""Chooses phrases so that the narration seldom repeats itself."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Self


class PhrasePicker:
    """Picks among the least recently used phrases, so that none is repeated until all have been used."""

    def __init__(self, seed: int) -> None:
        self._random, self._pick_count = Random(seed), 0
        self._last_picked: dict[str, int] = {}

    def pick(self, choices: Sequence[str]) -> str:
        shuffled = self._random.sample(choices, len(choices))
        rested = sorted(shuffled, key=lambda phrase: self._last_picked.get(phrase, 0))
        unheard = [phrase for phrase in rested if phrase not in self._last_picked]
        phrase = self._random.choice(unheard or rested[: (len(rested) + 1) // 2])
        self._pick_count += 1
        self._last_picked[phrase] = self._pick_count
        return phrase

    def copy(self) -> Self:
        """An independent picker that will make the same choices as this one."""
        twin = copy(self)
        twin._random, twin._last_picked = copy(self._random), self._last_picked.copy()
        return twin
