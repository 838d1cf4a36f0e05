"""The exact odds of a duel."""

from dataclasses import dataclass

from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.arguments import OneEncounter, as_encounter
from scathe.lab.exact.duel_chain import solve
from scathe.lab.exact.duelist import Duelist, strike_order
from scathe.lab.exact.enumeration import Budget
from scathe.lab.exact.wound_states import WoundStates
from scathe.lab.simulation.setup import deploy
from scathe.rules.battle.battle_state import Battle
from scathe.rules.damage_sources import Attack
from scathe.rules.powers.power_record import Trigger

MAX_DUEL_STEPS = 150_000


@dataclass(frozen=True)
class Duel:
    first: str
    second: str
    win: dict[str, float]
    """Each side's chance to win. Any remainder is the chance that the duel never ends."""
    mean_rounds: float | None
    """The mean length, counting the deciding round as a whole one. It is `None` if the duel may never end."""


def duel(encounter: OneEncounter, first: str | None = None, second: str | None = None) -> Duel:
    """The exact odds of a duel in which `first` acts first. In an encounter of two, either name may be left out."""
    pair = _pair(as_encounter(encounter), first, second)
    battle, budget = _playable_battle(pair), Budget(MAX_DUEL_STEPS)
    states = [WoundStates(battle.fight.rules, fighter) for fighter in battle.fight.fighters]
    one, other = (Duelist(battle, who, states, _strides(battle, who), budget) for who in (0, 1))
    known = None
    while known != (known := (one.strikes(), other.strikes())):  # Wounds change attacks, which change wounds.
        one.explore(known[1])
        other.explore(known[0])
    wins, rounds = solve(one, other, budget)
    return Duel(pair.names[0], pair.names[1], dict(zip(pair.sides, wins, strict=True)), rounds)


def _pair(encounter: Encounter, first: str | None, second: str | None) -> Encounter:
    """An encounter of only the two duelists, in their turn order."""
    if second is None and len(encounter.names) > 2:
        raise ScatheError(
            f"a duel is between two, and {encounter.name!r} has {len(encounter.names)}; "
            "name both with --first and --second, or use `scathe simulate`"
        )
    other = None if second is None else encounter.find(second)
    one = encounter.find(first) if first else int(other == 0)
    alone = [
        encounter.combatants[encounter.entries[who]].model_copy(
            update={"name": encounter.names[who], "count": 1, "reinforcements": None}
        )
        for who in (one, 1 - one if other is None else other)
    ]
    if alone[0].side == alone[1].side:
        raise ScatheError(f"{alone[0].name!r} and {alone[1].name!r} are on one side; name two who are enemies")
    if encounter.surprise:
        raise ScatheError("an exact duel cannot play a surprise round; use `scathe simulate` instead")
    return encounter.replaced(combatants=alone, tactics={who.side: encounter.tactics_of(who.side) for who in alone})


def _playable_battle(pair: Encounter) -> Battle:
    """Set up the duel, or refuse one with abilities that it cannot play. The error names a tactic that would help."""
    battle = deploy([pair]).battles[0]
    causes = [_cannot_be_played(battle, who) for who in (0, 1)]
    if not any(causes):
        return battle
    cut_down, sides = pair, [side for side, own in zip(pair.sides, causes, strict=True) if own]
    for side in sides:
        cut_down = cut_down.with_tactics(side, abilities="damage")
    way_out = "use `scathe simulate` instead"
    if not any(_cannot_be_played(deploy([cut_down]).battles[0], who) for who in (0, 1)):
        way_out += f", or set those aside with {' '.join(f'--tactic {side}.abilities=damage' for side in sides)}"
    listed = (f"{name}'s {', '.join(own)}" for name, own in zip(pair.names, causes, strict=True) if own)
    raise ScatheError(f"an exact duel cannot play {' or '.join(listed)}; {way_out}")


def _attacks_of(battle: Battle, who: int) -> list[Attack]:
    return [battle.fight.fighters[who].stats.attacks[index] for index in strike_order(battle, who)]


def _strides(battle: Battle, who: int) -> bool:
    """Whether a duelist must Stride to reach its foe. The second need not, unless the first opens only with shots."""
    opening = _attacks_of(battle, 0)[: battle.fight.fighters[0].stats.strikes]
    return battle.statuses[who].strategy.moves and (who == 0 or all(attack.ranged for attack in opening))


def _cannot_be_played(battle: Battle, who: int) -> list[str]:
    """The names of the duelist's abilities that could come into this duel but that an exact duel cannot play."""
    stats, foe = battle.fight.fighters[who].stats, battle.fight.fighters[1 - who].stats
    strategy, attacks = battle.statuses[who].strategy, _attacks_of(battle, who)
    prospects = strategy.plans[1 - who].prospects if strategy.plans else ()
    used = (*strategy.heals, *(boost.power for boost in strategy.boosts), *(prospect.power for prospect in prospects))
    # Nobody leaves, falls prone or casts in a duel that can be played, so only a shot provokes.
    never_set_off = Trigger.OTHER | Trigger.ALLY_DAMAGED
    never_set_off |= 0 if any(attack.ranged for attack in _attacks_of(battle, 1 - who)) else Trigger.PROVOKED
    shoots_then_strides = who == 1 and _strides(battle, who) and len({attack.ranged for attack in attacks}) > 1
    kinds = {
        "persistent damage": any(not part.tags & foe.immunities for attack in attacks for part in attack.persistent),
        "riders": any(attack.on_hit or attack.on_critical for attack in attacks),
        "starting conditions": stats.starts_with,
        "extra damage once a round": any(extra.once_a_round for extra in stats.innate.extra_damage),
        "shooting before it closes in": shoots_then_strides,
        "shield": stats.shield_bonus,
        "regeneration": stats.regeneration,
        "fast healing": stats.fast_healing,
    }
    powers = (
        *(strategy.powers[index] for index in used),
        *(power for power in stats.powers if power.trigger & ~never_set_off),
    )
    return [*(kind for kind, present in kinds.items() if present), *dict.fromkeys(power.name for power in powers)]
