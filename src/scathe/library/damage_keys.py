"""Dice by damage type, as the keys of a Strike or a power."""

from collections.abc import Mapping
from typing import Any

from scathe.dice.notation import DiceSum


def damage_keys(direct: Mapping[str, DiceSum | str], persistent: Mapping[str, DiceSum | str]) -> dict[str, Any]:
    """The first of `direct` gives `damage` and `type`, and the rest of it gives `plus`."""
    keys: dict[str, Any] = {}
    for kind, dice in direct.items():
        if keys:
            keys.setdefault("plus", {})[kind] = str(dice)
        else:
            keys = {"damage": str(dice), "type": kind}
    if persistent:
        keys["persistent"] = {kind: str(dice) for kind, dice in persistent.items()}
    return keys
