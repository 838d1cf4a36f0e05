"""The exact chances of one attack against a target in any state.

This takes the steps of `rules.blows.strike` one at a time, so that each is worked out once for the few numbers that it
reads. Persistent damage and Shield Block are left out: they are no part of the blow's own result.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from scathe.lab.exact.enumeration import Mute, TooLargeError, UnrolledError, chances
from scathe.rules.attack_roll import attack_bonus, defense_of, roll_attack
from scathe.rules.checks import guard_of, resist
from scathe.rules.damage import force_of, roll_damage
from scathe.rules.dice import Dice
from scathe.rules.state import Blow, Fighter, State, scalars_of
from scathe.rules.stats import Attack, Rules
from scathe.rules.thresholds import row_for_damage, steps_of
from scathe.rules.wounds import inflict, is_knocked_out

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
    return Fighter(fighter.who, fighter.stats, State(*wounds))  # type: ignore[arg-type]


class BlowChances:
    def __init__(self, rules: Rules, attacker: Fighter, attack: Attack, target: Fighter, sneak: bool = False) -> None:
        self._rules, self._attacker, self._target, self._sneak = rules, attacker, target, sneak
        self._attack = replace(attack, persistent=())
        self._steps = 0
        self._landings, self._forces = cache(self._work_out_landings), cache(self._work_out_forces)
        self._rows, self._results = cache(self._work_out_rows), cache(self._work_out_results)
        self._inflicted, self.after = cache(self._work_out_inflicted), cache(self._work_out_after)

    def bonus(self, attacker: Fighter) -> int:
        return attack_bonus(_MUTE, self._rules, attacker, self._attack)

    def results(self, bonus: int, target: Fighter, defense_modifier: int = 0) -> dict[Result, float]:
        defense = defense_of(_MUTE, self._rules, target) + defense_modifier
        if self._rules.thresholds:  # The step of the track stands in for the guard.
            return self._results(bonus - defense, steps_of(target.state))
        guard = 0 if self._rules.hit_points else guard_of(_MUTE, self._rules, target, self._attack)
        return self._results(bonus - defense, guard)

    def fates(self, state: State, result: Result) -> dict[Wounds, float]:
        """What one result leaves of a target in `state`."""
        return self._inflicted(scalars_of(state), result.outcome, result.critical)

    def _work_out_after(self, bonus: int, wounds: Wounds) -> dict[Wounds, float]:
        results = self.results(bonus, fighter_with(self._target, wounds))
        self._steps += len(results)
        if self._steps > MAX_STEPS or self._inflicted.cache_info().currsize > MAX_WOUNDINGS:
            raise TooLargeError("there are too many ways to be wounded here")
        after: dict[Wounds, float] = defaultdict(float)
        for (_, outcome, critical), chance in results.items():
            for fate, share in self._inflicted(wounds, outcome, critical).items():
                after[fate] += chance * share
        return after

    def _work_out_results(self, edge: int, guard: int) -> dict[Result, float]:
        results: dict[Result, float] = defaultdict(float)
        for (landed, critical, halves, margin), chance in self._landings(edge).items():
            if not landed:
                results[Result(False)] += chance
                continue
            for force, share in self._forces(critical, halves, margin).items():
                rows = {force or 0: 1.0} if force is None or self._rules.hit_points else self._rows(force, guard)
                for outcome, part in rows.items():
                    results[Result(True, outcome, critical)] += chance * share * part
        return results

    def _work_out_landings(self, edge: int) -> dict[tuple[bool, bool, int, int], float]:
        def rule(dice: Dice) -> tuple[bool, bool, int, int]:
            roll_attack(dice, self._rules, self._attacker, self._attack, self._target, edge, 0, blow)
            return blow.landed, blow.critical, blow.halves, blow.margin

        blow = Blow()
        return chances(rule)

    def _work_out_forces(self, critical: bool, halves: int, margin: int) -> dict[int | None, float]:
        """`None` is a blow that comes to nothing."""

        def rule(dice: Dice) -> int | None:
            roll_damage(dice, self._rules, self._attacker, self._attack, self._target, blow)
            if not blow.harms or (self._rules.rolls_damage and not blow.damage):
                return None
            if self._rules.hit_points or self._rules.thresholds:
                return blow.damage
            return force_of(dice, self._rules, self._attack, self._target, blow)

        blow = Blow(sneak=self._sneak, landed=True, critical=critical, halves=halves, margin=margin)
        return chances(rule)

    def _work_out_rows(self, force: int, guard: int) -> dict[int, float]:
        if self._rules.thresholds:
            return chances(lambda dice: row_for_damage(dice, self._rules, self._target, force, guard))
        if guard:  # Only the difference matters, so most of these have been worked out already.
            return self._rows(force - guard, 0)
        return chances(lambda dice: resist(dice, self._rules, self._target, force, 0))

    def _work_out_inflicted(self, wounds: Wounds, outcome: int, critical: bool) -> dict[Wounds, float]:
        def rule(dice: Dice) -> Wounds:
            target = fighter_with(self._target, wounds)
            if outcome:
                inflict(dice, self._rules, target, outcome, critical, self._attack.nonlethal)
            return wounds_key(self._rules, target.state)

        try:  # Few wounds call for a roll, and this is much the quicker way to find the rest.
            return {rule(_MUTE): 1.0}
        except UnrolledError:
            return chances(rule)
