"""One whole blow, from the attack roll or save to the wound. `lab.blows` takes the same steps one at a time."""

from scathe.rules.attack_roll import attack_bonus, defense_of, land_outright, roll_attack, roll_save
from scathe.rules.checks import guard_of, resist
from scathe.rules.damage import force_of, roll_damage
from scathe.rules.dice import Dice
from scathe.rules.hints import rarely
from scathe.rules.persistent import catch_from
from scathe.rules.state import Blow, Fighter
from scathe.rules.stats import NONE, Attack, Rules
from scathe.rules.thresholds import row_for_damage, steps_of
from scathe.rules.wounds import does_harm, inflict


def strike(dice: Dice, rules: Rules, attacker: Fighter, attack: Attack, target: Fighter, blow: Blow) -> bool:
    """Says whether it landed."""
    defense = defense_of(dice, rules, target)
    bonus = attack_bonus(dice, rules, attacker, attack)
    attacker.state.attacks_made += 1
    roll_attack(dice, rules, attacker, attack, target, bonus, defense, blow)
    if not blow.landed:
        return False
    deliver(dice, rules, attacker, attack, target, blow)
    return True


def blast(
    dice: Dice, rules: Rules, source: Fighter, attack: Attack, target: Fighter, save: int, dc: int, blow: Blow
) -> None:
    """One target's share of damage that `roll_shared` has rolled. With no `save` it takes all of it."""
    if save == NONE:
        land_outright(blow, False)
    else:
        roll_save(dice, rules, target, save, dc, blow)
    if blow.landed:
        deliver(dice, rules, source, attack, target, blow)


def deliver(dice: Dice, rules: Rules, source: Fighter, attack: Attack, target: Fighter, blow: Blow) -> None:
    """All that follows once a blow has landed."""
    roll_damage(dice, rules, source, attack, target, blow)
    if rules.pathfinder and rarely(target.state.shield_raised):
        shield_block(dice, attack, target, blow)
    if rarely(not blow.harms):
        dice.note("no damage", target.who, 0)
        return
    outcome = blow.damage
    has_own_damage = len(attack.parts) > 0 or not rules.rolls_damage
    if has_own_damage:
        if rules.thresholds:
            outcome = row_for_damage(dice, rules, target, blow.damage, steps_of(target.state))
        elif not rules.hit_points:
            force = force_of(dice, rules, attack, target, blow)
            outcome = resist(dice, rules, target, force, guard_of(dice, rules, target, attack))
        if rules.rolls_damage and rarely(blow.stops_regeneration) and _takes_hold(rules, target, outcome):
            target.state.regeneration_off = 1
        inflict(dice, rules, target, outcome, blow.critical, attack.nonlethal)
    if (
        rules.pathfinder
        and rarely(len(attack.persistent))
        and (not has_own_damage or _takes_hold(rules, target, outcome))
    ):
        catch_from(dice, rules, attack, target, blow)


def _takes_hold(rules: Rules, target: Fighter, outcome: int) -> bool:
    """Whether a blow's side effects apply. Against thresholds any damage will do, as it does against hit points."""
    return rules.thresholds or does_harm(rules, target, outcome)


def has_whole_shield(fighter: Fighter) -> bool:
    return fighter.stats.shield_bonus > 0 and fighter.state.shield_damage < fighter.stats.shield_breaks_at


def shield_block(dice: Dice, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Take the shield's Hardness off a physical blow. The shield takes what is left, as its bearer does."""
    stats, state = target.stats, target.state
    can_block = stats.shield_hardness > 0 and attack.weapon_damage and blow.damage > 0
    if can_block and dice.choose("Shield Block", target.who, not (state.reaction_used or blow.shared)):
        damage = dice.term("damage", blow.damage) + dice.term("Shield Block", -min(stats.shield_hardness, blow.damage))
        blow.damage = dice.total("blocked damage", damage)
        blow.harms = blow.damage > 0
        state.reaction_used = True
        state.shield_damage += blow.damage
        if not has_whole_shield(target):
            state.shield_raised = False
            dice.note("shield breaks", target.who, 0)
