"""What each command leaves in the log."""

from dataclasses import dataclass, field
from typing import Any, Literal

from scathe.table.rolls.answers import Answer, Ask

LineKind = Literal["heading", "sum", "narration", "change", "reminder"]
Standing = Literal["done", "undone", "dropped", "fixed"]
"""`done` can be undone and `undone` redone. `dropped` was undone for good, and `fixed` is no part of undo."""


@dataclass(frozen=True, slots=True)
class Line:
    kind: LineKind
    text: str
    public: str | None = None
    """What players may be shown in its place. Most lines have nothing."""
    named: tuple[tuple[int, str], ...] | None = None
    """Each combatant that the public text tells of, and the name that it had then. Format 1 did not record them."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A reaction, an aura or a use of Hero Points that was open to `who`. Applying `command` takes it after all."""

    label: str
    who: int
    command: dict[str, Any]
    for_player: bool = False
    """It is a decision that the player of `who` may be shown, and may take."""


@dataclass(frozen=True, slots=True)
class Story:
    command: dict[str, Any]
    round: int = 0
    clock: int = 0
    lines: tuple[Line, ...] = ()
    answers: tuple[Answer, ...] = ()
    sums: tuple[Any, ...] = ()
    """Each total as its label, its value and its parts."""
    offers: tuple[Offer, ...] = ()
    ask: Ask | None = None
    """The command has stopped here, and has changed nothing yet."""
    revises: int | None = None
    """The event that this one plays again, differently."""
    hero_points_spent: tuple[int, ...] = ()
    """Who paid for each reroll of it so far."""


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    scene: int
    standing: Standing
    story: Story
    repeated: bool = field(default=False, compare=False)
    """Its request had already been applied, so nothing was done this time."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.story.lines

    @property
    def title(self) -> str:
        return self.lines[0].text if self.lines else str(self.story.command["do"])
