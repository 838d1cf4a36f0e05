"""Persistent damage: catching it, suffering it at the end of each turn, and being rid of it."""

from scathe.rules.checks import toughness_of
from scathe.rules.damage import adjusted
from scathe.rules.degrees import CRITICAL_GAP, SUCCESS, plain_check
from scathe.rules.dice import Dice, twice_the_mean
from scathe.rules.ladder import Drop, row_at
from scathe.rules.state import Blow, Fighter, Persistent, State
from scathe.rules.stats import NONE, Attack, Rules
from scathe.rules.thresholds import row_for_persistent
from scathe.rules.wounds import does_harm, hurt_the_fallen, inflict, is_knocked_out

ROUNDS_IN_A_MINUTE = 10
FLAT_CHECK_DC = 15
_SAVE_DC_BASE = 10


def place_of(state: State, damage_type: int) -> int:
    for place in range(state.persistent_count):
        if state.persistent[place].type == damage_type:
            return place
    return NONE


def catch(dice: Dice, target: Fighter, damage_type: int, count: int, sides: int, flat: int, times: int) -> None:
    """Apply persistent damage. Of two of one type the higher stays. `state.persistent` must have room."""
    state = target.state
    place = place_of(state, damage_type)
    if place == NONE:
        place = state.persistent_count
        state.persistent_count += 1
    else:
        old = state.persistent[place]
        if twice_the_mean(count, sides, flat) * times < twice_the_mean(old.count, old.sides, old.flat) * old.times:
            return
    _fill(state.persistent[place], damage_type, count, sides, flat, times, ROUNDS_IN_A_MINUTE)
    dice.note("persistent", target.who, damage_type)


def _fill(slot: Persistent, damage_type: int, count: int, sides: int, flat: int, times: int, rounds: int) -> None:
    slot.type, slot.count, slot.sides = damage_type, count, sides
    slot.flat, slot.times, slot.rounds_left = flat, times, rounds


def catch_from(dice: Dice, rules: Rules, attack: Attack, target: Fighter, blow: Blow) -> None:
    for place in range(len(attack.persistent)):
        part, severity = attack.persistent[place], blow.severities[place]
        if severity == 0 or target.state.dead or target.stats.immunities & part.tags:
            continue
        count, sides, flat, times = 0, 0, severity, 1
        if rules.hit_points:
            flat, times = part.flat, severity
            for group in part.dice:
                count, sides = count + group.count, group.sides
        catch(dice, target, part.type, count, sides, flat, times)


def end_persistent(dice: Dice, fighter: Fighter, place: int) -> None:
    state = fighter.state
    dice.note("persistent ends", fighter.who, state.persistent[place].type)
    state.persistent_count -= 1
    for later in range(place, state.persistent_count):
        moved = state.persistent[later + 1]
        _fill(state.persistent[later], moved.type, moved.count, moved.sides, moved.flat, moved.times, moved.rounds_left)


def flat_check(dice: Dice, who: int) -> bool:
    return plain_check(dice, "flat check", who, 0, dice.total("DC", FLAT_CHECK_DC)) == SUCCESS


def assist(dice: Dice, patient: Fighter, place: int) -> None:
    """Assisted recovery from one type of persistent damage."""
    if flat_check(dice, patient.who):
        end_persistent(dice, patient, place)


def suffer_persistent(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    """Each type in turn. However many of them harm, Dying is gained or raised only once."""
    state = fighter.state
    was_out = is_knocked_out(state)
    harmed_while_out, critical, place = False, False, 0
    while place < state.persistent_count:
        burn = state.persistent[place]
        dice.note("suffers", fighter.who, burn.type)
        amount = _severity(dice, fighter, burn)
        outcome = amount
        if amount > 0 and rules.thresholds:
            outcome = row_for_persistent(dice, rules, fighter, amount)
        elif amount > 0 and not rules.hit_points:
            margin = _save(dice, fighter, amount)
            burn.flat -= margin <= 0
            critical |= margin >= CRITICAL_GAP
            outcome = dice.result("row", row_at(fighter.stats.ladder, margin) if margin > 0 else 0)
        if does_harm(rules, fighter, outcome):
            if fighter.stats.regeneration_bane & (1 << burn.type):
                state.regeneration_off = 2
            kills = not rules.hit_points and fighter.stats.ladder.rows[outcome].drop == Drop.DEAD
            if is_knocked_out(state) and not kills:
                harmed_while_out = was_out
            else:
                inflict(dice, rules, fighter, outcome, False, False)
        if state.dead:
            return
        burn.rounds_left -= 1
        ended = flat_check(dice, fighter.who) if rules.hit_points or rules.thresholds else burn.flat <= 0
        if ended or burn.rounds_left <= 0:
            end_persistent(dice, fighter, place)
        else:
            place += 1
    if harmed_while_out:
        hurt_the_fallen(dice, rules, fighter, critical, False)


def _severity(dice: Dice, fighter: Fighter, burn: Persistent) -> int:
    amount = dice.term("severity", burn.flat)
    if burn.count:
        amount += dice.roll("persistent", fighter.who, burn.count, burn.sides)
    amount += dice.term("doubled", max(amount, 1) * burn.times - amount)
    return dice.total("persistent", adjusted(dice, fighter.stats, 1 << burn.type, 0, amount))


def _save(dice: Dice, fighter: Fighter, severity: int) -> int:
    """By how much the Toughness save misses its DC."""
    dc = dice.total("DC", dice.term("base", _SAVE_DC_BASE) + dice.term("severity", severity))
    modifier = toughness_of(dice, fighter)
    margin = dc - dice.total("Toughness save", dice.roll("Toughness save", fighter.who, 1, 20) + modifier)
    dice.note("missed by", fighter.who, margin)
    return margin
