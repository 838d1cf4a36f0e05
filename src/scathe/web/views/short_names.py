"""Leaves the level out of names such as `Valeros (Level 3)`, wherever that cannot confuse two combatants."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from scathe.library import short_name
from scathe.table.model.board import Board
from scathe.table.model.member import Member


def name_shortener(board: Board) -> Callable[[str], str]:
    """A function that shortens the names of the board's combatants in any text."""
    return _shortener(tuple(member.name for member in board.members))


def public_name_shortener(board: Board) -> Callable[[str], str]:
    """The same for players. It knows only the names that they can see, so a hidden namesake changes nothing."""
    return _shortener(tuple(member.public_name for member in board.present() if not member.hidden))


@lru_cache(maxsize=8)
def _shortener(names: tuple[str, ...]) -> Callable[[str], str]:
    short = {name: short_name(name) for name in names}
    times_used = Counter(name.casefold() for name in short.values())
    replaced = {name: brief for name, brief in short.items() if brief != name and times_used[brief.casefold()] == 1}
    if not replaced:
        return str
    pattern = re.compile("|".join(map(re.escape, sorted(replaced, key=len, reverse=True))))
    return lambda text: pattern.sub(lambda found: replaced[found[0]], text)


def names_of(members: Iterable[Member], short: Callable[[str], str]) -> dict[str, str]:
    """The options of a choice among combatants: each one's whole name, and the name that is shown."""
    return {member.name: short(member.name) for member in members}
