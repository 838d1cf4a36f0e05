"""Dice by damage type, as the keys of a Strike or a power."""

from collections.abc import Mapping

from scathe.dice.notation import DiceSum
from scathe.library.templates import Keys


def damage_keys(direct: Mapping[str, DiceSum | str], persistent: Mapping[str, DiceSum | str]) -> Keys:
    """The first of `direct` gives `damage` and `type`, and the rest of it gives `plus`."""
    keys: Keys = {}
    for kind, dice in direct.items():
        if keys:
            keys.setdefault("plus", {})[kind] = str(dice)
        else:
            keys = {"damage": str(dice), "type": kind}
    if persistent:
        keys["persistent"] = {kind: str(dice) for kind, dice in persistent.items()}
    return keys
