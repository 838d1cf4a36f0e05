"""An actor and its items, whichever layout they were saved in."""

import re
from functools import cached_property

from scathe.importers.loose import Table, table, tables, text, texts, whole

SAVES = ("fortitude", "reflex", "will")


class Item:
    def __init__(self, data: Table) -> None:
        self.id = text(data, "_id")
        self.name = text(data, "name")
        self.type = text(data, "type")
        self.system = table(data, "system", "data")
        self.flags = table(data, "flags")

    @property
    def slug(self) -> str:
        return text(self.system, "slug") or slug(self.name)

    @cached_property
    def traits(self) -> list[str]:
        return texts(self.system, "traits.traits", "traits")

    @property
    def rules(self) -> list[Table]:
        return tables(self.system, "rules")


class Actor(Item):
    def __init__(self, data: Table) -> None:
        super().__init__(data)
        self.is_old = "system" not in data
        self.level = whole(self.system, "details.level")
        self.items = [Item(each) for each in tables(data, "items")]
        self.items += [Item(each) for item in self.items for each in tables(item.system, "subitems")]

    def of_type(self, *types: str) -> list[Item]:
        return [item for item in self.items if item.type in types]


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))
