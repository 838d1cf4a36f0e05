"""Format 5 marks the library's imported creatures, whose abilities are then read from their text when they are used."""

import sqlite3

from scathe.table.storage.migrations.rewriting import Json, rewrite_column

_SOURCES = ("Foundry creature", "Foundry hazard", "Pf2eTools creature", "stat block")
_NOTE = "Its abilities, which an earlier release did not read"


def migrate(database: sqlite3.Connection) -> None:
    rewrite_column(database, "shelves", "value", _mark, where="shelf = 'library entry'")


def _mark(stat_block: Json) -> None:
    if stat_block.get("source") in _SOURCES and "speed" not in stat_block:
        stat_block["not_modelled"] = [*stat_block.get("not_modelled", ()), _NOTE]
