"""Imports the characters and monsters that a GM already has. The format is recognised from the content."""

import signal
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from scathe.errors import ScatheError
from scathe.files import is_folder, read_bytes
from scathe.importers.builder.building import Origin, build_combatant, combatant_from_table
from scathe.importers.companions import with_companions_joined
from scathe.importers.folders import files_in_folder, files_in_zip
from scathe.roster.combatant import MAX_COMBATANTS, Combatant
from scathe.roster.values import with_plain_keys

__all__ = ["Imported", "import_data", "import_paths", "read_entry", "with_companions_joined"]

_FILES_WORTH_A_PROCESS = 150
"""Starting a process takes about as long as reading this many files."""
_FILES_AT_A_TIME, _MAX_PROCESSES = 16, 8


@dataclass
class Imported:
    combatants: list[Combatant] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    """For each file or creature that could not be read: where, what, and how to fix it."""


def import_paths(
    paths: Path | str | Iterable[Path | str], assume: Mapping[str, Any] | None = None, processes: int = 1
) -> Imported:
    """Read files, zip files and folders. `assume` gives values, such as `ac`, to the combatants that lack them.

    A large folder is shared out among as many as `processes` processes. The result is the same.
    """
    importer = _Importer(assume)
    for path in map(Path, [paths] if isinstance(paths, Path | str) else paths):
        importer.add_path(path, processes)
    return importer.result()


def import_data(name: str, data: bytes, assume: Mapping[str, Any] | None = None) -> Imported:
    """Read an upload or a paste, called `name` in refusals. Nothing in it can cause a file to be opened."""
    importer = _Importer(assume)
    with importer.noting_refusal(name):
        importer.add_data(name, data, Origin(None))
    return importer.result()


def read_entry(table: Mapping[str, Any], folder: Path | None) -> Combatant:
    """One `[[combatant]]` table, with its `from`, `pick` and `adjust`. Without a `folder` it may name no file."""
    return combatant_from_table(table, Origin(folder))


class _Importer:
    """Collects the results of one import. A bad file or creature is noted and does not stop the rest."""

    def __init__(self, assume: Mapping[str, Any] | None) -> None:
        self.imported = Imported()
        self._assumed = with_plain_keys(assume or {})

    @contextmanager
    def noting_refusal(self, location: object) -> Iterator[None]:
        try:
            yield
        except ScatheError as error:
            self.imported.refusals.append(f"{location}: {error}")

    def add_path(self, named: Path, processes: int) -> None:
        with self.noting_refusal(named):
            files = files_in_folder(named) if is_folder(named) else [named]
            for read in _in_order(partial(_read_file, self._assumed), files, processes):
                self.imported.combatants += read.combatants
                self.imported.refusals += read.refusals

    def add_data(self, name: str, data: bytes, origin: Origin) -> None:
        if _is_zip(name):
            self._add_zip(name, data)
        else:
            self._add_records(name, data, origin)

    def _add_zip(self, name: str, data: bytes) -> None:
        before = self._count()
        for member, content in files_in_zip(data):
            if self._count() - before >= MAX_COMBATANTS:
                raise ScatheError(f"holds more than {MAX_COMBATANTS:,} combatants; split it to read the rest")
            with self.noting_refusal(f"{name}: {member}"):
                if _is_zip(member):
                    raise ScatheError("is a zip file inside another; unpack the outer one")
                self._add_records(f"{name}: {member}", content, Origin(None))

    def result(self) -> Imported:
        return Imported(with_companions_joined(self.imported.combatants), self.imported.refusals)

    def _count(self) -> int:
        return len(self.imported.combatants) + len(self.imported.refusals)

    def _add_records(self, name: str, data: bytes, origin: Origin) -> None:
        from scathe.importers.detect import records_in

        for number, record in enumerate(records_in(name, data), 1):
            with self.noting_refusal(f"{name}: {record.description or f'entry {number}'}"):
                self.imported.combatants.append(build_combatant(record, origin, self._assumed))


def _read_file(assumed: Mapping[str, Any], path: Path) -> Imported:
    importer = _Importer(assumed)
    with importer.noting_refusal(path):
        importer.add_data(str(path), read_bytes(path), Origin(path.parent, (path.resolve(),)))
    return importer.imported


def _in_order(read: Callable[[Path], Imported], files: list[Path], processes: int) -> Iterator[Imported]:
    workers = min(processes, len(files) // _FILES_WORTH_A_PROCESS, _MAX_PROCESSES)
    if workers < 2:
        yield from (read(path) for path in files)  # `map` would take a stray StopIteration for the last file.
        return
    from concurrent.futures import ProcessPoolExecutor

    # Ctrl+C is for this process alone, which then stops the others.
    with ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.map(read, files, chunksize=_FILES_AT_A_TIME)


def _is_zip(name: str) -> bool:
    """Goes by the name and not the content, because workbooks and many other documents are zip files too."""
    return name.lower().endswith(".zip")
