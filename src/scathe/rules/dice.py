"""What the rules ask of whoever runs them."""

from typing import Protocol, Self

from scathe.rules.numbers import Modifier

NONE = -1
"""Stands for no fighter, and for no index in a list."""


def twice_the_mean(count: int, sides: int, flat: int) -> int:
    """Of `count` dice plus `flat`. Doubled, it is always whole."""
    return count * (sides + 1) + 2 * flat


class Sum(int):
    """A number that was added up beforehand and still knows its labelled parts."""

    parts: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, *parts: tuple[str, int]) -> Self:
        made = cls(sum(value for _, value in parts))
        made.parts = parts
        return made


class Dice(Protocol):
    """Supplies every roll and decision, and may record each term of a roll. Labels are only for showing to people.

    A rule states a roll's terms before it rolls, so that a total called out by a player can be turned into a face.
    """

    rolled: int
    """Rises by one with each die."""

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        """The sum of `count` dice, rolled by the fighter `who`."""

    def one_offs(self, number: int, who: int) -> tuple[Modifier, ...]:
        """The GM's modifiers for this roll alone. The call also says that the sum being built is this `Number`."""

    def term(self, label: str, value: int) -> int:
        """One part of the sum being built."""

    def total(self, label: str, value: int) -> int:
        """Closes the sum of the rolls and terms since the last total. The table may adjust it."""

    def result(self, label: str, value: int) -> int:
        """All that outlives the rolls so far. Exact odds merge the paths whose latest results agree."""

    def note(self, label: str, who: int, value: int) -> None:
        """Something that happened to, or was done by, the fighter `who`."""

    def note_about(self, label: str, who: int, value: int, name: str) -> None:
        """The same, where it concerns a condition or a power of this name."""

    def choose(self, label: str, who: int, usual: bool) -> bool:
        """A player's decision. `usual` is what a simulated combatant does."""

    def pick(self, count: int) -> int:
        """A simulated combatant's random choice: a number below `count`."""
