"""The state of a scene as `scathe run --json` and the HTTP API give it."""

from typing import Any

from scathe.rules.conditions import afflictions_of, persistent_of
from scathe.rules.dice import NONE
from scathe.rules.state import Effect, effects_of
from scathe.table.engine.setting_conditions import conditions_on
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.member_effects import is_named_effect
from scathe.table.views.current_numbers import hit_points_of, named_thresholds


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
