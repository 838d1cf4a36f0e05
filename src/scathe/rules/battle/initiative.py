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
    if count <= _FEW:  # Compiled rules have no `list.sort`.
        _sort_few(keys, count)
    else:
        _shell_sort(keys, count)
    for place in range(count):
        link(fight, fight.fighters[who_of(keys[place])], NONE)


def _sort_few(keys: list[int], count: int) -> None:
    """Comparing every pair is quicker here than having the processor guess where each key belongs."""
    for end in range(1, count):
        key = keys[end]
        for place in range(end):
            keys[place], key = min(keys[place], key), max(keys[place], key)
        keys[end] = key


def _shell_sort(keys: list[int], count: int) -> None:
    gap = 1
    while gap * _FEW < count:
        gap = gap * 3 + 1
    while gap:
        for start in range(gap, count):
            key, place = keys[start], start
            while place >= gap and keys[place - gap] > key:
                keys[place] = keys[place - gap]
                place -= gap
            keys[place] = key
        gap //= 3
