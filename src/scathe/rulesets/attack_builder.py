"""Builds the `Attack` record for a written Strike, power or trap."""

import re

from scathe.dice.notation import DiceSum, parse_dice
from scathe.roster import attacks as written
from scathe.rules.damage_sources import Attack, DiceGroup, Part
from scathe.rules.dice import Sum
from scathe.rules.numbers import Number
from scathe.rules.tags import DAMAGE_TYPES, MATERIALS, NO_TAGS, SPLASH, WEAPON_DAMAGE, Tags, tags_of
from scathe.rulesets.ratings import damage_rank, soak_rating
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.traits import quality_tags

_DAMAGE_SAVE_BASE = 15
_NEVER_THREATENS = 21


def part_of(label: str, dice: DiceSum, damage_type: str | None = None, materials: Tags = NO_TAGS) -> Part:
    groups = tuple(DiceGroup(label, count, sides) for count, sides in dice.groups)
    if damage_type is None:
        return Part(label, groups, dice.flat)
    return Part(label, groups, dice.flat, DAMAGE_TYPES.index(damage_type), Tags(tags_of([damage_type]) | materials))


def dice_of(part: Part) -> DiceSum:
    return DiceSum(tuple((group.count, group.sides) for group in part.dice), int(part.flat))


def attack_of(ruleset: Ruleset, harm: written.Harm, strength: int = 0, ignores_armor: bool = False) -> Attack:
    """Build the `Attack` for a Strike made with `strength`, for a power, or for a trap or a fall."""
    family, traits = ruleset.family, harm.traits
    if ruleset.is_pathfinder or "mechanical" in traits or (family == "d20-hp" and harm.is_ranged):
        strength = 0
    extra = _d20_extra(family, harm)
    is_strike = isinstance(harm, written.Attack)
    splash = harm.splash if isinstance(harm, written.Attack) and ruleset.is_pathfinder else 0
    qualities = quality_tags(traits, is_strike)
    materials = Tags(qualities & MATERIALS)
    attack_number, damage_number = _numbers(harm)
    dice = harm.dice_by_type()
    main_type = next(iter(dice), "untyped")
    main = dice.get(main_type, DiceSum()) + DiceSum(flat=strength + extra.damage)
    critical_main, critical_dice = _critical(family, main, traits)
    parts = [part_of(main_type, main, main_type, materials)] if dice else []
    parts += [part_of(kind, amount, kind) for kind, amount in list(dice.items())[1:]]
    bonus = (getattr(harm, "bonus", None) or 0) + extra.bonus
    persistent = harm.persistent if ruleset.is_pathfinder else {}
    return Attack(
        name=harm.name,
        bonus=Sum.of((harm.name, bonus), ("Strength", strength * (family == "d20-hp"))),
        repeat_penalty=4 if "agile" in traits else 5,
        harms=bool(dice or persistent) or (family in ("mm3", "true20") and harm.damage_rank is not None),
        rating=_rating(family, harm, strength),
        parts=tuple(parts),
        critical_part=part_of(main_type, critical_main, main_type, materials),
        critical_dice=critical_dice,
        persistent=tuple(
            part_of(f"persistent {kind}", parse_dice(amount), kind) for kind, amount in persistent.items()
        ),
        attack_number=attack_number,
        damage_number=damage_number,
        qualities=Tags(qualities & ~MATERIALS & ~(SPLASH if splash else 0)),
        tags=Tags(qualities | tags_of(dice) | (SPLASH if splash else 0)),
        threat=_number(traits, "threat-", 20) if family in ("d20-hp", "true20") else _NEVER_THREATENS,
        nonlethal="nonlethal" in traits and family != "soak",
        ranged=harm.is_ranged,
        weapon_damage=bool(tags_of([main_type if dice else harm.type]) & WEAPON_DAMAGE),
        ignores_armor=ignores_armor,
        is_strike=is_strike,
        concussive="concussive" in traits,
        kills="death-effects" in traits and not is_strike,
        splash=splash if dice else 0,
    )


def _d20_extra(family: str, harm: written.Harm) -> written.D20Extra:
    stated = harm.d20_extra if family == "d20-hp" and isinstance(harm, written.Attack) else None
    return stated or written.D20Extra()


def _numbers(harm: written.Harm) -> tuple[Number, Number]:
    """The numbers whose modifiers its attack roll and its damage take."""
    if "spells" in harm.traits or getattr(harm, "bonus", None) is None:
        return Number.SPELL_ATTACK, Number.SPELL_DAMAGE
    if not harm.is_ranged:
        return Number.DEXTERITY_ATTACK if "finesse" in harm.traits else Number.STRENGTH_ATTACK, Number.MELEE_DAMAGE
    is_bomb = "bomb" in harm.traits or "splash-damage" in harm.traits
    is_thrown = not is_bomb and any(trait.startswith("thrown") for trait in harm.traits)
    return Number.DEXTERITY_ATTACK, Number.THROWN_DAMAGE if is_thrown else Number.RANGED_DAMAGE


def _rating(family: str, harm: written.Harm, strength: int) -> int:
    if family in ("mm3", "true20"):
        return Sum.of(("base", _DAMAGE_SAVE_BASE), (harm.name, damage_rank(harm)), ("Strength", strength))
    return Sum.of((harm.name, soak_rating(harm)), ("Strength", strength))


def _number(traits: tuple[str, ...], prefix: str, default: int) -> int:
    return next((int(match[1]) for trait in traits if (match := re.fullmatch(rf"{prefix}(\d+)", trait))), default)


def _critical(family: str, main: DiceSum, traits: tuple[str, ...]) -> tuple[DiceSum, tuple[DiceGroup, ...]]:
    """The main damage on a critical hit, before any doubling, and the dice that are added after it."""
    if family == "d20-hp":
        times = _number(traits, "critical-x", 2)
        return DiceSum(tuple((count * times, sides) for count, sides in main.groups), main.flat * times), ()
    extra = []
    for name in ("fatal", "deadly"):
        for trait in traits:
            if match := re.fullmatch(rf"{name}-(\d?)d(\d+)", trait):
                extra.append(DiceGroup(name, int(match[1] or 1), int(match[2])))
                break
    if extra and extra[0].label == "fatal" and main.groups:
        main = DiceSum(((main.groups[0][0], extra[0].sides), *main.groups[1:]), main.flat)
    return main, tuple(extra)
