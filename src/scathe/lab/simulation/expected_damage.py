"""Which attack and which powers suit a target, judged once before the fighting by the damage to be expected."""

from functools import cache
from itertools import accumulate

from scathe.lab.exact.enumeration import Mute
from scathe.rules.battle.records import Plan, Prospect
from scathe.rules.damage import adjusted
from scathe.rules.degrees import CRITICAL_GAP, degree_of
from scathe.rules.stats import NONE, Attack, Part, Power, Rules, Stats
from scathe.rulesets.attacks import dice_of

NO_PLAN = Plan((0, 0, 0), (), 0, (), 0)

_PRECISION = 100
_TURNS_OF_PERSISTENT_DAMAGE = 2
_RATING_PER_DOUBLING = 4
_SPREAD = (0.6, 1, 1.4)
_MAX_WORTH = 2**20
_HIGHEST_CEILING = 2**31 - 1
# The share of the damage that each degree deals, from critical failure to critical success.
_ATTACK_SHARES = (0, 0, 1, 2)
_SAVE_SHARES = (2, 1, 0.5, 0)


def plan_against(rules: Rules, stats: Stats, target: Stats, usable: list[int], best: bool) -> Plan:
    """`usable` are the attacks to choose from. Unless `best`, it is the first of them that can harm the target."""
    force = {place: _force(rules, stats.attacks[place], target) for place in usable}
    if not best:
        usable = (
            [next((place for place in usable if _can_harm(stats.attacks[place], target)), usable[0])] if usable else []
        )
    chosen, worths = [], []
    for earlier in range(max(stats.strikes, 3)):
        options = {place: force[place] * _landing(rules, stats.attacks[place], target, earlier) for place in usable}
        chosen.append(max(options, key=options.__getitem__, default=0))
        worths.append(options.get(chosen[-1], 0))
    banes = [place for place in force if _stops_regeneration(stats.attacks[place], target)]
    strikes_worth = tuple(_whole(worth) for worth in accumulate(worths, initial=0.0))
    prospects = _prospects(rules, stats, target, strikes_worth)
    return Plan(
        attacks=tuple(chosen[:3]),
        strikes_worth=strikes_worth,
        finisher=banes[0] if banes else chosen[0],
        prospects=prospects,
        fewest_actions=min((stats.powers[each.place].actions for each in prospects), default=0),
    )


def _prospects(rules: Rules, stats: Stats, target: Stats, strikes_worth: tuple[int, ...]) -> tuple[Prospect, ...]:
    found = []
    for place, power in enumerate(stats.powers):
        if not power.heals and (worth := _whole(_force(rules, power.attack, target) * _share(rules, power, target))):
            ceiling = worth * power.targets + strikes_worth[max(rules.actions - power.actions, 0)]
            found.append(Prospect(place, worth, min(ceiling, _HIGHEST_CEILING)))
    return tuple(sorted(found, key=lambda each: -each.ceiling))


def _whole(worth: float) -> int:
    return round(min(worth, _MAX_WORTH) * _PRECISION)


def _can_harm(attack: Attack, target: Stats) -> bool:
    parts = attack.parts or attack.persistent
    return attack.harms and not (parts and all(part.tags & target.immunities for part in parts))


def _stops_regeneration(attack: Attack, target: Stats) -> bool:
    return any(part.tags & target.regeneration_bane for part in (*attack.parts, *attack.persistent))


def _force(rules: Rules, attack: Attack, target: Stats) -> float:
    """The points that one ordinary blow deals, or that its rating stands for."""
    if not rules.rolls_damage:
        excess = attack.rating - target.guard - target.damage_reduction * attack.weapon_damage
        return float(attack.harms * 2 ** (min(excess, 60) / _RATING_PER_DOUBLING))

    def dealt(means: list[tuple[int, float]], share: float = 1) -> int:
        return sum(adjusted(Mute(), target, tags, attack.tags, max(round(mean * share), 1)) for tags, mean in means)

    direct = _means(attack.parts)
    # A resistance that would swallow the mean still lets the high rolls through.
    now = sum(max(dealt(direct, share) - target.hardness, 0) for share in _SPREAD) / len(_SPREAD)
    if attack.parts and not now:
        return 0
    later = _TURNS_OF_PERSISTENT_DAMAGE * dealt(_means(attack.persistent))
    return now + later + target.regeneration * _stops_regeneration(attack, target)


def _means(parts: tuple[Part, ...]) -> list[tuple[int, float]]:
    """Each part's tags, and its mean roll."""
    return [(part.tags, dice_of(part).mean) for part in parts]


def _landing(rules: Rules, attack: Attack, target: Stats, earlier: int) -> float:
    """How many ordinary blows one attack is worth, after `earlier` attacks in the turn."""
    edge = attack.bonus - target.defense - attack.repeat_penalty * min(earlier, 2) * rules.pathfinder
    if rules.pathfinder:
        return _mean_share(_ATTACK_SHARES, edge, target.critical_gap)
    return min(max(21 + edge, 1), 19) / 20


def _share(rules: Rules, power: Power, target: Stats) -> float:
    if power.rolls_attack:
        return _landing(rules, power.attack, target, 0)
    if power.save == NONE or not rules.rolls_damage:
        return 1
    return _mean_share(_SAVE_SHARES, target.saves[power.save] - power.dc, CRITICAL_GAP)


@cache
def _mean_share(shares: tuple[float, ...], edge: int, critical_gap: int) -> float:
    return sum(shares[degree_of(face, face + edge, critical_gap)] for face in range(1, 21)) / 20
