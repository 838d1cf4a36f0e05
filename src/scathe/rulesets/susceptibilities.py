"""A stat block's immunities, weaknesses and resistances, as each family plays them."""

from scathe.roster.combatant import Combatant
from scathe.rules.effects.records import Conditions
from scathe.rules.stats import Adjustment
from scathe.rules.tags import WEAPON_DAMAGE, Tags, tags_of
from scathe.rulesets.conditions import bits_of
from scathe.rulesets.ruleset import Ruleset

_CRITICAL_HITS = "critical-hits"
_ALSO_IMMUNE_TO = {"fear-effects": "frightened", "unconscious": "asleep"}


def has_void_healing(who: Combatant) -> bool:
    if who.void_healing is not None:
        return who.void_healing
    return "undead" in who.traits or "vitality" in who.weaknesses


def immunities_of(ruleset: Ruleset, who: Combatant) -> Tags:
    # Immunity to magic stops spells. An enchanted sword still cuts.
    words = ["spells" if word == "magical" else word for word in who.immunities]
    if ruleset.is_pathfinder:  # Vitality harms only the undead, and void only the living.
        words.append("void" if has_void_healing(who) else "vitality")
    return tags_of(words)


def condition_immunities_of(ruleset: Ruleset, who: Combatant) -> Conditions:
    return bits_of(ruleset, [*who.immunities, *(_ALSO_IMMUNE_TO.get(word, word) for word in who.immunities)])


def weaknesses_of(ruleset: Ruleset, who: Combatant) -> tuple[Adjustment, ...]:
    highest_first = sorted(who.weaknesses.items() if ruleset.is_pathfinder else (), key=lambda entry: -entry[1])
    return tuple(Adjustment(f"weakness to {word}", tags_of([word]), amount) for word, amount in highest_first)


def resistances_of(ruleset: Ruleset, who: Combatant) -> tuple[Adjustment, ...]:
    if not ruleset.is_pathfinder:
        return (Adjustment("damage reduction", WEAPON_DAMAGE, who.damage_reduction),) if who.damage_reduction else ()
    resistances = (
        Adjustment(
            f"resistance to {word}",
            tags_of([word]),
            amount,
            unless=tags_of(who.resistance_exceptions.get(word, ())),
            doubled_by=tags_of(who.resistance_doubled.get(word, ())),
        )
        for word, amount in who.resistances.items()
        if word != _CRITICAL_HITS
    )
    return tuple(sorted(resistances, key=lambda resistance: resistance.to.bit_count()))


def critical_resistance_of(ruleset: Ruleset, who: Combatant) -> int:
    """It takes off only what the critical hit added."""
    return who.resistances.get(_CRITICAL_HITS, 0) if ruleset.is_pathfinder else 0
