"""Turns an outcome that the GM forces into the number that a rule uses in place of its own."""

from typing import get_args

from scathe.errors import ScatheError, located, unknown
from scathe.roster.words import word
from scathe.rules.degrees import FAILURE, SUCCESS
from scathe.rules.ladder import Drop, Ladder
from scathe.table.model.board import Board
from scathe.table.rolls.roll_options import AttackOutcome, Degree, ForcedOutcome


def forced_result(board: Board, target: int, outcome: ForcedOutcome, label: str, value: int) -> int | None:
    """The value that replaces a rule's result, or `None` if the forced outcome does not cover that result."""
    if label == "attack" and outcome.attack:
        return FAILURE + get_args(AttackOutcome).index(outcome.attack)
    if label == "attack" and outcome.row is not None:
        return max(value, SUCCESS)
    if label == "threat" and outcome.attack:
        return 0
    if label == "degree" and outcome.degree:
        degree = get_args(Degree).index(outcome.degree)
        return degree if board.rules.pathfinder else min(max(degree, FAILURE), SUCCESS)
    if label == "row" and outcome.row is not None:
        with located("outcome"):
            return _row_named(board.stats(board.members[target]).ladder, outcome.row)
    return None


def _row_named(ladder: Ladder, typed: str) -> int:
    """The row of this name or number, or else the first that this word describes."""
    wanted = word(typed)
    if wanted.isdecimal():
        if int(wanted) >= len(ladder.rows):
            raise ScatheError(f"there is no row {wanted}; use 0 to {len(ladder.rows) - 1}")
        return int(wanted)
    names = [word(row.name) for row in ladder.rows]
    if wanted in names:
        return names.index(wanted)
    for index, row in enumerate(ladder.rows):
        if (
            wanted in names[index].split("-")
            or (wanted == "down" and row.drop != Drop.NONE)
            or (wanted in ("unharmed", "none") and not row.harms)
        ):
            return index
    raise unknown("row", typed, dict.fromkeys(row.name for row in ladder.rows))
