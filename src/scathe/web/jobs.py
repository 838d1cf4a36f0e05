"""The lab's work, as the worker process does it. What goes in and comes out is plain data."""

from collections import defaultdict
from typing import NamedTuple

from scathe import lab
from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.roster.combatant import PARTY, Combatant
from scathe.rules.state import State, fresh_state
from scathe.rules.stats import NONE
from scathe.rulesets import Ruleset, load_ruleset
from scathe.table.numbers import Snapshot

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
    """As Pathfinder's budget rates the encounter."""


class Tuned(NamedTuple):
    ruleset: Ruleset
    verdict: list[str]
    changes: list[str]


def forecast(snapshot: Snapshot) -> Forecast:
    from scathe.lab.simulation import usual_fights
    from scathe.lab.tuning.threat import threat_of

    encounter, position = as_encounter(snapshot)
    result = lab.simulate(encounter, usual_fights(encounter, FIGHTS), SEED, position=position)
    side = PARTY if PARTY in encounter.sides else encounter.sides[0]
    death = result.figures["any_hero_dies"].value if side == PARTY else None
    threat = threat_of(encounter) if encounter.ruleset.is_pathfinder else None
    win, rounds = result.win[side].value, result.rounds.value
    return Forecast(side, win, death, rounds, result.fights, encounter.not_modelled(), threat)


def find_one(snapshot: Snapshot, kind: str, seed: int) -> tuple[Encounter, int]:
    """The fight from its beginning, and the number of one way in which it goes."""
    encounter, _ = as_encounter(snapshot)
    return encounter, lab.find_fight(encounter, seed, kind)


def tune(snapshot: Snapshot, stop: str | None, goal: str | None) -> Tuned:
    """To a stop of the tuner's dial, or to a goal in words, or else to be like hit points."""
    from scathe.lab.tuning import Tuner, parse_goals

    tuner = Tuner([as_encounter(snapshot)[0]], seed=SEED)
    if stop or goal:
        tuning = tuner.dial(stop) if stop else tuner.to(parse_goals(goal or ""))
    else:
        tuning = tuner.like(load_ruleset("pf2e-hp" if snapshot.ruleset.is_pathfinder else "d20-hp"))
    return Tuned(tuning.ruleset, tuning.verdict, tuning.changes)


def report(ruleset: Ruleset) -> str:
    from scathe.lab.report import report_html

    return report_html(ruleset)


def as_encounter(snapshot: Snapshot) -> "tuple[Encounter, lab.Position]":
    """Twins become one entry, since the simulator's setting out grows with the square of the entries."""
    if len(set(snapshot.sides)) < 2:
        raise ScatheError("a forecast needs two sides")
    twins: dict[tuple[int, int, str], list[int]] = defaultdict(list)
    for who, (combatant, side) in enumerate(zip(snapshot.combatants, snapshot.sides, strict=True)):
        twins[id(combatant), snapshot.groups[who] if combatant.reinforcements else NONE, side].append(who)
    fight, entries, states, places = snapshot.fight, dict[str, Combatant](), list[State](), dict[int, int]()
    for (_, _, side), members in twins.items():
        entry = _entry(snapshot.combatants[members[0]], side, len(members), entries)
        entries[entry.name.casefold()] = entry
        places |= {who: len(states) + nth for nth, who in enumerate(members)}
        states += [fight.fighters[who].state for who in members]
        states += [fresh_state(fight.fighters[members[0]].stats) for _ in range(entry.headcount - len(members))]
    encounter = Encounter.read(
        {
            "name": "This fight",
            "ruleset": snapshot.ruleset,
            "combatants": list(entries.values()),
            "tactics": {side: each for side, each in snapshot.tactics.items() if side in snapshot.sides},
            "surprise": snapshot.surprise if snapshot.surprise in snapshot.sides else None,
        }
    )
    order, who = [], NONE if fight.turn == NONE else fight.first
    while who != NONE:
        order.append(places[who])
        who = fight.fighters[who].after
    return encounter, lab.Position(states, order, places.get(fight.turn, NONE), fight.round)


def _entry(combatant: Combatant, side: str, count: int, earlier: dict[str, Combatant]) -> Combatant:
    name = f"{combatant.name[:100]} ({len(earlier) + 1})" if combatant.name.casefold() in earlier else combatant.name
    more = combatant.reinforcements
    reserves = more if more and more.total > count else None
    return combatant.model_copy(update={"name": name, "side": side, "count": count, "reinforcements": reserves})
