"""The exact odds of a duel, as a Markov chain over the two fighters' wounds."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, reduce
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from scathe.encounters import Encounter, load_encounter
from scathe.errors import ScatheError
from scathe.lab.blows import DEAD, DOWN
from scathe.lab.deployment import deploy
from scathe.lab.duelist import Duelist, Strike
from scathe.lab.enumeration import TooLargeError
from scathe.rules.battle.records import Battle

Matrix = NDArray[np.float64]

_ROUNDING = 1e-12
# After the states themselves come two more columns: down, and a state too unlikely to have been followed.
_OUT, _LOST = -2, -1


@dataclass(frozen=True)
class Duel:
    first: str
    second: str
    win: dict[str, float]
    """By side. What the two leave over is the chance that the duel never ends."""
    mean_rounds: float | None
    """The deciding round counts whole. `None` if the duel may never end."""


def duel(encounter: Encounter | str | Path, first: str | None = None, second: str | None = None) -> Duel:
    """`first` acts first. In an encounter of two, either name may be left out."""
    pair = _pair(encounter if isinstance(encounter, Encounter) else load_encounter(encounter), first, second)
    battle = deploy([pair]).battles[0]
    duelists = [_duelist(battle, who) for who in (0, 1)]
    known = None
    while known != (known := [each.strikes() for each in duelists]):  # Wounds change attacks, which change wounds.
        for duelist, strikes in zip(duelists, reversed(known), strict=True):
            duelist.explore(strikes)
    with threadpool_limits(1):  # On matrices this small, threads spend far longer waiting for each other than working.
        wins, rounds = _solve(_Turns(*duelists), _Turns(*reversed(duelists)))
    return Duel(pair.names[0], pair.names[1], dict(zip(pair.sides, wins, strict=True)), rounds)


def _pair(encounter: Encounter, first: str | None, second: str | None) -> Encounter:
    if second is None and len(encounter.names) > 2:
        raise ScatheError(
            f"a duel is between two, and {encounter.name!r} has {len(encounter.names)}; "
            "name both with --first and --second, or use `scathe simulate`"
        )
    other = None if second is None else encounter.find(second)
    one = encounter.find(first) if first else int(other == 0)
    chosen = [
        (encounter.combatants[encounter.entries[who]], encounter.names[who])
        for who in (one, 1 - one if other is None else other)
    ]
    if chosen[0][0].side == chosen[1][0].side:
        raise ScatheError(f"{chosen[0][1]!r} and {chosen[1][1]!r} are on one side; name two who are enemies")
    if encounter.surprise:
        raise ScatheError("an exact duel cannot play a surprise round; use `scathe simulate` instead")
    alone = [each.model_copy(update={"name": name, "count": 1, "reinforcements": None}) for each, name in chosen]
    return encounter.replaced(combatants=alone, tactics={each.side: encounter.tactics_of(each.side) for each in alone})


def _duelist(battle: Battle, who: int) -> Duelist:
    fighter, foe, role = battle.fight.fighters[who], battle.fight.fighters[1 - who], battle.soldiers[who].role
    stats = fighter.stats
    attacks = (role.plans[1 - who].attacks if role.plans else (0, 0, 0)) if stats.attacks else ()
    lingering = (part for place in attacks for part in stats.attacks[place].persistent)
    beyond = {
        "persistent damage": any(not part.tags & foe.stats.immunities for part in lingering),
        "powers": role.heals or (role.plans and role.plans[1 - who].prospects),
        "shield": stats.shield_bonus,
        "regeneration": stats.regeneration,
        "fast healing": stats.fast_healing,
    }
    if what := [name for name, present in beyond.items() if present]:
        raise ScatheError(
            f"an exact duel cannot play {stats.name}'s {' or '.join(what)}; use `scathe simulate` instead"
        )
    return Duelist(battle.fight.rules, fighter, attacks, foe)


class _Turns:
    """What one duelist's turn does, from each of its own states, as matrices over the other's."""

    def __init__(self, actor: Duelist, foe: Duelist) -> None:
        own, theirs = (_columns(each) for each in (actor, foe))
        size = len(foe.states)

        @cache
        def one_strike(strike: Strike) -> Matrix:
            matrix = np.zeros((size + 2, size + 2))
            matrix[_OUT, _OUT] = matrix[_LOST, _LOST] = 1
            for row, wounds in enumerate(foe.states):
                for after, chance in strike.blows.after(strike.bonus, wounds).items():
                    matrix[row, theirs.get(after, _LOST)] += chance
            return matrix

        turns = [actor.turn(wounds) for wounds in actor.states]
        kinds = list(dict.fromkeys(turn.strikes for turn in turns))
        self.effects = np.stack([reduce(np.matmul, map(one_strike, each), np.eye(size, size + 2)) for each in kinds])
        """By kind of turn: from each of the foe's states to each."""
        self.kind = np.array([kinds.index(turn.strikes) for turn in turns])
        self.leaves = np.array([own.get(turn.leaves, _LOST) for turn in turns])


def _columns(duelist: Duelist) -> dict[tuple[int, ...], int]:
    return {wounds: place for place, wounds in enumerate(duelist.states)} | {DOWN: _OUT, DEAD: _OUT}


def _solve(first: _Turns, second: _Turns) -> tuple[tuple[float, float], float | None]:
    """Count the visits to each pair of states, taking the first duelist's from the least hurt to the most.

    While it takes no new wound the chain stays within one row, so each row is one small linear system.
    """
    rows, columns = len(first.kind), len(second.kind)
    stays_up, changes = second.leaves >= 0, second.leaves != np.arange(columns)
    visits = np.zeros((rows + 2, columns + 2))  # At the start of a round.
    visits[0, 0] = 1
    groups = defaultdict(list)
    for state, leaves in enumerate(first.leaves):
        groups[int(leaves)].append(state)
    systems: dict[bytes, tuple[Matrix, NDArray[np.bool_]]] = {}
    endless = False
    for row in sorted(leaves for leaves in groups if leaves >= 0):
        group = groups[row]
        entering = sum(visits[state, :_OUT] @ first.effects[first.kind[state], :, :_OUT] for state in group)
        replies = second.effects[second.kind, row]
        key = first.kind[group].tobytes() + replies[:, group].tobytes()
        if key not in systems:
            loop = sum(
                (replies[:, state] * stays_up)[:, None]
                * first.effects[first.kind[state], second.leaves * stays_up, :_OUT]
                for state in group
            )
            systems = {key: _system(np.asarray(loop))}
        system, trapped = systems[key]
        answering = np.linalg.solve(system, entering)
        endless |= bool(answering[trapped].any())
        flow = replies * (answering * ~trapped)[:, None]
        visits[:, :_OUT] += flow.T * ~changes
        for state in np.flatnonzero(changes).tolist():
            visits[:, second.leaves[state]] += flow[state]
    begun = visits[:_OUT, :_OUT]
    ends = np.einsum("ab,abk->ak", begun, first.effects[:, :, _OUT:][first.kind])
    collapses = (begun.sum(axis=1) - ends.sum(axis=1))[first.leaves == _OUT].sum()
    if ends[:, _LOST].sum() + visits[_LOST].sum() + visits[:_OUT, _LOST].sum() > _ROUNDING:
        raise TooLargeError("this duel has too many states")
    wins = ends[:, _OUT].sum() + visits[:_OUT, _OUT].sum(), visits[_OUT].sum() + collapses
    return (min(float(wins[0]), 1.0), min(float(wins[1]), 1.0)), None if endless else float(begun.sum())


def _system(loop: Matrix) -> tuple[Matrix, NDArray[np.bool_]]:
    """The equations for the visits within one row, and which states there is no way out of."""
    escapes = loop.sum(axis=1) < 1 - _ROUNDING
    while (more := escapes | (loop @ escapes > 0)).sum() > escapes.sum():
        escapes = more
    return (np.eye(len(loop)) - loop * escapes[:, None]).T, ~escapes
