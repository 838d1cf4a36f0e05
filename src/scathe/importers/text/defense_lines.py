"""Immunities, weaknesses, resistances and healing, as stat blocks word them."""

import re
from typing import NamedTuple

from scathe.importers.json_access import Table

_OUTSIDE_BRACKETS = re.compile(r"(?:\([^()]*\)|[^,;()])+")
_NOTE = re.compile(r"\(([^()]*)\)")
_AMOUNT = re.compile(r"(?P<before>\D*)(?P<amount>\d+)?(?P<after>.*)", re.DOTALL)
"""`physical 5`, or `5 fire`."""
_AND_AFTER_AN_AMOUNT = re.compile(r"(?<=[\d)]) (?:and|&) (?![^()]{0,200}\))", re.IGNORECASE)
_FILLER = re.compile(r"^(?:(?:and|to|against|vs\.?) )+", re.IGNORECASE)
_LIST_LABEL = re.compile(
    r"\b(Immun|Weak|Resist|IMMUN|WEAK|RESIST|(?:(?<=[;\d)] )|(?<=[\d)], ))(?:immun|weak|resist)(?![^()]{0,200}\)))"
    r"(?i:ities|ity|e|nesses|ness|ances|ance|s)?\b:? "
)
"""A label in lower case counts only where a list could begin, since a note may say "double resistance"."""
_LABELS = {"i": "immunities", "w": "weaknesses", "r": "resistances"}
_UP_TO_A_SEMICOLON = re.compile(r"^(?:\([^()]*\)|[^;()\n])*")
_UNCLOSED_BRACKET = re.compile(r"\([^()]{0,200}?(?=[;,]? (?:Immunit|Weakness|Resistances)|$)")
_REGENERATION = re.compile(r"regeneration:? ?(\d+)(?: ?(?:HP|Hit Points))?", re.IGNORECASE)
_STOPPED_BY = re.compile(
    r"(?:deactivated?|stopped|negated|suppressed|disabled|ended|overcome) (?:only )?(?:by|with):? ([^();.]*)",
    re.IGNORECASE,
)
_FAST_HEALING = re.compile(r"fast healing:? ?(\d+)( ?\([^)]*\))?", re.IGNORECASE)


class Adjustment(NamedTuple):
    """A weakness or a resistance."""

    to: str
    amount: int | None
    exceptions: tuple[str, ...] = ()
    doubled: tuple[str, ...] = ()

    @property
    def qualifiers(self) -> dict[str, tuple[str, ...]]:
        """What gets past it and what it counts twice against, by their keys in a stat block."""
        return {"resistance_exceptions": self.exceptions, "resistance_doubled": self.doubled}


def with_brackets_closed(wording: str) -> str:
    """Square brackets become round ones, and one that was left open is closed where its list ends."""
    return _UNCLOSED_BRACKET.sub(r"\g<0>)", wording.replace("[", "(").replace("]", ")"))


def split_list(wording: str) -> list[str]:
    """The items between commas and semicolons, leaving those in brackets alone."""
    return [item.strip(" .") for item in _OUTSIDE_BRACKETS.findall(wording) if item.strip(" .")]


def alternatives(wording: str) -> tuple[str, ...]:
    """The words of a list like `acid, cold or fire`."""
    pieces = re.split(r"[,/&]|\bor\b|\band\b", _FILLER.sub("", wording.strip()), flags=re.IGNORECASE)
    return tuple(piece.strip() for piece in pieces if piece.strip())


def adjustment(to: str, amount: int | None, note: str) -> Adjustment:
    """`note` reads like `except force or ghost touch; double resistance vs. non-magical`."""
    excepted = re.search(r"except:? (?:for |from )?([^;]*?)(?:;|,? double|$)", note, re.IGNORECASE)
    doubled = re.search(r"double[^;]*?(?:vs\.?|against|to) ([^;]*)", note, re.IGNORECASE)
    return Adjustment(
        to, amount, alternatives(excepted[1] if excepted else ""), alternatives(doubled[1] if doubled else "")
    )


def adjustments(wording: str) -> list[Adjustment]:
    """A list like `cold 10, physical 5 (except silver)`. A note may come before or after its amount."""
    found = []
    for item in split_list(_AND_AFTER_AN_AMOUNT.sub(", ", re.sub(r"\((\d+)\)", r"\1", wording))):
        if parts := _AMOUNT.match(_NOTE.sub("", item)):
            named, _, unbracketed = (parts["before"].strip(" :") or parts["after"]).partition(" except ")
            note = "; ".join([*_NOTE.findall(item), f"except {unbracketed}" if unbracketed else parts["after"]])
            amount = int(parts["amount"]) if parts["amount"] else None
            found += [adjustment(kind, amount, note) for kind in (alternatives(named) if amount else [named.strip()])]
    return found


def labelled_lists(wording: str) -> list[tuple[str, str]]:
    """The text after each of Immunities, Weaknesses and Resistances, up to the next semicolon outside brackets."""
    _, *pieces = _LIST_LABEL.split(wording)
    listings = ("".join(_UP_TO_A_SEMICOLON.findall(piece)) for piece in pieces[1::2])
    return [(_LABELS[label[0].lower()], listing) for label, listing in zip(pieces[::2], listings, strict=True)]


def healing_in(wording: str) -> tuple[Table, list[str]]:
    """The keys for the healing named beside a creature's Hit Points, and any that holds only in some places."""
    keys: Table = {}
    if regeneration := _REGENERATION.search(wording):
        after = _LIST_LABEL.split(wording[regeneration.end() :], 1)[0].strip()
        note = _NOTE.match(after)
        stopped_by = what_stops_regeneration(after) or what_stops_regeneration(f"stopped by {note[1] if note else ''}")
        keys["regeneration"] = {"amount": int(regeneration[1]), "stopped_by": stopped_by}
    if fast := _FAST_HEALING.search(wording):
        if fast[2]:
            return keys, [fast[0]]
        keys["fast_healing"] = int(fast[1])
    return keys, []


def what_stops_regeneration(wording: str) -> tuple[str, ...]:
    stated = _STOPPED_BY.search(wording)
    return alternatives(re.sub(r" (?:damage|weapons?)\b", "", stated[1].lower())) if stated else ()
