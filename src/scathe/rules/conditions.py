"""A fighter's state in the players' words."""

from scathe.rules.dice import twice_the_mean
from scathe.rules.state import Fighter, State
from scathe.rules.stats import Rules
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rules.turns import is_disabled

_NAMED_AS_STORED = (
    *("hits", "injuries", "maimed", "bruised", "bloodied", "hurt", "dazed", "staggered"),
    *("dying", "wounded", "doomed", "unconscious", "asleep", "prone"),
)


def conditions_of(rules: Rules, fighter: Fighter) -> dict[str, int]:
    state = fighter.state
    if state.dead:
        return {"dead": 1}
    values = {name: int(getattr(state, name)) for name in _NAMED_AS_STORED}
    values["disabled"] = int(is_disabled(rules, fighter))
    if state.impaired and rules.impairment != "none":
        values[rules.impairment] = 1
    return {name: value for name, value in values.items() if value}


def persistent_of(state: State) -> dict[str, int]:
    """Each type's severity or, where its dice are rolled each turn, their mean rounded down."""
    return {
        DAMAGE_TYPES[burn.type]: twice_the_mean(burn.count, burn.sides, burn.flat) * burn.times // 2
        for burn in state.persistent[: state.persistent_count]
    }
