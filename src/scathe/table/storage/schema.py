"""The SQL tables of a campaign, and making a new one.

`sheets` holds the snapshots of stat blocks and rulesets, and `shelves` the collections and settings. An event's `lands`
is the scene whose undo history it is in. These names are part of the file format.
"""

import sqlite3

from scathe.table.storage.migrations.runner import migrate

APPLICATION_ID = int.from_bytes(b"SCTH")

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
    PRAGMA application_id = {APPLICATION_ID};
    PRAGMA user_version = 1;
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
