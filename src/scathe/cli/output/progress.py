"""The progress bar of the commands that simulate."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from scathe.cli.output.terminal import console, say

_STEPS = 1000


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], object]]:
    """Show a progress bar. Yields a function to call with the fraction that is done, from 0 to 1."""
    with waiting(_STEPS, label) as move:
        yield lambda done: move(round(done * _STEPS))


@contextmanager
def waiting(total: int, what: str = "Fighting") -> Iterator[Callable[[int], object]]:
    """Shows a progress bar on a terminal, and says if there is compiling to do. Yields the function that moves it."""
    from rich.progress import Progress

    from scathe.lab import announcing_compiles

    @cache  # A command may need several kernels, and says so once.
    def announce() -> None:
        say("Compiling the simulator. This happens once for each kind of fight.", "dim", stderr=True)

    terminal = console(stderr=True)
    try:
        with (
            announcing_compiles(announce),
            Progress(console=terminal, transient=True, disable=not terminal.is_terminal) as bar,
        ):
            task = bar.add_task(what, total=total)
            yield lambda done: bar.update(task, completed=done)
    except KeyboardInterrupt:
        say("Stopped.", stderr=True)
        raise
