"""What a row of the ladder, or a loss of hit points, does to its victim."""

from scathe.rules.degrees import SUCCESS, plain_check
from scathe.rules.dice import Dice
from scathe.rules.dying import bleed_below_zero, die, is_regenerating, knock_out, raise_dying, wake
from scathe.rules.hints import rarely
from scathe.rules.ladder import Drop, Row, shifted
from scathe.rules.state import Fighter, State
from scathe.rules.stats import Family, Rules, Save

_MASSIVE_DAMAGE, _MASSIVE_DAMAGE_DC = 50, 15


def is_knocked_out(state: State) -> bool:
    return state.unconscious & (not state.asleep)


def inflict(dice: Dice, rules: Rules, target: Fighter, outcome: int, critical: bool, nonlethal: bool) -> None:
    """Apply `outcome`, which is a row of the target's ladder or else a number of hit points."""
    if rules.hit_points:
        _lose_hit_points(dice, rules, target, outcome, critical, nonlethal)
    else:
        _take_row(dice, rules, target, outcome, critical, nonlethal)
    if rarely(target.state.asleep) and does_harm(rules, target, outcome):
        wake(dice, target)


def does_harm(rules: Rules, target: Fighter, outcome: int) -> bool:
    return outcome > 0 if rules.hit_points else target.stats.ladder.rows[outcome].harms


def _take_row(dice: Dice, rules: Rules, target: Fighter, place: int, critical: bool, nonlethal: bool) -> None:
    state, ladder = target.state, target.stats.ladder
    if rules.family >= Family.MM3:
        again = state.staggered if nonlethal or rules.family == Family.MM3 else state.disabled
        place = shifted(ladder, place, again and ladder.rows[place].staggered > 0)
    row = ladder.rows[place]
    dice.note("row", target.who, place)
    was_out = is_knocked_out(state)
    if rules.family == Family.SOAK:
        was_out = state.unconscious  # Soak makes no exception for a sleeper.
        state.hits += row.hits
        state.injuries += row.injuries
        state.maimed += row.maimed
    elif not was_out:
        _mark(rules, state, row, nonlethal)
    if rarely(row.drop == Drop.DEAD):
        die(dice, rules, target)
    elif rarely(was_out):
        if row.harms:
            hurt_the_fallen(dice, rules, target, critical, nonlethal)
    elif rarely(row.drop != Drop.NONE):
        if row.drop == Drop.DYING and not nonlethal:
            raise_dying(dice, rules, target, 1 + (critical and rules.critical_dying))
        else:
            knock_out(rules, target)
            dice.note("knocked out", target.who, 0)


def _mark(rules: Rules, state: State, row: Row, nonlethal: bool) -> None:
    state.bruised += row.bruised
    state.bloodied += row.bloodied
    state.impaired |= row.impaired > 0
    if rules.impairment_fades:
        state.impairment_ending &= row.impaired == 0
    if rules.family >= Family.MM3:
        state.staggered |= row.staggered > 0
        state.dazed += row.dazed
        state.loses_turn |= rules.family == Family.TRUE20 and row.dazed + row.staggered > 0
        if not nonlethal:
            state.hurt += row.hurt
            state.wounded += row.wounded
            state.disabled |= row.disabled > 0


def hurt_the_fallen(dice: Dice, rules: Rules, target: Fighter, critical: bool, nonlethal: bool) -> None:
    """Harm to someone who is already knocked out."""
    dying = target.state.dying > 0
    if rules.family >= Family.MM3 and dying:
        die(dice, rules, target)
    elif dying or not nonlethal:
        # Toughness leaves out the rule that a critical hit starts Dying at 2.
        counts_twice = critical and rules.pathfinder and (dying or rules.critical_dying)
        raise_dying(dice, rules, target, 1 + counts_twice)


def _lose_hit_points(dice: Dice, rules: Rules, target: Fighter, amount: int, critical: bool, nonlethal: bool) -> None:
    state, hp = target.state, target.stats.hp
    dice.note("loses", target.who, amount)
    if not rules.pathfinder:
        _lose_d20_hit_points(dice, rules, target, amount, nonlethal)
        return
    was_out = is_knocked_out(state)
    state.damage = min(state.damage + amount, hp)
    if rarely(amount >= 2 * hp):
        die(dice, rules, target)
    elif state.damage == hp or state.dying:
        if nonlethal and not was_out:
            knock_out(rules, target)
            state.fell = True
            dice.note("knocked out", target.who, 0)
        else:
            hurt_the_fallen(dice, rules, target, critical, nonlethal)


def _lose_d20_hit_points(dice: Dice, rules: Rules, target: Fighter, amount: int, nonlethal: bool) -> None:
    state, stats = target.state, target.stats
    if nonlethal and state.damage + amount > stats.hp:
        state.damage = max(state.damage, stats.hp)
        knock_out(rules, target)
        dice.note("knocked out", target.who, 0)
        return
    bleed_below_zero(dice, rules, target, amount)
    if amount >= _MASSIVE_DAMAGE and not (state.dead or nonlethal or is_regenerating(target)):
        dc = dice.total("DC", _MASSIVE_DAMAGE_DC)
        bonus = dice.term("Fortitude", stats.saves[Save.FORTITUDE.value])
        if plain_check(dice, "massive damage", target.who, bonus, dc) != SUCCESS:
            die(dice, rules, target)
