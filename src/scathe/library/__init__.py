"""The content that comes with scathe: ready creatures and heroes, spells, class features, and Soak's equipment."""

import re
from functools import cache

from scathe.errors import ScatheError, unknown
from scathe.library.adjustments import ADJUSTMENTS, adjusted, adjustment_of, unadjusted
from scathe.library.armory import Armor, cast_member, cast_names, soak_armor, soak_weapons
from scathe.library.creatures import CREATURE_LEVELS, creature, roles
from scathe.library.heroes import HERO_LEVELS, classes, hero
from scathe.library.lookup import search, short_name
from scathe.roster.combatant import Combatant

__all__ = [
    "ADJUSTMENTS",
    "CREATURE_LEVELS",
    "HERO_LEVELS",
    "Armor",
    "adjusted",
    "adjustment_of",
    "built_in",
    "built_ins",
    "cast_member",
    "cast_names",
    "classes",
    "creature",
    "hero",
    "roles",
    "search",
    "short_name",
    "soak_armor",
    "soak_weapons",
    "unadjusted",
]

_TERM = re.compile(r"[^\W\d_]+|(?<!\w)-\d{1,4}|\d{1,4}")
"""Matches a word or a number. The dash is a minus sign in `brute -1`, but not in `sniper-4`."""


def built_in(name: str) -> Combatant:
    """The built-in combatant with a name such as `brute 3`, `elite sniper 5`, `Cleric (level 7)` or `knight`."""
    typed = re.sub("[−–]", "-", name.lower()).removeprefix("library:")
    terms = [term for term in _TERM.findall(typed) if term != "level"]
    if adjustment := next((term for term in terms if term in ADJUSTMENTS), None):
        return adjusted(built_in(" ".join(term for term in terms if term not in ADJUSTMENTS)), adjustment)
    levels = [int(term) for term in terms if term[-1].isdecimal()]
    kind = " ".join(term for term in terms if not term[-1].isdecimal())
    cast = [member.lower() for member in cast_names()]
    if kind in cast and not levels:
        return cast_member(kind)
    if kind in (*roles(), *classes()):
        if len(levels) != 1:
            raise ScatheError(f"a {kind} needs one level; write it like '{kind} 3'")
        return creature(kind, levels[0]) if kind in roles() else hero(kind, levels[0])
    if kind in cast:
        raise ScatheError(f"the {kind} comes at one level only; write '{kind}' alone")
    raise unknown("built-in", kind, dict.fromkeys((*roles(), *cast, *classes())))


@cache
def built_ins() -> tuple[Combatant, ...]:
    """Every built-in, at every level. `built_in(combatant.source)` builds one of them again."""
    return (
        *map(cast_member, cast_names()),
        *(creature(role, level) for role in roles() for level in CREATURE_LEVELS),
        *(hero(class_, level) for class_ in classes() for level in HERO_LEVELS),
    )
