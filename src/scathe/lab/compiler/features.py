"""What a kernel may take for granted about its fights, so that the optimiser drops every rule that cannot apply."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from scathe.rules.battle.battle_state import Battle, Day, Status, Strategy
from scathe.rules.damage_sources import Attack
from scathe.rules.effects.definitions import Moment
from scathe.rules.fight import Blow, Fighter
from scathe.rules.state import State
from scathe.rules.stats import Rules, Stats
from scathe.rulesets.wound_tables import conditions_of_wounds

Features = dict[str, int]
"""The value that each of some fields has throughout a day, by a name such as `Rules.pathfinder`."""

_READ_WHILE_PLAYING = ("critical_dying", "fallen_matter")
_SWITCHES = [field.name for field in fields(Rules) if field.type is bool and field.name not in _READ_WHILE_PLAYING]
_OF_RULES = (*_SWITCHES, "actions", "recovery")
"""The other options, such as lethality, are read while playing, so that trying another value needs no other kernel."""
_WITHIN_PATHFINDER = {"hit_points", "thresholds", "rolled_check", "naturals_shift_rows", "impairment_fades"}
"""With abilities a kernel is slow to compile and gains nothing by knowing these, so one serves all such rules."""

Fields = dict[type, tuple[str, ...]]

_FROM_ABILITIES: Fields = {
    State: (
        *("moments", "behaviour", "actions_gained", "stunned_for", "out_of_the_fight"),
        *("temp_hp", "asleep", "will_wake", "doomed", "finished"),
    ),
    Fighter: ("affected_to",),
    Blow: ("flanked", "shared", "combined"),
}
"""Only an ability or an unusual wound changes these. Without either, they stay 0 if they start so."""

_FOR_THE_FALLEN: Fields = {
    Rules: ("fallen_matter",),
    Strategy: ("finishes_fallen",),
    Stats: ("has_upkeep", "regeneration", "regeneration_bane"),
    Attack: ("persistent",),
    State: ("persistent_count", "regeneration_off"),
    Blow: ("stops_regeneration",),
}
_UNCOMMON: Fields = {
    Battle: ("ranks_hurt",),
    Status: ("is_surprised",),
    Strategy: ("looks_around", "looks_to_allies", "changes_attack", "has_extra_dice", "reinforcements_each"),
    Stats: ("sneak_attack", "pack_attack", "hardness", "critical_resistance", "shield_bonus", "damage_reduction"),
    Attack: ("splash", "precision", "kills", "concussive", "ignores_armor"),
    State: ("shield_raised",),
}
"""Without abilities, the fields of each of these two groups stay 0 if all of them start so."""


def name_of(record: type, field: str) -> str:
    return f"{record.__name__}.{field}"


def _zeros(group: Fields) -> Features:
    return {name_of(record, field): 0 for record, names in group.items() for field in names}


FEATURES = (
    *(name_of(Rules, field) for field in _OF_RULES),
    *_zeros(_FROM_ABILITIES),
    *_zeros(_FOR_THE_FALLEN),
    *_zeros(_UNCOMMON),
)


def features_of(day: Day) -> Features:
    every_rules = [battle.fight.rules for battle in day.battles]
    rules = every_rules[0]
    left_open = _WITHIN_PATHFINDER if rules.abilities and rules.pathfinder else ()
    shared = (field for field in _OF_RULES if len({getattr(other, field) for other in every_rules}) == 1)
    features = {name_of(Rules, field): int(getattr(rules, field)) for field in shared if field not in left_open}
    if rules.abilities:
        return features
    if _start_at_zero(day, _FROM_ABILITIES) and not (rules.effects and _has_unusual_wounds(day)):
        features |= _zeros(_FROM_ABILITIES)
    for group in (_FOR_THE_FALLEN, _UNCOMMON):
        if _start_at_zero(day, group):
            features |= _zeros(group)
    return features


def _start_at_zero(day: Day, group: Fields) -> bool:
    return not any(getattr(record, field) for record in _records(day) for field in group.get(type(record), ()))


def _has_unusual_wounds(day: Day) -> bool:
    """Whether a wound can do more than change numbers, take away actions and hinder spells, or can heal in a fight."""
    stat_blocks = {id(fighter.stats): fighter.stats for battle in day.battles for fighter in battle.fight.fighters}
    heals_ranks = not day.battles[0].fight.rules.thresholds and any(stats.has_upkeep for stats in stat_blocks.values())
    return heals_ranks or any(
        condition.moments & ~Moment.CASTING_OR_SPEAKING or condition.behaviour or condition.actions_gained
        for condition in conditions_of_wounds(stat_blocks.values())
    )


def _records(day: Day) -> Iterator[Any]:
    for battle in day.battles:
        yield from (battle, battle.blow, battle.fight.rules)
        for fighter, status in zip(battle.fight.fighters, battle.statuses, strict=True):
            yield from (status, status.strategy, fighter, fighter.state, fighter.stats, *fighter.stats.attacks)
