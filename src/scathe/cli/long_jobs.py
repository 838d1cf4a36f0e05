"""The options, progress bar and accuracy table shared by the slow commands: `tune`, `claims` and `report`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.common import print_table
from scathe.cli.lab_output import waiting

if TYPE_CHECKING:
    from scathe.lab.tuning.accuracy import Accuracy

CreaturesOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FOLDER", help="Creatures to draw encounters from, in place of the built-in ones. Repeatable."
    ),
]
FixedSeedOption = Annotated[int, typer.Option(help="Another seed gives other dice.")]

DEFAULT_SEED = 1
_STEPS = 1000


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], object]]:
    """Show a progress bar. Yields a function to call with the fraction that is done, from 0 to 1."""
    with waiting(_STEPS, label) as move:
        yield lambda done: move(round(done * _STEPS))


def print_accuracy(accuracies: Mapping[str, "Accuracy"]) -> None:
    """Print how closely the rules match hit points, with a column for each suite of encounters."""

    def column(accuracy: "Accuracy") -> tuple[str, ...]:
        biases = ", ".join(f"{bias:+z.1f}" for bias in accuracy.bias.values())
        deaths = "none to compare" if accuracy.deaths_ratio is None else f"× {accuracy.deaths_ratio:.2f}"
        return f"{accuracy.gap.win:.1f} points", biases, f"{accuracy.gap.rounds:.1f}%", deaths

    figures = ("Win rate is off by", "Bias, by rising threat", "Length is off by", "Heroes' deaths")
    print_table(("", *accuracies), zip(figures, *map(column, accuracies.values()), strict=True))
