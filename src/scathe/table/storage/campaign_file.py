"""The campaign's file on disk. It is locked against other scathe processes, and checked for outside changes."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from scathe.table.storage.errors import NOT_A_CAMPAIGN, UnreadableFileError, explained
from scathe.table.storage.integrity import check
from scathe.table.storage.schema import empty_database

_LOCK_WAIT_SECONDS = 0.5
_COARSEST_FILE_TIME_NS = 2 * 10**9


class Write(NamedTuple):
    """One SQL statement, with each row of values that it is run for."""

    query: str
    rows: Sequence[Sequence[object]]


class Fingerprint(NamedTuple):
    """Changes when a file is replaced or written to."""

    inode: int
    size: int
    modified: int


def fingerprint_of(path: Path) -> Fingerprint | None:
    """`None` if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return Fingerprint(status.st_ino, status.st_size, status.st_mtime_ns)


class CampaignFile:
    """Locks an existing file until `close`.

    Nothing else in this process may open the file meanwhile, because on POSIX closing it again would drop the lock.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._fingerprint = fingerprint_of(path)
        # SQLite takes a file of one byte or none for a new database, and would write over it.
        if self._fingerprint and self._fingerprint.size <= 1:
            raise UnreadableFileError(f"{path}: {NOT_A_CAMPAIGN if self._fingerprint.size else 'is empty'}")
        with explained(path), ExitStack() as on_failure:
            self.connection = sqlite3.connect(
                path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            on_failure.callback(self.close)
            # A rollback journal, unlike a write-ahead log, keeps every saved command in the one file that a GM copies.
            # On macOS only `fullfsync` gets past the drive's cache.
            self.connection.executescript("""
                PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                BEGIN EXCLUSIVE; COMMIT;
            """)
            on_failure.pop_all()
        self._fingerprint = fingerprint_of(path)  # Taking the lock rolls back what a crash left unfinished.

    def close(self) -> None:
        self.connection.close()

    def read(self) -> sqlite3.Connection:
        """A checked copy of the whole campaign, in memory."""
        with explained(self._path), ExitStack() as on_failure:
            database = empty_database()
            on_failure.callback(database.close)
            self.connection.backup(database)
            check(database, self._path)
            on_failure.pop_all()
        return database

    def is_untouched(self) -> bool:
        """Whether the file at the path is still just as this object left it."""
        return self._fingerprint is not None and fingerprint_of(self._path) == self._fingerprint

    def commit(self, writes: Sequence[Write]) -> bool:
        """Save the writes in one transaction. False means that another program got to the file, so they may be lost."""
        if not self.is_untouched():
            return False
        with explained(self._path):
            with self.connection:
                self.connection.execute("BEGIN")
                for write in writes:
                    self.connection.executemany(*write)
            return self._accept_own_write()

    def replace_content(self, database: sqlite3.Connection) -> None:
        """Overwrite the whole campaign in one transaction."""
        with explained(self._path):
            database.backup(self.connection)
            self._accept_own_write()

    def _accept_own_write(self) -> bool:
        """Take the file's new fingerprint, unless the file is not the one that was just written."""
        # File times are coarse. Dating our write a little early makes any later write show, however soon it comes.
        earlier = time.time_ns() - _COARSEST_FILE_TIME_NS
        with suppress(OSError):
            os.utime(self._path, ns=(earlier, earlier))
        [(pages,)], [(page_size,)] = map(self.connection.execute, ("PRAGMA page_count", "PRAGMA page_size"))
        before, now = self._fingerprint, fingerprint_of(self._path)
        is_ours = before is not None and now is not None and (now.inode, now.size) == (before.inode, pages * page_size)
        self._fingerprint = now if is_ours else None
        return is_ours
