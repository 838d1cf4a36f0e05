"""What a campaign stores about a scene. These records are its file format: add fields with defaults, and rename none.

A record is never changed once a command has finished. The next command works on copies.
"""

from dataclasses import dataclass, field
from functools import partial
from secrets import token_hex
from typing import Literal

from scathe.rules.state import State
from scathe.rules.stats import NONE

PARTY_SCENE = 0
SECONDS_IN_A_ROUND = 6

Edge = Literal["start", "end"]
Status = Literal["party", "open", "ended"]
Presence = Literal["here", "gone", "benched"]
Delay = Literal["no", "waiting", "returned"]


@dataclass(frozen=True, slots=True)
class Bonus:
    """A modifier to one kind of number. Of one `kind`, only the best bonus and the worst penalty count."""

    to: str
    value: int
    label: str
    kind: str = "untyped"


@dataclass(frozen=True, slots=True)
class Duration:
    """Ends at an `edge` of the turn of `of`, once that has begun `turns` more turns; or else `at` a game time."""

    edge: Edge = "start"
    of: int = NONE
    turns: int = 0
    at: int | None = None


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    text: str = ""
    bonuses: tuple[Bonus, ...] = ()
    duration: Duration | None = None
    is_condition: bool = False
    """It is only the timer of the condition of this name."""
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
    """The key of its stat block."""
    side: str
    state: State
    identity: str = field(default_factory=partial(token_hex, 8))
    """Who it is. A hero has the same identity in the party and in every fight, whatever it is called."""
    presence: Presence = "here"
    """One who has gone keeps its place in the order, so that durations tied to its turn still run out."""
    benched_under: str | None = None
    """For a hero whose stat block the party's rules cannot read, the key of the rules that it last played by."""
    hidden: bool = False
    mask: str | None = None
    group: int = NONE
    """The first of those who joined with it."""
    former_names: tuple[str, ...] = ()
    """What it has been called before. A file or an import that uses one of these names means this hero."""
    given_sheet: str | None = None
    """For a hero who came from the party, the stat block that it was given. Only a change to that goes home."""
    initiative: int | None = None
    last_round: int = 0
    """The round in which it last began a turn."""
    delay: Delay = "no"
    stunned_for: int = 0
    """Actions of its present turn that it lost to Stunned."""
    deep_sleep: bool = False
    conditions: tuple[tuple[str, int], ...] = ()
    """Those that only the table plays. The rest are in `state`."""
    effects: tuple[Effect, ...] = ()
    wounds: tuple[Wound, ...] = ()
    cared_for: tuple[tuple[str, int], ...] = ()
    """For each kind of limited care, the game time at which it can be given again."""

    @property
    def is_here(self) -> bool:
        return self.presence == "here"

    @property
    def is_gone(self) -> bool:
        return self.presence == "gone"

    @property
    def public_name(self) -> str:
        return self.mask or self.name

    def own_condition(self, name: str) -> int:
        """The value of one of `conditions`, or 0."""
        return next((value for condition, value in self.conditions if condition == name), 0)


@dataclass(slots=True)
class Scene:
    """A fight, or the party between fights."""

    name: str
    ruleset: str
    """The key of its rules."""
    status: Status = "open"
    round: int = 0
    turn: int = NONE
    bookmark: int = NONE
    """Where the order goes on from, if the one whose turn it is has been moved."""
    clock: int = 0
    """Game time, in seconds."""
    surprise: str | None = None
    noise: int | None = None
    """The Perception DC at which sleepers wake."""
    trial: bool = False
    """It neither takes wounds from the party nor leaves any."""
    party_revision: int = 0
    """For a fight, the campaign's revision when its heroes last took in the party's records."""
    former_rules: tuple[str, ...] = ()
    """For the party, the keys of the rules that the GM has replaced."""
    tactics: str = "{}"
    """The encounter's tactics as JSON, which only a forecast reads."""
