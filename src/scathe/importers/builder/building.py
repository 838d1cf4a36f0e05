"""Turns a record into a combatant. This follows `from`, fills in assumed values, and applies overrides."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from scathe.errors import ScatheError, located, quoted, unknown
from scathe.files import path_in, read_bytes
from scathe.importers.builder.file_record import Record
from scathe.importers.builder.salvage import without_invalid_entries
from scathe.roster.combatant import Combatant
from scathe.roster.values import with_plain_keys
from scathe.roster.words import folded

_LIBRARY = "library:"
_LONGEST_CHAIN = 20
_NUMBERS = ("level", "ac", "hp", "defense")


@dataclass(frozen=True)
class Origin:
    """Where an entry was written."""

    folder: Path | None
    """The folder that its `from` is relative to. If this is `None`, it may not refer to a file."""
    chain_of_files: tuple[Path, ...] = ()
    """The files whose `from` keys led to it, which shows when they form a cycle."""


def combatant_from_table(table: Mapping[str, Any], origin: Origin) -> Combatant:
    keys = with_plain_keys(table)
    source, pick, adjust = keys.pop("from", None), keys.pop("pick", None), keys.pop("adjust", None)
    if source is not None:
        base = _source(source, pick, keys, origin)
    elif pick is not None:
        raise ScatheError("'pick' chooses from a file; name the file with 'from'")
    else:
        base, keys = Combatant.read(keys), {}
    if adjust is not None:
        from scathe.library.adjustments import adjusted

        with located("adjust"):
            base = adjusted(base, str(adjust))
    return _overridden(base, keys) if keys else base


def _overridden(base: Combatant, keys: Mapping[str, Any]) -> Combatant:
    table = base.as_table() | dict(keys)
    if "resistances" in keys:
        # The source's exceptions go with the resistances that they belong to.
        kept = Combatant.read({"name": base.name, "resistances": keys["resistances"]}).resistances
        for key in {"resistance_exceptions", "resistance_doubled"} & table.keys() - keys.keys():
            table[key] = {word: value for word, value in table[key].items() if word in kept}
    if "slots" in keys and "power" not in keys:
        slots = Combatant.read({"name": base.name, "slots": keys["slots"]}).slots
        table["slots"] = dict.fromkeys(base.slots, 0) | slots
    return Combatant.read(table)


def build_combatant(record: Record, origin: Origin, assumed: Mapping[str, Any]) -> Combatant:
    """The record's combatant, with numbers for both Pathfinder and Soak. `assumed` fills in missing keys."""
    from scathe.library.conversion import for_soak_too

    try:
        table = record.read()
    except ScatheError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ScatheError("is not laid out as its program writes it; export it again") from error
    if not record.is_strict and not table.get("name"):
        raise ScatheError("has no name; give it one in the file, and import it again")
    if "from" not in table:
        table = dict(assumed) | table
    if lacking := [key for key in record.needs if key not in table]:
        advice = f"supply what is missing (on the command line, with --assume {lacking[0]}=N or a key beside 'from')"
        raise ScatheError(f"has no {' and no '.join(map(repr, lacking))}: {record.why_lacking}. To use it, {advice}")
    try:
        combatant = combatant_from_table(table, origin)
    except ScatheError:
        if record.is_strict:
            raise
        combatant = combatant_from_table(without_invalid_entries(table), origin)
    return for_soak_too(combatant)


def _source(source: object, pick: object, keys: Mapping[str, Any], origin: Origin) -> Combatant:
    if not isinstance(source, str) or not source.strip():
        raise ScatheError(f'from: {quoted(source)} will not do; name a file, or a built-in like "{_LIBRARY} brute 3"')
    if source.strip().lower().startswith(_LIBRARY):
        from scathe.library import built_in

        with located("from"):
            return built_in(source.strip()[len(_LIBRARY) :])
    with located(f"from {source}"):
        if origin.folder is None:
            raise ScatheError("an upload, a paste or a zip file cannot refer to a file; import that file itself")
        path = _file(origin.folder, source)
        if path in origin.chain_of_files or len(origin.chain_of_files) >= _LONGEST_CHAIN:
            chain = " → ".join(link.name for link in (*origin.chain_of_files, path))
            raise ScatheError(f"'from' goes round in a cycle, or too far ({chain}); give one of them its own numbers")
        inner = Origin(path.parent, (*origin.chain_of_files, path))
        records = _records(read_bytes(path), path.name)
        # A published stat block's file is named for its first creature; an encounter's name says nothing.
        hints = [keys.get("name"), path.stem if records[0].needs else None]
        record = _picked(records, pick, hints, inner)
        return build_combatant(
            record, inner, {key: keys[key] for key in _NUMBERS if key in keys and key in record.needs}
        )


def _file(folder: Path, written: str) -> Path:
    try:
        path = path_in(folder, written).resolve()
        is_special = path.exists() and not (path.is_file() or path.is_dir())
    except (OSError, RuntimeError):
        raise ScatheError("is not a path that can be followed; check it") from None
    if is_special:
        raise ScatheError("is not an ordinary file; name an export or a stat block")
    return path


@lru_cache(maxsize=4)
def _records(data: bytes, name: str) -> list[Record]:
    """The result is cached, because an encounter may pick many creatures from one bestiary."""
    from scathe.importers.detect import records_in

    return records_in(name, data)


def _picked(records: list[Record], pick: object, hints: list[object], origin: Origin) -> Record:
    by_name = {folded(record.name): record for record in reversed(records)}
    if pick is not None:
        if folded(str(pick)) not in by_name:
            raise unknown("'pick'", pick, [record.name for record in records])
        return by_name[folded(str(pick))]
    if len(records) == 1:
        return records[0]
    for hint in hints:
        if hint and folded(str(hint)) in by_name:
            return by_name[folded(str(hint))]
    # If the file is part of a cycle, report that first, because adding `pick` would not fix it.
    for record in records:
        if not record.needs and "from" in record.read():
            build_combatant(record, origin, {})
    raise ScatheError(f'holds {len(records)} combatants; choose one with a key like pick = "{records[0].name}"')
