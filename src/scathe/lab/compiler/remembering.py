"""The compiled form of `stacked`, which remembers sums from one roll and one fight to the next.

Only the sum matters in a simulation, and the same few sets of effects come up again and again.
"""

from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Moment
from scathe.rules.effects.modifiers import stacked as work_out
from scathe.rules.fight import Fighter
from scathe.rules.hints import Cache
from scathe.rules.numbers import Modifier
from scathe.rules.stats import Rules
from scathe.rules.tags import Tags

_SLOTS, _SLOT_SHIFT = 2**12, 50
_QUESTION_MULTIPLIER, _TRAITS_MULTIPLIER = 0x5851F42D4C957F2D, 0x369DEA0F31A53F85


def room_for_sums() -> list[int]:
    """Each slot holds a key and then its sum."""
    return Cache([0] * 2 * _SLOTS)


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
    """The key is a 64-bit hash of all that the rule reads."""
    if not rules.effects:
        return work_out(dice, rules, fighter, number, other, traits, off_guard, one_offs)
    state = fighter.state
    situation = state.prone + 2 * state.unconscious + 4 * off_guard + 8 * state.shield_raised
    opponent = other if state.moments & Moment.ONE_OPPONENT else NONE
    question = situation + (number << 4) + (opponent << 32) + (state.shield_raised * fighter.stats.shield_bonus << 52)
    key = state.modifiers_hash + question * _QUESTION_MULTIPLIER + traits * _TRAITS_MULTIPLIER
    known, index = fighter.known_sums, 2 * ((key >> _SLOT_SHIFT) & (_SLOTS - 1))
    if known[index] != key:
        known[index], known[index + 1] = key, work_out(dice, rules, fighter, number, other, traits, off_guard, one_offs)
    return known[index + 1]
