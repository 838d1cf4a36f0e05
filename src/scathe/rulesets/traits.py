"""What the traits of an attack, a power or an affliction mean to the rules."""

from collections.abc import Collection

from scathe.rules.tags import QUALITIES, Tags, tags_of

NO_LEVEL_LIMIT = 1000
_MAGICAL = {"magical", "spells", "arcane", "divine", "occult", "primal"}
_STOP_THE_WHOLE_EFFECT = {
    *("mental", "emotion", "fear-effects", "poison", "disease", "death-effects", "sleep", "curse", "polymorph"),
    *("possession", "inhaled", "visual", "auditory", "olfactory", "healing"),
}


def trait_tags(traits: Collection[str]) -> Tags:
    """Every trait that a modifier, an immunity or a resistance can name, with whether it is magical."""
    words = {*traits, "magical" if _MAGICAL & set(traits) else "non-magical"}
    return tags_of(words | ({"silver"} if "dawnsilver" in words else set()))


def quality_tags(traits: Collection[str], is_strike: bool) -> Tags:
    """Those of `trait_tags` that a blow carries. A Strike's disease or fear is a rider, and does not stop the bite."""
    qualities = set(QUALITIES) - (_STOP_THE_WHOLE_EFFECT if is_strike else set())
    return Tags(trait_tags(traits) & tags_of(qualities))


def stopping_tags(traits: Collection[str]) -> Tags:
    """Immunity to any of these stops the whole of an ability."""
    return tags_of((_STOP_THE_WHOLE_EFFECT | {"spells"}) & set(traits))


def highest_level_for(traits: Collection[str], level: int) -> int:
    return level if "incapacitation" in traits else NO_LEVEL_LIMIT
