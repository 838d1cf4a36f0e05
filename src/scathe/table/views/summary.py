"""Short statements about a scene: who has won, what is awaited, and what a command changed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from scathe.rules.conditions import afflictions_of, persistent_of
from scathe.rules.effects.status import can_fight
from scathe.rules.state import Effect, effects_of
from scathe.rules.stats import NONE
from scathe.rules.thresholds import steps_of
from scathe.table.engine.conditions import conditions_on, has_value
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.effects import is_named_effect
from scathe.table.model.events import Line
from scathe.table.model.records import Member
from scathe.table.rolls.answers import Ask
from scathe.table.views.current_numbers import named_thresholds


def sides_standing(board: Board) -> list[str]:
    """The sides that have someone who can act, or who will come round by itself."""
    return list(dict.fromkeys(member.side for member in board.present() if _can_fight(board, member)))


def _can_fight(board: Board, member: Member) -> bool:
    return can_fight(board.rules, board.fighter_of(member))


def is_decided(board: Board) -> bool:
    return len(sides_standing(board)) < 2 and len({member.side for member in board.members}) > 1


def is_being_fought(board: Board) -> bool:
    return board.scene.round > 0 and len(sides_standing(board)) > 1


def most_hit_points_of(board: Board, member: Member) -> int | None:
    return board.stats(member).hp - member.state.drained_hp if board.rules.hit_points else None


def hit_points_of(board: Board, member: Member) -> int | None:
    return board.stats(member).hp - member.state.damage if board.rules.hit_points else None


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
    hp = hit_points_of(board, member)
    points = (
        [f"{hp} of {most_hit_points_of(board, member)} hit points"] if hp is not None and not member.state.dead else []
    )
    if board.rules.thresholds and member.state.mended and not member.state.dead:  # Its ranks no longer give its step.
        points = [f"step {steps_of(member.state)} of the track"]
    if member.state.temp_hp and not member.state.dead:
        points.append(f"{member.state.temp_hp} temporary Hit Points")
    return ", ".join(points + conditions_in_words(board, member)) or "unhurt"


def changes_in_words(before: Board, context: CommandContext) -> Iterator[Line]:
    """How each combatant that the command changed now stands, and whether that decides the fight."""
    someone_fell = False
    for who in sorted(context.touched):
        if who < len(before.members):
            old, new = before.members[who], context.members[who]
            someone_fell |= _can_fight(context, new) != _can_fight(before, old)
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


def state_of(board: Board) -> dict[str, Any]:
    """The state as `scathe run --json` and the HTTP interface give it."""
    turn = board.scene.turn
    return {
        "round": board.scene.round,
        "turn": board.members[turn].name if turn != NONE and board.members[turn].is_here else None,
        "order": [member.name for member in board.in_order()],
        "combatants": {member.name: _member_state(board, member) for member in board.present()},
    }


def _member_state(board: Board, member: Member) -> dict[str, Any]:
    state: dict[str, Any] = {"conditions": conditions_on(board, member), "persistent": persistent_of(member.state)}
    state |= {"side": member.side, "wounds": [wound.name for wound in member.wounds]}
    state |= {"afflictions": afflictions_of(member.state), "temp_hp": member.state.temp_hp}
    state["effects"] = list(
        dict.fromkeys(effect.condition.name for effect in effects_of(member.state) if _is_listed(effect))
    )
    if board.rules.thresholds:
        state["thresholds"] = named_thresholds(board, member)
    return state | ({"hp": hit_points_of(board, member)} if board.rules.hit_points else {})


def _is_listed(effect: Effect) -> bool:
    return is_named_effect(effect) and not (effect.condition.affliction or effect.rank)
