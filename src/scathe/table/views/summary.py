"""Short statements about a scene: who has won, what is awaited, and what a command changed."""

from collections.abc import Iterator
from typing import Any

from scathe.rules.conditions import persistent_of
from scathe.rules.dying import is_regenerating
from scathe.rules.stats import NONE
from scathe.rules.thresholds import steps_of
from scathe.rules.wounds import is_knocked_out
from scathe.table.engine.conditions import conditions_on, has_value
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.events import Line
from scathe.table.model.records import Member
from scathe.table.rolls.answers import Ask
from scathe.table.views.current_numbers import named_thresholds


def sides_standing(board: Board) -> list[str]:
    """The sides that have someone able to act or still regenerating. A sleeper may yet wake, and counts."""
    standing = (
        each.side
        for each in board.present()
        if not is_knocked_out(each.state) or is_regenerating(board.fighter_of(each))
    )
    return list(dict.fromkeys(standing))


def is_decided(board: Board) -> bool:
    return len(sides_standing(board)) < 2 and len({each.side for each in board.members}) > 1


def is_being_fought(board: Board) -> bool:
    return board.scene.round > 0 and len(sides_standing(board)) > 1


def hit_points_of(board: Board, member: Member) -> int | None:
    return board.stats(member).hp - member.state.damage if board.rules.hit_points else None


def conditions_in_words(board: Board, member: Member) -> list[str]:
    words = [f"{name} {value}" if has_value(name) else name for name, value in conditions_on(board, member).items()]
    return words + [f"persistent {kind} {value}" for kind, value in persistent_of(member.state).items()]


def health_in_words(board: Board, member: Member) -> str:
    hp = hit_points_of(board, member)
    points = [f"{hp} of {board.stats(member).hp} hit points"] if hp is not None and not member.state.dead else []
    if board.rules.thresholds and member.state.mended and not member.state.dead:  # Its ranks no longer give its step.
        points = [f"step {steps_of(member.state)} of the track"]
    return ", ".join(points + conditions_in_words(board, member)) or "unhurt"


def changes_in_words(before: Board, context: CommandContext) -> Iterator[Line]:
    """How each combatant that the command changed now stands, and whether that decides the fight."""
    someone_fell = False
    for who in sorted(context.touched):
        if who < len(before.members):
            old, new = before.members[who], context.members[who]
            someone_fell |= _ability_to_fight(new) != _ability_to_fight(old)
            if (
                old.is_here
                and new.is_here
                and (health := health_in_words(context, new)) != health_in_words(before, old)
            ):
                gained = [each.name for each in new.wounds if each not in old.wounds]
                yield Line("change", f"{new.name}: {health}" + (f" (new: {', '.join(gained)})" if gained else ""))
    if someone_fell and is_decided(context) and not is_decided(before):
        standing = sides_standing(context)
        yield Line("reminder", f"Only the side {standing[0]!r} can still fight" if standing else "Nobody can fight on")


def _ability_to_fight(member: Member) -> tuple[bool, bool, str]:
    return member.state.unconscious, member.state.dead, member.presence


def waiting_for(board: Board, ask: Ask) -> str:
    name = board.members[ask.who].name if 0 <= ask.who < len(board.members) else "the GM"
    if ask.is_choice:
        return f"Waiting for {name} to decide on {ask.label}"
    note = "; the table doubles it" if ask.doubled else ""
    return f"Waiting for {name} to roll {ask.title} ({ask.dice}){' for a critical hit' if ask.critical else ''}{note}"


def state_of(board: Board) -> dict[str, Any]:
    """The state as `scathe run --json` and the HTTP interface give it."""
    turn = board.scene.turn
    return {
        "round": board.scene.round,
        "turn": board.members[turn].name if turn != NONE and board.members[turn].is_here else None,
        "order": [each.name for each in board.in_order()],
        "combatants": {each.name: _member_state(board, each) for each in board.present()},
    }


def _member_state(board: Board, member: Member) -> dict[str, Any]:
    state: dict[str, Any] = {"conditions": conditions_on(board, member), "persistent": persistent_of(member.state)}
    state |= {"side": member.side, "wounds": [each.name for each in member.wounds]}
    state["effects"] = [each.name for each in member.effects if not each.is_condition]
    if board.rules.thresholds:
        state["thresholds"] = named_thresholds(board, member)
    return state | ({"hp": hit_points_of(board, member)} if board.rules.hit_points else {})
