"""The Soak or Toughness check against a blow, and the row of the ladder that results."""

from scathe.rules.damage_sources import Attack
from scathe.rules.dice import Dice
from scathe.rules.effects.modifiers import modifier
from scathe.rules.fight import Fighter
from scathe.rules.ladder import row_at
from scathe.rules.stats import Rules
from scathe.rules.thresholds import bonus_of, row_after_roll

STATIC_BASE = 10


def toughness_of(dice: Dice, rules: Rules, target: Fighter) -> int:
    state = target.state
    check_bonus = dice.term("Toughness", target.stats.check_bonus)
    check_bonus += dice.term("Bruised", -state.bruised) + dice.term("Bloodied", -state.bloodied)
    return check_bonus + modifier(dice, rules, target, target.stats.check_number)


def check_bonus_of(dice: Dice, rules: Rules, target: Fighter, attack: Attack) -> int:
    """The target's Soak or Toughness modifier against this attack, including the penalties for its wounds."""
    stats, state = target.stats, target.state
    if rules.thresholds:
        return bonus_of(dice, rules, target)
    if rules.soaks:
        check_bonus = dice.term("Soak", stats.unarmored_check_bonus if attack.ignores_armor else stats.check_bonus)
        if attack.weapon_damage and not attack.ignores_armor:
            check_bonus += dice.term("damage reduction", stats.damage_reduction)
        check_bonus += dice.term("Hits", -state.hits) + dice.term("Injuries", -state.injuries)
    elif not rules.lethal_apart:
        return toughness_of(dice, rules, target)
    elif attack.nonlethal:
        check_bonus = dice.term("Toughness", stats.check_bonus)
        check_bonus += dice.term("bruised", -state.bruised) + dice.term("dazed", -state.dazed)
    else:
        check_bonus = dice.term("Toughness", stats.check_bonus)
        check_bonus += dice.term("hurt", -state.hurt) + dice.term("wounded", -state.wounded)
    return check_bonus + modifier(dice, rules, target, stats.check_number)


def resist(dice: Dice, rules: Rules, target: Fighter, force: int, check_bonus: int) -> int:
    """Make the check with `check_bonus` against `force`, and return the row of the ladder.

    The exact odds rely on this reading the target's stats and never its state.
    """
    ladder = target.stats.ladder
    face = dice.roll(rules.check_name, target.who, 1, 20) if rules.rolled_check else dice.term("base", STATIC_BASE)
    margin = force - dice.total(rules.check_name, face + check_bonus)
    dice.note("margin", target.who, margin)
    row = row_at(ladder, margin)
    if rules.naturals_shift_rows and rules.rolled_check:
        row = row_after_roll(target, row, face)
    return dice.result("row", row)
