"""What a kernel may take for granted about its fights, so that the optimiser drops every rule that cannot apply."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from scathe.rules.battle.battle_state import Battle, Day, Status, Strategy
from scathe.rules.damage_sources import Attack
from scathe.rules.stats import Rules, Stats

Features = dict[str, int]
"""The value that each of some fields has throughout a day, by a name such as `Rules.pathfinder`."""

_SWITCHES = [field.name for field in fields(Rules) if field.type is bool and field.name != "critical_dying"]
_OF_RULES = (*_SWITCHES, "actions", "recovery")
"""The other options, such as lethality, are read while playing, so that trying another value needs no other kernel."""
_WITHIN_PATHFINDER = {"hit_points", "thresholds", "rolled_check", "naturals_shift_rows", "impairment_fades"}
"""With abilities a kernel is slow to compile and gains nothing by knowing these, so one serves all such rules."""

_UNCOMMON: dict[type, tuple[str, ...]] = {
    Battle: ("ranks_hurt",),
    Status: ("is_surprised",),
    Strategy: (
        *("looks_around", "looks_to_allies", "finishes_fallen"),
        *("changes_attack", "has_extra_dice", "reinforcements_each"),
    ),
    Stats: (
        *("sneak_attack", "pack_attack", "hardness", "critical_resistance", "shield_bonus"),
        *("has_upkeep", "regeneration", "regeneration_bane", "damage_reduction"),
    ),
    Attack: ("splash", "precision", "kills", "concussive", "ignores_armor"),
}
"""A fight of plain Strikes that has none of these gets a kernel without them. No rule changes any of them."""


def name_of(record: type, field: str) -> str:
    return f"{record.__name__}.{field}"


_ABSENT = {name_of(record, field): 0 for record, names in _UNCOMMON.items() for field in names}
FEATURES = (*(name_of(Rules, field) for field in _OF_RULES), *_ABSENT)


def features_of(day: Day) -> Features:
    every_rules = [battle.fight.rules for battle in day.battles]
    rules = every_rules[0]
    left_open = _WITHIN_PATHFINDER if rules.abilities and rules.pathfinder else ()
    shared = (field for field in _OF_RULES if len({getattr(other, field) for other in every_rules}) == 1)
    features = {name_of(Rules, field): int(getattr(rules, field)) for field in shared if field not in left_open}
    if rules.abilities or any(getattr(record, field) for record in _records(day) for field in _UNCOMMON[type(record)]):
        return features
    return features | _ABSENT


def _records(day: Day) -> Iterator[Any]:
    for battle in day.battles:
        yield battle
        for fighter, status in zip(battle.fight.fighters, battle.statuses, strict=True):
            yield from (status, status.strategy, fighter.stats, *fighter.stats.attacks)
