"""Format 2 stores persistent damage, spent uses and recharge times by name. Format 1 stored list positions.

It also files a hero in the library under its whole name, level included, and has an index of the unfinished fights.
"""

import json
import sqlite3
from collections import Counter
from functools import cache

from scathe.table.storage.migrations.rewriting import Json, rewrite_members

_FORMAT_1_DAMAGE_TYPES = (
    *("bludgeoning", "piercing", "slashing", "acid", "cold", "electricity", "fire", "force", "sonic", "vitality"),
    *("void", "bleed", "mental", "poison", "spirit", "good", "evil", "lawful", "chaotic", "untyped"),
)


def migrate(database: sqlite3.Connection) -> None:
    @cache
    def stat_block(key: str) -> Json:
        [(text,)] = database.execute("SELECT value FROM sheets WHERE key = ?", (key,))
        return dict(json.loads(text))

    rewrite_members(database, lambda _, member: _name_state(member["state"], stat_block(member["sheet"])))
    _key_library_by_whole_name(database)
    database.execute(
        "CREATE INDEX open_fights ON records (scene) WHERE key = 'scene' AND json_extract(value, '$.status') IS NULL"
    )


def _key_library_by_whole_name(database: sqlite3.Connection) -> None:
    """Format 1 left the level out of a hero's key. A hero whose whole name a monster has keeps its short name."""
    entries = database.execute(
        "SELECT rowid, key, listing, value FROM shelves WHERE shelf = 'library entry'"
    ).fetchall()
    old_keys = {key for _, key, _, _ in entries}
    for row, old_key, listing, value in entries:
        name, *listed = json.loads(listing)
        if name.casefold() != old_key and name.casefold() in old_keys:
            name = name[: len(old_key)]
        texts = json.dumps([name, *listed]), json.dumps(json.loads(value) | {"name": name})
        database.execute(
            "UPDATE shelves SET key = ?, listing = ?, value = ? WHERE rowid = ?", (name.casefold(), *texts, row)
        )


def _name_state(state: Json, stat_block: Json) -> None:
    powers = stat_block.get("power", [])
    pools = [*stat_block.get("slots", {}), *(power["name"] for power in powers if "uses" in power)]
    in_force = state.pop("persistent", [])[: state.pop("persistent_count", 0)]
    named = {
        "persistent": {_FORMAT_1_DAMAGE_TYPES[damage.pop("type")]: damage for damage in in_force},
        "spent": _by_name(pools, state.pop("spent", [])),
        "recharging": _by_name([power["name"] for power in powers], state.pop("waits", [])),
    }
    state.update({key: value for key, value in named.items() if value})


def _by_name(names: list[str], values: list[int]) -> dict[str, int]:
    """The second power named Zap gets the key `Zap #2`."""
    seen = Counter[str]()
    named = {}
    for name, value in zip(names, values, strict=True):
        seen[name] += 1
        if value:
            named[name if seen[name] == 1 else f"{name} #{seen[name]}"] = value
    return named
