"""The page for a fight and the page for the party between fights, which share one template."""

from itertools import pairwise
from urllib.parse import urlencode

from fastapi import APIRouter, BackgroundTasks, Request, Response
from fastapi.responses import RedirectResponse

from scathe.table.model.board import Board
from scathe.table.model.command_keys import without
from scathe.table.views.cards import cards_of
from scathe.table.views.fight_list import fights_keeping_heroes_away
from scathe.table.views.fight_summary import last_fight_summary
from scathe.table.views.reminders import due_now
from scathe.table.views.victory import sides_standing
from scathe.web.digests import DIGESTS_HEADER
from scathe.web.routes.common import CurrentState, page
from scathe.web.routes.fights import fights_page
from scathe.web.services.delaying import acting_next
from scathe.web.services.turn_key import turn_key
from scathe.web.services.usable_powers import usable_actions
from scathe.web.state import AppState
from scathe.web.views.chosen_attack import FOR_ONE_TURN, aim_of, odds_of
from scathe.web.views.offers import open_offers
from scathe.web.views.short_names import name_shortener
from scathe.web.views.stat_block_layout import layout_on

router = APIRouter()

_EVENTS_SHOWN = 30


@router.get("/")
async def table_page(request: Request, app_state: CurrentState, after_sending: BackgroundTasks) -> Response:
    if not app_state.campaign.in_a_fight:
        return await fights_page(request, app_state)
    board, history = app_state.campaign.board, app_state.forecast_history
    after_sending.add_task(_read_the_next_stat_block, board)
    return _board_page(request, app_state, board, "fight", status=history.follow(), history=history.points())


async def _read_the_next_stat_block(board: Board) -> None:
    """Fills the caches that the next turn's page will need, while the GM is looking at this one."""
    for member, following in pairwise(board.in_order()):
        if member.id == board.scene.turn:
            layout_on(board, following)
            usable_actions(board, following)


@router.get("/party")
async def party_page(request: Request, app_state: CurrentState) -> Response:
    campaign = app_state.campaign
    unfinished = fights_keeping_heroes_away(campaign.journal)
    summary = last_fight_summary(campaign)
    turning_point = app_state.forecast_history.turning_point(summary.number) if summary else None
    return _board_page(
        request, app_state, campaign.party, "party", unfinished=unfinished, summary=summary, turning_point=turning_point
    )


def _board_page(request: Request, app_state: AppState, board: Board, scene: str, **more: object) -> Response:
    campaign, view = app_state.campaign, request.query_params
    turn = turn_key(board)
    if view.get("turn", turn) != turn:
        kept = urlencode(without(view, *FOR_ONE_TURN))
        return RedirectResponse(f"{request.url.path}?{kept}".removesuffix("?"))
    aim, waiting, to_undo = aim_of(board, view), campaign.waiting, campaign.journal.to_undo(board.number)
    return page(
        request,
        app_state,
        "table.html",
        board=board,
        ruleset=board.ruleset,
        scene=scene,
        turn=turn,
        destination={"to": scene},
        cards=cards_of(board),
        aim=aim,
        odds=odds_of(board, aim) if scene == "fight" else {},
        due=due_now(board, counts_actions=False),
        acting_next=acting_next(campaign, board),
        standing=sides_standing(board),
        waiting=waiting,
        offers=open_offers(campaign, board),
        short=name_shortener(board),
        digests=set(request.headers.get(DIGESTS_HEADER, "").split()),
        log=campaign.log(-1 if "whole_log" in view else _EVENTS_SHOWN, fight=board.number)[::-1],
        to_undo=to_undo,
        to_redo=campaign.journal.to_redo(board.number),
        **more,
    )
