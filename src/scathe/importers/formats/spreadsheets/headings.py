"""What a spreadsheet's headings mean: the encounter file's keys, or short forms of them."""

import re
from typing import NamedTuple

from scathe.errors import ScatheError, nearest, quoted, unknown
from scathe.library.arithmetic import ATTRIBUTES
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Combatant

_SHORT_FORMS = {
    **{short: name for name, short in ATTRIBUTES.items()},
    **dict.fromkeys(("character", "character_name", "creature", "monster", "combatant"), "name"),
    **dict.fromkeys(("hit_points", "max_hp", "hitpoints"), "hp"),
    **dict.fromkeys(("armor_class", "armour_class"), "ac"),
    **dict.fromkeys(("number", "quantity", "qty"), "count"),
    **{"lvl": "level", "init": "initiative", "fort": "fortitude", "ref": "reflex", "dr": "damage_reduction"},
    **{"defence": "defense", "armour": "armor", "armour_penalty": "armor_penalty", "team": "side"},
    **{"immunity": "immunities", "weakness": "weaknesses", "resistance": "resistances"},
}
_ATTACK_FORMS = {"": "name", "to_hit": "bonus", "hit": "bonus", "damage_type": "type", "dmg": "damage"}
_ATTACK_WORDS = ("attack", "weapon", "strike")
_NAMING_KEYS = {"name", "from"}
_MAX_COLUMNS = 2_000
_LONGEST_HEADING = 100


class Column(NamedTuple):
    heading: str
    key: str
    """The combatant's key; `attack`, `power` or `ability` for one of several; empty if the heading is not known."""
    number: int = 0
    """The number of the attack, power or ability."""
    field: str = ""
    """The key of the attack that the column holds."""


def column(heading: str) -> Column:
    terms = re.findall(r"d20|[a-z]+|\d+", heading.lower())
    key = _SHORT_FORMS.get("_".join(terms), "_".join(terms))
    if key in ("from", "pick", "adjust") or (key in Combatant.keys_known() and key not in ("attack", "power")):
        return Column(heading, key)
    number = next((int(term) for term in terms if term.isdecimal()), 1)
    words = [term for term in terms if not term.isdecimal()]
    if words in (["power"], ["ability"]):
        return Column(heading, words[0], number)
    if words in ([], ["name"]):
        return Column(heading, "")
    field = "_".join(words[1:] if words[0] in _ATTACK_WORDS else words)
    field = _ATTACK_FORMS.get(field, field)
    return Column(heading, "attack", number, field) if field in Attack.keys_known() else Column(heading, "")


def headings_in(cells: list[str]) -> list[Column]:
    """The columns, if this row has a name and another heading that scathe knows, or three without a name."""
    columns = [column(cell.strip()[:_LONGEST_HEADING]) for cell in cells[:_MAX_COLUMNS]]
    keys = {column.key for column in columns} - {""}
    return columns if len(keys) >= (2 if keys & _NAMING_KEYS else 3) else []


def check_headings(columns: list[Column]) -> None:
    """A near miss of a key is refused. Any other heading is the GM's own, and its cells are kept as notes."""
    seen: dict[tuple[str, int, str], str] = {}
    for column in columns:
        meaning = column.key, column.number, column.field
        if not column.key and (guess := nearest(column.heading, [*Combatant.keys_known(), "bonus", "damage"], 0.82)):
            raise unknown("column", column.heading, [guess])
        if column.key and meaning in seen:
            raise ScatheError(
                f"the columns {quoted(seen[meaning])} and {quoted(column.heading)} mean the same thing; keep one"
            )
        seen[meaning] = column.heading
    if not any(column.key in _NAMING_KEYS for column in columns):
        raise ScatheError("no column is headed 'name'; give that heading to the column of names")
