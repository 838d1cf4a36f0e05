"""Keeping count of who can still fight, as fighters fall, rise, join and flee."""

from scathe.rules.battle.battle_state import Battle, BattleLine, Status
from scathe.rules.blows import after_change
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.status import can_fight
from scathe.rules.fight import Fighter
from scathe.rules.order import unlink
from scathe.rules.positions import close_with
from scathe.rules.reinforcements import reinforce
from scathe.rules.state import State, is_knocked_out
from scathe.rules.stats import Rules
from scathe.rules.thresholds import steps_of

WHOLLY_HURT = 10_000
WHO_LIMIT = 2**15


def _wounds_of(rules: Rules, state: State) -> int:
    if rules.hit_points:
        return state.damage
    return state.hits + state.injuries if rules.soaks else state.bruised + state.bloodied


def is_hurt(rules: Rules, state: State) -> bool:
    return _wounds_of(rules, state) > 0


def hurt_of(rules: Rules, fighter: Fighter) -> int:
    """How hurt the fighter is: its ranks of wounds, or the share of its hit points or track that it has lost."""
    if rules.thresholds:
        return min(steps_of(fighter.state) * WHOLLY_HURT // fighter.stats.track.length, WHOLLY_HURT)
    wounds = _wounds_of(rules, fighter.state)
    return min(wounds * WHOLLY_HURT // fighter.stats.hp if rules.hit_points else wounds, WHOLLY_HURT)


def update_counts(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    """Bring the counts up to date after something has happened to the fighter, and perhaps through it to others."""
    if not battle.fight.rules.abilities:
        _update(dice, battle, fighter)
    elif battle.fight.changed_count:
        _update_the_changed(dice, battle)


def _update_the_changed(dice: Dice, battle: Battle) -> None:
    fight, nth = battle.fight, 0
    while nth < fight.changed_count:  # A newcomer can add to the list.
        _update(dice, battle, fight.fighters[fight.changed[nth]])
        nth += 1
    for nth in range(fight.changed_count):
        fight.fighters[fight.changed[nth]].changed = False
    fight.changed_count = 0


def _update(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    status = battle.statuses[fighter.who]
    if not can_fight(battle.fight.rules, fighter) or status.slot == NONE or battle.ranks_hurt:
        _recount(dice, battle, fighter, status)
    status.hurt = is_hurt(battle.fight.rules, fighter.state)


def _recount(dice: Dice, battle: Battle, fighter: Fighter, status: Status) -> None:
    outcome, now, was_able = battle.outcome, battle.fight.round, status.slot != NONE
    count(battle, fighter)
    if was_able and status.slot == NONE and fighter.present:
        outcome.dropped_before_acting += fighter.stats.hero & (not status.acted)
        outcome.dropped_by_one_blow += fighter.stats.hero & (not status.hurt)
        status.dropped, status.down_since = True, now
        if status.strategy.reinforcements_each and is_knocked_out(fighter.state):
            _call_reinforcements(dice, battle, fighter)
        if fighter.state.dead or (is_knocked_out(fighter.state) and not status.strategy.can_rise):
            _remove_from_order(battle, fighter, status)
    elif not was_able and status.slot != NONE and fighter.stats.hero and status.dropped:
        outcome.rounds_out += now - status.down_since


def _remove_from_order(battle: Battle, fighter: Fighter, status: Status) -> None:
    """Take a fallen fighter out of the turn order, unless it is acting or a duration depends on its turn."""
    keeps_position = battle.fight.rules.abilities and (fighter.affected_to or fighter.state.will_wake)
    if not (status.retired or keeps_position or battle.fight.turn == fighter.who or battle.fight.turn == NONE):
        status.retired = True
        unlink(battle.fight, fighter)


def count(battle: Battle, fighter: Fighter) -> None:
    """Update the counts of the fighter's line and side, according to whether it can still fight."""
    status, rules = battle.statuses[fighter.who], battle.fight.rules
    line, side = battle.lines[status.strategy.line], battle.sides[fighter.side]
    is_able = can_fight(rules, fighter)
    if is_able and status.slot == NONE:
        line.first = min(line.first, fighter.who) if line.count else fighter.who
        _take_slot(battle, line, fighter.who, line.count)
        line.count += 1
        side.standing += 1
        if side.standing == 1:
            battle.sides_standing += 1
    elif not is_able and status.slot != NONE:
        _leave_line(battle, line, fighter, status)
        side.standing -= 1
        if side.standing == 0:
            battle.sides_standing -= 1
    if battle.ranks_hurt:
        # The larger key wins: the more hurt, and then the earlier listed.
        key = (hurt_of(rules, fighter) + 2) * WHO_LIMIT - 1 - fighter.who
        _update_tournament(line.most_hurt, len(line.members) + status.seat, key if is_able else 0)


def _take_slot(battle: Battle, line: BattleLine, who: int, slot: int) -> None:
    line.able[slot], battle.statuses[who].slot = who, slot
    if battle.fight.rules.abilities:
        battle.fight.fighters[who].nearness = line.depth + slot


def _leave_line(battle: Battle, line: BattleLine, fighter: Fighter, status: Status) -> None:
    line.count -= 1
    _take_slot(battle, line, line.able[line.count], status.slot)
    status.slot = NONE
    if battle.fight.rules.abilities:
        fighter.nearness = NONE
        close_with(battle.fight, fighter, NONE)
    while line.count and battle.statuses[line.first].slot == NONE:
        line.first = line.members[battle.statuses[line.first].seat + 1]


def _update_tournament(tree: list[int], node: int, key: int) -> None:
    tree[node] = key
    while node > 1:
        node >>= 1
        tree[node] = max(tree[2 * node], tree[2 * node + 1])


def _call_reinforcements(dice: Dice, battle: Battle, fallen: Fighter) -> None:
    strategy, leader = battle.statuses[fallen.who].strategy, fallen
    reserve = battle.reserves[strategy.kind]
    for _ in range(min(strategy.reinforcements_each, reserve.end - reserve.next)):
        newcomer = battle.fight.fighters[reserve.next]
        reserve.next += 1
        reinforce(dice, battle.fight, newcomer, leader)
        count(battle, newcomer)
        leader = newcomer


def flee(dice: Dice, battle: Battle, leader: Fighter) -> None:
    """All of the leader's side who can still fight leave the field."""
    for who in battle.sides[leader.side].members:
        if who != leader.who and battle.statuses[who].slot != NONE:
            _withdraw(dice, battle, battle.fight.fighters[who])
    _withdraw(dice, battle, leader)
    update_counts(dice, battle, leader)


def _withdraw(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    dice.note("flees", fighter.who, 0)
    fighter.present = False
    after_change(dice, battle.fight, fighter)
    count(battle, fighter)
