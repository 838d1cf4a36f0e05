"""The records of conditions and afflictions, and of the changes that an ability makes."""

from dataclasses import dataclass, field
from enum import IntEnum
from hashlib import blake2b
from typing import NewType
from zlib import crc32

from scathe.rules.damage_sources import Attack, Part
from scathe.rules.dice import NONE
from scathe.rules.hints import Long
from scathe.rules.numbers import Modifier
from scathe.rules.tags import NO_TAGS, Tags

Conditions = NewType("Conditions", int)
"""A set of conditions, one bit for each."""

NO_CONDITIONS = Conditions(0)
MAX_CONDITIONS = 63
NO_AMOUNT = Part("", (), 0)


def key_of(name: str) -> int:
    """A number that stands for a name, since compiled rules keep no text."""
    return crc32(name.casefold().encode(errors="replace")) >> 1


def _hash_of(*values: object) -> int:
    return int.from_bytes(blake2b(ascii(values).encode(), digest_size=8).digest(), signed=True)


class Known(IntEnum):
    """The bits of the conditions that some rule asks for by name. The rest are only data."""

    OFF_GUARD = 1 << 0
    PRONE = 1 << 1
    NO_REACTIONS = 1 << 2
    IMMOBILIZED = 1 << 3
    RESTRAINED = 1 << 4
    HIDDEN = 1 << 5
    DRAINED = 1 << 6
    FORTUNE = 1 << 7
    STRATAGEM = 1 << 8
    COMMANDED = 1 << 9
    SWALLOWED = 1 << 10
    ASLEEP = 1 << 11
    HALF_HEALING = 1 << 12
    NO_HEALING = 1 << 13
    PERSISTENT_DAMAGE = 1 << 14
    SPEECHLESS = 1 << 15


class Mark(IntEnum):
    """A condition that is kept in a field of `State`, because wounds and dying change it too."""

    NONE = 0
    PRONE = 1
    ASLEEP = 2
    UNCONSCIOUS = 3
    DEAD = 4
    DYING = 5
    DOOMED = 6
    WOUNDED = 7
    HITS = 8
    INJURIES = 9
    BRUISED = 10
    BLOODIED = 11


class Decay(IntEnum):
    NEVER = 0
    EACH_TURN = 1
    WITH_ACTIONS = 2
    EACH_NIGHT = 3


class Behaviour(IntEnum):
    """How a condition limits what its owner does. If several apply, the highest counts."""

    NORMAL = 0
    ATTACKS_AT_RANDOM = 1
    COMPELLED = 2
    CANNOT_ACT = 3


class Moment(IntEnum):
    """The times at which an effect needs attention. Each is one bit, so that a single test can skip all effects."""

    ATTACK = 1 << 0
    DAMAGE = 1 << 1
    TURN_START = 1 << 2
    ONGOING_HARM = 1 << 3
    TURN_END = 1 << 4
    ANY_CHANGE = 1 << 5
    EXTRA_DAMAGE = 1 << 6
    ONE_OPPONENT = 1 << 7
    TARGETING = 1 << 8
    BEING_TARGETED = 1 << 9
    CASTING_OR_SPEAKING = 1 << 10


class FlatCheck(IntEnum):
    TO_TARGET = 0
    TO_BE_TARGETED = 1
    TO_CAST = 2
    TO_SPEAK = 3


@dataclass(frozen=True, slots=True)
class ExtraDamage:
    parts: tuple[Part, ...]
    numbers: int
    """The kinds of damage that the extra dice are added to, as bits of `Number`."""
    precision: bool
    once_a_round: bool


@dataclass(frozen=True, slots=True)
class Condition:
    """A condition, with everything that it implies. A spell's bonus or a poison is a `Condition` with no `bit`."""

    name: str
    key: int
    bit: Conditions = NO_CONDITIONS
    implies: Conditions = NO_CONDITIONS
    """The conditions that this one implies, including itself."""
    valued: bool = False
    mark: Mark = Mark.NONE
    modifiers: tuple[Modifier, ...] = ()
    extra_damage: tuple[ExtraDamage, ...] = ()
    numbers: int = 0
    """Every `Number` that its modifiers and extra damage touch."""
    can_stack: bool = False
    """Whether there is an untyped modifier, which must not count twice if the condition has two sources."""
    decay: Decay = Decay.NEVER
    behaviour: Behaviour = Behaviour.NORMAL
    actions_lost: int = 0
    actions_lost_per_value: int = 0
    actions_gained: int = 0
    flat_checks: tuple[int, ...] = ()
    """The DC for each `FlatCheck`, or 0. This is empty if the condition calls for no flat check."""
    immunities: Tags = NO_TAGS
    escapable: bool = False
    held: bool = False
    """Whether the condition is a hold, which ends when whoever caused it can no longer act."""
    ends_on_damage: int = 0
    """The DC of the flat check to end the condition on taking damage. With 1 it always ends, and with 0 never."""
    rupture: int = 0
    """The damage that a swallowed creature must deal in one Strike to get out."""
    damage_each_turn: tuple[Attack, ...] = ()
    affliction: tuple["Affliction", ...] = ()
    """One entry if this is an affliction, and otherwise none. The effect's value is then the stage."""
    written: str = ""
    """For a condition that an ability defines, the JSON from which `condition_from` can rebuild it."""
    moments: int = field(init=False)
    """Every `Moment` at which the condition needs attention."""
    changes_turns: bool = field(init=False)
    """Whether the condition changes how many actions its owner has, or what the owner does with them."""
    modifiers_hash: Long = field(init=False)

    def __post_init__(self) -> None:
        flat_checks = self.flat_checks or (0,) * len(FlatCheck)
        needs = {
            Moment.DAMAGE: self.ends_on_damage,
            Moment.TURN_START: self.decay == Decay.WITH_ACTIONS,
            Moment.ONGOING_HARM: self.affliction or self.damage_each_turn,
            Moment.TURN_END: self.decay == Decay.EACH_TURN,
            Moment.ANY_CHANGE: self.mark,
            Moment.EXTRA_DAMAGE: self.extra_damage,
            Moment.TARGETING: flat_checks[FlatCheck.TO_TARGET],
            Moment.BEING_TARGETED: flat_checks[FlatCheck.TO_BE_TARGETED],
            Moment.CASTING_OR_SPEAKING: flat_checks[FlatCheck.TO_CAST] or flat_checks[FlatCheck.TO_SPEAK],
        }
        actions = self.actions_lost or self.actions_lost_per_value or self.actions_gained
        derived = {
            "moments": sum(moment for moment, is_needed in needs.items() if is_needed),
            "changes_turns": bool(actions or self.behaviour or self.decay == Decay.WITH_ACTIONS),
            "modifiers_hash": _hash_of(self.key, self.can_stack, self.modifiers) if self.numbers else 0,
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)


class Edge(IntEnum):
    """The point in a turn at which an effect runs out."""

    NEVER = 0
    START = 1
    END = 2


class UsedUp(IntEnum):
    """What ends an effect before its time is up."""

    NEVER = 0
    BY_ATTACKING = 1
    BY_BEING_ATTACKED = 2
    BY_DAMAGE = 3
    BY_PARTING = 4
    BY_HEALING = 5


def is_soon_used_up(used_up: int) -> bool:
    """Whether what ends the effect belongs to a fight. Healing may not come until long after one."""
    return used_up != UsedUp.NEVER and used_up != UsedUp.BY_HEALING


@dataclass(frozen=True, slots=True)
class Duration:
    edge: Edge = Edge.NEVER
    count: Part = NO_AMOUNT
    rounds_each: int = 1
    on_targets_turn: bool = False
    """Whether the duration counts the turns of the effect's owner, rather than those of its source."""
    sustained: bool = False
    used_up: UsedUp = UsedUp.NEVER
    repeats_save: int = NONE
    """A `Save` that ends the effect if it succeeds at the end of a turn."""
    dc_falls: bool = False
    """The DC of that save is 1 lower each time."""
    needs: Conditions = NO_CONDITIONS
    """The effect ends when one of these conditions does."""


UNTIL_ENDED = Duration()
NO_CONDITION = Condition("", 0)
IMMUNITY_KEY, SUSTAINING_KEY = key_of("temporary immunity"), key_of("sustaining")
IMMUNITY = Condition("temporary immunity", IMMUNITY_KEY)
"""A reminder that the power which caused it cannot be used on this target again by the same user."""
SUSTAINING = Condition("sustaining", SUSTAINING_KEY)
"""Marks the user of a sustained power, which it can then use again for one action."""


class ChangeKind(IntEnum):
    GAIN = 0
    EXPOSE = 1
    REMOVE = 2
    HEAL = 3
    TEMPORARY_HIT_POINTS = 4
    PUSH = 5
    ESCAPE = 6
    RELEASE = 7
    SUSTAIN = 8
    HEAL_BY_DAMAGE = 9
    TEMPORARY_HIT_POINTS_BY_DAMAGE = 10
    RECHARGE = 11
    DAMAGE = 12
    PULL = 13


@dataclass(frozen=True, slots=True)
class Proviso:
    """What a target must be for something to apply to it: either the key of a trait, or a condition."""

    trait: int = 0
    conditions: Conditions = NO_CONDITIONS
    at_least: int = 0
    """The value that the condition must have."""
    by_this: bool = False
    """Whether the condition must have come from the same ability."""
    absent: bool = False
    """Whether the target must not be like that."""


@dataclass(frozen=True, slots=True)
class Change:
    """One thing that an ability does, other than dealing damage to every target."""

    kind: ChangeKind
    name: str
    origin: int
    """The name of the ability, and its key."""
    condition: Condition = NO_CONDITION
    amount: Part = NO_AMOUNT
    """The condition's value, how far it is lowered, or the points of healing."""
    up_to: int = 0
    """If this is set, the value is added to the present one, up to this limit."""
    duration: Duration = UNTIL_ENDED
    dc: int = 0
    on_user: bool = False
    between_them: bool = False
    only_if: tuple[Proviso, ...] = ()
    damage: tuple[Attack, ...] = ()
    """Each of these has one entry or none."""


@dataclass(frozen=True, slots=True)
class Wound:
    """A named injury, with the conditions and modifiers that it gives."""

    name: str
    key: int
    changes: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class WoundChoices:
    """The wounds that one damage type can leave on one body."""

    wounds: tuple[Wound, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What follows from one degree of a check, or from one stage of an affliction."""

    halves: int = 0
    """The share of the power's own damage, in halves."""
    damage: tuple[Attack, ...] = ()
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True, slots=True)
class Stage:
    outcome: Outcome
    duration: Duration


@dataclass(frozen=True, slots=True)
class Affliction:
    save: int
    dc: int
    stages: tuple[Stage, ...]
    onset: Duration
    traits: Tags
    stopped_by: Tags
    """The immunities that prevent the affliction altogether."""
    only_if: tuple[Proviso, ...]
    is_poison: bool
    virulent: bool
    highest_level: int
    """The incapacitation trait's limit: a victim of a higher level is one degree better off."""
