"""What a simulated fight keeps besides the fighters themselves."""

from dataclasses import dataclass, field
from enum import IntEnum

from scathe.rules.dice import NONE
from scathe.rules.effects.records import Conditions
from scathe.rules.fight import Blow, Fight
from scathe.rules.hints import Long
from scathe.rules.powers.records import Power

WHOLE_CHANCE = 128


class Targeting(IntEnum):
    FOCUS = 0
    RANDOM = 1
    WEAKEST = 2


@dataclass(frozen=True, slots=True)
class Prospect:
    """What one use of a power is worth against one kind of enemy. Every worth is in hundredths of a point of damage."""

    power: int
    """Its index in `Strategy.powers`."""
    cost: int
    """In actions. A sustained power has a second prospect, for the one action that it costs to use again."""
    damage: int
    effect: int
    """What its effects are worth, unless the target already has them."""
    off_guard: int
    """What it is worth to make the target off-guard, unless it already is."""
    gives: Conditions
    on_user: bool
    """Its effects fall on the user, as those of Hunt Prey do."""
    after_attacks: tuple[int, ...]
    """How much of that is left after no, one and two earlier attacks, out of `WHOLE_CHANCE`."""
    attacks: int
    """How many attacks it counts as."""
    ceiling: int
    """The most that it can be worth."""


@dataclass(frozen=True, slots=True)
class Boost:
    """A power that helps the user or its allies, other than by healing."""

    power: int
    worths: tuple[int, ...]
    """What a round of it is worth on each `Strategy.kind`."""
    rounds: int
    gives: Conditions
    needs_a_strike: bool
    """It is wasted unless the user Strikes afterwards."""
    ceiling: int


@dataclass(frozen=True, slots=True)
class TargetPlan:
    """How one stat block does best against another."""

    attacks: tuple[int, ...]
    """The attack for the first, the second and every later Strike of a turn."""
    strike_worths: tuple[int, ...]
    """What making no Strike in a turn is worth, and one, two and so on."""
    is_ranged: bool
    """Its first attack needs no closing in."""
    finisher: int
    """The attack for a target that is down: one that stops regeneration, if there is one."""
    ranged: int
    """The attack for a target that it cannot get to, or `NONE`."""
    melee: int
    """The attack for a target that would answer a shot with a Reactive Strike, or `NONE`."""
    prospects: tuple[Prospect, ...]


@dataclass(frozen=True, slots=True)
class Strategy:
    """How everyone of one stat block behaves."""

    kind: int
    """Its index in every other strategy's `plans`."""
    line: int
    enemy_lines: tuple[int, ...]
    targeting: Targeting
    shoots: bool
    """Its Strikes reach the back rank."""
    looks_around: bool
    """It can reach other enemies than those that it faces, even while those stand."""
    plans: tuple[TargetPlan, ...]
    """Empty if it has nothing to choose from."""
    changes_attack: bool
    """Some plan calls for another attack than its first."""
    can_rise: bool
    """Once down it may still take a turn, by itself or thanks to a healer."""
    looks_to_allies: bool
    """It may flee, heal or give first aid before it attacks."""
    has_extra_dice: bool
    """It has sneak attack or Pack Attack."""
    finishes_fallen: bool
    reinforcements_each: int

    powers: tuple[Power, ...]
    """Its own, and then the common actions that it has a use for."""
    boosts: tuple[Boost, ...]
    heals: tuple[int, ...]
    """Its healing powers, the greatest first."""
    heals_the_hurt: bool
    wakes_sleepers: bool
    medic: bool
    gives_aid: bool
    medicine: int
    escape: int
    retch: int
    sustain: int
    """The index of each of these actions in `powers`, or `NONE`."""
    moves: bool
    """It has a speed, so it spends an action to reach a new target, and flanks."""
    stays_on_target: bool
    casts: bool
    uses_holds: bool
    """It has a power that needs a held target."""


@dataclass(slots=True)
class Status:
    """What the simulation keeps track of for one fighter."""

    strategy: Strategy
    seat: int
    """Its index in its line's `members`."""
    facing: int
    """The nearest enemy line."""
    is_surprised: bool = False
    """It does nothing in the first round."""
    slot: int = NONE
    """Its index in its line's `able`, while it can fight."""
    retired: bool = False
    """It will take no more turns, and has left the order so that nobody has to pass over it."""
    hurt: bool = False
    acted: bool = False
    dropped: bool = False
    down_since: int = 0
    victim: int = NONE
    pressed_by: int = NONE
    """The last enemy to close with it."""
    is_in_place: bool = False
    """In a forecast of a fight under way, it is taken to be within reach of its first target."""


@dataclass(slots=True)
class Situation:
    """How things stand in a fighter's turn, as far as that decides which powers are worth a thought."""

    actions: int = 0
    has_acted_freely: bool = False
    """Only one free action is taken in a turn."""
    earlier: int = 0
    """The attacks that it has made, up to two."""
    strikes: int = 0
    """How many more it may make, given enough actions."""
    is_near: bool = False
    """The target is within reach."""
    can_move: bool = False


@dataclass(slots=True)
class BattleLine:
    """The front or back rank of a side, kept so that finding a target takes no longer in a larger fight."""

    members: tuple[int, ...]
    screen: int
    """For a back rank, the line that melee must clear first."""
    able: list[int]
    """The first `count` can fight, in no order."""
    most_hurt: list[int]
    """A tournament tree over `members`, with the winner at 1. Empty unless somebody targets the weakest."""
    depth: int = 0
    """How many of its side stand in front of it."""
    count: int = 0
    first: int = NONE
    """The first listed of those who can fight."""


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
class FightResult:
    """What came of a fight or a day. The counts after `overflows` are of the party alone."""

    winner: Long = NONE
    fights: Long = 0
    rounds: Long = 0
    attacks: Long = 0
    other_checks: Long = 0
    """Saves and skill checks."""
    blasts: Long = 0
    """Blows that had no attack roll."""
    blow_dice: Long = 0
    overflows: Long = 0
    """Fights in which someone had more effects than slots."""
    down: Long = 0
    """At the end, the dead included."""
    dead: Long = 0
    dropped: Long = 0
    """Those who were down at any time."""
    dropped_before_acting: Long = 0
    dropped_by_one_blow: Long = 0
    rounds_out: Long = 0
    maimings: Long = 0


@dataclass(slots=True)
class Battle:
    fight: Fight
    outcome: FightResult
    blow: Blow
    statuses: list[Status]
    lines: list[BattleLine]
    sides: list[Side]
    reserves: list[Reserve]
    """For each `Strategy.kind`."""
    scratch: list[int]
    """Room for a number for each fighter."""
    heroes: tuple[int, ...]
    """The party, in the same order for every battle of a day."""
    companions: tuple[int, ...]
    starting_with_conditions: tuple[int, ...]
    shortlists: list[Long]
    shortlist_length: int
    ranks_hurt: bool
    sides_standing: int = 0
    situation: Situation = field(default_factory=Situation)


@dataclass(slots=True)
class Day:
    battles: list[Battle]
    outcome: FightResult
