"""The wound that comes with a rank of Bloodied or Maimed. No die decides it, so it can be read from a printed table.

A wound is one or more effects that remember their rank, and `remove_ended` takes them away when that rank goes.
"""

from scathe.rules.damage_sources import Attack
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Change, Wound
from scathe.rules.effects.gaining import fill_slot
from scathe.rules.effects.status import add_to_summary, slots_to_search
from scathe.rules.fight import Fighter
from scathe.rules.state import State, wound_ranks
from scathe.rules.tags import UNTYPED

MAX_WOUNDS = 5
"""Further ranks bring no wound, so that a fighter who is healed again and again never runs out of effect slots."""
MAX_EFFECTS_OF_A_WOUND = 3


def wounding_type(attack: Attack, target: Fighter) -> int:
    """The first of the blow's damage types that the target is not immune to."""
    for part in attack.parts:
        if not part.tags & target.stats.immunities:
            return part.type
    return UNTYPED


def leave_wounds(dice: Dice, target: Fighter, damage_type: int, ranks: int) -> None:
    """Give the target a wound for each of the `ranks` that it is about to gain."""
    state, choices = target.state, target.stats.wounds[damage_type].wounds
    first = wound_ranks(state) + 1
    for rank in range(first, min(first + ranks, MAX_WOUNDS + 1) if len(choices) else first):
        give_wound(dice, target, choices[_choose_wound(state, choices)], rank)


def give_wound(dice: Dice, target: Fighter, wound: Wound, rank: int) -> None:
    for change in wound.changes:
        if not change.condition.bit & target.stats.condition_immunities:
            _add_effect(target.state, change, rank)
    dice.note_about("wound", target.who, rank, wound.name)


def _choose_wound(state: State, choices: tuple[Wound, ...]) -> int:
    """Choose a wound by counting one place along the row for each of the victim's ranks.

    Wounds that the victim already has are skipped.
    """
    ranks = state.bruised + state.bloodied + state.hits + state.injuries + state.maimed
    index = ranks % len(choices)
    for _ in range(len(choices)):
        if not _has_wound(state, choices[index]):
            break
        index = index + 1 if index + 1 < len(choices) else 0
    return index


def _has_wound(state: State, wound: Wound) -> bool:
    for index in range(slots_to_search(state, wound.key)):
        if state.effects[index].rank and state.effects[index].origin == wound.key:
            return True
    return False


def _add_effect(state: State, change: Change, rank: int) -> None:
    """Add one effect of a wound. Its value includes that of earlier wounds with the same condition.

    The latest wound is treated first, so the effect that remains then has the right value.
    """
    if state.effect_count == len(state.effects):
        return
    earlier = 0
    adds_up = change.condition.valued and state.conditions & change.condition.bit
    for index in range(state.effect_count if adds_up else 0):
        effect = state.effects[index]
        if effect.rank and effect.condition.key == change.condition.key:
            earlier = max(earlier, effect.value)
    effect = state.effects[state.effect_count]
    fill_slot(effect, change, change.amount.flat + earlier, NONE)
    effect.rank = rank
    state.effect_count += 1
    add_to_summary(state, effect)
