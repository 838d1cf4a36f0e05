"""Reactions that come between a blow and its victim: Shield Block, and those of a champion."""

from scathe.rules.damage_sources import Attack
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Known
from scathe.rules.fight import Blow, Fight, Fighter, note_change
from scathe.rules.powers.limits import can_react, can_trigger, spend, target_qualifies
from scathe.rules.powers.power_record import Power, Trigger


def has_whole_shield(fighter: Fighter) -> bool:
    return fighter.stats.shield_bonus > 0 and fighter.state.shield_damage < fighter.stats.shield_breaks_at


def _reduce(dice: Dice, blow: Blow, label: str, by: int) -> None:
    damage = dice.term("damage", blow.damage) + dice.term(label, -min(by, blow.damage))
    blow.damage = dice.total("blocked damage", damage)
    blow.harms = blow.damage > 0


def shield_block(dice: Dice, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Take the shield's Hardness off a physical blow. The shield takes what is left, as its bearer does."""
    stats, state = target.stats, target.state
    can_block = stats.shield_hardness > 0 and attack.weapon_damage and blow.damage > 0
    if can_block and dice.choose("Shield Block", target.who, can_react(target) and not blow.shared):
        _reduce(dice, blow, "Shield Block", stats.shield_hardness)
        state.reaction_used = True
        state.shield_damage += blow.damage
        if not has_whole_shield(target):
            state.shield_raised = False
            dice.note("shield breaks", target.who, 0)


def protect(dice: Dice, fight: Fight, source: Fighter, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Let the target, or else one of its allies, react to an enemy's damage."""
    if fight.reacting or not blow.harms or source.who == NONE or source.side == target.side:
        return
    if _intervenes(dice, fight, target, Trigger.DAMAGED, source, attack, blow):
        return
    for who in target.watchers.protectors:
        ally = fight.fighters[who]
        is_free = who != target.who and not ally.state.conditions & Known.SWALLOWED
        if is_free and _intervenes(dice, fight, ally, Trigger.ALLY_DAMAGED, source, attack, blow):
            return


def _applies_to_blow(fight: Fight, protector: Fighter, power: Power, source: Fighter, attack: Attack) -> bool:
    """Whether a reaction to the user's own damage applies to this blow, and to the one who dealt it."""
    if power.trigger != Trigger.DAMAGED:
        return True
    if (power.damaged_by and not attack.tags & power.damaged_by) or (power.melee and attack.ranged):
        return False
    return target_qualifies(fight.rules, protector, power, source)


def _intervenes(
    dice: Dice, fight: Fight, protector: Fighter, trigger: int, source: Fighter, attack: Attack, blow: Blow
) -> bool:
    """Let the protector react. The damage is reduced now, and the rest waits until the enemy's action is over."""
    for index in protector.stats.triggered:
        power = protector.stats.powers[index]
        can_use = power.trigger == trigger and protector.owed == NONE and can_trigger(fight.rules, protector, power)
        if (
            can_use
            and _applies_to_blow(fight, protector, power, source, attack)
            and dice.choose(power.name, protector.who, True)
        ):
            spend(dice, protector, power)
            if power.reduces and blow.damage > 0:
                _reduce(dice, blow, power.name, power.reduces)
            protector.owed, protector.triggered_by = index, source.who
            note_change(fight, protector)
            return True
    return False
