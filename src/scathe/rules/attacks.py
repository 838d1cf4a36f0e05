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
    """Its index in `DAMAGE_TYPES`."""
    tags: Tags = NO_TAGS
    """Its type and its material, for an immunity, weakness or resistance to meet."""
    first: DiceGroup = field(init=False, compare=False, repr=False)
    """Most parts have one group of dice, which is reached sooner here."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "first", self.dice[0] if self.dice else _NO_DICE)


@dataclass(frozen=True, slots=True)
class MainDamage:
    part: Part
    undoubled_dice: tuple[DiceGroup, ...] = ()


@dataclass(frozen=True, slots=True)
class Attack:
    """Any source of a blow: a Strike, a harmful power, a trap."""

    name: str
    bonus: int
    repeat_penalty: int
    """Each step of the multiple attack penalty."""
    attack_number: int
    damage_number: int
    """The `Number`s whose modifiers its attack roll and its damage take. 0 takes none."""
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
    qualities: Tags
    """The traits of the whole blow, such as holy or magical."""
    tags: Tags
    """Its qualities and all of its parts' tags together."""
    threat: int
    """The least face that threatens a critical hit, where those are confirmed."""
    nonlethal: bool
    ranged: bool
    weapon_damage: bool
    """It is bludgeoning, piercing or slashing."""
    ignores_armor: bool
    is_strike: bool = False
    concussive: bool = False
    kills: bool = False
    """It is a death effect, so whoever it drops is dead."""
    splash: int = 0
    precision: tuple[Part, ...] = ()
    index: int = NONE
    """For a Strike, its index in `Stats.attacks`."""
    on_hit: tuple[int, ...] = ()
    on_critical: tuple[int, ...] = ()
    """Its riders, as indexes in `Stats.powers`."""
    main_damage: tuple[MainDamage, ...] = field(init=False, compare=False, repr=False)
    """On an ordinary hit, and on a critical one. Looking it up is quicker than branching on the roll."""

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
    """A number that may be written as dice, such as a duration. One without dice leaves nothing in the log."""
    return dice.total(part.label, roll_part(dice, who, part)) if len(part.dice) else part.flat
