"""Saving throws, and the flat checks that conditions call for."""

from scathe.rules.degrees import passes_flat_check, saving_throw, shifted_degree
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import FlatCheck, Known, Moment
from scathe.rules.effects.modifiers import modifier_against
from scathe.rules.effects.status import has_towards
from scathe.rules.fight import Fight, Fighter
from scathe.rules.numbers import Number
from scathe.rules.state import State
from scathe.rules.stats import Rules, Save
from scathe.rules.tags import Tags


def save_bonus(dice: Dice, rules: Rules, fighter: Fighter, save: int, source: int, traits: Tags) -> int:
    bonus = dice.term("bonus", fighter.stats.saves[save])
    return bonus + modifier_against(dice, rules, fighter, Number.FORTITUDE << save, source, traits, False)


def roll_save(dice: Dice, fight: Fight, target: Fighter, save: int, dc: int, source: int, traits: Tags) -> int:
    """The degree of the target's save. The caller has stated `dc` as a total."""
    fight.other_checks += 1
    bonus = save_bonus(dice, fight.rules, target, save, source, traits)
    return saving_throw(dice, fight.rules, save_name(save), target.who, bonus, dc)


def save_name(save: int) -> str:
    if save == Save.FORTITUDE:
        return "Fortitude"
    return "Reflex" if save == Save.REFLEX else "Will"


def after_incapacitation(dice: Dice, rules: Rules, target: Fighter, highest_level: int, degree: int, step: int) -> int:
    """Give a target above `highest_level` a result that is one degree better for it.

    `step` is 1 if the target made the roll, and −1 if the roll was made against it.
    """
    if target.stats.level <= highest_level or not rules.pathfinder:
        return degree
    degree = shifted_degree(degree, step)
    dice.note("incapacitation", target.who, degree)
    return degree


def flat_check_dc(state: State, kind: int, other: int) -> int:
    """The highest DC that the fighter's conditions set for this kind of `FlatCheck` against `other`, or 0."""
    dc = 0
    for index in range(state.effect_count):
        effect = state.effects[index]
        checks, applies = effect.condition.flat_checks, effect.versus == NONE or effect.versus == other
        if applies and len(checks) and checks[kind]:
            dc = max(dc, checks[kind] + (effect.value if effect.condition.valued else 0))
    return dc


def finds_target(dice: Dice, rules: Rules, user: Fighter, target: Fighter) -> bool:
    """Whether the user can target a creature that may be concealed or hidden. This rolls any flat check."""
    if not (rules.effects and (user.state.moments & Moment.TARGETING or target.state.moments & Moment.BEING_TARGETED)):
        return True
    to_target = flat_check_dc(user.state, FlatCheck.TO_TARGET, target.who)
    dc = max(to_target, flat_check_dc(target.state, FlatCheck.TO_BE_TARGETED, user.who))
    return not dc or has_towards(rules, user, Known.FORTUNE, target.who) or passes_flat_check(dice, rules, user, dc)
