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
    """The `trait_tags` that apply to a whole blow.

    A Strike leaves out traits such as disease or fear, since immunity to those stops its rider and not its damage.
    """
    qualities = set(QUALITIES) - (_STOP_THE_WHOLE_EFFECT if is_strike else set())
    return Tags(trait_tags(traits) & tags_of(qualities))


def stopping_tags(traits: Collection[str]) -> Tags:
    """The traits to which an immunity stops the whole ability."""
    return tags_of((_STOP_THE_WHOLE_EFFECT | {"spells", "precision"}) & set(traits))


def highest_level_for(traits: Collection[str], level: int) -> int:
    return level if "incapacitation" in traits else NO_LEVEL_LIMIT
