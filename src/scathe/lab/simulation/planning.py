"""Each stat block's plan against each of its enemies, and the worth of its powers to its allies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from statistics import fmean

from scathe.encounters import Encounter
from scathe.lab.simulation.effect_values import Stakes, rounds_of, worth_to_owner
from scathe.lab.simulation.expected_damage import can_harm, mean_of, stops_regeneration
from scathe.lab.simulation.power_values import Matchup, Worth, changes_of, conditions_given, lasting
from scathe.rules.battle.battle_state import WHOLE_CHANCE, Boost, Prospect, TargetPlan
from scathe.rules.battle.boosting import USUAL_ROUNDS
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import ChangeKind, Known, UsedUp
from scathe.rules.fight import Fighter
from scathe.rules.powers.power_record import Affects, Check, Power
from scathe.rules.state import fresh_state
from scathe.rules.stats import Rules

NO_PLAN = TargetPlan((0, 0, 0), (), False, 0, NONE, NONE, ())

_PRECISION = 100
_MAX_WORTH = 2**16
_MAX_TARGETS = 100
_ENEMIES_SAMPLED = 3
_SPARE_STRIKES = 5
"""Room for two earlier attacks, and for the most that being quickened can add."""
_MOST_ON_ONE_TARGET = 5
_ROUNDS_WITHOUT_HIT_POINTS = 2.5
_SHARE_OF_LIMITED_POWERS = 0.7
"""A power that has few uses, or that recharges, cannot be counted on every round."""


def _whole(worth: float) -> int:
    return round(min(max(worth, -_MAX_WORTH), _MAX_WORTH) * _PRECISION)


def is_chosen_freely(power: Power) -> bool:
    """Whether the power is chosen with the actions of a turn, rather than being a reaction or a free rider."""
    return not power.trigger and not (power.is_rider and not power.actions)


def is_healing(power: Power) -> bool:
    has_healing = power.heals or any(change.kind == ChangeKind.HEAL for change in changes_of(power))
    return has_healing and is_chosen_freely(power) and (power.heals or power.affects != Affects.ENEMIES)


class Planner:
    """A stat block is named by its `kind`, which is its index among the encounter's combatants."""

    def __init__(self, encounter: Encounter, rules: Rules) -> None:
        self._encounter, self._rules = encounter, rules
        self._fighters = [Fighter(kind, stats, fresh_state(stats)) for kind, stats in enumerate(encounter.stats)]
        self._sides = [combatant.side for combatant in encounter.combatants]
        self._headcounts = Counter(self._sides[entry] for entry in encounter.entries)

    def plan(self, kind: int, enemy: int, powers: Sequence[Power], usable: Sequence[int], best: bool) -> TargetPlan:
        """`usable` are the attacks to choose from. Unless `best`, it is the first of them that can harm the target."""
        attacks, target = self._fighters[kind].stats.attacks, self._fighters[enemy].stats
        stakes = (self._stakes[kind], self._stakes[enemy]) if powers else ()
        matchup = Matchup(self._rules, self._fighters[kind], self._fighters[enemy], stakes)
        first_to_harm = [index for index in usable if can_harm(attacks[index], target)] or usable
        choices = usable if best else first_to_harm[:1]
        options = [{index: matchup.strike(attacks[index], earlier) for index in choices} for earlier in range(3)]
        chosen = tuple(max(worths, key=worths.__getitem__, default=0) for worths in options)
        strike_worths = [max(worths.values(), default=0) for worths in options]
        banes = [index for index in usable if stops_regeneration(attacks[index], target)]
        ranged = [index for index, attack in enumerate(attacks) if attack.ranged and matchup.damage(attack)]
        melee = [index for index, worth in options[0].items() if worth and not attacks[index].ranged]
        prospects = self._prospects(matchup, powers, strike_worths, self._headcount(kind))
        most_strikes = self._fighters[kind].stats.strikes + _SPARE_STRIKES
        return TargetPlan(
            attacks=chosen,
            strike_worths=tuple(
                accumulate((_whole(strike_worths[min(nth, 2)]) for nth in range(most_strikes)), initial=0)
            ),
            is_ranged=bool(attacks) and attacks[chosen[0]].ranged,
            finisher=banes[0] if banes else chosen[0],
            ranged=ranged[0] if ranged else NONE,
            melee=max(melee, key=options[0].__getitem__, default=NONE),
            prospects=tuple(prospects),
        )

    def _prospects(
        self, matchup: Matchup, powers: Sequence[Power], strikes: Sequence[float], enemies: int
    ) -> Iterator[Prospect]:
        worths = {
            index: matchup.power(power, 0)
            for index, power in enumerate(powers)
            if is_chosen_freely(power) and (power.affects == Affects.ENEMIES or power.attack.harms)
        }
        gains = [(powers[index], worth.total - _displaced(powers[index], strikes)) for index, worth in worths.items()]
        gains = [(power, gain) for power, gain in gains if power.requires.of_user or power.requires.of_target]
        for index, worth in worths.items():
            power = powers[index]
            worth += Worth(effect=_what_it_enables(power, gains) / 2 + matchup.while_it_lasts(power, 1))
            if worth.total > 0:
                yield (prospect := _prospect(matchup, index, power, worth, enemies))
                if power.sustained and power.actions != 1:
                    yield replace(prospect, cost=1)

    def is_worth_a_turn(self, kind: int, healing: float) -> bool:
        """Healing one who is still up must match the healer's own damage, or keep pace with half of the enemy's."""
        stakes = self._stakes[kind]
        return not self._rules.rolls_damage or not healing or healing >= min(stakes.deals, stakes.suffers / 2)

    def boosts(self, kind: int, powers: Sequence[Power]) -> tuple[Boost, ...]:
        helpful = [
            (index, power)
            for index, power in enumerate(powers)
            if is_chosen_freely(power) and power.affects != Affects.ENEMIES and not is_healing(power)
        ]
        boosts = (self._boost(kind, index, power, powers) for index, power in helpful)
        return tuple(boost for boost in boosts if boost.ceiling > 0)

    def _boost(self, kind: int, index: int, power: Power, powers: Sequence[Power]) -> Boost:
        changes = (*power.outcomes[2].changes, *lasting(power))
        gains = [change for change in changes if change.kind == ChangeKind.GAIN]
        whole_fight = replace(self._stakes[kind], rounds=USUAL_ROUNDS - 1)
        rounds = max((max(int(rounds_of(change, whole_fight)), 1) for change in gains), default=1)
        # Temporary Hit Points alone leave no effect to show that they were given, so they are not weighed.
        shield = sum(mean_of(c.amount) for c in changes if c.kind == ChangeKind.TEMPORARY_HIT_POINTS) if gains else 0

        def worth_on(ally: int) -> float:
            if self._sides[ally] != self._sides[kind] or (power.affects == Affects.SELF and ally != kind):
                return 0
            # Nobody knows beforehand which ally will be attacked.
            stakes = replace(self._stakes[ally], rounds=rounds, suffers=self._stakes[ally].suffers / 2)
            worth = sum(worth_to_owner(self._rules, change, stakes) for change in gains) + shield / 2
            if any(change.condition.implies & Known.COMMANDED for change in gains):
                worth += stakes.strikes
            return max(worth + (self._enabled_by(kind, power, powers, rounds) if ally == kind else 0), 0) / rounds

        worths = tuple(_whole(worth_on(ally)) for ally in range(len(self._sides)))
        is_one_attack = any(change.duration.used_up == UsedUp.BY_ATTACKING for change in gains)
        ceiling = max(worths) * rounds * min(power.targets, self._headcounts[self._sides[kind]], _MAX_TARGETS)
        return Boost(
            index, worths, rounds, conditions_given(power), is_one_attack and power.affects == Affects.SELF, ceiling
        )

    def _enabled_by(self, kind: int, boost: Power, powers: Sequence[Power], rounds: int) -> float:
        enemy = self._enemies_of(kind)[0]
        stakes = (self._stakes[kind], self._stakes[enemy]) if boost.leaves else ()
        matchup = Matchup(self._rules, self._fighters[kind], self._fighters[enemy], stakes)
        strikes = self._strike_worths(kind, matchup)
        needing = (p for p in powers if (p.requires.user_has or p.requires.under) and is_chosen_freely(p))
        gains = [(power, matchup.power(power, 0).total - _displaced(power, strikes)) for power in needing]
        return _what_it_enables(boost, gains) + rounds * matchup.while_it_lasts(boost, self._headcount(kind))

    def _headcount(self, kind: int) -> int:
        """How many enemies this stat block faces."""
        return len(self._encounter.names) - self._headcounts[self._sides[kind]]

    def _enemies_of(self, kind: int) -> list[int]:
        return self._sampled_enemies[self._sides[kind]]

    @cached_property
    def _sampled_enemies(self) -> dict[str, list[int]]:
        return {
            side: [kind for kind, other in enumerate(self._sides) if other != side][:_ENEMIES_SAMPLED]
            for side in set(self._sides)
        }

    def _strike_worths(self, kind: int, matchup: Matchup) -> list[float]:
        attacks = self._fighters[kind].stats.attacks
        return [max((matchup.strike(attack, earlier) for attack in attacks), default=0) for earlier in range(3)]

    def _offense(self, kind: int, enemy: int) -> tuple[float, float, float]:
        """A turn's damage from Strikes, from its best power, and from the first Strike alone."""
        stats, rules = self._fighters[kind].stats, self._rules
        matchup = Matchup(rules, self._fighters[kind], self._fighters[enemy])
        worths = self._strike_worths(kind, matchup)
        strikes = sum(worths[: stats.strikes]) if rules.pathfinder else worths[0] * stats.strikes
        powers = (
            matchup.power(power, 0).total
            * min(power.targets, 2)
            * (_SHARE_OF_LIMITED_POWERS if power.pool != NONE or power.recharges else 1)
            for power in stats.powers
            if power.check != Check.STRIKES and is_chosen_freely(power) and not power.requires.hits
        )
        return strikes, max(powers, default=0), worths[0]

    @cached_property
    def _stakes(self) -> list[Stakes]:
        combatants = self._encounter.combatants
        offense = [
            [
                fmean(values)
                for values in zip(*(self._offense(kind, foe) for foe in self._enemies_of(kind)), strict=True)
            ]
            for kind in range(len(combatants))
        ]
        counts, dealt = dict.fromkeys(self._sides, 0), dict.fromkeys(self._sides, 0.0)
        for combatant, (strikes, powers, _) in zip(combatants, offense, strict=True):
            counts[combatant.side] += combatant.count
            dealt[combatant.side] += combatant.count * max(strikes, powers)
        suffered = {side: self._suffered_by_one_of(side, counts, dealt) for side in counts}
        stakes = []
        for fighter, side, (strikes, powers, first) in zip(self._fighters, self._sides, offense, strict=True):
            hit_points = fighter.stats.hp or fighter.stats.track.hit_points
            rounds = hit_points / suffered[side] if hit_points and suffered[side] else _ROUNDS_WITHOUT_HIT_POINTS
            stakes.append(Stakes(fighter.stats, strikes, powers, first, suffered[side], min(max(rounds, 1), 3)))
        return stakes

    def _suffered_by_one_of(self, side: str, counts: dict[str, int], dealt: dict[str, float]) -> float:
        """The damage in a round to the member of a side who is being attacked."""
        total = 0.0
        for other in counts.keys() - {side}:
            is_focused = self._encounter.tactics_of(other).targeting != "random"
            on_it = counts[other] if is_focused else 1 + (counts[other] - 1) / counts[side]
            total += dealt[other] / counts[other] * min(on_it, _MOST_ON_ONE_TARGET)
        return total


def _displaced(power: Power, strikes: Sequence[float]) -> float:
    """What the Strikes that a power takes the place of are worth."""
    is_an_attack = power.counts_as_attack or power.strikes
    return sum(strikes[: power.actions] if is_an_attack else strikes[3 - power.actions :])


def _what_it_enables(first: Power, gains: Sequence[tuple[Power, float]]) -> float:
    """The most that is gained by another power whose requirement this one meets."""
    changes = [change for change in changes_of(first) if change.kind == ChangeKind.GAIN]
    is_on_user = first.affects == Affects.SELF
    own = [change for change in changes if change.on_user or is_on_user]
    holds = not first.requires.holding and any(change.condition.held and not change.on_user for change in changes)

    def is_enabled(power: Power) -> bool:
        needs = power.requires
        return bool(
            (needs.holding and holds)
            or (needs.marked and any(change.between_them for change in own))
            or (own and first.key in needs.under)
            or any(change.condition.implies & needs.user_has for change in own)
        )

    return max((gain for power, gain in gains if power is not first and gain > 0 and is_enabled(power)), default=0)


def _prospect(matchup: Matchup, index: int, power: Power, worth: Worth, enemies: int) -> Prospect:
    attacks = (len(power.strikes) or int(power.counts_as_attack)) if power.counts_as == NONE else power.counts_as
    shares = [1.0] * 3
    if (power.counts_as_attack or power.strikes) and (whole := matchup.power(power, 0).total) > 0:
        shares[1:] = (min(max(matchup.power(power, earlier).total / whole, 0), 1) for earlier in (1, 2))
    gains = [change for change in changes_of(power) if change.kind == ChangeKind.GAIN]
    best = worth.damage + max(worth.effect, 0) + worth.off_guard
    return Prospect(
        power=index,
        cost=power.actions,
        damage=_whole(worth.damage + min(worth.effect, 0)),
        effect=_whole(max(worth.effect, 0)),
        off_guard=_whole(worth.off_guard),
        gives=conditions_given(power),
        on_user=bool(gains) and all(change.on_user for change in gains),
        after_attacks=tuple(round(share * WHOLE_CHANCE) for share in shares),
        attacks=attacks,
        ceiling=_whole(best) * min(power.targets, enemies, _MAX_TARGETS) + 1,
    )
