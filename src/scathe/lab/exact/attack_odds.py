"""The exact odds of one attack."""

import heapq
from collections import defaultdict
from dataclasses import dataclass

from scathe.encounters import Encounter
from scathe.errors import ScatheError, unknown
from scathe.lab.arguments import OneEncounter, as_encounter
from scathe.lab.exact.attack_chances import DEAD, DOWN, BlowChances, Result, Wounds, wounds_key
from scathe.lab.exact.enumeration import Mute
from scathe.rules.attacks import Attack
from scathe.rules.fight import Fight, Fighter, connect
from scathe.rules.ladder import Drop
from scathe.rules.powers.records import Check
from scathe.rules.reinforcements import begin_with_conditions
from scathe.rules.state import MAX_EFFECTS, copy_state, fresh_state
from scathe.rules.stats import Rules
from scathe.rules.wounds import does_harm
from scathe.rulesets import rules_of

NEGLIGIBLE = 1e-18
"""A lucky defender can gather wounds without end. States less likely than this are not followed."""

OUTCOMES = ("miss", "unharmed", "hurt", "down", "dead")


@dataclass(frozen=True)
class Odds:
    attacker: str
    attack: str
    target: str
    outcomes: dict[str, float]
    """The chance of each of `OUTCOMES`."""
    rows: dict[str, float]
    """The chance of a miss, and of each row of the target's ladder."""
    mean_attacks_to_drop: float | None
    """Repeating this blow alone. `None` if the target may never drop."""


def odds(encounter: OneEncounter, attacker: str, target: str, attack: str | None = None) -> Odds:
    """For the attacker's first attack of a turn against an unhurt target. `attack` names another than its default."""
    encounter = as_encounter(encounter)
    rules, pair = rules_of(encounter.ruleset), [encounter.find(name) for name in (attacker, target)]
    striker, victim = _as_the_fight_begins(encounter, rules, pair)
    chosen = _attack(striker, attack)
    blows = BlowChances(rules, striker, chosen, victim)
    bonus = blows.bonus(striker)
    results = blows.results(bonus, victim)
    can_drop = rules.hit_points or any(row.drop != Drop.NONE for row in victim.stats.ladder.rows)
    return Odds(
        attacker=encounter.names[pair[0]],
        attack=chosen.name,
        target=encounter.names[pair[1]],
        outcomes=_outcomes(rules, blows, victim, results),
        rows=_rows(rules, blows, victim, results),
        mean_attacks_to_drop=_mean_to_drop(blows, bonus, wounds_key(rules, victim.state)) if can_drop else None,
    )


def row_chances(
    rules: Rules,
    attacker: Fighter,
    attack: Attack,
    target: Fighter,
    attack_modifier: int = 0,
    defense_modifier: int = 0,
    sneak: bool = False,
) -> dict[str, float]:
    """For two fighters as they now are: a miss, then each row of the ladder. With hit points, each of `OUTCOMES`."""
    blows = BlowChances(rules, attacker, attack, target, sneak)
    return _rows(rules, blows, target, blows.results(blows.bonus(attacker) + attack_modifier, target, defense_modifier))


def _as_the_fight_begins(encounter: Encounter, rules: Rules, pair: list[int]) -> list[Fighter]:
    stats = (encounter.stats[encounter.entries[who]] for who in pair)
    fight = Fight(
        rules, [Fighter(who, own, copy_state(fresh_state(own), 0, MAX_EFFECTS)) for who, own in enumerate(stats)]
    )
    connect(fight)
    for fighter in fight.fighters:
        begin_with_conditions(Mute(), fight, fighter)
    return fight.fighters


def _attack(fighter: Fighter, name: str | None) -> Attack:
    stats = fighter.stats
    attacks = [*stats.attacks, *(power.attack for power in stats.powers if power.check == Check.ATTACK)]
    if not attacks:
        raise ScatheError(f"{stats.name!r} has no attack; give it a [[combatant.attack]], or use `scathe simulate`")
    named = [each for each in attacks if name is None or each.name.casefold() == name.strip().casefold()]
    if not named:
        raise unknown(f"attack of {stats.name}", name, [each.name for each in attacks])
    return named[0]


def _outcomes(rules: Rules, blows: BlowChances, target: Fighter, results: dict[Result, float]) -> dict[str, float]:
    outcomes = dict.fromkeys(OUTCOMES, 0.0)
    for result, chance in results.items():
        if not does_harm(rules, target, result.outcome):
            outcomes["unharmed" if result.landed else "miss"] += chance
            continue
        for fate, share in blows.fates(target.state, result).items():
            outcomes[{DOWN: "down", DEAD: "dead"}.get(fate, "hurt")] += chance * share
    return outcomes


def _rows(rules: Rules, blows: BlowChances, target: Fighter, results: dict[Result, float]) -> dict[str, float]:
    if rules.hit_points:
        return _outcomes(rules, blows, target, results)
    names = [row.name for row in target.stats.ladder.rows]
    rows = dict.fromkeys(["miss", *names], 0.0)
    for result, chance in results.items():
        rows[names[result.outcome] if result.landed or result.outcome else "miss"] += chance
    return rows


def _mean_to_drop(blows: BlowChances, bonus: int, unhurt: Wounds) -> float | None:
    """Wounds only grow, so taking states in the order of their sum settles each one's chance before it is left."""
    mean, queue = 0.0, [(0, unhurt)]
    reached: dict[Wounds, float] = defaultdict(float, {unhurt: 1.0})
    while queue:
        _, wounds = heapq.heappop(queue)
        if reached[wounds] < NEGLIGIBLE:
            continue
        changes = {after: chance for after, chance in blows.after(bonus, wounds).items() if after != wounds}
        if not changes:
            return None
        attacks = reached[wounds] / sum(changes.values())
        mean += attacks
        for after, chance in changes.items():
            if after not in reached and after not in (DOWN, DEAD):
                heapq.heappush(queue, (sum(after), after))
            reached[after] += attacks * chance
    return mean
