"""What each command leaves in the log."""

from dataclasses import dataclass, field
from typing import Any, Literal

from scathe.table.model.command_keys import CommandKeys
from scathe.table.rolls.answers import Answer, Ask

LineKind = Literal["heading", "sum", "narration", "change", "reminder"]
Standing = Literal["done", "undone", "dropped", "fixed"]
"""`done` can be undone and `undone` can be redone. `dropped` can no longer be redone, and `fixed` cannot be undone."""


@dataclass(frozen=True, slots=True)
class Line:
    kind: LineKind
    text: str
    public: str | None = None
    """The version of the text that players may see. Most lines have none."""
    named: tuple[tuple[int, str], ...] | None = None
    """The id of each combatant in the public text, and its name at the time. Format 1 did not record these."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A reaction, an aura or a use of Hero Points that was open to `who`. Applying `command` takes it after all."""

    label: str
    who: int
    command: CommandKeys
    for_player: bool = False
    """Whether the player of `who` may be shown this offer, and may take it."""


@dataclass(frozen=True, slots=True)
class Story:
    """All that the log keeps of one command: what was asked, what was rolled, and what came of it."""

    command: CommandKeys
    round: int = 0
    clock: int = 0
    lines: tuple[Line, ...] = ()
    answers: tuple[Answer, ...] = ()
    sums: tuple[Any, ...] = ()
    """Each total as its label, its value and its parts."""
    offers: tuple[Offer, ...] = ()
    ask: Ask | None = None
    """The question at which the command stopped. The command has changed nothing yet."""
    revises: int | None = None
    """The id of the event that this one amends or rerolls."""
    hero_points_spent: tuple[int, ...] = ()
    """The id of the hero who paid for each reroll of this command so far."""


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    scene: int
    standing: Standing
    story: Story
    repeated: bool = field(default=False, compare=False)
    """Whether this request had already been applied, so that nothing was done this time."""

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.story.lines

    @property
    def title(self) -> str:
        return self.lines[0].text if self.lines else str(self.story.command["do"])

    @property
    def description(self) -> str:
        """The title. For a command that was amended or rerolled, it also says which command that was."""
        headings = [line.text for line in self.lines[1:] if line.kind == "heading"]
        return f"{self.title} ({headings[0]})" if self.story.revises is not None and headings else self.title
