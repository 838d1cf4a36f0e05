"""Initiative and the turn order."""

from scathe.rules.dice import Dice
from scathe.rules.state import Fight, Fighter
from scathe.rules.stats import NONE
from scathe.rules.turns import start_turn, takes_turns

_WHO_BITS = 20


def roll_initiative(dice: Dice, fighter: Fighter) -> None:
    bonus = dice.term("bonus", fighter.stats.initiative) + dice.term("Injuries", -fighter.state.injuries)
    fighter.initiative = dice.total("initiative", dice.roll("initiative", fighter.who, 1, 20) + bonus)
    dice.note("initiative", fighter.who, fighter.initiative)


def order_key(fighter: Fighter) -> int:
    """The lowest acts first: by initiative, then foes before the party, then as listed."""
    return ((fighter.stats.hero - 2 * fighter.initiative) << _WHO_BITS) + fighter.who


def who_of(key: int) -> int:
    return key & ((1 << _WHO_BITS) - 1)


def link(fight: Fight, fighter: Fighter, successor: int) -> None:
    """Put the fighter into the order directly before `successor`, or last if that is `NONE`."""
    fighter.before = fight.last if successor == NONE else fight.fighters[successor].before
    fighter.after = successor
    _join(fight, fighter.before, fighter.who)
    _join(fight, fighter.who, successor)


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
    """One who has just gone down moves to directly before the present turn, unless that is its own."""
    if fighter.state.fell:
        fighter.state.fell = False
        if fight.turn != NONE and fight.turn != fighter.who:
            unlink(fight, fighter)
            link(fight, fighter, fight.turn)
            dice.note("moves before", fighter.who, fight.turn)


def pass_turn(fight: Fight) -> None:
    """Give the turn to the next who takes turns. Somebody must. Before round 1 that is the first in the order."""
    give_turn(fight, NONE if fight.turn == NONE else fight.fighters[fight.turn].after)


def give_turn(fight: Fight, who: int) -> int:
    """Give the turn to `who`, or else the first after it who takes turns. Past the last, a new round begins."""
    first = fight.first
    while True:
        fight.round += who == NONE
        who = first if who == NONE else who
        if takes_turns(fight.fighters[who]):
            fight.turn = who
            return who
        who = fight.fighters[who].after


def open_turn(dice: Dice, fight: Fight) -> None:
    """Start the turn that `pass_turn` has just given."""
    dice.note("turn", fight.turn, fight.round)
    start_turn(dice, fight.rules, fight.fighters[fight.turn])
