"""One side of a duel: the states that it can reach, and what its turn does from each."""

import heapq
from collections.abc import Collection, Hashable
from functools import cache
from typing import NamedTuple

import numpy as np

from scathe.errors import ScatheError
from scathe.lab.exact.attack_chances import AttackChances
from scathe.lab.exact.enumeration import NEGLIGIBLE, Budget, NoDice, TooLargeError
from scathe.lab.exact.transitions import Chances, NextStates, Wounding
from scathe.lab.exact.wound_states import DEAD, WoundStates, changeable_copy
from scathe.rules.actions import spend_actions
from scathe.rules.battle.battle_state import Battle
from scathe.rules.effects.definitions import Behaviour, Known
from scathe.rules.fight import Blow, Fight, Fighter
from scathe.rules.state import effects_of
from scathe.rules.turns import actions_left, end_turn, start_turn, strikes_in

MAX_STATES = 1_000
_CHANGE_THE_ROLL = Known.FORTUNE | Known.STRATAGEM | Known.HIDDEN


class Strike(NamedTuple):
    wounding: Wounding
    attack: AttackChances
    bonus: int


class Turn(NamedTuple):
    strikes: tuple[Strike, ...]
    state_after: int
    """The duelist's own state after the turn, in which an impairment may have ended."""


def strike_order(battle: Battle, who: int) -> tuple[int, ...]:
    """The index of a duelist's attack for the first, the second and every later Strike of a turn."""
    plans = battle.statuses[who].strategy.plans
    return (plans[1 - who].attacks if plans else (0, 0, 0)) if battle.fight.fighters[who].stats.attacks else ()


class Duelist:
    def __init__(self, battle: Battle, who: int, states: list[WoundStates], strides: bool, budget: Budget) -> None:
        """`states` holds the states of both duelists.

        `strides` says that this one needs an action to get within reach.
        """
        self._rules, self._budget, self._strides = battle.fight.rules, budget, strides
        self._foe, self._own, self._order = battle.fight.fighters[1 - who], states[who], strike_order(battle, who)
        fighter = battle.fight.fighters[who]
        attacks = fighter.stats.attacks
        self._woundings = {
            index: Wounding(self._rules, attacks[index], states[1 - who], budget) for index in self._order
        }
        self._unhurt = {
            index: AttackChances(self._rules, fighter, attacks[index], budget, Blow()) for index in self._order
        }
        self._attacks: dict[Hashable, AttackChances] = {}
        self.start = self._own.start
        self.states = [self.start]
        """The numbers of the states that the duelist can reach, from the least hurt to the most."""
        self._turns = cache(self._work_out_turn)
        self.after = cache(self._work_out_after)

    @property
    def numbers_in_use(self) -> int:
        return self._own.count

    def turn(self, number: int, is_first: bool = False) -> Turn:
        return self._turns(number, is_first and self._strides)

    def _work_out_turn(self, number: int, must_stride: bool) -> Turn:
        rules, fighter, strikes = self._rules, changeable_copy(self._own[number]), []
        if fighter.state.behaviour != Behaviour.NORMAL or fighter.state.conditions & Known.IMMOBILIZED:
            raise ScatheError(
                "an exact duel cannot play a wound that takes control away; use `scathe simulate` instead"
            )
        self._budget.spend(4)
        fight = Fight(rules, [fighter], turn=fighter.who)
        start_turn(NoDice(), fight, fighter)
        while self._order and strikes_in(rules, fighter, actions_left(rules, fighter)):
            index = self._order[min(fighter.state.attacks_made, 2)]
            if must_stride and not fighter.stats.attacks[index].ranged:
                must_stride = False
            else:
                attack = self._attack(self._own[number], index)
                strikes.append(Strike(self._woundings[index], attack, attack.bonus(fighter, self._foe)))
                fighter.state.attacks_made += 1
            spend_actions(fight, fighter, int(rules.pathfinder))
        end_turn(NoDice(), fight, fighter)
        return Turn(tuple(strikes), self._own.number_of(fighter))

    def _attack(self, fighter: Fighter, index: int) -> AttackChances:
        """The chances of an attack from this state. States share them unless a wound changes more than the bonus."""
        attack = fighter.stats.attacks[index]
        hindrances = frozenset(
            (condition.key, effect.value)
            for effect in effects_of(fighter.state)
            if (condition := effect.condition).numbers & attack.damage_number
            or condition.implies & _CHANGE_THE_ROLL
            or any(condition.flat_checks[:1])
        )
        if (index, hindrances) not in self._attacks:
            self._attacks[index, hindrances] = self._unhurt[index].made_by(fighter)
        return self._attacks[index, hindrances]

    @staticmethod
    def _work_out_after(strike: Strike, number: int) -> NextStates:
        """The states that one of the enemy's Strikes can lead to from state `number`."""
        return strike.wounding.next_states(strike.attack, strike.bonus, number)

    def strikes(self) -> list[Strike]:
        """Every Strike that the duelist makes in any of its states."""
        return list(dict.fromkeys(strike for number in self.states for strike in self.turn(number).strikes))

    def explore(self, strikes: Collection[Strike]) -> None:
        """Find every state that the enemy's `strikes` have more than a negligible chance of bringing the duelist to."""
        at_most = np.zeros(self.numbers_in_use)  # A bound on the chance of ever coming to each state.
        at_most[self.start] = 1
        queue, found = [(self._own.severity(self.start), self.start)], []
        while queue:
            _, number = heapq.heappop(queue)
            found.append(number)
            if len(found) + len(queue) > MAX_STATES:
                raise TooLargeError(f"a duelist has more than {MAX_STATES:,} states of wounds, which is too many")
            added = min(at_most[number], 1) * self._likeliest_changes(number, strikes)
            added[: len(at_most)] += at_most
            is_new = added >= NEGLIGIBLE
            is_new[: len(at_most)] &= at_most < NEGLIGIBLE
            at_most = added
            for following in np.flatnonzero(is_new).tolist():
                heapq.heappush(queue, (self._own.severity(following), following))
        self.states = sorted(found, key=self._own.severity)

    def _likeliest_changes(self, number: int, strikes: Collection[Strike]) -> Chances:
        """For each other standing state, the highest chance with which any Strike leads to it."""
        changes, after_turn = [self.after(strike, number) for strike in strikes], self.turn(number).state_after
        likeliest = np.zeros(self.numbers_in_use)
        likeliest[after_turn] = 1
        for numbers, chances in changes:
            if leaves := chances[numbers != number].sum():
                likeliest[numbers] = np.maximum(likeliest[numbers], chances / leaves)
        likeliest[: DEAD + 1] = likeliest[number] = 0
        self._budget.spend(1 + len(changes))
        return likeliest
