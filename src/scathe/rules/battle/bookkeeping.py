"""Keeping count of who can still act, as fighters fall, rise, join and flee."""

from scathe.rules.battle.records import Battle, Line, Soldier
from scathe.rules.dice import Dice
from scathe.rules.dying import is_regenerating
from scathe.rules.hints import rarely
from scathe.rules.order import link, move_if_fallen, unlink
from scathe.rules.state import Fighter, State
from scathe.rules.stats import NONE, Rules
from scathe.rules.thresholds import steps_of

WHOLLY_HURT = 10_000
WHO_LIMIT = 2**15


def wounds_of(state: State) -> int:
    return state.hits + state.injuries + state.bruised + state.bloodied + state.damage


def hurt_of(rules: Rules, fighter: Fighter) -> int:
    """Its ranks of wounds, or the share of its hit points or of its track that it has lost."""
    if rules.thresholds:
        return min(steps_of(fighter.state) * WHOLLY_HURT // fighter.stats.track.length, WHOLLY_HURT)
    wounds = wounds_of(fighter.state)
    return min(wounds * WHOLLY_HURT // fighter.stats.hp if rules.hit_points else wounds, WHOLLY_HURT)


def settle(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """Bring the order and the muster up to date with whatever has just happened to the fighter."""
    soldier = battle.soldiers[fighter.who]
    if rarely(fighter.state.unconscious | (soldier.slot == NONE) | battle.ranks_hurt):
        _resettle(dice, battle, fighter)
    soldier.marked = wounds_of(fighter.state) > 0


def _resettle(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    soldier, outcome, now = battle.soldiers[fighter.who], battle.outcome, battle.fight.round
    was_able, hero = soldier.slot != NONE, fighter.stats.hero
    retires = was_able and fighter.state.unconscious and (fighter.state.dead | (not soldier.role.can_rise))
    # One who takes no more turns needs no new place, except to show its reinforcements where to join.
    needs_a_place = not soldier.retired and (not retires or rarely(soldier.role.reinforcements_each))
    if battle.fight.rules.pathfinder and needs_a_place:
        move_if_fallen(dice, battle.fight, fighter)
    muster(battle, fighter)
    if was_able and fighter.state.unconscious:
        outcome.dropped_before_acting += hero & (not soldier.acted)
        outcome.dropped_by_one_blow += hero & (not soldier.marked)
        soldier.dropped, soldier.down_since = True, now
        if rarely(soldier.role.reinforcements_each):
            _reinforce(dice, battle, fighter)
        if retires:
            soldier.retired = True
            unlink(battle.fight, fighter)
    elif not was_able and soldier.slot != NONE:
        outcome.rounds_out += hero * (now - soldier.down_since)


def muster(battle: Battle, fighter: Fighter) -> None:
    """Count the fighter in or out of its line and its side, as its state now is."""
    soldier = battle.soldiers[fighter.who]
    line, side = battle.lines[soldier.role.line], battle.sides[soldier.role.side]
    able = soldier.present & (not fighter.state.unconscious)
    if able and soldier.slot == NONE:
        line.first = min(line.first, fighter.who) if line.count else fighter.who
        soldier.slot, line.able[line.count] = line.count, fighter.who
        line.count += 1
    elif not able and soldier.slot != NONE:
        _leave_line(battle, line, soldier)
    stands = able or (soldier.present and is_regenerating(fighter))
    battle.sides_standing -= side.standing > 0
    side.standing += stands - soldier.stands
    battle.sides_standing += side.standing > 0
    soldier.stands = stands
    if rarely(battle.ranks_hurt):
        # The larger key wins: the more hurt, and then the earlier listed.
        key = (hurt_of(battle.fight.rules, fighter) + 2) * WHO_LIMIT - 1 - fighter.who
        _rank(line.most_hurt, len(line.members) + soldier.seat, key * able)


def _leave_line(battle: Battle, line: Line, soldier: Soldier) -> None:
    line.count -= 1
    last = line.able[line.count]
    line.able[soldier.slot], battle.soldiers[last].slot = last, soldier.slot
    soldier.slot = NONE
    while line.count and battle.soldiers[line.first].slot == NONE:
        line.first = line.members[battle.soldiers[line.first].seat + 1]


def _rank(tree: list[int], node: int, key: int) -> None:
    tree[node] = key
    while node > 1:
        node >>= 1
        tree[node] = max(tree[2 * node], tree[2 * node + 1])


def _reinforce(dice: Dice, battle: Battle, fallen: Fighter) -> None:
    role = battle.soldiers[fallen.who].role
    reserve = battle.reserves[role.kind]
    for _ in range(min(role.reinforcements_each, reserve.end - reserve.next)):
        newcomer = battle.fight.fighters[reserve.next]
        reserve.next += 1
        battle.soldiers[newcomer.who].present = True
        newcomer.initiative = fallen.initiative
        link(battle.fight, newcomer, fallen.after)
        muster(battle, newcomer)
        dice.note("joins after", newcomer.who, fallen.who)


def flee(dice: Dice, battle: Battle, leader: Fighter) -> None:
    """All of the leader's side who can act leave the fight. The leader goes last, so that its turn can pass on."""
    for who in battle.sides[battle.soldiers[leader.who].role.side].members:
        if who != leader.who and battle.soldiers[who].slot != NONE:
            _withdraw(dice, battle, battle.fight.fighters[who])
    _withdraw(dice, battle, leader)


def _withdraw(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    battle.soldiers[fighter.who].present = False
    unlink(battle.fight, fighter)
    muster(battle, fighter)
    dice.note("flees", fighter.who, 0)
