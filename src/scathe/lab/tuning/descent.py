"""A search over whole numbers, one move at a time. Simulated losses have no gradient, and options are whole."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

from scathe.lab.progress import Progress

Knob = TypeVar("Knob", bound=Hashable)

_MAX_PASSES = 12


def descend(
    start: Mapping[Knob, int],
    moves: Sequence[Mapping[Knob, int]],
    loss: Callable[[Mapping[Knob, int]], float],
    progress: Progress,
) -> dict[Knob, int]:
    """Follow each move, forward or back, for as long as it lowers the loss; stop when none does."""
    best, lowest = dict(start), loss(start)
    for passes in range(_MAX_PASSES):
        before = lowest
        for done, move in enumerate(moves, 1):
            for sign in (1, -1):
                while (lost := loss(trial := _moved(best, move, sign))) < lowest:
                    best, lowest = trial, lost
            # The number of passes is unknown, so each one reports half of the remaining progress.
            progress(1 - (1 - done / len(moves) / 2) / 2**passes)
        if lowest == before:
            break
    progress(1)
    return best


def _moved(values: Mapping[Knob, int], move: Mapping[Knob, int], sign: int) -> dict[Knob, int]:
    return {knob: value + sign * move.get(knob, 0) for knob, value in values.items()}
