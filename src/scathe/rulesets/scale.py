"""The scale that lets Toughness work at every level: doubling the damage always adds the same force."""

from functools import cache
from math import floor, log2
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from scathe.roster import words
from scathe.roster.values import Modifier, Name, Value

MAX_POINTS = 999
"""The lookup's last entry serves for everything above."""
FIRST_LEVEL = {"hero": 1, "creature": -1}

Kind = Literal["hero", "creature"]
Basis = Literal["toughness", "hit_points", "fortitude", "armor"]
_ByLevel = Annotated[tuple[Modifier, ...], Field(min_length=1, max_length=102)]


class Offsets(Value):
    """What is added to the force of a blow, by the target's level. There is a list for each kind of modifier."""

    toughness: _ByLevel
    hit_points: _ByLevel
    fortitude: _ByLevel
    armor: _ByLevel


class Scale(Value):
    per_doubling: Annotated[float, Field(ge=1, le=20)]
    trust_in_hit_points: Annotated[float, Field(ge=0, le=1)] = 0
    """How far a hero's offset moves from what its Toughness says toward what its hit points say."""
    unclassed_like: Annotated[Name, AfterValidator(words.class_name)] | None = None
    """The class that a hero with neither a class nor a rank keeps pace with, by its offset."""
    resistant_bonus: Modifier = 0
    """Added to a Toughness from hit points, if its owner resists physical damage: even a blunted blow leaves a rank."""
    hero: Offsets
    creature: Offsets

    @property
    def lookup(self) -> tuple[int, ...]:
        """The force of each number of points, from 0."""
        return _lookup(self.per_doubling)

    def force(self, points: int) -> int:
        return self.lookup[min(points, MAX_POINTS)]

    def offset(self, kind: Kind, basis: Basis, level: int) -> int:
        """Past either end of a list, the offset keeps pace with the level that is in the modifier."""
        offsets: tuple[int, ...] = getattr(getattr(self, kind), basis)
        place = level - FIRST_LEVEL[kind]
        listed = min(max(place, 0), len(offsets) - 1)
        return offsets[listed] + (place - listed) * (basis != "hit_points")


@cache
def _lookup(per_doubling: float) -> tuple[int, ...]:
    return tuple(floor(per_doubling * log2(max(points, 1)) + 0.5) for points in range(MAX_POINTS + 1))
