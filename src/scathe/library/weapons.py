"""Pathfinder's weapons, and the arithmetic of a character's Strike with one."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from scathe.library.data import data_file
from scathe.roster.words import folded

STRIKING_DICE = {"striking": 2, "greaterstriking": 3, "majorstriking": 4}
"""A weapon's dice, by its folded rune."""
_RUNE_DAMAGE = {
    "astral": ("1d6", "spirit"),
    "brilliant": ("1d4", "fire"),
    "corrosive": ("1d6", "acid"),
    "decaying": ("1d4", "void"),
    "flaming": ("1d6", "fire"),
    "frost": ("1d6", "cold"),
    "holy": ("1d4", "spirit"),
    "impactful": ("1d6", "force"),
    "shock": ("1d6", "electricity"),
    "thundering": ("1d6", "sonic"),
    "unholy": ("1d4", "spirit"),
    "wounding": ("1d6", "bleed"),
}


class Weapon(NamedTuple):
    die: int
    type: str
    traits: tuple[str, ...]

    @property
    def is_ranged(self) -> bool:
        return "ranged" in self.traits

    def damage_attribute(self, strength: int) -> int:
        """What Strength adds to its damage. A kickback weapon adds 1 instead."""
        if "propulsive" in self.traits:
            return strength // 2 if strength > 0 else strength
        if "kickback" in self.traits:
            return 1
        is_thrown = any(trait.startswith("thrown") for trait in self.traits) and "splash" not in self.traits
        return strength if is_thrown or not self.is_ranged else 0

    def traits_with(self, dice: int, is_magical: bool) -> list[str]:
        """Its traits under runes: greater and major striking add deadly dice."""
        traits = [re.sub(r"^deadly-1?d", f"deadly-{dice - 1}d", trait) if dice > 2 else trait for trait in self.traits]
        return [*traits, "magical"] if is_magical else traits


def attack_attribute(traits: Collection[str], strength: int, dexterity: int) -> int:
    if "ranged" in traits:
        return dexterity
    return max(strength, dexterity) if "finesse" in traits else strength


def weapon_named(name: str) -> Weapon | None:
    return _weapons().get(folded(name))


def rune_damage(runes: Iterable[str]) -> list[tuple[str, str]]:
    """The dice and damage type that each property rune adds to every hit."""
    names = [folded(rune).replace("greater", "") for rune in runes]
    return [_RUNE_DAMAGE[name] for name in names if name in _RUNE_DAMAGE]


def specialization(rank: int, steps: int) -> int:
    """Weapon specialization's damage, for a proficiency rank (expert is 2). Greater specialization is two steps."""
    return rank * steps if rank >= 2 else 0


@cache
def _weapons() -> dict[str, Weapon]:
    rows = data_file("weapons").items()
    return {folded(name): Weapon(row["die"], row["type"], tuple(row["traits"])) for name, row in rows}
