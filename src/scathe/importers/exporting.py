"""Writes combatants as TOML, JSON or a spreadsheet. Each of these imports again unchanged."""

import json
from collections.abc import Callable, Sequence

import tomli_w

from scathe.errors import unknown
from scathe.importers.formats.spreadsheets.writing import as_csv, as_ods, as_xlsx
from scathe.roster.combatant import Combatant


def exported(combatants: Sequence[Combatant], form: str) -> bytes:
    """The content of a file. `form` is one of `FORMS`, with or without a dot."""
    write = FORMS.get(form.lower().removeprefix("."))
    if write is None:
        raise unknown("kind of file", form, FORMS)
    return write(combatants)


def _toml(combatants: Sequence[Combatant]) -> bytes:
    """An encounter file. The side is always written, because each entry of one needs it."""
    entries = [{"name": combatant.name, "side": combatant.side} | combatant.as_table() for combatant in combatants]
    return tomli_w.dumps({"combatant": entries}).encode()


def _json(combatants: Sequence[Combatant]) -> bytes:
    return json.dumps([combatant.as_table() for combatant in combatants], indent=1, ensure_ascii=False).encode()


FORMS: dict[str, Callable[[Sequence[Combatant]], bytes]] = {
    "toml": _toml,
    "json": _json,
    "csv": as_csv,
    "xlsx": as_xlsx,
    "ods": as_ods,
}
