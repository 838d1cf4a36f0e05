"""Ending effects. A rule flags those that are over as `ended`, and `remove_ended` then takes them away."""

from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import IMMUNITY_KEY, Condition, Edge, Known, Mark, Moment
from scathe.rules.effects.marks import lower_mark, mark_adds_up, mark_value
from scathe.rules.effects.status import conditions_mask, refresh, value_of
from scathe.rules.fight import Fight, Fighter, note_change
from scathe.rules.hints import remove_item
from scathe.rules.state import Effect, State, wound_ranks
from scathe.rules.stats import Rules


def remove_ended(dice: Dice, fight: Fight, owner: Fighter) -> None:
    """Remove the flagged effects, and every other that lasts only as long as they do."""
    state = owner.state
    index = _first_to_remove(fight.rules, state)
    while index != NONE:
        condition, value = state.effects[index].condition, state.effects[index].value
        _end_dependents(state, state.effects[index])
        remove_item(state.effects, index, state.effect_count)
        state.effect_count -= 1
        if condition.mark != Mark.NONE and not _has_source_of(state, condition):
            lower_mark(dice, fight.rules, owner, condition, value if mark_adds_up(condition.mark) else 0)
        refresh(fight.rules, owner)
        _note_end(dice, owner, condition, value)
        note_change(fight, owner)
        index = _first_to_remove(fight.rules, state)


def _first_to_remove(rules: Rules, state: State) -> int:
    may_depend = state.moments & Moment.ANY_CHANGE != 0
    for index in range(state.effect_count):
        effect = state.effects[index]
        if (
            effect.ended
            or effect.rank > wound_ranks(state)
            or (may_depend and _has_lost_its_cause(rules, state, effect))
        ):
            return index
    return NONE


def _has_lost_its_cause(rules: Rules, state: State, effect: Effect) -> bool:
    """Whether a condition that the effect needs has ended, or the mark that the effect times has."""
    has_nothing_to_time = effect.condition.mark != Mark.NONE and not mark_value(state, effect.condition.mark)
    present = conditions_mask(rules, state) | (Known.PERSISTENT_DAMAGE if state.persistent_count else 0)
    return has_nothing_to_time or effect.needs & ~present != 0


def _end_dependents(state: State, ending: Effect) -> None:
    """Flag the effects that end along with `ending`.

    These are an affliction's present stage, or the untimed modifiers and damage that came with a hold.
    """
    if len(ending.condition.affliction):
        flag_stage_as_ended(state, ending.origin)
    elif ending.condition.held:
        for index in range(state.effect_count):
            effect = state.effects[index]
            came_with_it = effect.origin == ending.origin and effect.source == ending.source
            if came_with_it and effect.edge == Edge.NEVER and not effect.condition.bit:
                effect.ended = effect.ended or not len(effect.condition.affliction)


def flag_stage_as_ended(state: State, origin: int) -> None:
    for index in range(state.effect_count):
        effect = state.effects[index]
        if effect.of_stage and effect.origin == origin:
            effect.ended = True


def _has_source_of(state: State, condition: Condition) -> bool:
    for index in range(state.effect_count):
        if state.effects[index].condition.key == condition.key:
            return True
    return False


def _note_end(dice: Dice, owner: Fighter, condition: Condition, was: int) -> None:
    """Note that a condition has ended or fallen, unless another source keeps it as high as it `was`."""
    if condition.mark != Mark.NONE or condition.key == IMMUNITY_KEY:
        return
    if not condition.bit:
        dice.note_about("effect ends", owner.who, 0, condition.name)
    elif not _has_source_of(owner.state, condition):
        dice.note_about("condition falls to", owner.who, 0, condition.name)
    elif condition.valued and 0 < value_of(owner.state, condition.bit) < was:
        dice.note_about("condition falls to", owner.who, value_of(owner.state, condition.bit), condition.name)


def lower(dice: Dice, fight: Fight, owner: Fighter, index: int, by: int) -> None:
    """Lower one effect's value. If no value is left, the effect is flagged as ended but not yet removed."""
    effect = owner.state.effects[index]
    if effect.value <= by:
        effect.ended = True
        return
    effect.value -= by
    refresh(fight.rules, owner)
    _note_end(dice, owner, effect.condition, effect.value + by)


def end_condition(dice: Dice, fight: Fight, owner: Fighter, condition: Condition, by: int) -> None:
    """End every source of a condition, or lower each if `by` is given."""
    state = owner.state
    for index in range(state.effect_count):
        effect = state.effects[index]
        if effect.condition.key == condition.key:
            lower(dice, fight, owner, index, by if by else effect.value)
    if condition.mark != Mark.NONE:
        lower_mark(dice, fight.rules, owner, condition, by)
        note_change(fight, owner)
    remove_ended(dice, fight, owner)


def release(dice: Dice, fight: Fight, holder: int, held: Fighter) -> None:
    for index in range(held.state.effect_count):
        effect = held.state.effects[index]
        if effect.condition.held and effect.source == holder:
            effect.ended = True
    remove_ended(dice, fight, held)


def first_with(state: State, conditions: int) -> int:
    """The index of the first effect that gives one of these conditions, or `NONE`."""
    for index in range(state.effect_count):
        if state.effects[index].condition.implies & conditions:
            return index
    return NONE


def escape(dice: Dice, fight: Fight, owner: Fighter, conditions: int) -> None:
    """Get free of the first effect that gives one of these conditions, and of the others from the same source."""
    state = owner.state
    first = first_with(state, conditions)
    if first == NONE:
        return
    for index in range(state.effect_count):
        effect = state.effects[index]
        if effect.condition.escapable and effect.source == state.effects[first].source:
            effect.ended = True
    remove_ended(dice, fight, owner)
