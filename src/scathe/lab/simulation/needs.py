"""Which groups of rules a day of fights needs. The simulator skips the others, which cannot change its result."""

from collections.abc import Sequence
from typing import NamedTuple

from scathe.encounters import Encounter
from scathe.lab.simulation.strategies import moves, tactical_actions
from scathe.rules.numbers import Number
from scathe.rules.state import State, effects_of
from scathe.rulesets import rules_of
from scathe.rulesets.wound_tables import conditions_of_wounds, has_wound_table


class Needs(NamedTuple):
    """Each field is explained where `Rules` has it."""

    abilities: bool
    effects: bool
    fallen_matter: bool


def needs_of(day: Sequence[Encounter], states: Sequence[State], is_told: bool) -> Needs:
    """`states` are those of a fight under way. A day that `is_told` blow by blow shows every wound and modifier."""
    if any(map(_has_abilities, day)) or any(not effect.rank for state in states for effect in effects_of(state)):
        return Needs(abilities=True, effects=True, fallen_matter=True)
    fallen_matter = is_told or len(day) > 1 or bool(states) or _fallen_matter(day[0])
    effects = (
        any(stats.innate.numbers or stats.temp_hp for encounter in day for stats in encounter.stats)
        or any(state.effect_count or state.temp_hp or state.asleep or state.prone for state in states)
        or any(_deals_wounds(encounter, fallen_matter) for encounter in day)
        # Thresholds usually come with wounds, so one kernel serves them with or without.
        or any(encounter.ruleset.thresholds for encounter in day)
    )
    return Needs(False, effects, fallen_matter)


def _has_abilities(encounter: Encounter) -> bool:
    """Whether anyone does more than Strike, raise a shield and give first aid."""
    return any(
        stats.powers
        or stats.starts_with
        or who.companion_of
        or moves(encounter, who)
        or ((who.skills or encounter.ruleset.action) and any(tactical_actions(encounter, who)))
        for who, stats in zip(encounter.combatants, encounter.stats, strict=True)
    )


def _fallen_matter(encounter: Encounter) -> bool:
    """Whether anyone who is down can get up, be helped or be harmed, or can have a modifier to recovery checks."""
    rules = rules_of(encounter.ruleset)
    conditions = (rules.prone, rules.unconscious, *conditions_of_wounds(encounter.stats))
    return (
        any(stats.has_upkeep or any(attack.persistent for attack in stats.attacks) for stats in encounter.stats)
        or any(who.medicine is not None for who in encounter.combatants)
        or any(encounter.tactics_of(side).finish_fallen for side in encounter.sides)
        or any(condition.numbers & Number.RECOVERY for condition in conditions)
    )


def _deals_wounds(encounter: Encounter, fallen_matter: bool) -> bool:
    leaves_standing = any((rung.bloodied or rung.maimed) and not rung.drop for rung in encounter.ruleset.rungs)
    return has_wound_table(encounter.ruleset) and (leaves_standing or fallen_matter)
