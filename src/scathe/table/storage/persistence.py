"""Keeps a campaign's file equal to its database in memory, and backs it up.

The database in memory is what gets read. So when another program deletes, replaces or damages the file, nothing that
was saved is lost: further changes are refused, and the campaign can be written back.
"""

import logging
import sqlite3
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.table.storage.backups import AUTOMATIC, RESCUED, Backups, events_in, install
from scathe.table.storage.campaign_file import CampaignFile, Fingerprint, Write, fingerprint_of
from scathe.table.storage.errors import StorageError, UnreadableFileError, explained
from scathe.table.storage.integrity import have_same_content
from scathe.table.storage.migrations.runner import FORMAT, migrate
from scathe.table.storage.schema import event_count, format_of, new_database

SECONDS_BETWEEN_BACKUPS = 300
_log = logging.getLogger(__name__)


class Interference(NamedTuple):
    """What another program has done to the file."""

    cause: str
    """Such as `was deleted or moved`."""
    fingerprint: Fingerprint | None
    """Of the file that is there now, if there is one."""


class Persistence:
    """Opens, checks and migrates the campaign at `path`, or makes a new one there."""

    def __init__(self, path: Path) -> None:
        self._path, self._backups = path, Backups(path)
        self._interference: Interference | None = None
        self._has_unbacked_changes = False
        with explained(path):
            if not path.exists():
                with closing(new_database()) as database:
                    install(path, database.serialize())
        try:
            with ExitStack() as on_failure:
                self.file = on_failure.enter_context(closing(CampaignFile(path)))
                self.database = on_failure.enter_context(closing(self.file.read()))
                self._next_backup = time.monotonic() + (SECONDS_BETWEEN_BACKUPS if self._compare_with_backup() else 0)
                self._migrate()
                on_failure.pop_all()
        except UnreadableFileError as error:
            raise UnreadableFileError(f"{error}, and was left as it is; {self._backups.advice()}") from None

    def _compare_with_backup(self) -> bool:
        """Whether the latest backup is up to date.

        If it has more events than the file, the file was deleted or replaced while closed, and a warning says so.
        """
        latest = self._backups.latest()
        in_backup, in_file = events_in(latest.path) if latest else 0, event_count(self.database)
        if latest and in_backup > in_file:
            _log.warning(
                "%s: has been deleted, or replaced by an older copy, since %s. To get back what it held then, run `%s`",
                *(self._path, latest.local_time, self._backups.restore_command(self._backups.keep_for_good(latest))),
            )
        return latest is not None and in_backup == in_file

    def _migrate(self) -> None:
        """Upgrade an older campaign in memory. Only if every step works is the file changed, in one transaction."""
        stored_format = format_of(self.database)
        if stored_format == FORMAT:
            return
        original = self.database.serialize()
        try:
            migrate(self.database, stored_format)
        except (ValueError, LookupError, TypeError, sqlite3.Error) as error:
            raise UnreadableFileError(f"{self._path}: cannot be brought up to format {FORMAT} ({error!r})") from error
        self._backups.keep(original, f"format-{stored_format}")
        self.file.replace_content(self.database)

    def interference(self) -> Interference | None:
        """Check the file again. If it was touched but still holds exactly what was saved, it is used as before."""
        known = self._interference
        is_as_last_seen = known.fingerprint == fingerprint_of(self._path) if known else self.file.is_untouched()
        if is_as_last_seen:
            return known
        self.file.close()  # This lets `scathe campaign restore` work while the table is still open.
        fingerprint, cause = fingerprint_of(self._path), self._reopen()
        self._interference = Interference(cause, fingerprint) if cause else None
        if cause and not known and (rescued := self._back_up(RESCUED)):
            command = self._backups.restore_command(rescued)
            _log.warning(
                "%s: %s while it was open. To put back all that was saved, run `%s`", self._path, cause, command
            )
        return self._interference

    def _reopen(self) -> str | None:
        """Open the file that is now at the path. Returns the reason if it cannot be used as this campaign."""
        if fingerprint_of(self._path) is None:
            return "was deleted or moved"
        try:
            with ExitStack() as on_failure:
                file = on_failure.enter_context(closing(CampaignFile(self._path)))
                with closing(file.read()) as found:
                    if have_same_content(found, self.database):
                        self.file = file
                        on_failure.pop_all()
                        return None
        except UnreadableFileError:
            return "was damaged or overwritten by another program"
        except StorageError:
            return "was replaced by a file that cannot be opened"
        return "was replaced or overwritten by another version"

    def _refusal(self, interference: Interference) -> StorageError:
        """The error for a command that cannot be saved. Players may be shown it, so it gives no full path."""
        return StorageError(
            f"{self._path.name}: {interference.cause} while it was open, so nothing more can be saved. All that was "
            'done before is safe; the GM can press "Keep this evening" at the table, or restore the latest backup'
        )

    def require_file(self) -> None:
        """Refuse to go on unless the file holds all that was saved. Call it outside any transaction."""
        if interference := self.interference():
            raise self._refusal(interference)

    def write_back(self) -> Path | None:
        """Put the campaign back in its file. Returns where the file that was there has gone, if there was one."""
        if self.interference() is None:
            return None
        set_aside = self._backups.replace_campaign(self.database.serialize())
        self.require_file()
        return set_aside

    def commit(self, writes: Sequence[Write]) -> None:
        """Save the writes of the database's open transaction to the file, and then commit that transaction."""
        if not self.file.commit(writes):
            self.database.rollback()
            self.require_file()
            raise StorageError(f"{self._path}: another program touched it just as this was being saved; try again")
        self.database.commit()
        self._has_unbacked_changes = True
        if time.monotonic() >= self._next_backup:
            self._back_up(AUTOMATIC)

    def _back_up(self, kind: str) -> Path | None:
        """Make a backup and return its path. If that fails, a warning is logged and play goes on."""
        self._next_backup = time.monotonic() + SECONDS_BETWEEN_BACKUPS
        try:
            path = self._backups.keep(self.database.serialize(), kind)
        except ScatheError as error:
            _log.warning("No backup was made: %s", error)
            return None
        self._has_unbacked_changes = False
        return path

    def close(self) -> None:
        with closing(self.database):
            self.interference()
            if self._has_unbacked_changes:
                self._back_up(AUTOMATIC)
            self.file.close()
