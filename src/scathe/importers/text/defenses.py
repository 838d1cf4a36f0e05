"""Immunities, weaknesses, resistances and healing, as stat blocks word them."""

import re
from typing import NamedTuple

from scathe.importers.json_access import Table

_OUTSIDE_BRACKETS = re.compile(r"(?:\([^()]*\)|[^,;()])+")
_AMOUNT = re.compile(r"(?P<before>[^\d(]*)(?P<amount>\d+)?(?P<after>[^(]*)(?:\((?P<note>.*)\))?", re.DOTALL)
"""`physical 5 (except silver)`, or `5 fire`."""
_LIST_LABEL = re.compile(
    r"\b(Immunit|Weakness|Resistance|IMMUNIT|WEAKNESS|RESISTANCE"
    r"|(?:(?<=[;\d)] )|(?<=[\d)], ))(?:immunit|weakness|resistance)(?![^()]{0,200}\)))(?i:ies|y|es|s)?\b:? "
)
"""In lower case only where a list could begin, since a note says "double resistance"."""
_UP_TO_A_SEMICOLON = re.compile(r"^(?:\([^()]*\)|[^;()\n])*")
_REGENERATION = re.compile(r"regeneration (\d+)(?: ?\((?:deactivated|stopped) by ([^)]*)\))?", re.IGNORECASE)
_FAST_HEALING = re.compile(r"fast healing (\d+)( ?\([^)]*\))?", re.IGNORECASE)


class Adjustment(NamedTuple):
    """A weakness or a resistance."""

    to: str
    amount: int | None
    exceptions: tuple[str, ...] = ()
    doubled: tuple[str, ...] = ()

    @property
    def provisos(self) -> dict[str, tuple[str, ...]]:
        """What gets past it and what it counts twice against, by their keys in a stat block."""
        return {"resistance_exceptions": self.exceptions, "resistance_doubled": self.doubled}


def split_list(wording: str) -> list[str]:
    """The items between commas and semicolons, leaving those in brackets alone."""
    return [item.strip(" .") for item in _OUTSIDE_BRACKETS.findall(wording) if item.strip(" .")]


def alternatives(wording: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in re.split(r",|\bor\b|\band\b", wording) if each.strip())


def adjustment(to: str, amount: int | None, note: str) -> Adjustment:
    """`note` reads like `except force or ghost touch; double resistance vs. non-magical`."""
    excepted = re.search(r"except ([^;]*?)(?:;|,? double|$)", note, re.IGNORECASE)
    doubled = re.search(r"double[^;]*?(?:vs\.?|against|to) ([^;]*)", note, re.IGNORECASE)
    return Adjustment(
        to, amount, alternatives(excepted[1] if excepted else ""), alternatives(doubled[1] if doubled else "")
    )


def adjustments(wording: str) -> list[Adjustment]:
    """A list like `cold 10, physical 5 (except silver)`."""
    found = [match for item in split_list(wording) if (match := _AMOUNT.match(item))]
    return [
        adjustment(
            each["before"].strip() or each["after"].strip(),
            int(each["amount"]) if each["amount"] else None,
            each["note"] or each["after"],
        )
        for each in found
    ]


def labelled_lists(wording: str) -> list[tuple[str, str]]:
    """The text after each of Immunities, Weaknesses and Resistances, up to the next semicolon outside brackets."""
    _, *pieces = _LIST_LABEL.split(wording)
    labels = {"i": "immunities", "w": "weaknesses", "r": "resistances"}
    listings = ("".join(_UP_TO_A_SEMICOLON.findall(each)) for each in pieces[1::2])
    return [(labels[label[0].lower()], listing) for label, listing in zip(pieces[::2], listings, strict=True)]


def healing_in(wording: str) -> tuple[Table, list[str]]:
    """The keys for the healing named beside a creature's Hit Points, and any that holds only in some places."""
    keys: Table = {}
    if regeneration := _REGENERATION.search(wording):
        keys["regeneration"] = {"amount": int(regeneration[1]), "stopped_by": alternatives(regeneration[2] or "")}
    if fast := _FAST_HEALING.search(wording):
        if fast[2]:
            return keys, [fast[0]]
        keys["fast_healing"] = int(fast[1])
    return keys, []
