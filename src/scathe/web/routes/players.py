"""The players' page. Its address holds the join code, and a cookie says which characters a browser has claimed."""

import secrets
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from scathe.errors import ScatheError, unknown
from scathe.roster.values import Flag, Name, Value
from scathe.web.rendering import render
from scathe.web.routes.common import CurrentState, cookie_header, cookie_name
from scathe.web.security.request_checks import json_of
from scathe.web.services.player_turns import Seat
from scathe.web.state import AppState, Reply
from scathe.web.views.players import claimable_heroes, players_view

PLAYERS_PATH = "/join/{code}"
_UNKNOWN_LINK = "this link is not the table's present one; ask the GM for the QR code"
_MAX_PAGES = 200
_AFTER_THE_GM_SECONDS = 0.12


async def _player(code: str, request: Request, app_state: CurrentState) -> str:
    if not app_state.auth.is_join_code(code):
        raise HTTPException(403, _UNKNOWN_LINK)
    return request.cookies.get(cookie_name(app_state, "player"), "")


router = APIRouter(prefix=PLAYERS_PATH)
Token = Annotated[str, Depends(_player)]


def _page(app_state: AppState, token: str) -> str:
    view = players_view(Seat(app_state, token))
    return render("players.html", seen=view, players_path=PLAYERS_PATH.format(code=app_state.auth.join_code))


@router.get("")
async def players_page(app_state: CurrentState, token: Token) -> Response:
    return HTMLResponse(
        _page(app_state, token), headers=cookie_header(app_state, "player", token or secrets.token_urlsafe(24))
    )


@router.get("/events")
async def events(code: str, app_state: CurrentState, token: Token) -> Response:
    @lru_cache(maxsize=1)
    def drawn(_version: tuple[int, int]) -> str:
        if not app_state.auth.is_join_code(code):
            return render("refusal.html", status=403, message=_UNKNOWN_LINK)
        return _page(app_state, token)

    return app_state.live_updates.stream(lambda: drawn(app_state.players_version), _MAX_PAGES, _AFTER_THE_GM_SECONDS)


class _Claim(Value):
    name: Name
    release: Flag = False


@router.post("/claim", response_model=None)
async def claim(request: Request, app_state: CurrentState, token: Token) -> Reply:
    asked = _Claim.read(await json_of(request))
    heroes = claimable_heroes(Seat(app_state, token))
    if not token:
        raise ScatheError("this browser kept no cookie; allow cookies, and open the link again")
    if asked.name not in heroes:
        raise unknown("character", asked.name, heroes)
    hero = heroes[asked.name].identity
    if not asked.release:
        app_state.seats.claim(hero, token)
    elif hero in app_state.seats.heroes_of(token):
        app_state.seats.free(hero)
    app_state.player_chose()
    return {}


class _ChoiceOfDice(Value):
    own: Flag


@router.post("/dice", response_model=None)
async def choose_dice(request: Request, app_state: CurrentState, token: Token) -> Reply:
    asked = _ChoiceOfDice.read(await json_of(request))
    app_state.seats.choose_dice(token, asked.own)
    app_state.player_chose()
    return {}
