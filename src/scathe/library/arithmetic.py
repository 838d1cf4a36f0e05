"""The arithmetic that every Pathfinder character shares, whether it is ready-made or imported."""

from collections.abc import Iterable

ATTRIBUTES = {"strength": "str", "dexterity": "dex", "constitution": "con"}
"""The attributes that a stat block keeps, with their short names."""
SAVE_ATTRIBUTES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
SKILL_ATTRIBUTES = {
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "crafting": "int",
    "deception": "cha",
    "diplomacy": "cha",
    "intimidation": "cha",
    "medicine": "wis",
    "nature": "wis",
    "occultism": "int",
    "performance": "cha",
    "religion": "wis",
    "society": "int",
    "stealth": "dex",
    "survival": "wis",
    "thievery": "dex",
}
RESILIENT_BONUS = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3}
"""The bonus to saves, by an armor's folded rune."""


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def proficiency(rank: int, level: int) -> int:
    """Trained is rank 1."""
    return level + 2 * rank if rank > 0 else 0


def steps_by(level: int, levels: Iterable[int]) -> int:
    """How many of `levels` have been reached."""
    return sum(level >= each for each in levels)
