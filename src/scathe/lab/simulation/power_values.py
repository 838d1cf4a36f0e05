"""What each Strike and each power is worth against each target, judged once before the fighting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from operator import or_

from scathe.lab.simulation.effect_values import Stakes, off_guard_worth, rounds_of, worth_to_owner
from scathe.lab.simulation.expected_damage import (
    attack_chances,
    blows_from,
    damage_of,
    mean_of,
    power_chances,
    save_chances,
)
from scathe.rules.damage_sources import Attack
from scathe.rules.effects.afflictions import can_catch
from scathe.rules.effects.definitions import SUSTAINING_KEY, Change, ChangeKind, Conditions, Edge, Outcome
from scathe.rules.fight import Fighter
from scathe.rules.powers.limits import meets
from scathe.rules.powers.power_record import Check, Power, Trigger
from scathe.rules.powers.resolving import is_healed_by, is_unaffected
from scathe.rules.stats import Rules

_LATER_STAGE = 0.6
"""The chance that an affliction which has taken hold gets a stage further before the fight is over."""


@dataclass(frozen=True)
class Worth:
    """In points of damage to the target's side, or of damage that the user's side is spared."""

    damage: float = 0
    effect: float = 0
    off_guard: float = 0

    @property
    def total(self) -> float:
        return self.damage + self.effect + self.off_guard

    def __add__(self, other: "Worth") -> "Worth":
        return Worth(self.damage + other.damage, self.effect + other.effect, self.off_guard + other.off_guard)

    def __mul__(self, share: float) -> "Worth":
        return Worth(self.damage * share, self.effect * share, self.off_guard * share)


def lasting(power: Power) -> list[Change]:
    """The effect, if any, that shows that the power lasts."""
    return [change for change in power.leaves if change.condition.key != SUSTAINING_KEY]


def changes_of(power: Power) -> Iterator[Change]:
    return chain((change for outcome in power.outcomes for change in outcome.changes), lasting(power))


def conditions_given(power: Power) -> Conditions:
    """The conditions that its likeliest useful outcome gives the target."""
    outcome = power.outcomes[1 if power.check == Check.SAVE else 2]
    gains = (change for change in outcome.changes if change.kind == ChangeKind.GAIN)
    return Conditions(reduce(or_, (c.condition.bit for c in gains if not (c.on_user or c.between_them)), 0))


class Matchup:
    """One stat block against another. With no stakes, only damage counts."""

    def __init__(self, rules: Rules, user: Fighter, target: Fighter, stakes: Sequence[Stakes] = ()) -> None:
        """`stakes` are the user's and the target's."""
        self._rules, self._user, self._target, self._stakes = rules, user, target, stakes
        self._damage: dict[int, float] = {}
        self._riders: dict[int, float] = {}

    def damage(self, attack: Attack) -> float:
        if id(attack) not in self._damage:
            self._damage[id(attack)] = damage_of(self._rules, attack, self._target)
        return self._damage[id(attack)]

    def strike(self, attack: Attack, earlier: int) -> float:
        """The worth of one Strike, including its free riders."""
        chances = attack_chances(self._rules, attack, self._target.stats, earlier)
        on_hit, on_critical = (sum(map(self._rider, riders)) for riders in (attack.on_hit, attack.on_critical))
        return self.damage(attack) * blows_from(chances) + on_hit * (chances[2] + chances[3]) + on_critical * chances[3]

    def _rider(self, index: int) -> float:
        if index not in self._riders:
            rider = self._user.stats.powers[index]
            self._riders[index] = 0 if rider.actions or rider.requires.under else self.power(rider, 0).total
        return self._riders[index]

    def while_it_lasts(self, power: Power, enemies: int) -> float:
        """What the auras and the free riders that need the user to be under the power are worth in one round."""
        stats, worth = self._user.stats, 0.0
        for other in (other for other in stats.powers if power.key in other.requires.under and not other.actions):
            if other.trigger == Trigger.AURA:
                worth += self.power(other, 0).total * min(other.targets, enemies)
            elif attack := next((attack for attack in stats.attacks if other.index in attack.on_hit), None):
                chances = (attack_chances(self._rules, attack, self._target.stats, earlier) for earlier in (0, 1))
                worth += self.power(other, 0).total * sum(map(blows_from, chances))
        return worth

    def power(self, power: Power, earlier: int) -> Worth:
        """The worth of a power that is used after `earlier` attacks in the turn."""
        if is_unaffected(power, self._target) or is_healed_by(power, self._target):
            return Worth()
        if power.check == Check.STRIKES:
            return self._strikes(power, earlier)
        chances = power_chances(self._rules, power, self._target.stats, earlier)
        blows = sum(chance * outcome.halves / 2 for chance, outcome in zip(chances, power.outcomes, strict=True))
        if power.check == Check.ATTACK:
            blows = blows_from(chances)
        return Worth(self.damage(power.attack) * blows * max(power.split, 1)) + self._outcomes(power, chances)

    def _strikes(self, power: Power, earlier: int) -> Worth:
        worth = Worth()
        for nth, attack in enumerate(power.strikes):
            before = earlier + (nth if power.counts_as < 0 else 0)
            worth += Worth(self.strike(attack, before))
            if nth == 0:
                worth += self._outcomes(power, attack_chances(self._rules, attack, self._target.stats, before))
        return worth

    def _outcomes(self, power: Power, chances: Sequence[float]) -> Worth:
        worth = Worth()
        for chance, outcome in zip(chances, power.outcomes, strict=True):
            if chance and (outcome.damage or outcome.changes):
                worth += self._outcome(outcome) * chance
        return worth

    def _outcome(self, outcome: Outcome) -> Worth:
        worth = Worth(sum(map(self.damage, outcome.damage)))
        for change in outcome.changes if self._stakes else ():
            worth += self._change(change)
        return worth

    def _change(self, change: Change) -> Worth:
        user, target = self._stakes
        if not all(meets(self._rules, self._target, proviso, change.origin) for proviso in change.only_if):
            return Worth()
        if change.kind == ChangeKind.DAMAGE:
            return Worth(self.damage(change.damage[0]) * (-1 if change.on_user else 1))
        if change.kind in (ChangeKind.HEAL, ChangeKind.TEMPORARY_HIT_POINTS):
            return Worth(mean_of(change.amount) / 2 if change.on_user else 0)
        if change.kind == ChangeKind.EXPOSE:
            return Worth(self._affliction(change))
        if change.kind != ChangeKind.GAIN:
            return Worth()
        if change.on_user:  # What is aimed at one enemy lasts no longer than that enemy does.
            user = replace(user, rounds=min(user.rounds, target.rounds)) if change.between_them else user
            return Worth(effect=worth_to_owner(self._rules, change, user))
        if change.between_them:
            target = replace(target, suffers=user.strikes, strikes=user.strikes, first_strike=user.first_strike)
        off_guard = -off_guard_worth(change, target)
        each_turn = sum(map(self.damage, change.condition.damage_each_turn)) * min(rounds_of(change, target), 2)
        return Worth(0, each_turn - worth_to_owner(self._rules, change, target) - off_guard, off_guard)

    def _affliction(self, change: Change) -> float:
        affliction, stats = change.condition.affliction[0], self._target.stats
        if affliction.onset.edge != Edge.NEVER or not can_catch(self._rules, self._target, affliction):
            return 0
        chances = save_chances(self._rules, stats, affliction.save, affliction.dc, affliction.highest_level)
        user, target = self._stakes
        one_round = Matchup(self._rules, self._user, self._target, (user, replace(target, rounds=1)))
        first, second = (
            one_round._outcome(stage.outcome).total for stage in (*affliction.stages[:2], affliction.stages[-1])[:2]
        )
        return chances[1] * (first + _LATER_STAGE * second) + chances[0] * second * (1 + _LATER_STAGE)
