"""Questions about a combatant's effects, and copies of its state in which they are changed."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from scathe.rules.dice import NONE
from scathe.rules.effects.status import refresh
from scathe.rules.fight import Fighter
from scathe.rules.rest import renumber
from scathe.rules.state import Effect, State, copy_state, effects_of
from scathe.rules.stats import Rules
from scathe.table.model.member import EffectNote, Member


def is_named_effect(effect: Effect) -> bool:
    """Whether the effect has a name of its own, like a spell's bonus or a poison, rather than a condition's name."""
    return not (effect.condition.bit or effect.condition.mark)


def note_on(member: Member, effect: Effect) -> EffectNote | None:
    if effect.source != NONE or not is_named_effect(effect):
        return None
    return next((note for note in member.effect_notes if note.name == effect.name), None)


def is_secret(member: Member, effect: Effect) -> bool:
    note = note_on(member, effect)
    return note is not None and note.secret


def with_effects(state: State, effects: Iterable[Effect]) -> State:
    """A copy of the state that has these effects in place of its own. The caller refreshes it."""
    kept = list(effects)
    return copy_state(replace(state, effects=kept, effect_count=len(kept)))


def fighter_with(rules: Rules, fighter: Fighter, effects: Iterable[Effect]) -> Fighter:
    """A copy of the fighter that has these effects in place of its own."""
    copy = replace(fighter, state=with_effects(fighter.state, effects))
    refresh(rules, copy)
    return copy


def without_secrets(rules: Rules, member: Member, fighter: Fighter) -> Fighter:
    """The member's fighter as players know it."""
    if not any(note.secret for note in member.effect_notes):
        return fighter
    return fighter_with(
        rules, fighter, (effect for effect in effects_of(member.state) if not is_secret(member, effect))
    )


def renumbered(state: State, owner: int, numbers: Mapping[int, int]) -> State:
    """A copy for a fight in which `numbers` gives each fighter's new index, and `owner` is this one's."""
    effects = [replace(effect) for effect in effects_of(state)]
    for effect in effects:
        source, versus, whose = (numbers.get(who, NONE) for who in (effect.source, effect.versus, effect.whose))
        renumber(effect, owner, source, versus, whose)
    copy = with_effects(state, (effect for effect in effects if not effect.ended))
    copy.last_target = numbers.get(state.last_target, NONE)
    return copy
