"""Decides what players may read of each line of the log."""

from scathe.table.model.board import Board
from scathe.table.model.events import Line


def text_for_players(board: Board, line: Line) -> str | None:
    """What players may read of a line now. One about someone who has since been hidden or masked is withheld."""
    if line.named is None:
        return None if line.public and any(member.hidden or member.mask for member in board.members) else line.public
    is_secret = (board.members[who].hidden or board.members[who].mask not in (None, name) for who, name in line.named)
    return None if any(is_secret) else line.public
