"""The damage to be expected of a blow, and the chances of a check. The tactics are worked out from these."""

from collections.abc import Sequence
from functools import cache

from scathe.lab.exact.enumeration import NoDice
from scathe.rules.damage_sources import Attack, Part
from scathe.rules.degrees import CRITICAL_GAP, FAILURE, SUCCESS, degree_of, shifted_degree, succeeds_by_d20_rules
from scathe.rules.fight import Blow, Fighter
from scathe.rules.powers.power_record import Against, Check, Power
from scathe.rules.powers.resolving import DC_BASE
from scathe.rules.resistances import after_resistances, blow_after_resistances
from scathe.rules.stats import Rules, Stats

Chances = tuple[float, ...]
"""The chance of each degree of success, from critical failure up."""

_TURNS_OF_PERSISTENT_DAMAGE = 2
_RATING_PER_DOUBLING = 4
_SPREAD = (0.6, 1, 1.4)
_CERTAIN: Chances = (0, 0, 1, 0)
_NO_DICE = NoDice()


def mean_of(part: Part) -> float:
    return part.flat + sum(group.count * (group.sides + 1) for group in part.dice) / 2


def can_harm(attack: Attack, target: Stats) -> bool:
    parts = attack.parts or attack.persistent
    return attack.harms and not (parts and all((part.tags | attack.qualities) & target.immunities for part in parts))


def stops_regeneration(attack: Attack, target: Stats) -> bool:
    tags = attack.tags | sum({part.tags for part in attack.persistent})
    return bool(tags & target.regeneration_bane)


def damage_of(rules: Rules, attack: Attack, target: Fighter) -> float:
    """The points that one ordinary blow deals, or that its rating stands for."""
    stats = target.stats
    if not attack.harms:
        return 0
    if not rules.rolls_damage:
        excess = attack.rating - stats.check_bonus - stats.damage_reduction * attack.weapon_damage
        return float(2 ** (min(excess, 60) / _RATING_PER_DOUBLING))
    means = [max(mean_of(part), 1) for part in attack.parts]
    now = sum(means)
    if means and (stats.adjusts & attack.tags or stats.hardness):
        # A resistance that would swallow the mean still lets the high rolls through.
        now = sum(_after_defenses(attack, target, [mean * share for mean in means]) for share in _SPREAD) / len(_SPREAD)
        if not now:
            return 0
    later = sum(
        after_resistances(_NO_DICE, target, part.tags, 0, max(round(mean_of(part)), 1)) for part in attack.persistent
    )
    extra = attack.splash + sum(map(mean_of, attack.precision))
    return now + extra + _TURNS_OF_PERSISTENT_DAMAGE * later + stats.regeneration * stops_regeneration(attack, stats)


def _after_defenses(attack: Attack, target: Fighter, amounts: Sequence[float]) -> int:
    blow = Blow(dealt=[max(round(amount), 1) for amount in amounts])
    return max(blow_after_resistances(_NO_DICE, attack, target, False, blow) - target.stats.hardness, 0)


@cache
def _chances(edge: int, critical_gap: int, has_four_degrees: bool, shift: int) -> Chances:
    """`edge` is the bonus less the DC. `shift` is what incapacitation does to the degree."""
    chances = [0.0] * 4
    for face in range(1, 21):
        if has_four_degrees:
            chances[shifted_degree(degree_of(face, face + edge, critical_gap), shift)] += 1 / 20
        else:
            chances[SUCCESS if succeeds_by_d20_rules(face, face + edge) else FAILURE] += 1 / 20
    return tuple(chances)


def attack_chances(rules: Rules, attack: Attack, target: Stats, earlier: int) -> Chances:
    """The chance of each degree for an attack that follows `earlier` others in the turn."""
    penalty = attack.repeat_penalty * min(earlier, 2) if rules.pathfinder else 0
    return _chances(attack.bonus - target.defense - penalty, target.critical_gap, rules.pathfinder, 0)


def blows_from(chances: Chances) -> float:
    """How many ordinary blows an attack roll is worth."""
    return chances[2] + 2 * chances[3]


def save_chances(rules: Rules, target: Stats, save: int, dc: int, highest_level: int) -> Chances:
    return _chances(target.saves[save] - dc, CRITICAL_GAP, rules.pathfinder, target.level > highest_level)


def power_chances(rules: Rules, power: Power, target: Stats, earlier: int) -> Chances:
    """The chance of each degree for a power's check. It does not apply to a power that makes Strikes."""
    if power.check == Check.ATTACK:
        return attack_chances(rules, power.attack, target, earlier)
    if power.check == Check.SAVE and (rules.rolls_damage or power.has_outcomes):
        return save_chances(rules, target, power.save, power.dc, power.highest_level)
    if power.check != Check.SKILL:
        return _CERTAIN
    dcs = {Against.SAVE: DC_BASE + target.saves[power.save], Against.PERCEPTION: DC_BASE + target.perception}
    dc = dcs.get(power.against, target.defense if power.against == Against.DEFENSE else power.dc)
    penalty = power.attack.repeat_penalty * min(earlier, 2) if power.counts_as_attack and rules.pathfinder else 0
    return _chances(power.bonus - penalty - dc, CRITICAL_GAP, rules.pathfinder, -(target.level > power.highest_level))
