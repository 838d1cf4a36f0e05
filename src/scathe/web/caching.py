"""Caches for drawing pages. A command leaves most of a page as it was, and no stat block ever changes."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache, cached

from scathe.table.model.board import Board
from scathe.table.model.member import Member

_Result = TypeVar("_Result")
_MAX_FRAGMENTS, _MAX_STAT_BLOCKS = 4_096, 2_048


@cached(LRUCache(_MAX_FRAGMENTS), lambda *key, caller: key)
def cached_fragment(*_key: Hashable, caller: Callable[[], str]) -> str:
    """Draws a template's `call` block once for each key. The key must hold everything that the block depends on."""
    return caller()


def cached_by_stat_block(function: Callable[[Board, Member], _Result]) -> Callable[[Board, Member], _Result]:
    """For a function whose result depends only on the board's rules and the member's stat block."""
    return cached(LRUCache(_MAX_STAT_BLOCKS), lambda board, member: (board.scene.ruleset, member.sheet))(function)
