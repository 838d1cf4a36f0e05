"""Exact chances of whatever a rule does, found by running it again for every total that its dice can show."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from itertools import count as counter
from typing import Any, TypeVar

from scathe.errors import ScatheError
from scathe.rules.dice import Dice
from scathe.rules.numbers import Modifier

T = TypeVar("T", bound=Hashable)

MAX_RUNS = 300_000


class TooLargeError(ScatheError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} to work out exactly; use `scathe simulate` instead")


class Mute:
    """`Dice` for a rule that rolls nothing."""

    rolled = 0

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        raise UnrolledError(label, count, sides)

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
        return self.roll("whim", 0, 1, count) - 1


class UnrolledError(Exception):
    """A rule wants a roll that has not been settled. The arguments are its label, count and sides."""


class _Scripted(Mute):
    def __init__(self, totals: tuple[int, ...]) -> None:
        self.totals = totals
        self.used = self.settled = self.steps = 0
        self.results: dict[str, int] = {}

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        if self.used == len(self.totals):
            raise UnrolledError(label, count, sides)
        self.used += 1
        return self.totals[self.used - 1]

    def result(self, label: str, value: int) -> int:
        self.results[label], self.settled = value, self.used
        self.steps += 1
        return value


@cache
def totals_of(count: int, sides: int) -> tuple[tuple[int, float], ...]:
    """Each total of `count` dice, with its chance."""
    ways = [1]
    for _ in range(count):
        window, wider = 0, []
        for place in range(len(ways) + sides - 1):
            window += (ways[place] if place < len(ways) else 0) - (ways[place - sides] if place >= sides else 0)
            wider.append(window)
        ways = wider
    return tuple((count + place, each / sides**count) for place, each in enumerate(ways))


def chances(rule: Callable[[Dice], T], merge: bool = True) -> dict[T, float]:
    """Each value that `rule` can return, with its chance. `rule` must start afresh each time that it is called."""
    found: dict[T, float] = defaultdict(float)
    waiting: dict[Any, float] = {}
    queue: list[tuple[int, int, Any, tuple[int, ...], int, int]] = []
    runs = counter()

    def follow(totals: tuple[int, ...], chance: float) -> None:
        if (run := next(runs)) > MAX_RUNS:
            raise TooLargeError("this blow has too many dice")
        dice = _Scripted(totals)
        try:
            found[rule(dice)] += chance
        except UnrolledError as wanted:
            key = (wanted.args, dice.steps, *dice.results.items(), totals[dice.settled :]) if merge else totals
            if key not in waiting:  # Paths that have come less far go first, so that the others can catch up.
                _, count, sides = wanted.args
                heapq.heappush(queue, (dice.steps, run, key, totals, count, sides))
            waiting[key] = waiting.get(key, 0) + chance

    follow((), 1.0)
    while queue:
        _, _, key, totals, count, sides = heapq.heappop(queue)
        chance = waiting.pop(key)
        for total, share in totals_of(count, sides):
            follow((*totals, total), chance * share)
    return dict(found)
