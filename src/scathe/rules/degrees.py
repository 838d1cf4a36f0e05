"""Degrees of success. Games that have fewer than four use the middle ones."""

from scathe.rules.dice import Dice

CRITICAL_FAILURE = 0
FAILURE = 1
SUCCESS = 2
CRITICAL_SUCCESS = 3

CRITICAL_GAP = 10
"""By how much a check usually has to beat or miss its DC to be critical."""


def degree_of(face: int, margin: int, critical_gap: int) -> int:
    """Pathfinder's degree for a check that beat its DC by `margin`. A natural 20 or 1 moves it one step."""
    degree = (margin > -CRITICAL_GAP) + (margin >= 0) + (margin >= critical_gap) + (face == 20) - (face == 1)
    return min(max(degree, CRITICAL_FAILURE), CRITICAL_SUCCESS)


def graded_check(dice: Dice, label: str, who: int, bonus: int, dc: int) -> int:
    """The degree of a Pathfinder check. The caller has stated `dc` as a total, and then the terms of `bonus`."""
    face = dice.roll(label, who, 1, 20)
    degree = dice.result("degree", degree_of(face, dice.total(label, face + bonus) - dc, CRITICAL_GAP))
    dice.note("degree", who, degree)
    return degree


def plain_check(dice: Dice, label: str, who: int, bonus: int, dc: int) -> int:
    """`SUCCESS` or `FAILURE`, for a check on which no face is special."""
    check = dice.total(label, dice.roll(label, who, 1, 20) + bonus)
    degree = dice.result("degree", SUCCESS if check >= dc else FAILURE)
    dice.note("degree", who, degree)
    return degree
