"""A condition as it is written, in the built-in list or in house rules."""

from typing import Annotated, Literal

from pydantic import Field

from scathe.roster.attacks import Phrases
from scathe.roster.values import LISTED, WHOLE, DefenseWord, Flag, Text, Value, Word, one_of

Decay = Literal["never", "each turn", "with actions", "each night"]
Behaviour = Literal["normal", "cannot act", "compelled", "attacks at random"]
FlatCheck = Literal["to target", "to be targeted", "to cast", "to speak"]
_Actions = Annotated[int, Field(ge=0, le=3), WHOLE]
_FlatDC = Annotated[int, Field(ge=1, le=20), WHOLE]


class Condition(Value):
    """If it is `valued`, its modifiers and lost actions are multiplied by its value."""

    text: Text = ""
    """One line of help."""
    valued: Flag = False
    modifiers: Phrases = ()
    implies: Annotated[tuple[Word, ...], Field(max_length=10), LISTED] = ()
    decays: Annotated[Decay, one_of("way to decay", Decay)] = "never"
    behaviour: Annotated[Behaviour, one_of("behaviour", Behaviour)] = "normal"
    actions_lost: _Actions = 0
    actions_gained: _Actions = 0
    flat_checks: dict[Annotated[FlatCheck, one_of("flat check", FlatCheck)], _FlatDC] = Field(default_factory=dict)
    """The DC of each flat check. A condition's value is added to it."""
    immunities: Annotated[tuple[DefenseWord, ...], Field(max_length=20), LISTED] = ()
    escapable: Flag = False
    """The Escape action ends it."""
    held: Flag = False
    """It ends when whoever caused it can no longer act."""
    ends_on_damage: Annotated[int, Field(ge=0, le=20), WHOLE] = 0
    """The DC of a flat check that ends it after any damage. At 1 nothing is rolled."""
