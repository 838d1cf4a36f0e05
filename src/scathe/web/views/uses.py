"""What a combatant has left of its limited powers."""

from typing import NamedTuple

from scathe.table.engine.power_lookup import base_name
from scathe.table.model.board import Board
from scathe.table.model.member import Member


class Uses(NamedTuple):
    """Of one power, or of a kind of slot that several draw on."""

    name: str
    size: int
    spent: int

    @property
    def left_in_words(self) -> str:
        return f"{self.size - self.spent} of {self.size} left"

    def __str__(self) -> str:
        return f"{self.name}: {self.left_in_words}"


def uses_of(board: Board, member: Member) -> list[Uses]:
    stats, found = board.stats(member), []
    for index, (pool, spent) in enumerate(zip(stats.pools, member.state.spent, strict=True)):
        powers = [power.name for power in stats.powers if power.pool == index]
        if powers and pool.size:
            is_for_one = len(set(map(base_name, powers))) == 1
            found.append(Uses(powers[0] if is_for_one else pool.name, pool.size, min(spent, pool.size)))
    return found


def spent_in_brief(uses: list[Uses]) -> str:
    """Short enough for a row of the order, and empty if nothing is spent."""
    drawn_on = [use for use in uses if use.spent]
    if len(drawn_on) > 1:
        return f"{sum(use.spent for use in drawn_on)} uses spent"
    return "".join(map(str, drawn_on))
