"""Carrying a power out on all of its targets."""

from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.gaining import gain
from scathe.rules.fight import Blow, Fight, Fighter
from scathe.rules.powers.power_record import Check, Power, Trigger
from scathe.rules.powers.resolving import apply_degree, is_healed_by, resolve, roll_degree, roll_for_all
from scathe.rules.powers.strikes import count_attacks, dodge, make_strikes


def carry_out(
    dice: Dice, fight: Fight, user: Fighter, power: Power, targets: list[int], count: int, blow: Blow
) -> None:
    """Apply a power to the first `count` of `targets`, in order. The caller pays for it and provokes reactions."""
    if power.check == Check.STRIKES:
        make_strikes(dice, fight, user, power, targets, count, blow)
    else:
        _resolve_each(dice, fight, user, power, targets, count, blow)
        user.state.hits_in_a_row = 0
        if power.counts_as_attack and power.counts_as != NONE:
            count_attacks(fight, user, power.counts_as)
    for change in power.leaves:
        gain(dice, fight, user.who, user, user.who, change, False)


def _resolve_each(
    dice: Dice, fight: Fight, user: Fighter, power: Power, targets: list[int], count: int, blow: Blow
) -> None:
    healed = 0
    for nth in range(count):
        if is_healed_by(power, fight.fighters[targets[nth]]):
            healed += 1
    harms, blow.missiles = power.attack.harms and healed < count, 1
    if not power.split:
        roll_for_all(dice, fight.rules, user, power, healed > 0, harms, blow)
    if power.check == Check.SAVE and count > 1 and not power.split:
        _save_and_then_suffer(dice, fight, user, power, targets, count, blow)
        return
    for nth in range(min(count, power.split) if power.split else count):
        target = fight.fighters[targets[nth]]
        if target.state.dead:
            continue
        dice.note("target", user.who, target.who)
        if power.split:
            blow.missiles = (power.split - nth + count - 1) // count
            roll_for_all(dice, fight.rules, user, power, healed > 0, harms, blow)
        if power.check == Check.ATTACK and target.stats.triggers & Trigger.TARGETED:
            dodge(dice, fight, user, target)
        resolve(dice, fight, user, power, target, blow)
        if power.counts_as_attack and power.counts_as == NONE:
            count_attacks(fight, user, 1)


def _save_and_then_suffer(
    dice: Dice, fight: Fight, user: Fighter, power: Power, targets: list[int], count: int, blow: Blow
) -> None:
    """Every target saves before any of them rolls anything else, as at a real table."""
    for nth in range(count):
        target = fight.fighters[targets[nth]]
        dice.note("target", user.who, target.who)
        target.degree = roll_degree(dice, fight, user, power, target, False, blow)
    for nth in range(count):
        target = fight.fighters[targets[nth]]
        dice.note("takes effect on", user.who, target.who)
        apply_degree(dice, fight, user, power, target, target.degree, blow)
