"""Names one turn of one fight, for choices that hold only until that turn ends."""

from scathe.table.model.board import Board


def turn_key(board: Board) -> str:
    return f"{board.number}.{board.scene.round}.{board.scene.turn}"
