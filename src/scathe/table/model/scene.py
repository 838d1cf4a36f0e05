"""A scene as the campaign stores it. It is part of the file format, so add fields with defaults, and rename none."""

from dataclasses import dataclass
from typing import Literal

from scathe.rules.dice import NONE

PARTY_SCENE = 0
SECONDS_IN_A_ROUND = 6
Status = Literal["party", "open", "ended"]


@dataclass(slots=True)
class Scene:
    """A fight, or the party between fights."""

    name: str
    ruleset: str
    """The key of its rules in `Snapshots`."""
    status: Status = "open"
    round: int = 0
    turn: int = NONE
    bookmark: int = NONE
    """The placeholder from which the turn order continues, if the acting combatant has been moved."""
    clock: int = 0
    """Game time, in seconds."""
    surprise: str | None = None
    noise: int | None = None
    """The Perception DC at which sleepers wake."""
    trial: bool = False
    """A trial neither takes wounds from the party nor leaves any on it."""
    party_revision: int = 0
    """For a fight, the campaign's revision at which the party's changes were last merged into it."""
    former_rules: tuple[str, ...] = ()
    """For the party, the keys of the rules that the GM has replaced."""
    notes: str = ""
    """What the GM wrote about the fight when preparing it."""
    tactics: str = "{}"
    """The encounter's tactics as JSON, which only a forecast reads."""
