"""What does not change during a fight: the rules in force, and each stat block as those rules read it."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import reduce
from operator import or_

from scathe.rules.ladder import Ladder
from scathe.rules.tags import NO_TAGS, Tags

NONE = -1
"""No fighter, pool, or place in a list."""
WHOLE_SHARE = 1000


class Family(IntEnum):
    """Rulesets of one family differ in data alone."""

    SOAK = 0
    TOUGHNESS = 1
    PF2E_HP = 2
    D20_HP = 3
    MM3 = 4
    TRUE20 = 5


class Save(IntEnum):
    FORTITUDE = 0
    REFLEX = 1
    WILL = 2


@dataclass(frozen=True, slots=True)
class Rules:
    family: Family
    pathfinder: bool
    """Three actions, four degrees, and Pathfinder's Dying."""
    hit_points: bool
    rolls_damage: bool
    """Damage is rolled in points, and is not a flat rating."""
    check_name: str
    rolled_check: bool
    actions: int
    lethality: int
    explode: bool
    impairment: str
    """The name of the condition that an impaired fighter has."""
    impaired_actions: int
    impairment_fades: bool
    critical_dying: bool
    """A critical hit that takes someone down starts Dying at 2."""
    thresholds: bool
    """Damage meets the thresholds of `Stats.track`, and not a Toughness check."""


@dataclass(frozen=True, slots=True)
class Track:
    """One fighter's thresholds. Shares are thousandths of `hit_points`."""

    hit_points: int
    shares: tuple[int, ...]
    """The threshold of each row of the ladder after the first, when unhurt."""
    falls: tuple[int, ...]
    """How far each step lowers each of them."""
    length: int
    """The step at which any damage gives the worst row."""
    point: int
    """The share by which one point of bonus raises `hit_points`."""
    healing_per_step: int


NO_TRACK = Track(0, (), (), 1, 0, 1)


@dataclass(frozen=True, slots=True)
class DiceGroup:
    label: str
    count: int
    sides: int


@dataclass(frozen=True, slots=True)
class Part:
    """The damage of one type in a blow, or any other sum of dice."""

    label: str
    dice: tuple[DiceGroup, ...]
    flat: int
    type: int = NONE
    """Its place in `DAMAGE_TYPES`."""
    tags: Tags = NO_TAGS
    """What an immunity, weakness or resistance can catch it by."""


@dataclass(frozen=True, slots=True)
class Attack:
    """Any source of a blow: a Strike, a harmful power, a trap."""

    name: str
    bonus: int
    repeat_penalty: int
    """Each step of the multiple attack penalty."""
    harms: bool
    rating: int
    """The DC before margin and lethality, where damage is not rolled."""
    parts: tuple[Part, ...]
    """The main type first."""
    critical_part: Part
    """What stands for the main part on a critical hit."""
    critical_dice: tuple[DiceGroup, ...]
    """Added to the main part on a critical hit, undoubled."""
    persistent: tuple[Part, ...]
    tags: Tags
    """What can get past a resistance."""
    threat: int
    """The least face that threatens a critical hit, where those are confirmed."""
    nonlethal: bool
    ranged: bool
    weapon_damage: bool
    """Bludgeoning, piercing or slashing."""
    ignores_armor: bool


@dataclass(frozen=True, slots=True)
class Power:
    attack: Attack
    rolls_attack: bool
    save: int
    """A `Save`, or `NONE`."""
    dc: int
    heals: bool
    healing: Part
    targets: int
    actions: int
    pool: int
    """Its place in `Stats.pools`, or `NONE` if it can be used at will."""
    recharges: bool
    recharge: Part


@dataclass(frozen=True, slots=True)
class Pool:
    """Uses that one or more powers draw on."""

    name: str
    size: int
    refocuses: bool


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A weakness or a resistance."""

    label: str
    to: Tags
    amount: int
    unless: Tags = NO_TAGS
    doubled_by: Tags = NO_TAGS


@dataclass(frozen=True, slots=True)
class Stats:
    name: str
    hero: bool
    minion: bool
    always_rolls: bool
    """Takes its turns even when down."""
    initiative: int
    strikes: int
    attacks: tuple[Attack, ...]
    powers: tuple[Power, ...]
    pools: tuple[Pool, ...]
    sneak_attack: Part

    defense: int
    critical_gap: int
    """By how much an attack must beat `defense` to be critical."""
    guard: int
    """The bonus to Soak or Toughness checks when unhurt."""
    unarmored_guard: int
    damage_reduction: int
    ladder: Ladder
    track: Track
    hp: int
    saves: tuple[int, ...]
    constitution: int

    immunities: Tags
    weaknesses: tuple[Adjustment, ...]
    resistances: tuple[Adjustment, ...]
    hardness: int
    shield_bonus: int
    shield_hardness: int
    shield_breaks_at: int

    death_at: int
    """The Dying value that kills, before Doomed."""
    recovery_bonus: int
    hero_points: int
    healing_per_rank: int
    nightly_healing: int
    fast_healing: int
    regeneration: int
    regeneration_bane: Tags

    heeds: Tags = field(init=False)
    """All that its immunities, weaknesses, resistances and bane name, so that one test passes over other damage."""
    recharging: tuple[int, ...] = field(init=False)
    """The places of the powers that recharge."""
    has_upkeep: bool = field(init=False)
    """The start of its turn may heal it or recharge a power."""

    def __post_init__(self) -> None:
        adjusted = (each.to for each in (*self.weaknesses, *self.resistances))
        recharging = tuple(place for place, power in enumerate(self.powers) if power.recharges)
        object.__setattr__(self, "heeds", reduce(or_, adjusted, self.immunities | self.regeneration_bane))
        object.__setattr__(self, "recharging", recharging)
        object.__setattr__(self, "has_upkeep", bool(recharging or self.fast_healing or self.regeneration))
