"""Reads dice as people write them: `2d6+4`, `1D8 + 4`, `d8–1` or `13`."""

import re
from dataclasses import dataclass
from functools import lru_cache

from scathe.errors import ScatheError, quoted
from scathe.rules.dice import twice_the_mean

MAX_DICE = 100
MAX_SIDES = 100
MAX_FLAT = 10_000
_MAX_CHARACTERS = 100

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+)|([0-9]+))")


def plain(text: str) -> str:
    """The text in lower case, without spaces, and with every kind of dash replaced by a hyphen."""
    return "".join(text.translate(_DASHES).lower().split())


@dataclass(frozen=True, slots=True)
class DiceSum:
    """Groups of (count, sides), in the order written, and a flat number."""

    groups: tuple[tuple[int, int], ...] = ()
    flat: int = 0

    @property
    def mean(self) -> float:
        return sum(twice_the_mean(count, sides, 0) for count, sides in self.groups) / 2 + self.flat

    def __add__(self, other: "DiceSum") -> "DiceSum":
        return DiceSum(self.groups + other.groups, self.flat + other.flat)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.groups)
        return f"{dice}{self.flat:+}" if dice and self.flat else dice or str(self.flat)


@lru_cache(maxsize=4096)
def parse_dice(written: str | int) -> DiceSum:
    text = plain(str(written))
    signed = text if text.startswith(("+", "-")) else f"+{text}"
    # "2d6 4" is refused, because removing its space would silently turn it into 2d64.
    if len(text) > _MAX_CHARACTERS or _TERM.sub("", signed) or re.search(r"[0-9]\s+[0-9]", str(written)):
        raise ScatheError(f"{quoted(written)} is not dice; write it like 2d6+4, or as a whole number")
    groups, flat = [], 0
    for sign, count, sides, number in _TERM.findall(signed):
        if number:
            flat += int(sign + number)
        elif sign == "-":
            raise ScatheError(f"{quoted(written)} subtracts dice; subtract a whole number instead")
        else:
            groups.append((int(count or 1), int(sides)))
    too_many = sum(count for count, _ in groups) > MAX_DICE
    if too_many or any(count == 0 or not 0 < sides <= MAX_SIDES for count, sides in groups):
        raise ScatheError(f"{quoted(written)} is out of range; use 1 to {MAX_DICE} dice of 1 to {MAX_SIDES} sides")
    if abs(flat) > MAX_FLAT or (flat < 0 and not groups):
        raise ScatheError(f"{quoted(written)} is out of range; use a number from 0 to {MAX_FLAT:,}")
    return DiceSum(tuple(groups), flat)
