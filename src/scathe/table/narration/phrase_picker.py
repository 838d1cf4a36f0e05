"""Choosing among phrases so that an evening does not repeat itself."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Self


class PhrasePicker:
    """Picks among the phrases that have rested longest, so that none comes again before all have been heard."""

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
        """One that goes on to pick just as this one would."""
        twin = copy(self)
        twin._random, twin._last_picked = copy(self._random), self._last_picked.copy()
        return twin
