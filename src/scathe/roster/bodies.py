"""What a stat block lets us assume about a combatant's body and its weapons. In doubt, we assume less."""

from functools import lru_cache
from typing import Literal

from scathe.roster.combatant import Combatant
from scathe.roster.words import word

Body = Literal["person", "beast", "other"]
"""A beast bleeds and breathes, in whatever shape. Nothing is assumed of any other, such as an ooze or a ghost."""

_BLOODLESS = {
    *("construct", "golem", "statue", "hazard", "elemental", "ooze", "slime", "jelly", "pudding", "swarm"),
    *("plant", "fungus", "undead", "skeleton", "skeletal", "zombie", "incorporeal", "ghost", "wraith"),
}
_BEASTS = {"animal", "awakened-animal", "beast", "dragon", "aberration", "vermin"}
_PEOPLE = {"humanoid", "giant"}

_HELD_WEAPONS = {
    "missile": "bow sling dart javelin shuriken arrow bolt rock pistol musket blowgun bomb",
    "point": "rapier dagger knife spear lance pike trident pick hook ranseur shortsword",
    "edge": "sword axe scimitar falchion blade glaive halberd scythe sickle katana hatchet",
    "weight": "hammer mace club maul flail staff morningstar cudgel sap shield boss",
}
_NATURAL_WEAPONS = {
    "teeth": "jaws bite fang fangs beak mandibles maw tusk tusks horn horns stinger",
    "body": "claw claws talon talons fist slam tail hoof foot wing tentacle pincer kick",
}


@lru_cache(maxsize=4096)
def kind_of_weapon(name: str) -> str:
    """The kind of weapon, judged by how the words of its name end, so that a longbow is a bow."""
    words = word(name).split("-")
    for kind, endings in (_HELD_WEAPONS | _NATURAL_WEAPONS).items():
        if any(part.endswith(tuple(endings.split())) for part in words):
            return kind
    return "other"


def body_of(combatant: Combatant) -> Body:
    traits = set(combatant.traits)
    if traits & _BLOODLESS or "bleed" in combatant.immunities:
        return "other"
    if traits & _BEASTS:
        return "beast"
    if traits & _PEOPLE or combatant.is_hero or combatant.class_:
        return "person"
    # A stat block that was typed in seldom has traits, so its name and its attacks have to tell.
    if _BLOODLESS.intersection(word(combatant.name).split("-")):
        return "other"
    kinds = {kind_of_weapon(attack.name) for attack in combatant.attack}
    if kinds & _NATURAL_WEAPONS.keys():
        return "beast"
    return "person" if kinds & _HELD_WEAPONS.keys() else "other"
