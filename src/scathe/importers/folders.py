"""The files that a folder or a zip file stands for."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath
from typing import TypeVar

from scathe.errors import ScatheError
from scathe.files import MAX_BYTES

_MAX_FILES = 50_000
_SYSTEM_NAMES = ("__macosx", "icon\r", "thumbs.db", "desktop.ini")
_HIDDEN_STARTS = (".", "~$")
"""`~$party.xlsx` is there while Excel has `party.xlsx` open."""

_AnyPath = TypeVar("_AnyPath", bound=PurePath)


def files_in_folder(folder: Path) -> list[Path]:
    """Those in it and in its folders."""
    try:
        found = _wanted(each.relative_to(folder) for each in folder.rglob("*") if each.is_file())
    except OSError as error:
        raise ScatheError(f"cannot be read ({error.strerror}); check the path and its permissions") from None
    return [folder / each for each in found]


def files_in_zip(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each one's name and content. Nothing is unpacked to the disk."""
    from scathe.importers.archives import ZIP_FAULTS, opened

    try:
        with opened(data) as archive:
            # Some Windows tools write backslashes, against the format's rules.
            names = {each.replace("\\", "/"): each for each in archive.namelist()}
            members = {PurePosixPath(name): stored for name, stored in names.items() if not name.endswith("/")}
            for path in _wanted(members):
                with archive.open(members[path]) as member:
                    yield str(path), member.read(MAX_BYTES + 1)
    except ZIP_FAULTS:
        raise ScatheError("is not a zip file that can be opened; unpack it, and import its folder") from None


def _wanted(paths: Iterable[_AnyPath]) -> list[_AnyPath]:
    """Without what operating systems and editors leave about, and in the same order on every system."""
    wanted = list(islice((each for each in paths if not any(map(is_litter, each.parts))), _MAX_FILES + 1))
    if len(wanted) > _MAX_FILES:
        raise ScatheError(f"holds more than {_MAX_FILES:,} files; name a smaller folder")
    if not wanted:
        raise ScatheError("holds no files; name a folder of exports or stat blocks")
    return sorted(wanted, key=lambda each: ([step.casefold() for step in each.parts], each.parts))


def is_litter(name: str) -> bool:
    return name.startswith(_HIDDEN_STARTS) or name.lower() in _SYSTEM_NAMES
