"""Finds the exact chance of each result of a rule, by running it again for every total that its dice can show."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from itertools import accumulate, zip_longest
from itertools import count as counter
from typing import TypeVar

from scathe.errors import ScatheError
from scathe.rules.dice import Dice
from scathe.rules.numbers import Modifier

T = TypeVar("T", bound=Hashable)

NEGLIGIBLE = 1e-18
"""A lucky defender can gather wounds without end, so states that are less likely than this are not followed."""

MAX_STEPS = 600_000
SUMS_PER_STEP = 20
"""About how many chances can be added up in the time that it takes to run a rule."""


class TooLargeError(ScatheError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} to work out exactly; use `scathe simulate` instead")


class Budget:
    """Limits the work of one calculation. A step is one run of a rule, or arithmetic that takes about as long."""

    def __init__(self, steps: float = MAX_STEPS) -> None:
        self._left = steps

    def spend(self, steps: float) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooLargeError("there are too many dice or too many ways to be wounded here")


class RollNeededError(Exception):
    """A rule asked for a roll whose total is not settled. The arguments are its label, count and sides."""


class NoDice:
    """The `Dice` for a rule that is not expected to roll. It records nothing."""

    rolled = 0

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        raise RollNeededError(label, count, sides)

    def one_offs(self, number: int, who: int) -> tuple[Modifier, ...]:
        return ()

    def term(self, label: str, value: int) -> int:
        return value

    total = result = term

    def note(self, label: str, who: int, value: int) -> None:
        pass

    def note_about(self, label: str, who: int, value: int, name: str) -> None:
        pass

    def choose(self, label: str, who: int, usual: bool) -> bool:
        return usual

    def pick(self, count: int) -> int:
        return self.roll("random choice", 0, 1, count) - 1


class _ScriptedDice(NoDice):
    """Dice that return the given totals in turn, and keep the latest value of each `result`."""

    def __init__(self, totals: tuple[int, ...]) -> None:
        self._totals = totals
        self._used = self._used_before_last_result = self.result_count = 0
        self._results: dict[str, int] = {}

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        if self._used == len(self._totals):
            raise RollNeededError(label, count, sides)
        self._used += 1
        return self._totals[self._used - 1]

    def result(self, label: str, value: int) -> int:
        self._results[label], self._used_before_last_result = value, self._used
        self.result_count += 1
        return value

    def merge_key(self) -> Hashable:
        """A key that is equal for two runs of a rule only if they will continue in the same way."""
        return (self.result_count, *self._results.items(), self._totals[self._used_before_last_result :])


@cache
def _totals_of(count: int, sides: int) -> tuple[tuple[int, float], ...]:
    """Each total of `count` dice, with its chance."""
    ways = [1]  # This avoids numpy, which takes longer to import than most odds take to work out.
    for _ in range(count):
        # With one more die, a total is reached from each of the `sides` totals below it. That sum is kept running.
        changes = (gained - lost for gained, lost in zip_longest(ways, [0] * sides + ways[:-1], fillvalue=0))
        ways = list(accumulate(changes))
    all_ways = sides**count
    return tuple((total, number / all_ways) for total, number in enumerate(ways, count))


def chances(rule: Callable[[Dice], T], budget: Budget | None = None, merge: bool = True) -> dict[T, float]:
    """Each value that `rule` can return, with its chance. `rule` must start afresh each time that it is called."""
    found: dict[T, float] = defaultdict(float)
    waiting: dict[Hashable, float] = {}
    queue: list[tuple[int, int, Hashable, tuple[int, ...], int, int]] = []
    order, budget = counter(), budget or Budget()

    def follow(totals: tuple[int, ...], chance: float) -> None:
        dice = _ScriptedDice(totals)
        try:
            found[rule(dice)] += chance
        except RollNeededError as roll:
            key = (roll.args, dice.merge_key()) if merge else totals
            if key not in waiting:  # Runs that are less far along go first, so that they can merge with the others.
                _, count, sides = roll.args
                heapq.heappush(queue, (dice.result_count, next(order), key, totals, count, sides))
                budget.spend(len(_totals_of(count, sides)))
            waiting[key] = waiting.get(key, 0) + chance

    budget.spend(1)
    follow((), 1.0)
    while queue:
        _, _, key, totals, count, sides = heapq.heappop(queue)
        chance = waiting.pop(key)
        for total, share in _totals_of(count, sides):
            follow((*totals, total), chance * share)
    return dict(found)
