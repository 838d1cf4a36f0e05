"""The tables of a campaign, and the checks that a database is a whole one."""

import sqlite3
from itertools import zip_longest
from pathlib import Path

from scathe.table.storage.errors import DAMAGED, NOT_A_CAMPAIGN, StorageError, UnreadableFileError
from scathe.table.storage.migrations import FORMAT, migrate

_APPLICATION_ID = int.from_bytes(b"SCTH")

# A new campaign is made in format 1 and then migrated, so that new and old campaigns cannot differ.
_FORMAT_1 = f"""
    CREATE TABLE sheets (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE records (scene INTEGER, key TEXT, value TEXT NOT NULL, PRIMARY KEY (scene, key)) WITHOUT ROWID;
    CREATE INDEX scenes ON records (scene) WHERE key = 'scene';
    CREATE TABLE events (
        id INTEGER PRIMARY KEY, scene INTEGER NOT NULL, lands INTEGER NOT NULL, current INTEGER NOT NULL,
        standing TEXT NOT NULL, request TEXT, story TEXT NOT NULL, changes TEXT NOT NULL);
    CREATE INDEX log ON events (scene);
    CREATE INDEX to_undo ON events (lands) WHERE standing = 'done';
    CREATE INDEX to_redo ON events (scene) WHERE standing = 'undone';
    CREATE UNIQUE INDEX requests ON events (request) WHERE request IS NOT NULL;
    CREATE TABLE shelves (shelf TEXT, key TEXT, listing TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (shelf, key));
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = 1;
"""

# SQLite's own check covers the structure of the file, but not the text that is stored in it.
_BROKEN_JSON = """
    SELECT 1 FROM sheets WHERE NOT json_valid(value)
    UNION ALL SELECT 1 FROM records WHERE NOT json_valid(value)
    UNION ALL SELECT 1 FROM events WHERE NOT (json_valid(story) AND json_valid(changes))
    UNION ALL SELECT 1 FROM shelves WHERE NOT (json_valid(listing) AND json_valid(value))
"""


def empty_database() -> sqlite3.Connection:
    """A database in memory, with no tables."""
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def new_database() -> sqlite3.Connection:
    """A campaign in memory, of the present format, with nothing in it."""
    database = empty_database()
    database.executescript(_FORMAT_1)
    migrate(database, 1)
    return database


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def event_count(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT max(id) FROM events").fetchone()[0] or 0)


def check(database: sqlite3.Connection, path: Path) -> None:
    """Read all of the database, and refuse it unless it is an undamaged campaign that this release can open."""
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise UnreadableFileError(f"{path}: {NOT_A_CAMPAIGN}")
    if format_of(database) > FORMAT:
        raise StorageError(f"{path}: was saved by a newer scathe, and was left as it is; upgrade scathe to open it")
    is_well_formed = format_of(database) >= 1 and database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    if not is_well_formed or database.execute(_BROKEN_JSON).fetchone():
        raise UnreadableFileError(f"{path}: {DAMAGED}")


def have_same_content(first: sqlite3.Connection, second: sqlite3.Connection) -> bool:
    statements = zip_longest(first.iterdump(), second.iterdump())
    return format_of(first) == format_of(second) and all(one == other for one, other in statements)
