"""The jobs that the worker process runs. Their arguments and results must be picklable."""

from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from scathe import lab
from scathe.encounters import Encounter
from scathe.lab.simulation.regeneration import unstoppable_regeneration
from scathe.roster.combatant import PARTY
from scathe.rulesets import Ruleset
from scathe.table.views.lab_input import FightPosition
from scathe.web.background.forecast_input import as_encounter, table_names

if TYPE_CHECKING:
    from scathe.lab.simulation.running import Simulation

FIGHTS, ROUGH_FIGHTS = 20_000, 500
SEED = 1
"""Every forecast rolls the same dice, so that a difference between two is seldom luck."""


class Forecast(NamedTuple):
    side: str
    win: float
    drop: float | None
    """The chance that a hero drops. This and the next are `None` where there are no heroes."""
    death_or_wipe: float | None
    rounds: float
    fights: int
    is_rough: bool = False
    regeneration_notes: tuple[tuple[str, str], ...] = ()
    """The name of each living combatant whose regeneration no enemy can stop, and what that means for the figures."""


class Tuned(NamedTuple):
    ruleset: Ruleset
    verdict: list[str]
    changes: list[str]


def load_simulator() -> None:
    """Does all that the first forecast would otherwise wait for."""
    _ = lab.simulate
    lab.load_kernel()


def _simulated(snapshot: FightPosition, is_rough: bool = False) -> "Simulation":
    from scathe.lab.simulation.running import usual_fights

    encounter, position = as_encounter(snapshot)
    fights = usual_fights(encounter, ROUGH_FIGHTS if is_rough else FIGHTS)
    return lab.simulate(encounter, fights, SEED, threads=1 if is_rough else None, position=position)


def forecast(snapshot: FightPosition, is_rough: bool = False) -> Forecast:
    result = _simulated(snapshot, is_rough)
    side = PARTY if PARTY in result.win else next(iter(result.win))
    drop, death_or_wipe = (
        result.figures[figure].value if side == PARTY else None for figure in ("any_hero_drops", "death_or_wipe")
    )
    win, notes = result.win[side].value, _regeneration_notes(snapshot, result.encounters[0])
    return Forecast(side, win, drop, death_or_wipe, result.rounds.value, result.fights, is_rough, notes)


def _regeneration_notes(snapshot: FightPosition, encounter: Encounter) -> tuple[tuple[str, str], ...]:
    """A stat block that several share goes by its own name, and any other by the name that it has at the table."""
    notes = unstoppable_regeneration(encounter)
    dead = {name for name, fighter in zip(snapshot.names, snapshot.fight.fighters, strict=True) if fighter.state.dead}
    return tuple(
        (names[0] if len(names) == 1 else entry.name, note)
        for entry, names in zip(encounter.combatants, table_names(snapshot), strict=True)
        if not dead.issuperset(names)
        for note in notes.get(entry.name, ())
    )


def forecast_summary(snapshot: FightPosition) -> dict[str, object]:
    """The full forecast with the keys of `scathe simulate --json`, and everyone named as they are at the table."""
    from scathe.lab.simulation.summaries import simulation_summary

    result = _simulated(snapshot)
    [encounter], names = result.encounters, table_names(snapshot)
    entries = [
        entry.model_copy(update={"name": own_names[0]}) if len(own_names) == 1 else entry
        for entry, own_names in zip(encounter.combatants, names, strict=True)
    ]
    everyone = list(chain.from_iterable(names))
    down, dead = (dict(zip(everyone, fates.values(), strict=True)) for fates in (result.down, result.dead))
    renamed = encounter.model_copy(update={"combatants": tuple(entries)})
    return simulation_summary(replace(result, encounters=(renamed,), down=down, dead=dead))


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
