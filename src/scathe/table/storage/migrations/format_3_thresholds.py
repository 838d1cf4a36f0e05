"""Format 3 has thresholds from Hit Points in place of the scale, and no 3d6 check."""

import sqlite3

from scathe.table.storage.migrations.rewriting import Json, rewrite_column

_THRESHOLDS = {
    "bruised": 0.072,
    "bloodied": 0.22,
    "down": 0.8,
    "bruised_step": 0.016,
    "bloodied_step": 0.011,
    "down_step": 0.072,
    "healing": 0.064,
    "point": 0.05,
}
_OLD_DESCRIPTION = "Toughness on a scale, so that an encounter stays as hard and as long as it is with hit points."
_DESCRIPTION = "Toughness with three thresholds from Hit Points, so that an encounter stays as hard and as long."


def migrate(database: sqlite3.Connection) -> None:
    for table in ("sheets", "shelves"):
        rewrite_column(database, table, "value", _replace_scale, where="json_type(value) = 'object'")


def _replace_scale(value: Json) -> None:
    """`value` is a ruleset, a prepared fight that holds one, or something else, which has none of these keys."""
    ruleset = value.get("ruleset", value)
    had_scale = ruleset.pop("scale", None) is not None
    if had_scale:
        ruleset["thresholds"] = _THRESHOLDS
    if ruleset.get("description") == _OLD_DESCRIPTION:
        ruleset["description"] = _DESCRIPTION
    if ruleset.get("options", {}).get("check") == "bell":
        ruleset["options"]["check"] = "static" if had_scale else "rolled"
