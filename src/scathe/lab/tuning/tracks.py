"""Toughness tracks that give each class the lead that its hit points would."""

from functools import cache
from importlib.resources import files
from math import log2
from statistics import fmean
from typing import Any

from scathe.files import parse_toml
from scathe.library import HERO_LEVELS
from scathe.rulesets.defenses import PER_RANK

_LEVELS_TO_A_RANK = 8
"""As for most of Pathfinder's proficiencies."""
_FRAILEST_IS_EXPERT_AT = 15
_PER_DOUBLING = 4.5
"""What twice the hit points are worth in Toughness: about the same on every scale that fits."""
_RANKS_ABOVE_TRAINED = 3
_ANCESTRY, _USUAL_CONSTITUTION = 8, 2


@cache
def class_facts() -> dict[str, Any]:
    return parse_toml((files("scathe.lab.tuning") / "classes.toml").read_text(encoding="utf-8"))


def fit_tracks() -> dict[str, tuple[int, ...]]:
    """A rank is too coarse to be a class's lead at any one level, so the lead is how much sooner each rank comes.

    Among classes with the same hit points, those with more than the usual Fortitude are one level ahead.
    """
    facts = class_facts()
    frailest = min(each["hp"] for each in facts.values())
    tracks = {}
    for name, own in facts.items():
        lead = fmean(_PER_DOUBLING * log2(_hp(own["hp"], level) / _hp(frailest, level)) for level in HERO_LEVELS)
        is_hardy = _fortitude(own) > fmean(_fortitude(each) for each in facts.values() if each["hp"] == own["hp"])
        expert = max(_FRAILEST_IS_EXPERT_AT - round(lead / PER_RANK * _LEVELS_TO_A_RANK) - is_hardy, 2)
        tracks[name] = tuple(range(expert, HERO_LEVELS.stop, _LEVELS_TO_A_RANK))[:_RANKS_ABOVE_TRAINED]
    return tracks


def _hp(each_level: int, level: int) -> int:
    return _ANCESTRY + level * (each_level + _USUAL_CONSTITUTION)


def _fortitude(facts: dict[str, Any]) -> int:
    """The ranks above trained, summed over all levels."""
    return sum(HERO_LEVELS.stop - level for level in facts["fortitude"])
