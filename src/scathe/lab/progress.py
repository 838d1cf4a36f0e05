"""Telling a caller how far long work has come."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Told now and then what share of the work is done."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + (end - start) * done)


def unwatched(_: float) -> None:
    """The `Progress` of work that nobody is watching."""
