"""Converts between a combatant and a row of a spreadsheet."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from scathe.errors import ScatheError, located, quoted
from scathe.files import parse_json
from scathe.importers.formats.spreadsheets.headings import Column
from scathe.importers.json_access import Table, whole
from scathe.importers.text.damage_lines import parts_and_effects, strike_keys
from scathe.importers.text.defense_lines import adjustments, split_list
from scathe.importers.text.statistics import speed_in
from scathe.library.arithmetic import ATTRIBUTES
from scathe.roster.combatant import Combatant

_TEXTS = ("name", "mask", "source", "side", "from", "pick")
_BLANKS = ("-", "–", "—", "n/a", "none")
_LINES = ("not_modelled", "conversions")
_WORD_LISTS = ("traits", "immunities")
_PHRASE_LISTS = ("conditions", "modifiers", "on_hit", "on_critical")
_AMOUNTS = ("weaknesses", "resistances")
_SKILL = re.compile(r"(?P<name>[^\d+:−-]{1,60}):? ?(?P<bonus>[+−-]? ?\d+)(?: ?\([^()]*\))?")
_HIGHEST_MODIFIER = 12
_WRITTEN_OUT = re.compile(
    r"(?P<name>.*?) ?(?P<bonus>[+-]\d+)"  # Longsword +9
    r"(?: ?\((?P<traits>[^()]*)\))?"  # (agile)
    r"[ ,:]*(?:damage )?(?P<damage>.*)",  # , Damage 1d8+4 slashing
    re.IGNORECASE,
)


def table_of(columns: list[Column], cells: list[str]) -> Table:
    if any(cells[len(columns) :]):
        raise ScatheError("has more cells than there are headings; put quotes around text that holds the separator")
    table: Table = {}
    attacks: dict[int, Table] = {}
    for column, cell in zip(columns, cells, strict=False):
        if not cell or (cell.lower() in _BLANKS and not {column.key, column.field} & set(_TEXTS)):
            continue
        with located(f"column {quoted(column.heading)}"):
            if column.key == "attack":
                attacks.setdefault(column.number, {})[column.field] = _value(column.field, cell)
            else:
                _add_cell(table, column, cell)
    if attacks:
        table["attack"] = [_attack(attacks[number]) for number in sorted(attacks)]
    return table


def _add_cell(table: Table, each: Column, cell: str) -> None:
    if each.key == "power":
        table.setdefault("power", []).append(parse_json(cell))
    elif each.key == "ability":
        name, _, text = cell.partition("\n")
        table.setdefault("abilities", []).append({"name": name, "text": text})
    elif each.key in ("abilities", ""):
        table.setdefault("abilities", []).append({"name": each.heading or "Notes", "text": cell})
    elif each.key in _AMOUNTS and not cell.startswith("{"):
        _add_amounts(table, each.key, cell)
    elif each.heading.lower() in ATTRIBUTES.values() and (whole(cell) or 0) > _HIGHEST_MODIFIER:
        raise ScatheError(f"{cell} looks like a score; give the modifier, which is (score - 10) / 2")
    else:
        table[each.key] = _value(each.key, cell)


def _add_amounts(table: Table, key: str, cell: str) -> None:
    for found in adjustments(cell):
        if found.amount is None:
            raise ScatheError(f"{quoted(found.to)} has no amount; write it like 'fire 5'")
        table.setdefault(key, {})[found.to] = found.amount
        for qualifier, words in found.qualifiers.items():
            if words:
                table.setdefault(qualifier, {})[found.to] = words


def _value(key: str, cell: str) -> Any:
    if key in _LINES:
        return cell.split("\n")
    if key in _TEXTS:
        return cell
    if cell.startswith(("{", "[")):
        return parse_json(cell)
    if key in _PHRASE_LISTS:
        return split_list(cell)
    if key == "skills":
        return _skills(cell)
    if key == "speed" and (feet := speed_in(cell)) is not None:
        return feet
    if key in ("plus", "persistent"):
        return {roll.type: str(roll.dice) for roll in parts_and_effects(cell)[0]} or cell
    return cell


def _skills(cell: str) -> dict[str, str]:
    found = [_SKILL.fullmatch(item) for item in split_list(cell)]
    if not all(found):
        raise ScatheError(f"{quoted(cell)} is not a list of skills; write it like 'Athletics +9, Stealth +5'")
    return {skill["name"]: skill["bonus"] for skill in found if skill}


def _attack(keys: Table) -> Table:
    """An attack may be spread over columns, or written out in one: `Longsword +9 (agile) 1d8+4 slashing`."""
    name = keys.get("name", "")
    # A spreadsheet drops the plus sign of a bonus that stands alone.
    if "bonus" not in keys and (written := _WRITTEN_OUT.fullmatch(f"+{name}" if name.isdecimal() else name[:1000])):
        del keys["name"]
        keys = {key: value for key, value in written.groupdict().items() if value} | keys
    if isinstance(keys.get("damage"), str) and re.search(r"\d [A-Za-z]", keys["damage"]):
        parts, effects = parts_and_effects(keys["damage"])
        if parts and not effects and all(roll.type != "untyped" for roll in parts):
            keys = strike_keys(parts) | {key: value for key, value in keys.items() if key != "damage"}
    return keys | ({"traits": split_list(keys["traits"])} if isinstance(keys.get("traits"), str) else {})


def row_of(combatant: Combatant) -> dict[str, str | int]:
    """The cells by heading, such that `table_of` gives the combatant back."""
    return {heading: cell for heading, cell in _cells(combatant.as_table()) if cell != ""}


def _cells(table: Table) -> Iterator[tuple[str, str | int]]:
    for key, value in table.items():
        if key == "attack":
            for number, attack in enumerate(value, 1):
                yield from ((f"attack {number} {field}", _cell(field, setting)) for field, setting in attack.items())
        elif key == "power":
            yield from ((f"power {number}", _cell(key, ability)) for number, ability in enumerate(value, 1))
        elif key == "abilities":
            for number, power in enumerate(value, 1):
                yield f"ability {number}", f"{power['name']}\n{power.get('text', '')}".strip()
        else:
            yield key, _cell(key, value)


def _cell(key: str, value: Any) -> str | int:
    if isinstance(value, list) and key in (*_LINES, *_WORD_LISTS):
        return ("\n" if key in _LINES else ", ").join(value)
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False) if value else ""
    if isinstance(value, Mapping):
        if key in _AMOUNTS and not any(re.search(r"\d", word) for word in value):
            return ", ".join(f"{word} {amount}" for word, amount in value.items())
        return json.dumps(value, ensure_ascii=False) if value else ""
    return str(value).lower() if isinstance(value, bool) else value
