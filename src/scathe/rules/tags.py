"""Damage types, and the other words that an immunity, weakness or resistance can name, each as one bit."""

from collections.abc import Iterable
from typing import NewType

Tags = NewType("Tags", int)

WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
_ENERGY_TYPES = ("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void")
_OTHER_TYPES = ("bleed", "mental", "poison", "spirit", "good", "evil", "lawful", "chaotic", "untyped")
DAMAGE_TYPES = (*WEAPON_TYPES, *_ENERGY_TYPES, *_OTHER_TYPES)

_MATERIALS = ("adamantine", "cold-iron", "dawnsilver", "duskwood", "orichalcum", "silver")
QUALITIES = (
    *_MATERIALS,
    *("air", "earth", "metal", "water", "wood", "light"),
    *("holy", "unholy", "magical", "non-magical", "ghost-touch", "alchemical", "spells", "unarmed"),
    *("area-damage", "splash-damage", "precision", "critical-hits", "nonlethal"),
    *("death-effects", "disease", "emotion", "fear-effects", "visual", "auditory", "olfactory"),
    *("sleep", "curse", "polymorph", "possession", "inhaled", "healing"),
)

_BIT = {word: 1 << index for index, word in enumerate((*DAMAGE_TYPES, *QUALITIES))}
_GROUPS = {"physical": (*WEAPON_TYPES, "bleed"), "energy": _ENERGY_TYPES, "all": DAMAGE_TYPES}
TAG_WORDS = (*_BIT, *_GROUPS)


def tags_of(words: Iterable[str]) -> Tags:
    """The bits of `words`. A group such as `physical` stands for its members, and unknown words are ignored."""
    members = {member for word in words for member in _GROUPS.get(word, (word,))}
    return Tags(sum(_BIT.get(member, 0) for member in members))


NO_TAGS = Tags(0)
WEAPON_DAMAGE = tags_of(WEAPON_TYPES)
PRECISION = tags_of(["precision"])
CRITICAL_HITS = tags_of(["critical-hits"])
SPLASH = tags_of(["splash-damage"])
PIERCING, BLUDGEONING = tags_of(["piercing"]), tags_of(["bludgeoning"])
MATERIALS = tags_of(_MATERIALS)
UNTYPED = DAMAGE_TYPES.index("untyped")
