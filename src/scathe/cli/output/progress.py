"""The options, progress bar and accuracy table shared by the slow commands: `tune`, `claims` and `report`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from scathe.cli.output.terminal import console, say

if TYPE_CHECKING:
    pass

if TYPE_CHECKING:
    pass


_STEPS = 1000


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], object]]:
    """Show a progress bar. Yields a function to call with the fraction that is done, from 0 to 1."""
    with waiting(_STEPS, label) as move:
        yield lambda done: move(round(done * _STEPS))


@contextmanager
def waiting(total: int, what: str = "Fighting") -> Iterator[Callable[[int], object]]:
    """Loads the simulator, then shows a progress bar on a terminal. Yields the function that moves it."""
    from rich.progress import Progress

    from scathe.lab import load_kernel

    try:
        load_kernel(lambda: say("Compiling the simulator. This usually happens only once.", "dim", stderr=True))
        terminal = console(stderr=True)
        with Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as bar:
            task = bar.add_task(what, total=total)
            yield lambda done: bar.update(task, completed=done)
    except KeyboardInterrupt:
        say("Stopped.", stderr=True)
        raise
