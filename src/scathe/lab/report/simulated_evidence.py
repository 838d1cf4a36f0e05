"""The report's simulated evidence: whole encounters, beside the same ones with hit points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from scathe.encounters import Encounter
from scathe.lab.matchups import with_average_damage
from scathe.lab.simulation.variants import with_setting
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.feature_worths import changes_in_length
from scathe.lab.tuning.suites import Case
from scathe.lab.tuning.trials import Figures, play
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset

FIGHTS = 2000
_FIGHTS_FOR_A_VARIANT = 1000

_Change = Callable[[Combatant], Combatant]


class Sweep(NamedTuple):
    option: str
    about: str
    means: dict[str, Figures]
    """The mean figures for each value of the option."""


@dataclass(frozen=True)
class Simulator:
    seed: int
    threads: int | None

    def play(self, encounters: Sequence[Encounter], fights: int = FIGHTS) -> list[Figures]:
        return play(encounters, fights, self.seed, self.threads)

    def reference(self, cases: Sequence[Case]) -> Accuracy:
        """Play the cases with hit points, to give the reference that `judged` compares with."""
        wanted = self.play([case.encounter for case in cases])
        return Accuracy(cases, wanted, wanted)

    def judged(self, reference: Accuracy, ruleset: Ruleset, change: _Change | None = None) -> Accuracy:
        """Play the reference's cases under `ruleset`, with any `change` made to every stat block."""

        def recast(encounter: Encounter) -> Encounter:
            combatants = tuple(map(change, encounter.combatants)) if change else encounter.combatants
            return encounter.replaced(ruleset=ruleset, combatants=combatants)

        fights = _FIGHTS_FOR_A_VARIANT if change else FIGHTS
        played = self.play([recast(case.encounter) for case in reference.cases], fights)
        return Accuracy(reference.cases, played, reference.wanted)

    def sweep(self, encounters: Sequence[Encounter], about: str, option: str, values: Sequence[str]) -> Sweep:
        played = {value: self.play(with_setting(encounters, option, value)) for value in values}
        means = {value: Figures(*map(fmean, zip(*figures, strict=True))) for value, figures in played.items()}
        return Sweep(option, about, means)

    def worths(self, ruleset: Ruleset) -> dict[str, list[tuple[float, float]]]:
        """For each feature and level, the share by which it changes a fight's length here and with hit points."""
        ours, theirs = (changes_in_length(rules, FIGHTS, self.seed, self.threads) for rules in (ruleset, "pf2e-hp"))
        return {name: list(zip(ours[name], theirs[name], strict=True)) for name in ours}


def ways_of_playing(ruleset: Ruleset) -> dict[str, tuple[Ruleset, _Change]]:
    """Other ways to play the same ruleset, without fitting its thresholds again."""
    d20 = ruleset.with_options(check="rolled")

    def without_hit_points(heroes: bool) -> _Change:
        return lambda who: who.model_copy(update={"hp": None}) if who.is_hero == heroes else who

    return {
        "Average damage": (ruleset, with_average_damage),
        "A d20 check": (d20, lambda who: who),
        "A d20 check, and average damage": (d20, with_average_damage),
        "Heroes without hit points": (ruleset, without_hit_points(heroes=True)),
        "Creatures without hit points": (ruleset, without_hit_points(heroes=False)),
    }
