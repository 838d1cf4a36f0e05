"""The exact odds of a duel."""

from dataclasses import dataclass

from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.arguments import OneEncounter, as_encounter
from scathe.lab.exact.duel_chain import solve
from scathe.lab.exact.duelist import Duelist
from scathe.lab.simulation.setup import deploy
from scathe.rules.battle.records import Battle


@dataclass(frozen=True)
class Duel:
    first: str
    second: str
    win: dict[str, float]
    """By side. What the two leave over is the chance that the duel never ends."""
    mean_rounds: float | None
    """The deciding round counts whole. `None` if the duel may never end."""


def duel(encounter: OneEncounter, first: str | None = None, second: str | None = None) -> Duel:
    """`first` acts first. In an encounter of two, either name may be left out."""
    pair = _pair(as_encounter(encounter), first, second)
    battle = deploy([pair]).battles[0]
    duelists = [_duelist(battle, who) for who in (0, 1)]
    known = None
    while known != (known := [each.strikes() for each in duelists]):  # Wounds change attacks, which change wounds.
        for duelist, strikes in zip(duelists, reversed(known), strict=True):
            duelist.explore(strikes)
    wins, rounds = solve(*duelists)
    return Duel(pair.names[0], pair.names[1], dict(zip(pair.sides, wins, strict=True)), rounds)


def _pair(encounter: Encounter, first: str | None, second: str | None) -> Encounter:
    if second is None and len(encounter.names) > 2:
        raise ScatheError(
            f"a duel is between two, and {encounter.name!r} has {len(encounter.names)}; "
            "name both with --first and --second, or use `scathe simulate`"
        )
    other = None if second is None else encounter.find(second)
    one = encounter.find(first) if first else int(other == 0)
    chosen = [
        (encounter.combatants[encounter.entries[who]], encounter.names[who])
        for who in (one, 1 - one if other is None else other)
    ]
    if chosen[0][0].side == chosen[1][0].side:
        raise ScatheError(f"{chosen[0][1]!r} and {chosen[1][1]!r} are on one side; name two who are enemies")
    if encounter.surprise:
        raise ScatheError("an exact duel cannot play a surprise round; use `scathe simulate` instead")
    alone = [each.model_copy(update={"name": name, "count": 1, "reinforcements": None}) for each, name in chosen]
    return encounter.replaced(combatants=alone, tactics={each.side: encounter.tactics_of(each.side) for each in alone})


def _duelist(battle: Battle, who: int) -> Duelist:
    fighter, foe, role = battle.fight.fighters[who], battle.fight.fighters[1 - who], battle.statuses[who].strategy
    stats = fighter.stats
    attacks = (role.plans[1 - who].attacks if role.plans else (0, 0, 0)) if stats.attacks else ()
    lingering = (part for place in attacks for part in stats.attacks[place].persistent)
    beyond = {
        "persistent damage": any(not part.tags & foe.stats.immunities for part in lingering),
        "powers": role.heals or role.boosts or (role.plans and role.plans[1 - who].prospects),
        "riders": any(stats.attacks[place].on_hit or stats.attacks[place].on_critical for place in attacks),
        "reactions": stats.triggers,
        "conditions": stats.starts_with,
        "movement": role.moves,
        "shield": stats.shield_bonus,
        "regeneration": stats.regeneration,
        "fast healing": stats.fast_healing,
    }
    if what := [name for name, present in beyond.items() if present]:
        raise ScatheError(
            f"an exact duel cannot play {stats.name}'s {' or '.join(what)}; use `scathe simulate` instead"
        )
    return Duelist(battle.fight.rules, fighter, attacks, foe)
