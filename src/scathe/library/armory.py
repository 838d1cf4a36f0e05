"""Soak's weapons and armor, and the cast that carries them."""

from typing import Any, NamedTuple

from scathe.errors import unknown
from scathe.library.data import data_file, folded
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Combatant


class Armor(NamedTuple):
    armor: int
    penalty: int


def soak_weapons() -> dict[str, Attack]:
    """Each weapon as an attack at +0, whose `damage` is its rating."""
    rows = data_file("armory")["weapon"].items()
    return {name: Attack.read({"name": name, "bonus": 0, **row}) for name, row in rows}


def soak_armor() -> dict[str, Armor]:
    return {name: Armor(row["armor"], row["penalty"]) for name, row in data_file("armory")["armor"].items()}


def cast_names() -> list[str]:
    return list(data_file("cast"))


def cast_member(name: str) -> Combatant:
    title = next((each for each in cast_names() if folded(each) == folded(name)), None)
    if title is None:
        raise unknown("member of the Soak cast", name, cast_names())
    row: dict[str, Any] = dict(data_file("cast")[title])
    worn = [soak_armor()[each] for each in row.pop("wears", ())]
    weapons = soak_weapons()
    equipment = {
        "armor": sum(each.armor for each in worn),
        "armor_penalty": sum(each.penalty for each in worn),
        "attack": [weapons[each].changed(bonus=bonus) for each, bonus in row.pop("wields").items()],
    }
    return Combatant.read({"name": title, "traits": ["soak"], "source": f"library: {title.lower()}"} | row | equipment)
