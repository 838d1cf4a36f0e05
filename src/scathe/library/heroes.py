"""A ready hero of each core class, at any level."""

from collections.abc import Iterable
from typing import Any

from scathe.errors import ScatheError, unknown
from scathe.library.arithmetic import ATTRIBUTES, SAVE_ATTRIBUTES, proficiency, steps_by
from scathe.library.casting import keys_of, known_spell, spellbook_of
from scathe.library.conversion import for_soak_too
from scathe.library.data import data_file
from scathe.library.features import Character, feature_keys
from scathe.library.spells import Caster
from scathe.library.templates import Keys, merged
from scathe.library.weapons import Weapon, attack_attribute, rune_damage, specialization, weapon_named
from scathe.roster.combatant import PARTY, Combatant
from scathe.roster.words import folded

HERO_LEVELS = range(1, 21)
_ANCESTRY_HIT_POINTS = 8
# The levels at which each of these comes, or goes up a step.
_BOOSTS, _APEX_ITEM = (5, 10, 15, 20), 17
_WEAPON_POTENCY, _STRIKING, _PROPERTY_RUNES = (2, 10, 16), (4, 12, 19), {"flaming": 8, "shock": 15}
_ARMOR_POTENCY, _RESILIENT = (5, 11, 18), (8, 14, 20)
_PERCEPTION_ITEM, _SKILL_ITEM = (9, 17), (3, 9, 18)
_FIRST_SKILL_RANKS, _SECOND_SKILL_RANKS = (3, 7, 15), (5, 9, 17)
_FONT_SLOTS, _FOCUS_POINTS, _BOMB_GRADES = (5, 15), (4, 8), (3, 11, 17)

_SPEED, _HEAVY_ARMOR_SPEED = 25, 20
_SKILL_ATTRIBUTES = {
    "acrobatics": "dex",
    "athletics": "str",
    "deception": "cha",
    "intimidation": "cha",
    "medicine": "wis",
}
_ARMOR = {"none": (0, 5), "light": (2, 3), "medium": (4, 1), "heavy": (6, 0)}
"""The bonus and the Dexterity cap of each kind of armor."""
_SHIELDS = {1: (5, 20), 4: (8, 64), 7: (10, 80), 10: (13, 104), 13: (15, 120), 16: (17, 136), 19: (20, 160)}
"""A shield's Hardness and Hit Points, from each level on."""
_ELIXIRS = {1: "1d6", 5: "3d6+6", 9: "5d6+12", 13: "7d6+18", 15: "8d6+21", 19: "10d6+27"}


def classes() -> list[str]:
    return list(data_file("heroes"))


def hero(class_: str, level: int) -> Combatant:
    if folded(class_) not in classes():
        raise unknown("class", class_, classes())
    if level not in HERO_LEVELS:
        raise ScatheError(f"there is no hero of level {level}; choose a level from 1 to 20")
    return for_soak_too(Combatant.read(_Build(folded(class_), level).table()))


class _Build:
    def __init__(self, class_: str, level: int) -> None:
        self.class_, self.level, self.row = class_, level, data_file("heroes")[class_]
        self.modifiers = {name: self._boosted(name, start) for name, start in self.row["attributes"].items()}

    def _boosted(self, name: str, start: int) -> int:
        """An attribute at this level. Once it has reached +4, it takes two boosts to raise it."""
        boosts = self._steps(_BOOSTS) if name in self.row["boosts"] else 0
        whole = min(boosts, max(4 - start, 0))
        apex = name == self.row["boosts"][0] and self.level >= _APEX_ITEM
        return start + whole + (boosts - whole) // 2 + int(apex)

    def _steps(self, levels: Iterable[int]) -> int:
        return steps_by(self.level, levels)

    def _proficiency(self, levels: Iterable[int]) -> int:
        """The bonus of one who begins trained, and gains a rank at each of `levels`."""
        return proficiency(1 + self._steps(levels), self.level)

    def _latest(self, by_level: dict[int, Any]) -> Any:
        return by_level[max(level for level in by_level if level <= self.level)]

    def table(self) -> Keys:
        keys = self._statistics() | self._armor() | self._skills()
        keys = merged(keys, self._alchemy() if self.row.get("alchemy") else self._weapons_and_spells())
        return merged(keys, self._features(keys))

    def _statistics(self) -> Keys:
        row, modifiers, ranks = self.row, self.modifiers, self.row["ranks"]
        perception = self._proficiency(ranks["perception"]) + modifiers["wis"] + self._steps(_PERCEPTION_ITEM)
        resilient = self._steps(_RESILIENT)
        saves = {
            save: self._proficiency(ranks[save]) + modifiers[by] + resilient for save, by in SAVE_ATTRIBUTES.items()
        }
        return {
            "name": f"{self.class_.title()} (level {self.level})",
            "side": PARTY,
            "class": self.class_,
            "level": self.level,
            "rank": row.get("rank", "front"),
            "hp": _ANCESTRY_HIT_POINTS + self.level * (row["hp"] + modifiers["con"]),
            "initiative": perception,
            "perception": perception,
            **{name: modifiers[short] for name, short in ATTRIBUTES.items()},
            **saves,
            "traits": ["hero", self.class_],
            "not_modelled": row.get("not_modelled", []),
            "source": f"library: {self.class_} {self.level}",
        }

    def _armor(self) -> Keys:
        # A first-level hero cannot afford heavy armor.
        kind = "medium" if self.row["armor"] == "heavy" and self.level == 1 else self.row["armor"]
        dexterity = self.modifiers["dex"]
        bonus, cap = _ARMOR[kind]
        armor_check = self._proficiency(self.row["ranks"]["armor"]) + bonus + self._steps(_ARMOR_POTENCY)
        speed = (_HEAVY_ARMOR_SPEED if kind == "heavy" else _SPEED) + 5 * self._steps(self.row.get("faster", ()))
        keys: Keys = {"ac": 10 + min(dexterity, cap) + armor_check, "armor_check": armor_check, "speed": speed}
        if self.row.get("shield"):
            hardness, hp = self._latest(_SHIELDS)
            keys["shield"] = {"bonus": 2, "hardness": hardness, "hp": hp}
        return keys

    def _skills(self) -> Keys:
        """The best skill has an item bonus too. A hero who is trained in Medicine gives first aid."""
        names = self.row["skills"]
        ranks = dict(zip(names, (_FIRST_SKILL_RANKS, _SECOND_SKILL_RANKS), strict=False))
        skills = {
            name: self._proficiency(ranks.get(name, ())) + self.modifiers[_SKILL_ATTRIBUTES[name]] for name in names
        }
        skills[names[0]] += self._steps(_SKILL_ITEM)
        return {"skills": skills} | ({"medicine": skills["medicine"]} if "medicine" in skills else {})

    def _strike(self, name: str, is_main: bool) -> Keys:
        """A spare weapon's runes lag two levels behind, and it has no property runes."""
        weapon = weapon_named(name)
        if weapon is None:
            raise unknown("weapon", name, ())
        rune_level = self.level if is_main else self.level - 2
        potency, dice = steps_by(rune_level, _WEAPON_POTENCY), 1 + steps_by(rune_level, _STRIKING)
        attribute = attack_attribute(weapon.traits, self.modifiers["str"], self.modifiers["dex"])
        ranks = self.row["ranks"]["weapons"]
        if not is_main:
            ranks = self.row.get("spare_weapon_ranks", ranks)
        strike = {
            "name": name,
            "bonus": self._proficiency(ranks) + attribute + potency,
            "damage": f"{dice}d{weapon.die}{self._damage_bonus(weapon, ranks):+}",
            "type": weapon.type,
            "traits": weapon.traits_with(dice, potency > 0),
        }
        runes = [rune for rune, level in _PROPERTY_RUNES.items() if level <= self.level]
        if runes and is_main and "cantrips" not in self.row:
            strike["plus"] = {kind: extra for extra, kind in rune_damage(runes)}
        return strike

    def _damage_bonus(self, weapon: Weapon, ranks: Iterable[int]) -> int:
        row, specialized = self.row, self._steps(self.row["specialization"])
        bonus = specialization(1 + self._steps(ranks), specialized)
        if weapon.is_ranged:
            return bonus + weapon.damage_attribute(self.modifiers["str"])
        bonus += row.get("rage", [0, 0, 0])[specialized]
        return int(bonus + self.modifiers["dex" if row.get("dexterity_to_damage") else "str"])

    def _features(self, keys: Keys) -> Keys:
        """`keys` holds the Strikes that the features build on."""
        names = [name for name, level in self.row.get("features", {}).items() if level <= self.level]
        medicine_rank = 1 + self._steps(_FIRST_SKILL_RANKS)
        added = feature_keys(Character(self.level, names, self.modifiers, keys["attack"], medicine_rank=medicine_rank))
        if "sneak_attack" in self.row:
            added["sneak_attack"] = f"{self._steps(self.row['sneak_attack'])}d6"
        return added

    def _weapons_and_spells(self) -> Keys:
        row, key = self.row, self.modifiers[self.row["boosts"][0]]
        attack = self._proficiency(row.get("casting", ())) + key
        caster = Caster(self.level, 10 + attack, attack, key, row.get("tradition"))
        book = spellbook_of(caster, row, row.get("slots", 0))
        if row.get("font"):
            book.add("Heal", known_spell("Heal"), caster, slot=("font", 4 + self._steps(_FONT_SLOTS)))
        if "focus" in row:
            book.add(row["focus"], known_spell(row["focus"]), caster, slot=("focus", 1 + self._steps(_FOCUS_POINTS)))
        strikes = [self._strike(name, is_main=index == 0) for index, name in enumerate(row["weapons"])]
        return {"attack": strikes, **keys_of(book)}

    def _alchemy(self) -> Keys:
        grade = self._steps(_BOMB_GRADES)
        bomb = {
            "name": "Alchemist's Fire",
            "bonus": self._proficiency(self.row["ranks"]["weapons"]) + self.modifiers["dex"] + grade,
            "damage": f"{grade + 1}d8",
            "type": "fire",
            "splash": grade + 1,
            "persistent": {"fire": grade + 1},
            "traits": ["ranged", "alchemical"],
        }
        elixir = {"name": "Elixir of Life", "heal": self._latest(_ELIXIRS), "uses": self.modifiers["int"]}
        return {"attack": [bomb, self._strike(self.row["weapons"][0], is_main=False)], "power": [elixir]}
