"""The file of `toughness-balanced`, made from nothing but a set of creatures."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from scathe.lab.arguments import settled_seed
from scathe.lab.progress import Progress
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.bestiary import bestiary
from scathe.lab.tuning.fitting import USUAL_ENCOUNTERS, fit_scale
from scathe.lab.tuning.house_file import house_file
from scathe.lab.tuning.parties import martials
from scathe.lab.tuning.suites import suite
from scathe.lab.tuning.trials import play

_DESCRIPTION = "Toughness on a scale, so that an encounter stays as hard and as long as it is with hit points."
_CHECKING_FIGHTS = 2000


def refit(
    paths: Sequence[Path],
    options: Mapping[str, object],
    seed: int | None,
    threads: int | None,
    progress: Progress,
    encounters: int = USUAL_ENCOUNTERS,
) -> tuple[str, dict[str, Any]]:
    """A house-rules file fitted on half of the creatures, and how it does on the other half."""
    creatures, seed = bestiary(paths), settled_seed(seed)
    cases = suite(creatures.held_out, martials, encounters, seed + 1)
    ruleset = fit_scale(creatures.fitted, seed, threads, progress, encounters, options)
    ruleset = ruleset.changed(description=_DESCRIPTION)
    wanted = play([case.encounter for case in cases], _CHECKING_FIGHTS, seed + 1, threads)
    played = play([case.encounter.under(ruleset) for case in cases], _CHECKING_FIGHTS, seed + 1, threads)
    accuracy = Accuracy(cases, played, wanted)
    remark = (
        f"From `scathe tune --fit-scale --seed {seed}`, on {len(creatures.fitted)} creatures. Against "
        f"{len(creatures.held_out)} others, the party's win rate is off by {accuracy.gap.win:.1f} points on average, "
        f"and length by {accuracy.gap.rounds:.1f}%."
    )
    return house_file(ruleset, [remark], extends="toughness"), {"seed": seed, "held_out": accuracy.summary()}
