"""Finds regeneration that no enemy can stop. A side that is all down is beaten even so, and the result says that."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from scathe.encounters import Encounter
from scathe.rules.damage_sources import Attack
from scathe.rules.effects.definitions import Outcome
from scathe.rules.stats import Stats


def unstoppable_regeneration(encounter: Encounter) -> dict[str, list[str]]:
    """A note for each stat block whose regeneration none of its enemies can stop."""
    played = encounter.as_simulated
    if not any(stats.regeneration for stats in played.stats):
        return {}
    dealt = dict.fromkeys(played.sides, 0)
    for who, stats in zip(played.combatants, played.stats, strict=True):
        dealt[who.side] |= reduce(or_, map(_tags_of, _blows_of(stats)), 0)
    notes = {}
    for who, stats in zip(played.combatants, played.stats, strict=True):
        by_enemies = reduce(or_, (tags for side, tags in dealt.items() if side != who.side))
        if stats.regeneration and who.regeneration and not by_enemies & stats.regeneration_bane & ~stats.immunities:
            takes = f", which takes {' or '.join(who.regeneration.stopped_by)}" if who.regeneration.stopped_by else ""
            notes[who.name] = [
                f"nobody here can stop its regeneration{takes}, so its side counts as beaten once all of it is down, "
                "although it would get up again"
            ]
    return notes


def _tags_of(blow: Attack) -> int:
    return reduce(or_, (part.tags for part in blow.persistent), int(blow.tags))


def _blows_of(stats: Stats) -> Iterator[Attack]:
    yield from stats.attacks
    for power in stats.powers:
        yield from (power.attack, *power.strikes) if power.attack.harms else power.strikes
        for outcome in power.outcomes:
            yield from _blows_in(outcome)


def _blows_in(outcome: Outcome) -> Iterator[Attack]:
    yield from outcome.damage
    for change in outcome.changes:
        yield from (*change.damage, *change.condition.damage_each_turn)
        for affliction in change.condition.affliction:
            for stage in affliction.stages:
                yield from _blows_in(stage.outcome)
