"""What a stat block puts between itself and a blow, as each family reckons it."""

from typing import NamedTuple, get_args

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant, Proficiency
from scathe.rules.dice import Sum
from scathe.rules.stats import Adjustment
from scathe.rules.tags import NO_TAGS, WEAPON_DAMAGE, Tags, tags_of
from scathe.rulesets.ruleset import Ruleset

_CRITICAL_GAP = 10
_TRAINED = 2
_PROFICIENCIES = get_args(Proficiency)


class Protection(NamedTuple):
    defense: int
    guard: int = 0
    critical_gap: int = _CRITICAL_GAP
    scale_shift: int = 0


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
        guard = Sum.of(("armor", who.armor), ("Strength", who.strength))
        return Protection(Sum.of(defense, ("armor penalty", -who.armor_penalty)), guard)
    guard = Sum.of(("Constitution", constitution_of(ruleset, who)), ("armor", who.armor))
    return Protection(defense[1], guard if who.toughness is None else who.toughness)


def _toughness_protection(ruleset: Ruleset, who: Combatant) -> Protection:
    options = ruleset.options
    ac, level = needed(ruleset, who, "ac"), needed(ruleset, who, "level")
    other = ("bonus", who.toughness_bonus)
    if options.resist_with == "fortitude":
        return Protection(ac, Sum.of(("Fortitude", needed(ruleset, who, "fortitude")), other))
    if options.resist_with == "armor":
        armor = ac - 10 - who.dexterity if who.armor_check is None else who.armor_check
        lowered = Sum.of(("AC", ac), ("armor", -armor), ("level", level * options.armor_keeps_level))
        gap = _CRITICAL_GAP + (ac - lowered) * options.armor_stops_criticals
        return Protection(lowered, Sum.of(("armor", armor), other), max(gap, 0))
    rank = toughness_rank_of(ruleset, who)
    training = [("level", level), (rank, 2 * _PROFICIENCIES.index(rank))] if rank != "untrained" else []
    return Protection(ac, Sum.of(("Constitution", who.constitution), *training, other))


def toughness_rank_of(ruleset: Ruleset, who: Combatant) -> str:
    steps = sum((who.level or 0) >= level for level in ruleset.class_tracks.get(who.class_ or "", ()))
    return who.toughness_rank or str(_PROFICIENCIES[1 + steps])


def constitution_of(ruleset: Ruleset, who: Combatant) -> int:
    """In a Soak stat block Strength has taken Constitution's place."""
    return who.constitution if ruleset.is_pathfinder or "constitution" in who.model_fields_set else who.strength


def saves_of(ruleset: Ruleset, who: Combatant) -> dict[str, int]:
    """A save that is not given is its ability's modifier, and in Pathfinder trained as well."""
    training = (who.level or 0) + _TRAINED if ruleset.is_pathfinder else 0
    abilities = {"fortitude": constitution_of(ruleset, who), "reflex": who.dexterity, "will": 0}
    given = {save: getattr(who, save) for save in abilities}
    return {save: abilities[save] + training if value is None else value for save, value in given.items()}


def immunities_of(ruleset: Ruleset, who: Combatant) -> Tags:
    # Immunity to magic stops spells. An enchanted sword still cuts.
    words = ["spells" if word == "magical" else word for word in who.immunities]
    return tags_of(words) if ruleset.is_pathfinder else NO_TAGS


def weaknesses_of(ruleset: Ruleset, who: Combatant) -> tuple[Adjustment, ...]:
    highest_first = sorted(who.weaknesses.items() if ruleset.is_pathfinder else (), key=lambda each: -each[1])
    return tuple(Adjustment(f"weakness to {word}", tags_of([word]), amount) for word, amount in highest_first)


def resistances_of(ruleset: Ruleset, who: Combatant) -> tuple[Adjustment, ...]:
    if not ruleset.is_pathfinder:
        return (Adjustment("damage reduction", WEAPON_DAMAGE, who.damage_reduction),) if who.damage_reduction else ()
    return tuple(
        Adjustment(
            f"resistance to {word}",
            tags_of([word]),
            amount,
            unless=tags_of(who.resistance_exceptions.get(word, ())),
            doubled_by=tags_of(who.resistance_doubled.get(word, ())),
        )
        for word, amount in who.resistances.items()
    )
