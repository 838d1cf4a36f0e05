"""All that the rules say to the compiler. In plain Python each of these does the obvious thing.

`scathe.lab.compiler` gives them their compiled forms. None of them changes a result.
"""

from typing import Annotated, TypeVar

_Item = TypeVar("_Item")

Long = Annotated[int, "of 64 bits, where other stored numbers have 32"]


class Scratch(list[_Item]):
    """A list that the simulator need not reset between fights. It is written before it is read, or it is a cache.

    Compiled, it starts as zeros.
    """


def sort_first(numbers: list[int], count: int) -> None:
    numbers[:count] = sorted(numbers[:count])


def remove_item(items: list[_Item], index: int, count: int) -> None:
    """Close the gap among the first `count` items. The list keeps its length, as a compiled list must."""
    items.insert(count - 1, items.pop(index))
