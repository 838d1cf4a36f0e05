"""The state of a scene as `scathe run --json` and the HTTP API give it."""

from typing import NotRequired, TypedDict

from scathe.rules.dice import NONE
from scathe.rules.state import Effect, effects_of
from scathe.rules.state_in_words import afflictions_of, persistent_of
from scathe.table.engine.setting_conditions import conditions_on
from scathe.table.model.board import Board
from scathe.table.model.events import Event
from scathe.table.model.member import Member
from scathe.table.model.member_effects import is_named_effect
from scathe.table.views.current_numbers import hit_points_of, named_thresholds


class CombatantState(TypedDict):
    conditions: dict[str, int]
    persistent: dict[str, int]
    side: str
    wounds: list[str]
    afflictions: dict[str, int]
    temp_hp: int
    effects: list[str]
    thresholds: NotRequired[dict[str, int | None]]
    hp: NotRequired[int]


class SceneState(TypedDict):
    round: int
    turn: str | None
    order: list[str]
    combatants: dict[str, CombatantState]
    waiting: str | None
    """The question at which a command has stopped, if there is one."""


def state_of(board: Board, waiting: Event | None = None) -> SceneState:
    turn = board.scene.turn
    return {
        "round": board.scene.round,
        "turn": board.members[turn].name if turn != NONE and board.members[turn].is_here else None,
        "order": [member.name for member in board.in_order()],
        "combatants": {member.name: _member_state(board, member) for member in board.present()},
        "waiting": waiting.lines[-1].text if waiting else None,
    }


def _member_state(board: Board, member: Member) -> CombatantState:
    effects = (effect.condition.name for effect in effects_of(member.state) if _is_listed(effect))
    state = CombatantState(
        conditions=conditions_on(board, member),
        persistent=persistent_of(member.state),
        side=member.side,
        wounds=[wound.name for wound in member.wounds],
        afflictions=afflictions_of(member.state),
        temp_hp=member.state.temp_hp,
        effects=list(dict.fromkeys(effects)),
    )
    if board.rules.thresholds:
        state["thresholds"] = named_thresholds(board, member)
    if (hit_points := hit_points_of(board, member)) is not None:
        state["hp"] = hit_points
    return state


def _is_listed(effect: Effect) -> bool:
    return is_named_effect(effect) and not (effect.condition.affliction or effect.rank)
