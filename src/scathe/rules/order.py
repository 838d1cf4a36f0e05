"""Initiative, and each fighter's position in the turn order."""

from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.modifiers import modifier
from scathe.rules.fight import Fight, Fighter
from scathe.rules.numbers import Number
from scathe.rules.stats import Rules

_WHO_BITS = 20


def roll_initiative(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    bonus = dice.term("bonus", fighter.stats.initiative) + dice.term("Injuries", -fighter.state.injuries)
    bonus += modifier(dice, rules, fighter, Number.INITIATIVE)
    fighter.initiative = dice.total("initiative", dice.roll("initiative", fighter.who, 1, 20) + bonus)
    dice.note("initiative", fighter.who, fighter.initiative)


def order_key(fighter: Fighter) -> int:
    """A sort key for the turn order: highest initiative first, then foes before the party, then as listed."""
    return ((fighter.stats.hero - 2 * fighter.initiative) << _WHO_BITS) + fighter.who


def who_of(key: int) -> int:
    return key & ((1 << _WHO_BITS) - 1)


def link(fight: Fight, fighter: Fighter, successor: int) -> None:
    """Put the fighter into the order directly before `successor`, or last if that is `NONE`."""
    fighter.before = fight.last if successor == NONE else fight.fighters[successor].before
    fighter.after = successor
    _join(fight, fighter.before, fighter.who)
    _join(fight, fighter.who, successor)


def link_after(fight: Fight, fighter: Fighter, leader: Fighter) -> None:
    """Put the fighter directly after `leader` in the order. This is for reinforcements and companions."""
    fighter.initiative = leader.initiative
    link(fight, fighter, leader.after)


def unlink(fight: Fight, fighter: Fighter) -> None:
    """Take the fighter out of the order. It keeps its `after`, so that its own turn can still pass on."""
    _join(fight, fighter.before, fighter.after)


def _join(fight: Fight, earlier: int, later: int) -> None:
    if earlier == NONE:
        fight.first = later
    else:
        fight.fighters[earlier].after = later
    if later == NONE:
        fight.last = earlier
    else:
        fight.fighters[later].before = earlier


def move_if_fallen(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    """Move a fighter who has just gone down to directly before the present turn, unless that turn is its own."""
    if fighter.state.fell:
        fighter.state.fell = False
        may_act_again = fight.rules.abilities or fighter.stats.always_rolls or fighter.stats.has_upkeep
        if may_act_again and fight.turn != NONE and fight.turn != fighter.who:
            unlink(fight, fighter)
            link(fight, fighter, fight.turn)
            dice.note("moves before", fighter.who, fight.turn)
