"""Whom to attack. Melee reaches a back rank only once its side's front rank is down."""

from scathe.rules.battle.battle_state import Battle, BattleLine, Status, Strategy, Targeting, TargetPlan
from scathe.rules.battle.bookkeeping import WHO_LIMIT
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Behaviour, Known
from scathe.rules.effects.ending import first_with
from scathe.rules.fight import Fighter


def _reachable_count(battle: Battle, line: BattleLine, ranged: bool) -> int:
    """How many of the line can be reached."""
    return line.count if line.screen == NONE or ranged or not battle.lines[line.screen].count else 0


def enemies_in_reach(battle: Battle, strategy: Strategy, ranged: bool) -> int:
    count = 0
    for index in strategy.enemy_lines:
        count += _reachable_count(battle, battle.lines[index], ranged)
    return count


def nth_enemy(battle: Battle, strategy: Strategy, ranged: bool, nth: int) -> int:
    for index in strategy.enemy_lines:
        line = battle.lines[index]
        reachable = _reachable_count(battle, line, ranged)
        if nth < reachable:
            return line.able[nth]
        nth -= reachable
    return NONE


def plan_against(battle: Battle, strategy: Strategy, target: Fighter) -> TargetPlan:
    return strategy.plans[battle.statuses[target.who].strategy.kind]


def choose_target(dice: Dice, battle: Battle, fighter: Fighter, status: Status) -> int:
    """Choose an enemy who can fight, or a fallen one to finish off. There is always one while the fight lasts."""
    strategy = status.strategy
    if strategy.finishes_fallen and _is_down_but_alive(battle, status.victim):
        return status.victim
    if battle.fight.rules.abilities and strategy.stays_on_target:
        engaged = _engaged_enemy(battle, fighter, status)
        if engaged != NONE:
            return engaged
    who = _by_targeting(dice, battle, status)
    if battle.fight.rules.abilities and _is_best_left_alone(battle.fight.fighters[who]):
        return _another_than(battle, strategy, who)
    return who


def _by_targeting(dice: Dice, battle: Battle, status: Status) -> int:
    strategy, line = status.strategy, battle.lines[status.facing]
    if strategy.looks_around or not line.count:
        line = battle.lines[_choose_line(dice, battle, strategy)]
    if strategy.targeting == Targeting.FOCUS:
        return line.first
    if strategy.targeting == Targeting.RANDOM:
        return line.able[dice.pick(line.count)]
    return WHO_LIMIT - 1 - line.most_hurt[1] % WHO_LIMIT


def _is_best_left_alone(enemy: Fighter) -> bool:
    """Whether the enemy is swallowed, asleep or compelled, and so does no harm for now."""
    state = enemy.state
    return state.conditions & Known.SWALLOWED != 0 or state.behaviour == Behaviour.COMPELLED or state.asleep


def _another_than(battle: Battle, strategy: Strategy, who: int) -> int:
    """The first enemy in reach who is worth attacking, or else `who`."""
    for nth in range(enemies_in_reach(battle, strategy, strategy.shoots)):
        other = nth_enemy(battle, strategy, strategy.shoots, nth)
        if not _is_best_left_alone(battle.fight.fighters[other]):
            return other
    return who


def _is_down_but_alive(battle: Battle, who: int) -> bool:
    if who == NONE:
        return False
    victim = battle.fight.fighters[who]
    return victim.present and victim.state.unconscious and not victim.state.dead


def _engaged_enemy(battle: Battle, fighter: Fighter, status: Status) -> int:
    """An enemy that the fighter is already fighting or that has moved next to it, or else `NONE`."""
    fighters, conditions = battle.fight.fighters, fighter.state.conditions
    if conditions & Known.SWALLOWED:
        swallower = fighter.state.effects[first_with(fighter.state, Known.SWALLOWED)].source
        if _is_able_enemy(battle, fighter, swallower):
            return swallower
    if _is_able_enemy(battle, fighter, fighter.foe) and not _is_best_left_alone(fighters[fighter.foe]):
        return fighter.foe
    if not status.strategy.moves or (status.strategy.casts and status.strategy.targeting != Targeting.RANDOM):
        return NONE
    is_pressed = _is_able_enemy(battle, fighter, status.pressed_by) and fighters[status.pressed_by].foe == fighter.who
    return status.pressed_by if is_pressed and not _is_best_left_alone(fighters[status.pressed_by]) else NONE


def _is_able_enemy(battle: Battle, fighter: Fighter, who: int) -> bool:
    return who != NONE and battle.statuses[who].slot != NONE and battle.fight.fighters[who].side != fighter.side


def _choose_line(dice: Dice, battle: Battle, strategy: Strategy) -> int:
    """The enemy line that holds the target."""
    if strategy.targeting == Targeting.RANDOM:
        nth = dice.pick(enemies_in_reach(battle, strategy, strategy.shoots))
        return battle.statuses[nth_enemy(battle, strategy, strategy.shoots, nth)].strategy.line
    best, chosen = 0, strategy.enemy_lines[0]
    for index in strategy.enemy_lines:
        line = battle.lines[index]
        if _reachable_count(battle, line, strategy.shoots):
            priority = line.most_hurt[1] if strategy.targeting == Targeting.WEAKEST else WHO_LIMIT - line.first
            if priority > best:
                best, chosen = priority, index
    return chosen


def anyone_else(dice: Dice, battle: Battle, fighter: Fighter) -> int:
    """Whom a confused fighter attacks: anyone on any side who can fight, but not itself."""
    status, others = battle.statuses[fighter.who], -1
    for line in battle.lines:
        others += line.count
    nth = dice.pick(others)
    for index in range(len(battle.lines)):
        line = battle.lines[index]
        if index == status.strategy.line and nth >= status.slot:
            nth += 1
        if nth < line.count:
            return line.able[nth]
        nth -= line.count
    return NONE
