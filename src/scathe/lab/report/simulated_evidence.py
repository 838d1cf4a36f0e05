"""The report's simulated evidence: whole encounters, beside the same ones with hit points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from scathe.encounters import Encounter
from scathe.lab.matchups import matchup, with_average_damage
from scathe.lab.simulation.variants import with_setting
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.parties import STRIKES, plain_hero
from scathe.lab.tuning.suites import Case
from scathe.lab.tuning.trials import Figures, play
from scathe.library import creature
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset

FIGHTS = 2000
WORTH_LEVELS = (1, 5, 10, 15, 20)
_FIGHTS_FOR_A_VARIANT = 1000

_Change = Callable[[Combatant], Combatant]


class Sweep(NamedTuple):
    option: str
    about: str
    means: dict[str, Figures]
    """For each value."""


@dataclass(frozen=True)
class Arena:
    seed: int
    threads: int | None

    def play(self, encounters: Sequence[Encounter], fights: int = FIGHTS) -> list[Figures]:
        return play(encounters, fights, self.seed, self.threads)

    def reference(self, cases: Sequence[Case]) -> Accuracy:
        """The cases with hit points, which is what the other methods take."""
        wanted = self.play([case.encounter for case in cases])
        return Accuracy(cases, wanted, wanted)

    def judged(self, reference: Accuracy, ruleset: Ruleset, change: _Change | None = None) -> Accuracy:
        """Under `ruleset`, and with a `change` made to every stat block."""

        def recast(encounter: Encounter) -> Encounter:
            combatants = tuple(map(change, encounter.combatants)) if change else encounter.combatants
            return encounter.replaced(ruleset=ruleset, combatants=combatants)

        fights = _FIGHTS_FOR_A_VARIANT if change else FIGHTS
        played = self.play([recast(case.encounter) for case in reference.cases], fights)
        return Accuracy(reference.cases, played, reference.wanted)

    def sweep(self, encounters: Sequence[Encounter], about: str, option: str, values: Sequence[str]) -> Sweep:
        played = {value: self.play(with_setting(encounters, option, value)) for value in values}
        means = {value: Figures(*map(fmean, zip(*each, strict=True))) for value, each in played.items()}
        return Sweep(option, about, means)

    def worths(self, ruleset: Ruleset) -> dict[str, list[tuple[float, float]]]:
        """For each feature and level, the share by which it changes a fight's length: here, and with hit points."""
        found: dict[str, list[tuple[float, float]]] = {}
        for level in WORTH_LEVELS:
            features = {"": ({}, {}), **_features(level)}
            played = [
                self.play([_fight(level, rules, *keys) for keys in features.values()], 2 * FIGHTS)
                for rules in (ruleset, "pf2e-hp")
            ]
            for place, name in list(enumerate(features))[1:]:
                ours, theirs = (each[place].rounds / each[0].rounds - 1 for each in played)
                found.setdefault(name, []).append((ours, theirs))
        return found


def ways_of_playing(ruleset: Ruleset) -> dict[str, tuple[Ruleset, _Change]]:
    """Other ways to play the same ruleset, with nothing fitted again."""
    d20, static = (ruleset.with_options({"check": check}) for check in ("rolled", "static"))

    def without_hit_points(heroes: bool) -> _Change:
        return lambda who: who.model_copy(update={"hp": None}) if who.is_hero == heroes else who

    return {
        "Average damage, as a fixed bonus": (ruleset, with_average_damage),
        "A d20 check": (d20, lambda who: who),
        "A d20 check, and average damage": (d20, with_average_damage),
        "A static check": (static, lambda who: who),
        "Heroes without hit points": (ruleset, without_hit_points(heroes=True)),
        "Creatures without hit points": (ruleset, without_hit_points(heroes=False)),
    }


def _fight(level: int, rules: Ruleset | str, hero: Mapping[str, object], foe: Mapping[str, object]) -> Encounter:
    """Four fighters against two brutes of their level who do not strike back, so that only the party's work counts."""
    brutes = creature("brute", level).changed(count=2, strikes=0, **foe)
    return matchup([plain_hero("fighter", level).changed(count=4, **hero)], [brutes], rules)


def _features(level: int) -> dict[str, tuple[dict[str, object], dict[str, object]]]:
    """What each gives the heroes, and what it gives the foes, in the amounts usual at the level."""
    sword, amount, rank = plain_hero("fighter", level).attack[0], 2 + level * 2 // 3, (level + 1) // 2
    blast = {"name": "Blast", "damage": f"{2 * rank}d6", "type": "fire", "save": "reflex", "targets": 2, "uses": 1}
    return {
        "Weakness": ({}, {"weaknesses": {"physical": amount}}),
        "Resistance": ({}, {"resistances": {"physical": amount}}),
        "Immunity to critical hits": ({}, {"immunities": ["critical-hits"]}),
        "A flaming rune": ({"attack": [sword.changed(plus={"fire": "1d6"})]}, {}),
        "Sneak attack": ({"sneak_attack": f"{1 + (level + 1) // 6}d6"}, {}),
        "A blast with a basic save": ({"power": [blast | {"dc": 16 + level * 7 // 5}], "strikes": STRIKES}, {}),
        "Persistent damage": ({"attack": [sword.changed(persistent={"bleed": f"{1 + level // 5}d6"})]}, {}),
        "Healing": ({}, {"power": [{"name": "Heal", "heal": f"{rank}d8+{8 * rank}", "uses": 2}]}),
    }
