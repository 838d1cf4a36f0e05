"""Checks and their degrees of success. Games that have fewer than four degrees use the middle ones."""

from scathe.rules.dice import Dice
from scathe.rules.effects.modifiers import modifier
from scathe.rules.fight import Fighter
from scathe.rules.numbers import Number
from scathe.rules.stats import Rules

CRITICAL_FAILURE = 0
FAILURE = 1
SUCCESS = 2
CRITICAL_SUCCESS = 3

CRITICAL_GAP = 10
"""By how much a check usually has to beat or miss its DC to be critical."""


def degree_of(face: int, margin: int, critical_gap: int) -> int:
    """Pathfinder's degree for a check that beat its DC by `margin`. A natural 20 or 1 moves it one step."""
    steps_passed = (margin > -CRITICAL_GAP) + (margin >= 0) + (margin >= critical_gap)
    return shifted_degree(steps_passed, (face == 20) - (face == 1))


def shifted_degree(degree: int, steps: int) -> int:
    return min(max(degree + steps, CRITICAL_FAILURE), CRITICAL_SUCCESS)


def succeeds_by_d20_rules(face: int, margin: int) -> bool:
    """An attack or a save, on which a natural 20 always succeeds and a natural 1 always fails."""
    return (face == 20) | ((face != 1) & (margin >= 0))


def graded_check(dice: Dice, label: str, who: int, bonus: int, dc: int) -> int:
    """The degree of a Pathfinder check. The caller has stated `dc` as a total, and then the terms of `bonus`."""
    face = dice.roll(label, who, 1, 20)
    return _note_degree(dice, who, degree_of(face, dice.total(label, face + bonus) - dc, CRITICAL_GAP))


def plain_check(dice: Dice, label: str, who: int, bonus: int, dc: int) -> int:
    """Roll a check on which a natural 1 or 20 is not special, and return `SUCCESS` or `FAILURE`."""
    check = dice.total(label, dice.roll(label, who, 1, 20) + bonus)
    return _note_degree(dice, who, SUCCESS if check >= dc else FAILURE)


def skill_check(dice: Dice, rules: Rules, label: str, who: int, bonus: int, dc: int) -> int:
    if rules.pathfinder:
        return graded_check(dice, label, who, bonus, dc)
    return plain_check(dice, label, who, bonus, dc)


def saving_throw(dice: Dice, rules: Rules, label: str, who: int, bonus: int, dc: int) -> int:
    if rules.pathfinder:
        return graded_check(dice, label, who, bonus, dc)
    face = dice.roll(label, who, 1, 20)
    succeeds = succeeds_by_d20_rules(face, dice.total(label, face + bonus) - dc)
    return _note_degree(dice, who, SUCCESS if succeeds else FAILURE)


def passes_flat_check(dice: Dice, rules: Rules, fighter: Fighter, dc: int) -> bool:
    dc = dice.total("DC", dc)
    bonus = modifier(dice, rules, fighter, Number.FLAT_CHECK)
    return plain_check(dice, "flat check", fighter.who, bonus, dc) == SUCCESS


def _note_degree(dice: Dice, who: int, degree: int) -> int:
    degree = dice.result("degree", degree)
    dice.note("degree", who, degree)
    return degree
