"""What does not change during a fight: the rules in force, and each stat block as those rules read it."""

from dataclasses import dataclass, field
from enum import IntEnum
from functools import reduce
from operator import or_

from scathe.rules.damage_sources import Attack, Part
from scathe.rules.effects.definitions import Change, Condition, Conditions, WoundChoices
from scathe.rules.ladder import Ladder
from scathe.rules.powers.power_record import Power
from scathe.rules.tags import NO_TAGS, Tags

WHOLE_SHARE = 1000


class Family(IntEnum):
    """Rulesets of one family differ in data alone. `scathe.rulesets.families` says how the families differ."""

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


class Recovery(IntEnum):
    """What a dying fighter rolls at the start of its turn."""

    HIGH_FACE = 0
    FLAT_CHECK = 1
    PERCENTILE = 2
    FORTITUDE = 3
    CONSTITUTION = 4


@dataclass(frozen=True, slots=True)
class Rules:
    """The features of the rules in force. A rule asks for the feature that it depends on, never for the family."""

    family: Family
    check_name: str
    recovery: Recovery
    off_guard: Condition
    prone: Condition
    unconscious: Condition

    actions: int = 1
    pathfinder: bool = False
    """Whether turns have three actions, checks have four degrees, and Dying works as in Pathfinder."""
    rolls_damage: bool = False
    """Damage is rolled in points, and is not a flat rating."""
    hit_points: bool = False
    below_zero: bool = False
    """Hit points go below zero, as in the d20 rules."""
    soaks: bool = False
    """The attack's margin adds to the DC, and wounds are Hits and Injuries."""
    damage_saves: bool = False
    """A second Staggered result is one row worse, harm to the dying kills, and recovery sheds the worst condition."""
    lethal_apart: bool = False
    """Lethal and nonlethal damage leave separate conditions, and some of them cost a turn."""
    confirms_criticals: bool = False
    natural_criticals: bool = False
    """A natural 20 that would have landed anyway is a critical hit."""
    critical_rating: int = 0
    """What a critical hit adds to a rating."""
    naturals_shift_rows: bool = False
    """A natural 1 or 20 on the check against harm moves the result by one row."""
    critical_dying: bool = False
    """A critical hit that takes someone down starts Dying at 2."""

    rolled_check: bool = True
    thresholds: bool = False
    """Damage meets the thresholds of `Stats.track`, and not a Toughness check."""
    lethality: int = 0
    explode: bool = False
    impairment: str = ""
    """The name of the condition that an impaired fighter has."""
    impairment_costs: int = 0
    """The actions that an impaired fighter loses."""
    impairment_fades: bool = False

    effects: bool = True
    """Whether anyone in the fight can come to have an effect. If not, the simulator skips the rules for effects."""
    abilities: bool = True
    """Whether anyone has powers, riders, reactions or movement. If not, the simulator skips those rules."""
    fallen_matter: bool = True
    """Whether a modifier of someone who is down can change the result. If not, the simulator does not work it out."""


@dataclass(frozen=True, slots=True)
class Track:
    """One fighter's thresholds. Shares are thousandths of `hit_points`."""

    hit_points: int
    shares: tuple[int, ...]
    """The threshold of each row of the ladder after the first, when unhurt."""
    falls: tuple[int, ...]
    """How far each step along the track lowers each threshold."""
    length: int
    """The step at which any damage gives the worst row."""
    point: int
    """The share by which one point of bonus raises `hit_points`."""
    healing_per_step: int


NO_TRACK = Track(0, (), (), 1, 0, 1)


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
    """Whether the fighter takes its turns even when it is down."""
    level: int
    size: int
    """The size, from 0 for Tiny to 5 for Gargantuan."""
    traits: tuple[int, ...]
    """The `key_of` each trait."""
    initiative: int
    strikes: int
    attacks: tuple[Attack, ...]
    powers: tuple[Power, ...]
    """The stat block's own powers in its order, then the built-in abilities that it names, then its riders."""
    pools: tuple[Pool, ...]
    sneak_attack: tuple[Part, ...]
    pack_attack: tuple[Part, ...]
    """Each of these holds the extra dice, or is empty if the stat block lacks that ability."""

    defense: int
    helpless_defense: int
    """The Defense while unconscious, outside Pathfinder."""
    critical_gap: int
    """By how much an attack must beat `defense` to be critical."""
    check_bonus: int
    """The bonus to Soak or Toughness checks when unhurt."""
    check_number: int
    """The `Number` that modifies those checks."""
    unarmored_check_bonus: int
    damage_reduction: int
    ladder: Ladder
    track: Track
    wounds: tuple[WoundChoices, ...]
    """The possible wounds for each damage type. This is empty if the ruleset has no wound table."""
    hp: int
    temp_hp: int
    saves: tuple[int, ...]
    perception: int
    athletics: int
    constitution: int
    innate: Condition
    """The modifiers that always apply."""
    starts_with: tuple[Change, ...]

    immunities: Tags
    condition_immunities: Conditions
    weaknesses: tuple[Adjustment, ...]
    """The weaknesses, with the highest first."""
    resistances: tuple[Adjustment, ...]
    """The resistances, starting with those that cover the fewest types."""
    critical_resistance: int
    void_healing: bool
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

    adjusts: Tags = field(init=False)
    """Every tag that an immunity, a weakness, a resistance or `regeneration_bane` names. Other damage skips them."""
    weak_to: Tags = field(init=False)
    recharging: tuple[int, ...] = field(init=False)
    triggered: tuple[int, ...] = field(init=False)
    """The indexes of the powers that recharge, and of those that have a trigger."""
    triggers: int = field(init=False)
    """The bits of those triggers."""
    disrupts: bool = field(init=False)
    """Whether any of its powers does."""
    has_upkeep: bool = field(init=False)
    """Whether the start of a turn may heal the fighter or recharge one of its powers."""

    def __post_init__(self) -> None:
        adjusted = (adjustment.to for adjustment in (*self.weaknesses, *self.resistances))
        recharging = tuple(power.index for power in self.powers if power.recharges)
        derived = {
            "adjusts": reduce(or_, adjusted, self.immunities | self.regeneration_bane),
            "weak_to": reduce(or_, (weakness.to for weakness in self.weaknesses), NO_TAGS),
            "recharging": recharging,
            "triggered": tuple(power.index for power in self.powers if power.trigger),
            "triggers": reduce(or_, (power.trigger for power in self.powers), 0),
            "disrupts": any(power.disrupts for power in self.powers),
            "has_upkeep": bool(recharging or self.fast_healing or self.regeneration),
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)
