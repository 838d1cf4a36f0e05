"""Short statements in words: how a combatant is, what a command changed, and what it is waiting for."""

from collections import Counter
from collections.abc import Iterator

from scathe.rules.dice import NONE
from scathe.rules.state import effects_of
from scathe.rules.state_in_words import afflictions_of, persistent_of
from scathe.rules.thresholds import steps_of
from scathe.table.engine.context import CommandContext
from scathe.table.engine.setting_conditions import conditions_on, has_value
from scathe.table.model.board import Board
from scathe.table.model.events import Line
from scathe.table.model.member import Member
from scathe.table.rolls.answers import Ask
from scathe.table.views.current_numbers import hit_points_of, max_hit_points_of
from scathe.table.views.victory import can_still_fight, is_decided, sides_standing


def shown_value(board: Board, member: Member, condition: str, value: int) -> int | None:
    """A condition's value, if it has one. Stunned has none while a duration stands in for it."""
    sources = (effect for effect in effects_of(member.state) if effect.condition.name == condition)
    is_for_a_duration = any(effect.condition.bit and effect.condition.valued and not effect.value for effect in sources)
    return value if has_value(board.ruleset, condition) and not is_for_a_duration else None


def conditions_in_words(board: Board, member: Member) -> list[str]:
    words = [
        name if shown_value(board, member, name, value) is None else f"{name} {value}"
        for name, value in conditions_on(board, member).items()
    ]
    words += [f"{name} stage {stage}" for name, stage in afflictions_of(member.state).items()]
    return words + [f"persistent {kind} {value}" for kind, value in persistent_of(member.state).items()]


def health_in_words(board: Board, member: Member) -> str:
    points = () if member.state.dead else _points_in_words(board, member)
    return ", ".join([*points, *conditions_in_words(board, member)]) or "unhurt"


def _points_in_words(board: Board, member: Member) -> Iterator[str]:
    hp = hit_points_of(board, member)
    if hp is not None:
        yield f"{hp} of {max_hit_points_of(board, member)} hit points"
    if board.rules.thresholds and member.state.mended:  # After healing, its step cannot be worked out from its ranks.
        yield f"step {steps_of(member.state)} of the track"
    if member.state.temp_hp:
        yield f"{member.state.temp_hp} temporary Hit Points"


def changes_in_words(before: Board, context: CommandContext) -> Iterator[Line]:
    """How each combatant that the command changed now stands, and whether that decides the fight."""
    someone_fell = False
    for who in sorted(context.touched):
        if who < len(before.members):
            old, new = before.members[who], context.members[who]
            someone_fell |= can_still_fight(context, new) != can_still_fight(before, old)
            if (
                old.is_here
                and new.is_here
                and (health := health_in_words(context, new)) != health_in_words(before, old)
            ):
                gained = [wound.name for wound in (Counter(new.wounds) - Counter(old.wounds)).elements()]
                yield Line("change", f"{new.name}: {health}" + (f" (new: {', '.join(gained)})" if gained else ""))
    if someone_fell and is_decided(context) and not is_decided(before):
        standing = sides_standing(context)
        yield Line("reminder", f"Only the side {standing[0]!r} can still fight" if standing else "Nobody can fight on")


def _choice_in_words(board: Board, ask: Ask) -> str:
    return ask.label if ask.against == NONE else f"{ask.label} on {board.members[ask.against].name}"


def could_use(board: Board, ask: Ask) -> str:
    return f"{board.members[ask.who].name} could use {_choice_in_words(board, ask)}"


def waiting_for(board: Board, ask: Ask) -> str:
    name = board.members[ask.who].name if 0 <= ask.who < len(board.members) else "the GM"
    if ask.is_choice:
        return f"Waiting for {name} to decide on {_choice_in_words(board, ask)}"
    note = "; the table doubles it" if ask.doubled else ""
    return f"Waiting for {name} to roll {ask.title} ({ask.dice}){' for a critical hit' if ask.critical else ''}{note}"
