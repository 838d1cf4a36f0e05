"""A combatant as the campaign stores it. It is part of the file format, so add fields with defaults, and rename none.

A record is never changed once a command has finished. The next command works on copies.
"""

from dataclasses import dataclass, field
from functools import partial
from secrets import token_hex
from typing import Annotated, Literal

from pydantic import GetPydanticSchema
from pydantic_core.core_schema import any_schema

from scathe.rules.dice import NONE
from scathe.rules.state import State

Presence = Literal["here", "gone", "benched"]
Delay = Literal["no", "waiting", "returned"]


@dataclass(frozen=True, slots=True)
class EffectNote:
    """What the table knows, and the rules do not, about an effect that the GM added."""

    name: str
    text: str = ""
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Wound:
    mark: str
    """The condition of which this is one rank."""
    name: str


@dataclass(slots=True)
class Member:
    """One combatant in a scene."""

    id: int
    name: str
    sheet: str
    """The key of its stat block in `Snapshots`."""
    side: str
    state: Annotated[State, GetPydanticSchema(lambda *_: any_schema())]
    """It is stored as a `StoredState`, so pydantic need not look inside it."""
    identity: str = field(default_factory=partial(token_hex, 8))
    """A stable id. A hero has the same identity in the party and in every fight, even after being renamed."""
    presence: Presence = "here"
    """`benched` is a hero who sits out. One who is `gone` keeps its place, so that durations on its turn run out."""
    benched_under: str | None = None
    """For a hero whose stat block the party's rules cannot read, the key of the rules that it last played by."""
    hidden: bool = False
    """Whether players are kept from knowing that it exists."""
    mask: str | None = None
    """The name that players see in place of its own."""
    group: int = NONE
    """The id of the first member of the group that it joined with."""
    former_names: tuple[str, ...] = ()
    """What it has been called before. A file or an import that uses one of these names means this hero."""
    given_sheet: str | None = None
    """The key of the stat block that a hero brought from the party, to tell whether the fight has changed it."""
    initiative: int | None = None
    last_round: int = 0
    """The round in which it last began a turn."""
    delay: Delay = "no"
    deep_sleep: bool = False
    effect_notes: tuple[EffectNote, ...] = ()
    wounds: tuple[Wound, ...] = ()
    cared_for: tuple[tuple[str, int], ...] = ()
    """For each kind of treatment that it has had, the game time at which it can have that again."""

    @property
    def is_here(self) -> bool:
        return self.presence == "here"

    @property
    def is_gone(self) -> bool:
        return self.presence == "gone"

    @property
    def public_name(self) -> str:
        return self.mask or self.name
