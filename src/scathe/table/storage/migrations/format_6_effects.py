"""Format 6 keeps conditions, modifiers and their durations in one list of effects, inside the combatant's state.

Before it, Drained lowered the maximum of hit points. Now it counts as damage that cannot be healed.
"""

import json
import sqlite3
from functools import cache

from scathe.table.storage.migrations.rewriting import Json, rewrite_members

_LARGEST_MODIFIER = 100
_WITHOUT_TIMERS = ("maimed", "hurt", "dazed", "disabled")
"""The rules cannot time these, so an effect with a name such as `timed dazed` does it for them."""


def migrate(database: sqlite3.Connection) -> None:
    @cache
    def sheet(key: str) -> Json:
        [(text,)] = database.execute("SELECT value FROM sheets WHERE key = ?", (key,))
        return dict(json.loads(text))

    rulesets = dict(database.execute("SELECT scene, json_extract(value, '$.ruleset') FROM records WHERE key = 'scene'"))

    def convert(scene: int, member: Json) -> None:
        drained = dict(member.get("conditions", ())).get("drained", 0)
        if drained and sheet(member.get("benched_under") or rulesets[scene])["family"] == "pf2e-hp":
            _count_drained_as_damage(member["state"], sheet(member["sheet"]), drained)
        _move_into_state(member)

    rewrite_members(database, convert)


def _count_drained_as_damage(state: Json, stat_block: Json, drained: int) -> None:
    lost = min(drained * max(stat_block.get("level", 1), 1), stat_block.get("hp", 1) - 1)
    state.update(damage=state.get("damage", 0) + lost, drained_hp=lost)


def _move_into_state(member: Json) -> None:
    old_effects, conditions = member.pop("effects", []), dict(member.pop("conditions", ()))
    timers = {old["name"]: _duration(member, old) for old in old_effects if old.get("is_condition")}
    own = [old for old in old_effects if not old.get("is_condition")]
    effects = [{"condition": name, "value": value} | timers.pop(name, {}) for name, value in conditions.items()]
    effects += [_timer(name) | duration for name, duration in timers.items()]
    effects += [{"name": old["name"], "written": {"phrases": _phrases(old)}} | _duration(member, old) for old in own]
    notes = [{key: old[key] for key in ("name", "text", "secret") if key in old} for old in own]
    if effects:
        member["state"]["effects"] = effects
    if notes:
        member["effect_notes"] = notes
    if "stunned_for" in member:
        member["state"]["stunned_for"] = member.pop("stunned_for")


def _timer(name: str) -> Json:
    return {"name": f"timed {name}", "written": {"phrases": []}} if name in _WITHOUT_TIMERS else {"condition": name}


def _duration(member: Json, effect: Json) -> Json:
    duration = effect.get("duration")
    if duration is None:
        return {}
    if "at" in duration:
        return {"edge": "end", "whose": member["id"], "ends_at": duration["at"]}
    return {"edge": duration.get("edge", "start"), "whose": duration["of"], "turns": duration.get("turns", 0)}


def _phrases(effect: Json) -> list[str]:
    return [
        f"{max(min(bonus['value'], _LARGEST_MODIFIER), -_LARGEST_MODIFIER):+} {bonus.get('kind', 'untyped')} "
        f"to {bonus['to']}"
        for bonus in effect.get("bonuses", ())
        if bonus["value"]
    ]
