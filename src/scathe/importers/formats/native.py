"""scathe's own files: an encounter, an export, or one combatant's table."""

from collections.abc import Mapping
from typing import Any

from scathe.importers.builder.file_record import Record
from scathe.importers.json_access import tables, text
from scathe.roster.values import with_plain_keys


def records(document: Mapping[str, Any]) -> list[Record]:
    keys = with_plain_keys(document)
    if "combatant" in keys:
        entries = keys["combatant"]
        return [record(entry) for entry in tables([entries] if isinstance(entries, dict) else entries)]
    return [record(keys)] if keys.keys() & {"from", "ac", "defense", "attack"} else []


def record(entry: Mapping[str, Any]) -> Record:
    """No number is required here, because the fight's ruleset decides which ones the combatant needs."""
    names = {str(key).lower(): value for key, value in entry.items()}
    return Record(text(names, "name", "pick", "from"), lambda: with_plain_keys(entry), needs=(), is_strict=True)
