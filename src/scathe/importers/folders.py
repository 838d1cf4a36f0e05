"""Lists the files to import from a folder or a zip file."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath
from typing import TypeVar

from scathe.errors import ScatheError
from scathe.files import MAX_BYTES

_MAX_FILES = 50_000
_SYSTEM_NAMES = ("__macosx", "icon\r", "thumbs.db", "desktop.ini")
_HIDDEN_STARTS = (".", "~$")
"""Excel makes `~$party.xlsx` while it has `party.xlsx` open."""

_AnyPath = TypeVar("_AnyPath", bound=PurePath)


def files_in_folder(folder: Path) -> list[Path]:
    """The files in the folder and in its subfolders."""
    try:
        found = _wanted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    except OSError as error:
        raise ScatheError(f"cannot be read ({error.strerror}); check the path and its permissions") from None
    return [folder / path for path in found]


def files_in_zip(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file in the archive. Nothing is unpacked to the disk."""
    from scathe.importers.archives import ZIP_ERRORS, open_archive

    try:
        with open_archive(data) as archive:
            # Some Windows tools write backslashes, against the format's rules.
            names = {stored.replace("\\", "/"): stored for stored in archive.namelist()}
            members = {PurePosixPath(name): stored for name, stored in names.items() if not name.endswith("/")}
            for path in _wanted(members):
                with archive.open(members[path]) as member:
                    yield str(path), member.read(MAX_BYTES + 1)
    except ZIP_ERRORS:
        raise ScatheError("is not a zip file that can be opened; unpack it, and import its folder") from None


def _wanted(paths: Iterable[_AnyPath]) -> list[_AnyPath]:
    """Drops hidden and system files, and sorts the rest in the same order on every operating system."""
    wanted = list(islice((path for path in paths if not any(map(is_litter, path.parts))), _MAX_FILES + 1))
    if len(wanted) > _MAX_FILES:
        raise ScatheError(f"holds more than {_MAX_FILES:,} files; name a smaller folder")
    if not wanted:
        raise ScatheError("holds no files; name a folder of exports or stat blocks")
    return sorted(wanted, key=lambda path: ([step.casefold() for step in path.parts], path.parts))


def is_litter(name: str) -> bool:
    return name.startswith(_HIDDEN_STARTS) or name.lower() in _SYSTEM_NAMES
