"""Which conditions a ruleset has, and setting one by hand."""

from scathe.errors import ScatheError, unknown
from scathe.roster.words import folded, word
from scathe.rules.care import remove_ranks
from scathe.rules.dice import NONE
from scathe.rules.dying import D20_DEATH_BELOW_ZERO, death_at, die, knock_out, stabilise, wake
from scathe.rules.effects.definitions import Decay
from scathe.rules.effects.status import refresh
from scathe.rules.hints import remove_item
from scathe.rules.state import Effect, State, effects_of
from scathe.rules.state_in_words import conditions_of
from scathe.rulesets import Ruleset, conditions
from scathe.rulesets.phrase_reader import PhraseReader
from scathe.rulesets.ruleset import EFFECTS
from scathe.table.engine.context import CommandContext
from scathe.table.engine.game_time import Timer
from scathe.table.engine.manual_effects import add_effect, end_effects
from scathe.table.model.board import Board
from scathe.table.model.member import Member

_CONSCIOUSNESS = ("dying", "unconscious", "asleep", "dead")
_COUNTED = ("hits", "injuries", "maimed", "bruised", "bloodied", "hurt", "dazed", "wounded", "doomed")
_OF_SOME_RULESETS = (*_COUNTED, "persistent", "disabled")
TIMER_NAMES = {name: f"timed {name}" for name in ("maimed", "hurt", "dazed", "disabled")}
"""No ability gives these, so the rules cannot time them. Each is cleared when an effect of this name runs out."""


class UnknownConditionError(ScatheError):
    """The word is not a condition in any ruleset."""


def _kept_in_the_state(ruleset: Ruleset) -> list[str]:
    """The conditions that are fields of `State`, such as Dying. All the others are entries in its list of effects."""
    own = [mark for mark in EFFECTS.get(ruleset.family, ()) if mark != "impaired"]
    return [*own, *(["wounded", "doomed", "persistent"] if ruleset.is_pathfinder else []), *_CONSCIOUSNESS, "prone"]


def condition_names(ruleset: Ruleset) -> list[str]:
    """What `condition` can set under these rules, leaving out the built-in ones that change nothing in a fight."""
    written = conditions.written_conditions(ruleset)
    listed = sorted(name for name, entry in written.items() if entry.text or name in ruleset.conditions)
    return list(dict.fromkeys([*_kept_in_the_state(ruleset), *listed]))


def has_value(ruleset: Ruleset, name: str) -> bool:
    entry = conditions.written_conditions(ruleset).get(name)
    return entry.valued if entry else name in (*_COUNTED, "dying", "persistent")


def condition_named(ruleset: Ruleset, typed: str) -> str:
    name = "persistent" if folded(typed) == "persistentdamage" else word(typed)
    if name not in _OF_SOME_RULESETS:
        try:
            name = conditions.condition_named(ruleset, typed).name
        except ScatheError:
            raise UnknownConditionError(*unknown("condition", typed, condition_names(ruleset)).args) from None
    if name not in _kept_in_the_state(ruleset) and name not in conditions.written_conditions(ruleset):
        raise ScatheError(f"{ruleset.name} has no {name!r}; use one of its own conditions, or add it as an effect")
    return name


def conditions_on(board: Board, member: Member) -> dict[str, int]:
    return conditions_of(board.rules, board.fighter_of(member))


def set_condition(
    context: CommandContext, member: Member, name: str, value: int | None, timer: Timer | None = None
) -> None:
    """Set a condition to exactly `value`, and apply whatever follows from that.

    With no value it is 1, except that Stunned with a timer takes every action until the timer runs out.
    """
    rules, state = context.rules, context.touch(member).state
    amount = 1 if value is None else value
    if not has_value(context.ruleset, name):
        amount = min(amount, 1)
    is_an_effect = name in conditions.written_conditions(context.ruleset) and name not in (*_CONSCIOUSNESS, "prone")
    if name == rules.impairment and not (timer and is_an_effect):
        # The impairment of a wound is a flag. So Slowed 1 sets that flag, but Slowed 2 has to be an effect.
        state.impaired = amount == 1 or (amount > 1 and not is_an_effect)
        state.impairment_ending = False
        if is_an_effect:
            _set_effect(context, member, name, 0 if state.impaired else amount, None)
        else:
            set_timer(context, member, name, timer)
    elif is_an_effect and (timer or name not in _kept_in_the_state(context.ruleset)):
        _set_effect(context, member, name, None if value is None else amount, timer)
    else:
        _set_in_the_state(context, member, name, amount)
        set_timer(context, member, name, timer)


def change_value(context: CommandContext, member: Member, name: str, value: int) -> None:
    """Set a condition's value, and leave how long it lasts as it is."""
    fighter = context.fighter(member)
    sources = [effect for effect in effects_of(fighter.state) if effect.condition.name == name and effect.condition.bit]
    if name in _kept_in_the_state(context.ruleset) and name != context.rules.impairment and not sources:
        _set_in_the_state(context, member, name, value if has_value(context.ruleset, name) else 1)
    elif not sources:
        set_condition(context, member, name, value)
    elif has_value(context.ruleset, name):
        max(sources, key=lambda effect: effect.value).value = value
        for effect in sources:
            effect.value = min(effect.value, value)
        refresh(context.rules, fighter)


def _set_effect(context: CommandContext, member: Member, name: str, value: int | None, timer: Timer | None) -> None:
    """Without a timer, the new effect replaces every source of the condition.

    With one, it replaces only the sources that have a higher value, and any that the GM gave at the same value.
    """
    condition = conditions.condition_named(context.ruleset, name)
    takes_every_action = timer is not None and condition.decay == Decay.WITH_ACTIONS
    usual = 0 if takes_every_action else 1
    amount = usual if value is None else value
    state = context.touch(member).state
    replaced = [
        effect
        for effect in effects_of(state)
        if effect.condition.key == condition.key
        and (timer is None or effect.value > amount or (effect.value == amount and effect.source == NONE))
    ]
    if value == 0:
        end_effects(context, member, lambda effect: effect.condition.key == condition.key)
        return
    # Nothing that depends on the condition, such as hit points lost to Drained, may see it lapse in between.
    _discard(state, replaced)
    add_effect(context, member, condition, amount, timer)


def _discard(state: State, effects: list[Effect]) -> None:
    for effect in effects:
        remove_item(state.effects, state.effects.index(effect), state.effect_count)
        state.effect_count -= 1


def set_timer(context: CommandContext, member: Member, name: str, timer: Timer | None) -> None:
    """Set when a condition that is a field of `State` ends. With no timer, it lasts until something ends it."""
    state, timer_name = context.touch(member).state, TIMER_NAMES.get(name, name)
    _discard(state, [effect for effect in effects_of(state) if effect.condition.name == timer_name])
    if timer and name in TIMER_NAMES:
        add_effect(context, member, PhraseReader(context.ruleset, timer_name).modifying([]), 1, timer, timer_name)
    elif timer:
        add_effect(context, member, conditions.condition_named(context.ruleset, name), 0, timer)
    refresh(context.rules, context.fighter(member))


def _set_in_the_state(context: CommandContext, member: Member, name: str, value: int) -> None:
    fighter = context.fighter(member)
    state = fighter.state
    if name in _CONSCIOUSNESS:
        _set_consciousness(context, member, name, value)
    elif name == "bloodied" and value < state.bloodied:
        remove_ranks(state, state.bloodied - value, 0)
    else:
        setattr(state, name, value if name in _COUNTED else value > 0)
    if name in ("bloodied", "maimed"):
        end_effects(context, member, lambda effect: effect.ended or effect.rank > value)
    if name in ("dying", "doomed") and not state.dead and state.dying >= death_at(fighter):
        die(context.dice, context.rules, fighter)


def _set_consciousness(context: CommandContext, member: Member, name: str, value: int) -> None:
    dice, rules, state, fighter = context.dice, context.rules, member.state, context.fighter(member)
    if name == "dead" and value:
        die(dice, rules, fighter)
    elif name == "dead":
        state.dead = False
        state.damage = min(state.damage, fighter.stats.hp + D20_DEATH_BELOW_ZERO - 1)
    elif name == "dying" and value:
        knock_out(rules, fighter)
        state.dying = value
        below_zero = 1 if rules.below_zero else 0
        state.damage = max(state.damage, fighter.stats.hp + below_zero)
    elif name == "dying":
        stabilise(dice, rules, fighter)
    elif value:
        if name == "asleep":
            stabilise(dice, rules, fighter)
        knock_out(rules, fighter)
        state.asleep = name == "asleep"
    elif name == "unconscious" or state.asleep:
        stabilise(dice, rules, fighter)
        wake(dice, fighter)
        if rules.hit_points:
            least_hp_awake = 1 if rules.pathfinder else 0
            state.damage = min(state.damage, fighter.stats.hp - least_hp_awake)
