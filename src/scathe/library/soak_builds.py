"""Builds a Soak character or foe from a role, a level and the armory."""

from typing import Annotated, NamedTuple

from pydantic import Field

from scathe.errors import located, unknown
from scathe.library.armory import soak_armor, soak_weapons
from scathe.library.data import data_file
from scathe.roster.combatant import Combatant, Rank, Template
from scathe.roster.values import WHOLE, Amount, Modifier, Name, Side, Value

NO_ARMOR = "No armor"
_LEVEL_OF_THE_ROLES = 4
_LEVELS_FOR_A_POINT_OF_STRENGTH = 4


class SoakRole(NamedTuple):
    description: str
    attack: int
    defense: int
    strength: int
    initiative: int
    weapon: str
    armor: str
    rank: Rank = "front"

    def at_level(self, level: int) -> "SoakRole":
        gained = level - _LEVEL_OF_THE_ROLES
        strength = self.strength + gained // _LEVELS_FOR_A_POINT_OF_STRENGTH
        return self._replace(attack=self.attack + gained, defense=self.defense + gained, strength=strength)


def soak_roles() -> dict[str, SoakRole]:
    return {name: SoakRole(**row) for name, row in data_file("soak_roles").items()}


def is_a_shield(armor: str) -> bool:
    return armor == "Buckler" or armor.endswith("shield")


class SoakBuild(Value):
    """The choices that make a stat block. Whatever is left out is as usual for the role at that level."""

    role: Name = "soldier"
    level: Annotated[int, Field(ge=0, le=20), WHOLE] = _LEVEL_OF_THE_ROLES
    name: Name | None = None
    side: Side = "foes"
    template: Template | None = None
    weapon: Name | None = None
    second_weapon: Name | None = None
    armor: Name | None = None
    shield: Name | None = None
    attack: Modifier | None = None
    defense: Modifier | None = None
    strength: Modifier | None = None
    initiative: Modifier | None = None
    damage_reduction: Amount = 0

    @property
    def usual(self) -> SoakRole:
        roles = soak_roles()
        if self.role not in roles:
            raise unknown("role", self.role, roles)
        return roles[self.role].at_level(self.level)

    def combatant(self) -> Combatant:
        chosen = self.model_dump(include=set(SoakRole._fields), exclude_none=True)
        numbers, weapons, armory = self.usual._replace(**chosen), soak_weapons(), soak_armor()
        wielded = [name for name in dict.fromkeys((numbers.weapon, self.second_weapon)) if name]
        worn = [name for name in (numbers.armor, self.shield) if name and name != NO_ARMOR]
        with located("the armory"):
            for kind, names, known in (("weapon", wielded, weapons.keys()), ("armor", worn, armory.keys())):
                if strange := [name for name in names if name not in known]:
                    raise unknown(kind, strange[0], known)
        keys = {
            "name": self.name or f"{self.role.title()} (level {self.level})",
            "side": self.side,
            "level": self.level,
            "template": self.template,
            "rank": numbers.rank,
            "initiative": numbers.initiative,
            "defense": numbers.defense,
            "strength": numbers.strength,
            "damage_reduction": self.damage_reduction,
            "armor": sum(armory[name].armor for name in worn),
            "armor_penalty": sum(armory[name].penalty for name in worn),
            "attack": [weapons[name].changed(bonus=numbers.attack) for name in wielded],
            "traits": ["soak"],
            "source": f"A level {self.level} {self.role}, in {' and '.join(worn).lower() or 'no armor'}",
        }
        return Combatant.read(keys)
