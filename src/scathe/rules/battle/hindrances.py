"""How a simulated combatant deals with its own effects before it attacks: fleeing, confusion, escaping, Sustain."""

from scathe.rules.battle.acting import can_move, stride_to, strike_once, use_on_self
from scathe.rules.battle.battle_state import Battle, Status, Strategy
from scathe.rules.battle.choosing_targets import anyone_else
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import SUSTAINING_KEY, Behaviour, Known
from scathe.rules.effects.ending import first_with
from scathe.rules.fight import Fighter
from scathe.rules.positions import disengage
from scathe.rules.turns import actions_left, strikes_in


def deal_with_own_effects(dice: Dice, battle: Battle, fighter: Fighter, status: Status) -> bool:
    """Take any actions that the fighter's conditions force or call for. Return whether it can then act freely."""
    state = fighter.state
    if state.behaviour:
        _act_under_compulsion(dice, battle, fighter, status)
        return False
    if state.conditions & Known.IMMOBILIZED:
        _try_to_escape(dice, battle, fighter, status.strategy)
    return battle.sides_standing > 1 and not state.conditions & Known.RESTRAINED


def _act_under_compulsion(dice: Dice, battle: Battle, fighter: Fighter, status: Status) -> None:
    fight = battle.fight
    if fighter.state.behaviour == Behaviour.COMPELLED:
        if status.strategy.moves and can_move(fighter) and (fighter.foe != NONE or fighter.attackers):
            stride_to(dice, battle, fighter, fighter)
            disengage(fight, fighter)
        return
    while fighter.state.behaviour == Behaviour.ATTACKS_AT_RANDOM and battle.sides_standing > 1 and status.slot != NONE:
        if not (len(fighter.stats.attacks) and strikes_in(fight.rules, fighter, actions_left(fight.rules, fighter))):
            return
        strike_once(dice, battle, fighter, fighter.stats.attacks[0], fight.fighters[anyone_else(dice, battle, fighter)])
        status.victim = NONE


def _try_to_escape(dice: Dice, battle: Battle, fighter: Fighter, strategy: Strategy) -> None:
    """Try once to Escape if the hold is a hindrance, and keep trying while restrained."""
    rules, state = battle.fight.rules, fighter.state
    if strategy.escape == NONE or not _is_worth_escaping(battle, fighter, strategy):
        return
    use_on_self(dice, battle, fighter, strategy.powers[strategy.escape])
    while state.conditions & Known.RESTRAINED and actions_left(rules, fighter) and battle.sides_standing > 1:
        spent = state.actions_spent
        use_on_self(dice, battle, fighter, strategy.powers[strategy.escape])
        if state.actions_spent == spent:
            return


def _is_worth_escaping(battle: Battle, fighter: Fighter, strategy: Strategy) -> bool:
    state = fighter.state
    hold = state.effects[first_with(state, Known.IMMOBILIZED)]
    if not hold.condition.escapable:
        return False
    if state.conditions & (Known.RESTRAINED | Known.SWALLOWED):
        return True
    if not battle.fight.rules.pathfinder:
        return False  # Escaping would take the whole turn.
    is_stranded = strategy.moves and fighter.foe == NONE and not fighter.attackers and not strategy.casts
    is_in_danger = hold.source != NONE and battle.statuses[hold.source].strategy.uses_holds
    return is_stranded or is_in_danger or (strategy.casts and hold.condition.held)


def sustain_if_needed(dice: Dice, battle: Battle, fighter: Fighter, strategy: Strategy) -> None:
    """Sustain, if an effect of the fighter's on someone who can still fight would otherwise end with this turn."""
    if not actions_left(battle.fight.rules, fighter) or not battle.fight.rules.pathfinder:
        return
    for who in range(fighter.affected_from, fighter.affected_to):
        state = battle.fight.fighters[who].state
        for index in range(state.effect_count if battle.statuses[who].slot != NONE else 0):
            effect = state.effects[index]
            is_ending = effect.sustained and effect.whose == fighter.who and effect.turns == 0
            if is_ending and effect.condition.key != SUSTAINING_KEY:
                use_on_self(dice, battle, fighter, strategy.powers[strategy.sustain])
                return
