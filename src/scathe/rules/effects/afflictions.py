"""Poisons, diseases and curses. Each is an effect whose value is its stage."""

from scathe.rules.degrees import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Affliction, Change, Condition, Edge
from scathe.rules.effects.ending import flag_stage_as_ended, remove_ended
from scathe.rules.effects.gaining import gain, roll_rounds
from scathe.rules.effects.outcomes import apply_outcome
from scathe.rules.effects.status import is_immune, next_due
from scathe.rules.fight import Fight, Fighter
from scathe.rules.powers.limits import meets
from scathe.rules.saves import after_incapacitation, roll_save
from scathe.rules.state import Effect, State
from scathe.rules.stats import Rules


def _save(dice: Dice, fight: Fight, victim: Fighter, condition: Condition) -> int:
    affliction = condition.affliction[0]
    dice.note_about("saves against", victim.who, 0, condition.name)
    degree = roll_save(dice, fight, victim, affliction.save, dice.total("DC", affliction.dc), NONE, affliction.traits)
    return after_incapacitation(dice, fight.rules, victim, affliction.highest_level, degree, 1)


def _index_of(state: State, condition: Condition) -> int:
    for index in range(state.effect_count):
        if len(state.effects[index].condition.affliction) and state.effects[index].condition.key == condition.key:
            return index
    return NONE


def can_catch(rules: Rules, victim: Fighter, affliction: Affliction) -> bool:
    for proviso in affliction.only_if:
        if not meets(rules, victim, proviso, 0):
            return False
    return not is_immune(victim, affliction.stopped_by)


def expose(dice: Dice, fight: Fight, source: int, victim: Fighter, change: Change) -> None:
    """Roll the first save against an affliction. A further dose of a poison raises its stage but not its duration."""
    affliction, state = change.condition.affliction[0], victim.state
    index = _index_of(state, change.condition)
    if state.dead or (index != NONE and not affliction.is_poison):
        return
    if not can_catch(fight.rules, victim, affliction):
        dice.note_about("immune", victim.who, 0, change.name)
        return
    degree = _save(dice, fight, victim, change.condition)
    if degree >= SUCCESS:
        return
    stages = 2 if degree == CRITICAL_FAILURE else 1
    if index == NONE:
        index = gain(dice, fight, source, victim, source, change, False)
        if index == NONE:
            return
        state.effects[index].value = 0
        if affliction.onset.edge != Edge.NEVER:
            _begin_onset(dice, victim, state.effects[index], affliction)
    effect = state.effects[index]
    effect.value = min(effect.value + stages, len(effect.condition.affliction[0].stages))
    if not effect.dormant:
        _suffer_stage(dice, fight, victim, effect)


def set_stage(dice: Dice, fight: Fight, source: int, victim: Fighter, change: Change, stage: int) -> None:
    """Set the stage on the GM's order, with no save. Stage 0 cures the affliction."""
    index = _index_of(victim.state, change.condition)
    if index == NONE and stage:
        index = gain(dice, fight, source, victim, source, change, False)
    if index != NONE:
        victim.state.effects[index].value = stage
        _enter_stage(dice, fight, victim, victim.state.effects[index])


def _enter_stage(dice: Dice, fight: Fight, victim: Fighter, effect: Effect) -> None:
    if effect.value > 0:
        _suffer_stage(dice, fight, victim, effect)
    else:
        effect.ended = True
        remove_ended(dice, fight, victim)


def _begin_onset(dice: Dice, victim: Fighter, effect: Effect, affliction: Affliction) -> None:
    effect.dormant, effect.next_save = True, roll_rounds(dice, NONE, affliction.onset)
    effect.turns += effect.next_save
    dice.note_about("catches", victim.who, 0, effect.name)


def _suffer_stage(dice: Dice, fight: Fight, victim: Fighter, effect: Effect) -> None:
    """End the previous stage's conditions and apply the present stage. This can move `effect` to another slot."""
    stage = effect.condition.affliction[0].stages[effect.value - 1]
    effect.dormant, effect.next_save = False, roll_rounds(dice, NONE, stage.duration)
    dice.note_about("stage", victim.who, effect.value, effect.name)
    flag_stage_as_ended(victim.state, effect.origin)
    remove_ended(dice, fight, victim)
    apply_outcome(dice, fight, victim, stage.outcome, victim, False, True)


def let_afflictions_run(dice: Dice, fight: Fight, victim: Fighter, rounds: int) -> None:
    """Let some rounds pass, and roll the victim's save against each affliction whose stage is then over."""
    state = victim.state
    for index in range(state.effect_count):
        effect = state.effects[index]
        if len(effect.condition.affliction):
            effect.next_save -= rounds
            effect.due = effect.next_save <= 0
    index = next_due(state)
    while index != NONE:
        effect = state.effects[index]
        if not effect.dormant:
            stage = effect.value + _stages_gained(effect, _save(dice, fight, victim, effect.condition))
            effect.value = min(stage, len(effect.condition.affliction[0].stages))
        _enter_stage(dice, fight, victim, effect)
        index = next_due(state)


def _stages_gained(effect: Effect, degree: int) -> int:
    """A virulent affliction takes two successes in a row, or a critical success, to fall by one stage."""
    is_virulent, saved_before = effect.condition.affliction[0].virulent, effect.saved_once
    effect.saved_once = degree == SUCCESS and not saved_before
    if degree <= FAILURE:
        return 2 if degree == CRITICAL_FAILURE else 1
    if is_virulent:
        return -1 if degree == CRITICAL_SUCCESS or saved_before else 0
    return -2 if degree == CRITICAL_SUCCESS else -1
