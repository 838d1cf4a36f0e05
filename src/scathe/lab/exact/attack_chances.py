"""The exact chances of one attack against a target in any state.

This takes the steps of `rules.blows.strike` one at a time, so that each is worked out once for the few numbers that it
reads. Persistent damage, riders and reactions are left out: they are no part of the blow's own result.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from scathe.lab.exact.enumeration import Mute, TooLargeError, UnrolledError, chances
from scathe.rules.attack_roll import attack_bonus_against, defense_for_blow, roll_attack
from scathe.rules.attacks import Attack
from scathe.rules.checks import guard_of, resist
from scathe.rules.damage import force_of, roll_damage, splash_of_a_miss
from scathe.rules.degrees import CRITICAL_FAILURE
from scathe.rules.dice import Dice
from scathe.rules.fight import Blow, Fighter
from scathe.rules.saves import finds_target
from scathe.rules.state import State, is_knocked_out, scalars_of
from scathe.rules.stats import Rules
from scathe.rules.thresholds import row_for_damage, steps_of
from scathe.rules.wounds import inflict_from

Wounds = tuple[int, ...]
"""A state as a key: the values of its scalar fields."""

DOWN: Wounds = (-1,)
DEAD: Wounds = (-2,)
MAX_STEPS = 1_500_000
MAX_WOUNDINGS = 250_000

_MUTE = Mute()


class Result(NamedTuple):
    landed: bool
    outcome: int = 0
    """A row of the ladder, or hit points. 0 is no harm either way."""
    critical: bool = False
    absorbed: int = 0
    """The temporary Hit Points that it used up."""


def wounds_key(rules: Rules, state: State) -> Wounds:
    """Nobody is healed in the course of these odds, so ranks that differ only in their cure are counted together."""
    if is_knocked_out(state):
        return DEAD if state.dead else DOWN
    state.bruised = steps_of(state) if rules.thresholds else state.bruised + state.bloodied + state.dazed
    state.mended = 0
    state.hurt += max(state.wounded - 1, 0)
    state.bloodied, state.dazed, state.maimed, state.wounded = 0, 0, 0, min(state.wounded, 1)
    key: Wounds = scalars_of(state)
    return key


def fighter_with(fighter: Fighter, wounds: Wounds) -> Fighter:
    """The fighter with other wounds. It shares its effects, which no step of a blow changes."""
    state = State(*wounds, effects=fighter.state.effects)  # type: ignore[arg-type,misc]
    return Fighter(fighter.who, fighter.stats, state, strongest=fighter.strongest)


class BlowChances:
    def __init__(self, rules: Rules, attacker: Fighter, attack: Attack, target: Fighter, sneak: bool = False) -> None:
        self._rules, self._attacker, self._target = replace(rules, abilities=False), attacker, target
        self._blow = Blow(sneak=sneak)
        defense_for_blow(_MUTE, rules, attacker, target, self._blow)
        self._finds_target = chances(lambda dice: finds_target(dice, rules, attacker, target)).get(True, 0)
        self._attack = replace(attack, persistent=())
        self._steps = 0
        self._landings, self._forces = cache(self._work_out_landings), cache(self._work_out_forces)
        self._rows, self._results = cache(self._work_out_rows), cache(self._work_out_results)
        self._inflicted, self.after = cache(self._work_out_inflicted), cache(self._work_out_after)

    def bonus(self, attacker: Fighter) -> int:
        return attack_bonus_against(
            _MUTE, self._rules, attacker, self._attack, self._target.who, self._target.state.unconscious
        )

    def results(self, bonus: int, target: Fighter, defense_modifier: int = 0) -> dict[Result, float]:
        defense = defense_for_blow(_MUTE, self._rules, self._attacker, target, Blow()) + defense_modifier
        if self._rules.thresholds:  # The step of the track stands in for the guard.
            return self._results(bonus - defense, steps_of(target.state), target.state.temp_hp)
        guard = 0 if self._rules.hit_points else guard_of(_MUTE, self._rules, target, self._attack)
        return self._results(bonus - defense, guard, target.state.temp_hp)

    def fates(self, state: State, result: Result) -> dict[Wounds, float]:
        """What one result leaves of a target in `state`."""
        return self._inflicted(scalars_of(state), *result[1:])

    def _work_out_after(self, bonus: int, wounds: Wounds) -> dict[Wounds, float]:
        results = self.results(bonus, fighter_with(self._target, wounds))
        self._steps += len(results)
        if self._steps > MAX_STEPS or self._inflicted.cache_info().currsize > MAX_WOUNDINGS:
            raise TooLargeError("there are too many ways to be wounded here")
        after: dict[Wounds, float] = defaultdict(float)
        for (_, outcome, critical, absorbed), chance in results.items():
            for fate, share in self._inflicted(wounds, outcome, critical, absorbed).items():
                after[fate] += chance * share
        return after

    def _work_out_results(self, edge: int, guard: int, temp_hp: int) -> dict[Result, float]:
        results: dict[Result, float] = defaultdict(float)
        for (landed, splashes, critical, halves, margin), chance in self._landings(edge).items():
            if not (landed or splashes):
                results[Result(False)] += chance
                continue
            for (force, absorbed), share in self._forces(landed, critical, halves, margin, temp_hp).items():
                rows = {force or 0: 1.0} if force is None or self._rules.hit_points else self._rows(force, guard)
                for outcome, part in rows.items():
                    results[Result(landed, outcome, critical, absorbed)] += chance * share * part
        return results

    def _work_out_landings(self, edge: int) -> dict[tuple[bool, bool, bool, int, int], float]:
        def rule(dice: Dice) -> tuple[bool, bool, bool, int, int]:
            roll_attack(dice, self._rules, self._attacker, self._attack, self._target, edge, 0, blow)
            splashes = self._attack.splash > 0 and blow.degree != CRITICAL_FAILURE
            return blow.landed, splashes, blow.critical, blow.halves, blow.margin

        blow = Blow()
        landings = defaultdict(float, {way: chance * self._finds_target for way, chance in chances(rule).items()})
        if self._finds_target < 1:
            landings[False, self._attack.splash > 0, False, 2, 0] += 1 - self._finds_target
        return landings

    def _work_out_forces(
        self, landed: bool, critical: bool, halves: int, margin: int, temp_hp: int
    ) -> dict[tuple[int | None, int], float]:
        """The force, or `None` for a blow that comes to nothing, with the temporary Hit Points that it uses up."""
        rules = self._rules

        def rule(dice: Dice) -> tuple[int | None, int]:
            if landed:
                roll_damage(dice, rules, self._attacker, self._attack, self._target, blow)
            else:
                splash_of_a_miss(dice, self._attack, self._target, blow)
            absorbed = min(temp_hp, blow.damage)
            blow.damage -= absorbed
            if not blow.harms or (rules.rolls_damage and not blow.damage):
                return None, absorbed
            if rules.hit_points or rules.thresholds:
                return blow.damage, absorbed
            return force_of(dice, rules, self._attacker, self._attack, self._target, blow), absorbed

        blow = replace(self._blow, landed=landed, critical=critical, halves=halves, margin=margin)
        return chances(rule)

    def _work_out_rows(self, force: int, guard: int) -> dict[int, float]:
        if self._rules.thresholds:
            return chances(lambda dice: row_for_damage(dice, self._rules, self._target, force, guard))
        if guard:  # Only the difference matters, so most of these have been worked out already.
            return self._rows(force - guard, 0)
        return chances(lambda dice: resist(dice, self._rules, self._target, force, 0))

    def _work_out_inflicted(self, wounds: Wounds, outcome: int, critical: bool, absorbed: int) -> dict[Wounds, float]:
        def rule(dice: Dice) -> Wounds:
            target = fighter_with(self._target, wounds)
            target.state.temp_hp -= absorbed
            if outcome:
                inflict_from(dice, self._rules, self._attack, target, outcome, critical)
            return wounds_key(self._rules, target.state)

        try:  # Few wounds call for a roll, and this is much the quicker way to find the rest.
            return {rule(_MUTE): 1.0}
        except UnrolledError:
            return chances(rule)
