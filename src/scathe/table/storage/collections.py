"""What a campaign keeps by name, outside undo: prepared fights, house rules, the library and settings."""

import json
from typing import Any, Generic, TypeVar

from scathe.errors import ScatheError, unknown
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset
from scathe.table.model.names import normalized_name, numbered_names
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.storage.database import Store

Item = TypeVar("Item", PreparedFight, Ruleset, Combatant)
MAX_ITEMS = 100_000


class Collection(Generic[Item]):
    """Items by their names, in any letter case. `label` is what one is called, in messages and in the file."""

    def __init__(self, store: Store, kind: type[Item], label: str) -> None:
        self._store, self._label = store, label
        self._kind: type[Item] = kind

    def key_of(self, item: Item) -> str:
        """Two items with the same key cannot both be kept."""
        return normalized_name(item.name)

    def _listings(self) -> list[Any]:
        """A short list for each item, which begins with its name and is quicker to read than the item."""
        query = "SELECT json_group_array(json(listing)) FROM (SELECT listing FROM shelves WHERE shelf = ? ORDER BY key)"
        return list(json.loads(self._store.rows(query, self._label)[0][0]))

    def names(self) -> list[str]:
        return [listing[0] for listing in self._listings()]

    def __len__(self) -> int:
        return int(self._store.rows("SELECT count(*) FROM shelves WHERE shelf = ?", self._label)[0][0])

    def _named_exactly(self, name: str) -> Item | None:
        key = normalized_name(name).encode(errors="replace").decode()  # SQLite cannot take a lone surrogate.
        rows = self._store.rows("SELECT value FROM shelves WHERE shelf = ? AND key = ?", self._label, key)
        return self._read(rows[0][0]) if rows else None

    def _read(self, stored: str) -> Item:
        return self._kind.read(json.loads(stored))

    def _find(self, name: str) -> Item | None:
        return self._named_exactly(name)

    def __contains__(self, name: str) -> bool:
        return self._find(name) is not None

    def get(self, name: str) -> Item:
        if (item := self._find(name)) is None:
            raise unknown(self._label, name, self.names())
        return item

    def all(self) -> list[Item]:
        rows = self._store.rows("SELECT value FROM shelves WHERE shelf = ? ORDER BY key", self._label)
        return [self._read(text) for (text,) in rows]

    def remove(self, name: str) -> None:
        with self._store.transaction():
            self._delete(self.get(name).name)

    def _write(self, item: Item, *listed: object) -> None:
        row = self._label, self.key_of(item), json.dumps([item.name, *listed]), json.dumps(item.as_table())
        self._store.write("INSERT OR REPLACE INTO shelves VALUES (?, ?, ?, ?)", [row])

    def _delete(self, name: str) -> None:
        self._store.write("DELETE FROM shelves WHERE shelf = ? AND key = ?", [(self._label, normalized_name(name))])

    def _check_size(self) -> None:
        if len(self) > MAX_ITEMS:
            raise ScatheError(f"a campaign keeps at most {MAX_ITEMS:,} of a kind; remove some first")


class EditableCollection(Collection[Item]):
    """The prepared fights, or the house rules."""

    def add(self, item: Item, reuse_equal: bool = True) -> Item:
        """Keep a new item, with a number after its name if that is taken. Returns it as it is kept.

        With `reuse_equal`, an item that is already there is not added a second time.
        """
        for name in numbered_names(item.name):
            present = self._named_exactly(name)
            if present is None:
                self.keep(renamed := item.changed(name=name))
                return renamed
            if reuse_equal and present == item.changed(name=present.name):
                return present
        raise AssertionError("the names never run out")

    def keep(self, *items: Item, replacing: str | None = None) -> None:
        """Save edited items, each over the one of its name. `replacing` is the old name of one that was renamed."""
        with self._store.transaction():
            if replacing:
                self.remove(replacing)
            for item in items:
                self._write(item)
            self._check_size()


def read_setting(store: Store, key: str, default: Any) -> Any:
    rows = store.rows("SELECT value FROM shelves WHERE shelf = 'setting' AND key = ?", key)
    return json.loads(rows[0][0]) if rows else default


def write_setting(store: Store, key: str, value: Any) -> None:
    with store.transaction():
        store.write("INSERT OR REPLACE INTO shelves VALUES ('setting', ?, '[]', ?)", [(key, json.dumps(value))])
