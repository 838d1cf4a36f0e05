"""The copies of a campaign that are kept in a folder beside it, and going back to one of them."""

import re
import shlex
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from scathe.files import write_whole
from scathe.table.storage.campaign_file import CampaignFile
from scathe.table.storage.errors import DAMAGED, StorageError, UnreadableFileError, explained
from scathe.table.storage.integrity import check
from scathe.table.storage.schema import event_count

AUTOMATIC = "automatic"
"""The only kind of backup that is ever deleted."""
RESCUED = "rescued"
"""Holds commands that the campaign file has lost."""
SET_ASIDE = "set-aside"
"""Whatever was in the campaign's place when a backup was put there."""

_LATEST_KEPT = 3
_DAYS_KEPT = 4
_TIME_FORMAT = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z)-([a-z0-9-]+)\.scathe")


class Backup(NamedTuple):
    made: datetime
    kind: str
    path: Path

    @property
    def local_time(self) -> str:
        return f"{self.made.astimezone():%Y-%m-%d %H:%M}"


def _open_read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1&mode=ro", uri=True))


def check_backup(path: Path) -> None:
    with explained(path), _open_read_only(path) as database:
        check(database, path)


def is_good(path: Path) -> bool:
    try:
        check_backup(path)
    except StorageError:
        return False
    return True


def events_in(path: Path) -> int:
    """How many events a backup holds, or 0 if it cannot be read."""
    with suppress(StorageError), explained(path), _open_read_only(path) as database:
        return event_count(database)
    return 0


def install(path: Path, content: bytes) -> None:
    """Make a campaign file where there is none."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite would apply the journal of an earlier file to this one.
        Path(f"{path.resolve()}-journal").unlink(missing_ok=True)
    write_whole(path, content)


class Backups:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self.folder = Path(f"{campaign}.backups")

    def all(self) -> list[Backup]:
        """The newest first."""
        names = ((_NAME.fullmatch(path.name), path) for path in self.folder.glob("*.scathe"))
        found = (
            Backup(datetime.strptime(name[1], _TIME_FORMAT).replace(tzinfo=UTC), name[2], path)
            for name, path in names
            if name
        )
        return sorted(found, reverse=True)

    def _own(self) -> list[Backup]:
        return [backup for backup in self.all() if backup.kind != SET_ASIDE]

    def latest(self) -> Backup | None:
        return next(iter(self._own()), None)

    def latest_good(self) -> Backup | None:
        return next((backup for backup in self._own() if is_good(backup.path)), None)

    def find(self, named: Path | None) -> Path:
        """The backup at this path or with this name in the folder. With no name, the last good one."""
        if named is None:
            if backup := self.latest_good():
                return backup.path
            raise StorageError(f"{self._campaign}: has no good backup in {self.folder}; name a copy of your own")
        for path in (named, self.folder / named):
            if path.is_file():
                return path
        raise StorageError(f"{named}: no such file; `scathe campaign backups` lists those that were kept")

    def keep(self, content: bytes, kind: str) -> Path:
        """Write a backup and check it. Only then are older automatic ones deleted."""
        path = self._new_path(kind)
        write_whole(path, content)
        with explained(path):
            if not is_good(path):
                path.unlink()
                raise StorageError(f"{path}: {DAMAGED} as soon as it is written; check the disk")
            self._delete_old()
        return path

    def keep_for_good(self, backup: Backup) -> Path:
        """Mark a backup as rescued, so that it is never deleted."""
        with explained(backup.path):
            return backup.path.replace(self._path_of(backup.made, RESCUED))

    def _path_of(self, made: datetime, kind: str) -> Path:
        return self.folder / f"{made.strftime(_TIME_FORMAT)}-{kind}.scathe"

    def _new_path(self, kind: str) -> Path:
        with explained(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self._path_of(datetime.now(UTC), kind)

    def _delete_old(self) -> None:
        """Keep the latest few automatic backups, and the last one of each of the latest days of play."""
        automatic = [backup for backup in self.all() if backup.kind == AUTOMATIC]
        last_of_day = {backup.made.astimezone().date(): backup for backup in reversed(automatic)}
        kept = {*automatic[:_LATEST_KEPT], *sorted(last_of_day.values())[-_DAYS_KEPT:]}
        for backup in set(automatic) - kept:
            backup.path.unlink()

    def restore_command(self, backup: Path) -> str:
        return shlex.join(["scathe", "campaign", "restore", str(backup), "--campaign", str(self._campaign)])

    def advice(self) -> str:
        """What to do about a campaign file that cannot be read."""
        if backup := self.latest_good():
            return (
                f"go back to its last good backup, of {backup.local_time}, with `{self.restore_command(backup.path)}`"
            )
        return "name another file or one that does not exist yet, or go back to a copy with `scathe campaign restore`"

    def restore(self, backup: Path) -> Path | None:
        """Put a backup in the campaign's place. Returns where the file that was there has gone, if there was one."""
        try:
            check_backup(backup)
        except UnreadableFileError as error:
            raise StorageError(f"{error}, so nothing was restored; `scathe campaign backups` lists others") from None
        with explained(backup):
            content = backup.read_bytes()
        return self.replace_campaign(content)

    def replace_campaign(self, content: bytes) -> Path | None:
        """Like `restore`, but from the bytes of a campaign file."""
        set_aside = None
        if self._campaign.exists():
            with suppress(UnreadableFileError):
                CampaignFile(self._campaign).close()  # This refuses a file that another scathe holds.
            set_aside = self._new_path(SET_ASIDE)
            with explained(self._campaign):
                write_whole(set_aside, self._campaign.read_bytes())
        install(self._campaign, content)
        self.keep(content, AUTOMATIC)
        return set_aside
