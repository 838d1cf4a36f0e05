"""Damage as stat blocks word it: `2d8+4 slashing plus 1d6 persistent fire and Grab`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scathe.dice.notation import DiceSum, parse_dice
from scathe.importers.json_access import Table
from scathe.library.damage_keys import damage_keys
from scathe.roster import words
from scathe.rules.tags import DAMAGE_TYPES, WEAPON_DAMAGE, tags_of

DICE = r"(?:\d{0,3}[dD]\d{1,3}(?: ?[-+–−] ?\d{1,4}(?![\ddD]))?|\d{1,4})"
"""`2d8 + 4`, `d6` or `13`. In `1d6+1d4` it stops before the second die."""
_TYPE = "|".join((*DAMAGE_TYPES, "positive", "negative", "precision"))
_PART = re.compile(
    rf"(?P<dice>{DICE}(?: ?\+ ?(?=\d+[dD]\d){DICE}){{0,5}}) ?(?:(?P<before>persistent|splash)\b ?)?"
    rf"(?P<type>(?:{_TYPE}|[BPS])\b)?"
    r"(?: (?P<after>persistent|splash)\b)?",
    re.IGNORECASE,
)
"""`1d6 persistent fire`, or `2 fire splash`."""
_AFTER_A_TYPE = "|".join(f"(?<={name})" for name in _TYPE.split("|"))
_JOINT = re.compile(rf"(?:,|;| plus\b| and\b)+|(?= \d{{1,3}}d\d)(?:{_AFTER_A_TYPE}) ", re.IGNORECASE)
"""What stands between the things that a Strike lists. Some notes put only a space between two kinds of damage."""
_PLUS_SIGN = re.compile(r"(?<=[A-Za-z]) ?[+&] ?")
"""A sign that stands for "plus" between two kinds of damage: `1d8+2 piercing + 1d6 fire`."""
_CONDITIONAL = re.compile(r"\b(?:if|vs|against|on a critical)\b", re.IGNORECASE)
_ASIDE = re.compile(r" ?\([^()]*\)")


class Part(NamedTuple):
    dice: DiceSum
    type: str
    persistent: bool = False
    splash: bool = False


@lru_cache(maxsize=1024)
def part(dice: str, kind: str, category: str = "") -> Part:
    """`category` may be `persistent` or `splash`. Bleed is always persistent, and an unknown type is untyped."""
    name = words.type_word(kind)
    known = name in DAMAGE_TYPES or name == "precision"
    is_persistent = category == "persistent" or name == "bleed"
    return Part(parse_dice(dice), name if known else "untyped", is_persistent, category == "splash")


def parts_and_effects(wording: str) -> tuple[list[Part], list[str]]:
    """The damage in a Strike's entry, and whatever else it lists."""
    parts, effects = [], []
    for piece in _JOINT.split(_ASIDE.sub("", _PLUS_SIGN.sub(", ", " ".join(wording.split())))):
        piece = piece.strip(" .")
        found = _PART.match(piece)
        is_damage = found and (
            found["type"] or found["before"] or "d" in found["dice"].lower() or found.end() == len(piece)
        )
        if found and is_damage and not _CONDITIONAL.search(piece):
            category = (found["before"] or found["after"] or "").lower()
            parts.append(part(found["dice"], found["type"] or "untyped", category))
        elif piece and words.word(piece.removeprefix("or ")) not in DAMAGE_TYPES:
            effects.append(piece)
    return parts, effects


def harm_keys(parts: Iterable[Part]) -> Table:
    """`damage`, `type`, `plus` and `persistent`. Files list rolls in any order, so the weapon's own is put first."""
    ranked = sorted(parts, key=lambda roll: (not tags_of([roll.type]) & WEAPON_DAMAGE, -roll.dice.mean))
    main = next((roll.type for roll in ranked if not roll.persistent and roll.type != "precision"), "untyped")
    direct: dict[str, DiceSum] = {}
    persistent: dict[str, DiceSum] = {}
    for roll in ranked:
        kind = main if roll.type == "precision" else roll.type
        if roll.persistent:
            persistent.setdefault(kind, roll.dice)  # Of one type only the highest counts.
        else:
            direct[kind] = direct.get(kind, DiceSum()) + roll.dice
    return damage_keys({main: direct[main]} | direct if direct else {}, persistent)


def strike_keys(parts: list[Part]) -> Table:
    """As `harm_keys`, with `splash` kept apart if it is a fixed amount of the main damage type."""
    splash = [roll for roll in parts if roll.splash]
    if len(splash) == 1 and not splash[0].dice.groups:
        keys = {"type": splash[0].type} | harm_keys(roll for roll in parts if not roll.splash)
        if splash[0].type in (keys["type"], "untyped"):
            return keys | {"splash": splash[0].dice.flat}
    return harm_keys(parts)
