"""The GM's commands from a page, with their completions, the saved effects and the choice of who rolls."""

from contextlib import suppress
from typing import Any, Literal

from fastapi import APIRouter, Request

from scathe.errors import ScatheError
from scathe.roster.combatant import PARTY
from scathe.roster.values import Name, Value
from scathe.table import COMMANDS, Campaign
from scathe.table.model.board import Board
from scathe.table.simulation_replay import is_a_replay
from scathe.web.routes.common import CurrentState, change, stamp_of
from scathe.web.security.request_checks import json_of
from scathe.web.services.delaying import with_return_from_delay
from scathe.web.services.saved_effects import forget_effect, save_last_effect, with_saved_effect
from scathe.web.state import AppState, Reply, WhoRolls
from scathe.web.views.chosen_attack import view_after, view_of
from scathe.web.views.offers import open_offers

router = APIRouter()


@router.post("/commands/{scene}", response_model=None)
async def command(scene: Literal["fight", "party"], request: Request, app_state: CurrentState) -> Reply:
    """A form's command, or a typed `line`."""
    asked, stamp, campaign, party = await json_of(request), stamp_of(request), app_state.campaign, scene == "party"
    before = campaign.board
    if earlier := campaign.journal.requested(stamp.request):
        return {"revision": stamp.revision + 1, "notice": f"Already done: {earlier.title}"}
    board = campaign.party if party else before
    typed = _read_line(campaign, board, str(asked["line"]), party) if "line" in asked else asked
    typed = with_saved_effect(campaign, board, typed if party else with_return_from_delay(campaign, typed))
    try:
        app_state.apply_from_a_page(_for_live_play(app_state, typed, board), stamp, party)
    except ScatheError as refusal:  # A refusal begins with the command's name, which a form's user has not seen.
        raise type(refusal)(str(refusal).removeprefix("" if "line" in asked else f"{typed.get('do')}: ")) from None
    after = campaign.board
    if after.number != before.number:
        has_a_summary = typed.get("do") == "end" and not is_a_replay(campaign, before.number)
        return {"go": "/party" if has_a_summary else "/"}
    return {"revision": app_state.revision, "show": view_after(typed, board, campaign.party if party else after)}


def _read_line(campaign: Campaign, board: Board, line: str, party: bool) -> dict[str, Any]:
    """The page shows more offers than the shorthand knows of, and its lines take those too."""
    offer = open_offers(campaign, board).taken_by(line) if line.lower().startswith("y") else None
    return dict(offer.command) if offer else campaign.parse(line, party)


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
        case "players" if claimed := [hero.name for hero in heroes if hero.identity in app_state.seats.using_own_dice]:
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
