"""The track that a ruleset's thresholds give each stat block."""

from functools import cache
from math import ceil

from scathe.roster.combatant import Combatant
from scathe.rules.stats import NO_TRACK, WHOLE_SHARE, Rules, Stats, Track
from scathe.rules.thresholds import threshold
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.threshold_settings import Thresholds

_MAX_STEPS = 100
_MAX_POINTS = 10
"""The most points of Constitution, Fortitude or armor that change Hit Points."""
_NO_DAMAGE_AT, _BRUISED_AT, _BLOODIED_AT, _DOWN_AT = -19, -9, 0, 10
"""The margins at which the rows of Toughness start. They tie any ladder's rows to the three thresholds."""

_ANCESTRY_HIT_POINTS = 8
_USUAL_CLASS_HIT_POINTS = 8
_CLASS_HIT_POINTS = {
    **dict.fromkeys(("psychic", "sorcerer", "witch", "wizard"), 6),
    **dict.fromkeys(("champion", "exemplar", "fighter", "monk", "ranger", "summoner", "swashbuckler"), 10),
    **dict.fromkeys(("barbarian", "guardian"), 12),
}
_WEAKEST_CREATURES_HIT_POINTS = {-1: 8, 0: 15, 1: 20, 2: 30, 3: 45, 4: 60}


def track_of(ruleset: Ruleset, combatant: Combatant, defense: int) -> Track:
    """Build a stat block's track. `defense` is its AC under these rules, which `resist_with = "armor"` lowers."""
    thresholds = ruleset.thresholds
    if not thresholds:
        return NO_TRACK
    hit_points = _hit_points(combatant, ruleset.options.resist_with, armor_given_up=(combatant.ac or 0) - defense)
    shares, falls = shares_and_falls(thresholds, ladder_of(ruleset, combatant.template).starts)
    return Track(
        hit_points=hit_points,
        shares=shares,
        falls=falls,
        length=min(max(ceil(shares[-1] / max(falls[-1], 1)), 1), _MAX_STEPS),
        point=_thousandths(thresholds.point),
        healing_per_step=_points(thresholds.healing, hit_points),
    )


def thresholds_at(rules: Rules, stats: Stats, steps: int) -> list[int]:
    """The least damage for each row of the ladder at one step of the track, ignoring conditions."""
    rows = range(1, len(stats.track.shares) + 1)
    return [threshold(stats.track, row, steps, stats.check_bonus - rules.lethality) for row in rows]


@cache
def shares_and_falls(thresholds: Thresholds, margins: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """For rows that start at these margins, each threshold and how far a step lowers it, in thousandths."""
    shares = (thresholds.bruised, thresholds.bloodied, thresholds.down)
    falls = (thresholds.bruised_step, thresholds.bloodied_step, thresholds.down_step)
    return (
        tuple(_thousandths(_at_margin(margin, *shares)) for margin in margins),
        tuple(_thousandths(_at_margin(min(margin, _DOWN_AT), *falls)) for margin in margins),
    )


def _at_margin(margin: int, bruised: float, bloodied: float, down: float) -> float:
    """Interpolate a threshold for a row that starts at `margin`, from the three usual thresholds."""
    if margin < _BRUISED_AT:
        return bruised * max(margin - _NO_DAMAGE_AT, 0) / (_BRUISED_AT - _NO_DAMAGE_AT)
    if margin < _BLOODIED_AT:
        return bruised + (bloodied - bruised) * (margin - _BRUISED_AT) / (_BLOODIED_AT - _BRUISED_AT)
    return bloodied + (down - bloodied) * (margin - _BLOODIED_AT) / (_DOWN_AT - _BLOODIED_AT)


def as_percent(thousandths: int) -> str:
    return f"{thousandths / 10:g}%"


def _thousandths(share: float) -> int:
    return round(share * WHOLE_SHARE)


def _points(share: float, hit_points: int) -> int:
    return max((_thousandths(share) * hit_points + WHOLE_SHARE // 2) // WHOLE_SHARE, 1)


def usual_hit_points(combatant: Combatant) -> int:
    """Estimate Hit Points from level, class and Constitution, for a stat block that gives none."""
    level = combatant.level or 0
    if combatant.is_hero or combatant.class_:
        each_level = _CLASS_HIT_POINTS.get(combatant.class_ or "", _USUAL_CLASS_HIT_POINTS) + combatant.constitution
        return _ANCESTRY_HIT_POINTS + max(level, 1) * max(each_level, 1)
    moderate = _WEAKEST_CREATURES_HIT_POINTS.get(level, 20 * level - 25 + 10 * max(level - 20, 0))
    usual_constitution = 2 + level // 4
    lead = combatant.constitution - usual_constitution if "constitution" in combatant.model_fields_set else 0
    return _adjusted(moderate, lead, percent_each=5)


def _adjusted(hit_points: int, points: int, percent_each: int) -> int:
    percent = 100 + percent_each * min(max(points, -_MAX_POINTS), _MAX_POINTS)
    return max((hit_points * percent + 50) // 100, 1)


def _hit_points(combatant: Combatant, resist_with: str, armor_given_up: int) -> int:
    """The Hit Points that the thresholds are shares of, after any adjustment for Fortitude or armor."""
    hit_points = combatant.hp or usual_hit_points(combatant)
    if resist_with == "armor":
        # Lowering AC costs heroes more than foes, since crowds of weak foes can then hit them.
        return _adjusted(hit_points, max(armor_given_up, 0), percent_each=10 if combatant.is_hero else 6)
    if resist_with == "fortitude" and combatant.fortitude is not None:
        usual_fortitude = 6 + (combatant.level or 0) * 7 // 5
        return _adjusted(hit_points, combatant.fortitude - usual_fortitude, percent_each=5)
    return hit_points
