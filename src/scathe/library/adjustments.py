"""Pathfinder's elite and weak adjustments."""

from typing import Any

from scathe.dice.notation import DiceSum, parse_dice
from scathe.errors import unknown
from scathe.library.arithmetic import steps_by
from scathe.roster.combatant import Combatant

ADJUSTMENTS = {"elite": 1, "weak": -1}
_SHIFTED = ("ac", "defense", "fortitude", "reflex", "will", "perception", "initiative", "medicine")
_HIT_POINTS = (10, 15, 20, 30)
_HIT_POINT_LEVELS = {"elite": (2, 5, 20), "weak": (3, 6, 21)}
"""The levels from which the next of `_HIT_POINTS` applies."""


def adjusted(combatant: Combatant, adjustment: str) -> Combatant:
    """The combatant made `elite` or `weak`, and named so."""
    kind = adjustment.strip().lower()
    if kind not in ADJUSTMENTS:
        raise unknown("adjustment", adjustment, ADJUSTMENTS)
    sign, table = ADJUSTMENTS[kind], combatant.as_table()
    table |= {key: table[key] + 2 * sign for key in _SHIFTED if key in table}
    level = combatant.level or 0
    if combatant.level is not None:
        is_double = level <= 0 if kind == "elite" else level == 1
        table["level"] = max(level + sign * (2 if is_double else 1), -1)
    if combatant.hp:
        table["hp"] = max(combatant.hp + sign * _HIT_POINTS[steps_by(level, _HIT_POINT_LEVELS[kind])], 1)
    for harm in (*table.get("attack", ()), *table.get("power", ())):
        _shift(harm, sign)
    table["name"] = f"{kind.title()} {combatant.name}"
    note = (
        f"{kind.title()}: {2 * sign:+} to defenses, attacks, DCs, saves, Perception and damage; level and HP to match."
    )
    return Combatant.read(table | {"conversions": [*combatant.conversions, note]})


def _shift(harm: dict[str, Any], sign: int) -> None:
    """What can be used only so often gains or loses twice as much damage."""
    for numbers in (harm, harm.get("soak", {}), harm.get("pathfinder", {})):
        numbers |= {key: numbers[key] + 2 * sign for key in ("bonus", "dc") if key in numbers}
        if "damage" in numbers:
            dice = parse_dice(numbers["damage"])
            is_limited = "uses" in harm or "slot" in harm or harm.get("recharge")
            flat = dice.flat + sign * (4 if is_limited else 2)
            numbers["damage"] = str(DiceSum(dice.groups, flat if dice.groups else max(flat, 1)))
