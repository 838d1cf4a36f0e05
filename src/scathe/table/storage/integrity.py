"""Checks that a database is an undamaged campaign, and whether two hold the same one."""

import sqlite3
from itertools import zip_longest
from pathlib import Path

from scathe.table.storage.errors import DAMAGED, NOT_A_CAMPAIGN, StorageError, UnreadableFileError
from scathe.table.storage.migrations.runner import FORMAT
from scathe.table.storage.schema import APPLICATION_ID, format_of

# SQLite's own check covers the structure of the file, but not the text that is stored in it.
_BROKEN_JSON = """
    SELECT 1 FROM sheets WHERE NOT json_valid(value)
    UNION ALL SELECT 1 FROM records WHERE NOT json_valid(value)
    UNION ALL SELECT 1 FROM events WHERE NOT (json_valid(story) AND json_valid(changes))
    UNION ALL SELECT 1 FROM shelves WHERE NOT (json_valid(listing) AND json_valid(value))
"""


def check(database: sqlite3.Connection, path: Path) -> None:
    """Read all of the database, and refuse it unless it is an undamaged campaign that this release can open."""
    if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise UnreadableFileError(f"{path}: {NOT_A_CAMPAIGN}")
    if format_of(database) > FORMAT:
        raise StorageError(f"{path}: was saved by a newer scathe, and was left as it is; upgrade scathe to open it")
    is_well_formed = format_of(database) >= 1 and database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    if not is_well_formed or database.execute(_BROKEN_JSON).fetchone():
        raise UnreadableFileError(f"{path}: {DAMAGED}")


def have_same_content(first: sqlite3.Connection, second: sqlite3.Connection) -> bool:
    statements = zip_longest(first.iterdump(), second.iterdump())
    return format_of(first) == format_of(second) and all(one == other for one, other in statements)
