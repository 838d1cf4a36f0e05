"""What can go wrong with a campaign file, in words for the GM."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scathe.errors import ScatheError

NOT_A_CAMPAIGN = "is not a scathe campaign"
DAMAGED = "is damaged"
_UNREADABLE = {sqlite3.SQLITE_NOTADB: NOT_A_CAMPAIGN, sqlite3.SQLITE_CORRUPT: DAMAGED}
_IN_USE = "is open in another scathe; use that one, or close it and try again"
_FAILURES = {
    sqlite3.SQLITE_FULL: "the disk is full, so this was not done and all before it is safe; free some space and retry",
    sqlite3.SQLITE_IOERR: "the disk failed or is full, so this was not done; check the disk and try again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; name a file in a folder that you may write to",
    sqlite3.SQLITE_READONLY: "cannot be written; check its permissions, and that it has not been moved",
}


class StorageError(ScatheError):
    """The campaign file could not be opened, read or written. Nothing was changed."""


class FileInUseError(StorageError):
    """Another process holds the campaign file."""


class UnreadableFileError(StorageError):
    """The file is empty, damaged or not a campaign."""


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn the errors of SQLite and of the system into a `StorageError` that names the file."""
    name = path or "the campaign"
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise FileInUseError(f"{name}: {_IN_USE}") from None
        if code in _FAILURES:
            raise StorageError(f"{name}: {_FAILURES[code]}") from None
        raise UnreadableFileError(f"{name}: {_UNREADABLE.get(code, f'{DAMAGED} ({error})')}") from None
    except UnicodeDecodeError:  # SQLite's message quoted damaged bytes.
        raise UnreadableFileError(f"{name}: {DAMAGED}") from None
    except OSError as error:
        raise StorageError(f"{name}: cannot be used ({error.strerror}); check the folder, or choose another") from None
