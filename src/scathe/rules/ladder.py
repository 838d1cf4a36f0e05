"""The ladder that every wound ruleset shares: a margin finds a row, and the row says what happens."""

from dataclasses import dataclass
from enum import IntEnum

WIDEST_MARGIN = 100


class Drop(IntEnum):
    NONE = 0
    UNCONSCIOUS = 1
    DYING = 2
    DEAD = 3


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    harms: bool = False
    hits: int = 0
    injuries: int = 0
    maimed: int = 0
    bruised: int = 0
    bloodied: int = 0
    impaired: int = 0
    staggered: int = 0
    dazed: int = 0
    hurt: int = 0
    wounded: int = 0
    disabled: int = 0
    drop: Drop = Drop.NONE


@dataclass(frozen=True, slots=True)
class Ladder:
    rows: tuple[Row, ...]
    """The rows, from no harm to the worst."""
    starts: tuple[int, ...]
    """The least margin of each row after the first."""
    row_by_margin: tuple[int, ...]


def make_ladder(rows: tuple[Row, ...], starts: tuple[int, ...]) -> Ladder:
    margins = range(-WIDEST_MARGIN, WIDEST_MARGIN + 1)
    return Ladder(rows, starts, tuple(sum(margin >= start for start in starts) for margin in margins))


def row_at(ladder: Ladder, margin: int) -> int:
    if not -WIDEST_MARGIN <= margin <= WIDEST_MARGIN:
        return 0 if margin < 0 else len(ladder.starts)
    return ladder.row_by_margin[margin + WIDEST_MARGIN]


def shifted(ladder: Ladder, row: int, steps: int) -> int:
    """The row that is `steps` worse than `row`, stopping at either end of the ladder."""
    return min(max(row + steps, 0), len(ladder.rows) - 1)
