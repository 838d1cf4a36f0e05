"""The check that meets a blow, and the row of the ladder that it comes to."""

from scathe.rules.dice import Dice
from scathe.rules.ladder import row_at, shifted
from scathe.rules.state import Fighter
from scathe.rules.stats import Attack, Family, Rules
from scathe.rules.thresholds import bonus_of

STATIC_BASE = 10
LUCK, LUCKY_FROM, UNLUCKY_TO = 15, 17, 3


def toughness_of(dice: Dice, target: Fighter) -> int:
    state = target.state
    modifier = dice.term("Toughness", target.stats.guard)
    return modifier + dice.term("Bruised", -state.bruised) + dice.term("Bloodied", -state.bloodied)


def guard_of(dice: Dice, rules: Rules, target: Fighter, attack: Attack) -> int:
    """The target's modifier against this kind of blow, wounds and all."""
    stats, state = target.stats, target.state
    if rules.family == Family.SOAK:
        guard = dice.term("Soak", stats.unarmored_guard if attack.ignores_armor else stats.guard)
        reduced = attack.weapon_damage & (not attack.ignores_armor)
        guard += dice.term("damage reduction", stats.damage_reduction * reduced)
        return guard + dice.term("Hits", -state.hits) + dice.term("Injuries", -state.injuries)
    if rules.thresholds:
        return bonus_of(dice, rules, target)
    if rules.family != Family.TRUE20:
        return toughness_of(dice, target)
    guard = dice.term("Toughness", stats.guard)
    if attack.nonlethal:
        return guard + dice.term("bruised", -state.bruised) + dice.term("dazed", -state.dazed)
    return guard + dice.term("hurt", -state.hurt) + dice.term("wounded", -state.wounded)


def resist(dice: Dice, rules: Rules, target: Fighter, force: int, guard: int) -> int:
    """The row that `force` comes to against `guard`. This reads the target's stats and never its state."""
    ladder = target.stats.ladder
    face = dice.roll(rules.check_name, target.who, 1, 20) if rules.rolled_check else dice.term("base", STATIC_BASE)
    margin = force - dice.total(rules.check_name, face + guard)
    dice.note("margin", target.who, margin)
    row = row_at(ladder, margin)
    if rules.family == Family.TOUGHNESS and rules.rolled_check:
        row = shifted(ladder, row, (face == 1) - (face == 20))
    return dice.result("row", row)
