"""The jobs that the worker process runs. Their arguments and results must be picklable."""

from typing import NamedTuple

from scathe import lab
from scathe.encounters import Encounter
from scathe.roster.combatant import PARTY
from scathe.rulesets import Ruleset
from scathe.table.views.current_numbers import FightPosition
from scathe.web.background.forecast_input import as_encounter

FIGHTS = 20_000
SEED = 1
"""Every forecast rolls the same dice, so that a difference between two is seldom luck."""


class Forecast(NamedTuple):
    side: str
    win: float
    death: float | None
    """The chance that a hero dies, where there are heroes."""
    rounds: float
    fights: int
    not_modelled: dict[str, list[str]]
    threat: str | None = None
    """How Pathfinder's encounter budget rates the fight, such as "severe"."""


class Tuned(NamedTuple):
    ruleset: Ruleset
    verdict: list[str]
    changes: list[str]


def forecast(snapshot: FightPosition) -> Forecast:
    from scathe.encounters.threat import threat_of
    from scathe.lab.simulation.running import usual_fights

    encounter, position = as_encounter(snapshot)
    result = lab.simulate(encounter, usual_fights(encounter, FIGHTS), SEED, position=position)
    side = PARTY if PARTY in encounter.sides else encounter.sides[0]
    death = result.figures["any_hero_dies"].value if side == PARTY else None
    threat = threat_of(encounter) if encounter.ruleset.is_pathfinder else None
    win, rounds = result.win[side].value, result.rounds.value
    return Forecast(side, win, death, rounds, result.fights, encounter.not_modelled(), threat)


def find_one(snapshot: FightPosition, kind: str, seed: int) -> tuple[Encounter, int]:
    """The encounter, and the number of a simulated fight of that kind, such as a typical one or a wipe."""
    encounter, _ = as_encounter(snapshot)
    return encounter, lab.find_fight(encounter, seed, kind)


def tune(snapshot: FightPosition, stop: str | None, goal: str | None) -> Tuned:
    """Tunes the rules to a stop of the dial or to a goal in words. With neither, it aims to match hit points."""
    from scathe.lab.tuning import Tuner

    tuner = Tuner(as_encounter(snapshot)[0], seed=SEED)
    if stop:
        tuning = tuner.dial(stop)
    elif goal:
        tuning = tuner.to(goal)
    else:
        tuning = tuner.like("pf2e-hp" if snapshot.ruleset.is_pathfinder else "d20-hp")
    return Tuned(tuning.ruleset, tuning.verdict, tuning.changes)


def report(ruleset: Ruleset) -> str:
    from scathe.lab.report import report_html

    return report_html(ruleset)
