"""What a simulated combatant does with its turn: it gets up, helps its allies, attacks, and raises a shield."""

from scathe.rules.actions import raise_shield
from scathe.rules.battle.acting import (
    can_move,
    is_within_reach,
    stand_up,
    stride_to,
    strike_at,
    strike_once,
    use_on_self,
)
from scathe.rules.battle.battle_state import Battle, Status
from scathe.rules.battle.bookkeeping import flee
from scathe.rules.battle.choosing_powers import use_best_power
from scathe.rules.battle.choosing_targets import choose_target, plan_against
from scathe.rules.battle.helping_allies import aid_ally, heal_ally, wake_ally
from scathe.rules.battle.hindrances import deal_with_own_effects, sustain_if_needed
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Known
from scathe.rules.effects.status import conditions_mask
from scathe.rules.fight import Fighter
from scathe.rules.positions import are_engaged
from scathe.rules.powers.limits import can_react
from scathe.rules.powers.power_record import Trigger
from scathe.rules.powers.protecting import has_whole_shield
from scathe.rules.stats import Rules
from scathe.rules.turns import actions_left, strikes_in

_STRIKES_BEFORE_A_SHIELD = 2
_MAX_STEPS = 30
"""A bound on the decisions of one turn, so that no mix of free actions can go on for ever."""


def act(dice: Dice, battle: Battle, fighter: Fighter, status: Status) -> None:
    rules = battle.fight.rules
    actions = actions_left(rules, fighter)
    if actions == 0:
        return
    status.acted = True
    if rules.abilities and fighter.state.effect_count and not deal_with_own_effects(dice, battle, fighter, status):
        return
    if (rules.pathfinder or rules.effects) and fighter.state.prone and _can_stand(rules, fighter):
        stand_up(dice, battle, fighter)
        actions = _usable_actions(battle, fighter)
    if status.strategy.looks_to_allies and battle.sides_standing > 1:
        _flee_or_help_allies(dice, battle, fighter, status)
        actions = _usable_actions(battle, fighter)
    if rules.abilities:
        _fight_with_powers(dice, battle, fighter, status)
    else:
        _only_strike(dice, battle, fighter, status, actions)
    if rules.pathfinder and fighter.stats.shield_bonus and _can_raise_shield(battle, fighter):
        raise_shield(dice, battle.fight, fighter)


def _usable_actions(battle: Battle, fighter: Fighter) -> int:
    return actions_left(battle.fight.rules, fighter) if battle.sides_standing > 1 and fighter.present else 0


def _can_stand(rules: Rules, fighter: Fighter) -> bool:
    return actions_left(rules, fighter) > 0 and not fighter.state.conditions & Known.IMMOBILIZED


def _flee_or_help_allies(dice: Dice, battle: Battle, fighter: Fighter, status: Status) -> None:
    side = battle.sides[fighter.side]
    if side.standing <= side.flees_at and status.slot != NONE:
        flee(dice, battle, fighter)
        return
    if battle.fight.rules.abilities:
        if status.strategy.wakes_sleepers:
            wake_ally(dice, battle, fighter)
        heal_ally(dice, battle, fighter, status.strategy)
    if status.strategy.gives_aid and battle.sides_standing > 1:
        aid_ally(dice, battle, fighter, status.strategy)


def _can_raise_shield(battle: Battle, fighter: Fighter) -> bool:
    return has_whole_shield(fighter) and not fighter.state.shield_raised and _usable_actions(battle, fighter) > 0


def _strikes_to_make(rules: Rules, fighter: Fighter, actions: int) -> int:
    """A shield gets the action that would otherwise be a third attack."""
    strikes = strikes_in(rules, fighter, actions) if len(fighter.stats.attacks) else 0
    if rules.pathfinder and fighter.stats.shield_bonus and has_whole_shield(fighter) and strikes == actions:
        is_third = fighter.state.attacks_made + strikes > _STRIKES_BEFORE_A_SHIELD
        return strikes - 1 if is_third and strikes else strikes
    return strikes


def _attack_for(battle: Battle, fighter: Fighter, status: Status, target: Fighter) -> int:
    if not status.strategy.changes_attack:
        return 0
    plan = plan_against(battle, status.strategy, target)
    return plan.finisher if target.state.unconscious else plan.attacks[min(fighter.state.attacks_made, 2)]


def _only_strike(dice: Dice, battle: Battle, fighter: Fighter, status: Status, actions: int) -> None:
    strikes = _strikes_to_make(battle.fight.rules, fighter, actions)
    battle.outcome.blow_dice -= dice.rolled
    while strikes > 0:
        target = battle.fight.fighters[choose_target(dice, battle, fighter, status)]
        attack = fighter.stats.attacks[_attack_for(battle, fighter, status, target)]
        strike_at(dice, battle, fighter, status, attack, target)
        strikes = strikes - 1 if battle.sides_standing > 1 else 0
    battle.outcome.blow_dice += dice.rolled


def _fight_with_powers(dice: Dice, battle: Battle, fighter: Fighter, status: Status) -> None:
    """Each action goes to the best power, unless a Strike is worth more."""
    rules, strategy = battle.fight.rules, status.strategy
    if fighter.affected_to and strategy.sustain != NONE and battle.sides_standing > 1:
        sustain_if_needed(dice, battle, fighter, strategy)
    has_acted_freely = False
    for _ in range(_MAX_STEPS):
        actions, spent = _usable_actions(battle, fighter), fighter.state.actions_spent
        if not actions or fighter.state.behaviour:
            return
        target = battle.fight.fighters[choose_target(dice, battle, fighter, status)]
        if use_best_power(dice, battle, fighter, status, target, actions, has_acted_freely):
            has_acted_freely = has_acted_freely or fighter.state.actions_spent == spent
        elif not _strikes_or_closes_in(dice, battle, fighter, status, target, actions):
            break
    can_retch = strategy.retch != NONE and actions_left(rules, fighter) > 0 and rules.pathfinder
    if can_retch and conditions_mask(rules, fighter.state) & strategy.powers[strategy.retch].against_condition:
        use_on_self(dice, battle, fighter, strategy.powers[strategy.retch])


def _strikes_or_closes_in(
    dice: Dice, battle: Battle, fighter: Fighter, status: Status, target: Fighter, actions: int
) -> bool:
    """Strike the target or move toward it, and return whether the fighter did either.

    A caster moves into melee only if it will have an action left to Strike.
    """
    rules, strategy = battle.fight.rules, status.strategy
    if not _strikes_to_make(rules, fighter, actions):
        return False
    attack = fighter.stats.attacks[_attack_for(battle, fighter, status, target)]
    plan = plan_against(battle, strategy, target)
    if attack.ranged and plan.melee != NONE and _would_be_struck_by(target, fighter):
        attack = fighter.stats.attacks[plan.melee]
    elif not attack.ranged and not is_within_reach(fighter, status, target):
        if can_move(fighter) and (actions > 1 or not strategy.casts):
            stride_to(dice, battle, fighter, target)
            return True
        if plan.ranged == NONE:
            return False
        attack = fighter.stats.attacks[plan.ranged]
    strike_once(dice, battle, fighter, attack, target)
    return True


def _would_be_struck_by(enemy: Fighter, shooter: Fighter) -> bool:
    return enemy.stats.triggers & Trigger.PROVOKED != 0 and can_react(enemy) and are_engaged(shooter, enemy)
