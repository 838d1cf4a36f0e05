"""The `Dice` protocol, through which the rules get every roll and decision from their caller."""

from typing import Protocol, Self

from scathe.rules.numbers import Modifier

NONE = -1
"""Stands for no fighter, and for no index in a list."""


def twice_the_mean(count: int, sides: int, flat: int) -> int:
    """Twice the mean of `count` dice plus `flat`. Doubling keeps it a whole number."""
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
    """The number of dice that have been rolled so far."""

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        """The sum of `count` dice, rolled by the fighter `who`."""

    def one_offs(self, number: int, who: int) -> tuple[Modifier, ...]:
        """The GM's modifiers for this roll alone. The call also says that the sum being built is this `Number`."""

    def term(self, label: str, value: int) -> int:
        """Add a labelled `value` to the sum being built, and return it."""

    def total(self, label: str, value: int) -> int:
        """Close the sum of the rolls and terms since the last total, and return it. The table may adjust it."""

    def result(self, label: str, value: int) -> int:
        """Mark a value that is still needed after the rolls so far, and return it.

        The exact odds merge the paths whose latest results agree.
        """

    def note(self, label: str, who: int, value: int) -> None:
        """Record something that the fighter `who` did or suffered."""

    def note_about(self, label: str, who: int, value: int, name: str) -> None:
        """Record a note that concerns the condition or power called `name`."""

    def choose(self, label: str, who: int, usual: bool) -> bool:
        """Ask for a player's yes or no. A simulated combatant answers `usual`."""

    def pick(self, count: int) -> int:
        """A simulated combatant's random choice: a number below `count`."""
