"""Giving a fighter a condition. Each fighter has a fixed number of slots for effects."""

from scathe.rules.damage_sources import roll_amount
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import IMMUNITY_KEY, Change, Duration, Edge, Known, Mark
from scathe.rules.effects.marks import mark_adds_up, mark_value, set_mark
from scathe.rules.effects.status import add_to_summary, refresh, slots_to_search, value_of
from scathe.rules.fight import Fight, Fighter, note_affected, note_change
from scathe.rules.state import Effect, State


def roll_rounds(dice: Dice, who: int, duration: Duration) -> int:
    return max(roll_amount(dice, who, duration.count), 0) * duration.rounds_each


def gain(dice: Dice, fight: Fight, source: int, owner: Fighter, other: int, change: Change, of_stage: bool) -> int:
    """Give `owner` the condition that `change` names. `other` is the other party to the ability that gives it.

    Returns the index of the effect, or `NONE` if it needed no slot or had none.
    """
    condition, state = change.condition, owner.state
    if state.dead:
        return NONE
    if condition.bit & owner.stats.condition_immunities:
        dice.note_about("immune", owner.who, 0, condition.name)
        return NONE
    value = roll_amount(dice, source, change.amount)
    if change.up_to:
        present = value_of(state, condition.bit) if condition.mark == Mark.NONE else mark_value(state, condition.mark)
        value = min(value + present, change.up_to) - (present if mark_adds_up(condition.mark) else 0)
        if value <= 0:
            return NONE
    note_change(fight, owner)
    index, had = NONE, state.effect_count
    if condition.mark != Mark.NONE:
        set_mark(dice, fight.rules, owner, condition, value)
    elif condition.key != IMMUNITY_KEY and not len(condition.affliction):
        dice.note_about(
            "gains" if condition.bit else "is affected by", owner.who, value * condition.valued, condition.name
        )
    if condition.mark == Mark.NONE or _needs_a_timer(change, of_stage):
        versus = other if change.between_them else NONE
        index = _take_slot(dice, fight, source, owner, versus, change, value, of_stage)
    if index == had and condition.mark == Mark.NONE and not condition.implies & Known.DRAINED:
        add_to_summary(state, state.effects[index])
    else:
        refresh(fight.rules, owner)
    return index


def _needs_a_timer(change: Change, of_stage: bool) -> bool:
    """Whether a mark needs an effect slot. Marks are stored in fields of `State`, so only a timed one does."""
    mark = change.condition.mark
    ends = change.duration.edge != Edge.NEVER or change.duration.repeats_save != NONE
    return mark != Mark.DEAD and (ends or (of_stage and mark == Mark.ASLEEP))


def _take_slot(
    dice: Dice, fight: Fight, source: int, owner: Fighter, versus: int, change: Change, value: int, of_stage: bool
) -> int:
    state, duration = owner.state, change.duration
    turns = roll_rounds(dice, source, duration)
    index = _slot_to_renew(state, change, value, source)
    if index == NONE:
        if state.effect_count == len(state.effects):
            fight.overflowed = owner.who
            return NONE
        index = state.effect_count
        state.effect_count += 1
    elif _outlasts(state.effects[index], duration.edge, turns) and state.effects[index].versus == versus:
        return index
    effect = state.effects[index]
    fill_slot(effect, change, value, source)
    effect.versus, effect.turns, effect.of_stage = versus, turns, of_stage and duration.edge == Edge.NEVER
    effect.whose = _whose_turn_ends(fight, duration, turns, owner.who, source)
    if effect.edge != Edge.NEVER:
        note_affected(fight.fighters[effect.whose], owner.who)
    if source != NONE and change.condition.held:
        note_affected(fight.fighters[source], owner.who)
    return index


def _whose_turn_ends(fight: Fight, duration: Duration, turns: int, owner: int, source: int) -> int:
    """The fighter whose turns time the effect. For a reaction, "this turn" is the turn of whoever is acting."""
    if duration.on_targets_turn or source == NONE:
        return owner
    return fight.turn if duration.edge == Edge.END and turns == 0 and fight.turn != NONE else source


def fill_slot(effect: Effect, change: Change, value: int, source: int) -> None:
    """Write every field, since the slot may still hold an effect that has ended."""
    duration = change.duration
    effect.condition, effect.value, effect.name, effect.origin = change.condition, value, change.name, change.origin
    effect.source, effect.versus, effect.dc = source, NONE, change.dc
    effect.edge, effect.whose, effect.turns = duration.edge, NONE, 0
    effect.sustained, effect.used_up, effect.needs = duration.sustained, duration.used_up, duration.needs
    effect.repeats_save, effect.of_stage, effect.rank = duration.repeats_save, False, 0
    effect.next_save, effect.dormant, effect.saved_once = 0, False, False
    effect.dc_falls, effect.due, effect.ended = duration.dc_falls, False, False


def _slot_to_renew(state: State, change: Change, value: int, source: int) -> int:
    """The slot that already holds this condition from this ability, or `NONE`.

    Holds and other effects that depend on their source are renewed only by that same source.
    """
    condition = change.condition
    is_personal = condition.held or change.between_them or change.duration.sustained or condition.key == IMMUNITY_KEY
    for index in range(slots_to_search(state, change.origin)):
        effect = state.effects[index]
        is_same = effect.origin == change.origin and effect.condition.key == condition.key and effect.value == value
        if is_same and not effect.rank and (effect.source == source or not is_personal):
            return index
    return NONE


def _outlasts(effect: Effect, edge: int, turns: int) -> bool:
    return edge != Edge.NEVER and (effect.edge == Edge.NEVER or effect.turns > turns)
