"""Builds the `Stats` record that the rules play with, from a ruleset and a stat block."""

from scathe.dice.notation import parse_dice
from scathe.errors import ScatheError, located
from scathe.roster.combatant import Combatant
from scathe.rules.damage_sources import Part
from scathe.rules.dice import Sum
from scathe.rules.effects.definitions import Change, ChangeKind, key_of
from scathe.rules.numbers import Number
from scathe.rules.stats import Stats
from scathe.rules.tags import tags_of
from scathe.rulesets import defenses, susceptibilities
from scathe.rulesets.attack_builder import part_of
from scathe.rulesets.conditions import modifying, parse_modifier
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.phrase_reader import PhraseReader
from scathe.rulesets.power_builder import SIZES
from scathe.rulesets.repertoire import abilities_of
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.skills import skill_of
from scathe.rulesets.tracks import track_of
from scathe.rulesets.wound_tables import wounds_for

_PATHFINDER_STRIKES = 3
_HELPLESS_DEFENSE = 5
_DEATH_AT, _SOAK_DEATH_AT = 4, 10
_SOONEST_DEATH = 2
_UNBREAKABLE = 2**30


def stats_of(ruleset: Ruleset, combatant: Combatant) -> Stats:
    """The stat block as `ruleset` reads it. If a needed number is missing, the error names it."""
    with located(f"combatant {combatant.name!r}"):
        protection = defenses.protection_of(ruleset, combatant)
        hp = defenses.required_number(ruleset, combatant, "hp") if ruleset.family in ("pf2e-hp", "d20-hp") else 0
        abilities = abilities_of(ruleset, combatant)
        innate = modifying("innate", map(parse_modifier, combatant.modifiers))
        starts_with = _starting_conditions(ruleset, combatant) if combatant.conditions else ()
    pathfinder, level = ruleset.is_pathfinder, max(combatant.level or 0, 0)
    shield = combatant.shield if pathfinder else None
    regeneration = combatant.regeneration if ruleset.rolls_damage else None
    return Stats(
        name=combatant.name,
        hero=combatant.is_hero,
        minion=combatant.template is not None,
        always_rolls=combatant.is_hero or combatant.important or regeneration is not None,
        level=combatant.level or 0,
        size=_size(combatant),
        traits=_traits(combatant),
        initiative=combatant.initiative,
        strikes=(_PATHFINDER_STRIKES if pathfinder else 1) if combatant.strikes is None else combatant.strikes,
        attacks=abilities.attacks,
        powers=abilities.powers,
        pools=abilities.pools,
        sneak_attack=_extra_dice("sneak attack", combatant.sneak_attack),
        pack_attack=_extra_dice("Pack Attack", combatant.pack_attack),
        defense=protection.defense,
        helpless_defense=_HELPLESS_DEFENSE + (combatant.armor if ruleset.family == "d20-hp" else 0),
        critical_gap=protection.critical_gap,
        check_bonus=protection.check_bonus,
        check_number=Number.ARMOR_CHECK if ruleset.options.resist_with == "armor" else Number.TOUGHNESS,
        unarmored_check_bonus=Sum.of(("Strength", combatant.strength), *defenses.house_terms(ruleset, combatant)),
        damage_reduction=combatant.damage_reduction,
        ladder=ladder_of(ruleset, combatant.template),
        track=track_of(ruleset, combatant, protection.defense),
        wounds=wounds_for(ruleset, combatant),
        hp=hp,
        temp_hp=combatant.temp_hp if ruleset.rolls_damage else 0,
        saves=tuple(defenses.saves_of(ruleset, combatant).values()),
        perception=skill_of(ruleset, combatant, "perception").bonus,
        athletics=skill_of(ruleset, combatant, "athletics").bonus,
        innate=innate,
        starts_with=starts_with,
        constitution=defenses.constitution_of(ruleset, combatant),
        immunities=susceptibilities.immunities_of(ruleset, combatant),
        weaknesses=susceptibilities.weaknesses_of(ruleset, combatant),
        resistances=susceptibilities.resistances_of(ruleset, combatant),
        critical_resistance=susceptibilities.critical_resistance_of(ruleset, combatant),
        condition_immunities=susceptibilities.condition_immunities_of(ruleset, combatant),
        void_healing=susceptibilities.has_void_healing(combatant),
        hardness=combatant.hardness * pathfinder,
        shield_bonus=shield.bonus if shield else 0,
        shield_hardness=shield.hardness if shield else 0,
        shield_breaks_at=shield.hp - shield.hp // 2 if shield and shield.hp else _UNBREAKABLE,
        death_at=death_at_of(ruleset, combatant.is_hero) + (combatant.diehard and pathfinder),
        recovery_bonus=combatant.recovery_bonus,
        hero_points=combatant.hero_points * pathfinder,
        healing_per_rank=0 if ruleset.thresholds else 5 + 2 * level,
        nightly_healing=max(level, 1) * (max(combatant.constitution, 1) if pathfinder else 1),
        fast_healing=combatant.fast_healing * ruleset.rolls_damage,
        regeneration=regeneration.amount if regeneration else 0,
        regeneration_bane=tags_of(regeneration.stopped_by if regeneration else ()),
    )


def death_at_of(ruleset: Ruleset, is_hero: bool) -> int:
    grace = ruleset.options.dying_grace * (is_hero and ruleset.family in ("soak", "toughness"))
    return max((_SOAK_DEATH_AT if ruleset.family == "soak" else _DEATH_AT) + grace, _SOONEST_DEATH)


def _extra_dice(label: str, written: str | int | None) -> tuple[Part, ...]:
    return () if written is None else (part_of(label, parse_dice(written)),)


def _size(combatant: Combatant) -> int:
    return SIZES.index(next((trait for trait in combatant.traits if trait in SIZES), "medium"))


def _traits(combatant: Combatant) -> tuple[int, ...]:
    is_living = not {"undead", "construct"} & set(combatant.traits)
    casts = any("spells" in power.traits for power in combatant.power)
    size = _size(combatant)
    sizes = [f"{name}-or-smaller" for name in SIZES[size:]] + [f"{name}-or-larger" for name in SIZES[: size + 1]]
    return tuple(map(key_of, (*combatant.traits, *["living"] * is_living, *["spellcaster"] * casts, *sizes)))


def _starting_conditions(ruleset: Ruleset, combatant: Combatant) -> tuple[Change, ...]:
    with located("conditions"):
        outcome = PhraseReader(ruleset, "from the start", has_no_user=True).outcome(combatant.conditions)
        if outcome.damage or any(change.kind != ChangeKind.GAIN for change in outcome.changes):
            raise ScatheError('only conditions and modifiers can be listed here; write one like "frightened 1"')
    return outcome.changes
