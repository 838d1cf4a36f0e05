"""Which sides can still fight, and so whether a fight is decided."""

from scathe.rules.effects.status import can_fight
from scathe.table.model.board import Board
from scathe.table.model.member import Member


def sides_standing(board: Board) -> list[str]:
    """The sides that have someone who can act, or who will come round by itself."""
    sides: list[str] = []
    for member in board.present():
        if member.side not in sides and can_still_fight(board, member):
            sides.append(member.side)
    return sides


def can_still_fight(board: Board, member: Member) -> bool:
    return can_fight(board.rules, board.fighter_of(member))


def is_decided(board: Board) -> bool:
    return len(sides_standing(board)) < 2 and len({member.side for member in board.members}) > 1


def is_being_fought(board: Board) -> bool:
    return board.scene.round > 0 and len(sides_standing(board)) > 1
