"""Whom to attack. Melee reaches a back rank only once its side's front rank is down."""

from scathe.rules.battle.muster import WHO_LIMIT
from scathe.rules.battle.records import Battle, Line, Role, Targeting
from scathe.rules.dice import Dice
from scathe.rules.stats import NONE


def _exposed(battle: Battle, line: Line, ranged: bool) -> int:
    """How many of the line can be reached."""
    return line.count if line.screen == NONE or ranged or not battle.lines[line.screen].count else 0


def enemies_in_reach(battle: Battle, role: Role, ranged: bool) -> int:
    count = 0
    for place in role.enemy_lines:
        count += _exposed(battle, battle.lines[place], ranged)
    return count


def nth_enemy(battle: Battle, role: Role, ranged: bool, nth: int) -> int:
    for place in role.enemy_lines:
        line = battle.lines[place]
        exposed = _exposed(battle, line, ranged)
        if nth < exposed:
            return line.able[nth]
        nth -= exposed
    return NONE


def choose_target(dice: Dice, battle: Battle, role: Role, ranged: bool) -> int:
    """An enemy who can act or, failing that, one who is regenerating. There is one while the fight lasts."""
    best = 0
    if role.targeting == Targeting.RANDOM:
        count = enemies_in_reach(battle, role, ranged)
        if count:
            return nth_enemy(battle, role, ranged, dice.pick(count))
    else:
        for place in role.enemy_lines:
            line = battle.lines[place]
            if _exposed(battle, line, ranged):
                focus = role.targeting == Targeting.FOCUS
                best = max(best, 2 * WHO_LIMIT - 1 - line.members[line.first_seat] if focus else line.most_hurt[1])
    return WHO_LIMIT - 1 - (best & (WHO_LIMIT - 1)) if best else _regenerating_enemy(battle, role)


def _regenerating_enemy(battle: Battle, role: Role) -> int:
    for who in range(len(battle.soldiers)):
        if battle.soldiers[who].stands and battle.soldiers[who].role.side != role.side:
            return who
    return NONE
