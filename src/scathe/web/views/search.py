"""Searching the library and the built-ins, with what is most likely wanted first."""

from collections.abc import Mapping
from typing import NamedTuple

from scathe import library
from scathe.errors import ScatheError
from scathe.roster.combatant import PARTY
from scathe.table import Campaign

_MAX_SHOWN = 60


class Found(NamedTuple):
    name: str
    level: int | None
    is_hero: bool
    source: str
    """A built-in's own name for itself. Empty for one of the campaign's library."""


class Search(NamedTuple):
    shown: list[Found]
    total: int
    refusal: str = ""


def search_of(campaign: Campaign, view: Mapping[str, str], to: str) -> Search:
    """What the address asks for. `to` is where it would be added, as in `Destination`."""
    name, level, trait = (view.get(key, "") for key in ("q", "level", "trait"))
    try:
        listed = campaign.library.search(name, level, trait)
        built_in = _built_ins(campaign, name, level, trait)
    except ScatheError as refusal:
        return Search([], 0, str(refusal))
    kept = [Found(listing.name, listing.level, listing.side == PARTY, "") for listing in listed]
    if to == "library":
        found = kept + built_in
    else:
        if not name:
            party_level = _party_level(campaign)
            kept.sort(key=lambda entry: abs((entry.level or 0) - party_level))
        found = sorted(kept + built_in, key=lambda entry: entry.is_hero != (to == "party"))
    return Search(found[:_MAX_SHOWN], len(found))


def _built_ins(campaign: Campaign, name: str, level: str, trait: str) -> list[Found]:
    """Unless a level is asked for, they come at the party's. Those made for the game being played are first."""
    found = library.search(library.built_ins(), name, level, trait)
    if not level and not any(letter.isdecimal() for letter in name):
        party_level, cast = _party_level(campaign), library.cast_names()
        found = [who for who in found if who.level == party_level or who.name in cast]
    is_pathfinder = campaign.board.ruleset.is_pathfinder
    found.sort(key=lambda who: ("soak" in who.traits) == is_pathfinder)
    return [Found(who.name, who.level, who.is_hero, who.source or "") for who in found]


def _party_level(campaign: Campaign) -> int:
    board = campaign.board
    present = (board.combatant(member) for member in board.present())
    return max((who.level or 1 for who in present if who.is_hero), default=1)
