"""Persistent damage: gaining it, taking it at the end of each turn, and ending it."""

from scathe.rules.damage_checks import toughness_of
from scathe.rules.damage_sources import Attack
from scathe.rules.degrees import CRITICAL_GAP, passes_flat_check
from scathe.rules.dice import NONE, Dice, twice_the_mean
from scathe.rules.effects.modifiers import modifier
from scathe.rules.effects.status import is_immune
from scathe.rules.fight import Blow, Fighter
from scathe.rules.hints import remove_item
from scathe.rules.ladder import Drop, row_at
from scathe.rules.numbers import Number
from scathe.rules.resistances import after_resistances
from scathe.rules.state import Persistent, State, is_knocked_out
from scathe.rules.stats import Rules
from scathe.rules.thresholds import row_for_persistent
from scathe.rules.wounds import after_temporary_hit_points, does_harm, hurt_the_fallen, inflict

ROUNDS_IN_A_MINUTE = 10
FLAT_CHECK_DC = 15
_SAVE_DC_BASE = 10


def persistent_index(state: State, damage_type: int) -> int:
    for index in range(state.persistent_count):
        if state.persistent[index].type == damage_type:
            return index
    return NONE


def gain_persistent(
    dice: Dice, target: Fighter, damage_type: int, count: int, sides: int, flat: int, times: int
) -> None:
    """Give the target persistent damage. If it already has that type, the higher one stays.

    The caller makes sure that `state.persistent` has room.
    """
    state = target.state
    index = persistent_index(state, damage_type)
    if index == NONE:
        index = state.persistent_count
        state.persistent_count += 1
    else:
        old = state.persistent[index]
        if twice_the_mean(count, sides, flat) * times < twice_the_mean(old.count, old.sides, old.flat) * old.times:
            return
    slot = state.persistent[index]
    slot.type, slot.count, slot.sides = damage_type, count, sides
    slot.flat, slot.times, slot.rounds_left = flat, times, ROUNDS_IN_A_MINUTE
    dice.note("persistent", target.who, damage_type)


def gain_persistent_from(dice: Dice, rules: Rules, attack: Attack, target: Fighter, blow: Blow) -> None:
    for index in range(len(attack.persistent)):
        part, severity = attack.persistent[index], blow.severities[index]
        if severity == 0 or target.state.dead or is_immune(target, part.tags | attack.qualities):
            continue
        count, sides, flat, times = 0, 0, severity, 1
        if rules.hit_points:
            flat, times = part.flat, severity >> 1
            for group in part.dice:
                count, sides = count + group.count, group.sides
            if times == 0:  # Dice cannot be halved before they are rolled, so half their mean stands for them.
                count, sides, flat, times = 0, 0, max(twice_the_mean(count, sides, flat) // 4, 1), 1
        gain_persistent(dice, target, part.type, count, sides, flat, times)


def end_persistent(dice: Dice, fighter: Fighter, index: int) -> None:
    state = fighter.state
    dice.note("persistent ends", fighter.who, state.persistent[index].type)
    remove_item(state.persistent, index, state.persistent_count)
    state.persistent_count -= 1


def assist(dice: Dice, rules: Rules, patient: Fighter, index: int) -> None:
    """Roll assisted recovery from one type of persistent damage."""
    if passes_flat_check(dice, rules, patient, FLAT_CHECK_DC):
        end_persistent(dice, patient, index)


def suffer_persistent(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    """Deal each type of persistent damage in turn. Dying is gained or raised at most once for all of them."""
    state = fighter.state
    was_out = is_knocked_out(state)
    harmed_while_out, critical, index = False, False, 0
    while index < state.persistent_count:
        damage = state.persistent[index]
        dice.note("suffers", fighter.who, damage.type)
        outcome = amount = after_temporary_hit_points(dice, state, _severity(dice, rules, fighter, damage))
        if amount > 0 and rules.thresholds:
            outcome = row_for_persistent(dice, rules, fighter, amount)
        elif amount > 0 and not rules.hit_points:
            margin = _missed_by(dice, rules, fighter, amount)
            if margin <= 0:
                damage.flat -= 1
            critical = critical or margin >= CRITICAL_GAP
            outcome = dice.result("row", row_at(fighter.stats.ladder, margin) if margin > 0 else 0)
        harms = does_harm(rules, fighter, outcome)
        if harms and not _inflict_unless_fallen(dice, rules, fighter, damage.type, outcome):
            harmed_while_out = was_out
        if state.dead:
            return
        if _runs_out(dice, rules, fighter, damage):
            end_persistent(dice, fighter, index)
        else:
            index += 1
    if harmed_while_out:
        hurt_the_fallen(dice, rules, fighter, critical, False)


def _inflict_unless_fallen(dice: Dice, rules: Rules, fighter: Fighter, damage_type: int, outcome: int) -> bool:
    """Inflict the outcome, unless it would only raise the Dying of a fallen fighter.

    Return whether it was inflicted.
    """
    if fighter.stats.regeneration_bane & (1 << damage_type):
        fighter.state.regeneration_off = 2
    kills = not rules.hit_points and fighter.stats.ladder.rows[outcome].drop == Drop.DEAD
    if is_knocked_out(fighter.state) and not kills:
        return False
    inflict(dice, rules, fighter, outcome, damage_type, False, False)
    return True


def _runs_out(dice: Dice, rules: Rules, fighter: Fighter, damage: Persistent) -> bool:
    damage.rounds_left -= 1
    if rules.hit_points or rules.thresholds:
        return passes_flat_check(dice, rules, fighter, FLAT_CHECK_DC) or damage.rounds_left <= 0
    return damage.flat <= 0 or damage.rounds_left <= 0


def _severity(dice: Dice, rules: Rules, fighter: Fighter, damage: Persistent) -> int:
    amount = dice.term("severity", damage.flat)
    if damage.count:
        amount += dice.roll("persistent", fighter.who, damage.count, damage.sides)
    amount += dice.term("doubled", max(amount, 1) * damage.times - amount)
    amount = after_resistances(dice, fighter, 1 << damage.type, 0, amount)
    return max(dice.total("persistent", amount + modifier(dice, rules, fighter, Number.PERSISTENT)), 0)


def _missed_by(dice: Dice, rules: Rules, fighter: Fighter, severity: int) -> int:
    """By how much the Toughness save misses its DC."""
    dc = dice.total("DC", dice.term("base", _SAVE_DC_BASE) + dice.term("severity", severity))
    bonus = toughness_of(dice, rules, fighter)
    margin = dc - dice.total("Toughness save", dice.roll("Toughness save", fighter.who, 1, 20) + bonus)
    dice.note("missed by", fighter.who, margin)
    return margin
