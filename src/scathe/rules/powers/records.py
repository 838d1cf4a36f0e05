"""The record of a power, which is anything that a fighter can do besides a plain Strike."""

from dataclasses import dataclass, field
from enum import IntEnum

from scathe.rules.attacks import Attack, Part
from scathe.rules.effects.records import Change, Conditions, Outcome
from scathe.rules.tags import Tags


class Check(IntEnum):
    NONE = 0
    ATTACK = 1
    SAVE = 2
    SKILL = 3
    STRIKES = 4


class Affects(IntEnum):
    ENEMIES = 0
    ALLIES = 1
    SELF = 2
    COMPANION = 3


class Against(IntEnum):
    """What a skill check has to beat."""

    FIXED_DC = 0
    SAVE = 1
    PERCEPTION = 2
    DEFENSE = 3
    OWN_CONDITION = 4


class Trigger(IntEnum):
    """Each is one bit, so that a fighter can keep all that have happened to it."""

    NONE = 0
    AURA = 1 << 0
    FIGHT_STARTS = 1 << 1
    PROVOKED = 1 << 2
    TARGETED = 1 << 3
    HIT = 1 << 4
    MISSED = 1 << 5
    CRITICALLY_MISSED = 1 << 6
    DAMAGED = 1 << 7
    ALLY_DAMAGED = 1 << 8
    DROPS = 1 << 9
    DIES = 1 << 10
    OTHER = 1 << 11
    CRITICALLY_HIT = 1 << 12


AFTER_AN_ATTACK = Trigger.HIT | Trigger.CRITICALLY_HIT | Trigger.MISSED | Trigger.CRITICALLY_MISSED
AFTER_AN_ACTION = AFTER_AN_ATTACK | Trigger.DAMAGED | Trigger.ALLY_DAMAGED | Trigger.DIES
"""Those whose powers are carried out once the action that set them off is over."""


@dataclass(frozen=True, slots=True)
class Requirements:
    user_has: Conditions
    user_lacks: Conditions
    target_has: Conditions
    target_lacks: Conditions
    under: tuple[int, ...]
    """The keys of powers whose effects the user must have."""
    target_traits: tuple[int, ...]
    barred_traits: tuple[int, ...]
    """The keys of the traits that the target must have, and of those that it must not."""
    largest: int
    hits: int
    """How many of the user's last Strikes must have hit the target, with one attack."""
    holding: bool
    marked: bool
    untouched: bool
    """The power leaves its target immune for a while, so the target must not be so already."""

    of_user: bool = field(init=False)
    of_target: bool = field(init=False)
    """Whether anything is asked of the user's state, and of the target's."""

    def __post_init__(self) -> None:
        between_them = self.hits or self.holding or self.marked or self.untouched
        object.__setattr__(self, "of_user", bool(self.user_has or self.user_lacks or self.under))
        object.__setattr__(self, "of_target", bool(self.target_has or self.target_lacks or between_them))


@dataclass(frozen=True, slots=True)
class Power:
    name: str
    key: int
    index: int
    """In `Stats.powers`. It is `NONE` for an action that anyone can take."""

    actions: int
    reaction: bool
    trigger: Trigger
    damaged_by: Tags
    """If set, the only types of damage that it answers."""
    is_rider: bool
    """It follows a hit by an attack that lists it."""
    pool: int
    """Its index in `Stats.pools`, or `NONE` if it can be used at will."""
    recharges: bool
    recharge: Part
    recharges_with: tuple[int, ...]
    """The indexes of the powers that have to wait as long as it does."""
    flourish: bool
    finisher: bool
    sustain: tuple[Change, ...]
    """For a sustained power, the mark that it leaves on its user."""
    requires: Requirements

    affects: Affects
    targets: int
    split: int
    area: bool
    melee: bool
    moves: bool
    spell: bool
    spoken: bool
    provokes: bool
    traits: Tags
    stopped_by: Tags
    """The immunities that stop all of it."""
    highest_level: int
    """A target of a higher level is one degree better off. Only the incapacitation trait makes this a real limit."""

    check: Check
    save: int
    """The `Save` that the target rolls, or whose DC a skill check has to beat."""
    dc: int
    bonus: int
    number: int
    """The `Number` that modifies its skill check, or its DC."""
    skill: str
    against: Against
    against_condition: Conditions
    counts_as_attack: bool
    keeps_hold: bool
    worse_on_critical: bool
    """As a rider of a critical hit, it makes the save one degree worse."""
    strikes: tuple[Attack, ...]
    counts_as: int
    """For Strikes that share one multiple attack penalty, how often it rises afterwards. Otherwise `NONE`."""
    combined: bool

    attack: Attack
    heals: bool
    healing: Part
    heals_the_living: bool
    heals_the_undead: bool
    reduces: int
    outcomes: tuple[Outcome, ...]
    """For each degree, from critical failure up. With no check, the outcome is that of a success."""
    has_outcomes: bool
    """Some degree brings more than a share of its damage."""
