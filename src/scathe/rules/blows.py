"""One whole blow, from the attack roll to the wound. `lab.exact` takes the same steps one at a time."""

from scathe.rules.attack_roll import attack_bonus_against, defense_for_blow, roll_attack
from scathe.rules.damage import force_of, roll_damage, splash_of_a_miss
from scathe.rules.damage_checks import check_bonus_of, resist
from scathe.rules.damage_sources import Attack
from scathe.rules.degrees import CRITICAL_FAILURE, FAILURE
from scathe.rules.dice import Dice
from scathe.rules.effects.definitions import Known, Moment
from scathe.rules.effects.durations import cut_free, end_on_damage, review_effects, use_up_after_attack
from scathe.rules.effects.status import can_act
from scathe.rules.fight import Blow, Fight, Fighter, note_change
from scathe.rules.order import move_if_fallen
from scathe.rules.persistent import gain_persistent_from
from scathe.rules.powers.power_record import Trigger
from scathe.rules.powers.protecting import protect, shield_block
from scathe.rules.saves import finds_target
from scathe.rules.state import is_knocked_out
from scathe.rules.stats import Rules
from scathe.rules.thresholds import row_for_damage, steps_of
from scathe.rules.wounds import after_temporary_hit_points, does_harm, inflict_from


def strike(dice: Dice, fight: Fight, attacker: Fighter, attack: Attack, target: Fighter, blow: Blow) -> bool:
    """Roll one attack and deal its damage, and return whether it landed.

    The caller applies riders and raises the multiple attack penalty.
    """
    rules = fight.rules
    if finds_target(dice, rules, attacker, target):
        fight.attacks += 1
        defense = defense_for_blow(dice, rules, attacker, target, blow)
        bonus = attack_bonus_against(dice, rules, attacker, attack, target.who, target.state.unconscious)
        roll_attack(dice, rules, attacker, attack, target, bonus, defense, blow)
    else:
        blow.degree, blow.landed, blow.critical = FAILURE, False, False
    if blow.landed or (rules.pathfinder and attack.splash and blow.degree != CRITICAL_FAILURE):
        if blow.landed:
            roll_damage(dice, rules, attacker, attack, target, blow)
        else:
            splash_of_a_miss(dice, attack, target, blow)
        take_damage(dice, fight, attacker, attack, target, blow)
    if rules.effects:
        use_up_after_attack(dice, fight, attacker, target)
    return blow.landed


def strike_for_ability(
    dice: Dice, fight: Fight, attacker: Fighter, attack: Attack, target: Fighter, blow: Blow
) -> bool:
    """Call `strike`. Abilities use this wrapper, so that the compiler makes one copy of `strike` for all of them."""
    return strike(dice, fight, attacker, attack, target, blow)


def deliver(dice: Dice, fight: Fight, source: Fighter, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Roll and deal the damage of a blow that has no attack roll."""
    roll_damage(dice, fight.rules, source, attack, target, blow)
    take_damage(dice, fight, source, attack, target, blow)
    if blow.harms and fight.rules.rolls_damage:
        fight.damage_dealt += blow.damage


def take_damage(dice: Dice, fight: Fight, source: Fighter, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Apply a blow whose damage is known: reactions, temporary Hit Points, the wound, then persistent damage."""
    rules, state = fight.rules, target.state
    if rules.abilities and (len(target.watchers.protectors) or target.stats.triggers & Trigger.DAMAGED):
        protect(dice, fight, source, attack, target, blow)
    if rules.pathfinder and target.stats.shield_bonus and state.shield_raised:
        shield_block(dice, attack, target, blow)
    if not blow.harms:
        dice.note("no damage", target.who, 0)
        return
    if rules.effects and state.temp_hp:
        blow.damage = after_temporary_hit_points(dice, state, blow.damage)
    has_side_effects = True
    if blow.damage > 0 or not rules.rolls_damage:
        outcome = outcome_of(dice, rules, source, attack, target, blow)
        # Against thresholds any damage brings a blow's side effects, as it does against hit points.
        has_side_effects = rules.thresholds or does_harm(rules, target, outcome)
        if rules.rolls_damage and blow.stops_regeneration and has_side_effects:
            state.regeneration_off = 1
        inflict_from(dice, rules, attack, target, outcome, blow.critical)
    if rules.pathfinder and len(attack.persistent) and has_side_effects:
        gain_persistent_from(dice, rules, attack, target, blow)
    if rules.effects:
        _after_damage(dice, fight, source, attack, target, blow, has_side_effects)
    after_change(dice, fight, target)


def outcome_of(dice: Dice, rules: Rules, source: Fighter, attack: Attack, target: Fighter, blow: Blow) -> int:
    """The hit points that the blow takes away, or the row of the ladder that it gives."""
    if rules.hit_points:
        return blow.damage
    if rules.thresholds:
        return row_for_damage(dice, rules, target, blow.damage, steps_of(target.state))
    force = force_of(dice, rules, source, attack, target, blow)
    return resist(dice, rules, target, force, check_bonus_of(dice, rules, target, attack))


def _after_damage(
    dice: Dice, fight: Fight, source: Fighter, attack: Attack, target: Fighter, blow: Blow, harmed: bool
) -> None:
    if blow.uses_precision:
        source.state.precision_used = True
    if target.state.moments & Moment.DAMAGE and harmed and not is_knocked_out(target.state):
        end_on_damage(dice, fight, target)
    if source.state.conditions & Known.SWALLOWED and attack.is_strike:
        cut_free(dice, fight, source, target, blow.damage)


def after_change(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    """Update the turn order and the effects after a change to the fighter.

    Every rule that harms, heals or hinders a fighter ends by calling this.
    """
    if fight.rules.pathfinder and fighter.state.fell:
        move_if_fallen(dice, fight, fighter)
    if fight.rules.abilities:
        note_change(fight, fighter)
    if fight.rules.effects:
        state, lets_go = fighter.state, fighter.affected_to > 0 and not can_act(fighter)
        if lets_go or (state.dead and state.effect_count) or state.moments & Moment.ANY_CHANGE:
            review_effects(dice, fight, fighter)
