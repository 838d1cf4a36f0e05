"""Types and helpers that `scathe.lab.compiler` compiles in a special way. None of them changes a result."""

from typing import Annotated, TypeVar

_Item = TypeVar("_Item")

Long = Annotated[int, "stored in 64 bits, where other numbers have 32"]


class Scratch(list[_Item]):
    """A list that is always written before it is read, so the simulator need not reset it between fights."""


class Cache(list[int]):
    """A list that starts as zeros, and keeps from fight to fight answers that could be worked out again."""


def sort_first(numbers: list[int], count: int) -> None:
    numbers[:count] = sorted(numbers[:count])


def remove_item(items: list[_Item], index: int, count: int) -> None:
    """Remove one of the first `count` items and close the gap. The list keeps its length, as a compiled list must."""
    items.insert(count - 1, items.pop(index))
