"""A fighter's state in the players' words. This is for display, and is not compiled."""

import json

from scathe.rules.dice import twice_the_mean
from scathe.rules.effects.definitions import Condition, Mark, Wound
from scathe.rules.fight import Fighter
from scathe.rules.state import State, effects_of
from scathe.rules.stats import Rules
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rules.turns import is_disabled

_NAMED_AS_STORED = (
    *("hits", "injuries", "maimed", "bruised", "bloodied", "hurt", "dazed", "staggered"),
    *("dying", "wounded", "doomed", "unconscious", "asleep", "prone"),
)


def conditions_of(rules: Rules, fighter: Fighter) -> dict[str, int]:
    """Each condition's value, which is the highest of its sources. Those that are only implied are left out."""
    state = fighter.state
    if state.dead:
        return {"dead": 1}
    values = {name: int(getattr(state, name)) for name in _NAMED_AS_STORED}
    values["disabled"] = int(is_disabled(rules, fighter))
    # The house rules may have dropped the impairment since it was gained.
    if state.impaired and rules.impairment != "none":
        values[rules.impairment] = 1
    for effect in effects_of(state):
        condition = effect.condition
        if condition.bit and condition.mark == Mark.NONE:
            values[condition.name] = max(values.get(condition.name, 0), effect.value, 1)
    return {name: value for name, value in values.items() if value}


def afflictions_of(state: State) -> dict[str, int]:
    """Each affliction's stage, which is 0 during its onset."""
    afflicting = (effect for effect in effects_of(state) if effect.condition.affliction)
    return {effect.name: 0 if effect.dormant else effect.value for effect in afflicting}


def persistent_of(state: State) -> dict[str, int]:
    """The severity of each type of persistent damage. If it is rolled each turn, this is its mean rounded down."""
    return {
        DAMAGE_TYPES[damage.type]: twice_the_mean(damage.count, damage.sides, damage.flat) * damage.times // 2
        for damage in state.persistent[: state.persistent_count]
    }


def effect_in_words(condition: Condition, value: int) -> str:
    """Describe an effect, such as `clumsy 1` for a condition or `-2 to attack` for a modifier."""
    if not condition.bit:
        return ", ".join(json.loads(condition.written or "{}").get("phrases", ()))
    return f"{condition.name} {value}" if condition.valued else condition.name


def effects_of_wound(wound: Wound) -> str:
    return ", ".join(effect_in_words(change.condition, change.amount.flat) for change in wound.changes)


def wound_in_words(name: str, effects: str) -> str:
    return f"{name} ({effects})" if effects else name


def describe_wound(fighter: Fighter, name: str) -> str:
    """The name of one of the wounds that the fighter can suffer, followed by its effects."""
    wound = next(wound for choices in fighter.stats.wounds for wound in choices.wounds if wound.name == name)
    return wound_in_words(name, effects_of_wound(wound))
