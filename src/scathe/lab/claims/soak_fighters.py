"""The fighters that Soak's claims are tested on. Their damage is written as dice, so that `d20-hp` can read it too."""

from collections.abc import Sequence

from scathe.dice.notation import parse_dice
from scathe.library import soak_armor, soak_weapons
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Combatant
from scathe.rulesets.ratings import rating_of

_WEAPON_DICE = ("1d3", "1d4", "1d6", "2d3", "1d8", "1d10", "2d6", "2d8", "3d8")
_HIT_POINTS_A_LEVEL = 8


def weapon(name: str, bonus: int) -> Attack:
    listed = soak_weapons()[name]
    dice = min(_WEAPON_DICE, key=lambda notation: abs(rating_of(parse_dice(notation)) - int(listed.damage or 0)))
    return listed.changed(bonus=bonus, damage=dice)


def fighter(name: str, dexterity: int, strength: int, wields: str, wears: Sequence[str], level: int = 2) -> Combatant:
    """Build a Soak fighter. Its level is its training, which adds to both attack and Defense as Dexterity does."""
    worn = [soak_armor()[piece_name] for piece_name in wears]
    return Combatant.read(
        {
            "name": name,
            "level": level,
            "hp": _HIT_POINTS_A_LEVEL * level + 4,
            "defense": 10 + level + dexterity,
            "strength": strength,
            "armor": sum(piece.armor for piece in worn),
            "armor_penalty": sum(piece.penalty for piece in worn),
            "attack": weapon(wields, level + dexterity).as_table(),
        }
    )


def light(level: int = 2) -> Combatant:
    return fighter("light", 3, 0, "Rapier", ["Leather"], level)


def medium(level: int = 2) -> Combatant:
    return fighter("medium", 1, 2, "Longsword", ["Chainmail"], level)


def heavy(level: int = 2) -> Combatant:
    return fighter("heavy", 0, 3, "Warhammer", ["Full plate"], level)


def heaviest() -> Combatant:
    return fighter("heaviest", 0, 3, "Warhammer", ["Full plate", "Tower shield"])


def puny() -> Combatant:
    return fighter("puny", 1, 0, "Dagger", [], level=0)


def raider() -> Combatant:
    return fighter("Raider", 1, 1, "Spear", ["Leather"], level=1)
