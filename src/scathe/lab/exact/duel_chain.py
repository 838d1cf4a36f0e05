"""A duel as a Markov chain over the two fighters' wounds, and its solution."""

from collections import defaultdict
from functools import cache, reduce

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from scathe.lab.exact.attack_chances import DEAD, DOWN
from scathe.lab.exact.duelist import Duelist, Strike
from scathe.lab.exact.enumeration import TooLargeError

Matrix = NDArray[np.float64]
_ROUNDING = 1e-12
# After the states themselves come two more columns: down, and a state too unlikely to have been followed.
_OUT, _LOST = -2, -1


def solve(first: Duelist, second: Duelist) -> tuple[tuple[float, float], float | None]:
    """Each one's chance to win, and the mean number of rounds, which is `None` if the duel may never end."""
    with threadpool_limits(1):  # On matrices this small, threads spend far longer waiting for each other than working.
        return _solve(_Turns(first, second), _Turns(second, first))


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
