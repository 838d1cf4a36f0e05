"""What a simulated fight keeps besides the fighters themselves."""

from dataclasses import dataclass, field
from enum import IntEnum

from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import Conditions
from scathe.rules.fight import Blow, Fight
from scathe.rules.hints import Long
from scathe.rules.powers.power_record import Power

WHOLE_CHANCE = 128


class Targeting(IntEnum):
    FOCUS = 0
    RANDOM = 1
    WEAKEST = 2


@dataclass(frozen=True, slots=True)
class Prospect:
    """What one use of a power is worth against one kind of enemy, in hundredths of a point of damage."""

    power: int
    """The power's index in `Strategy.powers`."""
    cost: int
    """The cost in actions. A sustained power has a second prospect, for the one action that it costs to use again."""
    damage: int
    effect: int
    """What the power's effects are worth, if the target does not already have them."""
    off_guard: int
    """What making the target off-guard is worth, if it is not off-guard already."""
    gives: Conditions
    on_user: bool
    """Whether the effects apply to the user, as those of Hunt Prey do."""
    after_attacks: tuple[int, ...]
    """The share of the worth that is left after zero, one and two earlier attacks, out of `WHOLE_CHANCE`."""
    attacks: int
    """How many attacks the power counts as for the multiple attack penalty."""
    ceiling: int
    """The most that the power can be worth."""


@dataclass(frozen=True, slots=True)
class Boost:
    """A power that helps the user or its allies, other than by healing."""

    power: int
    worths: tuple[int, ...]
    """What one round of the boost is worth on each `Strategy.kind` of ally."""
    rounds: int
    gives: Conditions
    needs_a_strike: bool
    """Whether the boost is wasted unless the user Strikes afterwards."""
    ceiling: int


@dataclass(frozen=True, slots=True)
class TargetPlan:
    """The best attacks and the useful powers of one stat block against another."""

    attacks: tuple[int, ...]
    """The attack for the first, the second and every later Strike of a turn."""
    strike_worths: tuple[int, ...]
    """What a turn is worth with no Strikes, with one, with two, and so on."""
    is_ranged: bool
    """Whether the first attack can be made without moving next to the target."""
    finisher: int
    """The attack for a target that is down: one that stops regeneration, if there is one."""
    ranged: int
    """The attack for a target that is out of reach, or `NONE`."""
    melee: int
    """The attack for a target that would answer a shot with a Reactive Strike, or `NONE`."""
    prospects: tuple[Prospect, ...]


@dataclass(frozen=True, slots=True)
class Strategy:
    """How everyone of one stat block behaves."""

    kind: int
    """The number of this stat block, which is its index in every strategy's `plans`."""
    line: int
    enemy_lines: tuple[int, ...]
    targeting: Targeting
    shoots: bool
    """Whether the combatant's Strikes reach the back rank."""
    looks_around: bool
    """Whether the combatant can attack other lines while the line that it faces still stands."""
    plans: tuple[TargetPlan, ...]
    """The plan against each kind of enemy. This is empty if there is nothing to choose between."""
    changes_attack: bool
    """Whether any plan calls for an attack other than the stat block's first."""
    can_rise: bool
    """Whether the combatant may take a turn again after going down, by itself or thanks to a healer."""
    looks_to_allies: bool
    """Whether the combatant may flee, heal or give first aid before it attacks."""
    has_extra_dice: bool
    """Whether the combatant has sneak attack or Pack Attack."""
    finishes_fallen: bool
    reinforcements_each: int

    powers: tuple[Power, ...]
    """The stat block's own powers, followed by the common actions that it has a use for."""
    boosts: tuple[Boost, ...]
    heals: tuple[int, ...]
    """The indexes of the healing powers, with the strongest first."""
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
    """Whether the combatant has a speed. If so, it spends an action to reach a new target, and can flank."""
    stays_on_target: bool
    casts: bool
    uses_holds: bool
    """Whether the combatant has a power that needs a held target."""


@dataclass(slots=True)
class Status:
    """What the simulation keeps track of for one fighter."""

    strategy: Strategy
    seat: int
    """The fighter's index in `BattleLine.members`."""
    facing: int
    """The nearest enemy line."""
    is_surprised: bool = False
    """Whether the fighter does nothing in the first round."""
    slot: int = NONE
    """The fighter's index in `BattleLine.able`, or `NONE` if it cannot fight."""
    retired: bool = False
    """Whether the fighter has been taken out of the turn order, because it will take no more turns."""
    hurt: bool = False
    acted: bool = False
    dropped: bool = False
    down_since: int = 0
    victim: int = NONE
    pressed_by: int = NONE
    """The last enemy to move next to the fighter."""
    is_in_place: bool = False
    """Whether the fighter starts within reach of its first target, as in the forecast of a fight under way."""


@dataclass(slots=True)
class Situation:
    """The facts about a fighter's turn that decide which powers are worth considering."""

    actions: int = 0
    has_acted_freely: bool = False
    """Whether the fighter has used the one free action that it takes in a turn."""
    earlier: int = 0
    """The number of attacks made so far this turn, counting at most two."""
    strikes: int = 0
    """How many more Strikes the fighter may make, given enough actions."""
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
    """The first `count` entries are the members who can fight, in no particular order."""
    most_hurt: list[int]
    """A tournament tree over `members`, with the most hurt at index 1. It is empty if nobody targets the weakest."""
    depth: int = 0
    """The number of allies who stand in front of this line."""
    count: int = 0
    first: int = NONE
    """The earliest listed member who can still fight."""


@dataclass(slots=True)
class Side:
    number: int
    """The side's number among all the sides of the day."""
    members: tuple[int, ...]
    flees_at: int
    """The side flees when no more than this many of its members stand."""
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
    """The heroes who are down at the end, including the dead."""
    dead: Long = 0
    dropped: Long = 0
    """The heroes who were down at any time."""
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
    """The reinforcements of each `Strategy.kind`."""
    scratch: list[int]
    """Working space that holds one number for each fighter."""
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
