"""Format 4 gives every combatant an identity. Before it, fights, prepared fights and seats knew a hero by its name."""

import json
import re
import sqlite3
from collections import Counter

from scathe.table.storage.migrations.rewriting import Json, rewrite_column, rewrite_members, rewrite_scenes

_PARTY = 0
_LEVEL_IN_A_NAME = re.compile(r"[ ,(-]*\b(?:level|lvl|lv)\.? ?\d+\)?$", re.IGNORECASE)


def migrate(database: sqlite3.Connection) -> None:
    opened_at = dict(database.execute("SELECT scene, min(id) FROM events GROUP BY scene").fetchall())

    def note_when_it_opened(number: int, scene: Json) -> None:
        if number != _PARTY:
            scene["party_revision"] = opened_at[number]

    rewrite_scenes(database, note_when_it_opened)
    rewrite_members(database, _give_identity)

    party = _heroes(database, _PARTY)
    rewrite_column(database, "shelves", "value", lambda plan: _link_heroes(plan, party), "shelf = 'prepared fight'")
    current = database.execute("SELECT current FROM events ORDER BY id DESC LIMIT 1").fetchone()
    heroes = [*party, *_heroes(database, current[0] if current else _PARTY)]
    is_the_seats = "shelf = 'setting' AND key = 'seats'"
    rewrite_column(database, "shelves", "value", lambda seats: _reseat(seats, heroes), is_the_seats)


def _give_identity(scene: int, member: Json) -> None:
    """`home` held the hero's index in the party and its stat block there."""
    if "home" in member:
        index, member["given_sheet"] = member.pop("home")
        member["identity"] = f"{_PARTY}.{index}"
    else:
        member.setdefault("identity", f"{scene}.{member['id']}")


def _heroes(database: sqlite3.Connection, scene: int) -> list[Json]:
    rows = database.execute("SELECT key, value FROM records WHERE scene = ?", (scene,))
    members = (json.loads(text) for key, text in rows if key.isdigit())
    return [member for member in members if member["side"] == "party"]


def _key(name: str) -> str:
    """What a hero used to be known by."""
    return (_LEVEL_IN_A_NAME.sub("", name) or name).casefold()


def _is_gone(hero: Json) -> bool:
    return hero.get("presence") == "gone"


def _link_heroes(plan: Json, party: list[Json]) -> None:
    """Adding an ally used to copy the whole party into the fight, so a fight that lists all of it takes the party."""
    present = [hero for hero in party if not _is_gone(hero)]
    bearers = Counter(_key(hero["name"]) for hero in present)
    known = {_key(hero["name"]): hero for hero in party if _is_gone(hero) and not bearers[_key(hero["name"])]}
    known |= {_key(hero["name"]): hero for hero in present if bearers[_key(hero["name"])] == 1}
    known |= {hero["name"].casefold(): hero for hero in present}
    identities: dict[str, str] = {}
    for entry in plan.get("combatants", ()):
        hero = known.get(entry["name"].casefold()) or known.get(_key(entry["name"]))
        if hero and entry.get("side") == "party" and hero["identity"] not in identities.values():
            identities[entry["name"]] = hero["identity"]
    if identities:
        plan["identities"] = identities
        plan["with_party"] = all(hero["identity"] in identities.values() for hero in present)


def _reseat(seats: Json, heroes: list[Json]) -> None:
    """Heroes who shared a key each get the seat, as they had it before."""
    holders = seats.copy()
    seats.clear()
    for hero in heroes:
        if _key(hero["name"]) in holders and not _is_gone(hero):
            seats[hero["identity"]] = holders[_key(hero["name"])]
