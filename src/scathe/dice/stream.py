"""Seeded dice. Each fight has a splitmix64 stream of its own, so any fight of a simulation can be played again alone.

The simulator compiles these same functions, where the masks cost nothing.
"""

from dataclasses import dataclass
from typing import NewType

Bits = NewType("Bits", int)
"""An unsigned 64-bit number."""

MASK = 2**64 - 1
_GAMMA, _FIRST_MULTIPLIER, _SECOND_MULTIPLIER = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


@dataclass(slots=True)
class Stream:
    position: Bits
    rolled: int = 0


def mix(bits: int) -> int:
    bits = ((bits ^ (bits >> 30)) * _FIRST_MULTIPLIER) & MASK
    bits = ((bits ^ (bits >> 27)) * _SECOND_MULTIPLIER) & MASK
    return bits ^ (bits >> 31)


def below(stream: Stream, count: int) -> int:
    """The next number from 0 to `count` − 1."""
    stream.position = Bits((stream.position + _GAMMA) & MASK)
    return ((mix(stream.position) >> 32) * count) >> 32


def stream_of(seed: int, fight: int) -> Stream:
    return Stream(Bits(mix((mix(seed & MASK) + fight) & MASK)))
