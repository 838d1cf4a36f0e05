"""A Strike with its riders, and a power that is made of several Strikes."""

from scathe.rules.blows import strike_for_ability
from scathe.rules.damage_sources import Attack
from scathe.rules.degrees import CRITICAL_FAILURE, SUCCESS
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.outcomes import apply_outcome, deal
from scathe.rules.effects.status import can_act
from scathe.rules.fight import Blow, Fight, Fighter, is_own_turn, note_change
from scathe.rules.powers.limits import can_trigger, is_ready, qualifies_in_attack, spend, user_qualifies
from scathe.rules.powers.power_record import AFTER_AN_ATTACK, Affects, Power, Trigger
from scathe.rules.powers.protecting import has_whole_shield
from scathe.rules.powers.resolving import apply_degree, apply_with_afflictions, is_healed_by, roll_degree, roll_for_all
from scathe.rules.saves import after_incapacitation
from scathe.rules.state import State


def count_attacks(fight: Fight, attacker: Fighter, attacks: int) -> None:
    """Only attacks in its own turn count toward a fighter's multiple attack penalty."""
    if is_own_turn(fight, attacker):
        attacker.state.attacks_made += attacks


def strike_with_riders(
    dice: Dice, fight: Fight, attacker: Fighter, attack: Attack, target: Fighter, blow: Blow
) -> None:
    if target.stats.triggers & Trigger.TARGETED:
        dodge(dice, fight, attacker, target)
    landed = strike_for_ability(dice, fight, attacker, attack, target, blow)
    _count_hits(attacker.state, attack, target.who, landed)
    if target.stats.triggers & AFTER_AN_ATTACK and not attack.ranged and not fight.reacting:
        missed = Trigger.MISSED | (Trigger.CRITICALLY_MISSED if blow.degree == CRITICAL_FAILURE else 0)
        hit = Trigger.HIT | (Trigger.CRITICALLY_HIT if blow.critical else 0)
        target.triggers |= hit if landed else missed
        target.triggered_by = attacker.who
        note_change(fight, target)
    if landed:
        for index in attack.on_hit:
            _apply_rider(dice, fight, attacker, attacker.stats.powers[index], target, blow.critical, blow.flanked)
    if blow.critical:
        for index in attack.on_critical:
            _apply_rider(dice, fight, attacker, attacker.stats.powers[index], target, True, blow.flanked)


def dodge(dice: Dice, fight: Fight, attacker: Fighter, target: Fighter) -> None:
    """Let the target react to being attacked, before the roll."""
    for index in target.stats.triggered:
        power = target.stats.powers[index]
        can_use = power.trigger == Trigger.TARGETED and not fight.reacting and can_trigger(fight.rules, target, power)
        is_useless = power.raises_shield and (target.state.shield_raised or not has_whole_shield(target))
        if can_use and not is_useless and dice.choose(power.name, target.who, True):
            dice.note_about("reacts", target.who, attacker.who, power.name)
            spend(dice, target, power)
            target.state.shield_raised = target.state.shield_raised or power.raises_shield
            fight.damage_dealt = 0
            apply_outcome(dice, fight, target, power.outcomes[SUCCESS], target, False, False)
            dice.note("reaction ends", target.who, 0)


def _count_hits(state: State, attack: Attack, target: int, landed: bool) -> None:
    is_repeat = state.last_target == target and state.last_attack == attack.index
    state.hits_in_a_row = (state.hits_in_a_row + 1 if is_repeat else 1) if landed else 0
    state.last_target, state.last_attack = target, attack.index


def _apply_rider(
    dice: Dice, fight: Fight, user: Fighter, rider: Power, target: Fighter, critical: bool, flanked: bool
) -> None:
    """Apply a free rider at once. A rider that costs an action is left for the attacker to use next."""
    rules, blow = fight.rules, fight.second_blow
    subject = user if rider.affects == Affects.SELF else target
    if rider.actions or subject.state.dead or not is_ready(user, rider):
        return
    if user_qualifies(rules, user, rider.requires) and qualifies_in_attack(rules, user, rider, target, flanked):
        dice.note_about("rider", user.who, subject.who, rider.name)
        spend(dice, user, rider)
        blow.missiles, heals = 1, is_healed_by(rider, subject)
        roll_for_all(dice, rules, user, rider, heals, rider.attack.harms and not heals, blow)
        degree = roll_degree(dice, fight, user, rider, subject, critical, blow)
        if critical and rider.worse_on_critical and degree > CRITICAL_FAILURE:
            degree -= 1
            dice.note("worse on a critical hit", subject.who, degree)
        apply_degree(dice, fight, user, rider, subject, degree, blow)


def make_strikes(
    dice: Dice, fight: Fight, user: Fighter, power: Power, targets: list[int], count: int, blow: Blow
) -> None:
    """Make the power's Strikes against the targets in turn, skipping any whose target has dropped meanwhile."""
    state, made_before, has_hit = user.state, user.state.attacks_made, False
    if power.reaction or power.trigger == Trigger.PROVOKED:
        state.attacks_made = 0
    is_one_each = power.targets == len(power.strikes)
    for nth in range(min(count, power.targets) if is_one_each else len(power.strikes)):
        target = fight.fighters[targets[nth % count]]
        if not can_act(user) or target.state.dead or (nth >= count and target.state.unconscious):
            continue
        attack = power.strikes[nth]
        dice.note_about("strikes", user.who, target.who, attack.name)
        blow.combined = power.combined and has_hit and count == 1
        if not blow.combined:
            blow.resisted = 0
        strike_with_riders(dice, fight, user, attack, target, blow)
        has_hit = has_hit or blow.landed
        outcome = power.outcomes[after_incapacitation(dice, fight.rules, target, power.highest_level, blow.degree, -1)]
        if outcome.halves and not blow.landed:
            deal(dice, fight, user, power.attack, target, outcome.halves, False)
        apply_with_afflictions(dice, fight, user, outcome, target, False)
        if power.counts_as == NONE:
            count_attacks(fight, user, 1)
    blow.combined = False
    if power.counts_as != NONE or power.reaction:
        state.attacks_made = made_before
        count_attacks(fight, user, 0 if power.reaction else power.counts_as)
