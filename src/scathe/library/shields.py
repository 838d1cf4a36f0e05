"""The Hardness and Hit Points of Pathfinder's shields."""

from scathe.roster.words import folded

_GRADES = ("minor", "lesser", "moderate", "greater", "major", "supreme")
_STURDY = ((8, 64), (10, 80), (13, 104), (15, 120), (17, 136), (20, 160))
"""A sturdy shield of each grade. A reinforcing rune takes no shield past the sturdy one of its own grade."""
_REINFORCING = ((3, 44), (3, 52), (3, 64), (5, 80), (5, 84), (7, 108))
"""What each grade of the rune adds."""
_PLAIN = {
    "buckler": (3, 6),
    "woodenshield": (3, 12),
    "steelshield": (5, 20),
    "towershield": (5, 20),
    "fortressshield": (6, 24),
}


def grade_in(name: str) -> int:
    """The grade in a name, from 1 for minor to 6 for supreme. A name without one has the lowest."""
    return next((grade for grade, word in enumerate(_GRADES, 1) if word in name.lower()), 1)


def shield_named(name: str) -> tuple[int, int] | None:
    """The Hardness and Hit Points of the shield with this name, if it is a common shield."""
    if "sturdy" in name.lower():
        return _STURDY[grade_in(name) - 1]
    return _PLAIN.get(folded(name))


def reinforced(hardness: int, hp: int, grade: int) -> tuple[int, int]:
    """A shield's Hardness and Hit Points with a reinforcing rune. Grade 0 is no rune."""
    if not 1 <= grade <= len(_GRADES):
        return hardness, hp
    (more_hardness, more_hp), (max_hardness, max_hp) = _REINFORCING[grade - 1], _STURDY[grade - 1]
    return max(hardness, min(hardness + more_hardness, max_hardness)), max(hp, min(hp + more_hp, max_hp))
