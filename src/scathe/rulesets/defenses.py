"""What a stat block puts between itself and a blow, as each family reckons it."""

import re
from collections.abc import Mapping
from typing import NamedTuple, get_args

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant, Proficiency
from scathe.roster.values import key_name
from scathe.rules.degrees import CRITICAL_GAP
from scathe.rules.dice import Sum
from scathe.rulesets.ruleset import Ruleset

PER_RANK = 2
"""What each rank of proficiency adds, from trained up."""
_PROFICIENCIES = get_args(Proficiency)


class Protection(NamedTuple):
    defense: int
    guard: int = 0
    critical_gap: int = CRITICAL_GAP


def needed(ruleset: Ruleset, combatant: Combatant, key: str) -> int:
    value: int | None = getattr(combatant, key)
    if value is None:
        raise ScatheError(f"{key!r} is missing, and {ruleset.name} needs it; add a line like {key} = 10")
    return value


def protection_of(ruleset: Ruleset, who: Combatant) -> Protection:
    if ruleset.family == "toughness":
        return _toughness_protection(ruleset, who)
    if ruleset.family == "pf2e-hp":
        return Protection(needed(ruleset, who, "ac"))
    defense = ("Defense", needed(ruleset, who, "defense"))
    if ruleset.family == "d20-hp":
        return Protection(Sum.of(defense, ("armor", who.armor)))
    if ruleset.family == "soak":
        guard = Sum.of(("armor", who.armor), ("Strength", who.strength), *house_terms(ruleset, who))
        return Protection(Sum.of(defense, ("armor penalty", -who.armor_penalty)), guard)
    parts = [("Constitution", constitution_of(ruleset, who)), ("armor", who.armor)]
    terms = parts if who.toughness is None else [("Toughness", who.toughness)]
    return Protection(defense[1], Sum.of(*terms, *house_terms(ruleset, who)))


def house_terms(ruleset: Ruleset, who: Combatant) -> list[tuple[str, int]]:
    """What house rules add to every check that `who` makes against harm."""
    own = _adjustment(ruleset.adjustments, key_name(who.name)) if ruleset.adjustments else 0
    terms = (("hero bonus", ruleset.options.hero_bonus * who.is_hero), ("house rule", own))
    return [(label, value) for label, value in terms if value]


def _adjustment(adjustments: Mapping[str, int], name: str) -> int:
    """One of a group, such as Ogre 2, has the group's."""
    return adjustments.get(name, adjustments.get(re.sub(r"_\d+$", "", name), 0))


def _toughness_protection(ruleset: Ruleset, who: Combatant) -> Protection:
    options = ruleset.options
    ac, level = needed(ruleset, who, "ac"), needed(ruleset, who, "level")
    terms = _modifier_terms(ruleset, who)
    guard = Sum.of(*([] if ruleset.thresholds else terms), ("bonus", who.toughness_bonus), *house_terms(ruleset, who))
    if options.resist_with != "armor":
        return Protection(ac, guard)
    armor = sum(value for _, value in terms)
    lowered = Sum.of(("AC", ac), ("armor", -armor), ("level", level * options.armor_keeps_level))
    gap = CRITICAL_GAP + (ac - lowered) * options.armor_stops_criticals
    return Protection(lowered, guard, max(gap, 0))


def _modifier_terms(ruleset: Ruleset, who: Combatant) -> list[tuple[str, int]]:
    if ruleset.options.resist_with == "fortitude":
        return [("Fortitude", needed(ruleset, who, "fortitude"))]
    if ruleset.options.resist_with == "armor":
        unsplit = needed(ruleset, who, "ac") - 10 - who.dexterity
        return [("armor", unsplit if who.armor_check is None else who.armor_check)]
    rank = toughness_rank_of(ruleset, who)
    training = [("level", who.level or 0), (rank, PER_RANK * _PROFICIENCIES.index(rank))]
    return [("Constitution", who.constitution), *(training if rank != "untrained" else [])]


def toughness_rank_of(ruleset: Ruleset, who: Combatant) -> str:
    return who.toughness_rank or str(_PROFICIENCIES[1 + _steps_along(ruleset, who.class_, who.level or 0)])


def _steps_along(ruleset: Ruleset, class_: str | None, level: int) -> int:
    return sum(level >= step for step in ruleset.class_tracks.get(class_ or "", ()))


def constitution_of(ruleset: Ruleset, who: Combatant) -> int:
    """In a Soak stat block Strength has taken Constitution's place."""
    return who.constitution if ruleset.is_pathfinder or "constitution" in who.model_fields_set else who.strength


def saves_of(ruleset: Ruleset, who: Combatant) -> dict[str, int]:
    """A save that is not given is its ability's modifier, and in Pathfinder trained as well."""
    training = (who.level or 0) + PER_RANK if ruleset.is_pathfinder else 0
    abilities = {"fortitude": constitution_of(ruleset, who), "reflex": who.dexterity, "will": 0}
    given = {save: getattr(who, save) for save in abilities}
    return {save: abilities[save] + training if value is None else value for save, value in given.items()}
