"""Soak's weapons and armor, and the cast that carries them."""

from typing import NamedTuple

from scathe.errors import unknown
from scathe.library.data import data_file
from scathe.library.templates import Keys
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Combatant
from scathe.roster.words import folded

_DICE_BY_RATING = {8: "1d3", 9: "1d4", 11: "1d6", 13: "1d8", 14: "1d10", 15: "2d6", 17: "2d8", 19: "3d8"}
_SHIELD_WORDS = {"steel": "", "wooden": "", "large": "heavy", "small": "light"}
"""Words in a d20 stat block's name for a shield, and what the armory has in their place."""
_WEIGHTLESS = ("natural", "mage", "bracers", "spell")


class Armor(NamedTuple):
    armor: int
    penalty: int


def soak_weapons() -> dict[str, Attack]:
    """Each weapon as an attack at +0, whose `damage` is its rating."""
    rows = data_file("armory")["weapon"].items()
    return {name: Attack.read({"name": name, "bonus": 0, **row}) for name, row in rows}


def soak_armor() -> dict[str, Armor]:
    return {name: Armor(row["armor"], row["penalty"]) for name, row in data_file("armory")["armor"].items()}


def penalty_of(worn: str, bonus: int) -> int:
    """The Defense penalty of one part of a d20 AC, such as `+3 hide armor`.

    Armor that the armory does not have takes the penalty of the armor whose bonus is nearest to `bonus`.
    """
    name = folded(worn)
    for printed, ours in _SHIELD_WORDS.items():
        name = name.replace(printed, ours)
    if any(word in name for word in _WEIGHTLESS):
        return 0
    armory = soak_armor()
    named = [armor for armor in armory if folded(armor) in name]
    if named:
        return armory[max(named, key=len)].penalty
    return min(armory.values(), key=lambda piece: abs(piece.armor - bonus)).penalty


def cast_names() -> list[str]:
    return list(data_file("cast"))


def cast_member(name: str) -> Combatant:
    title = next((member for member in cast_names() if folded(member) == folded(name)), None)
    if title is None:
        raise unknown("member of the Soak cast", name, cast_names())
    row: Keys = dict(data_file("cast")[title])
    worn = [soak_armor()[piece] for piece in row.pop("wears", ())]
    weapons = soak_weapons()
    attacks = [_wielded(weapons[weapon], bonus, row) for weapon, bonus in row.pop("wields").items()]
    if riders := row.pop("on_hit", None):
        attacks[0] = attacks[0].changed(on_hit=riders)
    equipment = {
        "armor": sum(piece.armor for piece in worn),
        "armor_penalty": sum(piece.penalty for piece in worn),
        "attack": attacks,
        "conversions": ["Pathfinder: attacks add the level and Strength, and each rating is the dice nearest to it."],
    }
    return Combatant.read({"name": title, "traits": ["soak"], "source": f"library: {title.lower()}"} | row | equipment)


def _wielded(weapon: Attack, bonus: int, wielder: Keys) -> Attack:
    rating = int(weapon.damage or 0)
    dice = _DICE_BY_RATING[min(_DICE_BY_RATING, key=lambda listed: abs(listed - rating))]
    strength = 0 if weapon.is_ranged else wielder.get("strength", 0)
    restated = {"bonus": bonus + max(wielder["level"], 0) + strength, "damage": f"{dice}{strength:+}"}
    return weapon.changed(bonus=bonus, pathfinder=restated)
