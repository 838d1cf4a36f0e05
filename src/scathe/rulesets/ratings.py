"""Damage as one flat number, for the rulesets that do not roll it."""

from math import log2

from scathe.dice.notation import DiceSum
from scathe.roster.attacks import Harm

_RANK_BELOW_RATING = 10


def rating_of(dice: DiceSum) -> int:
    """The Soak rating of some damage. A flat number is already a rating, and dice gain 4 as their mean doubles."""
    return _rating(dice.mean) if dice.groups else dice.flat


def _rating(mean: float) -> int:
    return round(4 + 4 * log2(max(mean, 1)))


def soak_rating(harm: Harm) -> int:
    """The rating of a whole blow. Ratings do not add up, so further types of damage are added as points."""
    dice = harm.all_dice()
    if isinstance(harm.damage, int) and harm.plus:
        extra = dice.mean - harm.damage
        return _rating(2 ** ((min(harm.damage, 1000) - 4) / 4) + extra)
    return rating_of(dice)


def damage_rank(harm: Harm) -> int:
    """The damage under `mm3` and `true20`: as stated, or else from the rating of its dice (1d8 is 3)."""
    if harm.damage_rank is not None:
        return harm.damage_rank
    dice = harm.all_dice()
    return rating_of(dice) - _RANK_BELOW_RATING if dice.groups else dice.flat
