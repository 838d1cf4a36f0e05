"""Seeded dice. Each fight has a splitmix64 stream of its own, so any fight of a simulation can be played again alone.

The simulator compiles these same functions, where the masks cost nothing.
"""

from dataclasses import dataclass
from typing import Annotated

Bits = Annotated[int, "unsigned, of 64 bits"]

MASK = 2**64 - 1
_GAMMA, _FIRST_MULTIPLIER, _SECOND_MULTIPLIER = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


@dataclass(slots=True)
class Stream:
    origin: Bits = 0
    ahead: Bits = 0
    """The next number, worked out while the processor waits on other things."""
    rolled: Bits = 0


def _mix(bits: Bits) -> Bits:
    bits = ((bits ^ (bits >> 30)) * _FIRST_MULTIPLIER) & MASK
    bits = ((bits ^ (bits >> 27)) * _SECOND_MULTIPLIER) & MASK
    return bits ^ (bits >> 31)


def begin(stream: Stream, seed: Bits, fight: Bits) -> None:
    stream.origin, stream.rolled = _mix((_mix(seed) + fight) & MASK), 0
    below(stream, 1)


def below(stream: Stream, count: int) -> int:
    """The next number from 0 to `count` − 1."""
    bits = stream.ahead
    stream.rolled += 1
    stream.ahead = _mix((stream.origin + stream.rolled * _GAMMA) & MASK) >> 32
    return (bits * count) >> 32


def roll(stream: Stream, count: int, sides: int) -> int:
    total = count
    while count:
        total += below(stream, sides)
        count -= 1
    return total
