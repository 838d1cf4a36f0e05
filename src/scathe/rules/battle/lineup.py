"""Putting a simulated fight's combatants in their order."""

from scathe.rules.battle.records import Battle
from scathe.rules.dice import Dice
from scathe.rules.order import link, order_key, roll_initiative, who_of
from scathe.rules.stats import NONE

_FEW = 16


def line_up(dice: Dice, battle: Battle) -> None:
    fight, keys, count = battle.fight, battle.scratch, 0
    for who in range(len(fight.fighters)):
        if battle.soldiers[who].present:
            roll_initiative(dice, fight.fighters[who])
            keys[count] = order_key(fight.fighters[who])
            count += 1
    _sort(keys, count)
    for place in range(count):
        link(fight, fight.fighters[who_of(keys[place])], NONE)


def _sort(keys: list[int], count: int) -> None:
    """Shell sort of the first `count`. Compiled rules have no `list.sort`."""
    gap = 1
    while gap * _FEW < count:
        gap = gap * 3 + 1
    while gap:
        for start in range(gap, count):
            key, place = keys[start], start
            # For a few, going all the way is quicker than having the processor guess where to stop.
            while place >= gap and (count <= _FEW or keys[place - gap] > key):
                keys[place], key = max(keys[place - gap], key), min(keys[place - gap], key)
                place -= gap
            keys[place] = key
        gap //= 3
