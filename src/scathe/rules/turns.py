"""Passing the turn on, what happens as it starts and ends, and how many actions it has."""

from scathe.rules.blows import after_change
from scathe.rules.care import heal
from scathe.rules.degrees import SUCCESS
from scathe.rules.dice import NONE, Dice
from scathe.rules.dying import bleed_below_zero, is_regenerating, recovery_check
from scathe.rules.effects.afflictions import let_afflictions_run
from scathe.rules.effects.definitions import Behaviour, Decay, Edge, Known, Moment
from scathe.rules.effects.durations import count_down_effects, wear_off
from scathe.rules.effects.outcomes import deal
from scathe.rules.effects.status import next_due
from scathe.rules.fight import Fight, Fighter
from scathe.rules.persistent import suffer_persistent
from scathe.rules.powers.reactions import answer_triggers, meet_auras
from scathe.rules.saves import roll_save
from scathe.rules.state import clear_turn_state
from scathe.rules.stats import Rules
from scathe.rules.tags import NO_TAGS
from scathe.rules.thresholds import healing_due, steps_of

_COMPANION_ACTIONS = 2


def takes_turns(fighter: Fighter) -> bool:
    """Whether the fighter gets a turn. One that a condition keeps from acting does, but a foe that is down does not."""
    state = fighter.state
    is_up = not state.unconscious or state.asleep or (fighter.stats.always_rolls and not state.dead)
    return is_up and fighter.present


def give_turn(dice: Dice, fight: Fight, who: int) -> int:
    """Give the turn to `who`, or else to the next fighter who takes turns. At least one fighter must take turns.

    A new round begins after the last in the order, or if `who` is `NONE`. Durations run out even on skipped turns.
    """
    while True:
        first, is_new_round = fight.first, who == NONE
        fight.round += is_new_round
        who = first if is_new_round else who
        fighter = fight.fighters[who]
        if takes_turns(fighter):
            fight.turn = who
            return who
        count_down_effects(dice, fight, fighter, Edge.START)
        count_down_effects(dice, fight, fighter, Edge.END)
        who = fighter.after


def start_turn(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    rules, state = fight.rules, fighter.state
    dice.note("turn", fighter.who, fight.round)
    count_down_effects(dice, fight, fighter, Edge.START)
    if rules.pathfinder or rules.effects:
        state.shield_raised, state.reaction_used, state.precision_used = False, False, False
    if rules.impairment_fades:
        state.impairment_ending = state.impaired
    if rules.lethal_apart:
        state.turn_lost, state.loses_turn = state.loses_turn, False
    if fighter.stats.has_upkeep:
        _upkeep(dice, fight, fighter)
    if state.dying:
        recovery_check(dice, rules, fighter)
        after_change(dice, fight, fighter)
    if rules.abilities and len(fighter.watchers.auras):
        meet_auras(dice, fight, fighter)
        answer_triggers(dice, fight)
    if rules.effects and state.moments & Moment.TURN_START and not state.unconscious:
        _lose_actions_to_stunned(dice, fight, fighter)


def _upkeep(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    stats, state = fighter.stats, fighter.state
    for index in stats.recharging:
        state.waits[index] = max(state.waits[index] - 1, 0)
    amount = stats.fast_healing + (stats.regeneration if is_regenerating(fighter) else 0)
    if amount and (state.damage > state.drained_hp or steps_of(state) or state.unconscious) and not state.asleep:
        if fight.rules.thresholds and not state.unconscious:
            amount = healing_due(stats.track, state, amount)
        if amount:
            heal(dice, fight.rules, fighter, amount)
            after_change(dice, fight, fighter)


def _lose_actions_to_stunned(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    state = fighter.state
    for index in range(state.effect_count):
        if state.effects[index].condition.decay == Decay.WITH_ACTIONS:
            state.stunned_for = min(max(state.stunned_for, state.effects[index].value), fight.rules.actions)
    if state.stunned_for:
        dice.note("stunned for", fighter.who, state.stunned_for)
        wear_off(dice, fight, fighter, Decay.WITH_ACTIONS, state.stunned_for)


def end_turn(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    suffer_ongoing_harm(dice, fight, fighter)
    close_turn(dice, fight, fighter)


def suffer_ongoing_harm(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    """Apply persistent damage and then afflictions. A fighter who Delays suffers these at once, and not again."""
    rules, state = fight.rules, fighter.state
    if rules.pathfinder and state.persistent_count and takes_turns(fighter):
        suffer_persistent(dice, rules, fighter)
        after_change(dice, fight, fighter)
    if rules.effects and state.moments & Moment.ONGOING_HARM and takes_turns(fighter):
        _suffer_effects(dice, fight, fighter)
    if rules.abilities and fight.changed_count:
        answer_triggers(dice, fight)


def _suffer_effects(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    state, has_affliction = fighter.state, False
    for index in range(state.effect_count):
        effect = state.effects[index]
        effect.due = len(effect.condition.damage_each_turn) > 0
        has_affliction = has_affliction or len(effect.condition.affliction) > 0
    index = next_due(state)
    while index != NONE:
        deal(dice, fight, fighter, state.effects[index].condition.damage_each_turn[0], fighter, 2, False)
        index = next_due(state)
    if has_affliction:
        let_afflictions_run(dice, fight, fighter, 1)


def close_turn(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    """Finish the turn after `suffer_ongoing_harm`. Conditions wear off and durations run out."""
    rules, state = fight.rules, fighter.state
    if rules.below_zero and state.attacks_made and is_disabled(rules, fighter):
        dice.note("overexerts", fighter.who, 1)
        bleed_below_zero(dice, rules, fighter, 1)
        after_change(dice, fight, fighter)
    if rules.impairment_fades:
        state.impaired, state.impairment_ending = state.impaired and not state.impairment_ending, False
    if rules.lethal_apart:
        state.turn_lost = False
    clear_turn_state(state)
    if rules.rolls_damage and state.regeneration_off:
        state.regeneration_off -= 1
    if rules.effects and state.moments & Moment.TURN_END:
        _roll_repeated_saves_and_decay(dice, fight, fighter)
    count_down_effects(dice, fight, fighter, Edge.END)


def _roll_repeated_saves_and_decay(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    for index in range(fighter.state.effect_count):
        effect = fighter.state.effects[index]
        if effect.repeats_save != NONE:
            dice.note_about("saves against", fighter.who, 0, effect.name)
            if effect.dc_falls and effect.dc > 1:
                effect.dc -= 1
            dc = dice.total("DC", effect.dc)
            effect.ended = roll_save(dice, fight, fighter, effect.repeats_save, dc, effect.source, NO_TAGS) >= SUCCESS
    wear_off(dice, fight, fighter, Decay.EACH_TURN, 1)


def is_disabled(rules: Rules, fighter: Fighter) -> bool:
    """Whether the fighter is disabled, which under the d20 rules means conscious at exactly 0 hit points."""
    if rules.below_zero:
        return fighter.state.damage == fighter.stats.hp and not fighter.state.unconscious
    return fighter.state.disabled


def actions_of(rules: Rules, fighter: Fighter) -> int:
    """The actions in the fighter's turn. Outside Pathfinder a turn has one action, which covers all of its Strikes."""
    state = fighter.state
    if state.unconscious or (rules.lethal_apart and state.turn_lost):
        return 0
    actions, lost = rules.actions, rules.impairment_costs * state.impaired if rules.pathfinder else 0
    if not rules.effects:
        return actions - lost
    if state.behaviour == Behaviour.CANNOT_ACT:
        return 0
    if not rules.pathfinder:
        return max(actions - state.stunned_for, 0)
    if rules.abilities and fighter.master != NONE:
        actions = _COMPANION_ACTIONS if state.conditions & Known.COMMANDED else 0
    # Actions lost to Stunned count toward those lost to Slowed.
    return max(actions + state.actions_gained - max(lost, state.actions_lost, state.stunned_for), 0)


def actions_left(rules: Rules, fighter: Fighter) -> int:
    return max(actions_of(rules, fighter) - fighter.state.actions_spent, 0)


def strikes_in(rules: Rules, fighter: Fighter, actions: int) -> int:
    """How many more Strikes the fighter makes with `actions` left of its turn."""
    state, strikes = fighter.state, fighter.stats.strikes
    if rules.effects:
        strikes = 0 if state.finished else strikes + state.actions_gained
    if rules.pathfinder:
        return min(max(strikes - state.attacks_made, 0), actions)
    is_hampered = not rules.soaks and (state.impaired or state.staggered or is_disabled(rules, fighter))
    if is_hampered or (rules.effects and state.actions_lost):
        strikes = min(strikes, 1)
    return max(strikes - state.attacks_made, 0) if actions > 0 else 0
