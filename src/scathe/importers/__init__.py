"""Reading the characters and monsters that a GM already has. The format is recognised from the content."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from scathe.errors import ScatheError, located
from scathe.files import read_bytes
from scathe.importers.entries import Origin, built, entry
from scathe.roster.combatant import Combatant
from scathe.roster.values import with_plain_keys

__all__ = ["Imported", "import_data", "import_paths", "read_entry"]

_MOST_FILES = 50_000


@dataclass
class Imported:
    combatants: list[Combatant] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    """For each file or creature that could not be read: where, what, and how to fix it."""


def import_paths(paths: Iterable[Path | str], assume: Mapping[str, Any] | None = None) -> Imported:
    """Read files and folders. `assume` gives values, such as `ac`, to the combatants that lack them."""
    imported = Imported()
    for named in map(Path, paths):
        try:
            files = _files(named)
        except ScatheError as error:
            imported.refusals.append(f"{named}: {error}")
            continue
        for path in files:
            _import(imported, str(path), path, assume)
    return imported


def import_data(name: str, data: bytes, assume: Mapping[str, Any] | None = None) -> Imported:
    """Read an upload or a paste, called `name` in refusals. Nothing in it can cause a file to be opened."""
    imported = Imported()
    _import(imported, name, data, assume)
    return imported


def read_entry(table: Mapping[str, Any], folder: Path | None) -> Combatant:
    """One `[[combatant]]` table, with its `from`, `pick` and `adjust`. Without a `folder` it may name no file."""
    return entry(table, Origin(folder))


def _files(path: Path) -> list[Path]:
    """A folder stands for the files in it and in its folders, hidden ones aside."""
    files = []
    try:
        if not path.is_dir():
            return [path]
        for file in path.rglob("*"):
            if not any(step.startswith(".") for step in file.relative_to(path).parts) and file.is_file():
                files.append(file)
            if len(files) > _MOST_FILES:
                raise ScatheError(f"holds more than {_MOST_FILES:,} files; name a smaller folder")
    except OSError as error:
        raise ScatheError(f"cannot be read ({error.strerror}); check the path and its permissions") from None
    if not files:
        raise ScatheError("is a folder with no files; name one that holds exports or stat blocks")
    return sorted(files)


def _import(imported: Imported, name: str, content: Path | bytes, assume: Mapping[str, Any] | None) -> None:
    from scathe.importers.formats import records_in

    assumed = with_plain_keys(assume or {})
    try:
        records = records_in(name, read_bytes(content) if isinstance(content, Path) else content)
    except ScatheError as error:
        imported.refusals.append(f"{name}: {error}")
        return
    origin = Origin(content.parent, (content.resolve(),)) if isinstance(content, Path) else Origin(None)
    for place, record in enumerate(records, 1):
        try:
            where = [name, record.place, record.name[:80] or ("" if record.place else f"entry {place}")]
            with located(": ".join(filter(None, where))):
                imported.combatants.append(built(record, origin, assumed))
        except ScatheError as error:
            imported.refusals.append(str(error))
