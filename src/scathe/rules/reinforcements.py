"""Newcomers who take the place of the fallen."""

from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.gaining import gain
from scathe.rules.fight import Fight, Fighter
from scathe.rules.order import link_after


def begin_with_conditions(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    """Give a fighter who is new to the fight the conditions that its stat block lists."""
    for change in fighter.stats.starts_with:
        gain(dice, fight, NONE, fighter, NONE, change, False)
    fighter.state.fell = False  # A fighter who starts the fight down does not move in the turn order.


def reinforce(dice: Dice, fight: Fight, newcomer: Fighter, leader: Fighter) -> None:
    """Bring a newcomer into the fight, directly after `leader` in the turn order.

    `leader` is the fighter who fell, or the previous newcomer, so that newcomers act in their order of arrival.
    """
    newcomer.present = True
    link_after(fight, newcomer, leader)
    dice.note("joins after", newcomer.who, leader.who)
    begin_with_conditions(dice, fight, newcomer)
