"""All that the rules say to the compiler. In plain Python each of these does the obvious thing.

`scathe.lab.compiler` gives them their compiled forms. None of them changes a result.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

_Rule = TypeVar("_Rule", bound=Callable[..., Any])
_Item = TypeVar("_Item")

Long = Annotated[int, "of 64 bits, where other stored numbers have 32"]

OUT_OF_LINE: set[Callable[..., Any]] = set()


def rarely(condition: int) -> bool:
    """The condition itself. Compiled, the code that it guards is moved out of the way."""
    return bool(condition)


def usually(condition: int) -> bool:
    return bool(condition)


def out_of_line(rule: _Rule) -> _Rule:
    """Compile this rule once and call it, in place of copying it into each of its callers."""
    OUT_OF_LINE.add(rule)
    return rule


class Scratch(list[_Item]):
    """A list that is always written before it is read, so the simulator need not reset it between fights."""


def sort_first(numbers: list[int], count: int) -> None:
    numbers[:count] = sorted(numbers[:count])


def remove_item(items: list[_Item], index: int, count: int) -> None:
    """Close the gap among the first `count` items. The list keeps its length, as a compiled list must."""
    items.insert(count - 1, items.pop(index))
