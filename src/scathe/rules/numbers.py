"""The numbers that a modifier can change, and the words that people use for them."""

from dataclasses import dataclass
from enum import IntEnum

from scathe.rules.tags import NO_TAGS, Tags


class Number(IntEnum):
    """Each member is one bit, so that a modifier can apply to several numbers at once."""

    DEFENSE = 1 << 0
    STRENGTH_ATTACK = 1 << 1
    DEXTERITY_ATTACK = 1 << 2
    SPELL_ATTACK = 1 << 3
    MELEE_DAMAGE = 1 << 4
    THROWN_DAMAGE = 1 << 5
    RANGED_DAMAGE = 1 << 6
    SPELL_DAMAGE = 1 << 7
    FORTITUDE = 1 << 8
    REFLEX = 1 << 9
    WILL = 1 << 10
    PERCEPTION = 1 << 11
    STRENGTH_SKILL = 1 << 12
    DEXTERITY_SKILL = 1 << 13
    MENTAL_SKILL = 1 << 14
    MEDICINE = 1 << 15
    SPELL_DC = 1 << 16
    ABILITY_DC = 1 << 17
    TOUGHNESS = 1 << 18
    """The Soak or Toughness check."""
    ARMOR_CHECK = 1 << 19
    """The check against damage, where armor takes the place of Toughness."""
    INITIATIVE = 1 << 20
    RECOVERY = 1 << 21
    PERSISTENT = 1 << 22
    FLAT_CHECK = 1 << 23
    HEALING = 1 << 24
    MULTIPLE_ATTACK_PENALTY = 1 << 25
    SPEED = 1 << 26
    STEALTH = 1 << 27


class ModifierType(IntEnum):
    """Untyped modifiers all add up. Of each other type, only the best bonus and the worst penalty count."""

    STATUS = 0
    CIRCUMSTANCE = 1
    ITEM = 2
    UNTYPED = 3


@dataclass(frozen=True, slots=True)
class Modifier:
    label: str
    amount: int
    type: ModifierType
    numbers: int
    """The bits of each `Number` that it changes."""
    against: Tags = NO_TAGS
    """If any traits are set, the modifier applies only against something that has one of them."""
    per_value: bool = False
    """Whether the amount is multiplied by the value of the condition."""


ATTACKS = Number.STRENGTH_ATTACK | Number.DEXTERITY_ATTACK | Number.SPELL_ATTACK
STRIKE_DAMAGE = Number.MELEE_DAMAGE | Number.THROWN_DAMAGE | Number.RANGED_DAMAGE
DAMAGE = STRIKE_DAMAGE | Number.SPELL_DAMAGE
SAVES = Number.FORTITUDE | Number.REFLEX | Number.WILL
SKILLS = Number.STRENGTH_SKILL | Number.DEXTERITY_SKILL | Number.MENTAL_SKILL | Number.MEDICINE | Number.STEALTH
DCS = Number.SPELL_DC | Number.ABILITY_DC
CHECKS_AGAINST_HARM = Number.TOUGHNESS | Number.ARMOR_CHECK

NUMBERS_BY_WORD: dict[str, int] = {
    "attack": ATTACKS,
    "defense": Number.DEFENSE,
    "damage": DAMAGE,
    "strike damage": STRIKE_DAMAGE,
    "check": CHECKS_AGAINST_HARM,
    "save": SAVES,
    "skill": SKILLS,
    "mental skill": Number.MENTAL_SKILL | Number.MEDICINE,
    "dexterity skill": Number.DEXTERITY_SKILL | Number.STEALTH,
    "dc": DCS,
    "flat": Number.FLAT_CHECK,
    "all checks": ATTACKS | SAVES | SKILLS | Number.PERCEPTION | Number.INITIATIVE,
}
"""`check` is the Soak or Toughness check. Each `Number` can also be named by itself, as in `melee damage`."""
NUMBERS_BY_WORD |= {
    word: number
    for number in Number
    if (word := number.name.lower().replace("_", " ")) not in (*NUMBERS_BY_WORD, "flat check")
}

OTHER_WORDS = {
    **{"ac": "defense", "def": "defense", "dmg": "damage", "init": "initiative", "soak": "check", "fort": "fortitude"},
    **{"attacks": "attack", "attack rolls": "attack", "damage rolls": "damage", "saves": "save", "flat check": "flat"},
    **{"saving throws": "save", "skills": "skill", "skill checks": "skill", "dcs": "dc", "checks": "all checks"},
}
