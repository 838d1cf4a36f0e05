"""A combatant's defense, saves and Soak or Toughness modifier, as each family of rules computes them."""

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
    check_bonus: int = 0
    critical_gap: int = CRITICAL_GAP


def required_number(ruleset: Ruleset, combatant: Combatant, key: str) -> int:
    value: int | None = getattr(combatant, key)
    if value is None:
        raise ScatheError(f"{key!r} is missing, and {ruleset.name} needs it; add a line like {key} = 10")
    return value


def protection_of(ruleset: Ruleset, combatant: Combatant) -> Protection:
    if ruleset.family == "toughness":
        return _toughness_protection(ruleset, combatant)
    if ruleset.family == "pf2e-hp":
        return Protection(required_number(ruleset, combatant, "ac"))
    defense = ("Defense", required_number(ruleset, combatant, "defense"))
    if ruleset.family == "d20-hp":
        return Protection(Sum.of(defense, ("armor", combatant.armor)))
    if ruleset.family == "soak":
        check_bonus = Sum.of(
            ("armor", combatant.armor), ("Strength", combatant.strength), *house_terms(ruleset, combatant)
        )
        return Protection(Sum.of(defense, ("armor penalty", -combatant.armor_penalty)), check_bonus)
    parts = [("Constitution", constitution_of(ruleset, combatant)), ("armor", combatant.armor)]
    terms = parts if combatant.toughness is None else [("Toughness", combatant.toughness)]
    return Protection(defense[1], Sum.of(*terms, *house_terms(ruleset, combatant)))


def house_terms(ruleset: Ruleset, combatant: Combatant) -> list[tuple[str, int]]:
    """The labelled bonuses that house rules add to the combatant's Soak or Toughness checks."""
    own = _adjustment(ruleset.adjustments, key_name(combatant.name)) if ruleset.adjustments else 0
    terms = (("hero bonus", ruleset.options.hero_bonus * combatant.is_hero), ("house rule", own))
    return [(label, value) for label, value in terms if value]


def _adjustment(adjustments: Mapping[str, int], name: str) -> int:
    """The adjustment for this name. A numbered combatant, such as Ogre 2, falls back on its group's."""
    return adjustments.get(name, adjustments.get(re.sub(r"_\d+$", "", name), 0))


def _toughness_protection(ruleset: Ruleset, combatant: Combatant) -> Protection:
    options = ruleset.options
    ac, level = required_number(ruleset, combatant, "ac"), required_number(ruleset, combatant, "level")
    terms = _modifier_terms(ruleset, combatant)
    check_terms = [] if ruleset.thresholds else terms
    check_bonus = Sum.of(*check_terms, ("bonus", combatant.toughness_bonus), *house_terms(ruleset, combatant))
    if options.resist_with != "armor":
        return Protection(ac, check_bonus)
    armor = sum(value for _, value in terms)
    lowered = Sum.of(("AC", ac), ("armor", -armor), ("level", level * options.armor_keeps_level))
    gap = CRITICAL_GAP + (ac - lowered) * options.armor_stops_criticals
    return Protection(lowered, check_bonus, max(gap, 0))


def _modifier_terms(ruleset: Ruleset, combatant: Combatant) -> list[tuple[str, int]]:
    if ruleset.options.resist_with == "fortitude":
        return [("Fortitude", required_number(ruleset, combatant, "fortitude"))]
    if ruleset.options.resist_with == "armor":
        from_ac = required_number(ruleset, combatant, "ac") - 10 - combatant.dexterity
        return [("armor", from_ac if combatant.armor_check is None else combatant.armor_check)]
    rank = toughness_rank_of(ruleset, combatant)
    training = [("level", combatant.level or 0), (rank, PER_RANK * _PROFICIENCIES.index(rank))]
    return [("Constitution", combatant.constitution), *(training if rank != "untrained" else [])]


def toughness_rank_of(ruleset: Ruleset, combatant: Combatant) -> str:
    if combatant.toughness_rank:
        return combatant.toughness_rank
    return str(_PROFICIENCIES[1 + _rank_increases(ruleset, combatant.class_, combatant.level or 0)])


def _rank_increases(ruleset: Ruleset, class_: str | None, level: int) -> int:
    return sum(level >= step for step in ruleset.class_tracks.get(class_ or "", ()))


def constitution_of(ruleset: Ruleset, combatant: Combatant) -> int:
    """The Constitution modifier. Soak stat blocks usually give none, and use Strength instead."""
    has_constitution = ruleset.is_pathfinder or "constitution" in combatant.model_fields_set
    return combatant.constitution if has_constitution else combatant.strength


def saves_of(ruleset: Ruleset, combatant: Combatant) -> dict[str, int]:
    """The three save modifiers. A missing one is its ability's modifier, plus trained proficiency in Pathfinder."""
    training = (combatant.level or 0) + PER_RANK if ruleset.is_pathfinder else 0
    abilities = {"fortitude": constitution_of(ruleset, combatant), "reflex": combatant.dexterity, "will": 0}
    given = {save: getattr(combatant, save) for save in abilities}
    return {save: abilities[save] + training if value is None else value for save, value in given.items()}
