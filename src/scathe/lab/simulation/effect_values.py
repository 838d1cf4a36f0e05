"""What a condition or a modifier is worth, in points of damage.

One rule serves for all of them: an effect is worth what it adds to, or takes from, the blows that are still to come.
The figures here are rough, and only steer the tactics. They change no roll.
"""

from dataclasses import dataclass, replace

from scathe.lab.simulation.expected_damage import mean_of
from scathe.rules.effects.definitions import (
    Behaviour,
    Change,
    Condition,
    Decay,
    Edge,
    FlatCheck,
    Known,
    Mark,
    UsedUp,
    is_soon_used_up,
)
from scathe.rules.effects.status import behaviour_under
from scathe.rules.numbers import CHECKS_AGAINST_HARM, DCS, SAVES, Modifier, Number
from scathe.rules.stats import Rules, Stats

POINT_OF_ACCURACY = 0.1
"""The share of an attack's damage that +1 to hit adds, critical hits included."""
_DISCOUNT = 0.55
"""Blows that are still to come may never be struck, and several effects on one target overlap."""
_POINT_OF_DC = 0.07
_POINT_OF_SAVE = 0.01
_POINT_OF_TOUGHNESS = 0.07
_HITS_IN_A_ROUND = 1.1
_HIDING = 0.6
"""Being hard to target is no help against areas, nor while the enemy is busy with an ally."""
_TURN_LOST_WITH_ACTIONS = (0, 0.2, 0.55, 1)
_TURN_LOST_TO = {Behaviour.ATTACKS_AT_RANDOM: 0.5, Behaviour.COMPELLED: 1, Behaviour.CANNOT_ACT: 1}
"""A confused creature still hits its enemies about half of the time, and damage soon ends its confusion."""
_TURN_LOST_TO_HOLDS = {Known.SWALLOWED: 0.5, Known.RESTRAINED: 0.5, Known.IMMOBILIZED: 0.03}
_ROUNDS_UNTIL_SHAKEN_OFF = 0.7
"""How long a condition matters if its victim can end it on its next turn, as with being prone."""


@dataclass(frozen=True)
class Stakes:
    """What one combatant deals and suffers in a round, and for how many rounds it is likely to go on doing so."""

    stats: Stats
    strikes: float
    powers: float
    first_strike: float
    suffers: float
    rounds: float

    @property
    def deals(self) -> float:
        return max(self.strikes, self.powers)


def worth_to_owner(rules: Rules, change: Change, owner: Stakes) -> float:
    """What gaining the condition is worth to the one who gains it. It is negative for a harmful one."""
    if change.duration.used_up == UsedUp.BY_ATTACKING:  # It will be gone before anyone can attack its owner.
        return _undiscounted(rules, change, replace(owner, suffers=0))
    return _DISCOUNT * _undiscounted(rules, change, owner)


def _undiscounted(rules: Rules, change: Change, owner: Stakes) -> float:
    condition = change.condition
    if condition.bit & owner.stats.condition_immunities:
        return 0
    if condition.mark != Mark.NONE:
        return _worth_of_mark(rules, change, owner)
    value, rounds = mean_of(change.amount), rounds_of(change, owner)
    if condition.decay == Decay.WITH_ACTIONS and value:
        return -owner.deals * (value // 3 + _TURN_LOST_WITH_ACTIONS[int(value % 3)] if rules.pathfinder else value)
    if condition.decay == Decay.EACH_TURN:
        lasts = min(rounds, value) * _ROUNDS_UNTIL_SHAKEN_OFF
        return worth_of_a_round(rules, condition, (value + max(value - rounds, 1)) / 2, owner) * lasts
    is_for_good = behaviour_under(condition, int(value)) >= Behaviour.COMPELLED and rounds >= owner.rounds
    return worth_of_a_round(rules, condition, value, owner) * rounds - (owner.suffers if is_for_good else 0)


def rounds_of(change: Change, owner: Stakes) -> float:
    """For how much of a round, or how many, the effect will matter."""
    duration = change.duration
    if is_soon_used_up(duration.used_up):
        return owner.first_strike / owner.strikes if owner.strikes else 0
    rounds = owner.rounds if duration.edge == Edge.NEVER else mean_of(duration.count) * duration.rounds_each
    if change.condition.escapable or duration.repeats_save >= 0 or duration.needs or duration.sustained:
        rounds = min(max(rounds, 1), 1.5)
    return min(rounds or _ROUNDS_UNTIL_SHAKEN_OFF, owner.rounds)


def _worth_of_mark(rules: Rules, change: Change, owner: Stakes) -> float:
    mark = change.condition.mark
    if mark in (Mark.DEAD, Mark.DYING):
        return -(owner.deals + owner.suffers) * owner.rounds
    if mark in (Mark.ASLEEP, Mark.UNCONSCIOUS):
        return -owner.deals * min(rounds_of(change, owner), 1.5)
    if mark == Mark.PRONE:
        standing_up = _TURN_LOST_WITH_ACTIONS[1] * owner.deals if rules.pathfinder else 0
        return _off_guard(change, owner) - standing_up
    counts = mark in (Mark.HITS, Mark.INJURIES, Mark.BRUISED, Mark.BLOODIED)
    return -_POINT_OF_TOUGHNESS * owner.suffers * owner.rounds * mean_of(change.amount) if counts else 0


def off_guard_worth(change: Change, owner: Stakes) -> float:
    """The part of `worth_to_owner` that comes of being off-guard, which is lost on one who already is."""
    return _DISCOUNT * _off_guard(change, owner)


def _off_guard(change: Change, owner: Stakes) -> float:
    is_prone = change.condition.mark == Mark.PRONE
    if not (is_prone or change.condition.implies & Known.OFF_GUARD):
        return 0
    if change.condition.bit & owner.stats.condition_immunities:
        return 0
    return -2 * POINT_OF_ACCURACY * owner.suffers * (_ROUNDS_UNTIL_SHAKEN_OFF if is_prone else rounds_of(change, owner))


def worth_of_a_round(rules: Rules, condition: Condition, value: float, owner: Stakes) -> float:
    modifiers = (
        modifier.amount * (value if modifier.per_value else 1) * _worth_of_a_point(rules, modifier, owner)
        for modifier in condition.modifiers
    )
    dice = (
        mean_of(extra.parts[0]) * (0.8 if extra.once_a_round else _HITS_IN_A_ROUND)
        for extra in condition.extra_damage
        if rules.rolls_damage and _strikes_with(owner, extra.numbers)
    )
    hidden = _chance_to_fail(condition, FlatCheck.TO_BE_TARGETED, value) * owner.suffers * _HIDING
    return sum(modifiers) + sum(dice) + hidden + _share_of_own_damage(rules, condition, value, owner) * owner.deals


def _share_of_own_damage(rules: Rules, condition: Condition, value: float, owner: Stakes) -> float:
    """The share of what the owner deals that the condition adds, or takes away."""
    lost = _TURN_LOST_TO.get(Behaviour(behaviour_under(condition, int(value))), 0)
    if rules.pathfinder:
        actions = min(int(max(condition.actions_lost, condition.actions_lost_per_value * value)), 3)
        lost += _TURN_LOST_WITH_ACTIONS[actions]
    lost += next((share for known, share in _TURN_LOST_TO_HOLDS.items() if condition.implies & known), 0)
    lost += _chance_to_fail(condition, FlatCheck.TO_TARGET, value)
    if owner.powers > owner.strikes:
        lost += _chance_to_fail(condition, FlatCheck.TO_CAST, value)
        lost += 1 - owner.strikes / owner.powers if condition.implies & Known.SPEECHLESS else 0
    gained = _TURN_LOST_WITH_ACTIONS[1] * condition.actions_gained if owner.strikes >= owner.powers else 0
    if condition.implies & Known.FORTUNE and owner.strikes >= owner.powers:
        gained += 4 * POINT_OF_ACCURACY
    return gained - min(lost, 1)


def _chance_to_fail(condition: Condition, kind: FlatCheck, value: float) -> float:
    dc = condition.flat_checks[kind] if condition.flat_checks else 0
    return min((dc + value * condition.valued - 1) / 20, 1) if dc else 0


def _strikes_with(owner: Stakes, numbers: int) -> bool:
    """Whether the owner relies on Strikes, and its main one takes modifiers to these numbers."""
    attacks = owner.stats.attacks
    return bool(attacks and (attacks[0].attack_number | attacks[0].damage_number) & numbers) and owner.strikes > 0


def _worth_of_a_point(rules: Rules, modifier: Modifier, owner: Stakes) -> float:
    numbers, worth = modifier.numbers, 0.0
    if numbers & Number.DEFENSE:
        worth += POINT_OF_ACCURACY * owner.suffers
    if numbers & CHECKS_AGAINST_HARM and not rules.hit_points:
        worth += _POINT_OF_TOUGHNESS * owner.suffers
    worth += _POINT_OF_SAVE * owner.suffers * (numbers & SAVES).bit_count() * (0.3 if modifier.against else 1)
    if owner.powers > owner.strikes:
        return worth + (_POINT_OF_DC * owner.powers if numbers & DCS else 0) + bool(numbers & Number.SPELL_DAMAGE)
    if owner.stats.attacks:
        attack = owner.stats.attacks[0]
        a_point_of_damage = _HITS_IN_A_ROUND if rules.rolls_damage else 2 * POINT_OF_ACCURACY * owner.strikes
        worth += POINT_OF_ACCURACY * owner.strikes if numbers & attack.attack_number else 0
        worth += a_point_of_damage if numbers & attack.damage_number else 0
        worth += POINT_OF_ACCURACY * owner.strikes / 2 if numbers & Number.MULTIPLE_ATTACK_PENALTY else 0
    return worth
