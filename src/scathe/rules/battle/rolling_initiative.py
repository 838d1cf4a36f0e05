"""Putting a simulated fight's combatants in their order."""

from scathe.rules.battle.battle_state import Battle
from scathe.rules.dice import NONE, Dice
from scathe.rules.hints import sort_first
from scathe.rules.order import link, link_after, order_key, roll_initiative, who_of


def roll_turn_order(dice: Dice, battle: Battle) -> None:
    fight, keys, count = battle.fight, battle.scratch, 0
    for fighter in fight.fighters:
        if fighter.present and fighter.master == NONE:
            roll_initiative(dice, fight.rules, fighter)
            keys[count] = order_key(fighter)
            count += 1
    sort_first(keys, count)
    for index in range(count):
        link(fight, fight.fighters[who_of(keys[index])], NONE)
    for nth in range(len(battle.companions), 0, -1):  # Each goes directly after its master, so the last goes first.
        who = battle.companions[nth - 1]
        companion = fight.fighters[who]
        link_after(fight, companion, fight.fighters[companion.master])
        dice.note("initiative", who, companion.initiative)
