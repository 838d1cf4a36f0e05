"""Whom to attack. Melee reaches a back rank only once its side's front rank is down."""

from scathe.rules.battle.bookkeeping import WHO_LIMIT
from scathe.rules.battle.records import Battle, Line, Role, Soldier, Targeting
from scathe.rules.dice import Dice
from scathe.rules.hints import rarely, usually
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


def choose_target(dice: Dice, battle: Battle, soldier: Soldier) -> int:
    """An enemy who can act or, failing that, one who is regenerating. There is one while the fight lasts."""
    role = soldier.role
    line = battle.lines[soldier.facing]
    if rarely(role.looks_around | (not line.count)):
        line = battle.lines[_choose_line(dice, battle, role)]
        if not line.count:
            return _regenerating_enemy(battle, role)
    if usually(role.targeting == Targeting.FOCUS):
        return line.first
    if role.targeting == Targeting.RANDOM:
        return line.able[dice.pick(line.count)]
    return WHO_LIMIT - 1 - line.most_hurt[1] % WHO_LIMIT


def _choose_line(dice: Dice, battle: Battle, role: Role) -> int:
    """The enemy line that holds the target. It is an empty one if no enemy can act."""
    best, chosen = 0, role.enemy_lines[0]
    enemies = enemies_in_reach(battle, role, role.shoots)
    if role.targeting == Targeting.RANDOM and enemies:
        return battle.soldiers[nth_enemy(battle, role, role.shoots, dice.pick(enemies))].role.line
    for place in role.enemy_lines:
        line = battle.lines[place]
        if _exposed(battle, line, role.shoots):
            claim = line.most_hurt[1] if role.targeting == Targeting.WEAKEST else WHO_LIMIT - line.first
            if claim > best:
                best, chosen = claim, place
    return chosen


def _regenerating_enemy(battle: Battle, role: Role) -> int:
    for who in range(len(battle.soldiers)):
        if battle.soldiers[who].stands and battle.soldiers[who].role.side != role.side:
            return who
    return NONE
