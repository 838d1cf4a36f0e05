"""Rest, and time that passes outside the turn order."""

from scathe.rules.blows import after_change
from scathe.rules.care import flag_what_healing_ends, recover_from_worst, regain_hit_points
from scathe.rules.degrees import SUCCESS, plain_check
from scathe.rules.dice import NONE, Dice
from scathe.rules.dying import wake
from scathe.rules.effects.afflictions import let_afflictions_run
from scathe.rules.effects.definitions import IMMUNITY_KEY, Decay, Edge, is_soon_used_up
from scathe.rules.effects.durations import wear_off
from scathe.rules.effects.ending import remove_ended
from scathe.rules.fight import Fight, Fighter, note_affected
from scathe.rules.state import Effect, State, clear_turn_state, is_knocked_out

MINUTES_IN_A_SHORT_REST = 10
ROUNDS_IN_A_SHORT_REST = 100
_NIGHTLY_RECOVERY_DC = 10


def pass_rounds(dice: Dice, fight: Fight, fighter: Fighter, rounds: int) -> None:
    """Let game time pass for one fighter. Its effects run out or wear off, and its afflictions progress."""
    state = fighter.state
    while rounds > 0 and state.effect_count:
        step = min(_rounds_to_next_save(state, rounds), rounds)
        rounds -= step
        let_afflictions_run(dice, fight, fighter, step)
        for index in range(state.effect_count):
            effect = state.effects[index]
            if effect.edge != Edge.NEVER:
                effect.turns -= step
                effect.ended = effect.turns <= 0
        wear_off(dice, fight, fighter, Decay.EACH_TURN, step)
        wear_off(dice, fight, fighter, Decay.WITH_ACTIONS, step * fight.rules.actions)
    after_change(dice, fight, fighter)


def _rounds_to_next_save(state: State, at_most: int) -> int:
    """The rounds until an affliction next calls for a save or runs out, from 1 up to `at_most`."""
    for index in range(state.effect_count):
        effect = state.effects[index]
        if len(effect.condition.affliction):
            at_most = min(at_most, effect.next_save, at_most if effect.edge == Edge.NEVER else effect.turns)
    return max(at_most, 1)


def short_rest(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    """Apply the recovery from ten minutes of Refocus. This does not end Dying, and `pass_rounds` passes the time."""
    rules, stats, state = fight.rules, fighter.stats, fighter.state
    if state.dead:
        return
    if rules.damage_saves and not rules.lethal_apart:
        for _ in range(MINUTES_IN_A_SHORT_REST - (1 if state.unconscious else 0)):
            recover_from_worst(state)
    else:
        state.hits, state.bruised, state.dazed, state.staggered = 0, 0, 0, False
    if rules.pathfinder and rules.hit_points and not state.dying:
        state.damage = min(state.damage, stats.hp - 1)
        if state.damage <= state.drained_hp:
            state.wounded = 0
    if is_knocked_out(state) and not state.dying and state.damage <= stats.hp:
        wake(dice, fighter)
    if rules.impairment_fades:
        state.impaired = False
    _clear_fight_state(fighter)
    remove_ended(dice, fight, fighter)


def _clear_fight_state(fighter: Fighter) -> None:
    stats, state = fighter.stats, fighter.state
    state.prone = state.prone and state.unconscious
    state.loses_turn, state.turn_lost, state.shield_raised, state.reaction_used = False, False, False, False
    state.persistent_count, state.built_up, state.regeneration_off, state.temp_hp = 0, 0, 0, 0
    clear_turn_state(state)
    for index in range(len(stats.pools)):
        if stats.pools[index].refocuses:
            state.spent[index] = 0
    for index in range(len(stats.powers)):
        state.waits[index] = 0
    for index in range(state.effect_count):
        effect = state.effects[index]
        ends_with_the_fight = is_soon_used_up(effect.used_up) or effect.condition.escapable or effect.versus != NONE
        effect.ended |= (ends_with_the_fight or effect.repeats_save != NONE) and not effect.of_stage


def detach_effects(fighter: Fighter) -> None:
    """Detach the fighter's effects from everyone else, for a move to another scene. Its own turns then time them."""
    for index in range(fighter.state.effect_count):
        effect = fighter.state.effects[index]
        renumber(effect, fighter.who, NONE, NONE, fighter.who if effect.whose == fighter.who else NONE)
    note_affected(fighter, fighter.who)


def renumber(effect: Effect, owner: int, source: int, versus: int, whose: int) -> None:
    """Renumber the fighters that an effect refers to for another fight. `NONE` means that one is absent.

    A hold, or an effect against one fighter, ends if that fighter is absent. A duration that was counted in an absent
    fighter's turns is counted in the owner's turns instead.
    """
    needs_its_source = (effect.condition.held or effect.condition.key == IMMUNITY_KEY) and effect.source != NONE
    effect.ended = (needs_its_source and source == NONE) or (effect.versus != NONE and versus == NONE)
    if whose == NONE and effect.edge != Edge.NEVER:
        effect.edge = Edge.END
    effect.source, effect.versus, effect.whose = source, versus, owner if whose == NONE else whose


def nights_rest(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    state = fighter.state
    if state.dead:
        return
    state.injuries, state.doomed, state.hurt = max(state.injuries - 1, 0), max(state.doomed - 1, 0), 0
    if not state.dying:
        flag_what_healing_ends(state)
        regain_hit_points(state, fighter.stats.nightly_healing)
    if state.asleep:
        wake(dice, fighter)
    short_rest(dice, fight, fighter)
    wear_off(dice, fight, fighter, Decay.EACH_NIGHT, 1)
    if fight.rules.lethal_apart and (state.wounded or state.disabled):
        dc = dice.total("DC", _NIGHTLY_RECOVERY_DC)
        bonus = dice.term("Constitution", fighter.stats.constitution)
        if plain_check(dice, "recovery", fighter.who, bonus, dc) == SUCCESS:
            recover_from_worst(state)
    for index in range(len(state.spent)):
        state.spent[index] = 0
