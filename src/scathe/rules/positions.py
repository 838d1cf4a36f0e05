"""Who is within reach of whom.

There is no map, so each fighter only records the one enemy that it has moved next to.
"""

from scathe.rules.dice import NONE
from scathe.rules.fight import Fight, Fighter


def are_engaged(one: Fighter, other: Fighter) -> bool:
    return one.foe == other.who or other.foe == one.who


def is_within(user: Fighter, target: Fighter, catches: int) -> bool:
    """Whether the target is in an area around the user that is large enough for `catches` targets."""
    return are_engaged(user, target) or 0 <= target.nearness < catches


def close_with(fight: Fight, fighter: Fighter, foe: int) -> None:
    """Move the fighter away from its present foe and next to `foe`, which may be `NONE`."""
    if fighter.foe != NONE:
        fight.fighters[fighter.foe].attackers -= 1
    fighter.foe = foe
    if foe != NONE:
        fight.fighters[foe].attackers += 1


def disengage(fight: Fight, fighter: Fighter) -> None:
    """Move the fighter out of everyone's reach."""
    close_with(fight, fighter, NONE)
    for other in fight.fighters:
        if not fighter.attackers:
            return
        if other.foe == fighter.who:
            close_with(fight, other, NONE)
