"""Pages for paper: a GM screen for the rules in force, and a card for each combatant."""

from fastapi import APIRouter, Request, Response

from scathe.dice.notation import parse_dice
from scathe.rulesets import Ruleset
from scathe.rulesets.ratings import rating_of
from scathe.table.conditions import condition_names
from scathe.table.explanations import explanation
from scathe.table.view import cards_of
from scathe.web.routes.access import Here, page

router = APIRouter()

_COMMON_DICE = ("1d4", "1d6", "1d8", "1d10", "2d6", "3d6", "4d6", "6d6", "10d6", "20d6")
_BOXES = {"hits": 10, "injuries": 6, "bruised": 10, "bloodied": 6, "hurt": 10, "wounded": 3, "dying": 4}
_TOLD_ELSEWHERE = ("dying", "dead", "persistent")
_SOAK_DYING_BOXES = 10


@router.get("/screen")
async def screen_page(request: Request, venue: Here) -> Response:
    ratings = {dice: rating_of(parse_dice(dice)) for dice in _COMMON_DICE}
    return page(request, venue, "screen.html", ratings=ratings, glossary=_glossary(venue.campaign.board.ruleset))


def _glossary(ruleset: Ruleset) -> dict[str, str]:
    """The conditions that change something under these rules."""
    only_noted = explanation(ruleset, "")
    meanings = {name: explanation(ruleset, name) for name in condition_names(ruleset) if name not in _TOLD_ELSEWHERE}
    return {name: meaning for name, meaning in meanings.items() if meaning != only_noted}


@router.get("/cards")
async def cards_page(request: Request, venue: Here, plan: str = "") -> Response:
    campaign = venue.campaign
    board = campaign.preview(campaign.prepared.get(plan)) if plan else campaign.board
    boxes = _BOXES | ({"dying": _SOAK_DYING_BOXES} if board.ruleset.family == "soak" else {})
    return page(
        request,
        venue,
        "cards.html",
        board=board,
        ruleset=board.ruleset,
        cards=sorted(cards_of(board), key=lambda each: each.member.id),
        tallies={name: count for name, count in boxes.items() if name in condition_names(board.ruleset)},
    )
