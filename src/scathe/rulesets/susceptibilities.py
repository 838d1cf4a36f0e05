"""A stat block's immunities, weaknesses and resistances, as each family plays them."""

from scathe.roster.combatant import Combatant
from scathe.rules.stats import Adjustment
from scathe.rules.tags import NO_TAGS, WEAPON_DAMAGE, Tags, tags_of
from scathe.rulesets.ruleset import Ruleset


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
