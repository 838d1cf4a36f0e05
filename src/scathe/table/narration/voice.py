"""Choosing among phrases so that an evening does not repeat itself."""

from collections.abc import Sequence
from random import Random
from typing import Self


class Voice:
    """Picks among the phrases that have rested longest, so that none comes twice running."""

    def __init__(self, phrases_said: int = 0) -> None:
        self._phrases_said = phrases_said
        self._last_said: dict[str, int] = {}

    def pick(self, choices: Sequence[str]) -> str:
        self._phrases_said += 1
        random = Random(self._phrases_said)
        rested = sorted(random.sample(choices, len(choices)), key=lambda each: self._last_said.get(each, 0))
        phrase = random.choice(rested[: (len(rested) + 1) // 2])
        self._last_said[phrase] = self._phrases_said
        return phrase

    def copy(self) -> Self:
        """One that goes on to pick just as this one would."""
        twin = type(self)(self._phrases_said)
        twin._last_said = self._last_said.copy()
        return twin
