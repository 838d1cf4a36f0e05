"""What a simulated fight keeps besides the fighters themselves."""

from dataclasses import dataclass
from enum import IntEnum

from scathe.rules.state import Blow, Fight
from scathe.rules.stats import NONE


class Targeting(IntEnum):
    FOCUS = 0
    RANDOM = 1
    WEAKEST = 2


@dataclass(frozen=True, slots=True)
class Prospect:
    """A harmful power, and what one use is worth against one target."""

    place: int
    worth: int
    ceiling: int
    """The most that a turn which uses it can be worth."""


@dataclass(frozen=True, slots=True)
class Plan:
    """How one stat block does best against another. Worths compare only with each other."""

    attacks: tuple[int, ...]
    """The attack for the first, the second and every later Strike of a turn."""
    strikes_worth: tuple[int, ...]
    """What making no Strike, one, two and so on is worth."""
    finisher: int
    """The attack for a target that is down: one that stops regeneration, if there is one."""
    prospects: tuple[Prospect, ...]
    """The highest ceiling first."""
    fewest_actions: int
    """That any of the prospects takes."""


@dataclass(frozen=True, slots=True)
class Role:
    """How everyone of one stat block behaves."""

    kind: int
    """Its place in every other role's `plans`."""
    side: int
    line: int
    enemy_lines: tuple[int, ...]
    targeting: Targeting
    shoots: bool
    """Its Strikes reach the back rank."""
    looks_around: bool
    """It can reach other enemies than those that it faces, even while those stand."""
    plans: tuple[Plan, ...]
    """Empty if it has nothing to choose from."""
    changes_attack: bool
    """Some plan calls for another attack than its first."""
    first_round: int
    """The first in which it acts: the second, if it is surprised."""
    can_rise: bool
    """Once down it may still take a turn, by itself or thanks to a healer."""
    resourceful: bool
    """It has more to do with a turn than Strike and raise a shield."""
    heals: tuple[int, ...]
    """Its healing powers, the greatest first."""
    heals_the_hurt: bool
    medic: bool
    gives_aid: bool
    medicine: int
    sneaks: bool
    finishes_fallen: bool
    reinforcements_each: int


@dataclass(slots=True)
class Soldier:
    """One fighter's part in the battle."""

    role: Role
    seat: int
    """Its place in its line's `members`."""
    facing: int
    """The nearest enemy line."""
    present: bool
    slot: int = NONE
    """Its place in its line's `able`."""
    stands: bool = False
    """It keeps its side in the fight."""
    retired: bool = False
    """It will take no more turns, and has left the order so that nobody has to pass over it."""
    marked: bool = False
    acted: bool = False
    dropped: bool = False
    down_since: int = 0
    victim: int = NONE


@dataclass(slots=True)
class Line:
    """The front or back rank of a side, kept so that finding a target takes no longer in a larger fight."""

    members: tuple[int, ...]
    screen: int
    """For a back rank, the line that melee must clear first."""
    able: list[int]
    """The first `count` can act, in no order."""
    most_hurt: list[int]
    """A tournament tree over `members`, with the winner at 1. Empty unless somebody targets the weakest."""
    count: int = 0
    first: int = NONE
    """The first listed of those who can act."""


@dataclass(slots=True)
class Side:
    number: int
    """Among all the sides of the day."""
    members: tuple[int, ...]
    flees_at: int
    """It gives up the field when no more than this many stand."""
    standing: int = 0


@dataclass(slots=True)
class Reserve:
    """The fighters of one stat block who have yet to join: from `next` up to `end`."""

    next: int
    end: int


@dataclass(slots=True)
class Outcome:
    """What came of a fight or a day. The counts after `blow_dice` are of the party alone."""

    winner: int = NONE
    fights: int = 0
    rounds: int = 0
    attacks: int = 0
    blasts: int = 0
    """Targets of powers that make no attack roll."""
    blow_dice: int = 0
    down: int = 0
    """At the end, the dead included."""
    dead: int = 0
    dropped_before_acting: int = 0
    dropped_by_one_blow: int = 0
    rounds_out: int = 0
    maimings: int = 0


@dataclass(slots=True)
class Battle:
    fight: Fight
    outcome: Outcome
    blow: Blow
    soldiers: list[Soldier]
    lines: list[Line]
    sides: list[Side]
    reserves: list[Reserve]
    """For each `Role.kind`."""
    scratch: list[int]
    """Room for a number for each fighter."""
    heroes: tuple[int, ...]
    """The party, in the same order for every battle of a day."""
    ranks_hurt: bool
    sides_standing: int = 0


@dataclass(slots=True)
class Day:
    battles: list[Battle]
    outcome: Outcome
