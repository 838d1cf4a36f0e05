"""What a campaign keeps by name, outside undo: prepared fights, house rules, the library and settings."""

import json
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar, cast

from scathe.errors import ScatheError, unknown
from scathe.library import identity, search
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset
from scathe.table.model.board import folded
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.storage.database import Store

Kept = TypeVar("Kept", PreparedFight, Ruleset, Combatant)
MAX_ON_A_SHELF = 100_000


class Shelf(Generic[Kept]):
    """Values by their names, in any letter case. Keeping one of a name that is there replaces it."""

    def __init__(self, store: Store, kind: type[Kept], what: str) -> None:
        self._store, self._what = store, what
        self._kind: type[Kept] = kind

    def key_of(self, value: Kept) -> str:
        return folded(value.name)

    def _listing(self, value: Kept) -> list[Any]:
        return [value.name]

    def _listings(self) -> list[Any]:
        query = "SELECT json_group_array(json(listing)) FROM (SELECT listing FROM shelves WHERE shelf = ? ORDER BY key)"
        return list(json.loads(self._store.rows(query, self._what)[0][0]))

    def names(self) -> list[str]:
        return [listing[0] for listing in self._listings()]

    def __len__(self) -> int:
        return int(self._store.rows("SELECT count(*) FROM shelves WHERE shelf = ?", self._what)[0][0])

    def _stored(self, name: str) -> tuple[str, str] | None:
        """The key and the text of the value of this key or name."""
        wanted = folded(name).encode(errors="replace").decode()  # SQLite cannot take a lone surrogate.
        rows = self._store.rows("SELECT key, value FROM shelves WHERE shelf = ? AND key = ?", self._what, wanted)
        query = "SELECT key, value FROM shelves WHERE shelf = ? AND json_extract(listing, '$[0]') = ? COLLATE NOCASE"
        return next(iter(rows or self._store.rows(query, self._what, wanted)), None)

    def __contains__(self, name: str) -> bool:
        return self._stored(name) is not None

    def _found(self, name: str) -> tuple[str, str]:
        if stored := self._stored(name):
            return stored
        raise unknown(self._what, name, self.names())

    def get(self, name: str) -> Kept:
        return self._kind.read(json.loads(self._found(name)[1]))

    def all(self) -> list[Kept]:
        rows = self._store.rows("SELECT value FROM shelves WHERE shelf = ? ORDER BY key", self._what)
        return [self._kind.read(json.loads(text)) for (text,) in rows]

    def keep(self, *values: Kept, replacing: str | None = None) -> None:
        """Keep all of them or none. `replacing` names one that they take the place of, as in renaming it."""
        with self._store.transaction():
            if replacing:
                self._delete(replacing)
            self._write(values)

    def _write(self, values: Iterable[Kept]) -> None:
        rows = (
            (self._what, self.key_of(each), json.dumps(self._listing(each)), json.dumps(each.as_table()))
            for each in values
        )
        self._store.write("INSERT OR REPLACE INTO shelves VALUES (?, ?, ?, ?)", rows)
        if len(self) > MAX_ON_A_SHELF:
            raise ScatheError(f"a campaign keeps at most {MAX_ON_A_SHELF:,} of a kind; remove some first")

    def _delete(self, name: str) -> None:
        self._store.write("DELETE FROM shelves WHERE shelf = ? AND key = ?", [(self._what, self._found(name)[0])])

    def remove(self, name: str) -> None:
        with self._store.transaction():
            self._delete(name)


class Listing(NamedTuple):
    """A line of the library's catalogue. `Library.get(name)` gives the stat block."""

    name: str
    level: int | None
    traits: list[str]
    class_: str | None
    side: str


class Library(Shelf[Combatant]):
    def __init__(self, store: Store) -> None:
        super().__init__(store, Combatant, "library entry")
        self._catalogue: list[Listing] | None = None

    def key_of(self, value: Combatant) -> str:
        return identity(value)

    def _listing(self, value: Combatant) -> list[Any]:
        return [value.name, value.level, value.traits, value.class_, value.side]

    def _write(self, values: Iterable[Combatant]) -> None:
        self._catalogue = None
        super()._write(values)

    def _delete(self, name: str) -> None:
        self._catalogue = None
        super()._delete(name)

    def search(self, name: str = "", level: int | str | None = None, trait: str = "") -> list[Listing]:
        """As `scathe.library.search`, without reading any stat block."""
        if self._catalogue is None:
            self._catalogue = [Listing(*each) for each in self._listings()]
        return cast(list[Listing], search(cast(list[Combatant], self._catalogue), name, level, trait))


def read_setting(store: Store, key: str, default: Any) -> Any:
    rows = store.rows("SELECT value FROM shelves WHERE shelf = 'setting' AND key = ?", key)
    return json.loads(rows[0][0]) if rows else default


def write_setting(store: Store, key: str, value: Any) -> None:
    with store.transaction():
        store.write("INSERT OR REPLACE INTO shelves VALUES ('setting', ?, '[]', ?)", [(key, json.dumps(value))])
