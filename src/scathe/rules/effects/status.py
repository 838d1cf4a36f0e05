"""What a fighter's effects add up to, and the questions that other rules ask about them."""

from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import (
    NO_CONDITIONS,
    Behaviour,
    Condition,
    Conditions,
    Decay,
    Edge,
    Known,
    Mark,
    Moment,
    UsedUp,
)
from scathe.rules.fight import Fighter
from scathe.rules.state import Effect, State
from scathe.rules.stats import Rules
from scathe.rules.tags import NO_TAGS, Tags

MAX_ROUNDS = 100
"""A simulated fight that lasts more rounds than this is a draw."""
_ORIGIN_SHIFT = 26
"""Shifting a 31-bit key by this much leaves five bits, which choose a bit of `State.origins`."""
_HASH_MULTIPLIER, _HASH_MASK = 0x2545F4914F6CDD1D, 2**63 - 1


def refresh(rules: Rules, fighter: Fighter) -> None:
    """Work out the summary fields of the fighter's state again, after its effects have changed."""
    state = fighter.state
    state.conditions, state.immunities, state.origins = NO_CONDITIONS, NO_TAGS, 0
    state.modifiers_hash = fighter.stats.innate.modifiers_hash
    state.modified = fighter.stats.innate.numbers | (rules.prone.numbers if state.prone else 0)
    state.behaviour, state.actions_lost, state.actions_gained = Behaviour.NORMAL, 0, 0
    state.moments, state.out_of_the_fight, state.will_wake = fighter.stats.innate.moments, False, False
    for index in range(state.effect_count):
        add_to_summary(state, state.effects[index])
    if rules.hit_points and (state.drained_hp or state.conditions & Known.DRAINED):
        _drain(fighter)


def add_to_summary(state: State, effect: Effect) -> None:
    """Add one effect to the summary fields."""
    condition = effect.condition
    state.origins |= _origin_bit(effect.origin)
    state.modified |= condition.numbers
    state.modifiers_hash = (state.modifiers_hash + (_hash_of(effect) if condition.numbers else 0)) & _HASH_MASK
    state.moments |= (
        condition.moments
        | (Moment.DAMAGE if effect.used_up == UsedUp.BY_DAMAGE else Moment.ATTACK) * (effect.used_up != UsedUp.NEVER)
        | Moment.TURN_END * (effect.repeats_save != NONE)
        | Moment.ANY_CHANGE * (effect.needs != 0)
        | Moment.ONE_OPPONENT * (effect.versus != NONE)
    )
    if condition.mark == Mark.ASLEEP or condition.mark == Mark.UNCONSCIOUS:
        state.will_wake = state.will_wake or _ends_by_itself(effect)
    elif effect.versus == NONE:
        state.conditions = Conditions(state.conditions | condition.implies)
        state.immunities = Tags(state.immunities | condition.immunities)
        if condition.changes_turns:
            _change_turns(state, effect)


def _origin_bit(origin: int) -> int:
    return 1 << (origin >> _ORIGIN_SHIFT)


def slots_to_search(state: State, origin: int) -> int:
    """How many slots may hold an effect that this ability caused: all that are in use, or none."""
    return state.effect_count if state.origins & _origin_bit(origin) else 0


def _hash_of(effect: Effect) -> int:
    """A hash of all that `modifier_against` reads of the effect. Hashes are added, so their order does not matter."""
    mixed = (effect.condition.modifiers_hash + (effect.value << 32) + effect.versus) * _HASH_MULTIPLIER & _HASH_MASK
    return (mixed ^ mixed >> 32) * _HASH_MULTIPLIER


def _change_turns(state: State, effect: Effect) -> None:
    condition = effect.condition
    lost = max(condition.actions_lost, condition.actions_lost_per_value * effect.value)
    state.actions_lost = max(state.actions_lost, lost)
    state.actions_gained = max(state.actions_gained, condition.actions_gained)
    behaviour = behaviour_under(condition, effect.value)
    state.behaviour = max(state.behaviour, behaviour)
    if behaviour >= Behaviour.COMPELLED and not _ends_by_itself(effect):
        state.out_of_the_fight = True


def behaviour_under(condition: Condition, value: int) -> int:
    """How a condition limits its owner. Stunned for a duration has the value 0, and takes away every action."""
    if condition.decay == Decay.WITH_ACTIONS and value == 0:
        return Behaviour.CANNOT_ACT
    return condition.behaviour


def _ends_by_itself(effect: Effect) -> bool:
    """Whether the effect may end before the fight does."""
    if effect.repeats_save != NONE or effect.needs or effect.condition.held or effect.of_stage:
        return True
    return effect.condition.decay == Decay.EACH_TURN or (effect.edge != Edge.NEVER and effect.turns <= MAX_ROUNDS)


def _drain(fighter: Fighter) -> None:
    """Lower current and maximum hit points for Drained. This never drops anyone, and the loss must be healed later."""
    state, stats = fighter.state, fighter.stats
    lost = min(max(stats.level, 1) * value_of(state, Known.DRAINED), stats.hp - 1)
    if lost > state.drained_hp and state.damage < stats.hp:
        state.damage = min(state.damage + lost - state.drained_hp, stats.hp - 1)
    state.drained_hp = lost


def value_of(state: State, bit: int) -> int:
    """The value of the condition with this bit, which is the highest of its sources."""
    value = 0
    for index in range(state.effect_count):
        if state.effects[index].condition.bit == bit:
            value = max(value, state.effects[index].value)
    return value


def conditions_mask(rules: Rules, state: State) -> int:
    """The bits of all the fighter's conditions, including the implied ones."""
    mask: int = state.conditions
    if state.prone:
        mask |= rules.prone.implies
    if state.unconscious:
        mask |= rules.unconscious.implies | (Known.ASLEEP if state.asleep else 0)
    return mask


def conditions_towards(rules: Rules, state: State, other: int) -> int:
    """As `conditions_mask`, with those that count only against the fighter `other`."""
    mask = conditions_mask(rules, state)
    for index in range(state.effect_count if state.moments & Moment.ONE_OPPONENT else 0):
        if state.effects[index].versus == other:
            mask |= state.effects[index].condition.implies
    return mask


def has_towards(rules: Rules, fighter: Fighter, conditions: int, other: int) -> bool:
    """Whether an effect gives the fighter one of these conditions, against everyone or against `other`."""
    state = fighter.state
    if not rules.effects or not (state.conditions & conditions or state.moments & Moment.ONE_OPPONENT):
        return False
    return conditions_towards(rules, state, other) & conditions != 0


def is_off_guard_to(rules: Rules, target: Fighter, attacker: int) -> bool:
    return conditions_towards(rules, target.state, attacker) & Known.OFF_GUARD != 0


def is_immune(fighter: Fighter, traits: int) -> bool:
    return (fighter.stats.immunities | fighter.state.immunities) & traits != 0


def has_effect_from(state: State, origin: int) -> bool:
    for index in range(slots_to_search(state, origin)):
        if state.effects[index].origin == origin:
            return True
    return False


def is_held_by(target: Fighter, holder: int) -> bool:
    for index in range(target.state.effect_count):
        effect = target.state.effects[index]
        if effect.condition.held and effect.source == holder:
            return True
    return False


def can_act(fighter: Fighter) -> bool:
    """Whether the fighter can act at this moment."""
    return fighter.present and not fighter.state.unconscious and fighter.state.behaviour != Behaviour.CANNOT_ACT


def can_fight(rules: Rules, fighter: Fighter) -> bool:
    """Whether the fighter keeps its side from being beaten, because it can act or will recover by itself."""
    state = fighter.state
    if not rules.effects:
        return fighter.present and not state.unconscious
    comes_round = not state.unconscious or (state.will_wake and not state.dying)
    return fighter.present and comes_round and not state.out_of_the_fight


def next_due(state: State) -> int:
    """Clear the flag of the first effect that is `due`, and return its index. Return `NONE` if there is none."""
    for index in range(state.effect_count):
        if state.effects[index].due:
            state.effects[index].due = False
            return index
    return NONE
