"""Applies a change to every stored copy of one kind of value. Each `change` edits the parsed JSON in place."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def rewrite_members(database: sqlite3.Connection, change: Callable[[int, Json], None]) -> None:
    """Change every combatant's record, in the scenes and in the undo history. `change` also gets the scene's number."""
    _rewrite_records(database, str.isdigit, change)


def rewrite_scenes(database: sqlite3.Connection, change: Callable[[int, Json], None]) -> None:
    """Change every scene's own record, as `rewrite_members` does every combatant's."""
    _rewrite_records(database, lambda key: key == "scene", change)


def _rewrite_records(
    database: sqlite3.Connection, is_wanted: Callable[[str], bool], change: Callable[[int, Json], None]
) -> None:
    """Undo compares records as text, so `change` must always give the same result for the same scene and record."""

    def rewritten(scene: int, key: str, text: str | None) -> str | None:
        if text is None or not is_wanted(key):
            return text
        record = json.loads(text)
        change(scene, record)
        return _as_text(record)

    for scene, key, text in database.execute("SELECT scene, key, value FROM records").fetchall():
        row = rewritten(scene, key, text), scene, key
        database.execute("UPDATE records SET value = ? WHERE scene = ? AND key = ?", row)
    for event, text in database.execute("SELECT id, changes FROM events").fetchall():
        changes = [
            (scene, key, rewritten(scene, key, before), rewritten(scene, key, after))
            for scene, key, before, after in json.loads(text)
        ]
        database.execute("UPDATE events SET changes = ? WHERE id = ?", (json.dumps(changes), event))


def rewrite_column(
    database: sqlite3.Connection, table: str, column: str, change: Callable[[Json], None], where: str = "true"
) -> None:
    """Change the JSON in one column of `sheets`, `shelves` or `events`. A sheet keeps its key."""
    for row, text in database.execute(f"SELECT rowid, {column} FROM {table} WHERE {where}").fetchall():
        value = json.loads(text)
        change(value)
        database.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (_as_text(value), row))


def _as_text(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
