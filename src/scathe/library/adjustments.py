"""Pathfinder's elite and weak adjustments."""

from scathe.errors import unknown
from scathe.library.arithmetic import steps_by
from scathe.library.shifting import shifted
from scathe.roster.combatant import Combatant

ADJUSTMENTS = {"elite": 1, "weak": -1}
_STEP = 2
_HIT_POINTS = (10, 15, 20, 30)
_HIT_POINT_LEVELS = {"elite": (2, 5, 20), "weak": (3, 6, 21)}
"""The levels from which the next of `_HIT_POINTS` applies."""


def adjusted(combatant: Combatant, adjustment: str) -> Combatant:
    """The combatant made `elite` or `weak`, with that word before its name."""
    kind = adjustment.strip().lower()
    if kind not in ADJUSTMENTS:
        raise unknown("adjustment", adjustment, ADJUSTMENTS)
    table = shifted(combatant, _STEP * ADJUSTMENTS[kind])
    if combatant.level is not None:
        table["level"] = _adjusted_level(combatant.level, kind)
    if combatant.hp:
        table["hp"] = max(combatant.hp + _hit_point_change(combatant.level or 0, kind), 1)
    table["name"] = f"{kind.title()} {combatant.name}"
    return Combatant.read(table | {"conversions": [*combatant.conversions, _note(kind)]})


def adjustment_of(combatant: Combatant) -> str | None:
    """`elite` or `weak` if it has been adjusted, whatever it has been called since."""
    return next((kind for kind in ADJUSTMENTS if _note(kind) in combatant.conversions), None)


def unadjusted(combatant: Combatant) -> Combatant:
    """The combatant with its adjustment worked backwards. A number that was at its floor may be off."""
    kind = adjustment_of(combatant)
    if kind is None:
        return combatant
    table = shifted(combatant, -_STEP * ADJUSTMENTS[kind])
    if (level := combatant.level) is not None:
        nearby = (level - ADJUSTMENTS[kind] * steps for steps in (1, 2))
        table["level"] = next(
            (plain for plain in nearby if plain >= -1 and _adjusted_level(plain, kind) == level), level
        )
    if combatant.hp:
        table["hp"] = max(combatant.hp - _hit_point_change(table.get("level", 0), kind), 1)
    table["name"] = combatant.name.removeprefix(f"{kind.title()} ")
    return Combatant.read(table | {"conversions": [note for note in combatant.conversions if note != _note(kind)]})


def _note(kind: str) -> str:
    change = _STEP * ADJUSTMENTS[kind]
    return f"{kind.title()}: {change:+} to defenses, attacks, DCs, saves, Perception and damage; level and HP to match."


def _adjusted_level(level: int, kind: str) -> int:
    is_double = level <= 0 if kind == "elite" else level == 1
    return max(level + ADJUSTMENTS[kind] * (2 if is_double else 1), -1)


def _hit_point_change(level: int, kind: str) -> int:
    return ADJUSTMENTS[kind] * _HIT_POINTS[steps_by(level, _HIT_POINT_LEVELS[kind])]
