"""The exact odds of one attack."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scathe.encounters import Encounter
from scathe.errors import ScatheError, unknown
from scathe.lab.arguments import OneEncounter, as_encounter
from scathe.lab.exact.attack_chances import AttackChances, BlowResult
from scathe.lab.exact.enumeration import NEGLIGIBLE, SUMS_PER_STEP, Budget
from scathe.lab.exact.starting_states import starting_states
from scathe.lab.exact.transitions import Wounding
from scathe.lab.exact.wound_states import DEAD, DOWN, WoundStates
from scathe.rules.damage_sources import Attack
from scathe.rules.fight import Blow, Fighter
from scathe.rules.ladder import Drop
from scathe.rules.powers.power_record import Check, Trigger
from scathe.rules.state import is_knocked_out
from scathe.rules.stats import Rules, Stats
from scathe.rules.wounds import does_harm
from scathe.rulesets import rules_of

OUTCOMES = ("miss", "unharmed", "hurt", "down", "dead")
PERSISTENT_ALONE = "persistent damage"

_PROTECTING = Trigger.TARGETED | Trigger.DAMAGED | Trigger.DROPS


@dataclass(frozen=True)
class Odds:
    attacker: str
    attack: str
    target: str
    outcomes: dict[str, float]
    """The chance of each of `OUTCOMES`."""
    rows: dict[str, float]
    """The chance of a miss and of each row of the ladder, as `row_chances` gives them."""
    mean_attacks_to_drop: float | None
    """The mean number of these attacks that it takes to drop the target, or `None` if it may never drop."""
    left_out: tuple[str, ...] = ()
    """The things that would come with this attack in a fight, but that these figures leave out."""


def odds(encounter: OneEncounter, attacker: str, target: str, attack: str | None = None) -> Odds:
    """The exact odds of the first attack of a turn, with both combatants as they start the fight.

    `attack` names the attack to use. The default is the attacker's first.
    """
    encounter, budget = as_encounter(encounter).as_simulated, Budget()
    rules, pair = rules_of(encounter.ruleset), [encounter.find(name) for name in (attacker, target)]
    attackers_stats, targets_stats = (encounter.stats[encounter.entries[who]] for who in pair)
    chosen = _attack_named(attackers_stats, attack)
    ways = [
        (_OneAttack(rules, striker, chosen, victim, budget, Blow()), chance * share)
        for striker, chance in starting_states(rules, 0, attackers_stats, budget)
        for victim, share in starting_states(rules, 1, targets_stats, budget)
    ]
    means = [(way.mean_to_drop(), chance) for way, chance in ways]
    known_means = [mean * chance for mean, chance in means if mean is not None]
    return Odds(
        attacker=encounter.names[pair[0]],
        attack=chosen.name,
        target=encounter.names[pair[1]],
        outcomes=_weighted_sum((way.outcomes(), chance) for way, chance in ways),
        rows=_weighted_sum((way.rows(), chance) for way, chance in ways),
        mean_attacks_to_drop=sum(known_means) if len(known_means) == len(means) else None,
        left_out=tuple(_left_out(encounter, pair, chosen)),
    )


def row_chances(
    rules: Rules,
    attacker: Fighter,
    attack: Attack,
    target: Fighter,
    attack_modifier: int = 0,
    defense_modifier: int = 0,
    sneak: bool = False,
    flanked: bool = False,
) -> dict[str, float]:
    """The chance of a miss and of each row of the ladder, for two fighters in their present states.

    With hit points, or against a target who is already down, the rows are `OUTCOMES`. A row `dead` is added if the blow
    can kill, and a row `PERSISTENT_ALONE` if persistent damage can be its only effect.
    """
    blow = Blow(flanked=flanked, sneak=sneak)
    return _OneAttack(rules, attacker, attack, target, Budget(), blow, attack_modifier - defense_modifier).rows()


class _OneAttack:
    def __init__(
        self,
        rules: Rules,
        attacker: Fighter,
        attack: Attack,
        target: Fighter,
        budget: Budget,
        blow: Blow,
        net_modifier: int = 0,
    ) -> None:
        self._rules, self._attacker, self._target = rules, attacker, target
        self._attack = AttackChances(rules, attacker, attack, budget, blow)
        self._wounding = Wounding(rules, attack, WoundStates(rules, target), budget)
        results = self._attack.results(self._attack.bonus(attacker, target) + net_modifier, target)
        self._ways = [
            (result, outcome, chance * share)
            for result, chance in results.items()
            for outcome, share in self._outcomes_of(result)
        ]

    def _outcomes_of(self, result: BlowResult) -> Iterator[tuple[str, float]]:
        if not does_harm(self._rules, self._target, result.outcome):
            yield "unharmed" if result.landed else "miss", 1
            return
        for fate, share in self._wounding.states_after(self._target, result).items():
            yield {DOWN: "down", DEAD: "dead"}.get(fate, "hurt"), share

    def outcomes(self) -> dict[str, float]:
        return dict.fromkeys(OUTCOMES, 0.0) | _weighted_sum(({outcome: 1}, chance) for _, outcome, chance in self._ways)

    def rows(self) -> dict[str, float]:
        ladder = self._target.stats.ladder.rows
        has_rows = not (self._rules.hit_points or is_knocked_out(self._target.state))
        rows = dict.fromkeys(["miss", *(row.name for row in ladder)] if has_rows else OUTCOMES, 0.0)
        for result, outcome, chance in self._ways:
            name = outcome
            if outcome == "unharmed" and result.lingers:
                name = PERSISTENT_ALONE
            elif has_rows and outcome != "miss" and (outcome != "dead" or ladder[result.outcome].drop == Drop.DEAD):
                name = ladder[result.outcome].name
            rows[name] = rows.get(name, 0) + chance
        return rows

    def mean_to_drop(self) -> float | None:
        """The mean number of attacks to drop the target, or `None` if it may never drop.

        Wounds only grow, so visiting the least hurt states first means that each state's chance is final when visited.
        """
        states = self._wounding.states
        if states.start <= DEAD:
            return 0
        if not (self._rules.hit_points or any(row.drop for row in self._target.stats.ladder.rows)):
            return None
        mean, queue, reached = 0.0, [(states.severity(states.start), states.start)], {states.start: 1.0}
        while queue:
            _, number = heapq.heappop(queue)
            if reached[number] < NEGLIGIBLE:
                continue
            bonus = self._attack.bonus(self._attacker, states[number])
            numbers, chances = self._wounding.next_states(self._attack, bonus, number)
            if not (leaves := float(chances[numbers != number].sum())):
                return None
            attacks = reached[number] / leaves
            mean += attacks
            self._attack.budget.spend(len(numbers) / SUMS_PER_STEP)
            for following, chance in zip(numbers.tolist(), chances.tolist(), strict=True):
                if following not in reached and following > DEAD:
                    heapq.heappush(queue, (states.severity(following), following))
                reached[following] = reached.get(following, 0) + attacks * chance
        return mean


def _weighted_sum(ways: Iterable[tuple[dict[str, float], float]]) -> dict[str, float]:
    mixed: dict[str, float] = defaultdict(float)
    for chances, weight in ways:
        for name, chance in chances.items():
            mixed[name] += chance * weight
    return dict(mixed)


def _attack_named(stats: Stats, name: str | None) -> Attack:
    attacks = [*stats.attacks, *(power.attack for power in stats.powers if power.check == Check.ATTACK)]
    if not attacks:
        raise ScatheError(f"{stats.name!r} has no attack; give it a [[combatant.attack]], or use `scathe simulate`")
    named = [attack for attack in attacks if name is None or attack.name.casefold() == name.strip().casefold()]
    if not named:
        raise unknown(f"attack of {stats.name}", name, [attack.name for attack in attacks])
    return named[0]


def _left_out(encounter: Encounter, pair: list[int], attack: Attack) -> Iterator[str]:
    attacker, target = (encounter.combatants[encounter.entries[who]] for who in pair)
    attackers_stats, targets_stats = (encounter.stats[encounter.entries[who]] for who in pair)
    if attack.persistent:
        yield "its persistent damage"
    if attack.is_strike:
        riders = [*attacker.attack[attack.index].on_hit, *attacker.attack[attack.index].on_critical]
    else:
        index = next(power.index for power in attackers_stats.powers if power.attack is attack)
        riders = list(attacker.power[index].phrases()) if index < len(attacker.power) else []
    if riders:
        yield f"what else it brings ({', '.join(dict.fromkeys(riders))})"
    yield from (f"{target.name}'s {power.name}" for power in targets_stats.powers if power.trigger & _PROTECTING)
    if targets_stats.shield_bonus:
        yield f"{target.name}'s shield"
