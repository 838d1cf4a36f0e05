"""Dice that record everything a rule does, so that every result can show its arithmetic."""

from collections.abc import Callable
from typing import NamedTuple

from scathe.rules.dice import Sum
from scathe.rules.numbers import Modifier


class Term(NamedTuple):
    label: str
    value: int


class Roll(NamedTuple):
    label: str
    who: int
    sides: int
    faces: tuple[int, ...]

    @property
    def value(self) -> int:
        return sum(self.faces)


class Total(NamedTuple):
    label: str
    value: int
    parts: tuple[Roll | Term, ...]


class Note(NamedTuple):
    label: str
    who: int
    value: int
    name: str = ""
    """The condition or the power that the note is about."""


class Ledger:
    """`Dice` that keep each total and note in `entries`. `below(n)` supplies a number from 0 to n − 1."""

    def __init__(self, below: Callable[[int], int]) -> None:
        self.pick = below
        self.rolled = 0
        self.entries: list[Total | Note] = []
        self.pending: list[Roll | Term] = []

    def faces(self, label: str, who: int, count: int, sides: int) -> tuple[int, ...]:
        return tuple(1 + self.pick(sides) for _ in range(count))

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        roll = Roll(label, who, sides, self.faces(label, who, count, sides))
        self.pending.append(roll)
        self.rolled += count
        return roll.value

    def one_offs(self, number: int, who: int) -> tuple[Modifier, ...]:
        return ()

    def term(self, label: str, value: int) -> int:
        parts = value.parts if isinstance(value, Sum) else ((label, value),)
        self.pending += [Term(name, int(amount)) for name, amount in parts if amount]
        return int(value)

    def total(self, label: str, value: int) -> int:
        self.entries.append(Total(label, int(value), tuple(self.pending)))
        self.pending = []
        return value

    def result(self, label: str, value: int) -> int:
        return value

    def note(self, label: str, who: int, value: int) -> None:
        self.entries.append(Note(label, who, int(value)))

    def note_about(self, label: str, who: int, value: int, name: str) -> None:
        self.entries.append(Note(label, who, int(value), name))

    def choose(self, label: str, who: int, usual: bool) -> bool:
        self.note_about("chooses", who, usual, label)
        return usual


def blank_dice() -> Ledger:
    """Dice for a rule that rolls nothing."""
    return Ledger(lambda count: 0)
