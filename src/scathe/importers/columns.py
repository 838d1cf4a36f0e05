"""A combatant as a row of a spreadsheet, and back. Headings are the encounter file's keys, or short forms."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from scathe.errors import ScatheError, located, nearest, quoted, unknown
from scathe.files import parse_json
from scathe.importers.loose import Table, whole
from scathe.importers.prose.damage import harm_keys, parts_and_effects
from scathe.importers.prose.defenses import adjustments, split_list
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Combatant

_ATTRIBUTES = {"str": "strength", "dex": "dexterity", "con": "constitution"}
_SHORT_FORMS = _ATTRIBUTES | {
    **dict.fromkeys(("character", "character_name", "creature", "monster", "combatant"), "name"),
    **dict.fromkeys(("hit_points", "max_hp", "hitpoints"), "hp"),
    **dict.fromkeys(("armor_class", "armour_class"), "ac"),
    **dict.fromkeys(("number", "quantity", "qty"), "count"),
    **{"lvl": "level", "init": "initiative", "fort": "fortitude", "ref": "reflex", "dr": "damage_reduction"},
    **{"defence": "defense", "armour": "armor", "armour_penalty": "armor_penalty", "team": "side"},
    **{"immunity": "immunities", "weakness": "weaknesses", "resistance": "resistances"},
}
_ATTACK_FORMS = {"": "name", "to_hit": "bonus", "hit": "bonus", "damage_type": "type", "dmg": "damage"}
_TEXTS = ("name", "mask", "source", "side", "from", "pick")
_BLANKS = ("-", "–", "—", "n/a", "none")
_LINES = ("not_modelled", "conversions")
_AMOUNTS = ("weaknesses", "resistances")
_HIGHEST_MODIFIER = 12
_WRITTEN_OUT = re.compile(
    r"(?P<name>.*?) ?(?P<bonus>[+-]\d+)(?: ?\((?P<traits>[^()]*)\))?[ ,:]*(?:damage )?(?P<damage>.*)", re.IGNORECASE
)


class Column(NamedTuple):
    heading: str
    key: str
    """The combatant's key; `attack`, `power` or `ability` for one of several; empty if the heading is not known."""
    number: int = 0
    field: str = ""
    """Which key of the attack."""


def column(heading: str) -> Column:
    word = "_".join(re.findall(r"[a-z]+|\d+", heading.lower()))
    key = _SHORT_FORMS.get(word, word)
    if key in ("from", "pick", "adjust") or (key in Combatant.keys_known() and key not in ("attack", "power")):
        return Column(heading, key)
    number = int(next(iter(re.findall(r"\d{1,4}", word)), 1))
    stem = "_".join(term for term in word.split("_") if not term.isdigit())
    if stem in ("power", "ability"):
        return Column(heading, stem, number)
    field = re.sub(r"^(?:attack|weapon|strike)(?:_|$)", "", stem)
    field = _ATTACK_FORMS.get(field, field)
    if stem and field in Attack.keys_known() and (field != "name" or stem != "name"):
        return Column(heading, "attack", number, field)
    return Column(heading, "")


def check_headings(columns: list[Column]) -> None:
    """A near miss of a key is refused. Any other heading is the GM's own, and its cells are kept as notes."""
    seen: dict[tuple[str, int, str], str] = {}
    for each in columns:
        if not each.key and (guess := nearest(each.heading, [*Combatant.keys_known(), "bonus", "damage"], 0.82)):
            raise unknown("column", each.heading, [guess])
        if each.key and each[1:] in seen:
            raise ScatheError(f"the columns {quoted(seen[each[1:]])} and {quoted(each.heading)} say the same; keep one")
        seen[each[1:]] = each.heading
    if not any(each.key in ("name", "from") for each in columns):
        raise ScatheError("none is 'name'; head the column of names so")


def table_of(columns: list[Column], cells: list[str]) -> Table:
    if any(cells[len(columns) :]):
        raise ScatheError("has more cells than there are headings; put quotes around text that holds the separator")
    table: Table = {}
    attacks: dict[int, Table] = {}
    for each, cell in zip(columns, cells, strict=False):
        if not cell or (cell.lower() in _BLANKS and not {each.key, each.field} & set(_TEXTS)):
            continue
        with located(f"column {quoted(each.heading)}"):
            if each.key == "attack":
                attacks.setdefault(each.number, {})[each.field] = _value(each.field, cell)
            else:
                _add_cell(table, each, cell)
    if attacks:
        table["attack"] = [_attack(attacks[number]) for number in sorted(attacks)]
    return table


def _add_cell(table: Table, each: Column, cell: str) -> None:
    if each.key == "power":
        table.setdefault("power", []).append(parse_json(cell))
    elif each.key in ("ability", "abilities", ""):
        name, _, text = cell.partition("\n") if each.key == "ability" else (each.heading or "Notes", "", cell)
        table.setdefault("abilities", []).append({"name": name, "text": text})
    elif each.key in _AMOUNTS and not cell.startswith("{"):
        for found in adjustments(cell):
            table.setdefault(each.key, {})[found.to] = found.amount or f"{found.to}, with no amount,"
            for key, words in found.provisos.items():
                if words:
                    table.setdefault(key, {})[found.to] = words
    elif each.heading.lower() in _ATTRIBUTES and (whole(cell) or 0) > _HIGHEST_MODIFIER:
        raise ScatheError(f"{cell} looks like a score; give the modifier, which is (score - 10) / 2")
    else:
        table[each.key] = _value(each.key, cell)


def _value(key: str, cell: str) -> Any:
    if key in _LINES:
        return cell.split("\n")
    if key in _TEXTS:
        return cell
    if cell.startswith(("{", "[")):
        return parse_json(cell)
    if key in ("plus", "persistent"):
        return {each.type: str(each.dice) for each in parts_and_effects(cell)[0]} or cell
    return cell


def _attack(keys: Table) -> Table:
    """An attack may be spread over columns, or written out in one: `Longsword +9 (agile) 1d8+4 slashing`."""
    name = keys.get("name", "")
    if "bonus" not in keys and (written := _WRITTEN_OUT.fullmatch(f"+{name}" if name.isdecimal() else name[:1000])):
        del keys["name"]
        keys = {key: value for key, value in written.groupdict().items() if value} | keys
    if isinstance(keys.get("damage"), str) and re.search(r"\d [A-Za-z]", keys["damage"]):
        parts, effects = parts_and_effects(keys["damage"])
        if parts and not effects and all(each.type != "untyped" for each in parts):
            keys = harm_keys(parts) | {key: value for key, value in keys.items() if key != "damage"}
    return keys | ({"traits": split_list(keys["traits"])} if isinstance(keys.get("traits"), str) else {})


def row_of(combatant: Combatant) -> dict[str, str | int]:
    """The cells by heading, such that `table_of` gives the combatant back."""
    return {heading: cell for heading, cell in _cells(combatant.as_table()) if cell != ""}


def _cells(table: Table) -> Iterator[tuple[str, str | int]]:
    for key, value in table.items():
        if key == "attack":
            for number, attack in enumerate(value, 1):
                yield from ((f"attack {number} {field}", _cell(field, each)) for field, each in attack.items())
        elif key == "power":
            yield from ((f"power {number}", _cell(key, each)) for number, each in enumerate(value, 1))
        elif key == "abilities":
            for number, each in enumerate(value, 1):
                yield f"ability {number}", f"{each['name']}\n{each.get('text', '')}".strip()
        else:
            yield key, _cell(key, value)


def _cell(key: str, value: Any) -> str | int:
    if isinstance(value, list):
        return ("\n" if key in _LINES else ", ").join(value)
    if isinstance(value, Mapping):
        if key in _AMOUNTS and not any(re.search(r"\d", word) for word in value):
            return ", ".join(f"{word} {amount}" for word, amount in value.items())
        return json.dumps(value, ensure_ascii=False) if value else ""
    return str(value).lower() if isinstance(value, bool) else value
