"""The table itself, and the party between fights: two views of one kind of board."""

from contextlib import suppress
from itertools import pairwise
from typing import Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, BackgroundTasks, Request, Response
from fastapi.responses import RedirectResponse

from scathe.errors import ScatheError
from scathe.roster.combatant import PARTY
from scathe.roster.values import Name, Value
from scathe.table import COMMANDS
from scathe.table.model.board import Board
from scathe.table.model.command_keys import without
from scathe.table.simulation_replay import is_a_replay
from scathe.table.views.cards import cards_of
from scathe.table.views.fight_list import fights_keeping_heroes_away
from scathe.table.views.fight_summary import last_fight_summary
from scathe.table.views.reminders import due_now
from scathe.table.views.victory import sides_standing
from scathe.web.digests import DIGESTS_HEADER
from scathe.web.routes.common import CurrentState, change, page, stamp_of
from scathe.web.routes.fights import fights_page
from scathe.web.security.request_checks import json_of
from scathe.web.services.delaying import acting_next, with_return_from_delay
from scathe.web.services.saved_effects import forget_effect, save_last_effect, with_saved_effect
from scathe.web.services.turn_key import turn_key
from scathe.web.services.usable_powers import usable_actions
from scathe.web.state import AppState, Reply, WhoRolls
from scathe.web.views.chosen_attack import FOR_ONE_TURN, aim_of, odds_of, view_after, view_of
from scathe.web.views.offers import Offers, open_offers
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
        place={"to": scene},
        cards=cards_of(board),
        aim=aim,
        odds=odds_of(board, aim) if scene == "fight" else {},
        due=due_now(board, counts_actions=False),
        acting_next=acting_next(campaign, board),
        standing=sides_standing(board),
        waiting=waiting,
        offers=Offers() if waiting or is_a_replay(campaign, board.number) else open_offers(board, to_undo),
        short=name_shortener(board),
        digests=set(request.headers.get(DIGESTS_HEADER, "").split()),
        log=campaign.log(-1 if "whole_log" in view else _EVENTS_SHOWN, fight=board.number)[::-1],
        to_undo=to_undo,
        to_redo=campaign.journal.to_redo(board.number),
        **more,
    )


@router.post("/commands/{scene}", response_model=None)
async def command(scene: Literal["fight", "party"], request: Request, app_state: CurrentState) -> Reply:
    """A form's command, or a typed `line`."""
    asked, stamp, campaign, party = await json_of(request), stamp_of(request), app_state.campaign, scene == "party"
    before = campaign.board
    if earlier := campaign.journal.requested(stamp.request):
        return {"revision": stamp.revision + 1, "notice": f"Already done: {earlier.title}"}
    typed = campaign.parse(str(asked["line"]), party) if "line" in asked else asked
    board = campaign.party if party else before
    typed = with_saved_effect(campaign, board, typed if party else with_return_from_delay(campaign, typed))
    app_state.apply_from_a_page(_for_live_play(app_state, typed, board), stamp, party)
    after = campaign.board
    if after.number != before.number:
        has_a_summary = typed.get("do") == "end" and not is_a_replay(campaign, before.number)
        return {"go": "/party" if has_a_summary else "/"}
    return {"revision": app_state.revision, "show": view_after(typed, board, campaign.party if party else after)}


def _for_live_play(app_state: AppState, command: dict[str, Any], board: Board) -> dict[str, Any]:
    """Set the command to stop for the rolls that people make, and to discard damage dice if the attack misses."""
    model = COMMANDS.get(str(command.get("do")))
    keys = model.model_fields if model else {}
    usual = {"spare_faces": True} | ({} if "ask" in command else _whom_to_ask(app_state, board))
    return {key: value for key, value in usual.items() if key in keys} | command


def _whom_to_ask(app_state: AppState, board: Board) -> dict[str, object]:
    heroes = [member for member in board.present() if member.side == PARTY]
    match app_state.who_rolls:
        case "all":
            return {"ask": "all", "ask_choices": True}
        case "party" if heroes:
            return {"ask": PARTY, "ask_choices": True}
        case "players" if claimed := [hero.name for hero in heroes if hero.identity in app_state.keys.using_own_dice]:
            return {"ask": claimed}
    return {}


@router.get("/completions/{scene}", response_model=None)
async def completions(scene: str, line: str, app_state: CurrentState) -> Reply:
    """What could finish the line, and whom it aims at so far."""
    campaign, party, aim = app_state.campaign, scene == "party", {}
    with suppress(ScatheError):
        aim = view_of(campaign.party if party else campaign.board, campaign.parse(line, party))
    return {"completions": [completion._asdict() for completion in campaign.complete(line, party)], "show": aim}


class _SavedEffect(Value):
    name: Name
    scene: Literal["fight", "party"] = "fight"


@change(router, "/effects/save", _SavedEffect)
def save_effect(app_state: AppState, asked: _SavedEffect) -> Reply:
    campaign = app_state.campaign
    save_last_effect(campaign, campaign.party if asked.scene == "party" else campaign.board, asked.name)
    return {"notice": f"Saved {asked.name}. It is in the Condition tab."}


@change(router, "/effects/forget", _SavedEffect)
def forget_saved_effect(app_state: AppState, asked: _SavedEffect) -> None:
    forget_effect(app_state.campaign, asked.name)


class _Rollers(Value):
    who: WhoRolls


@change(router, "/who-rolls", _Rollers)
def set_who_rolls(app_state: AppState, asked: _Rollers) -> None:
    app_state.campaign.set_setting("who rolls", asked.who)
