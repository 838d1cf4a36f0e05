"""A duel as a Markov chain over the two fighters' wounds, and its solution."""

from collections import Counter, defaultdict
from functools import cache, reduce

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from scathe.lab.exact.duelist import Duelist, Strike
from scathe.lab.exact.enumeration import NEGLIGIBLE, Budget, TooLargeError
from scathe.lab.exact.matrices import Matrix, product, span_of, times, visits_before_leaving
from scathe.lab.exact.wound_states import DEAD, DOWN

_ROUNDING = 1e-12
# Two extra states follow a duelist's own: it is out, or it is in a state that was too unlikely to follow.
_OUT, _LOST = -2, -1
_MANY_ROWS = 20
_CELLS_PER_STEP = 2_000


def solve(first: Duelist, second: Duelist, budget: Budget) -> tuple[tuple[float, float], float | None]:
    """Each duelist's chance to win, and the mean number of rounds, which is `None` if the duel may never end."""
    with threadpool_limits(1):  # On matrices this small, threads spend far longer waiting for each other than working.
        return _Chain(_Turns(first, second, budget), _Turns(second, first, budget), budget).solve()


def _indexes_of(duelist: Duelist) -> NDArray[np.intp]:
    """For each state's number, its index in the matrices."""
    indexes = np.full(duelist.numbers_in_use, _LOST)
    indexes[duelist.states] = range(len(duelist.states))
    indexes[[DOWN, DEAD]] = _OUT
    return indexes


class _Turns:
    """What one duelist's turn does from each of its own states, as a matrix over the other's states."""

    def __init__(self, actor: Duelist, foe: Duelist, budget: Budget) -> None:
        self._actor, self._foe, self._budget = actor, foe, budget
        self._matrix_of, self._after_strikes = cache(self._work_out_matrix), cache(self._work_out_after_strikes)
        turns = [actor.turn(number) for number in actor.states]
        kinds = {strikes: kind for kind, strikes in enumerate(dict.fromkeys(turn.strikes for turn in turns))}
        budget.spend(len(kinds) * len(foe.states) ** 2 / _CELLS_PER_STEP)
        self.start = actor.states.index(actor.start)
        self.kind = np.array([kinds[turn.strikes] for turn in turns])
        """For each of the duelist's states, the index in `matrices` of its turn. Many states make the same Strikes."""
        self.matrices = np.stack([self._matrix_of(strikes) for strikes in kinds])
        """For each kind of turn, the matrix of chances that it moves the foe from one state to another."""
        self.state_after = _indexes_of(actor)[[turn.state_after for turn in turns]]
        self.never_recovers = not any(0 <= after < state for state, after in enumerate(self.state_after))

    def _work_out_matrix(self, strikes: tuple[Strike, ...]) -> Matrix:
        if len(strikes) > 1:
            half = len(strikes) // 2
            return product(self._matrix_of(strikes[:half]), self._matrix_of(strikes[half:]), self._budget)
        matrix = np.eye(len(self._foe.states) + 2)
        if strikes:
            following = [self._foe.after(strikes[0], number) for number in self._foe.states]
            rows = np.repeat(range(len(following)), [len(numbers) for numbers, _ in following])
            numbers, chances = map(np.concatenate, zip(*following, strict=True))
            matrix[:_OUT] = 0
            np.add.at(matrix, (rows, _indexes_of(self._foe)[numbers]), chances)
        return matrix

    def first_turn(self, state: int, foes_state: int) -> Matrix:
        """The chance of each of the foe's states after this duelist's first turn, in which it may have to Stride."""
        strikes = self._actor.turn(self._actor.states[state], is_first=True).strikes
        return self._after_strikes(strikes, foes_state)

    def _work_out_after_strikes(self, strikes: tuple[Strike, ...], foes_state: int) -> Matrix:
        chances = np.zeros(len(self._foe.states) + 2)
        chances[foes_state] = 1
        return reduce(times, (self._matrix_of((strike,)) for strike in strikes), chances)


class _Chain:
    """Counts the expected visits to each pair of states. A row is a state of the first duelist's, after its turn.

    Wounds only grow, so the rows can be taken from the least hurt to the most. The duel stays in a row until the first
    duelist takes a new wound, so each row is one linear system over the second duelist's states.
    """

    def __init__(self, first: _Turns, second: _Turns, budget: Budget) -> None:
        self._first, self._second, self._budget = first, second, budget
        self._columns = np.arange(len(second.kind))
        self._replies = np.zeros((len(first.kind) + 2, len(second.kind)))
        """How often the second duelist takes a turn in each row, by its own state."""
        self._after_first_round = np.zeros_like(self._replies)
        """The first round's replies, indexed by the state that they leave the first duelist in."""
        self._final_chances = np.zeros(2)
        """The chances that a turn of the first duelist leaves the second `_OUT`, and that it leaves it `_LOST`."""
        self._rounds, self._is_endless = 1.0, False
        self._systems: dict[bytes, tuple[Matrix, NDArray[np.bool_]]] = {}

    def solve(self) -> tuple[tuple[float, float], float | None]:
        self._play_first_round()
        groups = defaultdict(list)
        for state, row in enumerate(self._first.state_after.tolist()):
            groups[row].append(state)
        keys = {row: self._system_key(row, states) for row, states in groups.items() if row >= 0}
        uses = Counter(keys.values())
        for row in sorted(keys):
            self._solve_row(row, groups[row], keys[row] if uses[keys[row]] >= _MANY_ROWS else None)
        return self._result(groups[_OUT], groups[_LOST])

    def _play_first_round(self) -> None:
        first, second = self._first, self._second
        chances = first.first_turn(first.start, second.start)
        self._final_chances += chances[_OUT:]
        for state in np.flatnonzero(chances[:_OUT]).tolist():
            reply = second.first_turn(state, first.state_after[first.start])
            self._after_first_round[:, state] = chances[state] * reply

    def _arrivals(self, state: int) -> Matrix:
        """How often the rows solved so far leave the first duelist in `state`, for each state of the second."""
        second = self._second
        into_state = second.matrices[:, :_OUT, state]
        span = span_of(np.asarray(into_state.any(axis=0)))
        by_kind = into_state[:, span] @ self._replies[span]
        arrivals: Matrix = self._after_first_round[state] + by_kind[second.kind, self._columns]
        return arrivals

    def _count_rounds(self, arrivals: Matrix) -> Matrix:
        """Count the rounds after these arrivals, and return how many begin with the second duelist in each state."""
        begun = np.zeros(len(arrivals) + 2)
        np.add.at(begun, self._second.state_after, arrivals)
        self._rounds += begun[:_OUT].sum()
        return begun

    def _begin_round(self, state: int, arrivals: Matrix) -> Matrix:
        """Play the first duelist's turn, and return how often it leaves the second in each state."""
        begun = self._count_rounds(arrivals)
        begun[begun < NEGLIGIBLE / len(begun)] = 0
        ended = times(begun, self._first.matrices[self._first.kind[state]])
        self._final_chances += ended[_OUT:]
        return ended[:_OUT]

    def _solve_row(self, row: int, states: list[int], shared_key: bytes | None) -> None:
        entering = np.sum([self._begin_round(state, self._arrivals(state)) for state in states], axis=0)
        if not entering.any():
            return
        if shared_key is None:
            replies, is_trapped = self._stay_in_row(row, states, entering)
        else:
            if shared_key not in self._systems:
                self._systems[shared_key] = self._stay_in_row(row, states, np.eye(len(entering)))
            visits, is_trapped = self._systems[shared_key]
            replies = times(entering, visits, self._second.never_recovers)
        self._is_endless |= bool(replies[is_trapped].any())
        self._replies[row] = replies * ~is_trapped
        self._count_returns(row, states)

    def _count_returns(self, row: int, states: list[int]) -> None:
        """Count the rounds that begin with the first duelist still in this row, and the wins that come in them."""
        first, second = self._first, self._second
        for state in states:
            begun = self._count_rounds(self._replies[row] * second.matrices[second.kind, row, state])
            self._final_chances += begun @ first.matrices[first.kind[state], :, _OUT:]

    def _system_key(self, row: int, states: list[int]) -> bytes:
        return self._first.kind[states].tobytes() + self._second.matrices[:, row, states].tobytes()

    def _stay_in_row(self, row: int, states: list[int], entering: Matrix) -> tuple[Matrix, NDArray[np.bool_]]:
        first, second = self._first, self._second
        self._budget.spend(len(states) * len(self._columns) ** 2 / _CELLS_PER_STEP)
        loops = (
            second.matrices[second.kind, row, state, None]
            * first.matrices[first.kind[state]][second.state_after, :_OUT]
            for state in states
        )
        return visits_before_leaving(reduce(np.add, loops), entering, self._budget)

    def _result(self, collapsing: list[int], lost: list[int]) -> tuple[tuple[float, float], float | None]:
        """Add up the wins. In a `collapsing` state the first duelist's own turn drops it, unless that turn wins."""
        seconds_win = self._arrivals(_OUT).sum()
        seconds_win += sum(self._begin_round(state, self._arrivals(state)).sum() for state in collapsing)
        not_followed = sum(self._arrivals(state).sum() for state in (*lost, _LOST))
        if not_followed + self._final_chances[_LOST] > _ROUNDING:
            raise TooLargeError("this duel has too many states")
        wins = min(float(self._final_chances[_OUT]), 1.0), min(float(seconds_win), 1.0)
        return wins, None if self._is_endless else float(self._rounds)
