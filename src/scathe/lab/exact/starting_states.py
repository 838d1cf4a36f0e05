"""The states that a combatant may begin a fight in. There are several if a starting condition's value is dice."""

from collections.abc import Hashable

from scathe.lab.exact.enumeration import Budget, chances
from scathe.rules.dice import Dice
from scathe.rules.fight import Fight, Fighter, connect
from scathe.rules.reinforcements import begin_with_conditions
from scathe.rules.state import copy_state, effects_of, fresh_state, scalars_of
from scathe.rules.stats import Rules, Stats

_STEPS_PER_START = 50


def starting_states(rules: Rules, who: int, stats: Stats, budget: Budget) -> list[tuple[Fighter, float]]:
    """Each starting state with its chance. `who` is 0 or 1. States that differ only in durations count as one."""
    if not stats.starts_with:
        return [(Fighter(who, stats, fresh_state(stats)), 1.0)]
    found: dict[Hashable, Fighter] = {}

    def rule(dice: Dice) -> Hashable:
        budget.spend(_STEPS_PER_START)
        pair = [Fighter(index, stats, copy_state(fresh_state(stats), 0, len(stats.starts_with))) for index in (0, 1)]
        fight, state = Fight(rules, pair), pair[who].state
        connect(fight)
        begin_with_conditions(dice, fight, pair[who])
        key = (scalars_of(state), *((effect.condition.key, effect.value) for effect in effects_of(state)))
        found[key] = pair[who]
        return key

    return [(found[key], chance) for key, chance in chances(rule, budget, merge=False).items()]
