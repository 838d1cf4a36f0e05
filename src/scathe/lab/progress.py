"""Reports the progress of long work to its caller."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""A callback that is given the share of the work done so far, from 0 to 1."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The callback for one step, which takes the whole work from `start` to `end`."""
    return lambda done: progress(start + (end - start) * done)


def no_progress(_: float) -> None:
    """A `Progress` that does nothing."""
