"""The players' page. Its address holds the join code, and a cookie says which characters a browser has claimed."""

import secrets
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from scathe.errors import ScatheError, unknown
from scathe.roster.values import Amount, Flag, Modifier, Name, Value
from scathe.table import StaleRevisionError
from scathe.web.rendering import render
from scathe.web.routes.common import CurrentState, cookie_header, cookie_name
from scathe.web.security.request_checks import json_of
from scathe.web.services.replays import board_for_players
from scathe.web.state import Answer, AppState
from scathe.web.views.players import Asked, players_view, request_of, visible_heroes

_UNKNOWN_LINK = "this link is not the table's present one; ask the GM for the QR code"
_MAX_PAGES = 200
_AFTER_THE_GM_SECONDS = 0.12


async def _player(code: str, request: Request, app_state: CurrentState) -> str:
    if not app_state.keys.is_join_code(code):
        raise HTTPException(403, _UNKNOWN_LINK)
    return request.cookies.get(cookie_name(app_state, "player"), "")


router = APIRouter(prefix="/join/{code}")
Token = Annotated[str, Depends(_player)]


def _page(app_state: AppState, token: str) -> str:
    view = players_view(app_state.campaign, app_state.keys, token)
    return render("players.html", seen=view, here=f"/join/{app_state.keys.join_code}")


@router.get("")
async def players_page(app_state: CurrentState, token: Token) -> Response:
    return HTMLResponse(
        _page(app_state, token), headers=cookie_header(app_state, "player", token or secrets.token_urlsafe(24))
    )


@router.get("/events")
async def events(code: str, app_state: CurrentState, token: Token) -> Response:
    @lru_cache(maxsize=1)
    def drawn(_revision: int, _claimed: frozenset[str]) -> str:
        if not app_state.keys.is_join_code(code):
            return render("refusal.html", status=403, message=_UNKNOWN_LINK)
        return _page(app_state, token)

    return app_state.changes.stream(
        lambda: drawn(app_state.revision, app_state.keys.claimed), _MAX_PAGES, _AFTER_THE_GM_SECONDS
    )


class _Claim(Value):
    name: Name
    release: Flag = False


@router.post("/claim", response_model=None)
async def claim(request: Request, app_state: CurrentState, token: Token) -> Answer:
    asked, heroes = _Claim.read(await json_of(request)), visible_heroes(board_for_players(app_state.campaign))
    if not token:
        raise ScatheError("this browser kept no cookie; allow cookies, and open the link again")
    if asked.name not in heroes:
        raise unknown("character", asked.name, heroes)
    hero = heroes[asked.name].identity
    if not asked.release:
        app_state.keys.claim(hero, token)
    elif hero in app_state.keys.heroes_of(token):
        app_state.keys.free(hero)
    app_state.changes.announce()
    return {}


class _Reply(Value):
    """With nothing but the ticket, the table rolls, or the decision is no."""

    ticket: Name
    faces: Annotated[tuple[Amount, ...], Field(max_length=100)] = ()
    total: Modifier | None = None
    choice: Flag = False


@router.post("/answer", response_model=None)
async def answer(request: Request, app_state: CurrentState, token: Token) -> Answer:
    reply, asked = _Reply.read(await json_of(request)), request_of(app_state.campaign, app_state.keys, token)
    if asked is None or asked.ticket != reply.ticket:
        raise StaleRevisionError("that roll is not waiting for you; it may have been made already")
    dice = _dice_of(reply, asked)
    place = len(waiting.story.answers) if (waiting := app_state.campaign.waiting) else 0
    try:
        event = app_state.apply({"do": "answer", "dice": dice, "choice": reply.choice})
    except ScatheError:  # Its words are for the GM, and could hold a secret.
        raise ScatheError("the table could not take that; a total includes your bonus, so check it") from None
    rolled = event.story.answers[place].faces if asked.dice and not dice else ()
    return {"notice": f"You rolled {' + '.join(map(str, rolled))}"} if rolled else {}


def _dice_of(reply: _Reply, asked: Asked) -> list[object]:
    faces = _faces_of(reply, asked)
    if reply.total is None or not asked.dice:
        return list(faces)
    natural = {"natural": faces[0]} if faces and asked.sides == 20 else {}
    return [{"total": reply.total} | natural]


def _faces_of(reply: _Reply, asked: Asked) -> tuple[int, ...]:
    """One number for several dice is their sum, shared out. Faces beyond its own would fall to someone else's roll."""
    faces = reply.faces
    if len(faces) == 1 and asked.dice > 1:
        faces = tuple((faces[0] + nth) // asked.dice for nth in range(asked.dice))
    if len(faces) not in (0, asked.dice) or not all(1 <= face <= asked.sides for face in faces):
        raise ScatheError(f"that cannot be rolled; give what the dice show, {asked.dice} to {asked.dice * asked.sides}")
    return faces
