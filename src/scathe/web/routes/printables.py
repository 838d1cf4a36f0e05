"""Pages for paper: a GM screen and a players' handout for the rules in force, and a card for each combatant."""

from fastapi import APIRouter, Request, Response

from scathe.web.routes.common import CurrentState, page
from scathe.web.views.paper_cards import paper_cards
from scathe.web.views.paper_rules import handout_of, screen_of

router = APIRouter()


@router.get("/screen")
async def screen_page(request: Request, app_state: CurrentState) -> Response:
    return page(request, app_state, "screen.html", **screen_of(app_state.campaign.board.ruleset))


@router.get("/handout")
async def handout_page(request: Request, app_state: CurrentState) -> Response:
    return page(request, app_state, "handout.html", **handout_of(app_state.campaign.board.ruleset))


@router.get("/cards")
async def cards_page(request: Request, app_state: CurrentState, plan: str = "") -> Response:
    campaign = app_state.campaign
    board = campaign.preview(campaign.prepared.get(plan)) if plan else campaign.board
    return page(request, app_state, "cards.html", board=board, ruleset=board.ruleset, paper_cards=paper_cards(board))
