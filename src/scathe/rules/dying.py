"""Going down, dying, and coming back."""

from scathe.rules.degrees import SUCCESS, graded_check
from scathe.rules.dice import Dice
from scathe.rules.effects.modifiers import modifier
from scathe.rules.fight import Fighter
from scathe.rules.numbers import Number
from scathe.rules.stats import Recovery, Rules, Save

D20_DEATH_BELOW_ZERO = 10
_SOAK_STABLE_FROM = 19
_D20_STABLE_PERCENT = 10
_FORTITUDE_DC, _CONSTITUTION_DC, _STABLE_TOTAL = 15, 10, 20
_POINTS_PER_DEGREE = 5


def is_regenerating(fighter: Fighter) -> bool:
    return fighter.stats.regeneration > 0 and fighter.state.regeneration_off == 0 and not fighter.state.dead


def death_at(fighter: Fighter) -> int:
    """The Dying value that kills this fighter now."""
    return fighter.stats.death_at - fighter.state.doomed


def knock_out(rules: Rules, fighter: Fighter) -> None:
    state = fighter.state
    state.unconscious, state.asleep = True, False
    state.prone, state.shield_raised = rules.pathfinder, False


def wake(dice: Dice, fighter: Fighter) -> None:
    state = fighter.state
    if state.unconscious:
        state.unconscious, state.asleep = False, False
        dice.note("wakes", fighter.who, 0)


def die(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    knock_out(rules, fighter)
    state = fighter.state
    state.dead = True
    state.dying, state.doomed, state.persistent_count = 0, 0, 0
    dice.note("dies", fighter.who, 0)


def raise_dying(dice: Dice, rules: Rules, fighter: Fighter, by: int) -> None:
    """Gain Dying or raise it. This also applies Wounded, the move in the turn order, Hero Points and death."""
    state = fighter.state
    if rules.pathfinder and not state.dying:
        by += state.wounded
        state.fell = True
    knock_out(rules, fighter)
    dying = state.dying + by
    if is_regenerating(fighter):
        dying = min(dying, max(death_at(fighter) - 1, 1))
    fatal = dying >= death_at(fighter) and not is_regenerating(fighter)
    if state.hero_points and dice.choose("Hero Points", fighter.who, fatal):
        state.hero_points, state.dying = 0, 0
        dice.note("spends Hero Points", fighter.who, 0)
    elif fatal:
        die(dice, rules, fighter)
    else:
        state.dying = dying
        dice.note("dying", fighter.who, dying)


def stabilise(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    """End Dying. The fighter stays unconscious."""
    state = fighter.state
    if state.dying:
        state.dying = 0
        if rules.pathfinder:
            state.wounded += 1
        dice.note("stable", fighter.who, 0)


def bleed_below_zero(dice: Dice, rules: Rules, fighter: Fighter, amount: int) -> None:
    """Lose hit points by the d20 rules: disabled at 0, dying below it, dead at −10."""
    state, deadly = fighter.state, fighter.stats.hp + D20_DEATH_BELOW_ZERO
    state.damage = min(state.damage + amount, deadly)
    if state.damage >= deadly and not is_regenerating(fighter):
        die(dice, rules, fighter)
    elif state.damage > fighter.stats.hp:
        knock_out(rules, fighter)
        state.dying = 1
        dice.note("dying", fighter.who, 1)


def recovery_check(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    """Roll for a dying fighter at the start of its turn, and apply the result."""
    change = _recovery_roll(dice, rules, fighter)
    if change > 0 and rules.below_zero:
        bleed_below_zero(dice, rules, fighter, 1)
    elif change > 0:
        raise_dying(dice, rules, fighter, change)
    elif fighter.state.dying + change <= 0:
        stabilise(dice, rules, fighter)
    else:
        fighter.state.dying += change
        dice.note("dying", fighter.who, fighter.state.dying)


def _recovery_roll(dice: Dice, rules: Rules, fighter: Fighter) -> int:
    """Roll the ruleset's recovery check, and return the change in Dying."""
    stats, dying = fighter.stats, fighter.state.dying
    if rules.recovery == Recovery.HIGH_FACE:
        return -dying if _recovery_total(dice, rules, fighter, 0) >= _SOAK_STABLE_FROM else 1
    if rules.recovery == Recovery.FLAT_CHECK:
        dc = dice.term("base", 10) + dice.term("Dying", dying) + dice.term("recovery bonus", -stats.recovery_bonus)
        dc = dice.total("DC", dc)
        degree = graded_check(dice, "recovery", fighter.who, modifier(dice, rules, fighter, Number.RECOVERY), dc)
        return 1 - degree if degree >= SUCCESS else 2 - degree
    if rules.recovery == Recovery.PERCENTILE:
        # This is not a check, so no modifier applies.
        roll = dice.total("recovery", dice.roll("recovery", fighter.who, 1, 100))
        return -dying if roll <= _D20_STABLE_PERCENT else 1
    by_fortitude = rules.recovery == Recovery.FORTITUDE
    dc = dice.total("DC", _FORTITUDE_DC if by_fortitude else _CONSTITUTION_DC)
    check = _recovery_total(dice, rules, fighter, stats.saves[Save.FORTITUDE] if by_fortitude else stats.constitution)
    if check >= dc:
        return -dying if check >= _STABLE_TOTAL else 0
    degrees_of_failure = (dc - check + _POINTS_PER_DEGREE - 1) // _POINTS_PER_DEGREE
    return degrees_of_failure if by_fortitude else stats.death_at


def _recovery_total(dice: Dice, rules: Rules, fighter: Fighter, bonus: int) -> int:
    bonus = dice.term("bonus", bonus) + modifier(dice, rules, fighter, Number.RECOVERY)
    return dice.total("recovery", dice.roll("recovery", fighter.who, 1, 20) + bonus)
