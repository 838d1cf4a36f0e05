"""Carrying out what a simulated combatant has decided. Each action is noted, so that the fight can be retold."""

from scathe.rules.actions import make_attack, spend_actions, use_power
from scathe.rules.battle.battle_state import Battle, Status
from scathe.rules.battle.bookkeeping import update_counts
from scathe.rules.damage_sources import Attack
from scathe.rules.dice import Dice
from scathe.rules.effects.definitions import Known
from scathe.rules.effects.status import refresh
from scathe.rules.fight import Fighter
from scathe.rules.positions import are_engaged, close_with
from scathe.rules.powers.power_record import Power
from scathe.rules.powers.reactions import answer_triggers, provoke


def strike_at(dice: Dice, battle: Battle, fighter: Fighter, status: Status, attack: Attack, target: Fighter) -> None:
    dice.note("attack", fighter.who, attack.index)
    _work_out_position(dice, battle, fighter, status, target, not attack.ranged)
    dice.note("aims at", fighter.who, target.who)
    make_attack(dice, battle.fight, fighter, attack, target, battle.blow)
    if battle.fight.rules.abilities or battle.blow.landed or attack.splash:
        update_counts(dice, battle, target)


def strike_once(dice: Dice, battle: Battle, fighter: Fighter, attack: Attack, target: Fighter) -> None:
    """Make one Strike, and count its dice toward `FightResult.blow_dice`."""
    battle.outcome.blow_dice -= dice.rolled
    strike_at(dice, battle, fighter, battle.statuses[fighter.who], attack, target)
    battle.outcome.blow_dice += dice.rolled


def _work_out_position(
    dice: Dice, battle: Battle, fighter: Fighter, status: Status, target: Fighter, is_melee: bool
) -> None:
    """Decide, without a map, whether the target is flanked and whether sneak attack or Pack Attack applies."""
    strategy, blow, rules = status.strategy, battle.blow, battle.fight.rules
    if strategy.finishes_fallen:
        status.victim = target.who
    if rules.abilities:
        if is_melee and fighter.foe != target.who:
            _close_in(battle, fighter, status, target)
        blow.flanked = is_melee and strategy.moves and target.attackers > 1 and target.side != fighter.side
        if blow.flanked:
            dice.note("flanked", fighter.who, target.who)
    if rules.rolls_damage and strategy.has_extra_dice:
        # Where nobody moves, the allies in the same rank are taken to be on the same target.
        on_the_target = target.attackers if strategy.moves else battle.lines[strategy.line].count
        blow.sneak = len(fighter.stats.sneak_attack) > 0 and not strategy.moves and is_melee and on_the_target > 1
        blow.pack = len(fighter.stats.pack_attack) > 0 and on_the_target > 2
        if blow.sneak:
            dice.note("sneak", fighter.who, target.who)
        if blow.pack:
            dice.note("pack", fighter.who, target.who)


def _close_in(battle: Battle, fighter: Fighter, status: Status, target: Fighter) -> None:
    close_with(battle.fight, fighter, target.who)
    battle.statuses[target.who].pressed_by, status.is_in_place = fighter.who, False


def use_on(dice: Dice, battle: Battle, fighter: Fighter, power: Power, count: int) -> None:
    """Use a power on the first `count` in `battle.scratch`."""
    fight, status, blow = battle.fight, battle.statuses[fighter.who], battle.blow
    dice.note_about("power", fighter.who, power.index, power.name)
    first = fight.fighters[battle.scratch[0]]
    blow.flanked, blow.sneak, blow.pack = False, False, False
    if len(power.strikes):
        _work_out_position(dice, battle, fighter, status, first, power.melee)
    elif power.melee and first.side != fighter.side:
        _close_in(battle, fighter, status, first)
    for nth in range(count):
        dice.note("aims at", fighter.who, battle.scratch[nth])
    battle.outcome.blow_dice -= 0 if power.heals else dice.rolled
    use_power(dice, fight, fighter, power, battle.scratch, count, blow)
    battle.outcome.blow_dice += 0 if power.heals else dice.rolled
    update_counts(dice, battle, fighter)


def use_on_self(dice: Dice, battle: Battle, fighter: Fighter, power: Power) -> None:
    battle.scratch[0] = fighter.who
    use_on(dice, battle, fighter, power, 1)


def is_within_reach(fighter: Fighter, status: Status, target: Fighter) -> bool:
    return not status.strategy.moves or status.is_in_place or are_engaged(fighter, target)


def can_move(fighter: Fighter) -> bool:
    return not fighter.state.prone and not fighter.state.conditions & Known.IMMOBILIZED


def stride_to(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter) -> None:
    dice.note("strides", fighter.who, target.who)
    if _start_moving(dice, battle, fighter):
        _close_in(battle, fighter, battle.statuses[fighter.who], target)
    _finish_moving(dice, battle, fighter)


def stand_up(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    dice.note("stands", fighter.who, 0)
    if _start_moving(dice, battle, fighter):
        fighter.state.prone = False
        refresh(battle.fight.rules, fighter)
    _finish_moving(dice, battle, fighter)


def _start_moving(dice: Dice, battle: Battle, fighter: Fighter) -> bool:
    """Pay for a move, and return whether it gets past any Reactive Strike. Moving is free outside Pathfinder."""
    if battle.fight.rules.pathfinder:
        spend_actions(battle.fight, fighter, 1)
    fighter.state.hits_in_a_row = 0
    may_provoke = battle.fight.rules.abilities and len(fighter.watchers.strikers)
    return not may_provoke or provoke(dice, battle.fight, fighter, False, False)


def _finish_moving(dice: Dice, battle: Battle, fighter: Fighter) -> None:
    if battle.fight.rules.abilities and battle.fight.changed_count:
        answer_triggers(dice, battle.fight)
        update_counts(dice, battle, fighter)
