"""Importing, searching, and how much of Monster Core's damage is played."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measuring import SHARED, Row, best_of, scathe, unzipped
from scathe import library
from scathe.importers import import_data, import_paths
from scathe.importers.exporting import exported
from scathe.roster.combatant import Combatant

_ROUNDS, _STRIKES_A_ROUND, _TARGETS_IN_AN_AREA = 3, 2, 2
_PASTE = "Toad {} Creature 1\nPerception +4\nAC 14; Fort +5\nHP 20\nMelee [one-action] jaws +7, Damage 1d6+2 acid\n"


def measure() -> Iterator[Row]:
    ready = library.built_ins()
    for count in (10_000, 100_000):
        shelf = [ready[n % len(ready)].model_copy(update={"name": f"Beast {n} of the Fen"}) for n in range(count)]
        queries = ({"name": "beast fen"}, {"name": "77"}, {"level": "3-9", "trait": "brute"})
        slowest = max(best_of(3, lambda shelf=shelf, query=query: library.search(shelf, **query)) for query in queries)
        yield Row(f"search {count:,} creatures", f"{slowest * 1000:.0f} ms", "under 50 ms" if count == 10_000 else "")
    for count in (100, 1000):
        rows = [ready[n % len(ready)] for n in range(count)]
        files = {form: exported(rows, form) for form in ("csv", "xlsx")}
        files["pasted text"] = "".join(map(_PASTE.format, range(count))).encode()
        for form, data in files.items():
            seconds = best_of(2, lambda data=data: import_data("benchmark", data))
            yield Row(f"import {count:,} combatants from {form}", f"{seconds:.2f} s")
    if SHARED:
        with unzipped(SHARED / "data" / "monster-core.zip") as folder:
            yield from _monster_core(sorted(folder.rglob("*.json")), folder)


def _monster_core(paths: list[Path], folder: Path) -> Iterator[Row]:
    seconds = best_of(3, lambda: scathe("import", folder, "--json"))
    yield Row(f"`scathe import` of {len(paths)} Foundry files, start to finish", f"{seconds:.2f} s", "under 2 s")
    seconds = best_of(1, lambda: scathe("import", *[folder] * 10, "--json"))
    yield Row(f"the same, {10 * len(paths):,} files", f"{seconds:.1f} s")
    creatures = import_paths(paths).combatants
    ways = [list(_ways(json.loads(path.read_bytes()))) for path in paths]
    for what, worth, goal in (
        ("main way of dealing damage", lambda way: way.damage * way.times, "95%"),
        ("biggest single blow", lambda way: way.damage, ""),
    ):
        mains = [max(each, key=worth, default=None) for each in ways]
        missed = [
            way.name if way else "none found"
            for way, who in zip(mains, creatures, strict=True)
            if not _is_played(way, who)
        ]
        yield Row(f"Monster Core creatures whose {what} is played", f"{1 - len(missed) / len(paths):.1%}", goal)
        yield Row("  commonest exceptions", _commonest(missed, 5))
    names = [
        re.sub(r" \(.*|^\+\d | vs\..*", "", name)
        for who in creatures
        for name in who.not_modelled
        if "beyond" not in name
    ]
    yield Row("commonest abilities not played", _commonest(names, 10))


class _Way(NamedTuple):
    """A Strike, ability or spell that deals damage, as the file has it. It is read without the importer."""

    name: str
    damage: float
    times: int
    """How often it lands in three rounds, if all goes well."""


def _ways(actor: dict[str, Any]) -> Iterator[_Way]:
    for item in actor["items"]:
        system = item["system"]
        if item["type"] == "melee":
            damage = sum(_mean(roll["damage"]) for roll in system["damageRolls"].values())
            yield _Way(item["name"], damage, _ROUNDS * _STRIKES_A_ROUND)
        elif item["type"] == "action":
            text = system["description"]["value"]
            if (roll := re.search(r"@Damage\[((?:[^][|]|\[[^][]*\])*)", text)) and "healing" not in roll[1]:
                is_limited = re.search(r"again for|once every|once per (?!round)|When .{0,40}(dies|destroyed)", text)
                targets = _TARGETS_IN_AN_AREA if re.search("@Template|area-damage", text) else 1
                yield _Way(item["name"], _mean(roll[1]), targets * (1 if is_limited else _ROUNDS))
        elif item["type"] == "spell":
            yield _spell(item["name"], system, actor["system"]["details"]["level"]["value"])


def _spell(name: str, system: dict[str, Any], level: int) -> _Way:
    is_cantrip, rank = "cantrip" in system["traits"]["value"], system["level"]["value"]
    cast_at = (level + 1) // 2 if is_cantrip else system["location"].get("heightenedLevel") or rank
    heightening = system.get("heightening") or {}
    steps = max(cast_at - rank, 0) // heightening.get("interval", 1)
    damage = sum(
        _mean(roll["formula"]) + steps * _mean(heightening.get("damage", {}).get(key, ""))
        for key, roll in system["damage"].items()
        if "healing" not in roll.get("kinds", ())
    )
    times = _ROUNDS if is_cantrip or "At Will" in name else 1
    return _Way(name.partition(" (")[0], damage, times * (_TARGETS_IN_AN_AREA if system.get("area") else 1))


def _mean(formula: str) -> float:
    terms = re.findall(r"(-?\d+)(?:d(\d+))?", formula)
    return sum(int(count) * ((int(sides) + 1) / 2 if sides else 1) for count, sides in terms)


def _is_played(way: _Way | None, who: Combatant) -> bool:
    """A power that only the GM can set off does not count."""
    simulated = [power for power in who.power if power.trigger != "other"]
    harms = [each for each in (*who.attack, *simulated) if each.damage or each.persistent]
    return way is not None and any(each.name.lower().startswith(way.name.lower()) for each in harms)


def _commonest(names: list[str], count: int) -> str:
    return ", ".join(f"{name} {times}" for name, times in Counter(names).most_common(count))
