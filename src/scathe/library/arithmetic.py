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
"""The bonus to saves from each armor rune, under the name that `words.folded` gives it."""


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def proficiency(rank: int, level: int) -> int:
    """The proficiency bonus, where rank 0 is untrained, 1 is trained and 4 is legendary."""
    return level + 2 * rank if rank > 0 else 0


def steps_by(level: int, levels: Iterable[int]) -> int:
    """How many of `levels` have been reached."""
    return sum(level >= threshold for threshold in levels)
