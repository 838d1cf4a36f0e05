"""Effects that run out, wear off, or are used up."""

from scathe.rules.degrees import passes_flat_check
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Decay, Edge, Moment, UsedUp
from scathe.rules.effects.ending import lower, release, remove_ended
from scathe.rules.effects.status import can_act, refresh
from scathe.rules.fight import Fight, Fighter


def count_down_effects(dice: Dice, fight: Fight, fighter: Fighter, edge: int) -> None:
    """Count down the effects that are timed by the start or the end of this fighter's turn, even a skipped turn."""
    if fight.rules.abilities and fighter.affected_to:
        _run_timers(dice, fight, fighter, edge)


def _run_timers(dice: Dice, fight: Fight, fighter: Fighter, edge: int) -> None:
    still_needed = False
    for who in range(fighter.affected_from, fighter.affected_to):
        owner, any_ended = fight.fighters[who], False
        for index in range(owner.state.effect_count):
            effect = owner.state.effects[index]
            is_timed = effect.whose == fighter.who and effect.edge != Edge.NEVER
            if is_timed and edge == Edge.START:
                effect.turns = max(effect.turns - 1, 0)
            if is_timed and effect.edge == edge and effect.turns == 0:
                effect.ended, any_ended = True, True
            elif is_timed or (effect.condition.held and effect.source == fighter.who):
                still_needed = True
        if any_ended:
            remove_ended(dice, fight, owner)
    if not still_needed:
        fighter.affected_to = 0


def wear_off(dice: Dice, fight: Fight, fighter: Fighter, decay: int, by: int) -> None:
    """Lower each effect that has this kind of `decay`. Wounds and Stunned for a duration are not lowered."""
    state = fighter.state
    for index in range(state.effect_count):
        effect = state.effects[index]
        is_kept_up = effect.rank > 0 or (effect.of_stage and decay == Decay.EACH_NIGHT)
        if effect.condition.decay == decay and effect.value and not is_kept_up:
            lower(dice, fight, fighter, index, by)
    remove_ended(dice, fight, fighter)


def use_up(dice: Dice, fight: Fight, fighter: Fighter, how: int, other: int) -> None:
    """End the fighter's effects that lasted only until this attack, which was made on or by `other`."""
    state, any_ended = fighter.state, False
    for index in range(state.effect_count):
        effect = state.effects[index]
        if effect.used_up == how and (effect.versus == NONE or effect.versus == other):
            effect.ended, any_ended = True, True
    if any_ended:
        remove_ended(dice, fight, fighter)


def use_up_after_attack(dice: Dice, fight: Fight, attacker: Fighter, target: Fighter) -> None:
    if attacker.state.moments & Moment.ATTACK:
        use_up(dice, fight, attacker, UsedUp.BY_ATTACKING, target.who)
    if target.state.moments & Moment.ATTACK:
        use_up(dice, fight, target, UsedUp.BY_BEING_ATTACKED, attacker.who)


def end_on_damage(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    for index in range(fighter.state.effect_count):
        effect = fighter.state.effects[index]
        dc = 1 if effect.used_up == UsedUp.BY_DAMAGE else effect.condition.ends_on_damage
        if dc:
            effect.ended = dc == 1 or passes_flat_check(dice, fight.rules, fighter, dc)
    remove_ended(dice, fight, fighter)


def cut_free(dice: Dice, fight: Fight, attacker: Fighter, target: Fighter, damage: int) -> None:
    """Free a swallowed attacker whose Strike dealt at least the swallower's Rupture value."""
    for index in range(attacker.state.effect_count):
        effect = attacker.state.effects[index]
        if effect.source == target.who and 0 < effect.condition.rupture <= damage:
            effect.ended = True
    remove_ended(dice, fight, attacker)


def sustain(fight: Fight, fighter: Fighter) -> None:
    """Keep the fighter's sustained effects until the end of its next turn."""
    for who in range(fighter.affected_from, fighter.affected_to):
        state = fight.fighters[who].state
        for index in range(state.effect_count):
            effect = state.effects[index]
            if effect.sustained and effect.whose == fighter.who:
                effect.turns = 1


def review_effects(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    """Remove the effects that a change to the fighter has ended.

    The dead lose all effects, a mark's timer ends with the mark, and a fighter who cannot act releases its holds.
    """
    if fighter.state.dead:
        fighter.state.effect_count = 0
        refresh(fight.rules, fighter)
    remove_ended(dice, fight, fighter)
    if not can_act(fighter):
        for who in range(fighter.affected_from, fighter.affected_to):
            if fighter.state.unconscious:
                _flag_near(fight.fighters[who], fighter.who)
            release(dice, fight, fighter.who, fight.fighters[who])


def _flag_near(owner: Fighter, source: int) -> None:
    for index in range(owner.state.effect_count):
        effect = owner.state.effects[index]
        if effect.used_up == UsedUp.BY_PARTING and effect.source == source:
            effect.ended = True
