"""The words of the game that rules text is made of, as patterns."""

import re

from scathe.rules.tags import DAMAGE_TYPES

DICE = r"(?:\d{1,3}d\d{1,3}(?:[+-]\d{1,3}(?![\dd]))?|\d{1,3})"
SPAN = r"(?:\d{1,2}d\d{1,2}(?:\+\d)?|\d{1,3}|an?|one|two|three) (?:round|minute|hour|day|week)s?"
TYPE = "(?:" + "|".join((*DAMAGE_TYPES, "positive", "negative")) + ")"
TYPES = rf"(?:{TYPE}|physical)(?:,? (?:or )?{TYPE}){{0,3}}"
SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
SIZES_FROM = rf"{SIZE} (?:or|and) (?:smaller|larger)"
SAVE = r"(?:fortitude|reflex|will|fort|ref)\b"
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "twice": 2}
VALUED = ("clumsy", "doomed", "drained", "enfeebled", "frightened", "sickened", "slowed", "stupefied", "wounded")
CONDITIONS = (
    *VALUED,
    *("stunned", "blinded", "confused", "controlled", "dazzled", "deafened", "encumbered", "fascinated", "fatigued"),
    *("fleeing", "grabbed", "immobilized", "off-guard", "paralyzed", "petrified", "prone", "restrained"),
    *("unconscious", "quickened", "asleep"),
)
CONDITION = "(?:" + "|".join(CONDITIONS) + ")"
_ENDS_THE_CLAUSE = r"(?=$|[,;]| \(| for | until | and | while | as long )"
_BELOW_ONE = r"(?: condition)?(?: value)? (?:below|to less than) (?:[a-z]{8,10} )?1"
DESCRIBED_CONDITIONS = {
    "no-reactions": r"(?:can't|unable to) (?:use|take) (?:any )?reactions",
    "stays-sickened": rf"can't reduce (?:its|their|the) sickened{_BELOW_ONE}",
    "stays-frightened": rf"can't reduce (?:its|their|the) frightened{_BELOW_ONE}",
    "speechless": r"(?:can't|unable to) (?:breathe or )?speak(?: or breathe)?" + _ENDS_THE_CLAUSE,
    "half-healing": r"(?:regains?|recovers?) (?:only )?half (?:as many|the (?:normal|usual)(?: number of)?) hp from "
    r"(?:all |any )?healing(?: effects)?",
    "no-healing": r"(?:gains? no benefit from (?:all |any )?healing|(?:can't|unable to) (?:regain|recover) (?:any )?hp)"
    + _ENDS_THE_CLAUSE,
}
"""The conditions that text describes, since the game has no word for them."""
PERSISTENT_DAMAGE = "persistent-damage"
"""What an effect lasts `while`, if it ends with the persistent damage that it came with."""
THE_PERSISTENT_DAMAGE = (
    rf"(?:the|this|that|its) (?:persistent (?:{TYPE} )?damage|damage(?= (?:continues|lasts|persists))"
    r"|(?:persistent )?bleed(?: damage|ing)?)"
)
CREATURE_TRAITS = ("living", "undead", "holy", "unholy", "humanoid", "animal", "plant", "fey", "fiend", "mindless")
KINDS = (
    *("aberration", "aeon", "angel", "animal", "archon", "azata", "beast", "celestial", "construct", "daemon", "demon"),
    *("devil", "dragon", "elemental", "fey", "fiend", "fungus", "genie", "ghoul", "giant", "gremlin", "hag"),
    *("humanoid", "monitor", "ooze", "plant", "protean", "psychopomp", "qlippoth", "spirit", "undead", "velstrac"),
    *("dwarf", "elf", "gnome", "goblin", "halfling", "hobgoblin", "human", "kobold", "leshy", "orc"),
)
"""The traits that text also uses as nouns, as in `plants are immune`."""
CANNOT_BE_ASKED_FOR = ("doomed", "wounded")
"""These conditions are kept as wounds are, so a power cannot require them."""
STATE = "(?:" + "|".join(word for word in (*CONDITIONS, *CREATURE_TRAITS) if word not in CANNOT_BE_ASKED_FOR) + ")"
"""A condition or a trait, which an effect may depend on."""

COUNT = "(?:" + "|".join(COUNTS) + r"|\d)"
ITS = "(?:its|their|his|her|user's|the)"
NOUN = (
    r"(?:creatures?|targets?|victims?|enem(?:y|ies)|foes?|opponents?|attackers?|all(?:y|ies)|characters?|pcs?"
    r"|humanoids?|(?<=the )prey|everyone|anyone|everything|those"
    r"|non-(?!reach|magical)[a-z]{1,20}(?:'[a-z]{2,20})?"
    r"|adversar(?:y|ies)|onlookers?)"
)
NOT_A_VERB = r"\b(?!'s|(?<=targets) (?:an?|one|two|up|the|each|user|them|it|him|her)\b)"
"""This follows a noun, to tell `the targets` from `it targets a foe` and `the target's`."""
QUALIFIER = (
    rf"(?:living or undead|{'|'.join(CREATURE_TRAITS)}|non-?[a-z]{{2,20}}|{CONDITION}(?: or {CONDITION})?"
    rf"|{SIZES_FROM}"
    r"|adjacent|random|other|such|nearby|single|different|separate|same|triggering|affected|targeted|enemy|allied"
    r"|willing|breathing|attacking|hostile|target|hapless|unlucky|unfortunate|chosen|intended)"
)
"""A word that says which creatures are meant, and whose meaning is known."""
WHO = rf"(?:user|it|they|he|she|(?:the|an?) (?!{NOUN})[a-z-]{{2,20}}(?: [a-z-]{{2,20}})??)"
ATTACK = r"(?:strikes?|attacks?)"
PENALTY = rf"(?:{ITS} |(?:the )?[a-z]{{2,20}}'s )?(?:current )?(?:multiple |(?<='s ))attack penalty"
THE_DC_FALLS = r"the (?:save )?dc (?:cumulatively )?(?:decreases|is reduced) by 1"
THE_AURA = (
    r"(?:(?:(?:the|this|its|user's) (?:[a-z]{3,12} )??(?:aura's )?(?:aura|area|emanation|cloud|smoke|mist|fog)"
    r"|(?:its |user's )?this ability)(?: aura)?)"
)


def kind_named(word: str) -> str | None:
    """The trait that a noun such as `fungi` or `elves` stands for, if it is one of `KINDS`."""
    singular = {"fungi": "fungus", "elves": "elf", "dwarves": "dwarf", "leshies": "leshy"}.get(word, word)
    return next((kind for kind in (singular, singular.removesuffix("s")) if kind in KINDS), None)


def trait_named(word: str) -> str | None:
    """As `kind_named`, but the word may also be one of `CREATURE_TRAITS`, such as `living`."""
    return word if word in CREATURE_TRAITS else kind_named(word)


def count_in(text: str) -> int | None:
    """The first small number in the text, in words or as a digit."""
    found = re.search(rf"\b{COUNT}\b", text)
    return (COUNTS.get(found[0]) or int(found[0])) if found else None
