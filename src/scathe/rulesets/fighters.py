"""From a ruleset and a stat block to the records that the rules play with."""

from itertools import count

from scathe.dice.notation import parse_dice
from scathe.errors import located
from scathe.roster.combatant import Combatant
from scathe.rules.dice import Sum
from scathe.rules.stats import NONE, Family, Pool, Power, Rules, Stats
from scathe.rules.tags import tags_of
from scathe.rulesets import defenses, susceptibilities
from scathe.rulesets.attacks import attack_of, part_of, power_of
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.tracks import track_of

_PATHFINDER_ACTIONS = 3
_IMPAIRED_ACTIONS = {"slowed": 2, "staggered": 1, "none": _PATHFINDER_ACTIONS}
_DEATH_AT, _SOAK_DEATH_AT = 4, 10
_SOONEST_DEATH = 2
_UNBREAKABLE = 2**30


def rules_of(ruleset: Ruleset) -> Rules:
    family, options, pathfinder = ruleset.family, ruleset.options, ruleset.is_pathfinder
    return Rules(
        family=Family[family.upper().replace("-", "_")],
        pathfinder=pathfinder,
        hit_points=family in ("pf2e-hp", "d20-hp"),
        rolls_damage=ruleset.rolls_damage,
        check_name="Soak" if family == "soak" else "Toughness",
        rolled_check=family != "toughness" or options.check != "static",
        actions=_PATHFINDER_ACTIONS if pathfinder else 1,
        lethality=options.lethality,
        explode=options.explode and family == "soak",
        impairment="dazed" if family == "mm3" else options.impairment,
        impaired_actions=_IMPAIRED_ACTIONS[options.impairment] if pathfinder else 1,
        impairment_fades=family == "mm3" or options.impairment_lasts == "round",
        critical_dying=family == "pf2e-hp" or (family == "toughness" and options.critical_dying),
        thresholds=ruleset.thresholds is not None,
    )


def stats_of(ruleset: Ruleset, who: Combatant) -> Stats:
    """The stat block as `ruleset` reads it. A number that it needs and lacks is refused by name."""
    with located(f"combatant {who.name!r}"):
        protection = defenses.protection_of(ruleset, who)
        hp = defenses.needed(ruleset, who, "hp") if ruleset.family in ("pf2e-hp", "d20-hp") else 0
    pathfinder, level = ruleset.is_pathfinder, max(who.level or 0, 0)
    shield = who.shield if pathfinder else None
    regeneration = who.regeneration if ruleset.rolls_damage else None
    return Stats(
        name=who.name,
        hero=who.is_hero,
        minion=who.template is not None,
        always_rolls=who.is_hero or who.important or regeneration is not None,
        initiative=who.initiative,
        strikes=(_PATHFINDER_ACTIONS if pathfinder else 1) if who.strikes is None else who.strikes,
        attacks=tuple(attack_of(ruleset, each.restated(pathfinder), who.strength) for each in who.attack),
        powers=_powers(ruleset, who),
        pools=pools_of(who),
        sneak_attack=part_of("sneak attack", parse_dice(who.sneak_attack or 0)),
        defense=protection.defense,
        critical_gap=protection.critical_gap,
        guard=protection.guard,
        unarmored_guard=Sum.of(("Strength", who.strength), *defenses.house_terms(ruleset, who)),
        damage_reduction=who.damage_reduction,
        ladder=ladder_of(ruleset, who.template),
        track=track_of(ruleset, who, protection.defense),
        hp=hp,
        saves=tuple(defenses.saves_of(ruleset, who).values()),
        constitution=defenses.constitution_of(ruleset, who),
        immunities=susceptibilities.immunities_of(ruleset, who),
        weaknesses=susceptibilities.weaknesses_of(ruleset, who),
        resistances=susceptibilities.resistances_of(ruleset, who),
        hardness=who.hardness * pathfinder,
        shield_bonus=shield.bonus if shield else 0,
        shield_hardness=shield.hardness if shield else 0,
        shield_breaks_at=shield.hp - shield.hp // 2 if shield and shield.hp else _UNBREAKABLE,
        death_at=death_at_of(ruleset, who.is_hero) + (who.diehard and pathfinder),
        recovery_bonus=who.recovery_bonus,
        hero_points=who.hero_points * pathfinder,
        healing_per_rank=0 if ruleset.thresholds else 5 + 2 * level,
        nightly_healing=max(level, 1) * (max(who.constitution, 1) if pathfinder else 1),
        fast_healing=who.fast_healing * ruleset.rolls_damage,
        regeneration=regeneration.amount if regeneration else 0,
        regeneration_bane=tags_of(regeneration.stopped_by if regeneration else ()),
    )


def death_at_of(ruleset: Ruleset, is_hero: bool) -> int:
    grace = ruleset.options.dying_grace * (is_hero and ruleset.family in ("soak", "toughness"))
    return max((_SOAK_DEATH_AT if ruleset.family == "soak" else _DEATH_AT) + grace, _SOONEST_DEATH)


def pools_of(who: Combatant) -> tuple[Pool, ...]:
    """Its slots, and then a pool for each power that has uses of its own. They are the same under every ruleset."""
    slots = (Pool(name, size, refocuses=name == "focus") for name, size in who.slots.items())
    return (*slots, *(Pool(power.name, power.uses, refocuses=False) for power in who.power if power.uses is not None))


def _powers(ruleset: Ruleset, who: Combatant) -> tuple[Power, ...]:
    own_pools = count(len(who.slots))
    powers = []
    for power in who.power:
        pool = list(who.slots).index(power.slot) if power.slot else NONE
        if power.uses is not None:
            pool = next(own_pools)
        powers.append(power_of(ruleset, power, pool))
    return tuple(powers)
