"""Fits a ruleset's thresholds on half of a set of creatures, and judges them on the other half."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from scathe.errors import ScatheError
from scathe.lab.progress import Progress, part_of
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.bestiary import bestiary
from scathe.lab.tuning.fitting import USUAL_ROUNDS, fit_thresholds
from scathe.lab.tuning.house_file import house_file
from scathe.lab.tuning.landed_blows import row_shares
from scathe.lab.tuning.suites import SUITES, suite
from scathe.lab.tuning.trials import play
from scathe.rulesets import Ruleset

USUAL_ENCOUNTERS = 6
_CHECKING_FIGHTS = 2000
_FIT_SHARE = 0.9
"""The share of the progress bar that the fit takes up."""


@dataclass(frozen=True)
class Refit:
    ruleset: Ruleset
    seed: int
    fitted_creatures: int
    held_out: dict[str, Accuracy]
    """The accuracy for each suite, on creatures, parties and dice that the fit never saw."""
    rows: dict[str, dict[str, float]]
    """For each suite, each row's share of the blows that land."""

    def house_file(self) -> str:
        remark = f"From `scathe tune --fit-thresholds --seed {self.seed}`, on {self.fitted_creatures} creatures."
        return house_file(self.ruleset, [remark])

    def summary(self) -> dict[str, object]:
        held_out = {name: accuracy.summary() | {"rows": self.rows[name]} for name, accuracy in self.held_out.items()}
        return {"seed": self.seed, "held_out": held_out}


def refit(
    start: Ruleset,
    paths: Sequence[Path],
    seed: int,
    threads: int | None,
    progress: Progress,
    encounters: int = USUAL_ENCOUNTERS,
    rounds: int = USUAL_ROUNDS,
) -> Refit:
    if not start.thresholds:
        raise ScatheError(f"{start.name} has no thresholds to fit; name rules that extend toughness-balanced")
    creatures, fitting = bestiary(paths), part_of(progress, 0, _FIT_SHARE)
    ruleset = fit_thresholds(start, creatures.fitted, encounters, seed, threads, fitting, rounds)
    held_out, rows = {}, {}
    for name, kind in SUITES.items():
        cases = suite(creatures.held_out, kind, encounters, seed + 1)
        wanted = play([case.encounter for case in cases], _CHECKING_FIGHTS, seed + 1, threads)
        played = play([case.encounter.under(ruleset) for case in cases], _CHECKING_FIGHTS, seed + 1, threads)
        held_out[name], rows[name] = Accuracy(cases, played, wanted), row_shares(cases, ruleset, seed + 1)
    progress(1)
    return Refit(ruleset, seed, len(creatures.fitted), held_out, rows)
