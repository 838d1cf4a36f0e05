"""Gives access to a Foundry actor and its items, in any of the layouts that they have been saved in."""

import re
from functools import cached_property

from scathe.importers.formats.foundry.markup import label_words, plain_text
from scathe.importers.json_access import Table, keyword, keywords, table, tables, text, whole
from scathe.importers.text.statistics import speed_in
from scathe.library.arithmetic import ATTRIBUTES, SAVE_ATTRIBUTES, SKILL_ATTRIBUTES

SAVES = tuple(SAVE_ATTRIBUTES)
_SIZES = {"tiny": "tiny", "sm": "small", "med": "medium", "lg": "large", "huge": "huge", "grg": "gargantuan"}
_ITEM_TYPES = {
    *("action", "ammo", "ancestry", "armor", "background", "backpack", "book", "class", "condition", "consumable"),
    *("deity", "effect", "equipment", "feat", "formula", "heritage", "kit", "lore", "martial", "melee", "shield"),
    *("spell", "spellcastingentry", "treasure", "weapon"),
}
"""The types of item that are read, or that are known to have no part in a fight."""


class Item:
    def __init__(self, data: Table, owners_level: int | None = None) -> None:
        self._owners_level = owners_level
        self._data = data
        self.name = text(data, "name")
        self.type = keyword(data, "type")
        self.system = table(data, "system", "data")

    @property
    def id(self) -> str:
        return text(self._data, "_id")

    @property
    def flags(self) -> Table:
        """The game system's own flags. Newer files keep them under `system`."""
        return table(self._data, "flags.pf2e") | table(self._data, "flags.system")

    @cached_property
    def slug(self) -> str:
        return keyword(self.system, "slug") or slug(self.name)

    @cached_property
    def traits(self) -> list[str]:
        return keywords(self.system, "traits.traits", "traits")

    @property
    def size(self) -> list[str]:
        """The size of a creature or an ancestry as a trait, if it has one."""
        size = _SIZES.get(keyword(self.system, "traits.size", "size"))
        return [size] if size else []

    @cached_property
    def rules(self) -> list[Table]:
        return tables(self.system, "rules")

    @property
    def description(self) -> str:
        return plain_text(text(self.system, "description"), self._owners_level)

    @property
    def armor_category(self) -> str:
        """`light`, `heavy` and so on. In older layouts a shield is armor too, of the category `shield`."""
        return keyword(self.system, "category", "armorType")

    def strike_name(self, rule: Table) -> str:
        """The name of the Strike that one of its rules gives."""
        return label_words(text(rule, "label", "slug")) or self.name


class Actor(Item):
    def __init__(self, data: Table) -> None:
        super().__init__(data)
        self.level = whole(self.system, "details.level")
        self.items = [Item(item_data, self.level) for item_data in tables(data, "items")]
        self.items += [
            Item(subitem)
            for item in self.items
            if "subitems" in item.system
            for subitem in tables(item.system, "subitems")
        ]

    def of_type(self, *types: str) -> list[Item]:
        return [item for item in self.items if item.type in types]

    def unknown_items(self) -> list[str]:
        return [f"{item.name} (an item of unknown type)" for item in self.items if item.type not in _ITEM_TYPES]

    def stored_totals(self) -> Table:
        """The totals that the file stores. A character in the present layout has none, so its totals are derived."""
        system = self.system
        return {
            "level": self.level,
            "perception": whole(system, "perception.mod", "attributes.perception"),
            "ac": whole(system, "attributes.ac"),
            "hp": whole(system, "attributes.hp.max") or None,
            **{key: whole(system, f"abilities.{short}.mod") for key, short in ATTRIBUTES.items()},
            **{save: whole(system, f"saves.{save}") for save in SAVES},
            "hardness": whole(system, "attributes.hardness") or None,
            "speed": self._stored_speed(),
        }

    def _stored_speed(self) -> int | None:
        speeds = table(self.system, "attributes.speed")
        others = (f"{text(other, 'type')} {text(other, 'value')}" for other in tables(speeds, "otherSpeeds"))
        return speed_in(", ".join([text(speeds, "value"), *others]))

    def stored_skills(self) -> dict[str, int | None]:
        """Older layouts give a creature an item for each skill, and abbreviate the keys of a character's."""
        found = {keyword(item.name): whole(item.system, "mod") for item in self.of_type("lore")}
        for key, entry in table(self.system, "skills").items():
            total = whole(entry, "totalModifier") if whole(entry, "rank") else whole(entry, "base")
            if total is not None:
                found[keyword(entry, "name") or keyword(key)] = total
        return {skill: found.get(skill) for skill in SKILL_ATTRIBUTES}


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))
