"""Actors exported from Foundry VTT's Pathfinder 2e system, in its present layout and its older ones."""

from functools import partial

from scathe.errors import ScatheError, quoted
from scathe.importers.builder.file_record import Record
from scathe.importers.formats.foundry.actor import Actor
from scathe.importers.formats.foundry.creatures_and_hazards import read_creature, read_hazard
from scathe.importers.json_access import Table, keyword, text

_UNATTACKABLE = "a hazard like this is disabled, not fought (the table's damage command deals what it does)"
_REFUSALS = {
    "familiar": "is a familiar, whose numbers all come from its master; import the master, or write it an entry",
    "class": "is a class, not a character; export a character from its sheet, or take a ready hero from the library",
}


def record(data: Table) -> Record:
    name = text(data, "name")
    if keyword(data, "type") == "hazard":
        return Record(name, partial(_read, data), why_lacking=_UNATTACKABLE)
    return Record(name, partial(_read, data), why_lacking="the export may be damaged, or of another game")


def _read(data: Table) -> Table:
    match kind := keyword(data, "type"):
        case "npc":
            return read_creature(Actor(data))
        case "hazard":
            return read_hazard(Actor(data))
        case "character":
            from scathe.importers.formats.foundry.characters import read_character

            return read_character(Actor(data))
    other = f"is a Foundry {quoted(data['type'])}; export a creature, a hazard or a character"
    raise ScatheError(_REFUSALS.get(kind, other))
