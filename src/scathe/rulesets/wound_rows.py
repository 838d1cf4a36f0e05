"""The rows of a wound table as they are written, in the built-in tables or in house rules."""

from typing import Annotated

from pydantic import Field

from scathe.roster.attacks import Phrases
from scathe.roster.bodies import Body
from scathe.roster.values import AS_LIST, LISTED, DamageType, Name, Value, one_of


class WrittenWound(Value):
    name: Name
    effects: Phrases = ()
    """Conditions and modifiers, which last for as long as the wound does."""


class WoundRow(Value):
    types: Annotated[tuple[DamageType, ...], Field(max_length=20), AS_LIST] = ()
    """The damage types that the row is for. If empty, it is for every type that no other row of its table names."""
    bodies: Annotated[tuple[Annotated[Body, one_of("body", Body)], ...], Field(max_length=3), AS_LIST] = ()
    """The bodies that the row is for. If empty, it is for every body."""
    wounds: Annotated[tuple[WrittenWound, ...], Field(min_length=1, max_length=12), LISTED]
