"""The numbers of a stat block as the rules in force read them, and its attacks in a line each."""

from collections.abc import Iterator
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.rules.stats import Stats
from scathe.rulesets import Ruleset, rules_of, stats_of
from scathe.rulesets.conversions import conversions_of, not_modelled_of
from scathe.rulesets.tracks import thresholds_at
from scathe.table.views.current_numbers import defense_name
from scathe.web.views.ability_wording import harm_in_words
from scathe.web.views.wording import signed

SHORT_SAVES = {"Fortitude": "Fort", "Reflex": "Ref", "Will": "Will"}


class Block(NamedTuple):
    numbers: dict[str, object]
    attacks: list[tuple[str, str]]
    defenses: dict[str, str]
    conversions: list[str]
    not_modelled: list[str]
    lacking: str
    """Why these rules cannot play it, if they cannot."""


def block_of(ruleset: Ruleset, who: Combatant, known_stats: Stats | None = None) -> Block:
    """`known_stats` saves reading the stat block for the rules a second time."""
    numbers: dict[str, object] = {}
    lacking = ""
    try:
        rules, stats = rules_of(ruleset), known_stats or stats_of(ruleset, who)
        numbers[defense_name(rules)] = int(stats.defense)
        if ruleset.thresholds:
            numbers["Thresholds"] = " / ".join(map(str, thresholds_at(rules, stats, steps=0)))
        else:
            numbers |= {rules.check_name: signed(stats.check_bonus)} if ruleset.rungs else {"HP": stats.hp}
        numbers["Init"] = signed(stats.initiative)
        if ruleset.rolls_damage:
            numbers |= dict(zip(SHORT_SAVES.values(), map(signed, stats.saves), strict=True))
        else:
            numbers["Strength"] = signed(who.strength)
    except ScatheError as refusal:
        lacking = str(refusal)
    harms = (*(attack.restated(ruleset.is_pathfinder) for attack in who.attack), *who.power)
    return Block(
        numbers,
        [(harm.name, harm_in_words(ruleset, harm)) for harm in harms],
        {name: text for name, text in _defenses(ruleset, who) if text},
        [*who.conversions, *conversions_of(ruleset, who)],
        not_modelled_of(ruleset, who),
        lacking,
    )


def _defenses(ruleset: Ruleset, who: Combatant) -> Iterator[tuple[str, str]]:
    if not ruleset.is_pathfinder:
        yield "Damage reduction", str(who.damage_reduction or "")
        return
    yield "Immunities", ", ".join(who.immunities)
    yield "Weaknesses", ", ".join(f"{kind} {amount}" for kind, amount in who.weaknesses.items())
    yield "Resistances", ", ".join(_resistance(who, kind) for kind in who.resistances)
    yield "Hardness", str(who.hardness or "")
    yield "Shield", f"{signed(who.shield.bonus)}, Hardness {who.shield.hardness}" if who.shield else ""
    if who.regeneration:
        stopped_by = " or ".join(who.regeneration.stopped_by)
        yield "Regeneration", f"{who.regeneration.amount}" + (f" (stopped by {stopped_by})" if stopped_by else "")
    yield "Fast healing", str(who.fast_healing or "")
    yield "Sneak attack", str(who.sneak_attack or "")
    yield "Pack Attack", str(who.pack_attack or "")
    yield "Always", "; ".join(who.modifiers)


def _resistance(who: Combatant, kind: str) -> str:
    """Such as `all 5 (except force; doubled against non-magical)`."""
    clauses = {"except": who.resistance_exceptions.get(kind), "doubled against": who.resistance_doubled.get(kind)}
    notes = "; ".join(f"{opening} {', '.join(words)}" for opening, words in clauses.items() if words)
    return f"{kind} {who.resistances[kind]}" + (f" ({notes})" if notes else "")
