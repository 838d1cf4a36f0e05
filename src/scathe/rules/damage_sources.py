"""The records that describe a source of damage."""

from dataclasses import dataclass, field

from scathe.rules.dice import NONE, Dice
from scathe.rules.tags import NO_TAGS, Tags


@dataclass(frozen=True, slots=True)
class DiceGroup:
    label: str
    count: int
    sides: int


_NO_DICE = DiceGroup("", 0, 0)


@dataclass(frozen=True, slots=True)
class Part:
    """The damage of one type in a blow, or any other sum of dice."""

    label: str
    dice: tuple[DiceGroup, ...]
    flat: int
    type: int = NONE
    """The index of the damage type in `DAMAGE_TYPES`."""
    tags: Tags = NO_TAGS
    """The damage type and the material, which immunities, weaknesses and resistances are matched against."""
    first: DiceGroup = field(init=False, compare=False, repr=False)
    """A copy of `dice[0]`. Most parts have only one group, and compiled code reads this field faster."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "first", self.dice[0] if self.dice else _NO_DICE)


@dataclass(frozen=True, slots=True)
class MainDamage:
    """The main part of an attack's damage, and the deadly or fatal dice that are added after any doubling."""

    part: Part
    undoubled_dice: tuple[DiceGroup, ...] = ()


@dataclass(frozen=True, slots=True)
class Attack:
    """Any source of a blow: a Strike, a harmful power, a trap."""

    name: str
    bonus: int
    repeat_penalty: int
    """The size of each step of the multiple attack penalty."""
    attack_number: int
    damage_number: int
    """The `Number`s whose modifiers apply to the attack roll and to the damage. With 0, no modifiers apply."""
    harms: bool
    rating: int
    """The DC before margin and lethality, where damage is not rolled."""
    parts: tuple[Part, ...]
    """The damage of each type, with the main type first."""
    critical_part: Part
    """The part that replaces the main one on a critical hit."""
    critical_dice: tuple[DiceGroup, ...]
    """The dice that a critical hit adds to the main part, without doubling them."""
    persistent: tuple[Part, ...]
    qualities: Tags
    """The traits of the whole blow, such as holy or magical."""
    tags: Tags
    """The `qualities` together with the tags of every part."""
    threat: int
    """The lowest d20 face that threatens a critical hit, in rules that confirm critical hits."""
    nonlethal: bool
    ranged: bool
    weapon_damage: bool
    """Whether the main damage is bludgeoning, piercing or slashing."""
    ignores_armor: bool
    is_strike: bool = False
    concussive: bool = False
    kills: bool = False
    """Whether this is a death effect, which kills anyone whom it drops."""
    splash: int = 0
    precision: tuple[Part, ...] = ()
    index: int = NONE
    """For a Strike, its index in `Stats.attacks`."""
    on_hit: tuple[int, ...] = ()
    on_critical: tuple[int, ...] = ()
    """The riders that follow a hit and a critical hit, as indexes in `Stats.powers`."""
    main_damage: tuple[MainDamage, ...] = field(init=False, compare=False, repr=False)
    """The main damage of an ordinary hit and of a critical one. Indexing this is quicker than branching."""

    def __post_init__(self) -> None:
        critical = MainDamage(self.critical_part, self.critical_dice)
        object.__setattr__(self, "main_damage", (MainDamage(self.parts[0]), critical) if self.parts else ())


def roll_part(dice: Dice, who: int, part: Part) -> int:
    amount = dice.term(part.label, part.flat)
    if len(part.dice) == 1:
        return amount + roll_group(dice, who, part.first)
    return amount + _roll_groups(dice, who, part) if len(part.dice) else amount


def _roll_groups(dice: Dice, who: int, part: Part) -> int:
    amount = 0
    for group in part.dice:
        amount += roll_group(dice, who, group)
    return amount


def roll_group(dice: Dice, who: int, group: DiceGroup) -> int:
    return dice.roll(group.label, who, group.count, group.sides)


def roll_amount(dice: Dice, who: int, part: Part) -> int:
    """Roll a number that may be written as dice, such as a duration. A fixed number is not logged."""
    return dice.total(part.label, roll_part(dice, who, part)) if len(part.dice) else part.flat
