"""Keeping a published creature when one of its entries is not valid."""

from pydantic import ValidationError

from scathe.importers.json_access import Table, text
from scathe.roster.combatant import Combatant
from scathe.roster.words import folded

_ESSENTIAL_KEYS = ("name", "level", "ac", "hp", "defense")
_MAX_PASSES = 3


def without_invalid_entries(table: Table) -> Table:
    """The stat block with each invalid Strike, ability or minor number moved to `not_modelled`."""
    for _ in range(_MAX_PASSES):
        for key, entries in _invalid_entries(table).items():
            table = _without(table, key, entries)
    return table


def _invalid_entries(table: Table) -> dict[str, set[int | str]]:
    """The keys that hold something invalid, each with the indexes or words of the entries at fault."""
    found: dict[str, set[int | str]] = {}
    try:
        Combatant.model_validate({key: value for key, value in table.items() if key != "adjust"})
    except ValidationError as error:
        for key, *inside in (fault["loc"] for fault in error.errors() if fault["loc"]):
            if key in table and key not in _ESSENTIAL_KEYS:
                found.setdefault(str(key), set()).update(inside[:1])
    return found


def _without(table: Table, key: str, entries: set[int | str]) -> Table:
    value, title = table[key], key.replace("_", " ").capitalize()
    rest = {other: table[other] for other in table if other != key}
    if entries and isinstance(value, list):
        dropped = [text(entry, "name") or title for index, entry in enumerate(value) if index in entries]
        rest[key] = [entry for index, entry in enumerate(value) if index not in entries]
        if "attack" in rest:
            rest["attack"] = [_without_riders(strike, dropped) for strike in rest["attack"]]
    elif entries and key in ("weaknesses", "resistances", "skills"):
        dropped = [f"{title}: {word}" for word in value if word in entries]
        rest[key] = {word: amount for word, amount in value.items() if word not in entries}
    else:
        dropped = [title]
    notes = [f"{name} (its numbers could not be read)" for name in dropped]
    return rest | {"not_modelled": [*rest.get("not_modelled", ()), *notes]}


def _without_riders(strike: Table, names: list[str]) -> Table:
    """A Strike may not name an ability that has been dropped."""
    gone = set(map(folded, names))
    riders = {key: strike[key] for key in ("on_hit", "on_critical") if key in strike}
    return strike | {key: [name for name in listed if folded(name) not in gone] for key, listed in riders.items()}
