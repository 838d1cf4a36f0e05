"""What the lab's commands share: their options, the progress bar, and the notes printed beside a result."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from scathe.cli.output.terminal import print_ignored_options, print_notes, print_table, say

if TYPE_CHECKING:
    pass
if TYPE_CHECKING:
    from scathe.lab.tuning.accuracy import Accuracy

if TYPE_CHECKING:
    from scathe.encounters import Encounter
    from scathe.lab.simulation.summaries import Caveats


def percent(chance: float) -> str:
    """Formats an exact chance. One that is nearly 0% or 100% gets more digits, so that it does not look certain."""
    return f"{chance:.2%}" if chance in (0, 1) or 1e-4 < chance < 1 - 1e-4 else f"{chance * 100:.6g}%"


def print_caveats(caveats: "Caveats") -> None:
    print_notes("Worked out", caveats["conversions"])
    print_notes("Not played, and could change this", caveats["not_modelled"])
    print_ignored_options(caveats["ignored_options"])


def print_tactics(encounter: "Encounter") -> None:
    from scathe.lab.simulation.summaries import tactics_in

    for side, tactics in tactics_in(encounter).items():
        if isinstance(own := tactics["targeting"], dict):
            tactics["targeting"] = " / ".join(f"{how} ({name})" for name, how in own.items())
        tactics["finish_fallen"] = str(tactics["finish_fallen"]).lower()
        surprise = ", with surprise" if encounter.surprise == side else ""
        say(f"Tactics of {side}: {', '.join(f'{key}={value}' for key, value in tactics.items())}{surprise}", "dim")


def print_accuracy(accuracies: Mapping[str, "Accuracy"]) -> None:
    """Print how closely the rules match hit points, with a column for each suite of encounters."""

    def column(accuracy: "Accuracy") -> tuple[str, ...]:
        biases = ", ".join(f"{bias:+z.1f}" for bias in accuracy.bias.values())
        deaths = "none to compare" if accuracy.deaths_ratio is None else f"× {accuracy.deaths_ratio:.2f}"
        return f"{accuracy.gap.win:.1f} points", biases, f"{accuracy.gap.rounds:.1f}%", deaths

    figures = ("Win rate is off by", "Bias, by rising threat", "Length is off by", "Heroes' deaths")
    print_table(("", *accuracies), zip(figures, *map(column, accuracies.values()), strict=True))
