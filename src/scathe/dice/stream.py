"""Seeded dice. Each fight has a splitmix64 stream of its own, so any fight of a simulation can be played again alone.

The simulator compiles these same functions. The masks make Python's integers wrap around as compiled ones do.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from scathe.rules.hints import Long

Bits = Annotated[int, "unsigned, of 64 bits"]

MASK = 2**64 - 1

# A draw is a fraction with 56 bits after the point, so multiplying it by 100 sides still fits in 64 bits. The whole
# part of that product is one die's face, and the remaining fraction rolls the next die. Even for the last of four
# d100, no face's chance is off by more than two parts in a billion.
_POINT, _FRACTION = 56, 2**56 - 1
_DICE_TO_A_DRAW = 4


@dataclass(slots=True)
class Stream:
    position: Bits = 0
    ahead: Bits = 0
    """The next draw. It is worked out in advance, so that the processor can overlap that with other work."""
    rolled: Long = 0

    # The constants of splitmix64 are fields, because an ARM processor loads them faster than it builds them.
    gamma: Bits = 0x9E3779B97F4A7C15
    first_multiplier: Bits = 0xBF58476D1CE4E5B9
    second_multiplier: Bits = 0x94D049BB133111EB


def _mix(stream: Stream, bits: Bits) -> Bits:
    bits = ((bits ^ (bits >> 30)) * stream.first_multiplier) & MASK
    bits = ((bits ^ (bits >> 27)) * stream.second_multiplier) & MASK
    return bits ^ (bits >> 31)


def _draw(stream: Stream) -> int:
    drawn = stream.ahead
    stream.position = (stream.position + stream.gamma) & MASK
    stream.ahead = _mix(stream, stream.position) >> (64 - _POINT)
    return drawn


def begin(stream: Stream, seed: Bits, fight: Bits) -> None:
    """Moves the stream to the start of the fight with that number."""
    stream.position, stream.rolled = _mix(stream, (_mix(stream, seed) + fight) & MASK), 0
    _draw(stream)


def below(stream: Stream, count: int) -> int:
    """The next number from 0 to `count` − 1."""
    return ((_draw(stream) >> (_POINT - 32)) * count) >> 32


def _pips(draw: int, count: int, sides: int) -> int:
    """The sum of the first `count` dice in a draw, with each die's faces numbered from 0."""
    pips, earlier_outcomes = 0, 1
    for nth in range(_DICE_TO_A_DRAW):
        pips += ((draw * earlier_outcomes) & _FRACTION) * sides >> _POINT
        earlier_outcomes *= sides
        if nth + 1 == count:
            break
    return pips


def roll(stream: Stream, count: int, sides: int) -> int:
    """Rolls one or more dice. The result is the sum of what `faces` would return."""
    stream.rolled += count
    total = count
    while count > _DICE_TO_A_DRAW:
        total += _pips(_draw(stream), _DICE_TO_A_DRAW, sides)
        count -= _DICE_TO_A_DRAW
    return total + _pips(_draw(stream), count, sides)


def faces(stream: Stream, count: int, sides: int) -> tuple[int, ...]:
    found: list[int] = []
    while len(found) < count:
        draw = _draw(stream)
        sums = [0] + [_pips(draw, nth + 1, sides) for nth in range(min(count - len(found), _DICE_TO_A_DRAW))]
        found += (1 + later - earlier for earlier, later in pairwise(sums))
    return tuple(found)
