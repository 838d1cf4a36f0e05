"""Damage as stat blocks word it: `2d8+4 slashing plus 1d6 persistent fire and Grab`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scathe.dice.notation import DiceSum, parse_dice
from scathe.importers.json_access import Table
from scathe.library.damage_keys import damage_keys
from scathe.roster import words
from scathe.rules.tags import DAMAGE_TYPES, WEAPON_DAMAGE, tags_of

DICE = r"(?:\d{0,3}[dD]\d{1,3}(?: ?[-+–−] ?\d{1,4}(?![\ddD]))?|\d{1,4})"
"""`2d8 + 4`, `d6` or `13`. In `1d6+1d4` it stops before the second die."""
WHOLE_DICE = rf"(?<![\w+-]){DICE}"
"""Dice that are not the tail of a word or of other dice."""
_TYPE = "|".join((*DAMAGE_TYPES, "positive", "negative", "precision"))
TYPED_DAMAGE = rf"{WHOLE_DICE} (?:persistent |splash )?(?:{_TYPE})\b(?: damage)?"
_PART = re.compile(rf"(?P<dice>{DICE}) ?(?P<manner>persistent |splash )?(?P<type>(?:{_TYPE}|[BPS])\b)?", re.IGNORECASE)
_JOINT = re.compile(r"(?:,|;| plus\b| and\b)+", re.IGNORECASE)
_CONDITIONAL = re.compile(r"\b(?:if|vs|against|on a critical)\b", re.IGNORECASE)
_ASIDE = re.compile(r" ?\([^()]*\)")


class Part(NamedTuple):
    dice: DiceSum
    type: str
    persistent: bool = False


def part(dice: str, kind: str, persistent: bool = False) -> Part:
    """Bleed is always persistent, though files often fail to say so. A type that the rules lack is untyped."""
    name = words.type_word(kind)
    known = name in DAMAGE_TYPES or name == "precision"
    return Part(parse_dice(dice), name if known else "untyped", persistent or name == "bleed")


def parts_and_effects(wording: str) -> tuple[list[Part], list[str]]:
    """The damage in a Strike's entry, and whatever else it lists."""
    parts, effects = [], []
    for piece in _JOINT.split(_ASIDE.sub("", " ".join(wording.split()))):
        piece = piece.strip(" .")
        found = _PART.match(piece)
        is_damage = found and (found["type"] or "d" in found["dice"].lower() or found.end() == len(piece))
        if found and is_damage and not _CONDITIONAL.search(piece):
            persistent = (found["manner"] or "").lower() == "persistent "
            parts.append(part(found["dice"], found["type"] or "untyped", persistent))
        elif piece and words.word(piece.removeprefix("or ")) not in DAMAGE_TYPES:
            effects.append(piece)
    return parts, effects


def harm_keys(parts: Iterable[Part]) -> Table:
    """`damage`, `type`, `plus` and `persistent`. Files list rolls in any order, so the weapon's own is put first."""
    ranked = sorted(parts, key=lambda each: (not tags_of([each.type]) & WEAPON_DAMAGE, -each.dice.mean))
    main = next((each.type for each in ranked if not each.persistent and each.type != "precision"), "untyped")
    direct: dict[str, DiceSum] = {}
    persistent: dict[str, DiceSum] = {}
    for each in ranked:
        kind = main if each.type == "precision" else each.type
        if each.persistent:
            persistent.setdefault(kind, each.dice)
        else:
            direct[kind] = direct.get(kind, DiceSum()) + each.dice
    return damage_keys({main: direct[main]} | direct if direct else {}, persistent)
