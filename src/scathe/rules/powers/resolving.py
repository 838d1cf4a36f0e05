"""What a power does to one target: its check, its damage or healing, and the outcome of that degree."""

from scathe.rules.attack_roll import defense_of, land_outright, multiple_attack_penalty
from scathe.rules.blows import after_change, deliver, strike_for_ability
from scathe.rules.care import heal
from scathe.rules.damage import roll_shared
from scathe.rules.damage_sources import roll_part
from scathe.rules.degrees import CRITICAL_FAILURE, SUCCESS, skill_check
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.afflictions import expose
from scathe.rules.effects.definitions import ChangeKind, Known, Moment, Outcome, UsedUp
from scathe.rules.effects.durations import use_up
from scathe.rules.effects.ending import first_with
from scathe.rules.effects.modifiers import modifier, modifier_against
from scathe.rules.effects.outcomes import apply_outcome
from scathe.rules.effects.status import is_held_by, is_immune
from scathe.rules.fight import Blow, Fight, Fighter, note_change
from scathe.rules.numbers import Number
from scathe.rules.powers.limits import has_trait, meets, suits
from scathe.rules.powers.power_record import Affects, Against, Check, Power, Trigger
from scathe.rules.saves import after_incapacitation, finds_target, roll_save, save_bonus
from scathe.rules.stats import Rules
from scathe.rules.tags import NO_TAGS

DC_BASE = 10


def is_healed_by(power: Power, target: Fighter) -> bool:
    return power.heals and (power.heals_the_undead if target.stats.void_healing else power.heals_the_living)


def is_unaffected(power: Power, target: Fighter) -> bool:
    return is_immune(target, power.stopped_by) or not suits(power.requires, target.stats)


def roll_for_all(dice: Dice, rules: Rules, user: Fighter, power: Power, heals: bool, harms: bool, blow: Blow) -> None:
    """Healing, and damage that has no attack roll, are rolled once however many targets there are."""
    if heals:
        amount = modifier(dice, rules, user, Number.HEALING) + roll_part(dice, user.who, power.healing)
        blow.healing = max(dice.total("healing", amount), 0)
    if harms and rules.rolls_damage and power.check != Check.ATTACK:
        roll_shared(dice, rules, user, power.attack, blow)


def resolve(dice: Dice, fight: Fight, user: Fighter, power: Power, target: Fighter, blow: Blow) -> None:
    """Resolve a power that is not made of Strikes against one target. Call `roll_for_all` first."""
    apply_degree(dice, fight, user, power, target, roll_degree(dice, fight, user, power, target, False, blow), blow)


def roll_degree(
    dice: Dice, fight: Fight, user: Fighter, power: Power, target: Fighter, follows_critical: bool, blow: Blow
) -> int:
    """Roll the power's check and return its degree, or `NONE` if the power never reaches the target.

    A power with an attack roll also deals its damage here.
    """
    rules = fight.rules
    if is_unaffected(power, target):
        dice.note_about("immune", target.who, 0, power.name)
        return NONE
    if power.check == Check.ATTACK:
        strike_for_ability(dice, fight, user, power.attack, target, blow)
        return after_incapacitation(dice, rules, target, power.highest_level, blow.degree, -1)
    is_aimed = power.affects == Affects.ENEMIES and not (power.area or power.is_rider or power.requires.holding)
    if is_aimed and not finds_target(dice, rules, user, target):
        return NONE
    if power.check == Check.SAVE and is_healed_by(power, target):
        return SUCCESS
    return _degree(dice, fight, user, power, target, follows_critical)


def apply_degree(
    dice: Dice, fight: Fight, user: Fighter, power: Power, target: Fighter, degree: int, blow: Blow
) -> None:
    if degree == NONE:
        return
    outcome, critical = power.outcomes[degree], power.check == Check.SAVE and degree == CRITICAL_FAILURE
    fight.damage_dealt = 0
    if is_healed_by(power, target):
        if outcome.halves or power.check == Check.SAVE:
            heal(dice, fight.rules, target, blow.healing * max(outcome.halves, 2) >> 1)
            after_change(dice, fight, target)
    elif power.attack.harms and power.check != Check.ATTACK:
        fight.blasts += 1
        if outcome.halves:
            land_outright(blow, outcome.halves, critical)
            deliver(dice, fight, user, power.attack, target, blow)
    apply_with_afflictions(dice, fight, user, outcome, target, critical)


def apply_with_afflictions(
    dice: Dice, fight: Fight, user: Fighter, outcome: Outcome, target: Fighter, critical: bool
) -> None:
    if len(outcome.damage) or len(outcome.changes):
        apply_outcome(dice, fight, user, outcome, target, critical, False)
        for change in outcome.changes:
            if change.kind == ChangeKind.EXPOSE:
                expose(dice, fight, user.who, user if change.on_user else target, change)


def _degree(dice: Dice, fight: Fight, user: Fighter, power: Power, target: Fighter, follows_critical: bool) -> int:
    rules = fight.rules
    if power.check == Check.NONE or (power.keeps_hold and is_held_by(target, user.who)):
        return SUCCESS
    if power.check == Check.SKILL:
        degree = _roll_skill(dice, fight, user, power, target)
        return after_incapacitation(dice, rules, target, power.highest_level, degree, -1)
    if not (rules.rolls_damage or power.has_outcomes):
        return SUCCESS  # The Soak or Toughness check takes the place of the save.
    dc = dice.term("DC", power.dc) + modifier(dice, rules, user, power.number)
    if follows_critical:
        dc += dice.term("critical hit", power.higher_on_critical)
    for higher in power.higher_dcs:
        if meets(rules, target, higher.proviso, power.key):
            dc += dice.term(higher.label, higher.amount)
            break
    degree = roll_save(dice, fight, target, power.save, dice.total("DC", dc), user.who, power.traits)
    for trait in power.worse_for:
        if degree > CRITICAL_FAILURE and has_trait(target.stats, trait):
            degree -= 1
            dice.note("worse for its kind", target.who, degree)
            break
    return after_incapacitation(dice, rules, target, power.highest_level, degree, 1)


def _roll_skill(dice: Dice, fight: Fight, user: Fighter, power: Power, target: Fighter) -> int:
    rules = fight.rules
    fight.other_checks += 1
    dc = _dc_to_beat(dice, fight, user, power, target)
    degree = skill_check(dice, rules, power.skill, user.who, skill_bonus(dice, rules, user, power, target.who), dc)
    if power.counts_as_attack and user.state.moments & Moment.ATTACK:
        use_up(dice, fight, user, UsedUp.BY_ATTACKING, target.who)
    if degree < SUCCESS and power.against_condition & Known.IMMOBILIZED:
        _trigger_holder(fight, user)
    return degree


def _trigger_holder(fight: Fight, held: Fighter) -> None:
    """Let whoever holds the fighter answer its failure to Escape."""
    index = first_with(held.state, Known.IMMOBILIZED)
    source = NONE if index == NONE else held.state.effects[index].source
    if source != NONE and fight.fighters[source].stats.triggers & Trigger.FAILED_ESCAPE and not fight.reacting:
        holder = fight.fighters[source]
        holder.triggers, holder.triggered_by = holder.triggers | Trigger.FAILED_ESCAPE, held.who
        note_change(fight, holder)


def skill_bonus(dice: Dice, rules: Rules, user: Fighter, power: Power, target: int) -> int:
    bonus = dice.term("bonus", power.bonus)
    if power.counts_as_attack and rules.pathfinder:
        bonus += multiple_attack_penalty(dice, rules, user, power.attack.repeat_penalty, target)
    return bonus + modifier_against(dice, rules, user, power.number, target, NO_TAGS, False)


def _dc_to_beat(dice: Dice, fight: Fight, user: Fighter, power: Power, target: Fighter) -> int:
    rules = fight.rules
    if power.against == Against.DEFENSE:
        return defense_of(dice, rules, target)
    if power.against == Against.SAVE:
        dc = dice.term("base", DC_BASE) + save_bonus(dice, rules, target, power.save, user.who, power.traits)
    elif power.against == Against.PERCEPTION:
        dc = dice.term("base", DC_BASE) + dice.term("bonus", target.stats.perception)
        dc += modifier(dice, rules, target, Number.PERCEPTION)
    elif power.against == Against.OWN_CONDITION:
        dc = _dc_to_be_rid_of(dice, fight, user, power.against_condition)
    else:
        dc = dice.term("DC", power.dc)
    return dice.total("DC", dc)


def _dc_to_be_rid_of(dice: Dice, fight: Fight, owner: Fighter, conditions: int) -> int:
    """The DC to end a condition: its own DC, or else its holder's Athletics DC, or else the DC for the level."""
    index = first_with(owner.state, conditions)
    if index == NONE:
        return dice.term("DC", usual_dc(owner.stats.level))
    effect = owner.state.effects[index]
    if effect.dc:
        return dice.term("DC", effect.dc)
    source = owner if effect.source == NONE else fight.fighters[effect.source]
    if source.who == owner.who or not conditions & Known.IMMOBILIZED:
        return dice.term("DC", usual_dc(source.stats.level))
    dc = dice.term("base", DC_BASE) + dice.term("Athletics", source.stats.athletics)
    return dc + modifier(dice, fight.rules, source, Number.STRENGTH_SKILL)


def usual_dc(level: int) -> int:
    return max(14 + level + max(level, 0) // 3, 2 * level)
