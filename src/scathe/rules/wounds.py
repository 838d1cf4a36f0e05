"""What a row of the ladder, or a loss of hit points, does to its victim."""

from scathe.rules.damage_sources import Attack
from scathe.rules.degrees import SUCCESS, saving_throw
from scathe.rules.dice import NONE, Dice
from scathe.rules.dying import bleed_below_zero, die, is_regenerating, knock_out, raise_dying, wake
from scathe.rules.fight import Fighter
from scathe.rules.ladder import Drop, Row, shifted
from scathe.rules.named_wounds import leave_wounds, wounding_type
from scathe.rules.powers.limits import can_trigger, spend
from scathe.rules.powers.power_record import Trigger
from scathe.rules.saves import save_bonus
from scathe.rules.state import State, is_knocked_out
from scathe.rules.stats import Rules, Save
from scathe.rules.tags import NO_TAGS, UNTYPED

_MASSIVE_DAMAGE, _MASSIVE_DAMAGE_DC = 50, 15
_TOO_WOUNDED_TO_STAY_STANDING = 3


def after_temporary_hit_points(dice: Dice, state: State, damage: int) -> int:
    """What is left of the damage after temporary Hit Points have taken what they can."""
    taken = min(state.temp_hp, damage)
    if taken <= 0:
        return damage
    state.temp_hp -= taken
    return dice.total("damage left", dice.term("damage", damage) + dice.term("temporary Hit Points", -taken))


def inflict_from(dice: Dice, rules: Rules, attack: Attack, target: Fighter, outcome: int, critical: bool) -> None:
    """Call `inflict` with the outcome of an attack, allowing for death effects."""
    if rules.effects and attack.kills and _would_drop(rules, target, outcome):
        dice.note("loses" if rules.hit_points else "row", target.who, outcome)
        target.state.damage = max(target.state.damage, target.stats.hp)
        die(dice, rules, target)
    else:
        damage_type = wounding_type(attack, target) if _takes_wounds(rules, target) else UNTYPED
        inflict(dice, rules, target, outcome, damage_type, critical, attack.nonlethal)


def _takes_wounds(rules: Rules, target: Fighter) -> bool:
    return rules.effects and not rules.hit_points and len(target.stats.wounds) > 0


def _would_drop(rules: Rules, target: Fighter, outcome: int) -> bool:
    if rules.hit_points:
        return target.state.damage + outcome >= target.stats.hp
    row = target.stats.ladder.rows[outcome]
    return row.drop != Drop.NONE or (row.harms and is_knocked_out(target.state))


def inflict(
    dice: Dice, rules: Rules, target: Fighter, outcome: int, damage_type: int, critical: bool, nonlethal: bool
) -> None:
    """Apply `outcome`, which is a row of the target's ladder or else a number of hit points."""
    if rules.below_zero:
        _lose_d20_hit_points(dice, rules, target, outcome, nonlethal)
    elif rules.hit_points:
        _lose_hit_points(dice, rules, target, outcome, critical, nonlethal)
    else:
        _take_row(dice, rules, target, outcome, damage_type, critical, nonlethal)
    if rules.effects and target.state.asleep and does_harm(rules, target, outcome):
        wake(dice, target)


def does_harm(rules: Rules, target: Fighter, outcome: int) -> bool:
    return outcome > 0 if rules.hit_points else target.stats.ladder.rows[outcome].harms


def _take_row(
    dice: Dice, rules: Rules, target: Fighter, index: int, damage_type: int, critical: bool, nonlethal: bool
) -> None:
    state, ladder = target.state, target.stats.ladder
    if rules.damage_saves and ladder.rows[index].staggered:
        already = state.disabled if rules.lethal_apart and not nonlethal else state.staggered
        index = shifted(ladder, index, 1 if already else 0)
    row = ladder.rows[index]
    dice.note("row", target.who, index)
    was_out = is_knocked_out(state)
    new_ranks = row.maimed + (0 if was_out else row.bloodied)
    can_matter = row.drop != Drop.DEAD if rules.fallen_matter else row.drop == Drop.NONE
    if _takes_wounds(rules, target) and new_ranks and can_matter:
        leave_wounds(dice, target, damage_type, new_ranks)
    if rules.soaks:
        was_out = state.unconscious  # Soak makes no exception for a sleeper.
        state.hits += row.hits
        state.injuries += row.injuries
        state.maimed += row.maimed
    elif not was_out:
        _add_row_conditions(rules, state, row, nonlethal)
    if row.drop == Drop.DEAD:
        die(dice, rules, target)
    elif was_out:
        if row.harms:
            hurt_the_fallen(dice, rules, target, critical, nonlethal)
    elif row.drop != Drop.NONE and not _stays_standing(dice, rules, target):
        if row.drop == Drop.DYING and not nonlethal:
            raise_dying(dice, rules, target, 2 if critical and rules.critical_dying else 1)
        else:
            _knock_out(dice, rules, target)


def _add_row_conditions(rules: Rules, state: State, row: Row, nonlethal: bool) -> None:
    state.bruised += row.bruised
    state.bloodied += row.bloodied
    state.impaired |= row.impaired > 0
    if rules.impairment_fades and row.impaired:
        state.impairment_ending = False
    if rules.damage_saves:
        state.staggered = state.staggered or row.staggered > 0
        state.dazed += row.dazed
    if rules.lethal_apart and (row.dazed or row.staggered):
        state.loses_turn = True
    if rules.lethal_apart and not nonlethal:
        state.hurt += row.hurt
        state.wounded += row.wounded
        state.disabled = state.disabled or row.disabled > 0


def _knock_out(dice: Dice, rules: Rules, target: Fighter) -> None:
    knock_out(rules, target)
    dice.note("knocked out", target.who, 0)


def _stays_standing(dice: Dice, rules: Rules, target: Fighter) -> bool:
    return rules.abilities and target.stats.triggers & Trigger.DROPS != 0 and _uses_ferocity(dice, rules, target)


def _uses_ferocity(dice: Dice, rules: Rules, target: Fighter) -> bool:
    if target.state.wounded >= _TOO_WOUNDED_TO_STAY_STANDING:
        return False
    for index in target.stats.triggered:
        power = target.stats.powers[index]
        is_available = power.trigger == Trigger.DROPS and can_trigger(rules, target, power)
        if is_available and dice.choose(power.name, target.who, True):
            spend(dice, target, power)
            target.state.wounded += 1
            dice.note_about("stays standing", target.who, 0, power.name)
            return True
    return False


def hurt_the_fallen(dice: Dice, rules: Rules, target: Fighter, critical: bool, nonlethal: bool) -> None:
    """Apply harm to a fighter who is already knocked out."""
    dying = target.state.dying > 0
    if rules.damage_saves and dying:
        die(dice, rules, target)
    elif dying or not nonlethal:
        counts_twice = critical and rules.pathfinder and (dying or rules.critical_dying)
        raise_dying(dice, rules, target, 2 if counts_twice else 1)


def _lose_hit_points(dice: Dice, rules: Rules, target: Fighter, amount: int, critical: bool, nonlethal: bool) -> None:
    state, hp = target.state, target.stats.hp
    dice.note("loses", target.who, amount)
    was_out = is_knocked_out(state)
    state.damage = min(state.damage + amount, hp)
    if amount >= 2 * (hp - state.drained_hp):
        die(dice, rules, target)
    elif state.damage == hp or state.dying:
        if _stays_standing(dice, rules, target):
            state.damage = hp - 1
        elif nonlethal and not was_out:
            _knock_out(dice, rules, target)
            state.fell = True
        else:
            hurt_the_fallen(dice, rules, target, critical, nonlethal)


def _lose_d20_hit_points(dice: Dice, rules: Rules, target: Fighter, amount: int, nonlethal: bool) -> None:
    state, stats = target.state, target.stats
    dice.note("loses", target.who, amount)
    if state.damage + amount > stats.hp and _stays_standing(dice, rules, target):
        state.damage = stats.hp - 1
        return
    if nonlethal and state.damage + amount > stats.hp:
        state.damage = max(state.damage, stats.hp)
        _knock_out(dice, rules, target)
        return
    bleed_below_zero(dice, rules, target, amount)
    if amount >= _MASSIVE_DAMAGE and not (state.dead or nonlethal or is_regenerating(target)):
        dc = dice.total("DC", _MASSIVE_DAMAGE_DC)
        bonus = save_bonus(dice, rules, target, Save.FORTITUDE, NONE, NO_TAGS)
        if saving_throw(dice, rules, "massive damage", target.who, bonus, dc) != SUCCESS:
            die(dice, rules, target)
