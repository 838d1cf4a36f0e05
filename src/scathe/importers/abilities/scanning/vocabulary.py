"""The words of the game that rules text is made of, as patterns."""

import re

from scathe.rules.tags import DAMAGE_TYPES

DICE = r"(?:\d{1,3}d\d{1,3}(?:[+-]\d{1,3}(?![\dd]))?|\d{1,3})"
SPAN = r"(?:\d{1,2}d\d{1,2}(?:\+\d)?|\d{1,3}|an?|one|two|three) (?:round|minute|hour|day|week)s?"
TYPE = "(?:" + "|".join((*DAMAGE_TYPES, "positive", "negative")) + ")"
TYPES = rf"(?:{TYPE}|physical)(?:,? (?:or )?{TYPE}){{0,3}}"
SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "twice": 2}
VALUED = ("clumsy", "doomed", "drained", "enfeebled", "frightened", "sickened", "slowed", "stupefied", "wounded")
CONDITIONS = (
    *VALUED,
    *("stunned", "blinded", "confused", "controlled", "dazzled", "deafened", "encumbered", "fascinated", "fatigued"),
    *("fleeing", "grabbed", "immobilized", "off-guard", "paralyzed", "petrified", "prone", "restrained"),
    *("unconscious", "quickened", "asleep"),
)
CONDITION = "(?:" + "|".join(CONDITIONS) + ")"
CREATURE_TRAITS = ("living", "undead", "holy", "unholy", "humanoid", "animal", "plant", "fey", "fiend", "mindless")
CANNOT_BE_ASKED_FOR = ("doomed", "wounded")
"""The rules cannot make anything depend on these."""
STATE = "(?:" + "|".join(word for word in (*CONDITIONS, *CREATURE_TRAITS) if word not in CANNOT_BE_ASKED_FOR) + ")"
"""A condition or a trait, which an effect may depend on."""

COUNT = "(?:" + "|".join(COUNTS) + r"|\d)"
ITS = "(?:its|their|his|her|user's|the)"
NOUN = (
    r"(?:creatures?|targets?|victims?|enem(?:y|ies)|foes?|opponents?|attackers?|all(?:y|ies)|characters?|pcs?"
    r"|humanoids?|(?<=the )prey|everyone|anyone|everything|those|non-[a-z]{2,20})"
)
WHO = rf"(?:user|it|they|he|she|(?:the|an?) (?!{NOUN})[a-z-]{{2,20}}(?: [a-z-]{{2,20}})??)"
ATTACK = r"(?:strikes?|attacks?)"
PENALTY = rf"(?:{ITS} |[a-z]{{2,20}}'s )?(?:current )?multiple attack penalty"
THE_AURA = r"(?:the|this|user's) (?:aura's )?(?:aura|area|emanation|this ability)(?: aura)?"


def count_in(text: str) -> int | None:
    """The first small number in the text, in words or as a digit."""
    found = re.search(rf"\b{COUNT}\b", text)
    return (COUNTS.get(found[0]) or int(found[0])) if found else None
