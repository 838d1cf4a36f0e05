"""What conditions and effects add to a number. Of each type only the best bonus and the worst penalty count."""

from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Condition
from scathe.rules.fight import STACKING_GROUPS, Fighter, Strongest
from scathe.rules.numbers import Modifier, ModifierType, Number
from scathe.rules.state import State
from scathe.rules.stats import Rules
from scathe.rules.tags import NO_TAGS, Tags


def modifier(dice: Dice, rules: Rules, fighter: Fighter, number: int) -> int:
    """The sum of the fighter's modifiers to a `Number`, each stated as a term."""
    return modifier_against(dice, rules, fighter, number, NONE, NO_TAGS, False)


def modifier_against(
    dice: Dice, rules: Rules, fighter: Fighter, number: int, other: int, traits: Tags, off_guard: bool
) -> int:
    """As `modifier`, for a roll against the fighter `other` and something with these `traits`.

    `off_guard` makes the fighter off-guard for this roll alone.
    """
    one_offs = dice.one_offs(number, fighter.who)
    if not (len(one_offs) or off_guard or _may_be_modified(rules, fighter.state, number)):
        return 0
    return stacked(dice, rules, fighter, number, other, traits, off_guard, one_offs)


def _may_be_modified(rules: Rules, state: State, number: int) -> bool:
    if rules.effects and state.modified & number:
        return True
    if not rules.pathfinder:
        return False
    if rules.fallen_matter and (state.prone or state.unconscious):
        return (rules.prone.numbers | rules.unconscious.numbers | Number.DEFENSE) & number != 0
    return number == Number.DEFENSE and state.shield_raised


def stacked(
    dice: Dice,
    rules: Rules,
    fighter: Fighter,
    number: int,
    other: int,
    traits: Tags,
    off_guard: bool,
    one_offs: tuple[Modifier, ...],
) -> int:
    state, strongest = fighter.state, fighter.strongest
    for group in range(STACKING_GROUPS):
        strongest.amounts[group] = 0
    total = _add_condition(dice, strongest, fighter.stats.innate, 1, number, traits)
    if state.unconscious and rules.pathfinder:
        total += _add_condition(dice, strongest, rules.unconscious, 1, number, traits)
    if state.prone:
        total += _add_condition(dice, strongest, rules.prone, 1, number, traits)
    if off_guard:
        total += _add_condition(dice, strongest, rules.off_guard, 1, number, traits)
    if state.shield_raised and number == Number.DEFENSE:
        _keep_if_stronger(strongest, "shield", fighter.stats.shield_bonus, ModifierType.CIRCUMSTANCE)
    for index in range(state.effect_count if state.modified & number else 0):
        effect = state.effects[index]
        applies = effect.condition.numbers & number and (effect.versus == NONE or effect.versus == other)
        if applies and not (effect.condition.can_stack and _is_outranked(state, index)):
            total += _add_condition(dice, strongest, effect.condition, max(effect.value, 1), number, traits)
    for one_off in one_offs:
        total += _add_modifier(dice, strongest, one_off, one_off.amount)
    for group in range(STACKING_GROUPS):
        total += dice.term(strongest.labels[group], strongest.amounts[group])
    return total


def _is_outranked(state: State, index: int) -> bool:
    """Whether another source gives the same condition at a higher value, or gave it first."""
    effect = state.effects[index]
    for other in range(state.effect_count):
        rival = state.effects[other]
        is_same = rival.condition.key == effect.condition.key and rival.versus == effect.versus
        if is_same and (rival.value > effect.value or (rival.value == effect.value and other < index)):
            return True
    return False


def _add_condition(
    dice: Dice, strongest: Strongest, condition: Condition, value: int, number: int, traits: Tags
) -> int:
    """Offer each of a condition's modifiers to `strongest`, and return the sum of the untyped ones."""
    untyped = 0
    for modifier in condition.modifiers:
        if modifier.numbers & number and (not modifier.against or modifier.against & traits):
            untyped += _add_modifier(dice, strongest, modifier, modifier.amount * (value if modifier.per_value else 1))
    return untyped


def _add_modifier(dice: Dice, strongest: Strongest, modifier: Modifier, amount: int) -> int:
    if modifier.type == ModifierType.UNTYPED:
        return dice.term(modifier.label, amount)
    _keep_if_stronger(strongest, modifier.label, amount, modifier.type)
    return 0


def _keep_if_stronger(strongest: Strongest, label: str, amount: int, modifier_type: int) -> None:
    group = 2 * modifier_type + (1 if amount > 0 else 0)
    if abs(amount) > abs(strongest.amounts[group]):
        strongest.amounts[group], strongest.labels[group] = amount, label
