"""Reminders for the GM of what is due in this turn or, between fights, of who can be treated when."""

from collections.abc import Iterator

from scathe.rules.dice import NONE
from scathe.rules.dying import death_at, is_regenerating
from scathe.rules.effects.definitions import Edge
from scathe.rules.state import effects_of
from scathe.rules.state_in_words import persistent_of
from scathe.table.engine.game_time import span
from scathe.table.engine.turn_changes import actions_left_to, is_surprised
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.wording import counted


def due_now(board: Board, counts_actions: bool = True) -> list[str]:
    """What the GM should have in mind during this turn; between fights, who can be treated when.

    Without `counts_actions`, its actions are mentioned only if the turn has none at all.
    """
    if board.scene.turn == NONE:
        return list(_care_due(board))
    member = board.members[board.scene.turn]
    is_left_out = not counts_actions and (member.state.actions_spent or actions_left_to(board, member))
    actions = () if is_left_out else _actions(board, member)
    return [*actions, *_this_turn(board, member), *_running_out(board, member), *_dying(board)]


def _actions(board: Board, member: Member) -> Iterator[str]:
    state, name, actions = member.state, member.name, actions_left_to(board, member)
    if state.dead:
        return
    if is_surprised(board, member):
        yield f"{name} is surprised, and does nothing this round"
    elif state.actions_spent:
        yield f"{name} has {counted(actions, 'action')} left"
    elif actions != board.rules.actions:
        yield f"{name} has {counted(actions, 'action')}" if actions else f"{name} cannot act"


def _this_turn(board: Board, member: Member) -> Iterator[str]:
    state, name = member.state, member.name
    if state.dead:
        return
    if state.prone and not state.unconscious:
        yield f"{name} is prone until it stands"
    if member.delay == "no":
        yield from _ongoing_harm(board, member)
    if board.stats(member).regeneration and not is_regenerating(board.fighter_of(member)):
        yield f"{name}'s regeneration is stopped"


def _ongoing_harm(board: Board, member: Member) -> Iterator[str]:
    faces = "takes" if board.rules.hit_points else "saves against"
    for kind, severity in persistent_of(member.state).items():
        yield f"As this turn ends, {member.name} {faces} persistent {kind} {severity}"
    for effect in effects_of(member.state):
        if effect.condition.affliction and effect.next_save <= 1 and not effect.dormant:
            yield f"As this turn ends, {member.name} saves against {effect.name}"


def _running_out(board: Board, current: Member) -> Iterator[str]:
    for member in board.present():
        if member.delay == "waiting":
            yield f"{member.name} is delaying, and can act after this turn"
        for effect in effects_of(member.state):
            if (effect.edge, effect.whose, effect.turns) == (Edge.END, current.id, 0):
                unless = ", unless it is sustained" if effect.sustained else ""
                yield f"As this turn ends, so does {member.name}'s {effect.condition.name}{unless}"


def _dying(board: Board) -> Iterator[str]:
    for member in board.present():
        if member.state.dying and board.stats(member).always_rolls:
            counts = board.rules.pathfinder or board.ruleset.family == "soak"
            at = f" {member.state.dying}, and dies at {death_at(board.fighter_of(member))}" if counts else ""
            yield f"{member.name} is Dying{at}"


def _care_due(board: Board) -> Iterator[str]:
    yield from _dying(board)
    for member in board.members:
        if member.presence == "benched":
            yield f"{member.name} sits out: its stat block lacks numbers that {board.ruleset.name} needs"
        for kind, time in member.cared_for:
            if member.is_here and not member.state.dead and time > board.scene.clock:
                yield f"{member.name} can have more {kind} in {span(time - board.scene.clock)}"
