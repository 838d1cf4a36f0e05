"""Newcomers who take the place of the fallen."""

from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.gaining import gain
from scathe.rules.fight import Fight, Fighter
from scathe.rules.order import link_after


def begin_with_conditions(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    """Give a fighter who is new to the fight the conditions that its stat block lists."""
    for change in fighter.stats.starts_with:
        gain(dice, fight, NONE, fighter, NONE, change, False)
    fighter.state.fell = False  # It went down before it had a position in the order.


def reinforce(dice: Dice, fight: Fight, newcomer: Fighter, leader: Fighter) -> None:
    """`leader` is the one who fell, or the newcomer before this one, so that they act in the order of arriving."""
    newcomer.present = True
    link_after(fight, newcomer, leader)
    dice.note("joins after", newcomer.who, leader.who)
    begin_with_conditions(dice, fight, newcomer)
