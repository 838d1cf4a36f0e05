"""The wounds that a wound table has dealt, as a combatant's effects record them."""

from itertools import groupby
from typing import NamedTuple

from scathe.rules.state import Effect, State, effects_of
from scathe.rules.state_in_words import effect_in_words, wound_in_words
from scathe.table.model.member import Member


class DealtWound(NamedTuple):
    rank: int
    name: str
    conditions: tuple[str, ...]
    effects: str
    """What this wound alone adds, in words."""


def wound_effects(state: State) -> list[Effect]:
    return [effect for effect in effects_of(state) if effect.rank]


def dealt_wounds(state: State) -> list[DealtWound]:
    wounds = []
    for (rank, name), group in groupby(wound_effects(state), lambda effect: (effect.rank, effect.name)):
        effects = list(group)
        words = [effect_in_words(effect.condition, own_value(state, effect)) for effect in effects]
        conditions = tuple(effect.condition.name for effect in effects)
        wounds.append(DealtWound(rank, name, conditions, ", ".join(filter(None, words))))
    return wounds


def wounds_in_words(member: Member) -> list[str]:
    """Each of `member.wounds` with what it does, such as `cut hamstring (clumsy 1)`."""
    effects = {wound.name: wound.effects for wound in dealt_wounds(member.state)}
    return [wound_in_words(wound.name, effects.get(wound.name, "")) for wound in member.wounds]


def own_value(state: State, effect: Effect) -> int:
    """What this wound alone adds to a condition. Its effect's value also includes what earlier wounds added."""
    same = (other for other in wound_effects(state) if other.condition.key == effect.condition.key)
    earlier = max((other.value for other in same if other.rank < effect.rank), default=0)
    return max(effect.value - earlier, 0) if effect.condition.valued else effect.value


def remove_rank(state: State, rank: int) -> None:
    """Flag the wound at this rank as ended. Later wounds move down a rank, and no longer count its values."""
    effects = wound_effects(state)
    ending = [effect for effect in effects if effect.rank == rank]
    values = {effect.condition.key: own_value(state, effect) for effect in ending if effect.condition.valued}
    for effect in effects:
        effect.ended = effect.rank == rank
        if effect.rank > rank:
            effect.rank -= 1
            effect.value -= values.get(effect.condition.key, 0)
