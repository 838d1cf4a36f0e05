"""The campaign file: one SQLite database, held by one process, with one transaction for each command."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from scathe.errors import ScatheError
from scathe.files import write_whole
from scathe.table.storage.migrations import FORMAT, migrate

_APPLICATION_ID = int.from_bytes(b"SCTH")
_LOCK_WAIT_SECONDS = 0.5

_SCHEMA = (
    "CREATE TABLE sheets (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE records (scene INTEGER, key TEXT, value TEXT NOT NULL, PRIMARY KEY (scene, key)) WITHOUT ROWID",
    "CREATE INDEX scenes ON records (scene) WHERE key = 'scene'",
    """CREATE TABLE events (
        id INTEGER PRIMARY KEY, scene INTEGER NOT NULL, lands INTEGER NOT NULL, current INTEGER NOT NULL,
        standing TEXT NOT NULL, request TEXT, story TEXT NOT NULL, changes TEXT NOT NULL)""",
    "CREATE INDEX log ON events (scene)",
    "CREATE INDEX to_undo ON events (lands) WHERE standing = 'done'",
    "CREATE INDEX to_redo ON events (scene) WHERE standing = 'undone'",
    "CREATE UNIQUE INDEX requests ON events (request) WHERE request IS NOT NULL",
    """CREATE TABLE shelves (
        shelf TEXT, key TEXT, listing TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (shelf, key))""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    "PRAGMA user_version = 1",
)

_NOT_A_CAMPAIGN = "is not a scathe campaign, and was left as it is; name another file, or one that does not exist yet"
_TROUBLES = {
    sqlite3.SQLITE_BUSY: "is open in another scathe; use that one, or close it and try again",
    sqlite3.SQLITE_FULL: "the disk is full, so this was not done and all before it is safe; free some space and retry",
    sqlite3.SQLITE_IOERR: "the disk failed or is full, so this was not done; check the disk and try again",
    sqlite3.SQLITE_NOTADB: _NOT_A_CAMPAIGN,
    sqlite3.SQLITE_CORRUPT: "is damaged, and was left as it is; go back to a copy of it",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; name a file in a folder that you may write to",
    sqlite3.SQLITE_READONLY: "cannot be written; check its permissions, and that it has not been moved",
}


class StorageError(ScatheError):
    """The campaign file could not be opened, read or written. Nothing was changed."""


class Store:
    def __init__(self, path: Path | None) -> None:
        self.path = path
        with self._explained():
            if path is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                if path.is_file() and path.stat().st_size == 1:  # SQLite takes this for empty, and would write over it.
                    raise self.trouble(_NOT_A_CAMPAIGN)
            self.connection = sqlite3.connect(
                path.absolute() if path else ":memory:",
                timeout=_LOCK_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            self._claim()
        except StorageError:
            self.close()
            raise

    def _claim(self) -> None:
        # A rollback journal, unlike a write-ahead log, keeps every saved command in the one file that a GM backs up.
        self.rows("PRAGMA locking_mode = EXCLUSIVE")
        self.rows("PRAGMA synchronous = FULL")
        self.rows("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.
        with self.transaction():
            [(application,)], [(version,)] = self.rows("PRAGMA application_id"), self.rows("PRAGMA user_version")
            if not (application or version or self.rows("SELECT 1 FROM sqlite_master")):
                for statement in _SCHEMA:
                    self.rows(statement)
                migrate(self.connection, 1)
            elif application != _APPLICATION_ID:
                raise self.trouble(_NOT_A_CAMPAIGN)
            elif version > FORMAT:
                raise self.trouble("was saved by a newer scathe, and was left as it is; upgrade scathe to open it")
            elif version < FORMAT and self.path:
                write_whole(self.path.with_name(f"{self.path.name}.format-{version}"), self.copy())
                migrate(self.connection, version)

    def close(self) -> None:
        self.connection.close()

    def trouble(self, what: str) -> StorageError:
        return StorageError(f"{self.path or 'the campaign'}: {what}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self.trouble(_TROUBLES.get(code, f"cannot be used ({error}); go back to a copy of it")) from None
        except OSError as error:
            raise self.trouble(f"cannot be made ({error.strerror}); choose another place") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is written inside is on disk on leaving, or none is. One inside another is part of that one."""
        if self.connection.in_transaction:
            with self._explained():
                yield
            return
        with self._explained(), self.connection:
            self.connection.execute("BEGIN EXCLUSIVE")
            yield

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self.connection.execute(query, values).fetchall()

    def write(self, query: str, rows: Iterable[Sequence[object]]) -> None:
        """Inside a transaction only."""
        self.connection.executemany(query, rows)

    def sheet(self, key: str) -> str:
        return str(self.rows("SELECT value FROM sheets WHERE key = ?", key)[0][0])

    def records(self, scene: int) -> dict[str, str]:
        return dict(self.rows("SELECT key, value FROM records WHERE scene = ?", scene))

    def copy(self) -> bytes:
        with self._explained():
            return self.connection.serialize()
