"""The exact chances of one attack against a target in any state.

This follows the steps of `rules.blows.strike` one at a time, and caches each step's chances under the few numbers that
the step reads. It leaves out riders, reactions and the later turns of persistent damage.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple, Self, TypeVar

from scathe.lab.exact.enumeration import SUMS_PER_STEP, Budget, NoDice, chances
from scathe.rules.attack_roll import attack_bonus_against, defense_for_blow, roll_attack
from scathe.rules.damage import force_of, roll_damage, splash_of_a_miss
from scathe.rules.damage_checks import check_bonus_of, resist
from scathe.rules.damage_sources import Attack
from scathe.rules.degrees import CRITICAL_FAILURE
from scathe.rules.dice import Dice
from scathe.rules.effects.status import is_immune
from scathe.rules.fight import Blow, Fighter
from scathe.rules.saves import finds_target
from scathe.rules.stats import Rules
from scathe.rules.thresholds import row_after_roll, row_for_damage, steps_for_roll, steps_of

_T = TypeVar("_T")
_NO_DICE = NoDice()
_DAMAGES_PER_STEP = 2
_FACES = range(1, 21)


class BlowResult(NamedTuple):
    landed: bool
    outcome: int = 0
    """A row of the ladder, or a number of hit points. Either way, 0 means no harm."""
    critical: bool = False
    absorbed: int = 0
    """The temporary Hit Points that the blow used up."""
    lingers: bool = False
    """Whether the blow leaves persistent damage even if its `outcome` is no harm."""


class _AttackRoll(NamedTuple):
    landed: bool
    splashes: bool
    critical: bool = False
    halves: int = 2
    margin: int = 0


class _Protection(NamedTuple):
    """All that a blow reads of the target's state, once its attack roll is settled."""

    off_guard: bool
    immunities: int
    temp_hp: int
    check_bonus: int
    steps: int


class AttackChances:
    """One attack of one attacker, whose conditions stay as they are. `blow` says if it flanks or is a sneak attack."""

    def __init__(self, rules: Rules, attacker: Fighter, attack: Attack, budget: Budget, blow: Blow) -> None:
        self.rules, self.attack, self.budget = replace(rules, abilities=False), replace(attack, persistent=()), budget
        self._attacker, self._blow, self._persistent = attacker, blow, attack.persistent
        self._unrolled_rules = replace(self.rules, rolled_check=False)
        self._known: dict[Hashable, Any] = {}
        self._rows: dict[Hashable, dict[int, float]] = {}

    def made_by(self, attacker: Fighter) -> Self:
        """A copy for the attacker in another state, which shares the cached results of the target's checks."""
        other = copy(self)
        other._attacker, other._known = attacker, {}
        return other

    def bonus(self, attacker: Fighter, target: Fighter) -> int:
        return attack_bonus_against(_NO_DICE, self.rules, attacker, self.attack, target.who, target.state.unconscious)

    def results(self, bonus: int, target: Fighter) -> dict[BlowResult, float]:
        """The chance of each result. States of the target that make no difference to the blow share one dictionary."""
        rules, state = self.rules, target.state
        net_bonus = bonus - defense_for_blow(_NO_DICE, rules, self._attacker, target, self._blow)
        check_bonus = 0 if rules.hit_points else check_bonus_of(_NO_DICE, rules, target, self.attack)
        steps = steps_of(state) if rules.thresholds else 0
        protection = _Protection(self._blow.off_guard, state.immunities, state.temp_hp, check_bonus, steps)
        finds = self._cached(("finds", state.conditions), lambda: self._chance_to_find(target))
        return self._cached((net_bonus, finds, protection), lambda: self._results(net_bonus, finds, protection, target))

    def _cached(self, key: Hashable, work_out: Callable[[], _T]) -> _T:
        if key not in self._known:
            self._known[key] = work_out()
        value: _T = self._known[key]
        return value

    def _chance_to_find(self, target: Fighter) -> float:
        return chances(lambda dice: finds_target(dice, self.rules, self._attacker, target), self.budget).get(True, 0)

    def _results(
        self, net_bonus: int, finds: float, protection: _Protection, target: Fighter
    ) -> dict[BlowResult, float]:
        rolls = self._cached(("attack roll", net_bonus), lambda: self._attack_rolls(net_bonus, target))
        ways = [(roll, chance * finds) for roll, chance in rolls.items()]
        if finds < 1:
            ways.append((_AttackRoll(landed=False, splashes=self.attack.splash > 0), 1 - finds))
        results: dict[BlowResult, float] = defaultdict(float)
        for roll, chance in ways:
            following = self._results_after(roll, protection, target)
            self.budget.spend(len(following) / SUMS_PER_STEP)
            for result, share in following.items():
                results[result] += chance * share
        return results

    def _attack_rolls(self, net_bonus: int, target: Fighter) -> dict[_AttackRoll, float]:
        def rule(dice: Dice) -> _AttackRoll:
            roll_attack(dice, self.rules, self._attacker, self.attack, target, net_bonus, 0, blow)
            splashes = self.attack.splash > 0 and blow.degree != CRITICAL_FAILURE
            return _AttackRoll(blow.landed, splashes, blow.critical, blow.halves, blow.margin)

        blow = Blow()
        return chances(rule, self.budget)

    def _results_after(self, roll: _AttackRoll, protection: _Protection, target: Fighter) -> dict[BlowResult, float]:
        if not (roll.landed or roll.splashes):
            return {BlowResult(landed=False): 1.0}
        return self._cached((roll, protection), lambda: self._results_of_damage(roll, protection, target))

    def _results_of_damage(
        self, roll: _AttackRoll, protection: _Protection, target: Fighter
    ) -> dict[BlowResult, float]:
        blow = replace(self._blow, landed=roll.landed, critical=roll.critical, halves=roll.halves, margin=roll.margin)
        damages = self._cached((roll, protection.off_guard, protection.immunities), lambda: self._damages(blow, target))
        tags = (part.tags | self.attack.qualities for part in self._persistent)
        can_linger = roll.landed and any(not is_immune(target, part_tags) for part_tags in tags)
        self.budget.spend(len(damages) / _DAMAGES_PER_STEP)
        results: dict[BlowResult, float] = defaultdict(float)
        for (harms, damage), chance in damages.items():
            absorbed = min(protection.temp_hp, damage)
            blow.damage = damage - absorbed
            lingers = can_linger and harms and (self.rules.thresholds or not blow.damage)
            has_force = harms and (blow.damage > 0 or not self.rules.rolls_damage)
            for outcome, share in (self._outcomes(blow, protection, target) if has_force else {0: 1.0}).items():
                results[BlowResult(roll.landed, outcome, roll.critical, absorbed, lingers)] += chance * share
        return results

    def _damages(self, blow: Blow, target: Fighter) -> dict[tuple[bool, int], float]:
        """The chance of each pair of `Blow.harms` and `Blow.damage`."""

        def rule(dice: Dice) -> tuple[bool, int]:
            if blow.landed:
                roll_damage(dice, self.rules, self._attacker, self.attack, target, blow)
            else:
                splash_of_a_miss(dice, self.attack, target, blow)
            return blow.harms, blow.damage

        return chances(rule, self.budget)

    def _outcomes(self, blow: Blow, protection: _Protection, target: Fighter) -> dict[int, float]:
        rules = self.rules
        if rules.hit_points:
            return {blow.damage: 1.0}
        if rules.thresholds:
            return self._threshold_rows(
                blow.damage, protection.steps, protection.check_bonus, rules.rolled_check, target
            )
        excess = force_of(_NO_DICE, rules, self._attacker, self.attack, target, blow) - protection.check_bonus
        if excess not in self._rows:
            self._rows[excess] = chances(lambda dice: resist(dice, rules, target, excess, 0), self.budget)
        return self._rows[excess]

    def _threshold_rows(
        self, damage: int, steps: int, check_bonus: int, rolled: bool, target: Fighter
    ) -> dict[int, float]:
        """The chance of each row.

        A rolled check is built from the unrolled results at nearby steps, which are cached.
        """
        if (key := (damage, steps, check_bonus, rolled)) in self._rows:
            return self._rows[key]
        self.budget.spend(2 if rolled else 1)
        rows = self._rows[key] = defaultdict(float)
        if not rolled:
            rows[row_for_damage(_NO_DICE, self._unrolled_rules, target, damage, steps)] = 1
            return rows
        for face in _FACES:
            (row,) = self._threshold_rows(damage, steps + steps_for_roll(face), check_bonus, False, target)
            rows[row_after_roll(target, row, face)] += 1 / len(_FACES)
        return rows
