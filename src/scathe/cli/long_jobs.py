"""What `tune`, `claims` and `report` share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from scathe.cli.lab_output import waiting
from scathe.errors import ScatheError

CreaturesOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FOLDER", help="Creatures to draw encounters from, in place of the built-in ones. Repeatable."
    ),
]
SteadySeed = Annotated[int, typer.Option(help="Another seed gives other dice.")]

USUAL_SEED = 1
_STEPS = 1000


@contextmanager
def working(what: str) -> Iterator[Callable[[float], object]]:
    """A progress bar. Yields the function to tell what share is done."""
    with waiting(_STEPS, what) as move:
        yield lambda done: move(round(done * _STEPS))


def check_writable(out: Path) -> None:
    """So that a mistyped path is found before the wait, and not after it."""
    if out.is_dir() or not out.parent.is_dir():
        raise ScatheError(f"--out {out}: name a file in a folder that exists")
