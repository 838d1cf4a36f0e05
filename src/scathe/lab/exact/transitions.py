"""How one attack moves its target from each state of wounds to the next."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scathe.lab.exact.attack_chances import AttackChances, BlowResult
from scathe.lab.exact.enumeration import Budget, chances
from scathe.lab.exact.wound_states import DEAD, DOWN, WoundStates, changeable_copy
from scathe.rules.damage_sources import Attack
from scathe.rules.dice import Dice
from scathe.rules.fight import Fighter
from scathe.rules.stats import Rules
from scathe.rules.wounds import inflict_from

Numbers = NDArray[np.intp]
Chances = NDArray[np.float64]


class NextStates(NamedTuple):
    """The distinct states that may follow, and the chance of each."""

    numbers: Numbers
    chances: Chances


class Wounding:
    """What each result of one attack does to one target, whoever makes the attack and with whatever bonus."""

    def __init__(self, rules: Rules, attack: Attack, states: WoundStates, budget: Budget) -> None:
        self._rules, self._attack, self._budget = replace(rules, abilities=False), attack, budget
        self.states = states
        self._cached_states_after = cache(lambda number, result: self.states_after(states[number], result))
        self._unhurt = cache(self._work_out_unhurt)
        self._by_damage = cache(self._work_out_by_damage)
        self._losses: dict[tuple[int, int], tuple[Numbers, Chances]] = {}

    def states_after(self, target: Fighter, result: BlowResult) -> dict[int, float]:
        """The chance of each state, by its number, that this result may leave the target in."""

        def rule(dice: Dice) -> int:
            victim = changeable_copy(target)
            victim.state.temp_hp -= result.absorbed
            if result.outcome:
                inflict_from(dice, self._rules, self._attack, victim, result.outcome, result.critical)
            return self.states.number_of(victim)

        self._budget.spend(2)
        return chances(rule, self._budget)

    def next_states(self, attack: AttackChances, bonus: int, number: int) -> NextStates:
        target = self.states[number]
        results = attack.results(bonus, target)
        self._budget.spend(2)
        if self._rules.hit_points and not (target.state.temp_hp or target.state.asleep):
            return self._after_losing_hit_points(number, results)
        following: dict[int, float] = defaultdict(float)
        for result, chance in results.items():
            # A critical hit only decides between down and dead, and both of those end the calculation.
            wound = BlowResult(True, result.outcome, absorbed=result.absorbed)
            for state_number, share in self._cached_states_after(number, wound).items():
                following[state_number] += chance * share
        return NextStates(np.array(list(following)), np.array(list(following.values())))

    def _after_losing_hit_points(self, number: int, results: dict[BlowResult, float]) -> NextStates:
        """The next states under hit points. Damage adds up, so the rules need not be run for every pair of amounts."""
        unhurt = self._unhurt(number)
        if (key := (unhurt, id(results))) not in self._losses:
            self._losses[key] = self._losses_survived(unhurt, results)
        amounts, shares = self._losses[key]
        numbers = self._by_damage(unhurt)[self.states[number].state.damage :]
        standing = int(np.searchsorted(amounts, len(numbers)))
        if standing == len(amounts):
            return NextStates(numbers[amounts], shares)
        drops = shares[standing:].sum()
        return NextStates(np.append(numbers[amounts[:standing]], DOWN), np.append(shares[:standing], drops))

    def _work_out_unhurt(self, number: int) -> int:
        fighter = changeable_copy(self.states[number])
        fighter.state.damage = 0
        return self.states.number_of(fighter)

    def _losses_survived(self, unhurt: int, results: dict[BlowResult, float]) -> tuple[Numbers, Chances]:
        """The amounts of damage in rising order, with their chances. All that drop an unhurt target count as one."""
        too_much = len(self._by_damage(unhurt))
        losses: dict[int, float] = defaultdict(float)
        for result, chance in results.items():
            wound = BlowResult(True, min(result.outcome, too_much))
            for state_number, share in self._cached_states_after(unhurt, wound).items():
                losses[result.outcome if state_number > DEAD else too_much] += chance * share
        amounts = sorted(losses)
        return np.array(amounts), np.array([losses[amount] for amount in amounts])

    def _work_out_by_damage(self, unhurt: int) -> Numbers:
        """The number of the state for each total of damage that leaves the target standing."""
        numbers = [unhurt]
        while (following := next(iter(self._cached_states_after(numbers[-1], BlowResult(True, 1))))) > DEAD:
            numbers.append(following)
        return np.array(numbers)
