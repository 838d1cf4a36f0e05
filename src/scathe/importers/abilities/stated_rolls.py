"""The checks and dice in an ability's text, so that the table can roll them for one that is not played."""

import re
from typing import NamedTuple

from scathe.importers.abilities.scanning.vocabulary import DICE, TYPE
from scathe.importers.text.printed_numbers import with_plain_minus
from scathe.roster import words

_CHECKS = (
    "fortitude|reflex|will|flat|perception|acrobatics|arcana|athletics|crafting|deception|diplomacy|intimidation"
    "|medicine|nature|occultism|performance|religion|society|stealth|survival|thievery"
)
_CHECK = re.compile(
    rf"\b(?P<basic>basic )?(?:(?P<before>{_CHECKS})(?: save| saving throw| check)?,? \(?)?dc (?P<dc>\d{{1,2}})\b"
    rf"(?:,? (?P<basic_after>basic )?(?P<after>{_CHECKS})\b)?"
)
_DICE = re.compile(
    rf"(?<![\w+-])(?P<dice>{DICE})(?: additional| extra)?(?P<persistent> persistent)?"
    rf"(?: (?P<type>{TYPE})\b)?(?P<damage> damage)?"
)


class StatedCheck(NamedTuple):
    dc: int
    check: str | None
    """A save, a skill, `perception` or `flat`, if the text names one beside the DC."""
    is_basic: bool


class StatedDice(NamedTuple):
    dice: str
    damage_type: str | None
    """`None` for dice that are not damage, such as those of a duration."""
    is_persistent: bool


class Rolls(NamedTuple):
    checks: tuple[StatedCheck, ...]
    dice: tuple[StatedDice, ...]


def rolls_in(text: str) -> Rolls:
    """Each different check and roll of dice that the text states, in order."""
    text = re.sub(r"(?<=\d) ?([+-]) (?=\d)", r"\1", " ".join(with_plain_minus(text).lower().split()))
    checks = (
        StatedCheck(int(found["dc"]), found["after"] or found["before"], bool(found["basic"] or found["basic_after"]))
        for found in _CHECK.finditer(text)
    )
    dice = (
        StatedDice(found["dice"], _damage_type(found), bool(found["persistent"]) or found["type"] == "bleed")
        for found in _DICE.finditer(text)
        if "d" in found["dice"] or _damage_type(found)
    )
    return Rolls(tuple(dict.fromkeys(checks)), tuple(dict.fromkeys(dice)))


def _damage_type(found: re.Match[str]) -> str | None:
    return words.word(found["type"]) if found["type"] else "untyped" if found["damage"] else None
