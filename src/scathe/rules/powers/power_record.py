"""The record of a power, which is anything that a fighter can do besides a plain Strike."""

from dataclasses import dataclass, field
from enum import IntEnum

from scathe.rules.damage_sources import Attack, Part
from scathe.rules.effects.definitions import Change, Conditions, Outcome, Proviso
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
    """The events that can trigger a power. Each is one bit, so that a fighter can record several."""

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
    FAILED_ESCAPE = 1 << 13


AFTER_AN_ATTACK = Trigger.HIT | Trigger.CRITICALLY_HIT | Trigger.MISSED | Trigger.CRITICALLY_MISSED
AFTER_AN_ACTION = AFTER_AN_ATTACK | Trigger.DAMAGED | Trigger.ALLY_DAMAGED | Trigger.FAILED_ESCAPE | Trigger.DIES
"""The triggers whose powers are carried out once the triggering action is over."""


@dataclass(frozen=True, slots=True)
class Requirements:
    user_has: Conditions
    user_lacks: Conditions
    target_has: Conditions
    target_has_one_of: Conditions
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
    """Whether the power leaves its target temporarily immune, so that the target must not be immune already."""

    of_user: bool = field(init=False)
    of_target: bool = field(init=False)
    """Whether anything is asked of the user's state, and of the target's."""

    def __post_init__(self) -> None:
        asks_for_conditions = self.target_has or self.target_has_one_of or self.target_lacks
        between_them = self.hits or self.holding or self.marked or self.untouched
        object.__setattr__(self, "of_user", bool(self.user_has or self.user_lacks or self.under))
        object.__setattr__(self, "of_target", bool(asks_for_conditions or between_them))


@dataclass(frozen=True, slots=True)
class HigherDC:
    """What is added to the DC of a save for some targets."""

    label: str
    amount: int
    proviso: Proviso


@dataclass(frozen=True, slots=True)
class Power:
    name: str
    key: int
    index: int
    """The power's index in `Stats.powers`, or `NONE` for an action that anyone can take."""

    actions: int
    reaction: bool
    trigger: Trigger
    damaged_by: Tags
    """If any are set, the power is triggered only by these types of damage."""
    is_rider: bool
    """Whether the power follows a hit by an attack that lists it."""
    pool: int
    """The index in `Stats.pools` of the uses that it spends, or `NONE` if the power can be used at will."""
    recharges: bool
    recharge: Part
    recharges_with: tuple[int, ...]
    """The indexes of the powers that share this one's recharge."""
    flourish: bool
    finisher: bool
    sustained: bool
    leaves: tuple[Change, ...]
    """The effects on its user that show that the power is being sustained, or that it still lasts."""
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
    concentrates: bool
    disrupts: bool
    """Whether this Reactive Strike also answers a power that `concentrates`, and disrupts on any hit."""
    traits: Tags
    stopped_by: Tags
    """The immunities that stop the whole power."""
    highest_level: int
    """The incapacitation trait's limit: a target of a higher level is one degree better off."""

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
    raises_shield: bool
    higher_dcs: tuple[HigherDC, ...]
    higher_on_critical: int
    """What is added to the DC when this power is the rider of a critical hit."""
    worse_for: tuple[int, ...]
    """The keys of the traits whose owners save one degree worse."""
    worse_on_critical: bool
    """Whether the save is one degree worse when this power is the rider of a critical hit."""
    strikes: tuple[Attack, ...]
    counts_as: int
    """If the Strikes share one multiple attack penalty, how many attacks they count as afterwards. Otherwise `NONE`."""
    combined: bool

    attack: Attack
    heals: bool
    healing: Part
    heals_the_living: bool
    heals_the_undead: bool
    reduces: int
    outcomes: tuple[Outcome, ...]
    """The outcome of each degree, from critical failure up. A power with no check always succeeds."""
    has_outcomes: bool
    """Whether any degree does more than deal a share of the power's damage."""
