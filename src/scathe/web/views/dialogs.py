"""The dialog that a page's address names, and what it needs. `about` is its one argument."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from scathe.errors import ScatheError
from scathe.files import parse_json
from scathe.table.blows import place_named
from scathe.table.board import Board
from scathe.table.view import card_of
from scathe.web.shelves import creature_named, find_creatures
from scathe.web.venue import Venue
from scathe.web.views.aim import member_numbered
from scathe.web.views.blocks import summary_of
from scathe.web.views.forms import command_forms

_PLAIN = ("keys", "players", "commands", "overrule", "paste", "create", "fight")
_MOST_FOUND = 60


def dialog_of(venue: Venue, view: Mapping[str, str], board: Board, place: Mapping[str, str]) -> dict[str, Any] | None:
    """There is none if its subject has gone, as when another tab removes it."""
    name, about = view.get("dialog", ""), view.get("about", "")
    with suppress(ScatheError, LookupError):
        return {"name": name} | ({} if name in _PLAIN else _subject(venue, name, about, view, board, place))
    return None


def _subject(
    venue: Venue, name: str, about: str, view: Mapping[str, str], board: Board, place: Mapping[str, str]
) -> dict[str, Any]:
    campaign = venue.campaign
    match name:
        case "add":
            return {"search": search_of(venue, view, place["to"] == "party")}
        case "member" if member := member_numbered(board, about):
            return {"member": member, "card": card_of(board, member) if member.is_here else None}
        case "command" if isinstance(given := parse_json(about), dict):
            return {"form": command_forms()[str(given["do"])], "given": given, "power": _power_of(board, given)}
        case "creature":
            return {"who": creature_named(campaign, about), "is_kept": about in campaign.library}
        case "entry" if about.isdecimal():
            return {"who": campaign.prepared.get(place["plan"]).combatants[int(about[:9])]}
        case "imported":
            return {"batch": venue.batches[about]}
    raise LookupError(name)


def _power_of(board: Board, given: Mapping[str, Any]) -> dict[str, Any] | None:
    """The power that a form is for, if that is settled, and the place in `dice` of each total that can be called."""
    if not (given["do"] == "power" and "user" in given and "power" in given):
        return None
    user = board.find(str(given["user"]))
    powers = board.combatant(user).power
    power = powers[place_named("power", user, powers, str(given["power"]))]
    rolls = ["Attack total"] * (power.bonus is not None)
    if board.rules.rolls_damage and isinstance(power.heal or power.damage, str):
        rolls.append("Healing rolled" if power.heal else "Damage rolled")
    totals = dict(enumerate(rolls, isinstance(power.recharge, str)))
    return {"written": power, "summary": summary_of(board.ruleset, power), "totals": totals}


def search_of(venue: Venue, view: Mapping[str, str], heroes_first: bool = False) -> dict[str, Any]:
    name, level, trait = (view.get(key, "") for key in ("q", "level", "trait"))
    try:
        found = find_creatures(venue.campaign, name, level, trait, heroes_first)
    except ScatheError as refusal:
        return {"found": [], "count": 0, "refusal": str(refusal)}
    return {"found": found[:_MOST_FOUND], "count": len(found), "refusal": ""}
