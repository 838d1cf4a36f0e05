"""Tells the formats apart by their content. Each reader is loaded only when its format turns up."""

import re
from typing import Any

from scathe.errors import ScatheError
from scathe.files import check_size, decode, parse_json, parse_toml, unfenced
from scathe.importers.builder.file_record import Record
from scathe.importers.formats import native
from scathe.importers.json_access import text
from scathe.roster.combatant import MAX_COMBATANTS

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PICTURE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF")
_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[{"\]\d]|\[\s*[^\sA-Za-z]|$))')
"""An opening brace or bracket, but not TOML's `[[combatant]]` or a note's `[[link]]`."""
_JSON_LINES = re.compile(r'\s*\{.*\}[ \t]*\n\s*\{"')
"""The start of a file with one JSON object on each line."""
_TOML = re.compile(
    r"^[ \t]*(?:\[\[ *combatant|(?:combatant|name|from|rules) *= *[\"'\[“])", re.MULTILINE | re.IGNORECASE
)
"""A line like `[[combatant]]` or `name = "`."""
_D20 = re.compile(r"^[ \t]*(?:Hit Dice|Armou?r Class) *[:\t]", re.MULTILINE | re.IGNORECASE)
"""The label of a row in a d20 stat block, followed by a colon or a tab."""
_PATHFINDER = re.compile(
    r"```(?:statblock|pf2e-stats)|^statblock: \"?true"  # Obsidian's fences and properties
    r"|\b(?:Creature|Hazard) +[-–−]?\d+[ \t*]*$"  # a header
    r"|\bAC \d.{0,200}\bHP \d"  # a stat block on one line
    r"|^\W{0,4}(?:Melee|Ranged|AC|HP|Perception)\W{0,4} .{0,60}?\d",  # an entry
    re.MULTILINE | re.IGNORECASE,
)
_LONGEST_PROSE = 4_000_000
_FORMATS = (
    "Foundry, Pathbuilder, Pf2eTools or monster.pf2.tools JSON, a Pathfinder or d20 stat block, a spreadsheet,"
    " or scathe's TOML"
)
_WANDERERS_GUIDE = (
    "is a Wanderer's Guide export, which scathe cannot read; type the character's totals into a spreadsheet row"
    " or the Party page, or build it in Pathbuilder and use Export JSON"
)


def records_in(name: str, data: bytes) -> list[Record]:
    check_size(data)
    if data.startswith(_PICTURE_SIGNATURES):
        raise ScatheError("is a picture or a PDF; copy the stat block's text out of it, and paste that")
    if data.startswith(_WORKBOOK_SIGNATURES):
        from scathe.importers.formats.spreadsheets.finding_rows import workbook_records

        records = workbook_records(data)
    else:
        records = _text_records(name.lower(), decode(data))
    if not records:
        raise ScatheError(f"holds no combatant that scathe can recognise; give it {_FORMATS}")
    if len(records) > MAX_COMBATANTS:
        raise ScatheError(f"holds more than {MAX_COMBATANTS:,} combatants; split it")
    return records


def _text_records(name: str, content: str) -> list[Record]:
    if not content.strip():
        raise ScatheError(f"is empty; give it {_FORMATS}")
    content = unfenced(content)
    if _JSON_LINES.match(content):
        from scathe.importers.formats.foundry import packs

        return packs.records(content)
    if name.endswith(".json") or _JSON.match(content):
        parsed = parse_json(content)
        return [
            record
            for document in (parsed if isinstance(parsed, list) else [parsed])
            for record in _json_records(document)
        ]
    if name.endswith(".toml") or _TOML.search(content):
        return native.records(parse_toml(content))
    return _prose_records(content)


def _prose_records(content: str) -> list[Record]:
    from scathe.importers.formats import d20, pasted_text
    from scathe.importers.formats.spreadsheets.finding_rows import text_records
    from scathe.importers.text.markdown import visible

    if records := text_records(content):
        return records
    if len(content) > _LONGEST_PROSE:
        raise ScatheError(f"is over {_LONGEST_PROSE:,} characters of plain text; if it holds stat blocks, split it")
    content = visible(content)
    if _D20.search(content):
        return d20.records(content)
    return pasted_text.records(content) if _PATHFINDER.search(content) else []


def _json_records(data: Any) -> list[Record]:
    if not isinstance(data, dict):
        return []
    if isinstance(data.get("type"), str) and ("system" in data or "data" in data):
        from scathe.importers.formats import foundry

        return [foundry.record(data)]
    if "character" in data and data.keys() & {"invItems", "build", "content"}:
        return [Record.refused(text(data, "character.name"), ScatheError(_WANDERERS_GUIDE))]
    if data.keys() & {"specials", "strikes"} and isinstance(data.get("ac"), dict):
        from scathe.importers.formats import monster_tool

        return [monster_tool.record(data)]
    if "build" in data or {"abilities", "proficiencies"} <= data.keys():
        from scathe.importers.formats import pathbuilder

        return [pathbuilder.record(data)]
    if data.keys() & {"creature", "abilityMods", "_copy"}:
        from scathe.importers.formats import pf2etools

        return pf2etools.records(data)
    return native.records(data)
