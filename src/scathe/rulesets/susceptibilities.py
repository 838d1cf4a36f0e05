"""A stat block's immunities, weaknesses and resistances, as each family plays them."""

from scathe.roster.combatant import Combatant
from scathe.rules.effects.definitions import Conditions
from scathe.rules.stats import Adjustment
from scathe.rules.tags import WEAPON_DAMAGE, Tags, tags_of
from scathe.rulesets.conditions import bits_of
from scathe.rulesets.ruleset import Ruleset

_CRITICAL_HITS = "critical-hits"
_ALSO_IMMUNE_TO = {"fear-effects": "frightened", "unconscious": "asleep"}


def has_void_healing(combatant: Combatant) -> bool:
    if combatant.void_healing is not None:
        return combatant.void_healing
    return "undead" in combatant.traits or "vitality" in combatant.weaknesses


def immunities_of(ruleset: Ruleset, combatant: Combatant) -> Tags:
    # Immunity to magic stops spells. An enchanted sword still cuts.
    words = ["spells" if word == "magical" else word for word in combatant.immunities]
    if ruleset.is_pathfinder:  # Vitality harms only the undead, and void only the living.
        words.append("void" if has_void_healing(combatant) else "vitality")
    return tags_of(words)


def condition_immunities_of(ruleset: Ruleset, combatant: Combatant) -> Conditions:
    implied = [_ALSO_IMMUNE_TO.get(word, word) for word in combatant.immunities]
    return bits_of(ruleset, [*combatant.immunities, *implied])


def weaknesses_of(ruleset: Ruleset, combatant: Combatant) -> tuple[Adjustment, ...]:
    highest_first = sorted(combatant.weaknesses.items() if ruleset.is_pathfinder else (), key=lambda entry: -entry[1])
    return tuple(Adjustment(f"weakness to {word}", tags_of([word]), amount) for word, amount in highest_first)


def resistances_of(ruleset: Ruleset, combatant: Combatant) -> tuple[Adjustment, ...]:
    if not ruleset.is_pathfinder:
        reduction = combatant.damage_reduction
        return (Adjustment("damage reduction", WEAPON_DAMAGE, reduction),) if reduction else ()
    resistances = (
        Adjustment(
            f"resistance to {word}",
            tags_of([word]),
            amount,
            unless=tags_of(combatant.resistance_exceptions.get(word, ())),
            doubled_by=tags_of(combatant.resistance_doubled.get(word, ())),
        )
        for word, amount in combatant.resistances.items()
        if word != _CRITICAL_HITS
    )
    return tuple(sorted(resistances, key=lambda resistance: resistance.to.bit_count()))


def critical_resistance_of(ruleset: Ruleset, combatant: Combatant) -> int:
    """The resistance to critical hits, which reduces only the damage that the critical hit added."""
    return combatant.resistances.get(_CRITICAL_HITS, 0) if ruleset.is_pathfinder else 0
