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
from scathe.table.rolls.answers import Ask, index_of_awaited
from scathe.table.rolls.declared_damage import check_one_roll
from scathe.table.rolls.declared_totals import faces_behind, shared_out
from scathe.web.rendering import render
from scathe.web.routes.common import CurrentState, cookie_header, cookie_name
from scathe.web.security.request_checks import json_of
from scathe.web.services.replays import board_for_players
from scathe.web.state import AppState, Reply
from scathe.web.views.players import players_view, request_of, visible_heroes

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

    return app_state.live_updates.stream(
        lambda: drawn(app_state.revision, app_state.keys.claimed), _MAX_PAGES, _AFTER_THE_GM_SECONDS
    )


class _Claim(Value):
    name: Name
    release: Flag = False


@router.post("/claim", response_model=None)
async def claim(request: Request, app_state: CurrentState, token: Token) -> Reply:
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
    app_state.live_updates.announce()
    return {}


class _Reply(Value):
    """With nothing but the ticket, the table rolls, or the decision is no."""

    ticket: Name
    faces: Annotated[tuple[Amount, ...], Field(max_length=100)] = ()
    total: Modifier | None = None
    choice: Flag = False


@router.post("/answer", response_model=None)
async def answer(request: Request, app_state: CurrentState, token: Token) -> Reply:
    reply, asked = _Reply.read(await json_of(request)), request_of(app_state.campaign, app_state.keys, token)
    if asked is None or asked.ticket != reply.ticket:
        raise StaleRevisionError("that roll is not waiting for you; it may have been made already")
    ask = asked.ask
    dice = [] if ask.is_choice else _dice_of(reply, ask)
    earlier = waiting.story.answers if (waiting := app_state.campaign.waiting) else ()
    try:
        event = app_state.apply({"do": "answer", "dice": dice, "choice": reply.choice and ask.is_choice})
    except ScatheError:  # Its words are for the GM, and could hold a secret.
        raise ScatheError("the table could not take that; tell the GM what you rolled") from None
    if dice or ask.is_choice:
        return {}
    rolled = event.story.answers[index_of_awaited(earlier)].faces
    return {"notice": f"You rolled {' + '.join(map(str, rolled))}"}


def _dice_of(reply: _Reply, ask: Ask) -> list[object]:
    """The reply as a command's dice. It is checked here, where a refusal can hold only what the player knows."""
    faces = _faces_of(reply, ask)
    if reply.total is None:
        return list(faces)
    if ask.is_check:
        faces_behind(ask, reply.total, faces)
    else:
        check_one_roll(ask, reply.total, faces)
    return [{"total": reply.total} | ({"natural": faces[0]} if faces and ask.is_check else {})]


def _faces_of(reply: _Reply, ask: Ask) -> tuple[int, ...]:
    """One number for several dice is their sum. More faces than were asked for would go to someone else's roll."""
    faces = shared_out(reply.faces[0], ask.count) if len(reply.faces) == 1 else reply.faces
    if len(faces) not in (0, ask.count) or not all(1 <= face <= ask.sides for face in faces):
        raise ScatheError(f"that cannot be rolled; give what the dice show, {ask.count} to {ask.count * ask.sides}")
    return faces
